//! What a secret key holds.

use crate::curve::{Encoding, Secret};
use crate::signing::qdsa;
use crate::{Curve, Preparation, PublicKey};
use kummer_core::{Scheme, table::Table};
use zeroize::{Zeroize, Zeroizing};

/// A secret with its public key, which is always derived: signing under a wrong one would leak d.
#[derive(Clone)]
pub(crate) struct Expanded<C: Curve> {
    /// The 32 bytes that define the key.
    pub(crate) origin: [u8; 32],
    pub(crate) secret: Secret<C>,
    pub(crate) public: PublicKey<C>,
}

impl<C: Curve> Expanded<C> {
    #[inline(never)] // So that the key is built where it will stay.
    pub(crate) fn new(origin: &[u8; 32], expand: impl FnOnce(&[u8; 32]) -> Secret<C>) -> Self {
        let secret = expand(origin);
        Self { public: Self::public_key(&secret), secret, origin: *origin }
    }

    #[inline(never)] // Its points need not lie beside the caller's copies of the key.
    fn public_key(secret: &Secret<C>) -> PublicKey<C> {
        PublicKey::from_own(qdsa::public_multiple::<C>(&secret.scalar))
    }
}

impl<C: Curve> Drop for Expanded<C> {
    #[inline]
    fn drop(&mut self) {
        self.origin.zeroize();
    }
}

impl<C: Curve> Secret<C> {
    /// The point shared with the owner of `peer`.
    #[inline]
    pub(crate) fn agree(&self, peer: &PublicKey<C>) -> Zeroizing<Encoding<C>> {
        Zeroizing::new(C::Variety::agree(&self.multiplier, &peer.peer))
    }

    /// [`agree`](Self::agree), given the peer's table, which may be empty.
    #[inline(always)] // So that a program links the code for tables only if it has one.
    pub(crate) fn agree_by(
        &self,
        peer: &PublicKey<C, impl Preparation>,
        table: Table<'_>,
    ) -> Zeroizing<Encoding<C>> {
        Zeroizing::new(if qdsa::has_table(table) {
            C::Variety::agree_by_table(&self.multiplier, &self.scalar, table)
        } else {
            C::Variety::agree(&self.multiplier, &peer.peer)
        })
    }
}
