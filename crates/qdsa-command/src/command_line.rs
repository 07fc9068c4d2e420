//! From the words of the command line to its arguments. A wildcard may have put any name there.

use crate::arguments::Arguments;
use crate::failure::{Failure, Result};
use crate::names::{self, Name, one_line};
use crate::output;
use clap::Parser;
use clap::error::ErrorKind;
use std::ffi::OsString;
use std::path::Path;

/// The arguments, or none if help was all that was asked for.
pub fn parse() -> Result<Option<Arguments>> {
    // Windows leaves wildcards to the program.
    #[cfg(windows)]
    let words: Vec<_> = wild::args_os().collect();
    #[cfg(not(windows))]
    let words: Vec<_> = std::env::args_os().collect();
    let given = words.get(1..).unwrap_or_default();
    match Arguments::try_parse_from(&words) {
        Ok(arguments) => check_no_option_is_a_file(given).map(|()| Some(arguments)),
        Err(mistake) if mistake.use_stderr() => Err(usage(&mistake, &words)),
        Err(help) if given.len() <= 2 => output::print(&help.to_string()).map(|()| None),
        Err(_) => {
            let cause = "must be asked for alone, as in `qdsa verify --help`, so nothing was \
                         done; if it is a file's name, put -- before the files";
            Err(Failure::new("help or the version", cause))
        }
    }
}

/// A file called `--key=theirs.pub` must not choose whom `verify *` trusts.
fn check_no_option_is_a_file(given: &[OsString]) -> Result<()> {
    let mut options = given.iter().take_while(|word| *word != "--").map(Path::new);
    let is_file = |word: &&Path| {
        matches!(word.as_os_str().as_encoded_bytes(), [b'-', _, ..])
            && word.symlink_metadata().is_ok()
    };
    let cause = "is both an option and a file's name; put -- before the files, or rename it";
    options.find(is_file).map_or(Ok(()), |word| Err(Failure::new(Name(word), cause)))
}

/// A fault in the command line, which comes with its own advice unless that quotes a secret.
fn usage(mistake: &clap::Error, words: &[OsString]) -> Failure {
    let advice = mistake.to_string();
    if words.iter().skip(1).any(|word| names::is_secret_quoted_in(word, &advice)) {
        return Failure::new(names::WITHHELD, names::GIVE_A_FILE);
    }
    let is_stray = matches!(mistake.kind(), ErrorKind::UnknownArgument | ErrorKind::TooManyValues);
    let words = words.iter().map(|word| word.to_string_lossy());
    if is_stray && words.clone().any(|word| word.split('=').next() == Some("--password")) {
        let cause = "unexpected argument; a password is never one: type it at the prompt, or give \
                     --password-file";
        return Failure::new("--password", cause);
    }
    // The advice has line ends of its own, so it is made again from words that are escaped.
    match Arguments::try_parse_from(words.map(one_line)) {
        Err(again) if again.kind() == mistake.kind() => Failure::advice(again),
        _ => Failure::advice(one_line(advice.lines().next().unwrap_or_default())),
    }
}
