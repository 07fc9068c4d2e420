//! qID, the interactive identification protocol from which qDSA is made (section 2.3 of Renes and
//! Smith, "qDSA: Small and Secure Digital Signatures with Curve-based Diffie-Hellman Key Pairs").
//!
//! ```
//! use qdsa::{GaudrySchost, KeyPair, SysRng, qid};
//!
//! # let key_pair = KeyPair::<GaudrySchost>::generate()?;
//! let secret = qid::SecretKey::derive_from(&key_pair);
//! let enrolled = *secret.public_key();
//!
//! let (prover, commitment) = secret.commit(&mut SysRng)?;
//! let (verifier, challenge) = enrolled.challenge(&mut SysRng, &commitment)?;
//! let response = prover.respond(&challenge);
//! verifier.verify(&response)?;
//! # Ok::<(), qdsa::Error>(())
//! ```
//!
//! A verifier who chose a message's hash as the challenge would get a signature in return. So qID
//! has keys of its own, and no run of it gives a signature under a [`KeyPair`](crate::KeyPair).
//!
//! qID shows that the key's owner is taking part now. It makes no session key and does not stop a
//! relay, so run it inside a channel that is already secure.

use crate::curve::{Encoding, ScalarBytes, ScalarOf, even_scalar, labelled_hash};
use crate::file::{self, Kind};
use crate::held::Held;
use crate::keys::secret::{self, secrets_equal};
use crate::signing::qdsa;
use crate::signing::signature::{check_commitment, check_even_scalar};
use crate::wire::{byte_string_traits, text_form_traits};
use crate::{AsSecretKey, Curve, Error, GaudrySchost, Signature, bytes, guard, random};
use core::fmt;
use kummer_core::Scalar;
use rand_core::TryCryptoRng;
use zeroize::{ZeroizeOnDrop, Zeroizing};

/// The prover's key.
///
/// One from `generate` or [`derive_from`](Self::derive_from) serves for nothing but qID.
#[derive(Clone)]
pub struct SecretKey<C: Curve = GaudrySchost> {
    secret: Held<Secret<C>>,
    public: PublicKey<C>,
}

#[derive(Clone)]
struct Secret<C: Curve> {
    seed: Zeroizing<[u8; 32]>,
    scalar: Zeroizing<ScalarOf<C>>,
}

fn hash_to_scalar<C: Curve>(purpose: &[u8], pieces: &[&[u8]]) -> Zeroizing<ScalarOf<C>> {
    let mut digest = Zeroizing::new([0; 64]);
    labelled_hash(purpose, C::NAME, pieces, &mut *digest);
    Zeroizing::new(Scalar::reduce(&*digest))
}

impl<C: Curve> SecretKey<C> {
    /// A fresh key from the operating system's generator.
    ///
    /// # Errors
    ///
    /// [`Error::Randomness`].
    #[cfg(feature = "getrandom")]
    pub fn generate() -> Result<Self, Error> {
        Self::try_from_rng(&mut crate::SysRng)
    }

    /// A fresh key from 32 bytes of `rng`.
    ///
    /// # Errors
    ///
    /// The generator's.
    pub fn try_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        random::guarded(rng, Self::expand)
    }

    /// The qID key that belongs to a signing key. Its seed is a one-way hash, so it can be given
    /// to a device that must identify itself and must not sign.
    pub fn derive_from(key: &impl AsSecretKey<C>) -> Self {
        let nonce_key = &key.parts().key.secret.nonce_key;
        guard::single(|| {
            let mut seed = Zeroizing::new([0; 32]);
            labelled_hash(b"qDSA qID seed", C::NAME, &[nonce_key], &mut *seed);
            Self::expand(&seed)
        })
    }

    /// The key of a seed, such as one stored from [`as_seed`](Self::as_seed). It holds that seed.
    pub fn from_seed(seed: &[u8; 32]) -> Self {
        guard::single(|| Self::expand(seed))
    }

    fn expand(seed: &[u8; 32]) -> Self {
        let scalar = hash_to_scalar::<C>(b"qDSA qID key", &[seed]);
        let public = PublicKey(crate::PublicKey::from_own(qdsa::public_multiple::<C>(&scalar)));
        Self { secret: Held::new(Secret { seed: Zeroizing::new(*seed), scalar }), public }
    }

    /// The **secret** seed.
    pub fn as_seed(&self) -> &[u8; 32] {
        &self.secret.seed
    }

    /// The key that verifiers hold.
    pub fn public_key(&self) -> &PublicKey<C> {
        &self.public
    }

    /// Step 1: a fresh commitment to send, and the prover who can answer one challenge on it.
    ///
    /// `rng` must never repeat itself, as it might after a virtual machine is restored: answers
    /// to two challenges on one commitment give the key away.
    ///
    /// # Errors
    ///
    /// The generator's.
    pub fn commit<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> Result<(Prover<'_, C>, Commitment<C>), R::Error> {
        let commit = |randomness: &[u8; 32]| {
            let nonce = hash_to_scalar::<C>(b"qDSA qID nonce", &[self.as_seed(), randomness]);
            let commitment = Commitment(qdsa::public_multiple::<C>(&nonce));
            (Prover { key: self, nonce: Held::new(nonce) }, commitment)
        };
        random::guarded(rng, commit)
    }
}

/// Shows the public key alone.
impl<C: Curve> fmt::Debug for SecretKey<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        secret::debug(formatter, "SecretKey", &self.public)
    }
}

