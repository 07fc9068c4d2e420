//! Short names for public keys.

use crate::Error;
use crate::bytes::{self, Hex};
use crate::curve::labelled_hash;
use core::{fmt, str::FromStr};

/// A hash of a public key and its curve, for logs and look-ups. It prints and parses as 32 hex
/// digits.
///
/// Finding a key with a given fingerprint takes 2^128 steps, but someone who makes two keys can
/// make theirs collide in 2^64.
///
/// ```
/// let key: qdsa::KeyPair = qdsa::KeyPair::generate()?;
/// let fingerprint = key.public_key().fingerprint();
/// assert_eq!(fingerprint.to_string().parse(), Ok(fingerprint));
/// # Ok::<(), qdsa::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint([u8; 16]);

impl Fingerprint {
    pub(crate) fn of(curve: &str, public: &[u8]) -> Self {
        let mut fingerprint = Self([0; 16]);
        labelled_hash(b"qDSA fingerprint", curve, &[public], &mut fingerprint.0);
        fingerprint
    }

    /// The 16 bytes.
    pub fn as_bytes(&self) -> &[u8; 16] {
        &self.0
    }

    /// The 16 bytes, as an array.
    pub fn to_bytes(&self) -> [u8; 16] {
        self.0
    }
}

impl From<[u8; 16]> for Fingerprint {
    fn from(bytes: [u8; 16]) -> Self {
        Self(bytes)
    }
}

impl AsRef<[u8]> for Fingerprint {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl fmt::Display for Fingerprint {
    #[inline]
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Hex(&self.0).fmt(formatter)
    }
}

impl fmt::LowerHex for Fingerprint {
    #[inline]
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl fmt::Debug for Fingerprint {
    #[inline]
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Fingerprint({self})")
    }
}

impl FromStr for Fingerprint {
    type Err = Error;

    #[inline]
    fn from_str(digits: &str) -> Result<Self, Error> {
        bytes::from_hex_vartime(digits).map(Self)
    }
}
