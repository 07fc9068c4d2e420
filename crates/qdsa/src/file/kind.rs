//! The kinds of thing that a file can hold, and of file that does not say.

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

/// How bytes are spelt in a file that does not say what they are.
///
/// No `from_file_bytes` takes such a file: it could be a secret or a public key, on any curve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bare {
    /// The bytes themselves.
    Raw,
    /// Hex digits in either case, perhaps after `0x` or with colons among them.
    Hex,
    /// Base64 in either alphabet of RFC 4648, padded or not.
    Base64,
}
