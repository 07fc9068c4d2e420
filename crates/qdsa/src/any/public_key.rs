//! Public keys.

use super::{Curve, Signature, StreamVerifier, dispatch::same};
use crate::{Error, Fingerprint, file::Kind};
use core::fmt;

type Plain<C> = crate::PublicKey<C>;
typed_enum!(#[derive(Clone, Copy)] Typed of Plain);

/// A [`crate::PublicKey`] on any curve.
#[derive(Clone, Copy)]
pub struct PublicKey(pub(super) Typed);

public_value!(PublicKey);

impl PublicKey {
    /// A short name for the key and its curve.
    #[inline]
    pub fn fingerprint(&self) -> Fingerprint {
        on_typed!(Typed, &self.0, key => key.fingerprint())
    }

    verifying_methods!();
}
