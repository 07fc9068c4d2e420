//! Passwords, from a file's first line or from the terminal.

use crate::failure::{self, About, Failure, Result};
use crate::names::one_line;
use crate::source::{Source, read_small, regular_file};
use crate::terminal;
use qdsa::any::KeyPair;
use qdsa::file::{self, ProtectedKey};
use qdsa::{Error, Malformed};
use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use zeroize::Zeroizing;

pub type Password = Zeroizing<Vec<u8>>;

pub const MAX_LEN: usize = 4096;

/// Where a password comes from.
enum Origin<'a> {
    /// The terminal that was given as the file, or else the process's own.
    Terminal(Option<File>),
    File(&'a Source, File),
}

impl<'a> Origin<'a> {
    fn open(source: Option<&'a Source>) -> Result<Self> {
        let Some(source) = source else { return Ok(Self::Terminal(None)) };
        // A name that cannot be opened is not shown, for it may be the password itself.
        let file = source.try_open().about("the password file")?;
        Ok(if file.is_terminal() { Self::Terminal(Some(file)) } else { Self::File(source, file) })
    }
}

/// Opens the key called `name`.
pub fn unlock(key: &ProtectedKey, file: Option<&Source>, name: &str) -> Result<KeyPair> {
    let origin = Origin::open(file)?;
    let password = match &origin {
        Origin::File(source, file) => first_line(&read(file).about(source)?).about(source)?,
        Origin::Terminal(keyboard) => {
            ask(&format!("Password for {name}: "), keyboard.as_ref(), name, "--password-file")?
        }
    };
    match key.unlock(&password) {
        Err(Error::WrongPassword) => {}
        opened => return opened.about(name),
    }
    let garbled = matches!(origin, Origin::Terminal(_)).then(|| as_once_garbled(&password));
    if let Some(Ok(key)) = garbled.filter(|it| *it != password).map(|it| key.unlock(&it)) {
        let cause = "an earlier version dropped part of its password, so that others open it \
                     too; set it again with `qdsa password`";
        failure::warn(name, cause);
        return Ok(key);
    }
    Err(Failure::new(name, format_args!("{}{}", Error::WrongPassword, hint(&password))))
}

/// A password to put `key` under. `option` is what gives its `file`, and `key_file` is what the
/// key was read from.
pub fn new(
    file: Option<&Source>,
    key: impl Display,
    option: &str,
    key_file: &[u8],
) -> Result<Password> {
    match Origin::open(file)? {
        Origin::File(source, file) => {
            let contents = read(&file).about(source)?;
            let password = first_line(&contents).about(source)?;
            let is_own_text =
                !password.is_empty() && first_line(key_file).as_ref() == Ok(&password);
            if is_own_text || is_key_file(&contents) {
                return Err(Failure::new(source, "holds a key or the like, and not a password"));
            }
            check_new(&password).about(source)?;
            check_alone(&contents, regular_file(&file).is_some()).about(source)?;
            Ok(password)
        }
        Origin::Terminal(keyboard) => {
            let ask = |prompt: &str| ask(prompt, keyboard.as_ref(), &key, option);
            let password = ask(&format!("New password for {key}: "))?;
            check_new(&password).about(&key)?;
            if password != ask("The same again: ")? {
                return Err(Failure::new(&key, "the two passwords differ"));
            }
            Ok(password)
        }
    }
}

fn is_key_file(contents: &[u8]) -> bool {
    use Error::{EncryptedKey, ForeignKey};
    use qdsa::LineFault::{Control, Stray};

    match file::identify(contents) {
        Ok(_) | Err(EncryptedKey | ForeignKey(qdsa::ForeignKey::Certificate)) => true,
        Err(Error::Malformed(Malformed::Line { fault, .. })) => !matches!(fault, Control | Stray),
        _ => false,
    }
}

/// Refuses what its owner could not give again.
fn check_new(password: &[u8]) -> Result<(), &'static str> {
    if password.is_empty() {
        Err("the new password is empty")
    } else if password.iter().any(|&byte| byte.is_ascii_control() && byte != b'\t') {
        Err("the new password has a control character, such as an arrow key or UTF-16 makes")
    } else if password.utf8_chunks().any(|chunk| chunk.valid().contains('\u{fffd}')) {
        Err("the new password has U+FFFD, the mark of text that was garbled on its way here")
    } else {
        Ok(())
    }
}

