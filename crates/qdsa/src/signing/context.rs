//! Signatures in a context: plain qDSA with another nonce key, and a stand-in for Q in the
//! challenge's hash. A prefix on the message could be imitated by a plain signature; this cannot.

use crate::Curve;
use crate::curve::{Encoding, NonceKey, labelled_hash};
use crate::shake::hash;
use kummer_field::ByteArray;
use zeroize::Zeroize;

/// A caller's context, and whether what is signed in it is a message or a digest.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    /// The purposes of the stand-in's hash and of the nonce key's.
    purposes: &'static [&'static [u8]; 2],
    bytes: &'a [u8],
}

impl<'a> Context<'a> {
    #[inline]
    pub(crate) fn of_message(bytes: &'a [u8]) -> Self {
        Self { purposes: &[b"qDSA context", b"qDSA context nonce key"], bytes }
    }

    #[inline]
    pub(crate) fn of_sha256(bytes: &'a [u8]) -> Self {
        Self { purposes: &[b"qDSA SHA-256", b"qDSA SHA-256 nonce key"], bytes }
    }

    /// What the challenge hashes in place of the public key.
    #[inline(never)] // Its hash state must be gone before the ladder needs the stack.
    pub(crate) fn stand_in<C: Curve>(&self, public: &Encoding<C>) -> Encoding<C> {
        let mut stand_in = Encoding::<C>::ZERO;
        labelled_hash::<C>(self.purposes[0], &[public.as_ref(), self.bytes], stand_in.as_mut());
        stand_in
    }
}

/// What a signature's two hashes take besides the message.
///
/// A context replaces both or neither: one nonce under two challenges gives the key away.
pub(crate) struct Binding<C: Curve> {
    nonce_key: NonceKey,
    public: Encoding<C>,
}

impl<C: Curve> Binding<C> {
    #[inline]
    pub(crate) fn plain(nonce_key: &NonceKey, public: &Encoding<C>) -> Self {
        Self { nonce_key: *nonce_key, public: *public }
    }

    #[inline(never)] // As for `stand_in`.
    pub(crate) fn in_context(nonce_key: &NonceKey, public: &Encoding<C>, context: Context) -> Self {
        let mut binding = Self { nonce_key: [0; 32], public: context.stand_in::<C>(public) };
        let pieces = [nonce_key, context.bytes];
        labelled_hash::<C>(context.purposes[1], &pieces, &mut binding.nonce_key);
        binding
    }

    pub(crate) fn hedge(&mut self, randomness: &[u8; 32]) {
        self.nonce_key = *super::qdsa::hedge(&self.nonce_key, randomness);
    }

    /// Replaces a hedged nonce key that has served one signature by one for the next.
    pub(crate) fn ratchet(&mut self) {
        let mut used = self.nonce_key;
        hash(&[b"qDSA next nonce key", &used], &mut self.nonce_key);
        used.zeroize();
    }

    pub(crate) fn nonce_key(&self) -> &NonceKey {
        &self.nonce_key
    }

    /// The public key, or its stand-in.
    pub(crate) fn public(&self) -> &Encoding<C> {
        &self.public
    }
}

impl<C: Curve> Drop for Binding<C> {
    fn drop(&mut self) {
        self.nonce_key.zeroize();
    }
}
