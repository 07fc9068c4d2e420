//! Public keys with a table of their multiples.

use super::{Curve, PublicKey, Signature, StreamVerifier, public_key};
use crate::Error;
use core::{any::Any, fmt};

type Plain<C> = crate::PreparedKey<C>;
typed_enum!(#[derive(Clone)] Typed of Plain);

/// A [`crate::PreparedKey`] on any curve.
#[derive(Clone)]
pub struct PreparedKey(Typed, PublicKey);

/// With the features `alloc` and `tables`.
impl PublicKey {
    /// As [`crate::PublicKey::prepare`].
    #[inline]
    #[must_use]
    pub fn prepare(&self) -> PreparedKey {
        use public_key::Typed as Public;

        PreparedKey(on_typed!(Public, &self.0, key => key.prepare().into()), *self)
    }
}

impl PreparedKey {
    /// The key without its table.
    #[inline]
    pub fn public_key(&self) -> &PublicKey {
        &self.1
    }

    /// Its curve.
    #[inline]
    pub fn curve(&self) -> Curve {
        self.1.curve()
    }

    /// The typed form.
    ///
    /// # Errors
    ///
    /// [`Error::WrongCurve`].
    pub fn as_typed<C: crate::Curve>(&self) -> Result<&crate::PreparedKey<C>, Error> {
        let typed: &dyn Any = on_typed!(Typed, &self.0, typed => typed);
        typed.downcast_ref().ok_or_else(|| self.curve().is_not::<C>())
    }

    verifying_methods!();
}

impl fmt::Debug for PreparedKey {
    #[inline]
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        on_typed!(Typed, &self.0, typed => typed.fmt(formatter))
    }
}
