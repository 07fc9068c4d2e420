//! Keys and signatures with no label, as other programs write them.

use super::characters::{
    QUOTES, Shared, are_all, find, first_word, is, is_alphanumeric, is_blank, is_hex, is_one_of,
    lines, mentions_record, starts_with,
};
use crate::bytes::{self, keep, within};
use crate::curve::LENGTHS;
use crate::{Error, ForeignKey, Malformed};
use kummer_field::Mask;
#[cfg(feature = "alloc")]
use {alloc::vec::Vec, base64ct::Encoding, zeroize::Zeroizing};

#[cfg(feature = "alloc")]
impl super::kind::Bare {
    /// The bytes that a file spells, in a time that does not depend on them. Text may be UTF-16,
    /// wrapped, in quotes, and have `#` comments.
    ///
    /// ```
    /// use qdsa::{file::Bare, x25519::StaticSecret};
    ///
    /// // As `wg genkey` prints it.
    /// let bytes = Bare::Base64.decode(b"CAcHBwcHBwcHBwcHBwcHBwcHBwcHBwcHBwcHBwcHB0c=\n")?;
    /// let key = StaticSecret::from_bytes(bytes[..].try_into()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Malformed`].
    pub fn decode(self, contents: &[u8]) -> Result<Zeroizing<Vec<u8>>, Error> {
        super::item::check_length(contents)?;
        if self == Self::Raw {
            return Ok(contents.to_vec().into());
        }
        crate::guard::fallible(|| super::item::with_text(contents, |text| self.decode_text(text)))
    }

    fn decode_text(self, text: &str) -> Result<Zeroizing<Vec<u8>>, Error> {
        // A vector that grew would leave a copy behind.
        let mut spelt = Zeroizing::new(Vec::with_capacity(text.len()));
        let mut bytes = Zeroizing::new(alloc::vec![0; text.len()]);
        let decoded = if self == Self::Hex {
            spelt.extend(hex_digits(text));
            let is_cut = are_all(spelt.iter().copied(), is_hex);
            let fault = if is_cut { Malformed::Cut } else { Malformed::Hex };
            base16ct::mixed::decode(&*spelt, &mut bytes).map_err(|_| fault)?
        } else {
            spelt.extend(digits(text).map(standard_base64));
            base64ct::Base64Unpadded::decode(&*spelt, &mut bytes).map_err(|_| Malformed::Base64)?
        };
        let length = decoded.len();
        bytes.truncate(length);
        Ok(bytes)
    }
}

/// A text without its comments, blanks, quotes, colons and padding.
fn digits(text: &str) -> impl Iterator<Item = u8> + Clone {
    let mut is_comment = false;
    Shared(text.chars().filter_map(move |c| {
        is_comment = c == '#' || is_comment && !matches!(c, '\n' | '\r');
        let is_layout = is_comment || is_blank(c) || is_one_of(c, QUOTES) || is_one_of(c, ":=");
        (!is_layout).then_some(u8::try_from(c).unwrap_or(u8::MAX))
    }))
}

fn hex_digits(text: &str) -> impl Iterator<Item = u8> {
    digits(text).skip(if starts_with(digits(text), "0x") { 2 } else { 0 })
}

/// Turns the alphabet for URLs into the usual one.
fn standard_base64(digit: u8) -> u8 {
    digit ^ keep(is(digit, b'-'), b'-' ^ b'+') ^ keep(is(digit, b'_'), b'_' ^ b'/')
}

/// Whether the file has the length of a key or signature, and is not text. No line is so short.
pub(super) fn is_raw(contents: &[u8]) -> bool {
    if !LENGTHS.iter().any(|&(key, signature)| [key, signature].contains(&contents.len())) {
        return false;
    }
    let (mut has_control, mut beyond_ascii) = (Mask::FALSE, 0u8);
    for &byte in contents {
        has_control = has_control | within(byte, 1, 8) | within(byte, 0x0E, 0x1F);
        beyond_ascii = beyond_ascii.wrapping_add(keep(within(byte, 0x80, 0xFF), 1));
    }
    // A file's format is public, and nearly every random key gives the same answer.
    bytes::reveal(has_control | within(beyond_ascii, 6, 0xFF))
}

/// How a text is spelt, if it is nothing but enough digits for a key.
pub(super) fn spelling(text: &str) -> Option<Malformed> {
    let is_base64 = |digit| is_alphanumeric(digit) | is(digit, b'+') | is(digit, b'/');
    let mut words = lines(text).map(|(_, line)| digits(first_word(line).0).count());
    if hex_digits(text).count() >= 32 && are_all(hex_digits(text), is_hex) {
        Some(Malformed::BareHex)
    } else if words.find(|&length| length > 0) >= Some(32)
        && are_all(digits(text).map(standard_base64), is_base64)
        && !mentions_record(digits(text))
    {
        Some(Malformed::BareBase64)
    } else {
        None
    }
}

/// Says what a text is that holds no record.
pub(super) fn describe(text: &str) -> Error {
    let starts_with = |start| starts_with(digits(text), start);
    let holds = |word| find(text.bytes(), &[word]).is_some();
    if let Some(spelling) = spelling(text) {
        spelling.into()
    } else if (starts_with("{") || starts_with("[")) && holds("kty") {
        Malformed::Jwk.into()
    } else if starts_with("ssh-") || starts_with("ecdsa-sha2-") || holds("begin ssh2") {
        Error::ForeignKey(ForeignKey::OpenSsh)
    } else if find(digits(text), &["-----begin"]).is_some() {
        Error::ForeignKey(ForeignKey::Certificate)
    } else if mentions_record(text.bytes()) {
        Malformed::CommentedOut.into()
    } else if digits(text).next().is_none() {
        Malformed::Empty.into()
    } else {
        Malformed::UnknownFormat.into()
    }
}
