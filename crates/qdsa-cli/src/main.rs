//! The `qdsa` command: make keys, sign, verify and agree.
#![forbid(unsafe_code)]

mod arguments;
mod commands;
mod failure;
mod key_file;
mod message;
mod names;
mod new_file;
mod output;
mod password;
mod source;

use arguments::Arguments;
use clap::Parser;
use failure::{Failure, Result};
use std::process::ExitCode;

fn main() -> ExitCode {
    run().map_or_else(|failure| failure.report().into(), |()| ExitCode::SUCCESS)
}

fn run() -> Result<()> {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(mistake) if mistake.use_stderr() => return Err(Failure::usage(&mistake)),
        Err(help) => return output::print(&help.to_string()),
    };
    if let Some(backend) = arguments.backend {
        qdsa::Backend::limit(backend);
    }
    commands::run(&arguments.command)
}
