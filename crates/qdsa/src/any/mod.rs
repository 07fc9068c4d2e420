//! Keys and signatures whose curve is chosen at run time, by their text or by configuration.
//!
//! ```
//! use qdsa::any::{Curve, KeyPair, PublicKey, Signature};
//!
//! let curve: Curve = "kl2519".parse()?;
//! let key = KeyPair::generate(curve)?;
//! let lines = (key.public_key().to_string(), key.sign(b"message").to_string());
//!
//! let (public, signature): (PublicKey, Signature) = (lines.0.parse()?, lines.1.parse()?);
//! public.verify(b"message", &signature)?;
//! assert_eq!(public.curve(), curve);
//! # Ok::<(), qdsa::Error>(())
//! ```
//!
//! These types have the typed forms' methods and traits, but for what takes bare bytes to tell the
//! curve or needs one length: `TryFrom<&[u8]>`, `to_bytes`, `SignatureEncoding` and the `kem` traits.
//! Where two values meet and their curves differ, the result is
//! [`Error::WrongCurve`](crate::Error::WrongCurve), which names both. `From` makes one of a typed
//! value, and `as_typed` or `TryFrom` goes back. A program that uses this module holds all seven
//! curves; if it should accept only some, let it check `curve()`.

// No function here that reaches all seven curves is generic or `#[inline]`, so they are compiled
// once, with this crate.

#[macro_use]
mod dispatch;

pub mod batch;
mod curve;
#[cfg(feature = "hpke")]
pub mod hpke;
mod key_pair;
mod operations;
#[cfg(all(feature = "alloc", feature = "tables"))]
mod prepared_key;
#[cfg(all(feature = "alloc", feature = "tables"))]
mod prepared_peer;
mod public_key;
mod signature;

pub use curve::Curve;
pub use key_pair::{EphemeralSecret, KeyPair, SeedOrX25519};
#[cfg(all(feature = "alloc", feature = "tables"))]
pub use prepared_key::PreparedKey;
#[cfg(all(feature = "alloc", feature = "tables"))]
pub use prepared_peer::PreparedPeer;
pub use public_key::PublicKey;
pub use signature::Signature;

/// A [`crate::SharedSecret`] on any curve.
pub type SharedSecret = crate::SharedSecret<Curve>;
/// A [`crate::SigningView`] on any curve.
pub type SigningView<'a, M = [u8]> = crate::SigningView<'a, Curve, M>;
/// A [`crate::VerifyingView`] on any curve.
pub type VerifyingView<'a, M = [u8]> = crate::VerifyingView<'a, Curve, M>;
/// A [`crate::FirstPass`] on any curve.
pub type FirstPass<'a> = crate::FirstPass<'a, Curve>;
/// A [`crate::SecondPass`] on any curve.
pub type SecondPass<'a> = crate::SecondPass<'a, Curve>;
/// A [`crate::StreamVerifier`] on any curve.
pub type StreamVerifier<'a> = crate::StreamVerifier<'a, Curve>;
