//! What each line of a text is. Whatever might be a key is either read or refused.

#[cfg(feature = "alloc")]
use super::age::mentions_key as mentions_age_key;
use super::characters::{
    QUOTES, Shared, are_all, first_word, has_hex_run, is_alphanumeric, is_blank, is_hex, is_one_of,
    lines, mentions_record, starts_with,
};
use super::item::{CAPACITY, Entry, Stored, Visit};
use super::{Header, Kind, bare};
use crate::bytes::reveal;
use crate::curve::NAMES;
use crate::{Error, LineFault};
use zeroize::Zeroizing;

/// Shows `visit` everything but the empty lines and the comments. There must be a record.
pub(super) fn scan(text: &str, visit: Visit<'_>) -> Result<(), Error> {
    lines(text).try_for_each(|(number, line)| check_encoding(line).map_err(|f| f.at(number)))?;
    let mut lines = Shared(
        lines(text)
            .map(|(number, line)| (number, line.trim_matches(is_blank)))
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#')),
    );
    let mut has_record = false;
    while let Some((number, line)) = lines.next() {
        let following = &mut lines.by_ref().map(|(_, line)| line);
        let unquoted = line.strip_prefix(|first| is_one_of(first, QUOTES)).unwrap_or(line);
        let (word, rest) = first_word(unquoted);
        #[cfg(feature = "alloc")]
        if super::age::starts_key(word.as_bytes()) {
            has_record = true;
            visit(number, Entry::Line(super::age::read(number, unquoted)?))?;
            continue;
        }
        let entry = if let Some(kind) = Kind::ALL.into_iter().find(|k| is_word(word, k.label())) {
            Entry::Line(record(kind, rest, following).map_err(|fault| fault.at(number))?)
        } else if starts_with(word.bytes(), "-----begin") {
            #[cfg(not(feature = "pem"))]
            return Err(crate::Malformed::UnknownFormat.into());
            #[cfg(feature = "pem")]
            super::pem::read(number, unquoted, following)?
        } else if mentions_age_key(line) {
            return Err(LineFault::Stray.at(number));
        } else if mentions_record(line.bytes()) || has_hex_run(line) {
            return Err(bare::spelling(text).map_or(LineFault::Stray.at(number), Error::from));
        } else {
            Entry::Text
        };
        has_record |= entry.header().is_some();
        visit(number, entry)?;
    }
    if has_record { Ok(()) } else { Err(bare::describe(text)) }
}

/// A record that was appended in another encoding than the file's would pass for other text.
fn check_encoding(line: &str) -> Result<(), LineFault> {
    let is_control = |c| matches!(c, '\0'..='\x08' | '\n'..='\x1f' | '\x7f'..='\u{9f}');
    let hides_record = |order: fn(u16) -> [u8; 2]| {
        let wide = line.encode_utf16().filter(|&unit| unit > 0xFF);
        mentions_record(wide.flat_map(order).filter(|&byte| byte != 0))
    };
    // Earlier versions of the command garbled comments so, and those files must still open.
    let is_harmless = || {
        line.trim_start_matches(is_blank).starts_with('#')
            && !mentions_record(line.bytes().filter(|&byte| byte != 0))
    };
    if line.contains(is_control) && !is_harmless() {
        Err(LineFault::Control)
    } else if !line.is_ascii() && (hides_record(u16::to_le_bytes) || hides_record(u16::to_be_bytes))
    {
        Err(LineFault::OtherEncoding)
    } else {
        Ok(())
    }
}

#[cfg(not(feature = "alloc"))]
fn mentions_age_key(_: &str) -> bool {
    false
}

fn is_word(found: &str, wanted: &str) -> bool {
    found.len() == wanted.len() && starts_with(found.bytes(), wanted)
}

/// Reads what follows a label: the curve, the digits, which may be wrapped, and a comment.
fn record<'a>(
    kind: Kind,
    text: &'a str,
    following: &mut impl Iterator<Item = &'a str>,
) -> Result<Stored, LineFault> {
    let (name, mut rest) = first_word(text);
    let curve = NAMES.into_iter().find(|curve| is_word(name, curve));
    let fault = if name.is_empty() { LineFault::Cut } else { LineFault::UnknownCurve };
    let mut stored = Stored::new(Header { kind, curve: curve.ok_or(fault)? });
    let mut buffer = Zeroizing::new([0; 2 * CAPACITY]);
    let digits = buffer.get_mut(..2 * stored.as_ref().len()).unwrap_or_default();
    let mut count = 0;
    loop {
        rest = rest.trim_start_matches(is_blank);
        let length = rest.bytes().take_while(|&byte| reveal(is_alphanumeric(byte))).count();
        let (run, after) = rest.split_at_checked(length).unwrap_or_default();
        if !are_all(run.bytes(), is_hex) {
            return Err(LineFault::Hex);
        }
        let place = digits.get_mut(count..count + length).ok_or(LineFault::TooLong)?;
        crate::bytes::copy(place, run.as_bytes());
        count += length;
        rest = match after.chars().next() {
            _ if count == digits.len() => break check_comment(after)?,
            None => following.next().filter(|line| is_hex_alone(line)).ok_or(LineFault::Cut)?,
            Some(next) if is_blank(next) && kind.is_plain_secret() && count == 64 => after,
            Some(next) if is_blank(next) || is_one_of(next, QUOTES) => return Err(LineFault::Cut),
            Some(_) => return Err(LineFault::Hex),
        };
    }
    base16ct::mixed::decode(digits, stored.as_mut()).map_err(|_| LineFault::Hex)?;
    Ok(stored)
}

fn is_hex_alone(line: &str) -> bool {
    let unquoted = line.strip_suffix(|last| is_one_of(last, QUOTES)).unwrap_or(line);
    unquoted.split(is_blank).all(|word| are_all(word.bytes(), is_hex))
}

/// Checks that the text after a record is neither more of it nor another.
pub(super) fn check_comment(text: &str) -> Result<(), LineFault> {
    let (word, _) = first_word(text);
    if mentions_record(text.bytes()) || mentions_age_key(text) {
        Err(LineFault::Stray)
    } else if !word.is_empty() && are_all(word.bytes(), is_hex) {
        Err(LineFault::TooLong)
    } else {
        Ok(())
    }
}
