//! What the C and Python libraries need beyond the public interface. It may change in any release.
//!
//! In C another thread, a signal or a device may write to an input during a call. One nonce under
//! two challenges gives the key away, so signing reads each input once, or else compares its readings.

pub use crate::bytes::Byte;
pub use kummer_core::table::Row;

use crate::bytes::read_once;
use crate::choice::{Operations, Verifier};
use crate::curve::{Encoding, ScalarOf, Secret};
use crate::keys::{expanded::Expanded, pair::derived_seed, public::refusal, secret::Expansion};
use crate::shake::Shake;
use crate::signing::binding::{Binding, PointBytes};
use crate::signing::{pieces::Readings, qdsa};
use crate::x25519::PrivateKeyBytes;
use crate::{Curve, Curve25519, CurveChoice, Error, Message, PublicKey, SecondPass, Signature};
use crate::{Verifies, VerifyingView, bytes, guard};
use core::{fmt, mem::MaybeUninit};
use kummer_core::{Scalar, Scheme, table::Table};
use kummer_field::ByteArray;
use zeroize::Zeroizing;

/// Runs an operation on a secret inside the guard.
#[inline(always)]
pub fn guarded<T>(operation: impl FnOnce() -> T) -> T {
    guard::single(operation)
}

/// A key that points to nothing, so C can keep and copy it anywhere. Any bytes are a valid value.
///
/// In place of its seed it holds a check on its other parts. The caller runs every method inside
/// [`guarded`], and those that use the secret on a private copy.
pub struct OwnedKey<C: Curve>(Expanded<C>);

/// The longest message that is copied whole. A longer one is hashed three times in place of two.
const SHORT_MESSAGE: usize = if cfg!(target_os = "none") { 32 } else { 1024 };

impl OwnedKey<Curve25519> {
    /// As [`StaticSecret::from_bytes`](crate::x25519::StaticSecret).
    #[inline]
    pub fn from_x25519_bytes(private_key: &[u8; 32]) -> Self {
        Self::new(private_key, PrivateKeyBytes::expand)
    }
}

impl<C: Curve> OwnedKey<C> {
    /// As [`KeyPair::from_seed`](crate::KeyPair).
    pub fn from_seed(seed: &[u8; 32]) -> Self {
        Self::new(seed, Secret::from_seed)
    }

    /// As [`KeyPair::derive`](crate::KeyPair).
    pub fn derive(master: &[u8; 32], label: &[u8]) -> Self {
        Self::from_seed(&derived_seed(C::NAME, master, label))
    }

    #[inline(always)]
    fn new(origin: &[u8; 32], expand: impl FnOnce(&[u8; 32]) -> Secret<C>) -> Self {
        let mut key = Self(Expanded::new(origin, expand));
        key.0.origin = *key.check();
        key
    }

    /// The nonce key less d times Q, modulo N, plus the multiplier. No change to one part keeps it,
    /// and no mixture of two keys does.
    #[inline(never)]
    fn check(&self) -> Zeroizing<[u8; 32]> {
        let Expanded { secret, public, .. } = &self.0;
        let nonce_key = Zeroizing::new(ScalarOf::<C>::reduce(&secret.nonce_key));
        let mut sum = Zeroizing::new(ScalarOf::<C>::reduce(public.as_bytes()));
        sum.multiply_subtract(&secret.scalar, &nonce_key);
        let mut check = Zeroizing::new(bytes::prefix::<[u8; 32]>(sum.to_bytes().as_ref()));
        for (index, byte) in secret.multiplier.as_ref().iter().enumerate() {
            check[index % 32] ^= byte;
        }
        check
    }

    /// Whether it is as it was made.
    pub fn is_intact(&self) -> bool {
        // The caller is told.
        bytes::reveal(bytes::equal(&*self.check(), &self.0.origin))
    }

    /// The public key's bytes.
    pub fn public_key(&self) -> &[u8] {
        self.0.public.as_bytes()
    }

