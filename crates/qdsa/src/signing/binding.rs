//! Signatures in a context: plain qDSA with another nonce key, and a stand-in for Q in the
//! challenge's hash. A prefix on the message could be imitated by a plain signature; this cannot.

use crate::CurveChoice;
use crate::bytes::{self, Byte};
use crate::choice::curve_of_key;
use crate::curve::{MAX_POINT_LEN, NonceKey, labelled_hash};
use crate::shake::Shake;
use zeroize::Zeroize;

/// What a view signs: `[u8]` is a message, and `[u8; 32]` a SHA-256 digest. No other crate can
/// implement it.
#[expect(private_bounds, reason = "they seal the trait")]
pub trait Message: Domain + AsRef<[u8]> + Sync + 'static {}

pub(crate) trait Domain {
    const IS_SHA256: bool;
    const STAND_IN_PURPOSE: &'static [u8];
    const NONCE_KEY_PURPOSE: &'static [u8];
}

impl Message for [u8] {}

impl Domain for [u8] {
    const IS_SHA256: bool = false;
    const STAND_IN_PURPOSE: &'static [u8] = b"qDSA context";
    const NONCE_KEY_PURPOSE: &'static [u8] = b"qDSA context nonce key";
}

impl Message for [u8; 32] {}

impl Domain for [u8; 32] {
    const IS_SHA256: bool = true;
    const STAND_IN_PURPOSE: &'static [u8] = b"qDSA SHA-256";
    const NONCE_KEY_PURPOSE: &'static [u8] = b"qDSA SHA-256 nonce key";
}

/// An encoded point on any curve, or a stand-in for one. It is public.
#[derive(Clone, Copy)]
pub(crate) struct PointBytes {
    bytes: [u8; MAX_POINT_LEN],
    length: u8,
}

impl PointBytes {
    #[inline]
    pub(crate) fn new(point: &[u8]) -> Self {
        Self { bytes: bytes::prefix(point), length: point.len() as u8 }
    }

    /// What the challenge hashes in place of `public`, in a context.
    #[inline(never)] // Its hash state must be gone before the ladder needs the stack.
    pub(crate) fn stand_in<M: Message + ?Sized>(
        curve: &str,
        public: &[u8],
        context: &[u8],
    ) -> Self {
        let mut stand_in = Self::new(public);
        labelled_hash(M::STAND_IN_PURPOSE, curve, &[public, context], stand_in.as_mut());
        stand_in
    }

    #[inline]
    pub(crate) fn as_ref(&self) -> &[u8] {
        self.bytes.get(..self.length.into()).unwrap_or_default()
    }

    #[inline]
    fn as_mut(&mut self) -> &mut [u8] {
        self.bytes.get_mut(..self.length.into()).unwrap_or_default()
    }
}

/// What a signature's two hashes take besides the message. The callers run it inside the guard.
///
/// A context replaces both or neither: one nonce under two challenges gives the key away.
#[derive(Clone)]
pub(crate) struct Binding {
    nonce_key: NonceKey,
    public: PointBytes,
    is_sha256: bool,
}

impl Binding {
    #[inline]
    pub(crate) fn plain<C: CurveChoice>(key: &C::Key) -> Self {
        let public = PointBytes::new(C::public_key(key).as_ref());
        Self { nonce_key: *C::nonce_key(key), public, is_sha256: false }
    }

    #[inline(never)] // As for `stand_in`.
    pub(crate) fn in_context<C: CurveChoice, M: Message + ?Sized>(
        key: &C::Key,
        context: &[impl Byte],
    ) -> Self {
        let (mut binding, curve) = (Self::plain::<C>(key), curve_of_key::<C>(key).curve_name());
        let (mut for_nonce_key, mut for_stand_in) = (Shake::new(), Shake::new());
        for_nonce_key.absorb_label(M::NONCE_KEY_PURPOSE, curve);
        for_nonce_key.absorb(&binding.nonce_key);
        for_stand_in.absorb_label(M::STAND_IN_PURPOSE, curve);
        for_stand_in.absorb(binding.public());
        for_nonce_key.absorb_with(&mut for_stand_in, context);
        for_nonce_key.squeeze(&mut binding.nonce_key);
        for_stand_in.squeeze(binding.public.as_mut());
        binding.is_sha256 = M::IS_SHA256;
        binding
    }

    /// Replaces the nonce key by that of one hedged signature.
    pub(crate) fn hedge(&mut self, randomness: &[u8; 32]) {
        self.rehash(b"qDSA hedged nonce key", randomness);
    }

    /// Replaces a hedged nonce key that has served one signature by one for the next.
    pub(crate) fn ratchet(&mut self) {
        self.rehash(b"qDSA next nonce key", &[]);
    }

    #[inline(never)] // As for `stand_in`.
    fn rehash(&mut self, purpose: &[u8], randomness: &[u8]) {
        let mut sponge = Shake::new();
        sponge.absorb_all(&[purpose, &self.nonce_key, randomness]);
        sponge.squeeze(&mut self.nonce_key);
    }

    #[inline]
    pub(crate) fn nonce_key(&self) -> &NonceKey {
        &self.nonce_key
    }

    /// The public key, or its stand-in.
    #[inline]
    pub(crate) fn public(&self) -> &[u8] {
        self.public.as_ref()
    }

    #[inline]
    pub(crate) fn is_sha256(&self) -> bool {
        self.is_sha256
    }
}

impl Drop for Binding {
    #[inline]
    fn drop(&mut self) {
        self.nonce_key.zeroize();
    }
}
