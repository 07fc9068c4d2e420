//! The one-line text forms.

use super::scanner::{Class, Scanner, Word};
use super::{Header, Kind};
use crate::curve::NAMES;
use crate::{Error, Malformed};

/// Moves past the next label and its curve's name.
pub(super) fn next_header(scanner: &mut Scanner<'_>) -> Option<Result<Header, Error>> {
    while scanner.seek(Class::Digit) {
        if let Some(header) = read_header(scanner) {
            return Some(header);
        }
    }
    None
}

/// Moves past a word, and if that is a label, past the curve's name.
pub(super) fn read_header(scanner: &mut Scanner<'_>) -> Option<Result<Header, Error>> {
    let label = read_word(scanner);
    let Some(kind) = Kind::ALL.into_iter().find(|kind| label.is(kind.label())) else {
        let is_cut = label.starts_with("qdsa-") && is_unfinished(&label) && scanner.is_at_end();
        return is_cut.then_some(Err(Malformed::Cut.into()));
    };
    // A setting may have the label as its name, and the real one next.
    let mut ahead = scanner.clone();
    let name = read_word(&mut ahead);
    if is_unfinished(&name) && ahead.is_at_end() {
        return Some(Err(Malformed::Cut.into()));
    }
    let Some(curve) = NAMES.into_iter().find(|curve| name.is(curve)) else {
        return Some(Err(Malformed::UnknownCurve.into()));
    };
    *scanner = ahead;
    Some(Ok(Header { kind, curve }))
}

/// Whether a label or a curve's name starts so.
fn is_unfinished(word: &Word) -> bool {
    NAMES.into_iter().chain(Kind::ALL.map(Kind::label)).any(|whole| word.is_start_of(whole))
}

/// The next digits, with single hyphens among them.
fn read_word(scanner: &mut Scanner<'_>) -> Word {
    let mut word = Word::EMPTY;
    scanner.skip_gap();
    while let Some(character) = scanner.take(Class::Digit) {
        word.push(character);
        if scanner.take(Class::Dash).is_some() {
            word.push(b'-');
            // Text is wrapped at hyphens too.
            if scanner.class() != Class::Digit && is_unfinished(&word) {
                scanner.skip_gap();
            }
        }
    }
    word
}
