//! The result of Diffie-Hellman.

use crate::bytes::{self, Hex};
use core::{fmt, mem::discriminant};

type Plain<C> = crate::SharedSecret<C>;
typed_enum!(#[derive(Clone)] Typed of Plain);

/// A [`crate::SharedSecret`] on any curve.
#[derive(Clone)]
pub struct SharedSecret(pub(super) Typed);

impl SharedSecret {
    /// As [`crate::SharedSecret::derive_key`].
    #[inline]
    pub fn derive_key(&self, context: &[u8], key: &mut [u8]) {
        on_typed!(Typed, &self.0, secret => secret.derive_key(context, key));
    }

    /// The **secret** point's encoding, which is not uniform, and so no key.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        on_typed!(Typed, &self.0, secret => secret.as_bytes())
    }

    /// Shows [`as_bytes`](Self::as_bytes) in hex, with no table indexed by the **secret**.
    #[inline]
    pub fn expose_hex(&self) -> impl fmt::Display {
        Hex(self.as_bytes())
    }
}

impl AsRef<[u8]> for SharedSecret {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

/// Shows the curve alone.
impl fmt::Debug for SharedSecret {
    #[inline]
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        on_typed!(Typed, &self.0, secret => secret.fmt(formatter))
    }
}

impl subtle::ConstantTimeEq for SharedSecret {
    #[inline]
    fn ct_eq(&self, other: &Self) -> subtle::Choice {
        let same_curve = discriminant(&self.0) == discriminant(&other.0);
        if same_curve { bytes::equal(self.as_bytes(), other.as_bytes()).into() } else { 0.into() }
    }
}

/// Takes the same time whatever the secrets are.
impl PartialEq for SharedSecret {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        // The caller asked for the verdict as something to branch on.
        discriminant(&self.0) == discriminant(&other.0)
            && bytes::reveal(bytes::equal(self.as_bytes(), other.as_bytes()))
    }
}

impl Eq for SharedSecret {}

impl zeroize::ZeroizeOnDrop for SharedSecret {}
