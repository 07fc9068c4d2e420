//! Public keys with a table for agreement.

use super::{PublicKey, public_key::Typed};
use crate::keys::{peer::PeerTable, secret};
use crate::{Error, ForAgreement};
use core::fmt;

/// A [`crate::PreparedPeer`] on any curve.
pub type PreparedPeer = PublicKey<ForAgreement>;

/// With the features `alloc` and `tables`.
impl PublicKey {
    /// As [`crate::PublicKey::prepare_for_agreement`].
    #[must_use]
    #[inline]
    pub fn prepare_for_agreement(&self) -> PreparedPeer {
        PublicKey(self.0, on_typed!(Typed, &self.0, key => key.prepare_for_agreement().preparation))
    }
}

impl PreparedPeer {
    /// The key without its table.
    #[inline]
    pub fn public_key(&self) -> PublicKey {
        PublicKey(self.0, ())
    }

    /// The bytes in its table, as for a [`crate::PreparedPeer`].
    #[inline]
    pub fn table_len(&self) -> usize {
        size_of_val(self.1.table())
    }
}

impl<C: crate::Curve> From<crate::PreparedPeer<C>> for PreparedPeer {
    #[inline]
    fn from(typed: crate::PreparedPeer<C>) -> Self {
        Self(<PublicKey>::from(typed.public_key()).0, typed.preparation)
    }
}

impl<C: crate::Curve> TryFrom<PreparedPeer> for crate::PreparedPeer<C> {
    type Error = Error;

    #[inline]
    fn try_from(peer: PreparedPeer) -> Result<Self, Error> {
        Ok(peer.public_key().as_typed::<C>()?.with(peer.1))
    }
}

impl PartialEq for PreparedPeer {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.public_key() == other.public_key()
    }
}

impl Eq for PreparedPeer {}

impl fmt::Debug for PreparedPeer {
    #[inline]
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        secret::debug(formatter, "PreparedPeer", &self.public_key())
    }
}
