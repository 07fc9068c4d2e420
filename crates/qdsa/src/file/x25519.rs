//! The methods that read and write X25519 keys as DER and PEM.

use super::der::{PRIVATE_PREFIX, PUBLIC_PREFIX, read};
use super::{Kind, item::Stored, pem};
use crate::x25519::StaticSecret;
use crate::{Curve25519, Error, PublicKey, guard};
use alloc::{string::String, vec::Vec};
use zeroize::Zeroizing;

fn read_as<T>(
    der: &[u8],
    kind: Kind,
    parse: impl FnOnce(&[u8]) -> Result<T, Error>,
) -> Result<T, Error> {
    let key = read(der)?;
    key.header().expect(kind, None)?;
    let mut stored = Stored::new(key.header());
    key.store(stored.as_mut());
    parse(stored.as_ref())
}

/// With the feature `pem`.
impl StaticSecret {
    /// Reads what `openssl genpkey -algorithm X25519` writes.
    ///
    /// # Errors
    ///
    /// Those of [`from_file_bytes`](Self::from_file_bytes), which takes DER too.
    pub fn from_pkcs8_pem(text: &str) -> Result<Self, Error> {
        text.parse()
    }

    /// Reads an unencrypted PKCS#8 key, with or without its public half.
    ///
    /// # Errors
    ///
    /// Those of [`from_file_bytes`](Self::from_file_bytes).
    pub fn from_pkcs8_der(der: &[u8]) -> Result<Self, Error> {
        guard::fallible(|| read_as(der, Kind::X25519SecretKey, Self::from_stored))
    }

    /// The **secret** key as unencrypted PKCS#8 in PEM.
    pub fn to_pkcs8_pem(&self) -> Zeroizing<String> {
        guard::hash(|| Zeroizing::new(pem::write("PRIVATE KEY", &self.to_pkcs8_der())))
    }

    /// The **secret** key as unencrypted PKCS#8 in DER.
    pub fn to_pkcs8_der(&self) -> Zeroizing<Vec<u8>> {
        guard::hash(|| Zeroizing::new([PRIVATE_PREFIX, self.as_bytes()].concat()))
    }
}

/// With the feature `pem`.
impl PublicKey<Curve25519> {
    /// Reads what `openssl pkey -pubout` writes for an X25519 key.
    ///
    /// # Errors
    ///
    /// Those of [`from_file_bytes`](Self::from_file_bytes), which takes DER too.
    pub fn from_public_key_pem(text: &str) -> Result<Self, Error> {
        text.parse()
    }

    /// Reads an X25519 SubjectPublicKeyInfo.
    ///
    /// # Errors
    ///
    /// Those of [`from_file_bytes`](Self::from_file_bytes).
    pub fn from_public_key_der(der: &[u8]) -> Result<Self, Error> {
        // It may be given a private key by mistake.
        guard::fallible(|| read_as(der, Kind::PublicKey, Self::from_bytes))
    }

    /// The key as a SubjectPublicKeyInfo in PEM.
    pub fn to_public_key_pem(&self) -> String {
        pem::write("PUBLIC KEY", &self.to_public_key_der())
    }

    /// The key as a SubjectPublicKeyInfo in DER.
    pub fn to_public_key_der(&self) -> Vec<u8> {
        [PUBLIC_PREFIX, self.as_bytes()].concat()
    }
}
