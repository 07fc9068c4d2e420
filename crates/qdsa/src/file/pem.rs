//! PEM (RFC 7468), however it is indented, wrapped or put on one line.

use super::characters::{find, is_blank, mentions_record};
use super::der::{self, Key};
use super::grammar::check_comment;
use super::item::Entry;
use crate::{Error, ForeignKey, LineFault};
use alloc::{string::String, vec::Vec};
use base64ct::{Base64, Encoding};
use pkcs8::der::pem::{Decoder, decode_label};
use zeroize::Zeroizing;

const DASHES: &str = "-----";

/// How the labels of other algorithms' keys start.
const FOREIGN: [(&str, ForeignKey); 7] = [
    ("RSA ", ForeignKey::Rsa),
    ("EC ", ForeignKey::Ec),
    ("DSA ", ForeignKey::Other),
    ("DH ", ForeignKey::Other),
    ("PGP P", ForeignKey::Other),
    ("OPENSSH ", ForeignKey::OpenSsh),
    ("PKCS12", ForeignKey::Pkcs12),
];

/// Reads the block that starts on `line`, which has this `number`.
pub(super) fn read<'a>(
    number: u32,
    line: &'a str,
    following: &mut impl Iterator<Item = &'a str>,
) -> Result<Entry, Error> {
    let block = gather(line, following).map_err(|fault| fault.at(number))?;
    let damaged = LineFault::Pem.at(number);
    let is_private = match decode_label(block.as_bytes()).map_err(|_| damaged)? {
        "PRIVATE KEY" => true,
        "PUBLIC KEY" => false,
        "ENCRYPTED PRIVATE KEY" => return Err(Error::EncryptedKey),
        label if label.contains("CERTIFICATE") || label == "PKCS7" => return Ok(Entry::Text),
        label => {
            let foreign = FOREIGN.into_iter().find(|(start, _)| label.starts_with(start));
            return Err(foreign.map_or(damaged, |(_, key)| Error::ForeignKey(key)));
        }
    };
    let mut bytes = Zeroizing::new(Vec::with_capacity(block.len()));
    Decoder::new_detect_wrap(block.as_bytes())
        .and_then(|mut decoder| decoder.decode_to_end(&mut bytes).map(drop))
        .map_err(|_| damaged)?;
    let key = der::read(&bytes)?;
    let fits_label = matches!(key, Key::Private { .. }) == is_private;
    if fits_label { Ok(Entry::X25519(key)) } else { Err(damaged) }
}

/// The block as three lines with no spare blanks, in a buffer that never moved.
fn gather<'a>(
    line: &'a str,
    following: &mut impl Iterator<Item = &'a str>,
) -> Result<Zeroizing<String>, LineFault> {
    let (begin, mut rest) = split_boundary(line)?;
    let mut body = Vec::new();
    let (end, after) = loop {
        let end = find(rest.bytes(), &["-----end"]).and_then(|at| rest.split_at_checked(at));
        body.push(end.map_or(rest, |(before, _)| before));
        match end {
            Some((_, boundary)) => break split_boundary(boundary)?,
            None => rest = following.next().ok_or(LineFault::Cut)?,
        }
    };
    check_comment(after)?;
    let room = begin.len() + body.iter().map(|line| line.len()).sum::<usize>() + end.len() + 2;
    let mut block = Zeroizing::new(String::with_capacity(room));
    block.extend([&begin, "\n"]);
    for line in body {
        // Else a certificate could hide a key.
        if mentions_record(line.bytes()) {
            return Err(LineFault::Pem);
        }
        for (index, piece) in line.split('\\').enumerate() {
            let piece = if index == 0 { Some(piece) } else { piece.strip_prefix(['n', 'r']) };
            block.extend(piece.ok_or(LineFault::Pem)?.split(is_blank));
        }
    }
    block.extend(["\n", &end]);
    Ok(block)
}

/// The boundary that starts a text, with single spaces, and what follows it.
fn split_boundary(text: &str) -> Result<(String, &str), LineFault> {
    let text = text.trim_start_matches(is_blank);
    let closing = find(text.bytes().skip(DASHES.len()), &[DASHES]);
    let parts = closing.and_then(|at| text.split_at_checked(at + 2 * DASHES.len()));
    let (boundary, rest) = parts.ok_or(LineFault::Cut)?;
    let words: Vec<_> = boundary.split(is_blank).filter(|word| !word.is_empty()).collect();
    Ok((words.join(" "), rest))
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
