//! Byte arrays and hex, with no path to a panic and no branch on the contents but in
//! `from_hex_vartime`.

use crate::{Error, Malformed};
use core::fmt::{self, Write};
use kummer_field::{ByteArray, Mask, declassify, word::Word};

/// Copies as many bytes as both have.
#[inline]
pub(crate) fn copy(target: &mut [u8], source: &[u8]) {
    for (target, source) in target.iter_mut().zip(source) {
        *target = *source;
    }
}

/// A byte of a caller's input. In C, anything may write to it at any moment.
pub trait Byte: Sized {
    /// Copies as many bytes as both have.
    fn copy(target: &mut [u8], source: &[Self]);
}

impl Byte for u8 {
    #[inline(always)]
    fn copy(target: &mut [u8], source: &[u8]) {
        copy(target, source);
    }
}

/// A private copy of as much of `source` as `buffer` holds.
#[inline]
pub(crate) fn read_once<'a, B: Byte>(source: &[B], buffer: &'a mut [u8]) -> &'a [u8] {
    B::copy(buffer, source);
    // Else the compiler, which takes a `&[u8]` to be constant, could read the source in its place.
    let buffer = core::hint::black_box(buffer);
    buffer.get(..source.len()).unwrap_or(buffer)
}

/// The first bytes of `source`, padded with zeros.
#[inline]
pub(crate) fn prefix<B: ByteArray>(source: &[u8]) -> B {
    let mut array = B::ZERO;
    copy(array.as_mut(), source);
    array
}

/// All of `source`, which must have the right length.
#[inline]
pub(crate) fn exact<B: ByteArray>(source: &[u8]) -> Result<B, Error> {
    B::from_slice(source).ok_or(Error::Length { expected: B::LEN, found: source.len() })
}

/// [`exact`], in place.
#[inline(always)]
pub(crate) fn copy_exact(target: &mut [u8], source: &[u8]) -> Result<(), Error> {
    if target.len() != source.len() {
        return Err(Error::Length { expected: target.len(), found: source.len() });
    }
    copy(target, source);
    Ok(())
}

/// Whether two strings are equal. Only their lengths affect the time.
pub(crate) fn equal(a: &[u8], b: &[u8]) -> Mask {
    let difference = a.iter().zip(b).fold(0, |any, (a, b)| any | (a ^ b));
    Mask::is_zero(Word::from(difference) | Word::from(a.len() != b.len()))
}

/// A secret condition as one to branch on. Each caller says why it is public.
#[inline]
pub(crate) fn reveal(mut condition: Mask) -> bool {
    declassify(&mut condition);
    condition.holds_vartime()
}

/// Whether `low <= byte <= high`.
#[inline]
pub(crate) fn within(byte: u8, low: u8, high: u8) -> Mask {
    let [byte, low, high] = [byte, low, high].map(Word::from);
    !Mask::from_bit((byte.wrapping_sub(low) | high.wrapping_sub(byte)) >> 8)
}

/// `byte` where the condition holds, else zero.
#[inline]
pub(crate) fn keep(condition: Mask, byte: u8) -> u8 {
    condition.word() as u8 & byte
}

/// Shows bytes in lower-case hex.
pub(crate) struct Hex<'a>(pub(crate) &'a [u8]);

impl fmt::Display for Hex<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for nibble in self.0.iter().flat_map(|byte| [byte >> 4, byte & 15]) {
            let offset = b'0' ^ keep(within(nibble, 10, 15), b'0' ^ (b'a' - 10));
            formatter.write_char(char::from(nibble.wrapping_add(offset) & 0x7F))?;
        }
        Ok(())
    }
}

/// [`Hex`], inside the guard.
pub(crate) struct SecretHex<'a>(pub(crate) &'a [u8]);

impl fmt::Display for SecretHex<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::guard::hash(|| Hex(self.0).fmt(formatter))
    }
}

/// The public bytes that `digits` spell.
pub(crate) fn from_hex_vartime<B: ByteArray>(digits: &str) -> Result<B, Error> {
    let mut bytes = B::ZERO;
    for (position, digit) in digits.bytes().enumerate() {
        let value = char::from(digit).to_digit(16).ok_or(Malformed::Hex)?;
        if let Some(byte) = bytes.as_mut().get_mut(position / 2) {
            *byte = *byte << 4 | value as u8;
        }
    }
    match digits.len() {
        count if count == 2 * B::LEN => Ok(bytes),
        count if count % 2 == 1 && count < 2 * B::LEN => Err(Malformed::Cut.into()),
        count => Err(Error::Length { expected: B::LEN, found: count.div_ceil(2) }),
    }
}
