//! The code of the `qdsa` command. The package `qdsa-cli` installs it.
#![forbid(unsafe_code)]

mod access;
mod arguments;
mod command_line;
mod commands;
mod failure;
mod key_file;
mod message;
mod names;
mod new_file;
mod output;
mod password;
mod source;
mod spool;
mod terminal;

use failure::Result;
use std::process::ExitCode;

/// Runs the command on the arguments of this process.
pub fn main() -> ExitCode {
    run().map_or_else(|failure| failure.report().into(), |()| ExitCode::SUCCESS)
}

fn run() -> Result<()> {
    let Some(arguments) = command_line::parse()? else { return Ok(()) };
    if let Some(backend) = arguments.backend {
        qdsa::Backend::limit(backend);
    }
    commands::run(&arguments.command)
}
