//! What each command does.

mod convert;
mod keys;
mod reference;
mod sign;
mod verify;

use crate::arguments::Command;
use crate::failure::{Failure, Result};
use crate::names::suffixed;
use crate::source::Source;
use std::path::PathBuf;

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::Keygen(arguments) => keys::keygen(arguments),
        Command::Sign(arguments) => sign::sign(arguments),
        Command::Verify(arguments) => verify::verify(arguments),
        Command::Agree(arguments) => keys::agree(arguments),
        Command::Public(arguments) => keys::public(arguments),
        Command::Fingerprint(arguments) => keys::fingerprint(arguments),
        Command::Password(arguments) => keys::password(arguments),
        Command::Import(arguments) => convert::import(arguments),
        Command::Export(arguments) => convert::export(arguments),
        Command::Curves => reference::curves(),
        Command::Completions { shell } => reference::completions(*shell),
        Command::Manual => reference::manual(),
    }
}

/// Where a file's signature is kept, unless `option` says otherwise.
fn signature_path(file: &Source, option: &str) -> Result<PathBuf> {
    let no_name = || Failure::new(file, format_args!("has no name to add .sig to; give {option}"));
    file.path().map(|path| suffixed(path, ".sig")).ok_or_else(no_name)
}
