//! Public keys with a table of their multiples.

use super::{Curve, PublicKey, Signature, StreamVerifier, VerifyingView, public_key::Typed};
use crate::Error;
use core::borrow::Borrow;

/// A [`crate::PreparedKey`] on any curve.
pub type PreparedKey = crate::PreparedKey<Curve>;

/// With the features `alloc` and `tables`.
impl PublicKey {
    /// As [`crate::PublicKey::prepare`].
    #[must_use]
    #[inline]
    pub fn prepare(&self) -> PreparedKey {
        PreparedKey { public: *self, table: on_typed!(Typed, &self.0, key => key.prepare().table) }
    }
}

impl PreparedKey {
    /// Its curve.
    #[inline]
    pub fn curve(&self) -> Curve {
        self.public.curve()
    }

    /// As [`PublicKey::verifier`].
    ///
    /// # Errors
    ///
    /// [`Error::WrongCurve`].
    #[inline]
    pub fn verifier(&self, signature: &Signature) -> Result<StreamVerifier<'_>, Error> {
        VerifyingView::from(self).verifier(signature)
    }
}

impl<C: crate::Curve> From<crate::PreparedKey<C>> for PreparedKey {
    #[inline]
    fn from(typed: crate::PreparedKey<C>) -> Self {
        Self { public: typed.public.into(), table: typed.table }
    }
}

impl<C: crate::Curve> TryFrom<PreparedKey> for crate::PreparedKey<C> {
    type Error = Error;

    #[inline]
    fn try_from(key: PreparedKey) -> Result<Self, Error> {
        Ok(Self { public: key.public.try_into()?, table: key.table })
    }
}

/// So a set of prepared keys can be searched by public key.
impl Borrow<PublicKey> for PreparedKey {
    #[inline]
    fn borrow(&self) -> &PublicKey {
        &self.public
    }
}
