//! What went wrong, as one line and an exit status.

use crate::names::{self, one_line};
use clap::error::ErrorKind;
use std::fmt::Display;
use std::io::{self, Write};

/// A fault that ends the command, or its work on one file.
#[derive(Debug)]
pub struct Failure {
    status: u8,
    /// None if it has been told.
    message: Option<String>,
}

pub type Result<T, E = Failure> = std::result::Result<T, E>;

impl Failure {
    /// A fault of `subject`, which is usually a file's [name](names::Name).
    pub fn new(subject: impl Display, cause: impl Display) -> Self {
        Self { status: 2, message: Some(one_line(format_args!("qdsa: {subject}: {cause}"))) }
    }

    /// The same line, as a verdict on a signature.
    pub fn rejection(self) -> Self {
        Self { status: 1, ..self }
    }

    /// A fault in the command line, which comes with its own advice unless that quotes a secret.
    pub fn usage(mistake: &clap::Error) -> Self {
        let advice = mistake.to_string().trim_end().to_owned();
        let mut arguments = std::env::args_os().skip(1);
        if arguments.any(|argument| names::is_secret_quoted_in(&argument, &advice)) {
            return Self::new(names::WITHHELD, names::GIVE_A_FILE);
        }
        let is_stray =
            matches!(mistake.kind(), ErrorKind::UnknownArgument | ErrorKind::TooManyValues);
        let is_flag = |word: &str| word.split('=').next() == Some("--password");
        if is_stray && std::env::args_os().any(|word| is_flag(&word.to_string_lossy())) {
            let cause = "unexpected argument; a password is never one: type it at the prompt, or \
                         give --password-file";
            return Self::new("--password", cause);
        }
        Self { status: 2, message: Some(advice) }
    }

    /// Tells standard error, and gives the exit status.
    pub fn report(self) -> u8 {
        if let Some(message) = self.message {
            // With standard error closed too, only the status is left to tell.
            let _ = writeln!(io::stderr(), "{message}");
        }
        self.status
    }
}

/// Does `work` on every item, tells each fault as it comes, and ends with the highest status.
pub fn for_each<T>(items: &[T], work: impl FnMut(&T) -> Result<()>) -> Result<()> {
    let status = items.iter().map(work).filter_map(Result::err).map(Failure::report).max();
    status.map_or(Ok(()), |status| Err(Failure { status, message: None }))
}

/// Tells standard error of something that stops nothing.
pub fn warn(subject: impl Display, cause: impl Display) {
    Failure::new(format_args!("warning: {subject}"), cause).report();
}

/// Names the subject of an error.
pub trait About<T> {
    fn about(self, subject: impl Display) -> Result<T>;
}

impl<T, E: Display> About<T> for Result<T, E> {
    fn about(self, subject: impl Display) -> Result<T> {
        self.map_err(|cause| Failure::new(subject, cause))
    }
}
