//! Key and signature files.
//!
//! Each thing has a text form of one line, which `Display` and `FromStr` share with the `qdsa`
//! command. A secret key's is written only by `to_secret_text` and `display_secret`.
//!
//! ```text
//! qdsa-secret-key CURVE SEED_HEX PUBLIC_HEX
//! qdsa-public-key CURVE HEX
//! qdsa-signature CURVE HEX
//! qdsa-x25519-secret-key curve25519 PRIVATE_HEX PUBLIC_HEX
//! qdsa-qid-public-key CURVE HEX
//! qdsa-sha256-signature CURVE HEX
//! qdsa-protected-secret-key CURVE HEX
//! ```
//!
//! A reader takes such a line, in either case and perhaps wrapped or in quotes, among `#` comments,
//! titles and things of another kind. It never guesses: a line that might hold a key and is not
//! one of these is refused by its number, and so is a second, different key. `read_ring` takes
//! several. With the feature `pem`, X25519 keys in PEM and DER are read too, and with `alloc`
//! those of the `age` program. With the feature `password`, `ProtectedKey` keeps a secret key under a password.
//!
//! `from_file_bytes` takes UTF-8. With the feature `std` it also takes UTF-16 that has a byte-order
//! mark, and comments in other encodings.
//!
//! A program that serves several curves calls [`identify`] before it chooses a type:
//!
//! ```
//! use qdsa::file::{self, Kind};
//! use qdsa::{Curve, KeyPair, Kl2519, PublicKey};
//!
//! # let line = KeyPair::<Kl2519>::generate()?.public_key().to_string();
//! let contents = format!("# Alice's key\r\n{line}\r\n").into_bytes();
//! let header = file::identify(&contents)?;
//! assert_eq!((header.kind, header.curve), (Kind::PublicKey, Kl2519::NAME));
//! let key = PublicKey::<Kl2519>::from_file_bytes(&contents)?;
//! # Ok::<(), qdsa::Error>(())
//! ```

#[cfg(feature = "alloc")]
mod age;
mod bare;
mod characters;
#[cfg(feature = "pem")]
mod der;
mod grammar;
mod header;
mod item;
mod kind;
#[cfg(feature = "pem")]
mod pem;
#[cfg(feature = "password")]
mod protect;
#[cfg(feature = "password")]
mod protected;
#[cfg(feature = "alloc")]
mod ring;
mod secret_line;
#[cfg(feature = "std")]
mod text;
#[cfg(feature = "pem")]
mod x25519;

use crate::{Curve, Error, guard};

pub use header::Header;
pub use kind::{Bare, Kind};
#[cfg(feature = "password")]
pub use protected::ProtectedKey;
#[cfg(feature = "alloc")]
pub use ring::read_ring;
#[cfg(feature = "std")]
pub use text::to_text;

pub(crate) use item::Contents;
pub(crate) use secret_line::SecretLine;
#[cfg(feature = "alloc")]
pub(crate) use secret_line::to_secret_string;

/// The most bytes that a key or signature file may have: 64 KiB. Read one more than this, and
/// a longer file is refused without being read to its end.
pub const MAX_LEN: usize = 64usize.saturating_mul(1024);

/// Tells what a file holds. Whether that is sound, and the only one, shows when it is parsed.
///
/// Of several things it tells a secret key before a public one, and a key before a signature.
///
/// # Errors
///
/// [`Error::Malformed`], [`Error::ForeignKey`] or [`Error::EncryptedKey`].
pub fn identify(contents: &[u8]) -> Result<Header, Error> {
    guard::fallible(|| item::identify(contents, None))
}

/// Tells what in a file comes nearest to a `kind`.
pub(crate) fn identify_as(
    contents: &(impl Contents + ?Sized),
    kind: Kind,
) -> Result<Header, Error> {
    guard::fallible(|| item::identify(contents, Some(kind)))
}

/// Gives `parse` the bytes of a file that must hold a `kind` on the curve `C`.
pub(crate) fn read<C: Curve, T>(
    contents: &(impl Contents + ?Sized),
    kind: Kind,
    parse: impl FnOnce(&[u8]) -> Result<T, Error>,
) -> Result<T, Error> {
    parse(item::load(contents, kind, Some(C::NAME))?.as_ref())
}
