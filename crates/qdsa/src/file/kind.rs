//! The kinds of thing that a file can hold.

use crate::Error;
use crate::curve::{LENGTHS, NAMES};
use core::fmt;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A [`KeyPair`](crate::KeyPair).
    SecretKey,
    /// An [`x25519::StaticSecret`](crate::x25519::StaticSecret).
    X25519SecretKey,
    /// A [`PublicKey`](crate::PublicKey).
    PublicKey,
    /// A [`Signature`](crate::Signature).
    Signature,
    /// A [`qid::PublicKey`](crate::qid::PublicKey).
    QidPublicKey,
    /// A [`Signature`](crate::Signature) on a message's SHA-256 digest.
    Sha256Signature,
    /// A secret key of either kind, under a password.
    ProtectedKey,
}

impl Kind {
    pub(super) const ALL: [Self; 7] = [
        Self::SecretKey,
        Self::X25519SecretKey,
        Self::PublicKey,
        Self::Signature,
        Self::QidPublicKey,
        Self::Sha256Signature,
        Self::ProtectedKey,
    ];

    /// The first word of the text form.
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::SecretKey => "qdsa-secret-key",
            Self::X25519SecretKey => "qdsa-x25519-secret-key",
            Self::PublicKey => "qdsa-public-key",
            Self::Signature => "qdsa-signature",
            Self::QidPublicKey => "qdsa-qid-public-key",
            Self::Sha256Signature => "qdsa-sha256-signature",
            Self::ProtectedKey => "qdsa-protected-secret-key",
        }
    }

    pub(super) fn is_plain_secret(self) -> bool {
        matches!(self, Self::SecretKey | Self::X25519SecretKey)
    }

    /// The kind that stands for all those of which a file may hold only one thing.
    pub(super) fn family(self) -> Self {
        match self {
            Self::SecretKey | Self::X25519SecretKey | Self::ProtectedKey => Self::PublicKey,
            Self::Sha256Signature => Self::Signature,
            Self::PublicKey | Self::Signature | Self::QidPublicKey => self,
        }
    }
}

/// A phrase such as "a public key".
impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::SecretKey => "a secret key",
            Self::X25519SecretKey => "an X25519 secret key",
            Self::PublicKey => "a public key",
            Self::Signature => "a signature",
            Self::QidPublicKey => "a qID public key",
            Self::Sha256Signature => "a signature on a SHA-256 digest",
            Self::ProtectedKey => "a secret key under a password",
        })
    }
}

/// What a file says that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Header {
    /// The kind of thing.
    pub kind: Kind,
    /// The [name](crate::Curve::NAME) of its curve.
    pub curve: &'static str,
}

impl Header {
    /// Checks the kind, and the curve if one is given.
    pub(super) fn expect(self, kind: Kind, curve: Option<&'static str>) -> Result<(), Error> {
        if self.kind == Kind::ProtectedKey && kind.is_plain_secret() {
            return Err(Error::PasswordNeeded);
        }
        if self.kind != kind {
            return Err(Error::WrongKind { expected: kind, found: self.kind });
        }
        match curve {
            Some(expected) if expected != self.curve => {
                Err(Error::WrongCurve { expected, found: self.curve })
            }
            _ => Ok(()),
        }
    }

    /// How many bytes the line spells before the public key or signature, in it, and after it.
    pub(super) fn layout(self) -> [usize; 3] {
        let curve = NAMES.into_iter().zip(LENGTHS).find(|(name, _)| *name == self.curve);
        let (_, (key, signature)) = curve.unwrap_or_default();
        match self.kind {
            Kind::SecretKey | Kind::X25519SecretKey => [32, key, 0],
            Kind::PublicKey | Kind::QidPublicKey => [0, key, 0],
            Kind::Signature | Kind::Sha256Signature => [0, signature, 0],
            Kind::ProtectedKey => [PROTECTED_HEAD_LEN, key, PROTECTED_TAIL_LEN],
        }
    }
}

/// A protected key's version, kind of secret, three costs and salt.
pub(super) const PROTECTED_HEAD_LEN: usize = 2 + 3 * 4 + 16;
/// Its encrypted secret, tag and checksum.
pub(super) const PROTECTED_TAIL_LEN: usize = 32 + 16 + 4;
