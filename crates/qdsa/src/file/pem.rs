//! PEM (RFC 7468), read as tolerantly as the text forms, and in constant time in its digits.

use super::der::{self, Key};
use super::digits::{self, base64_digit};
use super::scanner::{Class, Scanner, Word};
use crate::{Error, ForeignKey, Malformed};
use alloc::string::String;
use base64ct::{Base64, Encoding};
use zeroize::Zeroizing;

pub(super) enum Block {
    /// A block whose label fits an X25519 key.
    Key(Result<Key, Error>),
    /// A block of another kind, and why it is of no use.
    Other(Error),
}

/// Moves past the start of the next block. Text around blocks is ignored, as the RFC asks.
pub(super) fn next_block(scanner: &mut Scanner<'_>) -> Option<Block> {
    while scanner.seek(Class::Dash) {
        // Fewer are hyphens, unless a sound key follows: an editor may have joined the dashes.
        let is_boundary = scanner.skip(&[Class::Dash]) >= 3;
        let begin = read_to_dash(scanner);
        let block = if begin.is("beginprivatekey") {
            Block::Key(read_key(scanner.clone(), "endprivatekey", true))
        } else if begin.is("beginpublickey") {
            Block::Key(read_key(scanner.clone(), "endpublickey", false))
        } else if !begin.starts_with("begin") {
            continue;
        } else if scanner.class() == Class::End {
            Block::Other(Malformed::Cut.into())
        } else {
            Block::Other(refusal(&begin))
        };
        if is_boundary || matches!(block, Block::Key(Ok(_))) {
            return Some(block);
        }
    }
    None
}

/// Reads a block from the dashes that close its first line.
fn read_key(mut scanner: Scanner<'_>, end: &str, private: bool) -> Result<Key, Error> {
    scanner.skip(&[Class::Dash, Class::Blank, Class::LineEnd]);
    let mut body = scanner.clone();
    scanner.skip(&[Class::Digit, Class::Blank, Class::LineEnd]);
    scanner.skip(&[Class::Padding, Class::Blank, Class::LineEnd]);
    let is_base64 = scanner.skip(&[Class::Dash]) > 0;
    scanner.skip(&[Class::Dash, Class::Blank, Class::LineEnd]);
    let last_line = read_to_dash(&mut scanner);
    if scanner.class() == Class::End {
        return Err(Malformed::Cut.into());
    }
    if !is_base64 || !last_line.is(end) {
        return Err(Malformed::Pem.into());
    }
    let characters = core::iter::from_fn(move || {
        body.skip_gap();
        body.take(Class::Digit)
    });
    let key = der::read(&digits::decode(characters, 6, base64_digit).ok_or(Malformed::Pem)?)?;
    if matches!(key, Key::Private { .. }) == private { Ok(key) } else { Err(Malformed::Pem.into()) }
}

/// Why a block with this first line is of no use.
fn refusal(begin: &Word) -> Error {
    let foreign = [
        ("beginrsa", ForeignKey::Rsa),
        ("beginec", ForeignKey::Ec),
        ("begindsa", ForeignKey::Other),
        ("begindh", ForeignKey::Other),
        ("beginpgp", ForeignKey::Other),
        ("beginopenssh", ForeignKey::OpenSsh),
        ("beginssh2", ForeignKey::OpenSsh),
        ("begincertificate", ForeignKey::Certificate),
        ("begintrustedcertificate", ForeignKey::Certificate),
        ("beginpkcs7", ForeignKey::Certificate),
        ("beginpkcs12", ForeignKey::Pkcs12),
    ];
    match foreign.into_iter().find(|(start, _)| begin.starts_with(start)) {
        Some((_, key)) => Error::ForeignKey(key),
        None if begin.starts_with("beginencrypted") => Error::EncryptedKey,
        None if begin.starts_with("beginp") => Malformed::Pem.into(),
        None => Malformed::UnknownFormat.into(),
    }
}

/// What stands before the next dash, less its blanks.
fn read_to_dash(scanner: &mut Scanner<'_>) -> Word {
    let mut word = Word::EMPTY;
    loop {
        scanner.skip_gap();
        if matches!(scanner.class(), Class::Dash | Class::End) {
            return word;
        }
        word.push(scanner.advance());
    }
}

/// A block as OpenSSL writes it, in a buffer that never moved.
pub(super) fn write(label: &str, der: &[u8]) -> String {
    let mut text = String::with_capacity(2 * (label.len() + der.len()) + 64);
    text.extend(["-----BEGIN ", label, "-----\n"]);
    let mut line = Zeroizing::new([0; 64]);
    for chunk in der.chunks(48) {
        // 48 bytes always fit a line.
        text.extend([Base64::encode(chunk, &mut *line).unwrap_or_default(), "\n"]);
    }
    text.extend(["-----END ", label, "-----\n"]);
    text
}
