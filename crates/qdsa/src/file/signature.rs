//! A signature's line, which also tells what was signed: the message or its digest.

use super::{Kind, item};
use crate::Error;
use crate::any::{Curve, Signature};
use core::{fmt, str::FromStr};

/// A signature as the `qdsa` command stores it, so that a verifier need not be told how to hash.
///
/// ```
/// use qdsa::any::{Curve, KeyPair};
/// use qdsa::file::SignatureFile;
///
/// # let (key, digest) = (KeyPair::generate(Curve::default())?, [7; 32]);
/// let signature = key.sign_sha256(b"", &digest);
/// let line = SignatureFile { signature, is_sha256: true }.to_string();
/// assert!(line.starts_with("qdsa-sha256-signature "));
///
/// let file: SignatureFile = line.parse()?;
/// assert!(file.is_sha256);
/// key.public_key().verify_sha256(b"", &digest, &file.signature)?;
/// # Ok::<(), qdsa::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SignatureFile {
    /// The signature.
    pub signature: Signature,
    /// Whether it is on the message's SHA-256. A wrong claim only makes verification fail.
    pub is_sha256: bool,
}

// As in `any`, what reaches all the curves is `#[inline]`, so that only its users compile it.
impl SignatureFile {
    /// Parses the contents of a [signature file](crate::file) with either label.
    ///
    /// # Errors
    ///
    /// Those of [`Signature::from_file_bytes`].
    #[inline]
    pub fn from_file_bytes(contents: &[u8]) -> Result<Self, Error> {
        Self::read(contents, Signature::from_bytes)
    }

    /// Parses a file from another qDSA implementation, whose s may be odd.
    ///
    /// # Errors
    ///
    /// Those of [`Signature::from_file_bytes_normalized`].
    #[inline]
    pub fn from_file_bytes_normalized(contents: &[u8]) -> Result<Self, Error> {
        Self::read(contents, Signature::from_bytes_normalized)
    }

    fn read(
        contents: &[u8],
        parse: fn(Curve, &[u8]) -> Result<Signature, Error>,
    ) -> Result<Self, Error> {
        let is_sha256 =
            super::identify_as(contents, Kind::Signature)?.kind == Kind::Sha256Signature;
        let stored = item::load(contents, kind(is_sha256), None)?;
        Ok(Self { signature: parse(stored.header.curve.parse()?, stored.as_ref())?, is_sha256 })
    }
}

fn kind(is_sha256: bool) -> Kind {
    if is_sha256 { Kind::Sha256Signature } else { Kind::Signature }
}

/// The one-line [text form](crate::file).
impl fmt::Display for SignatureFile {
    #[inline]
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { signature, is_sha256 } = self;
        write!(formatter, "{} {} {signature:x}", kind(*is_sha256).label(), signature.curve())
    }
}

impl FromStr for SignatureFile {
    type Err = Error;

    #[inline]
    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_file_bytes(text.as_bytes())
    }
}