    /// Signs a message, or with `M` as `[u8; 32]` a digest, which must have a context.
    ///
    /// # Errors
    ///
    /// [`Error::MessageChanged`].
    #[inline(always)] // So that a program links contexts and hedging only if it uses them.
    pub fn sign<M: Message + ?Sized, B: Byte>(
        &self,
        context: Option<&[B]>,
        randomness: Option<&[u8; 32]>,
        message: &[B],
    ) -> Result<Signature<C>, Error> {
        let mut binding = match context {
            Some(context) => Binding::in_context::<C, M>(&self.0, context),
            None => Binding::plain::<C>(&self.0),
        };
        if let Some(randomness) = randomness {
            binding.hedge(randomness);
        }
        if message.len() <= SHORT_MESSAGE {
            return Ok(self.sign_copy(&binding, message));
        }
        self.sign_in_two_passes(binding, message)
    }

    #[inline(never)] // Its buffer need not lie beside the other way's hashes.
    fn sign_copy(&self, binding: &Binding, message: &[impl Byte]) -> Signature<C> {
        qdsa::sign(&self.0, Some(binding), &[read_once(message, &mut [0; SHORT_MESSAGE])])
    }

    #[inline(never)]
    fn sign_in_two_passes(
        &self,
        binding: Binding,
        message: &[impl Byte],
    ) -> Result<Signature<C>, Error> {
        let mut readings = Readings::new(binding, false);
        for chunk in message.chunks(SHORT_MESSAGE) {
            readings.sponge.absorb(read_once(chunk, &mut [0; SHORT_MESSAGE]));
        }
        let mut second = SecondPass::<C>::new(&self.0, &mut readings);
        second.read(message);
        second.finish()
    }

    /// Fills `key` as [`SharedSecret::derive_key`](crate::SharedSecret::derive_key) would. The
    /// table is empty, or what [`write_peer_table`] wrote for this peer.
    #[inline(always)] // So that a program links the code for tables only if it has one.
    pub fn agree(&self, peer: &PublicKey<C>, table: Table<'_>, context: &[u8], key: &mut [u8]) {
        let point = self.0.secret.agree_by(peer, table);
        crate::keys::agreement::derive_key(C::NAME, (*point).as_ref(), context, key);
    }
}

impl<C: Curve> fmt::Debug for OwnedKey<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("OwnedKey").finish_non_exhaustive()
    }
}

/// A [`StreamVerifier`](crate::StreamVerifier) that borrows nothing, so C can keep it anywhere.
/// It holds the key as bytes, and parses them at the end.
pub struct OwnedVerifier<C: Curve> {
    key: Encoding<C>,
    signature: Signature<C>,
    challenge: Shake,
}

impl<C: Curve> OwnedVerifier<C> {
    /// Begins in `place`, since a small chip has no stack for a second copy.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] for the key, or those of [`Signature::from_bytes`].
    #[inline(always)] // So that a program links contexts only if it uses them.
    pub fn begin(
        place: &mut MaybeUninit<Self>,
        key: &[u8],
        context: Option<&[u8]>,
        signature: &[u8],
    ) -> Result<(), Error> {
        let blank =
            Self { key: ByteArray::ZERO, signature: Signature::BLANK, challenge: Shake::new() };
        let this = place.write(blank);
        bytes::copy_exact(this.key.as_mut(), key)?;
        this.signature.set_bytes(signature)?;
        let key = this.key.as_ref();
        let stand_in = context.map(|context| PointBytes::stand_in::<[u8]>(C::NAME, key, context));
        let public = stand_in.as_ref().map_or(key, PointBytes::as_ref);
        qdsa::begin_challenge(&mut this.challenge, this.signature.commitment_bytes(), public);
        Ok(())
    }

    /// Takes the next piece of the message.
    pub fn update(&mut self, piece: &[u8]) {
        self.challenge.absorb(piece);
    }

