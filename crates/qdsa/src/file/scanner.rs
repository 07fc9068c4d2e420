//! Reads text whose layout is public and whose digits may be secret.
//!
//! Every hex and base64 digit has the same [`Class`], and control flow depends on the class alone.
//! So it shows where the digits stand and never what they are.

use super::units::{Units, is, is_letter, narrow};
use crate::bytes::{self, keep, within};
use kummer_field::{Mask, declassify};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    /// A letter, a decimal digit, `+` or `/`.
    Digit,
    Blank,
    LineEnd,
    Dash,
    Padding,
    Quote,
    /// Any other character.
    Mark,
    /// There are no more.
    End,
}

/// A place in a text, less its comments and invisible characters.
#[derive(Clone)]
pub(super) struct Scanner<'a> {
    rest: Units<'a>,
    /// The character here. Only a digit's value may be secret.
    character: u8,
    class: Class,
    /// Whether the line so far has only blanks, and the `>` with which mail quotes it.
    in_margin: bool,
    has_comments: bool,
    /// Whether the text is one line, in which a written-out `\n` must end a comment at its start.
    is_one_line: bool,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: Units<'a>) -> Self {
        Self::start(text, true)
    }

    /// A scanner to which `#` is a character like any other.
    pub(super) fn without_comments(text: Units<'a>) -> Self {
        Self::start(text, false)
    }

    fn start(rest: Units<'a>, has_comments: bool) -> Self {
        let is_one_line = !rest.have_second_line();
        let (character, class) = (0, Class::End);
        let mut scanner =
            Self { rest, character, class, in_margin: true, has_comments, is_one_line };
        scanner.advance();
        scanner
    }

    pub(super) fn class(&self) -> Class {
        self.class
    }

    /// Gives the character here, and moves to the next.
    pub(super) fn advance(&mut self) -> u8 {
        let passed = self.character;
        self.read_character();
        if self.has_comments && self.is_mark(b'#') {
            while !self.ends_comment() {
                self.read_character();
            }
        }
        if self.in_margin && self.is_mark(b'>') {
            self.class = Class::Blank;
        }
        self.in_margin =
            self.class == Class::LineEnd || (self.in_margin && self.class == Class::Blank);
        passed
    }

    /// Gives the character here and moves on, if it is of this class.
    pub(super) fn take(&mut self, class: Class) -> Option<u8> {
        (self.class == class).then(|| self.advance())
    }

    /// Moves past characters of these classes, and counts them.
    pub(super) fn skip(&mut self, classes: &[Class]) -> usize {
        core::iter::from_fn(|| classes.contains(&self.class).then(|| self.advance())).count()
    }

    /// Moves to the next character of this class, and tells whether there is one.
    pub(super) fn seek(&mut self, class: Class) -> bool {
        while self.class != class && self.class != Class::End {
            self.advance();
        }
        self.class == class
    }

    /// Moves past blanks and line ends, and tells whether it left the line.
    pub(super) fn skip_gap(&mut self) -> bool {
        self.skip(&[Class::Blank]);
        self.skip(&[Class::LineEnd, Class::Blank]) > 0
    }

    /// The class of the character after this one.
    pub(super) fn next_class(&self) -> Class {
        let mut ahead = self.clone();
        ahead.advance();
        ahead.class
    }

    /// Whether only blanks and comments are left.
    pub(super) fn is_at_end(&self) -> bool {
        let mut ahead = self.clone();
        ahead.skip_gap();
        ahead.class == Class::End
    }

    pub(super) fn is_mark(&self, mark: u8) -> bool {
        self.class == Class::Mark && self.character == mark
    }

    fn ends_comment(&self) -> bool {
        let is_heading = self.is_one_line && self.in_margin;
        self.class == Class::End
            || (self.class == Class::LineEnd && (is_heading || self.character != b'\\'))
    }

    fn read_character(&mut self) {
        self.class = loop {
            let Some(mut unit) = self.rest.next() else { break Class::End };
            self.character = narrow(unit);
            // The layout is public: where the digits stand, and every other character.
            if bytes::reveal(is_digit(self.character)) {
                break Class::Digit;
            }
            declassify(&mut unit);
            self.character = narrow(unit);
            let class = match unit {
                0x5C => self.escape(),
                0xC2..=0xDF | 0xE1..=0xEF if self.rest.are_bytes() => class_of(self.utf8(unit)),
                _ => class_of(unit),
            };
            if let Some(class) = class {
                break class;
            }
        };
    }

    /// Takes the next unit if it is one of those that `is_wanted`, which makes it public.
    fn take_unit(&mut self, is_wanted: impl Fn(u8) -> Mask) -> Option<u16> {
        let mut rest = self.rest;
        let mut unit = rest.next().filter(|&unit| bytes::reveal(is_wanted(narrow(unit))))?;
        declassify(&mut unit);
        self.rest = rest;
        Some(unit)
    }

    /// The character of two or three bytes that `lead` begins.
    fn utf8(&mut self, lead: u16) -> u16 {
        let (mut code, continuations) = if lead < 0xE0 { (lead & 31, 1) } else { (lead & 15, 2) };
        for _ in 0..continuations {
            let Some(unit) = self.take_unit(|byte| within(byte, 0x80, 0xBF)) else { return lead };
            code = code << 6 | unit & 63;
        }
        code
    }

    /// What a backslash means, as strings in JSON, shells and the environment use it.
    fn escape(&mut self) -> Option<Class> {
        if self.take_unit(|next| is(next, b'n') | is(next, b'r')).is_some() {
            return Some(Class::LineEnd);
        }
        if self.take_unit(|next| is(next, b't')).is_some() {
            return Some(Class::Blank);
        }
        let is_escaped =
            |next| b"\\/\"' \r\n".iter().fold(Mask::FALSE, |any, &c| any | is(next, c));
        self.clone().take_unit(is_escaped).is_none().then_some(Class::Mark)
    }
}

