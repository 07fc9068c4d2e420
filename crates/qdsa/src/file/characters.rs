//! Questions about text that may hold a secret's digits.
//!
//! Each takes the same path whatever those digits are, and answers only about the layout, which is
//! public. Blanks, line ends and control characters lie outside the digits' range, so plain
//! comparisons serve for them. `str`'s own searches for a word would not do.

use super::Kind;
use crate::bytes::{self, keep, reveal, within};
use kummer_field::Mask;

pub(super) const QUOTES: &str = "\"'`‘’“”„«»";

/// White space, or a space of no width, which is also what a byte-order mark becomes.
#[inline(never)]
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}')
}

#[inline(never)]
pub(super) fn is_one_of(character: char, set: &str) -> bool {
    let code = |character| u32::from(character).to_le_bytes();
    let is_same = |other| bytes::equal(&code(character), &code(other));
    reveal(set.chars().fold(Mask::FALSE, |any, other| any | is_same(other)))
}

pub(super) fn is(byte: u8, other: u8) -> Mask {
    within(byte, other, other)
}

pub(super) fn is_hex(byte: u8) -> Mask {
    within(byte, b'0', b'9') | within(byte | 0x20, b'a', b'f')
}

pub(super) fn is_alphanumeric(byte: u8) -> Mask {
    within(byte, b'0', b'9') | within(byte | 0x20, b'a', b'z')
}

pub(super) fn are_all(text: impl Iterator<Item = u8>, test: fn(u8) -> Mask) -> bool {
    reveal(text.fold(Mask::TRUE, |all, byte| all & test(byte)))
}

pub(super) fn lower_case(byte: u8) -> u8 {
    byte | keep(within(byte, b'A', b'Z'), 0x20)
}

/// Whether the text starts with a lower-case `word`, in either case.
#[inline(never)]
pub(super) fn starts_with(mut text: impl Iterator<Item = u8>, word: &str) -> bool {
    let is_next = |wanted| is(lower_case(text.next().unwrap_or_default()), wanted);
    reveal(word.bytes().map(is_next).fold(Mask::TRUE, |all, same| all & same))
}

/// Where the first of the lower-case `words` starts, in either case.
pub(super) fn find(mut text: impl Iterator<Item = u8>, words: &[&str]) -> Option<usize> {
    find_in(&mut || text.next(), words)
}

#[inline(never)]
fn find_in(next: &mut dyn FnMut() -> Option<u8>, words: &[&str]) -> Option<usize> {
    let mut window = [0; 32];
    core::iter::from_fn(next).enumerate().find_map(|(at, byte)| {
        window.copy_within(1.., 0);
        window[31] = lower_case(byte);
        let ends_here = |word: &&&str| {
            let last = window.get(window.len().wrapping_sub(word.len())..).unwrap_or_default();
            reveal(bytes::equal(last, word.as_bytes()))
        };
        words.iter().find(ends_here).map(|word| at + 1 - word.len())
    })
}

/// Whether the text holds a label or a PEM boundary, even one whose dashes an editor has changed.
pub(super) fn mentions_record(text: impl Iterator<Item = u8> + Clone) -> bool {
    let boundaries = &["-----begin", "-----end", "begin public key", "begin private key"];
    find(text.clone(), &Kind::ALL.map(Kind::label)).is_some() || find(text, boundaries).is_some()
}

/// Whether the text has as many hex digits in a row as the shortest key.
pub(super) fn has_hex_run(text: &str) -> bool {
    let (mut run, mut found) = (0u8, Mask::FALSE);
    for byte in text.bytes() {
        run = keep(is_hex(byte), run.wrapping_add(1));
        found = found | is(run, 64);
    }
    reveal(found)
}

/// The first word, and what follows it.
#[inline(never)]
pub(super) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(is_blank);
    text.split_once(is_blank).unwrap_or((text, ""))
}

/// The lines with their numbers, whichever way they end.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (u32, &str)> + Clone {
    let (mut rest, mut number) = (Some(text), 0);
    Shared(core::iter::from_fn(move || {
        let length = rest?.bytes().take_while(|byte| !matches!(byte, b'\n' | b'\r')).count();
        let (line, end) = rest?.split_at_checked(length)?;
        (rest, number) = (end.strip_prefix("\r\n").or(end.get(1..)), number + 1);
        Some((number, line))
    }))
}

/// An iterator whose code is compiled once. Each use of a long chain of adapters would get a copy.
#[derive(Clone)]
pub(super) struct Shared<I>(pub(super) I);

impl<I: Iterator> Iterator for Shared<I> {
    type Item = I::Item;

    #[inline(never)]
    fn next(&mut self) -> Option<I::Item> {
        self.0.next()
    }
}
