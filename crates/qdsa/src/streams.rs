//! Signing and verifying a message that comes in pieces.

use crate::curve::{Encoding, ScalarOf};
use crate::keys::{expanded::Expanded, secret};
use crate::shake::Shake;
use crate::signing::context::{Binding, Context};
use crate::signing::qdsa;
use crate::{Curve, Error, GaudrySchost, PublicKey, Signature, bytes, random, wipe};
use core::fmt;
use kummer_core::Scalar;
use rand_core::TryCryptoRng;
use zeroize::{Zeroize, ZeroizeOnDrop, Zeroizing};

/// A verification under way, from [`PublicKey::verifier`].
///
/// Trust none of the message until [`finish`](Self::finish) has returned `Ok`.
///
/// ```
/// # let key = qdsa::KeyPair::<qdsa::GaudrySchost>::generate()?;
/// # let (public, signature) = (key.public_key(), key.sign(b"a long message"));
/// let mut verifier = public.verifier(&signature);
/// verifier.update(b"a long ");
/// verifier.update(b"message");
/// verifier.finish()?;
/// # Ok::<(), qdsa::Error>(())
/// ```
#[derive(Clone)]
#[must_use = "nothing is verified until `finish` is called"]
pub struct StreamVerifier<'a, C: Curve = GaudrySchost> {
    key: &'a PublicKey<C>,
    /// Empty unless the key is prepared.
    #[cfg(all(feature = "alloc", feature = "tables"))]
    pub(crate) table: kummer_core::table::Table<'a>,
    signature: Signature<C>,
    challenge: Shake,
}

impl<'a, C: Curve> StreamVerifier<'a, C> {
    #[inline]
    pub(crate) fn new(
        key: &'a PublicKey<C>,
        public: &Encoding<C>,
        signature: &Signature<C>,
    ) -> Self {
        let mut verifier = Self {
            key,
            #[cfg(all(feature = "alloc", feature = "tables"))]
            table: &[],
            signature: *signature,
            challenge: Shake::new(),
        };
        qdsa::begin_challenge::<C>(&mut verifier.challenge, signature.commitment_bytes(), public);
        verifier
    }

    /// Takes the next piece of the message.
    pub fn update(&mut self, piece: &[u8]) {
        self.challenge.absorb(piece);
    }

    /// Checks the signature on all the pieces, end to end.
    ///
    /// # Errors
    ///
    /// [`Error::SignatureMismatch`].
    pub fn finish(mut self) -> Result<(), Error> {
        let challenge = qdsa::end_challenge::<C>(&mut self.challenge);
        #[cfg(all(feature = "alloc", feature = "tables"))]
        if !self.table.is_empty() {
            let key = &self.key.peer;
            return qdsa::check_prepared_vartime(key, self.table, &self.signature, &challenge);
        }
        qdsa::check_vartime(&self.key.peer, &self.signature, &challenge)
    }
}

/// The first of the two readings of a message that is signed in pieces, from
/// [`KeyPair::signer`](crate::KeyPair::signer).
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
pub struct FirstPass<'a, C: Curve = GaudrySchost> {
    key: &'a Expanded<C>,
    secrets: NonceState<C>,
}

/// The secrets of both passes. The second borrows them, for a move would leave a copy unwiped.
struct NonceState<C: Curve> {
    binding: Binding<C>,
    /// Whether each signature must get a nonce key of its own.
    hedged: bool,
    /// The nonce key, and then the current reading.
    sponge: Shake,
    /// The nonce of the first reading, during the second.
    first: Zeroizing<ScalarOf<C>>,
}

impl<C: Curve> NonceState<C> {
    fn begin_reading(&mut self) {
        self.sponge = Shake::new();
        self.sponge.absorb(self.binding.nonce_key());
    }
}

impl<'a, C: Curve> FirstPass<'a, C> {
    #[inline]
    pub(crate) fn new(key: &'a Expanded<C>, context: Option<Context>) -> Self {
        wipe::after_hash(|| Self::begin(key, context, None))
    }

    #[inline]
    pub(crate) fn hedged<R: TryCryptoRng + ?Sized>(
        key: &'a Expanded<C>,
        rng: &mut R,
        context: Option<Context>,
    ) -> Result<Self, R::Error> {
        wipe::after(|| random::with_seed(rng, |r| Self::begin(key, context, Some(r))))
    }

