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
//! These types have the typed forms' methods. Where two values meet and their curves differ, the
//! result is [`Error::WrongCurve`](crate::Error::WrongCurve), which names both. `From` makes one
//! of a typed value, and `as_typed` goes back. A program that uses this module holds all seven
//! curves; if it should accept only some, let it check `curve()`. The secret types need the
//! feature `alloc`.

// Every function here that reaches a curve is generic or `#[inline]`, so that only the programs
// that use it compile it seven times.

#[macro_use]
mod dispatch;
#[macro_use]
mod verifying_methods;

#[cfg(feature = "alloc")]
pub mod batch;
mod curve;
#[cfg(feature = "hpke")]
pub mod hpke;
#[cfg(feature = "alloc")]
mod key_pair;
#[cfg(all(feature = "alloc", feature = "tables"))]
mod prepared_key;
mod public_key;
#[cfg(feature = "alloc")]
mod shared_secret;
mod signature;
#[cfg(feature = "alloc")]
mod signer;
mod verifier;

pub use curve::Curve;
#[cfg(feature = "alloc")]
pub use key_pair::KeyPair;
#[cfg(all(feature = "alloc", feature = "tables"))]
pub use prepared_key::PreparedKey;
pub use public_key::PublicKey;
#[cfg(feature = "alloc")]
pub use shared_secret::SharedSecret;
pub use signature::Signature;
#[cfg(feature = "alloc")]
pub use signer::{FirstPass, SecondPass};
pub use verifier::StreamVerifier;
