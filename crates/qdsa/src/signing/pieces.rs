//! Signing a message that comes in pieces.

use super::binding::{Binding, PointBytes};
use super::qdsa;
use super::view::SigningParts;
use crate::bytes::{self, Byte};
use crate::held::Held;
use crate::keys::secret;
use crate::shake::{Digest, Shake};
use crate::{CurveChoice, Error, GaudrySchost, guard, random};
use core::fmt;
use rand_core::TryCryptoRng;
use zeroize::{Zeroize, ZeroizeOnDrop, Zeroizing};

/// The first of the two readings of a message that is signed in pieces, from
/// [`signer`](crate::SecretKey::signer).
///
/// The nonce is a hash of the message, and the challenge a hash of the nonce's point and the
/// message, so one reading is not enough. The signature is the one that `sign` would give.
///
/// ```
/// # let key = qdsa::KeyPair::<qdsa::GaudrySchost>::generate()?;
/// let pieces = [&b"a long "[..], b"message"];
///
/// let mut first = key.signer();
/// pieces.iter().for_each(|piece| first.update(piece));
/// let mut second = first.second_pass();
/// pieces.iter().for_each(|piece| second.update(piece));
///
/// assert_eq!(second.finish()?, key.sign(b"a long message"));
/// # Ok::<(), qdsa::Error>(())
/// ```
#[must_use = "nothing is signed until the second pass is finished"]
pub struct FirstPass<'a, C: CurveChoice = GaudrySchost> {
    key: &'a C::Key,
    readings: Held<Readings>,
}

/// The secrets of both passes. The second borrows them, for a move could leave a copy unwiped.
pub(crate) struct Readings {
    binding: Binding,
    /// Whether each signature must get a nonce key of its own.
    is_hedged: bool,
    /// The nonce key, and then the current reading.
    pub(crate) sponge: Shake,
    /// The hash of the first reading, which gives the nonce, during the second.
    first: Zeroizing<Digest>,
}

impl Readings {
    #[inline]
    pub(crate) fn new(binding: Binding, is_hedged: bool) -> Self {
        let mut readings =
            Self { binding, is_hedged, sponge: Shake::new(), first: Zeroizing::new([0; 64]) };
        readings.restart();
        readings
    }

    fn restart(&mut self) {
        self.sponge = Shake::new();
        self.sponge.absorb(self.binding.nonce_key());
    }
}

impl<'a, C: CurveChoice> FirstPass<'a, C> {
    pub(crate) fn new(key: &'a C::Key, parts: SigningParts<'_, C>) -> Self {
        guard::hash(|| Self { key, readings: Held::new(Readings::new(parts.own_binding(), false)) })
    }

    pub(crate) fn hedged<R: TryCryptoRng + ?Sized>(
        key: &'a C::Key,
        parts: SigningParts<'_, C>,
        rng: &mut R,
    ) -> Result<Self, R::Error> {
        random::guarded(rng, |randomness| {
            let mut binding = parts.own_binding();
            binding.hedge(randomness);
            Self { key, readings: Held::new(Readings::new(binding, true)) }
        })
    }

    /// Takes the next piece of the message.
    pub fn update(&mut self, piece: &[u8]) {
        guard::hash(|| self.readings.sponge.absorb(piece));
    }

    /// Ends the first reading. Give the same message again, cut in any way.
    ///
    /// Once the second pass is finished or dropped, this one starts afresh, with no message. A
    /// hedged signer then has a fresh nonce key, so a retry never repeats a nonce.
    pub fn second_pass(&mut self) -> SecondPass<'_, C> {
        SecondPass::new(self.key, &mut self.readings)
    }
}

/// The second reading of a message that is signed in pieces: see [`FirstPass`].
#[must_use = "nothing is signed until `finish` is called"]
pub struct SecondPass<'a, C: CurveChoice = GaudrySchost> {
    key: &'a C::Key,
    readings: &'a mut Readings,
    commitment: PointBytes,
    challenge: Shake,
}

impl<'a, C: CurveChoice> SecondPass<'a, C> {
    pub(crate) fn new(key: &'a C::Key, readings: &'a mut Readings) -> Self {
        let commitment = guard::single(|| {
            readings.sponge.squeeze(&mut *readings.first);
            readings.restart();
            C::commit(key, &readings.first)
        });
        let mut challenge = Shake::new();
        qdsa::begin_challenge(&mut challenge, commitment.as_ref(), readings.binding.public());
        Self { key, readings, commitment, challenge }
    }

    /// Takes the next piece of the message.
    pub fn update(&mut self, piece: &[u8]) {
        self.read(piece);
    }

    /// The challenge gets exactly the bytes that are compared with the first reading.
    pub(crate) fn read(&mut self, piece: &[impl Byte]) {
        // From about this length on, permuting both sponges at once repays the deeper wipe.
        #[cfg(not(all(target_os = "none", not(target_pointer_width = "64"))))]
        if piece.len() >= 512 {
            let sponge = &mut self.readings.sponge;
            return guard::single(|| sponge.absorb_long_with(&mut self.challenge, piece));
        }
        guard::hash(|| self.readings.sponge.absorb_with(&mut self.challenge, piece));
    }

    /// The signature.
    ///
    /// # Errors
    ///
    /// [`Error::MessageChanged`] if the two readings differ. Signing would then use one
    /// message's nonce for another, which gives the key away.
    pub fn finish(mut self) -> Result<C::Signature, Error> {
        let Self { key, readings, commitment, challenge } = &mut self;
        let signature = guard::hash(|| {
            let is_same = readings.sponge.finish(|again| bytes::equal(again, &*readings.first));
            // The verdict says only whether the two readings were the same.
            bytes::reveal(is_same)
                .then(|| C::respond(key, &readings.first, commitment.as_ref(), challenge))
        });
        signature.ok_or(Error::MessageChanged)
    }
}

impl<C: CurveChoice> Drop for SecondPass<'_, C> {
    fn drop(&mut self) {
        self.readings.first.zeroize();
        guard::hash(|| {
            // Two signatures with one nonce, one of them faulty, would give the key away.
            if self.readings.is_hedged {
                self.readings.binding.ratchet();
            }
            self.readings.restart();
        });
    }
}

impl<C: CurveChoice> ZeroizeOnDrop for FirstPass<'_, C> {}
impl<C: CurveChoice> ZeroizeOnDrop for SecondPass<'_, C> {}

/// Shows the public key alone.
impl<C: CurveChoice> fmt::Debug for FirstPass<'_, C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        secret::debug(formatter, "FirstPass", C::public_key(self.key))
    }
}

/// Shows the public key alone.
impl<C: CurveChoice> fmt::Debug for SecondPass<'_, C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        secret::debug(formatter, "SecondPass", C::public_key(self.key))
    }
}
