//! Public keys.

use crate::choice::{Operations, Verifier};
use crate::curve::{Encoding, Peer};
use crate::file::{self, Kind};
use crate::keys::peer::Preparation;
use crate::signing::verify::{Verifies, VerifyingView};
use crate::wire::{byte_string_traits, text_form_traits};
use crate::{Curve, Error, Fingerprint, GaudrySchost, Signature, StreamVerifier, Weakness, bytes};
use kummer_core::{PointError, Scheme};

/// A public key that has been checked: it verifies signatures and is a peer for Diffie-Hellman.
///
/// Parsing does work that every later use saves, so keep a key that you will use again. The second
/// parameter is for [`prepare_for_agreement`](Self::prepare_for_agreement), and is otherwise left out.
///
/// ```
/// use qdsa::{Error, GaudrySchost, KeyPair, PublicKey};
///
/// let signer = KeyPair::<GaudrySchost>::generate()?;
/// let signature = signer.sign(b"release 1.0");
///
/// let public = PublicKey::<GaudrySchost>::from_bytes(signer.public_key().as_bytes())?;
/// public.verify(b"release 1.0", &signature)?;
/// assert_eq!(public.verify(b"release 6.6", &signature), Err(Error::SignatureMismatch));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct PublicKey<C: Curve = GaudrySchost, P: Preparation = ()> {
    pub(crate) encoding: Encoding<C>,
    pub(crate) peer: Peer<C>,
    pub(crate) preparation: P,
}

#[cfg(all(feature = "alloc", feature = "tables"))]
impl<C: Curve, P: Preparation> PublicKey<C, P> {
    /// The same key, with another preparation. A table must be this key's.
    pub(crate) fn with<Q: Preparation>(&self, preparation: Q) -> PublicKey<C, Q> {
        PublicKey { encoding: self.encoding, peer: self.peer, preparation }
    }
}

impl<C: Curve> PublicKey<C> {
    /// Parses and checks [`C::PUBLIC_KEY_LEN`](Curve::PUBLIC_KEY_LEN) bytes.
    ///
    /// # Errors
    ///
    /// [`Error::Length`], [`Error::Encoding`] or [`Error::WeakKey`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let encoding = bytes::exact(bytes)?;
        match C::Variety::parse_peer_vartime(&encoding) {
            Ok(peer) => Ok(Self { encoding, peer, preparation: () }),
            Err(fault) => Err(refusal(fault)),
        }
    }

    /// Parses the contents of a [key file](crate::file): the text form, or with the feature `pem`
    /// an X25519 public key in PEM or DER.
    ///
    /// # Errors
    ///
    /// Those of [`file::identify`] and [`from_bytes`](Self::from_bytes), [`Error::WrongKind`] or
    /// [`Error::WrongCurve`].
    pub fn from_file_bytes(contents: &[u8]) -> Result<Self, Error> {
        Self::from_contents(contents)
    }

    pub(crate) fn from_contents(contents: &(impl file::Contents + ?Sized)) -> Result<Self, Error> {
        file::read::<C, _>(contents, Kind::PublicKey, Self::from_bytes)
    }

    /// The key of a multiple of the generator that this crate computed.
    pub(crate) fn from_own(encoding: Encoding<C>) -> Self {
        // Whatever was encoded decodes. It is weak for under one secret in 2^124.
        let point = C::Variety::decode_vartime(&encoding).unwrap_or(C::Variety::GENERATOR);
        Self { encoding, peer: C::Variety::prepare_vartime(&point), preparation: () }
    }

    /// The key's one encoding.
    pub fn as_bytes(&self) -> &[u8] {
        self.encoding.as_ref()
    }

    /// The key's one encoding, as an array.
    pub fn to_bytes(&self) -> C::PublicKeyBytes {
        bytes::prefix(self.as_bytes())
    }

    /// A short name for the key and its curve.
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(C::NAME, self.as_bytes())
    }

    /// Checks that `signature` is this key's on `message`.
    ///
    /// # Errors
    ///
    /// [`Error::SignatureMismatch`].
    pub fn verify(&self, message: &[u8], signature: &Signature<C>) -> Result<(), Error> {
        C::verify_vartime(self.parts(), &[message], signature)
    }

    /// Begins to verify a message that comes in pieces.
    pub fn verifier(&self, signature: &Signature<C>) -> StreamVerifier<'_, C> {
        StreamVerifier::new(self, &[], self.as_bytes(), signature)
    }

    /// This key for what was signed [in a context](crate::SecretKey::in_context). The view refuses
    /// what was signed in another context, or in none.
    pub fn in_context(&self, context: &[u8]) -> VerifyingView<'_, C> {
        VerifyingView::new(self, &[], context)
    }

    /// This key for [signatures on SHA-256 digests](crate::SecretKey::for_sha256). Compute each
    /// digest yourself, from the message that you will use.
    pub fn for_sha256(&self, context: &[u8]) -> VerifyingView<'_, C, [u8; 32]> {
        VerifyingView::new(self, &[], context)
    }

    /// Short for `in_context(context).verify(message, signature)`.
    ///
    /// # Errors
    ///
    /// [`Error::SignatureMismatch`].
    pub fn verify_with_context(
        &self,
        context: &[u8],
        message: &[u8],
        signature: &Signature<C>,
    ) -> Result<(), Error> {
        self.in_context(context).verify(message, signature)
    }

    /// Short for `for_sha256(context).verify(digest, signature)`.
    ///
    /// # Errors
    ///
    /// [`Error::SignatureMismatch`].
    pub fn verify_sha256(
        &self,
        context: &[u8],
        digest: &[u8; 32],
        signature: &Signature<C>,
    ) -> Result<(), Error> {
        self.for_sha256(context).verify(digest, signature)
    }
}

impl<C: Curve> Verifies<C> for PublicKey<C> {
    type Message = [u8];

    #[inline(always)]
    fn parts(&self) -> Verifier<'_, Self> {
        Verifier::plain(self, &[])
    }
}

#[inline(always)]
pub(crate) fn refusal(fault: PointError) -> Error {
    match fault {
        PointError::Encoding => Error::Encoding,
        PointError::SmallOrder => Error::WeakKey(Weakness::SmallOrder),
        PointError::ZeroCoordinate => Error::WeakKey(Weakness::ZeroCoordinate),
    }
}

impl<C: Curve<PublicKeyBytes = [u8; N]>, const N: usize> From<PublicKey<C>> for [u8; N] {
    fn from(key: PublicKey<C>) -> Self {
        key.to_bytes()
    }
}

byte_string_traits!(PublicKey, Encoding<C>);
text_form_traits!([C: Curve] PublicKey<C>, |_| Kind::PublicKey);
