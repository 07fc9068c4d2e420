//! The digits of a line: where they end, when they may be wrapped and have other text after them.

use super::digits::hex_digit;
use super::scanner::{Class, Scanner};
use crate::bytes::{self, within};
use crate::{Error, Malformed};
use kummer_field::Mask;

/// A run of hex digits at least this long is no word, date or time.
const NO_WORD: usize = 10;

/// Characters of the class `Digit`, with nothing between them.
struct Run {
    length: usize,
    is_hex: bool,
    /// Whether it is short and holds letters alone, as "a" and "face" do.
    is_word: bool,
    /// Whether it is a word with one capital at its head, as "Ada" is.
    is_name: bool,
}

impl Run {
    /// Reads a run into `buffer`, after the `earlier` digits.
    fn read(scanner: &mut Scanner<'_>, buffer: &mut [u8], earlier: usize) -> Self {
        let (mut length, mut hex, mut word, mut name) = (0, Mask::TRUE, Mask::TRUE, Mask::TRUE);
        while let Some(character) = scanner.take(Class::Digit) {
            let (value, is_hex) = hex_digit(character);
            if let Some(byte) = buffer.get_mut((earlier + length) / 2) {
                *byte = *byte << 4 | value;
            }
            hex = hex & is_hex;
            if length < NO_WORD {
                let a = if length == 0 { b'A' } else { b'a' };
                word = word & !within(character, b'0', b'9');
                name = name & within(character, a, a + 5);
            }
            length += 1;
        }
        // Whether the file is well formed is told to the caller.
        let is_hex = length > 0 && bytes::reveal(hex);
        // Only a run that reaches past a secret's digits, into its public half, is asked more.
        let is_asked = length < NO_WORD && (earlier + length) / 2 >= buffer.len();
        let is_word = is_asked && bytes::reveal(word);
        Self { length, is_hex, is_word, is_name: is_word && length > 1 && bytes::reveal(name) }
    }
}

/// Moves past blanks, line ends and quoted-printable's `=` before one. Tells if it left the line.
fn skip_wrapping(scanner: &mut Scanner<'_>) -> bool {
    if scanner.class() == Class::Padding && scanner.next_class() == Class::LineEnd {
        scanner.advance();
    }
    scanner.skip_gap()
}

/// Whether a mark stands here with a digit hard after it, as in a date or a damaged key.
fn is_glued(scanner: &Scanner<'_>) -> bool {
    !matches!(scanner.class(), Class::Blank | Class::LineEnd)
        && scanner.next_class() == Class::Digit
}

/// Fills `buffer` from the digits here, of which there must be neither fewer nor more.
pub(super) fn read(scanner: &mut Scanner<'_>, buffer: &mut [u8]) -> Result<(), Error> {
    let (expected, mut digits) = (buffer.len(), 0);
    let miscount = |digits: usize| {
        if digits == 0 || (digits % 2 == 1 && digits < 2 * expected) {
            Malformed::Cut.into()
        } else {
            Error::Length { expected, found: digits.div_ceil(2) }
        }
    };
    while digits < 2 * expected {
        let starts_line = skip_wrapping(scanner);
        let run = Run::read(scanner, buffer, digits);
        let is_last = digits + run.length == 2 * expected;
        if !run.is_hex {
            let is_damage = match run.length {
                0 => is_glued(scanner),
                length => is_last || length >= NO_WORD,
            };
            return Err(if is_damage { Malformed::Hex.into() } else { miscount(digits) });
        }
        // A word of the text that follows must not make up for digits that are missing.
        if is_last && run.length < NO_WORD && (run.is_name || !scanner.is_at_end()) {
            scanner.skip(&[Class::Blank]);
            let is_own_line = starts_line && scanner.class() == Class::LineEnd && !run.is_name;
            if !is_own_line && scanner.class() != Class::Quote {
                return Err(miscount(digits));
            }
        }
        digits += run.length;
    }
    digits += surplus(scanner.clone());
    if digits == 2 * expected { Ok(()) } else { Err(miscount(digits)) }
}

/// How many digits follow that are more likely the line's own than other text.
fn surplus(mut scanner: Scanner<'_>) -> usize {
    let starts_line = skip_wrapping(&mut scanner);
    let first = Run::read(&mut scanner, &mut [], 0);
    if !first.is_hex || first.is_name {
        return 0;
    }
    // An HTML tag may close hard after the digits.
    let (mut digits, is_date) = (first.length, is_glued(&scanner) && !scanner.is_mark(b'<'));
    let words_follow = loop {
        scanner.skip(&[Class::Blank]);
        let run = Run::read(&mut scanner, &mut [], 0);
        if !run.is_hex {
            break run.length > 0;
        }
        digits += run.length;
    };
    let fills_line =
        !words_follow && matches!(scanner.class(), Class::LineEnd | Class::End | Class::Quote);
    let is_text = starts_line || is_date || (first.is_word && words_follow);
    if fills_line || !is_text { digits } else { 0 }
}
