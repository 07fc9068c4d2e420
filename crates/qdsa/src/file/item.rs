//! Finds the one key or signature in a file that may hold other things too.

use super::header::{PROTECTED_HEAD_LEN, PROTECTED_TAIL_LEN};
use super::scanner::Scanner;
use super::units::Units;
use super::{Header, Kind, MAX_LEN, bare, hex, text};
#[cfg(feature = "pem")]
use super::{der, pem};
use crate::curve::MAX_STORED_LEN;
use crate::{Error, Malformed, bytes, guard};
use zeroize::Zeroizing;

/// A protected key is the longest thing, and holds a public key but no plain secret.
const CAPACITY: usize = PROTECTED_HEAD_LEN + (MAX_STORED_LEN - 32) + PROTECTED_TAIL_LEN;

/// The bytes that a line's digits spell.
#[derive(Clone)]
pub(super) struct Stored {
    pub(super) header: Header,
    bytes: Zeroizing<[u8; CAPACITY]>,
}

impl Stored {
    pub(super) fn new(header: Header) -> Self {
        Self { header, bytes: Zeroizing::new([0; CAPACITY]) }
    }

    pub(super) fn as_ref(&self) -> &[u8] {
        self.bytes.get(..self.header.layout().iter().sum()).unwrap_or_default()
    }

    pub(super) fn as_mut(&mut self) -> &mut [u8] {
        self.bytes.get_mut(..self.header.layout().iter().sum()).unwrap_or_default()
    }

    pub(super) fn public_part(&self) -> &[u8] {
        let [before, length, _] = self.header.layout();
        self.bytes.get(before..before + length).unwrap_or_default()
    }

    /// Whether the two, of one family, are the same thing or halves of one key pair.
    fn goes_with(&self, other: &Self) -> bool {
        let equal = if self.header == other.header {
            bytes::equal(self.as_ref(), other.as_ref())
        } else if self.header.kind.family() == Kind::PublicKey {
            bytes::equal(self.public_part(), other.public_part())
        } else {
            return false;
        };
        // Whether the file holds two keys is told to the caller.
        self.header.curve == other.header.curve && bytes::reveal(equal)
    }
}

/// A key or signature whose digits are yet to be checked.
enum Item<'a> {
    Line(Header, Scanner<'a>),
    #[cfg(feature = "pem")]
    X25519(der::Key),
}

impl Item<'_> {
    fn header(&self) -> Header {
        match self {
            Self::Line(header, _) => *header,
            #[cfg(feature = "pem")]
            Self::X25519(key) => key.header(),
        }
    }

    fn is_line(&self) -> bool {
        matches!(self, Self::Line(..))
    }

    fn load(&mut self) -> Result<Stored, Error> {
        let mut stored = Stored::new(self.header());
        match self {
            Self::Line(_, scanner) => hex::read(scanner, stored.as_mut())?,
            #[cfg(feature = "pem")]
            Self::X25519(key) => key.store(stored.as_mut()),
        }
        Ok(stored)
    }
}

enum Found<'a> {
    Item(Item<'a>),
    /// A key in PEM or DER that cannot be used.
    #[cfg_attr(not(feature = "pem"), expect(dead_code))]
    BadKey(Error),
    /// Something to pass over, and what to say if there is nothing better.
    Other(Error),
}

/// Everything in a text: its PEM blocks, then its lines. Text with neither meets no scanner,
/// whose classes would tell something of a secret in another spelling.
fn search<'a>(
    text: Units<'a>,
    scanner: fn(Units<'a>) -> Scanner<'a>,
) -> impl Iterator<Item = Found<'a>> {
    let mut lines = text.mention("qdsa").then(|| scanner(text));
    #[cfg(feature = "pem")]
    let mut blocks = text.mention("begin").then(|| scanner(text));
    core::iter::from_fn(move || {
        #[cfg(feature = "pem")]
        if let Some(block) = blocks.as_mut().and_then(pem::next_block) {
            return Some(match block {
                pem::Block::Key(key) => {
                    key.map(Item::X25519).map_or_else(Found::BadKey, Found::Item)
                }
                pem::Block::Other(refusal) => Found::Other(refusal),
            });
        }
        let lines = lines.as_mut()?;
        let line = text::next_header(lines)?.map(|header| Item::Line(header, lines.clone()));
        Some(line.map_or_else(Found::Other, Found::Item))
    })
}

