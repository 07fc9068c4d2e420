//! Keys and signatures with no label, as other programs write them.

use super::digits::{base64_digit, hex_digit};
use super::scanner::Scanner;
use super::units::{Units, is, is_line_end, narrow};
use crate::bytes::{self, keep, within};
use crate::curve::LENGTHS;
use crate::{Error, ForeignKey, Malformed};
use kummer_field::Mask;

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
    pub fn decode(self, contents: &[u8]) -> Result<zeroize::Zeroizing<alloc::vec::Vec<u8>>, Error> {
        use super::digits::decode;

        if contents.len() > super::MAX_LEN {
            return Err(Malformed::TooLarge.into());
        }
        let digits = || characters(Units::new(contents)).flatten();
        crate::guard::hash(|| match self {
            Self::Raw => Ok(contents.to_vec().into()),
            Self::Hex => {
                // No hex digit is an x.
                let prefix = if bytes::reveal(has_hex_prefix(digits())) { 2 } else { 0 };
                let digits = digits().skip(prefix);
                // Whether the file is well formed is told to the caller.
                if !bytes::reveal(are_all(digits.clone(), hex_digit)) {
                    return Err(Malformed::Hex.into());
                }
                decode(digits, 4, hex_digit).ok_or(Malformed::Cut.into())
            }
            Self::Base64 => decode(digits(), 6, base64_digit).ok_or(Malformed::Base64.into()),
        })
    }
}

/// The characters of a text, with none in the place of each that only lays it out.
fn characters(text: Units<'_>) -> impl Iterator<Item = Option<u8>> + Clone {
    text.map(narrow).scan(Mask::FALSE, |in_comment, character| {
        *in_comment = (*in_comment | is(character, b'#')) & !is_line_end(character);
        let is_invisible = within(character, b'\t', b'\r') | within(character, 0x80, 0xFF);
        let is_layout =
            b" \"'`:=".iter().fold(is_invisible, |any, &mark| any | is(character, mark));
        // The layout is public: no digit of a secret is any of these.
        Some((!bytes::reveal(is_layout | *in_comment)).then_some(character))
    })
}

fn are_all(characters: impl Iterator<Item = u8>, digit: fn(u8) -> (u8, Mask)) -> Mask {
    characters.fold(Mask::TRUE, |all, character| all & digit(character).1)
}

fn has_hex_prefix(mut digits: impl Iterator<Item = u8>) -> Mask {
    let mut next = || digits.next().unwrap_or_default();
    is(next(), b'0') & is(next() | 0x20, b'x')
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

/// Says what a text is that holds neither a line of ours nor PEM.
pub(super) fn describe(text: Units<'_>) -> Error {
    let digits = characters(text).flatten();
    let all =
        |digit: fn(u8) -> (u8, Mask), skipped: usize| are_all(digits.clone().skip(skipped), digit);
    let first_run = characters(text).skip_while(Option::is_none).map_while(|digit| digit).count();
    let is_hex = all(hex_digit, 0) | (has_hex_prefix(digits.clone()) & all(hex_digit, 2));
    let count = digits.clone().count();
    let starts_with = |start: &str| {
        let same = digits.clone().zip(start.bytes()).map(|(found, wanted)| is(found, wanted));
        count >= start.len() && bytes::reveal(same.fold(Mask::TRUE, |all, same| all & same))
    };
    // A file's format is public.
    if count == 0 && Scanner::new(text).is_at_end() {
        Malformed::Empty.into()
    } else if count >= 32 && bytes::reveal(is_hex) {
        Malformed::BareHex.into()
    } else if first_run >= 32 && bytes::reveal(all(base64_digit, 0)) {
        Malformed::BareBase64.into()
    } else if (starts_with("{") || starts_with("[")) && text.mention("kty") {
        Malformed::Jwk.into()
    } else if starts_with("ssh-") || starts_with("ecdsa-sha2-") {
        Error::ForeignKey(ForeignKey::OpenSsh)
    } else {
        Malformed::UnknownFormat.into()
    }
}