    /// Checks the signature. The verifier is of no further use.
    ///
    /// # Errors
    ///
    /// Those of [`PublicKey::from_bytes`], or [`Error::SignatureMismatch`].
    #[inline(always)] // So that the caller maps the error where it arises.
    pub fn finish(&mut self) -> Result<(), Error> {
        let challenge = qdsa::end_challenge::<C>(&mut self.challenge);
        match &C::Variety::parse_peer_vartime(&self.key) {
            Ok(peer) => qdsa::check_vartime(peer, &[], &self.signature, &challenge),
            Err(fault) => Err(refusal(*fault)),
        }
    }

    /// [`finish`](Self::finish), given the parsed key and its table.
    ///
    /// # Errors
    ///
    /// [`Error::SignatureMismatch`], also if it was begun with another key.
    pub fn finish_by(&mut self, key: &PublicKey<C>, table: Table<'_>) -> Result<(), Error> {
        qdsa::verdict(key.as_bytes() == self.key.as_ref())?;
        C::finish_verifying_vartime(key, table, &mut self.challenge, &self.signature)
    }
}

impl<C: Curve> fmt::Debug for OwnedVerifier<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("OwnedVerifier").finish_non_exhaustive()
    }
}

/// Writes a key's table for verifying at the start of `room`, and gives its rows, which may be none.
pub fn write_key_table<C: Curve>(key: &PublicKey<C>, room: &mut [Row]) -> usize {
    let table = room.get_mut(..C::Variety::KEY_TABLE_ROWS).unwrap_or_default();
    if C::Variety::write_key_table_vartime(&key.peer, table) { table.len() } else { 0 }
}

/// The same for agreeing.
pub fn write_peer_table<C: Curve>(peer: &PublicKey<C>, room: &mut [Row]) -> usize {
    let table = room.get_mut(..C::Variety::PEER_TABLE_ROWS).unwrap_or_default();
    if C::Variety::write_peer_table_vartime(&peer.peer, table) { table.len() } else { 0 }
}

/// Verifies what [`OwnedKey::sign`] signs, by what [`write_key_table`] wrote for this key.
///
/// # Errors
///
/// [`Error::SignatureMismatch`].
pub fn verify<C: Curve, M: Message + ?Sized>(
    key: &PublicKey<C>,
    table: Table<'_>,
    context: Option<&[u8]>,
    message: &[u8],
    signature: &Signature<C>,
) -> Result<(), Error> {
    let stand_in = context.map(|it| PointBytes::stand_in::<M>(C::NAME, key.as_bytes(), it));
    let public = stand_in.as_ref().map_or(key.as_bytes(), PointBytes::as_ref);
    C::verify_vartime(Verifier { key, table, public }, &[message], signature)
}

/// A [`StreamVerifier`](crate::StreamVerifier) apart from its key, which Python holds by itself.
pub struct Challenge<C: CurveChoice> {
    signature: C::Signature,
    sponge: Shake,
}

impl<C: CurveChoice> Challenge<C> {
    /// Begins to verify under `view`.
    pub fn new(view: &VerifyingView<'_, C>, signature: C::Signature) -> Self {
        let (public, mut sponge) = (view.parts().public, Shake::new());
        let commitment = signature.as_ref().get(..public.len()).unwrap_or_default();
        qdsa::begin_challenge(&mut sponge, commitment, public);
        Self { signature, sponge }
    }

    /// Takes the next piece of the message.
    pub fn update(&mut self, piece: &[u8]) {
        self.sponge.absorb(piece);
    }

    /// Checks the signature. `key` is that of the view, in any context.
    ///
    /// # Errors
    ///
    /// [`Error::SignatureMismatch`] or [`Error::WrongCurve`].
    pub fn finish(mut self, key: &VerifyingView<'_, C>) -> Result<(), Error> {
        let parts = key.parts();
        C::finish_verifying_vartime(parts.key, parts.table, &mut self.sponge, &self.signature)
    }
}

impl<C: CurveChoice> fmt::Debug for Challenge<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Challenge").finish_non_exhaustive()
    }
}