    #[inline(always)] // So that a program links only the forms that it uses.
    fn begin(key: &'a Expanded<C>, context: Option<Context>, hedge: Option<&[u8; 32]>) -> Self {
        let mut secrets = NonceState {
            binding: key.bind(context),
            hedged: hedge.is_some(),
            sponge: Shake::new(),
            first: Zeroizing::new(Scalar::ZERO),
        };
        if let Some(randomness) = hedge {
            secrets.binding.hedge(randomness);
        }
        secrets.begin_reading();
        Self { key, secrets }
    }

    /// Takes the next piece of the message.
    pub fn update(&mut self, piece: &[u8]) {
        wipe::after_hash(|| self.secrets.sponge.absorb(piece));
    }

    /// Ends the first reading. Give the same message again, cut in any way.
    ///
    /// Once the second pass is finished or dropped, this one starts afresh, with no message. A
    /// hedged signer then has a fresh nonce key, so a retry never repeats a nonce.
    pub fn second_pass(&mut self) -> SecondPass<'_, C> {
        let Self { key, secrets } = self;
        let commitment = wipe::after(|| {
            *secrets.first = qdsa::squeeze_scalar::<C>(&mut secrets.sponge);
            secrets.begin_reading();
            qdsa::public_multiple::<C>(&secrets.first)
        });
        let mut challenge = Shake::new();
        qdsa::begin_challenge::<C>(&mut challenge, commitment.as_ref(), secrets.binding.public());
        SecondPass { key, secrets, commitment, challenge }
    }
}

/// The second reading of a message that is signed in pieces: see [`FirstPass`].
#[must_use = "nothing is signed until `finish` is called"]
pub struct SecondPass<'a, C: Curve = GaudrySchost> {
    key: &'a Expanded<C>,
    secrets: &'a mut NonceState<C>,
    commitment: Encoding<C>,
    challenge: Shake,
}

impl<C: Curve> SecondPass<'_, C> {
    /// Takes the next piece of the message.
    pub fn update(&mut self, piece: &[u8]) {
        wipe::after_hash(|| {
            // Both hashes read one private copy, in case the piece is a mapped file that changes.
            let mut buffer = [0; 168];
            for chunk in piece.chunks(buffer.len()) {
                bytes::copy(&mut buffer, chunk);
                let copy = core::hint::black_box(&buffer).get(..chunk.len()).unwrap_or_default();
                self.secrets.sponge.absorb(copy);
                self.challenge.absorb(copy);
            }
        });
    }

    /// The signature.
    ///
    /// # Errors
    ///
    /// [`Error::MessageChanged`] if the two readings differ. Signing would then use one
    /// message's nonce for another, which gives the key away.
    pub fn finish(mut self) -> Result<Signature<C>, Error> {
        wipe::after(|| {
            let again = Zeroizing::new(qdsa::squeeze_scalar::<C>(&mut self.secrets.sponge));
            let nonce = &*self.secrets.first;
            // The verdict says only whether the two readings were the same.
            if !bytes::reveal((*again - *nonce).is_zero()) {
                return Err(Error::MessageChanged);
            }
            let challenge = qdsa::end_challenge::<C>(&mut self.challenge);
            let response = qdsa::response::<C>(&self.key.secret.scalar, nonce, &challenge);
            Ok(Signature::from_parts(&self.commitment, &response))
        })
    }
}

impl<C: Curve> Drop for SecondPass<'_, C> {
    fn drop(&mut self) {
        self.secrets.first.zeroize();
        wipe::after_hash(|| {
            // Two signatures with one nonce, one of them faulty, would give the key away.
            if self.secrets.hedged {
                self.secrets.binding.ratchet();
            }
            self.secrets.begin_reading();
        });
    }
}

impl<C: Curve> ZeroizeOnDrop for FirstPass<'_, C> {}
impl<C: Curve> ZeroizeOnDrop for SecondPass<'_, C> {}

macro_rules! stream_traits {
    ($($type:ident: $($public:ident).+),*) => {$(
        /// Shows the public key alone.
        impl<C: Curve> fmt::Debug for $type<'_, C> {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                secret::debug(formatter, stringify!($type), &self.$($public).+)
            }
        }

        /// Writing is `update`, and never fails.
        #[cfg(feature = "std")]
        impl<C: Curve> std::io::Write for $type<'_, C> {
            fn write(&mut self, piece: &[u8]) -> std::io::Result<usize> {
                self.update(piece);
                Ok(piece.len())
            }

            fn flush(&mut self) -> std::io::Result<()> {
                Ok(())
            }
        }
    )*};
}
stream_traits!(StreamVerifier: key, FirstPass: key.public, SecondPass: key.public);
