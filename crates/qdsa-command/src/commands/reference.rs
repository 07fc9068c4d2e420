//! What the command tells of itself.

use crate::arguments::Arguments;
use crate::failure::{About, Result};
use crate::output::{Output, print};
use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;
use qdsa::{Backend, any::Curve};
use std::io::{self, Write};

pub fn curves() -> Result<()> {
    let mut text = String::from("curve          public key  signature  variety\n");
    for &curve in Curve::ALL {
        let (key, signature) = (curve.public_key_len(), curve.signature_len());
        let note = if curve == Curve::default() { " (default)" } else { "" };
        text += &format!("{curve:<15}{key:>10}{signature:>11}  {}{note}\n", curve.description());
    }
    print(&format!("{text}\nSizes are in bytes. Back end in use: {}", Backend::active()))
}

pub fn completions(shell: Shell) -> Result<()> {
    // The generator panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "qdsa", &mut script);
    Output::Stdout.write(&[&script])
}

pub fn manual() -> Result<()> {
    Output::Stdout.write(&[&page().about("the manual page")?])
}

/// One page with a section for each command, where `clap_mangen` would make a page of each.
fn page() -> io::Result<Vec<u8>> {
    let mut qdsa = Arguments::command().disable_help_subcommand(true);
    let (whole, mut page) = (Man::new(qdsa.clone()), Vec::new());
    whole.render_title(&mut page)?;
    whole.render_name_section(&mut page)?;
    whole.render_synopsis_section(&mut page)?;
    writeln!(page, ".SH DESCRIPTION")?;
    page.extend(notes(&qdsa)?);
    whole.render_options_section(&mut page)?;
    writeln!(page, ".SH COMMANDS")?;
    for command in qdsa.get_subcommands_mut() {
        let name = format!("qdsa {}", command.get_name());
        let command = command.clone().bin_name(&name).disable_help_flag(true);
        let man = Man::new(command.clone());
        writeln!(page, ".SS {name}")?;
        page.extend(body(|text| man.render_synopsis_section(text))?);
        page.extend(body(|text| man.render_description_section(text))?);
        page.extend(body(|text| man.render_options_section(text))?);
        page.extend(notes(&command)?);
    }
    Ok(page)
}

/// The text after a command's help, with its lines as they are.
fn notes(command: &clap::Command) -> io::Result<Vec<u8>> {
    let man = Man::new(command.clone());
    Ok([&b".nf\n"[..], &body(|text| man.render_extra_section(text))?, b".fi\n"].concat())
}

/// A section as a paragraph, with no heading.
fn body(render: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<Vec<u8>> {
    let mut section = Vec::new();
    render(&mut section)?;
    let section = String::from_utf8_lossy(&section);
    let lines = section.lines().map(|line| if line.starts_with(".SH") { ".PP" } else { line });
    Ok(lines.flat_map(|line| [line, "\n"]).collect::<String>().into_bytes())
}
