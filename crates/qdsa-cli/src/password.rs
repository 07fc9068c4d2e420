//! Passwords, from a file's first line or from the terminal.

use crate::failure::{About, Failure, Result};
use crate::names::one_line;
use crate::source::{Source, read_small};
use std::fmt::Display;
use std::io::{self, IsTerminal};
use zeroize::Zeroizing;

pub type Password = Zeroizing<Vec<u8>>;

/// The password that `key` is under.
pub fn current(file: Option<&Source>, key: impl Display) -> Result<Password> {
    match file {
        Some(file) => first_line(file),
        None => ask(&format!("Password for {key}: "), key, "--password-file"),
    }
}

/// A password to put `key` under. `option` is what gives its `file`.
pub fn new(file: Option<&Source>, key: impl Display, option: &str) -> Result<Password> {
    let password = match file {
        Some(file) => first_line(file)?,
        None => ask(&format!("New password for {key}: "), &key, option)?,
    };
    if password.is_empty() {
        return Err(Failure::new(key, "the new password is empty"));
    }
    if file.is_none() && password != ask("The same again: ", &key, option)? {
        return Err(Failure::new(key, "the two passwords differ"));
    }
    Ok(password)
}

/// What may be amiss with a wrong password, and cannot be seen.
pub fn hint(wrong: &[u8]) -> &'static str {
    if wrong.is_empty() {
        "; the one given is empty"
    } else if wrong.trim_ascii().len() < wrong.len() {
        "; the one given starts or ends with a blank, which counts as part of it"
    } else {
        ""
    }
}

fn ask(prompt: &str, key: impl Display, option: &str) -> Result<Password> {
    let failure = |cause: &dyn Display| {
        Failure::new(&key, format_args!("needs a password, and {cause}; give {option}"))
    };
    // A job whose streams are all redirected must not wait for someone to type.
    if !io::stdin().is_terminal() && !io::stderr().is_terminal() {
        return Err(failure(&"there is no terminal to ask on"));
    }
    let typed = rpassword::prompt_password(one_line(prompt));
    let typed =
        typed.map_err(|error| failure(&format_args!("the terminal gave none ({error})")))?;
    Ok(typed.into_bytes().into())
}

fn first_line(file: &Source) -> Result<Password> {
    // A name that cannot be opened is not shown, for it may be the password itself.
    let opened = file.try_open().about("the password file")?;
    let contents = read_small(&opened).about(file)?;
    let text = match &contents[..] {
        [0xEF, 0xBB, 0xBF, rest @ ..] => rest.to_vec().into(),
        // As Windows PowerShell's `>` writes it.
        [0xFF, 0xFE, rest @ ..] => from_utf16(rest, u16::from_le_bytes).about(file)?,
        [0xFE, 0xFF, rest @ ..] => from_utf16(rest, u16::from_be_bytes).about(file)?,
        _ => contents,
    };
    let line = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
    if line.len() > 4096 {
        return Err(Failure::new(file, "its first line is too long for a password: over 4 KiB"));
    }
    Ok(line.strip_suffix(b"\r").unwrap_or(line).to_vec().into())
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Password, &'static str> {
    let mut text = Zeroizing::new(String::with_capacity(2 * bytes.len()));
    for character in char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit)) {
        text.push(character.map_err(|_| "damaged UTF-16")?);
    }
    Ok(text.as_bytes().to_vec().into())
}