fn is_digit(character: u8) -> Mask {
    // The slash comes just before the zero.
    is_letter(character) | within(character, b'/', b'9') | is(character, b'+')
}

/// The class of a character that is no digit, or none if it is invisible. Mail, chats and word
/// processors put their own spaces, hyphens and quotes in the place of ASCII's.
fn class_of(code: u16) -> Option<Class> {
    Some(match code {
        0x0A | 0x0D => Class::LineEnd,
        0x09 | 0x0B | 0x0C | 0x20 | 0xA0 => Class::Blank,
        0x2000..=0x200A | 0x2028 | 0x2029 | 0x202F | 0x205F | 0x3000 => Class::Blank,
        0x2D | 0x2010..=0x2015 | 0x2212 => Class::Dash,
        0x3D => Class::Padding,
        0x22 | 0x27 | 0x60 | 0xAB | 0xBB | 0x2018..=0x201F => Class::Quote,
        0xAD | 0x200B..=0x200F | 0x202A..=0x202E | 0x2060..=0x2069 | 0xFEFF => return None,
        _ => Class::Mark,
    })
}

/// The start of a word, in lower case. It should be a label, but may be a misplaced secret.
pub(super) struct Word {
    start: [u8; 32],
    length: usize,
}

impl Word {
    pub(super) const EMPTY: Self = Self { start: [0; 32], length: 0 };

    pub(super) fn push(&mut self, character: u8) {
        if let Some(slot) = self.start.get_mut(self.length) {
            *slot = character | keep(within(character, b'A', b'Z'), 0x20);
        }
        self.length += 1;
    }

    pub(super) fn starts_with(&self, label: &str) -> bool {
        let start = self.start.get(..label.len()).unwrap_or_default();
        // Labels are public, and that a secret is not one tells nothing.
        bytes::reveal(bytes::equal(start, label.as_bytes()))
    }

    pub(super) fn is_start_of(&self, label: &str) -> bool {
        label.get(..self.length).is_some_and(|start| self.starts_with(start))
    }

    pub(super) fn is(&self, label: &str) -> bool {
        self.length == label.len() && self.starts_with(label)
    }
}