/// Refuses a first line that may be a heading, with the password under it.
fn check_alone(contents: &[u8], is_whole: bool) -> Result<(), &'static str> {
    let text = file::to_text(contents);
    if text.lines().skip(1).any(|line| !line.trim().is_empty()) {
        Err("has more than one line; a new password must be alone in its file")
    } else if !is_whole && text.trim_start().starts_with('#') {
        Err("starts with #, like a note; if that is the password, type it or put it in a file")
    } else {
        Ok(())
    }
}

/// What may be amiss with a wrong password, and cannot be seen.
fn hint(wrong: &[u8]) -> &'static str {
    if wrong.is_empty() {
        "; the one given is empty"
    } else if wrong.trim_ascii().len() < wrong.len() {
        "; the one given starts or ends with a blank, which counts as part of it"
    } else {
        ""
    }
}

fn ask(prompt: &str, keyboard: Option<&File>, key: impl Display, option: &str) -> Result<Password> {
    let failure = |cause: &dyn Display| {
        Failure::new(&key, format_args!("needs a password, and {cause}; give {option}"))
    };
    // A job whose streams are all redirected must not wait for someone to type.
    if keyboard.is_none() && !io::stdin().is_terminal() && !io::stderr().is_terminal() {
        return Err(failure(&"there is no terminal to ask on"));
    }
    terminal::ask(&one_line(prompt), keyboard)
        .map_err(|error| failure(&format_args!("the terminal gave none ({error})")))
}

/// All of a file, or one line of a pipe, which may stay open.
fn read(mut file: &File) -> io::Result<Zeroizing<Vec<u8>>> {
    /// More than the longest password takes in UTF-16.
    const ROOM: usize = 3 * MAX_LEN;

    if regular_file(file).is_some() {
        return read_small(file);
    }
    let mut line = Zeroizing::new(Vec::with_capacity(ROOM));
    // In UTF-16 a line feed has two bytes, and other characters have its byte in them.
    let has_ended = |line: &[u8]| {
        line.iter().rev().take(2).any(|&byte| byte == b'\n') && file::to_text(line).ends_with('\n')
    };
    while line.len() < ROOM && !has_ended(&line) {
        let mut byte = [0];
        match file.read_exact(&mut byte) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => break,
            outcome => outcome.map(|()| line.push(byte[0]))?,
        }
    }
    Ok(line)
}

fn first_line(contents: &[u8]) -> Result<Password, &'static str> {
    fn first(text: &[u8]) -> &[u8] {
        let line = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
        line.strip_suffix(b"\r").unwrap_or(line)
    }

    let text = file::to_text(contents);
    // With its invalid bytes replaced, one password would stand for many.
    let line = if text.lines().next().is_some_and(|line| line.contains('\u{fffd}')) {
        first(contents.strip_prefix("\u{feff}".as_bytes()).unwrap_or(contents))
    } else {
        first(text.as_bytes())
    };
    if line.len() > MAX_LEN {
        return Err("its first line is too long for a password: over 4 KiB");
    }
    Ok(line.to_vec().into())
}

/// What the prompt of earlier versions made of these keys, and stored keys under: it dropped
/// control characters and escape sequences, and put U+FFFD for each sequence that is not UTF-8.
fn as_once_garbled(mut typed: &[u8]) -> Password {
    let mut characters = std::iter::from_fn(|| {
        let width = match typed.first()? {
            0xC2..=0xDF => 2,
            0xE0..=0xEF => 3,
            0xF0..=0xF4 => 4,
            _ => 1,
        };
        let sequence = typed.split_off(..width.min(typed.len()))?;
        Some(str::from_utf8(sequence).ok().and_then(|one| one.chars().next()).unwrap_or('\u{fffd}'))
    });
    let mut kept = String::with_capacity(3 * terminal::ROOM);
    while let Some(character) = characters.next() {
        match character {
            '\x08' | '\x7f' => drop(kept.pop()),
            '\x1b' if matches!(characters.next(), Some('[' | 'O')) => {
                characters.find(|last| ('@'..='~').contains(last));
            }
            _ if character.is_control() => {}
            _ => kept.push(character),
        }
    }
    kept.into_bytes().into()
}
