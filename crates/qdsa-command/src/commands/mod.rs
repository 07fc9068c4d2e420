//! What each command does.

mod convert;
#[cfg(feature = "age")]
mod encrypt;
mod keys;
mod password;
mod reference;
mod sign;
mod verify;

use crate::arguments::Command;
use crate::failure::{Failure, Result};
use crate::names::suffixed;
use crate::source::Source;
use std::collections::HashSet;
use std::path::{self, PathBuf};

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::Keygen(arguments) => keys::keygen(arguments),
        Command::Sign(arguments) => sign::sign(arguments),
        Command::Verify(arguments) => verify::verify(arguments),
        Command::Agree(arguments) => keys::agree(arguments),
        #[cfg(feature = "age")]
        Command::Encrypt(arguments) => encrypt::encrypt(arguments),
        #[cfg(feature = "age")]
        Command::Decrypt(arguments) => encrypt::decrypt(arguments),
        #[cfg(not(feature = "age"))]
        Command::Encrypt(_) | Command::Decrypt(_) => {
            Err(Failure::new("encrypted files", "this build lacks the default feature `age`"))
        }
        Command::Public(arguments) => keys::public(arguments),
        Command::Fingerprint(arguments) => keys::fingerprint(arguments),
        Command::Password(arguments) => password::password(arguments),
        Command::Import(arguments) => convert::import(arguments),
        Command::Export(arguments) => convert::export(arguments),
        Command::Curves => reference::curves(),
        Command::Completions { shell } => reference::completions(*shell),
        Command::Manual => reference::manual(),
    }
}

/// The files, less those that are another's `FILE.sig`, as a wildcard gives them.
fn without_signatures(files: &[Source]) -> Vec<&Source> {
    let whole_path = |file: &Source| path::absolute(file.path()?).ok();
    let signatures: HashSet<_> =
        files.iter().filter_map(whole_path).map(|path| suffixed(&path, ".sig")).collect();
    let is_signature = |file| whole_path(file).is_some_and(|path| signatures.contains(&path));
    files.iter().filter(|file| !is_signature(file)).collect()
}

/// Where a file's signature is kept, unless `option` says otherwise.
fn signature_path(file: &Source, option: &str) -> Result<PathBuf> {
    let no_name = || Failure::new(file, format_args!("has no name to add .sig to; give {option}"));
    file.path().map(|path| suffixed(path, ".sig")).ok_or_else(no_name)
}
