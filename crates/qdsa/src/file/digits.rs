//! The values of hex and base64 digits, with no branch on them.

use super::units::is;
use crate::bytes::{keep, within};
use kummer_field::Mask;
#[cfg(feature = "alloc")]
use {alloc::vec::Vec, zeroize::Zeroizing};

/// The value of a hex digit, and whether it is one.
pub(super) fn hex_digit(character: u8) -> (u8, Mask) {
    let lower = character | 0x20;
    let (decimal, letter) = (within(character, b'0', b'9'), within(lower, b'a', b'f'));
    let value = keep(decimal, character & 15) | keep(letter, (lower & 7).wrapping_add(9));
    (value, decimal | letter)
}

/// The value of a digit in either alphabet of RFC 4648's base64, and whether it is one.
pub(super) fn base64_digit(character: u8) -> (u8, Mask) {
    let (plus, slash) =
        (is(character, b'+') | is(character, b'-'), is(character, b'/') | is(character, b'_'));
    let signs = (keep(plus, 62) | keep(slash, 63), plus | slash);
    let ranges = [(b'A', b'Z', 0), (b'a', b'z', 26), (b'0', b'9', 52)];
    ranges.into_iter().fold(signs, |(value, valid), (low, high, first)| {
        let here = within(character, low, high);
        (value | keep(here, character.wrapping_sub(low).wrapping_add(first)), valid | here)
    })
}

/// The bytes that digits of `bits` each spell, if all are digits and none is spare. The `base64ct`
/// decoders take no blanks, and branch on the last digits, which here are secret.
#[cfg(feature = "alloc")]
pub(super) fn decode(
    characters: impl Iterator<Item = u8> + Clone,
    bits: u8,
    digit: fn(u8) -> (u8, Mask),
) -> Option<Zeroizing<Vec<u8>>> {
    // A vector that grew would leave a copy behind.
    let mut bytes = Zeroizing::new(Vec::with_capacity(characters.clone().count()));
    let (mut pending, mut pending_bits, mut valid) = (0u16, 0, Mask::TRUE);
    for (value, is_digit) in characters.map(digit) {
        valid = valid & is_digit;
        pending = pending << bits | u16::from(value);
        pending_bits += bits;
        if pending_bits >= 8 {
            pending_bits -= 8;
            bytes.push((pending >> pending_bits) as u8);
        }
    }
    let spare_bits = (pending & ((1 << pending_bits) - 1)) as u8;
    // Whether the file is well formed is told to the caller.
    (crate::bytes::reveal(valid & is(spare_bits, 0)) && pending_bits < bits).then_some(bytes)
}
