//! Chooses the one key or signature of a file that may hold other things too.

#[cfg(feature = "pem")]
use super::der;
use super::header::{PROTECTED_HEAD_LEN, PROTECTED_TAIL_LEN};
use super::{Header, Kind, MAX_LEN, bare, grammar};
use crate::curve::MAX_STORED_LEN;
use crate::{Error, LineFault, Malformed, bytes, guard};
use zeroize::Zeroizing;

/// A protected key is the longest thing, and holds a public key but no plain secret.
pub(super) const CAPACITY: usize = PROTECTED_HEAD_LEN + (MAX_STORED_LEN - 32) + PROTECTED_TAIL_LEN;

/// The bytes that a line's digits spell.
#[derive(Clone)]
pub(crate) struct Stored {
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

    /// The public key, as whichever type the caller names.
    #[cfg(feature = "alloc")]
    pub(super) fn public_key<P: core::str::FromStr>(&self) -> Result<P, P::Err> {
        let (label, curve) = (Kind::PublicKey.label(), self.header.curve);
        alloc::format!("{label} {curve} {}", bytes::Hex(self.public_part())).parse()
    }

    /// Whether the two, of one family, are the same thing or halves of one key pair.
    pub(super) fn goes_with(&self, other: &Self) -> bool {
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

/// Something in a file.
pub(crate) enum Entry {
    Line(Stored),
    #[cfg(feature = "pem")]
    X25519(der::Key),
    /// A title, a certificate or the like.
    Text,
}

impl Entry {
    pub(super) fn header(&self) -> Option<Header> {
        match self {
            Self::Line(stored) => Some(stored.header),
            #[cfg(feature = "pem")]
            Self::X25519(key) => Some(key.header()),
            Self::Text => None,
        }
    }

    /// A record's bytes, for which a private key may have to be multiplied out.
    pub(super) fn into_stored(self) -> Option<Stored> {
        match self {
            Self::Line(stored) => Some(stored),
            #[cfg(feature = "pem")]
            Self::X25519(key) => {
                let mut stored = Stored::new(key.header());
                key.store(stored.as_mut());
                Some(stored)
            }
            Self::Text => None,
        }
    }
}

/// Takes each entry, with the number of its first line.
pub(super) type Visit<'a> = &'a mut dyn FnMut(u32, Entry) -> Result<(), Error>;

/// A file's bytes, or text, which needs no decoder and no allocator.
pub(crate) trait Contents {
    /// Shows `visit` all that it holds, and fails unless that includes a record.
    fn scan(&self, visit: Visit<'_>) -> Result<(), Error>;
}

impl Contents for [u8] {
    fn scan(&self, visit: Visit<'_>) -> Result<(), Error> {
        check_length(self)?;
        #[cfg(feature = "pem")]
        if der::is_der(self) {
            return visit(1, Entry::X25519(der::read(self)?));
        }
        if bare::is_raw(self) {
            return Err(Malformed::BareRaw.into());
        }
        with_text(self, |text| grammar::scan(text, visit))
    }
}

impl Contents for str {
    fn scan(&self, visit: Visit<'_>) -> Result<(), Error> {
        check_length(self.as_bytes())?;
        grammar::scan(self, visit)
    }
}

pub(super) fn check_length(contents: &[u8]) -> Result<(), Error> {
    if contents.len().saturating_sub(1) < MAX_LEN {
        Ok(())
    } else {
        Err(Malformed::TooLarge.into())
    }
}

/// Firmware has no room for a decoder, so without `std` a file must be UTF-8.
pub(super) fn with_text<T>(
    contents: &[u8],
    read: impl FnOnce(&str) -> Result<T, Error>,
) -> Result<T, Error> {
    #[cfg(feature = "std")]
    return read(&super::to_text(contents));
    #[cfg(not(feature = "std"))]
    read(str::from_utf8(contents).map_err(|_| Malformed::UnknownFormat)?)
}

/// How near a thing comes to what is wanted.
fn rank(Header { kind, .. }: Header, wanted: Option<Kind>) -> impl Ord {
    let is_near = wanted.map(Kind::family) == Some(kind.family());
    let is_key = kind.family() == Kind::PublicKey;
    (wanted == Some(kind), is_near, is_key, kind.is_plain_secret(), kind == Kind::ProtectedKey)
}

pub(super) fn identify(
    contents: &(impl Contents + ?Sized),
    wanted: Option<Kind>,
) -> Result<Header, Error> {
    let mut best = None;
    contents.scan(&mut |_, entry| {
        best = entry.header().into_iter().chain(best).max_by_key(|&header| rank(header, wanted));
        Ok(())
    })?;
    best.ok_or(Malformed::Empty.into())
}

/// The bytes of the file's one thing of a `kind`. Any file may hold a secret, so this is guarded; if
/// the thing itself is secret, so is the caller.
pub(super) fn load(
    contents: &(impl Contents + ?Sized),
    kind: Kind,
    curve: Option<&'static str>,
) -> Result<Stored, Error> {
    guard::fallible(|| choose(contents, kind, curve))
}

fn choose(
    contents: &(impl Contents + ?Sized),
    kind: Kind,
    curve: Option<&'static str>,
) -> Result<Stored, Error> {
    let mut best = None::<Stored>;
    contents.scan(&mut |number, entry| {
        let Some(stored) = entry.into_stored() else { return Ok(()) };
        if let Some(best) = &best {
            let are_rivals =
                [best, &stored].iter().all(|s| s.header.kind.family() == kind.family());
            if are_rivals && !best.goes_with(&stored) {
                return Err(LineFault::Second.at(number));
            }
            if rank(stored.header, Some(kind)) <= rank(best.header, Some(kind)) {
                return Ok(());
            }
        }
        best = Some(stored);
        Ok(())
    })?;
    let best = best.ok_or(Malformed::Empty)?;
    best.header.expect(kind, curve)?;
    Ok(best)
}
