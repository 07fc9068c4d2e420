//! Diffie-Hellman and qDSA signatures from one key pair, on Kummer varieties.
//!
//! **This code has had no outside audit. Of these schemes, only X25519 is a standard.**
//!
//! ```
//! use qdsa::{GaudrySchost, KeyPair, PublicKey};
//!
//! let alice = KeyPair::<GaudrySchost>::generate()?;
//! let bob = KeyPair::<GaudrySchost>::generate()?;
//!
//! // Public keys and signatures travel as bytes, or as one line of text.
//! let alice_public: PublicKey<GaudrySchost> = alice.public_key().to_string().parse()?;
//!
//! let signature = alice.sign(b"meet at noon");
//! alice_public.verify(b"meet at noon", &signature)?;
//!
//! let shared = bob.diffie_hellman(&alice_public);
//! assert_eq!(shared, alice.diffie_hellman(bob.public_key()));
//! let mut key = [0; 32];
//! shared.derive_key(b"example.org chat v1", &mut key);
//! # Ok::<(), qdsa::Error>(())
//! ```
//!
//! Every type takes a [`Curve`]; choose [`GaudrySchost`] unless you need another, or [`any`] to
//! choose at run time. A public key is checked once, when it is parsed, so agreement cannot fail.
//! To sign for one purpose, or to sign a digest, take a [view](SigningView) of the key.
//! No input makes the crate panic.
//! The fastest [`Backend`] that the CPU has is chosen at run time.
//!
//! # Secrets in memory
//!
//! Secret types wipe themselves when dropped, print nothing secret and compare in constant time.
//! With `alloc` they keep their secret on the heap, so moving one leaves no copy; without it, keep
//! a key in one place and pass references.
//!
//! On x86-64 and AArch64 each secret operation ends by clearing the registers. Under an operating
//! system it also overwrites the stack below it. That takes 20 KiB of stack, or 96 KiB in a batch;
//! in a debug build, 80 KiB and 256 KiB.
//!
//! # Features
//!
//! With default features off the crate is `no_std` and allocates nothing.
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `getrandom` | on | `generate` and `SysRng`, from the operating system's generator |
//! | `alloc` | on | [`batch`] functions that return a `Vec`; `to_secret_text`; rings of keys; age's spelling of X25519 keys |
//! | `std` | on | `std::io::Write` for the types that take a message in pieces; key files in UTF-16 or with invalid bytes |
//! | `tables` | on | Faster key generation and signing, for up to 64 KiB of constants a curve, and as much again to verify on `GaudrySchost`; with `alloc`, `PreparedKey` and `PreparedPeer` |
//! | `small-tables` | off | On 32-bit cores where `tables` does not fit, 3 KiB each for faster `GaudrySchost` and `Curve25519`. `tables` wins if both are on |
//! | `half-size-scalars` | off | Faster verification on `GaudrySchost`, with `tables` on AVX-512. **The method is patented**, and we cannot tell whether the patent is in force |
//! | `hpke` | off | Encryption to a public key, by RFC 9180, in all its modes. It turns on `alloc` |
//! | `hpke-no-alloc` | off | The same with no allocator |
//! | `hpke-aes` | off | AES-GCM as a cipher for HPKE |
//! | `kem` | off | Key encapsulation, through the `kem` crate's traits |
//! | `pem` | off | X25519 keys as PKCS#8 and SPKI, in PEM and DER |
//! | `password` | off | Secret [key files](mod@file) under a password |
//! | `serde` | off | `Serialize` and `Deserialize` |
//! | `arbitrary` | off | `Arbitrary` keys and signatures that always parse, for your fuzz targets |
//! | `rayon` | off | Spreads a [`batch`] over the cores |
//! | `wasm_js` | off | `getrandom` in a browser or Node.js |
//!
//! On `wasm32-unknown-unknown` the default features build only with `wasm_js`. Where there is no
//! JavaScript, turn them off and pass a generator to `try_from_rng`.
#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_debug_implementations)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

#[macro_use]
pub mod any;

#[cfg(feature = "arbitrary")]
mod arbitrary_impls;
mod bytes;
mod choice;
mod curve;
mod error;
mod guard;
mod held;
mod keys;
mod random;
#[cfg(feature = "serde")]
mod serde_impls;
mod shake;
mod signing;
mod wire;

pub mod batch;
pub mod file;
#[doc(hidden)]
pub mod for_adapters;
#[doc(hidden)]
pub mod for_bindings;
pub mod hazmat;
#[cfg(feature = "hpke-no-alloc")]
pub mod hpke;
#[cfg(feature = "kem")]
pub mod kem;
pub mod qid;
pub mod x25519;

pub use choice::CurveChoice;
pub use curve::{
    Bkl251, Curve, Curve25519, GaudrySchost, Kl2519, Kl2663, Kl25519, QCurve1271, Signature,
};
pub use error::{Error, ForeignKey, LineFault, Malformed, Weakness};
pub use keys::agreement::{EphemeralSecret, SharedSecret};
pub use keys::pair::{KeyPair, Seed};
pub use keys::peer::Preparation;
#[cfg(all(feature = "alloc", feature = "tables"))]
pub use keys::peer::{ForAgreement, PreparedPeer};
#[cfg(all(feature = "alloc", feature = "tables"))]
pub use keys::prepared::PreparedKey;
pub use keys::secret::{AsSecretKey, Origin, SecretKey};
pub use keys::{fingerprint::Fingerprint, public::PublicKey};
pub use kummer_field::{Backend, ParseBackendError};
#[cfg(feature = "getrandom")]
pub use random::SysRng;
#[cfg(feature = "serde")]
pub use serde_impls::ExposedSecret;
pub use signing::binding::Message;
pub use signing::pieces::{FirstPass, SecondPass};
pub use signing::verify::{StreamVerifier, Verifies, VerifyingView};
pub use signing::view::{SigningView, Signs};

#[cfg(feature = "pem")]
pub use pkcs8;
pub use {rand_core, signature, subtle, zeroize};

/// The guide's snippets run as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/guide.md")]
struct Guide;

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