impl<C: Curve> subtle::ConstantTimeEq for SecretKey<C> {
    fn ct_eq(&self, other: &Self) -> subtle::Choice {
        secrets_equal(self.as_seed(), other.as_seed()).into()
    }
}

/// Takes the same time whatever the secrets are.
impl<C: Curve> PartialEq for SecretKey<C> {
    fn eq(&self, other: &Self) -> bool {
        // The caller asked for the verdict as something to branch on.
        bytes::reveal(secrets_equal(self.as_seed(), other.as_seed()))
    }
}

impl<C: Curve> Eq for SecretKey<C> {}

impl<C: Curve> ZeroizeOnDrop for SecretKey<C> {}

/// A prover who has committed, and can answer once.
///
/// ```compile_fail,E0382
/// # use qdsa::qid::{Challenge, Prover};
/// # fn twice(prover: Prover<'_>, first: &Challenge, second: &Challenge) {
/// let answers = (prover.respond(first), prover.respond(second));
/// # }
/// ```
#[must_use]
pub struct Prover<'a, C: Curve = GaudrySchost> {
    key: &'a SecretKey<C>,
    nonce: Held<Zeroizing<ScalarOf<C>>>,
}

impl<C: Curve> Prover<'_, C> {
    /// Step 3: the answer to the verifier's challenge.
    #[must_use]
    pub fn respond(self, challenge: &Challenge<C>) -> Response<C> {
        guard::hash(|| {
            Response(qdsa::response::<C>(&self.key.secret.scalar, &self.nonce, &challenge.0))
        })
    }
}

impl<C: Curve> ZeroizeOnDrop for Prover<'_, C> {}

/// Shows the public key alone.
impl<C: Curve> fmt::Debug for Prover<'_, C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        secret::debug(formatter, "Prover", &self.key.public)
    }
}

/// The key against which a prover is checked. It verifies no signatures.
#[derive(Clone, Copy)]
pub struct PublicKey<C: Curve = GaudrySchost>(crate::PublicKey<C>);

impl<C: Curve> PublicKey<C> {
    /// Parses and checks [`C::PUBLIC_KEY_LEN`](Curve::PUBLIC_KEY_LEN) bytes.
    ///
    /// # Errors
    ///
    /// Those of [`crate::PublicKey::from_bytes`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        crate::PublicKey::from_bytes(bytes).map(Self)
    }

    /// Parses the contents of a [key file](crate::file).
    ///
    /// # Errors
    ///
    /// Those of [`crate::PublicKey::from_file_bytes`].
    pub fn from_file_bytes(contents: &[u8]) -> Result<Self, Error> {
        Self::from_contents(contents)
    }

    pub(crate) fn from_contents(contents: &(impl file::Contents + ?Sized)) -> Result<Self, Error> {
        file::read::<C, _>(contents, Kind::QidPublicKey, Self::from_bytes)
    }

    /// The key's one encoding.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }

    /// Step 2: a random challenge to send, and the verifier who awaits its answer.
    ///
    /// # Errors
    ///
    /// The generator's.
    pub fn challenge<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        commitment: &Commitment<C>,
    ) -> Result<(Verifier<C>, Challenge<C>), R::Error> {
        let mut randomness = [0; 64];
        rng.try_fill_bytes(&mut randomness)?;
        let challenge = Challenge(even_scalar::<C>(&randomness));
        Ok((Verifier { key: *self, commitment: *commitment, challenge }, challenge))
    }
}

byte_string_traits!(PublicKey, Encoding<C>);
text_form_traits!([C: Curve] PublicKey<C>, |_| Kind::QidPublicKey);

/// A verifier who has sent a challenge, and takes one answer.
#[must_use = "nobody is identified until `verify` is called"]
pub struct Verifier<C: Curve = GaudrySchost> {
    key: PublicKey<C>,
    commitment: Commitment<C>,
    challenge: Challenge<C>,
}

kummer_field::impl_debug!(Verifier<C: Curve> { key, commitment, challenge });

impl<C: Curve> Verifier<C> {
    /// Step 4: checks that the prover holds the key.
    ///
    /// # Errors
    ///
    /// [`Error::SignatureMismatch`].
    pub fn verify(self, response: &Response<C>) -> Result<(), Error> {
        let proof = Signature::<C>::from_parts(&self.commitment.0, &response.0);
        qdsa::check_vartime(&self.key.0.peer, &[], &proof, &self.challenge.0)
    }
}

macro_rules! messages {
    ($($(#[$doc:meta])* $name:ident($bytes:ident), $check:ident, $errors:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<C: Curve = GaudrySchost>($bytes<C>);

        impl<C: Curve> $name<C> {
            /// Parses the message.
            ///
            /// # Errors
            ///
            #[doc = concat!("[`Error::Length`], ", $errors, ".")]
            pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
                let bytes = bytes::exact(bytes)?;
                $check::<C>(&bytes).map(|()| Self(bytes))
            }

            /// The bytes to send.
            pub fn as_bytes(&self) -> &[u8] {
                self.0.as_ref()
            }
        }

        byte_string_traits!($name, $bytes<C>);
    )*};
}

messages! {
    /// The first message, from the prover: a point, as long as a public key.
    Commitment(Encoding), check_commitment, "or [`Error::Encoding`]";
    /// The second message, from the verifier: an even scalar, as long as a signature's s.
    Challenge(ScalarBytes), check_even_scalar, "[`Error::ScalarOutOfRange`] or [`Error::OddS`]";
    /// The third message, from the prover: an even scalar, as long as a signature's s.
    Response(ScalarBytes), check_even_scalar, "[`Error::ScalarOutOfRange`] or [`Error::OddS`]";
}