/// The item that comes nearest to what is wanted.
fn choose(contents: &[u8], wanted: Option<Kind>) -> Result<Item<'_>, Error> {
    if contents.len().saturating_sub(1) >= MAX_LEN {
        return Err(Malformed::TooLarge.into());
    }
    // Binary never meets the scanner, which would branch on the bytes of a secret.
    #[cfg(feature = "pem")]
    if der::is_der(contents) {
        return der::read(contents).map(Item::X25519);
    }
    if bare::is_raw(contents) {
        return Err(Malformed::BareRaw.into());
    }
    let rank = |item: &Item<'_>| {
        let kind = item.header().kind;
        let is_near = wanted.map(Kind::family) == Some(kind.family());
        let is_key = kind.family() == Kind::PublicKey;
        (wanted == Some(kind), is_near, is_key, kind.is_plain_secret(), kind == Kind::ProtectedKey)
    };
    let text = Units::new(contents);
    let (mut best, mut bad_key, mut other) = (None::<Item<'_>>, None, None);
    for found in search(text, Scanner::new) {
        match found {
            Found::Item(item) if best.as_ref().is_none_or(|best| rank(&item) > rank(best)) => {
                best = Some(item);
            }
            Found::Item(_) => {}
            Found::BadKey(fault) => bad_key = bad_key.or(Some(fault)),
            Found::Other(Error::EncryptedKey) if wanted.is_some_and(Kind::is_plain_secret) => {
                bad_key = bad_key.or(Some(Error::EncryptedKey));
            }
            // Certificates come with a key, which is more to the point.
            Found::Other(Error::ForeignKey(crate::ForeignKey::Certificate)) if other.is_some() => {}
            Found::Other(refusal) => other = Some(refusal),
        }
    }
    let Some(item) = best else {
        return Err(bad_key.or(other).unwrap_or_else(|| why_nothing(text)));
    };
    let kind = item.header().kind;
    match bad_key.filter(|_| wanted.unwrap_or(kind).family() == Kind::PublicKey) {
        None => Ok(item),
        Some(Error::ForeignKey(_)) if kind.family() == Kind::PublicKey => {
            Err(Malformed::SecondItem.into())
        }
        Some(Error::EncryptedKey) if kind.is_plain_secret() => Err(Malformed::SecondItem.into()),
        Some(fault) => Err(fault),
    }
}

fn why_nothing(text: Units<'_>) -> Error {
    let is_item = |found| matches!(found, Found::Item(_));
    match bare::describe(text) {
        Error::Malformed(Malformed::Empty | Malformed::UnknownFormat)
            if search(text, Scanner::without_comments).any(is_item) =>
        {
            Malformed::CommentedOut.into()
        }
        description => description,
    }
}

/// The header that a file starts with, if any, and the place after it.
fn first_line(contents: &[u8]) -> Option<(Header, Scanner<'_>)> {
    let mut scanner = Scanner::new(Units::new(contents));
    Some((text::read_header(&mut scanner)?.ok()?, scanner))
}

pub(super) fn identify(contents: &[u8], wanted: Option<Kind>) -> Result<Header, Error> {
    choose(contents, wanted).map(|item| item.header())
}

/// The bytes of the file's one thing of a `kind`. If that is secret, the caller wipes the stack.
pub(super) fn load(
    contents: &[u8],
    kind: Kind,
    curve: Option<&'static str>,
) -> Result<Stored, Error> {
    if let Some(stored) = load_lone_line(contents, kind, curve) {
        return Ok(stored);
    }
    let text = Units::new(contents);
    if !kind.is_plain_secret() && (text.mention("secret") || text.mention("privat")) {
        guard::single(|| load_among_others(contents, kind, curve))
    } else {
        load_among_others(contents, kind, curve)
    }
}

/// The usual file, which needs no search.
fn load_lone_line(contents: &[u8], kind: Kind, curve: Option<&'static str>) -> Option<Stored> {
    // A file's format is public.
    let is_line = bytes::reveal(bytes::equal(contents.get(..5)?, b"qdsa-"));
    let (header, mut scanner) =
        (is_line && contents.len() < MAX_LEN).then(|| first_line(contents))??;
    header.expect(kind, curve).ok()?;
    let mut stored = Stored::new(header);
    hex::read(&mut scanner, stored.as_mut()).ok()?;
    scanner.is_at_end().then_some(stored)
}

fn load_among_others(
    contents: &[u8],
    kind: Kind,
    curve: Option<&'static str>,
) -> Result<Stored, Error> {
    let mut chosen = choose(contents, Some(kind))?;
    chosen.header().expect(kind, curve)?;
    let stored = chosen.load()?;
    #[cfg(feature = "pem")]
    if der::is_der(contents) {
        return Ok(stored);
    }
    // Text around a PEM key is no part of it, unless the file starts with a line of ours.
    let lines_count = chosen.is_line() || first_line(contents).is_some();
    let mut is_chosen_ahead = true;
    for found in search(Units::new(contents), Scanner::new) {
        let Found::Item(mut item) = found else { continue };
        if item.header().kind == kind && core::mem::take(&mut is_chosen_ahead) {
            continue;
        }
        let is_rival =
            item.header().kind.family() == kind.family() && (lines_count || !item.is_line());
        if is_rival && !item.load().is_ok_and(|rival| stored.goes_with(&rival)) {
            return Err(Malformed::SecondItem.into());
        }
    }
    Ok(stored)
}
