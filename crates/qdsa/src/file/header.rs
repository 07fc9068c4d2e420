//! What a file says of itself, and the lengths that follow.

use super::kind::Kind;
use crate::Error;
use crate::curve::{LENGTHS, NAMES};

/// What a file says that it holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Header {
    /// The kind of thing.
    pub kind: Kind,
    /// The [name](crate::Curve::NAME) of its curve.
    pub curve: &'static str,
}

kummer_field::impl_debug!(Header { kind, curve });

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
