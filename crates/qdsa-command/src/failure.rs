//! What went wrong, as one line and an exit status.

use crate::names::one_line;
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
    /// A fault of `subject`, which is usually a file's [name](crate::names::Name).
    pub fn new(subject: impl Display, cause: impl Display) -> Self {
        Self { status: 2, message: Some(one_line(format_args!("qdsa: {subject}: {cause}"))) }
    }

    /// The same line, as a verdict on a signature.
    pub fn rejection(self) -> Self {
        Self { status: 1, ..self }
    }

    /// A fault in the command line, told on several lines. Users' text in it must be escaped.
    pub fn advice(advice: impl Display) -> Self {
        Self { status: 2, message: Some(advice.to_string().trim_end().to_owned()) }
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
pub fn for_each<T>(
    items: impl IntoIterator<Item = T>,
    work: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let status = items.into_iter().map(work).filter_map(Result::err).map(Failure::report).max();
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
