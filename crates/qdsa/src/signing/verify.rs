//! Verifying in a context, and in pieces.

use super::binding::{Message, PointBytes};
use super::qdsa;
use crate::choice::Verifier;
use crate::keys::secret;
use crate::shake::Shake;
use crate::{Curve, CurveChoice, Error, GaudrySchost, Signature};
use core::{fmt, marker::PhantomData, ops::Deref};
use kummer_core::table::Table;

/// A public key, a prepared key or a [`VerifyingView`], or a pointer to one such as an `Arc`. No
/// other crate can implement it.
pub trait Verifies<C: CurveChoice> {
    /// What it verifies signatures on.
    type Message: Message + ?Sized;

    #[doc(hidden)]
    fn parts(&self) -> Verifier<'_, C::PublicKey>;
}

impl<C: CurveChoice, P: Deref<Target: Verifies<C>> + ?Sized> Verifies<C> for P {
    type Message = <P::Target as Verifies<C>>::Message;

    fn parts(&self) -> Verifier<'_, C::PublicKey> {
        (**self).parts()
    }
}

/// A public or prepared key for one purpose, from [`in_context`](crate::PublicKey::in_context) or
/// [`for_sha256`](crate::PublicKey::for_sha256). It has hashed its context, so keep it if you
/// verify often.
///
/// It verifies what a [`SigningView`](crate::SigningView) signs, in every way that a key does.
/// Where a context is optional, `From` gives the view that verifies as the key itself does.
pub struct VerifyingView<'a, C: CurveChoice = GaudrySchost, M: Message + ?Sized = [u8]> {
    pub(crate) key: &'a C::PublicKey,
    table: Table<'a>,
    public: PointBytes,
    message: PhantomData<M>,
}

impl<'a, C: CurveChoice, M: Message + ?Sized> VerifyingView<'a, C, M> {
    #[inline(always)] // So that a program links the code for tables only if it has one.
    pub(crate) fn new(key: &'a C::PublicKey, table: Table<'a>, context: &[u8]) -> Self {
        let public =
            PointBytes::stand_in::<M>(C::curve_of(key).curve_name(), key.as_ref(), context);
        Self { key, table, public, message: PhantomData }
    }

    /// As [`PublicKey::verify`](crate::PublicKey::verify).
    ///
    /// # Errors
    ///
    /// Those of the key's own `verify`.
    #[inline(always)] // As for `new`.
    pub fn verify(&self, message: &M, signature: &C::Signature) -> Result<(), Error> {
        C::verify_vartime(self.parts(), &[message.as_ref()], signature)
    }
}

impl<'a, C: CurveChoice> VerifyingView<'a, C> {
    #[inline(always)]
    pub(crate) fn begin(&self, signature: &C::Signature) -> StreamVerifier<'a, C> {
        StreamVerifier::new(self.key, self.table, self.public.as_ref(), signature)
    }
}

impl<'a, C: Curve> VerifyingView<'a, C> {
    /// As [`PublicKey::verifier`](crate::PublicKey::verifier). The verifier may outlive the view.
    pub fn verifier(&self, signature: &Signature<C>) -> StreamVerifier<'a, C> {
        self.begin(signature)
    }
}

impl<C: CurveChoice, M: Message + ?Sized> Verifies<C> for VerifyingView<'_, C, M> {
    type Message = M;

    #[inline(always)]
    fn parts(&self) -> Verifier<'_, C::PublicKey> {
        Verifier { key: self.key, table: self.table, public: self.public.as_ref() }
    }
}

/// The view that verifies what `key` does: for a public or prepared key, plain signatures.
impl<'a, C: CurveChoice, K: Verifies<C, Message = [u8]>> From<&'a K> for VerifyingView<'a, C> {
    fn from(key: &'a K) -> Self {
        let Verifier { key, table, public } = key.parts();
        Self { key, table, public: PointBytes::new(public), message: PhantomData }
    }
}

impl<C: CurveChoice, M: Message + ?Sized> Clone for VerifyingView<'_, C, M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C: CurveChoice, M: Message + ?Sized> Copy for VerifyingView<'_, C, M> {}

impl<C: CurveChoice, M: Message + ?Sized> fmt::Debug for VerifyingView<'_, C, M> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        secret::debug(formatter, "VerifyingView", self.key)
    }
}

/// A verification under way, from [`PublicKey::verifier`](crate::PublicKey::verifier).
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
pub struct StreamVerifier<'a, C: CurveChoice = GaudrySchost> {
    key: &'a C::PublicKey,
    table: Table<'a>,
    signature: C::Signature,
    challenge: Shake,
}

impl<'a, C: CurveChoice> StreamVerifier<'a, C> {
    #[inline]
    pub(crate) fn new(
        key: &'a C::PublicKey,
        table: Table<'a>,
        public: &[u8],
        signature: &C::Signature,
    ) -> Self {
        let mut verifier = Self { key, table, signature: *signature, challenge: Shake::new() };
        let commitment = signature.as_ref().get(..public.len()).unwrap_or_default();
        qdsa::begin_challenge(&mut verifier.challenge, commitment, public);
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
        C::finish_verifying_vartime(self.key, self.table, &mut self.challenge, &self.signature)
    }
}

impl<C: CurveChoice> fmt::Debug for StreamVerifier<'_, C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        secret::debug(formatter, "StreamVerifier", self.key)
    }
}
