//! The `qdsa` crate's keys as recipients and identities of [`age`] files, as `qdsa encrypt` writes them.
//!
//! **This code has had no outside audit.**
//!
//! A key on Curve25519 gets age's own X25519 stanza, so the `age` and `rage` programs open the
//! file. A key on another curve gets a stanza that only this project reads. One file may have both.
//!
//! ```
//! use qdsa::KeyPair;
//! use qdsa_age::{Identity, Recipient, age};
//! use std::io;
//!
//! let key: KeyPair = KeyPair::generate()?;
//! let recipient = Recipient::from(*key.public_key());
//! let mut writer =
//!     age::Encryptor::with_recipients([&recipient as _].into_iter())?.wrap_output(Vec::new())?;
//! io::copy(&mut &b"a backup of any size"[..], &mut writer)?;
//! let file = writer.finish()?; // Without this the file is cut.
//!
//! let identity = Identity::from(key);
//! let reader = age::Decryptor::new_buffered(&file[..])?.decrypt([&identity as _].into_iter())?;
//! assert_eq!(io::read_to_string(reader)?, "a backup of any size");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod sealed;
mod x25519;

pub use age;

use age::{DecryptError, EncryptError, secrecy::ExposeSecret};
use age_core::format::{FileKey, Stanza};
use qdsa::{Curve, Curve25519, KeyPair, PublicKey, any, x25519::StaticSecret};
use std::{collections::HashSet, io};

/// A public key on any curve, to which a file can be encrypted.
#[derive(Clone, Debug)]
pub struct Recipient(any::PublicKey);

/// A secret key on any curve, which opens the files for its public key.
#[derive(Clone, Debug)]
pub struct Identity(any::KeyPair);

impl age::Recipient for Recipient {
    fn wrap_file_key(&self, key: &FileKey) -> Result<(Vec<Stanza>, HashSet<String>), EncryptError> {
        let stanza = match self.0.as_typed::<Curve25519>() {
            Ok(receiver) => x25519::wrap(receiver, key.expose_secret()),
            Err(_) => sealed::wrap(&self.0, key.expose_secret()),
        };
        // With no labels, age refuses to mix it with a post-quantum recipient, which it would weaken.
        Ok((vec![stanza.map_err(io::Error::other)?], HashSet::new()))
    }
}

impl age::Identity for Identity {
    fn unwrap_stanza(&self, stanza: &Stanza) -> Option<Result<FileKey, DecryptError>> {
        let unwrap =
            if self.0.curve() == any::Curve::Curve25519 { x25519::unwrap } else { sealed::unwrap };
        unwrap(&self.0, stanza).transpose()
    }
}

fn file_key(bytes: &[u8]) -> FileKey {
    FileKey::init_with_mut(|key| key.copy_from_slice(bytes))
}

impl From<any::PublicKey> for Recipient {
    fn from(key: any::PublicKey) -> Self {
        Self(key)
    }
}

impl<C: Curve> From<PublicKey<C>> for Recipient {
    fn from(key: PublicKey<C>) -> Self {
        Self(key.into())
    }
}

impl From<any::KeyPair> for Identity {
    fn from(key: any::KeyPair) -> Self {
        Self(key)
    }
}

impl<C: Curve> From<KeyPair<C>> for Identity {
    fn from(key: KeyPair<C>) -> Self {
        Self(key.into())
    }
}

impl From<StaticSecret> for Identity {
    fn from(key: StaticSecret) -> Self {
        Self(key.into())
    }
}
