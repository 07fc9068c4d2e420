//! Encryption to a public key: HPKE (RFC 9180), on the `hpke` crate.
//!
//! `seal` and `open` are the short way: one message in base mode, with HKDF-SHA256 and
//! ChaCha20-Poly1305. [`seal_in_place`] and [`open_in_place`] give the same bytes with no allocator.
//!
//! ```
//! use qdsa::{GaudrySchost, KeyPair, hpke};
//!
//! let receiver = KeyPair::<GaudrySchost>::generate()?;
//! let sealed = hpke::seal(receiver.public_key(), b"example.org backup v1", b"", b"a secret")?;
//! let opened = hpke::open(&receiver, b"example.org backup v1", b"", &sealed)?;
//! assert_eq!(&opened[..], b"a secret");
//! # Ok::<(), qdsa::Error>(())
//! ```
//!
//! `info` names the purpose, and `aad` is data that travels beside the message. Neither is
//! encrypted or sent, and the receiver must give the same. A sealed message is an ephemeral public
//! key, the ciphertext, and a tag of 16 bytes.
//!
//! Anyone can seal, so a message that opens says nothing of its sender: sign it for that. Whoever
//! learns the secret key opens every message ever sealed to it.
//!
//! For the other modes, many messages, exported secrets or another cipher, give [`DhKem`] to the
//! `hpke` crate's functions, which this module exports too.

mod kem;
mod single;

const _: () = assert!(
    !kummer_field::IS_LARGE_AVR,
    "on an AVR with over 128 KiB of flash the compiler gets HPKE's long calls wrong: use a chip with less flash"
);

pub use kem::{DhKem, EncappedKey};
#[cfg(all(feature = "alloc", feature = "getrandom"))]
pub use single::seal;
#[cfg(feature = "alloc")]
pub use single::{open, seal_with_rng};
#[cfg(feature = "alloc")]
pub(crate) use single::{open_by, seal_by, seal_with_seed};
pub use single::{open_in_place, overhead, seal_in_place};

#[cfg(feature = "getrandom")]
#[doc(no_inline)]
pub use ::hpke::setup_sender;
#[doc(no_inline)]
pub use ::hpke::{
    Deserializable, HpkeError, Kem, OpModeR, OpModeS, PskBundle, Serializable, aead, inout, kdf,
    setup_receiver, setup_sender_with_rng,
};
