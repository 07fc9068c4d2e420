//! A file's code units, read with no branch on their values.

use crate::bytes::{self, keep, within};
use kummer_field::Mask;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Width {
    Bytes,
    Utf16Little,
    Utf16Big,
}

/// The bytes or UTF-16 units of a file, after any byte-order mark.
#[derive(Clone, Copy)]
pub(super) struct Units<'a> {
    rest: &'a [u8],
    width: Width,
}

impl<'a> Units<'a> {
    pub(super) fn new(contents: &'a [u8]) -> Self {
        // How a file is encoded is public, and no digit is any of these bytes.
        let has = |index: usize, byte: u8| {
            contents.get(index).is_some_and(|&found| bytes::reveal(is(found, byte)))
        };
        let (skipped, width) = if has(0, 0xEF) && has(1, 0xBB) && has(2, 0xBF) {
            (3, Width::Bytes)
        } else if has(0, 0xFF) && has(1, 0xFE) {
            (2, Width::Utf16Little)
        } else if has(0, 0xFE) && has(1, 0xFF) {
            (2, Width::Utf16Big)
        } else if has(1, 0) || has(3, 0) || has(5, 0) {
            (0, Width::Utf16Little)
        } else if has(0, 0) || has(2, 0) || has(4, 0) {
            (0, Width::Utf16Big)
        } else {
            (0, Width::Bytes)
        };
        Self { rest: contents.get(skipped..).unwrap_or_default(), width }
    }

    pub(super) fn are_bytes(self) -> bool {
        self.width == Width::Bytes
    }

    /// Whether the letters of the text, taken alone and in any case, hold `word` of up to six.
    pub(super) fn mention(self, word: &str) -> bool {
        let append = |window: u32, letter: u8| window << 5 | u32::from(letter & 31);
        let (wanted, used) = (word.bytes().fold(0, append), (1 << (5 * word.len())) - 1);
        let (mut window, mut found) = (0, Mask::FALSE);
        for character in self.map(narrow) {
            window ^= (window ^ append(window, character)) & is_letter(character).wide() as u32;
            found = found | bytes::equal(&(window & used).to_le_bytes(), &wanted.to_le_bytes());
        }
        // A file's format is public. Hex spells none of the words sought, and base64 hardly ever.
        bytes::reveal(found)
    }

    /// Whether anything but blanks follows a CR or LF.
    pub(super) fn have_second_line(self) -> bool {
        let (mut ended, mut more) = (Mask::FALSE, Mask::FALSE);
        for character in self.map(narrow) {
            more = more | (ended & !within(character, 0, b' '));
            ended = ended | is_line_end(character);
        }
        // The layout is public.
        bytes::reveal(more)
    }
}

impl Iterator for Units<'_> {
    type Item = u16;

    fn next(&mut self) -> Option<u16> {
        let (unit, rest) = match (self.width, self.rest) {
            (_, []) => return None,
            (Width::Utf16Little, [low, high, rest @ ..])
            | (Width::Utf16Big, [high, low, rest @ ..]) => {
                (u16::from_le_bytes([*low, *high]), rest)
            }
            // This also takes the one-byte newline that a tool may add to a UTF-16 file.
            (_, [byte, rest @ ..]) => (u16::from(*byte), rest),
        };
        self.rest = rest;
        Some(unit)
    }
}

/// The unit if it fits a byte, and otherwise 0xFF.
pub(super) fn narrow(unit: u16) -> u8 {
    let [low, high] = unit.to_le_bytes();
    low | keep(!is(high, 0), 0xFF)
}

pub(super) fn is(character: u8, other: u8) -> Mask {
    within(character, other, other)
}

pub(super) fn is_letter(character: u8) -> Mask {
    within(character | 0x20, b'a', b'z')
}

pub(super) fn is_line_end(character: u8) -> Mask {
    is(character, b'\n') | is(character, b'\r')
}
