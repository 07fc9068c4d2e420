//! Public keys.

use super::{Curve, Signature, StreamVerifier, VerifyingView, dispatch::same};
use crate::choice::{Operations, Verifier};
use crate::file::{Contents, Kind};
use crate::signing::verify::Verifies;
use crate::wire::{text_form_traits, value_traits};
use crate::{Error, Fingerprint, Preparation};
use core::any::Any;

type Plain<C> = crate::PublicKey<C>;
typed_enum!(#[derive(Clone, Copy)] Typed of Plain);

/// A [`crate::PublicKey`] on any curve.
#[derive(Clone, Copy)]
pub struct PublicKey<P: Preparation = ()>(pub(super) Typed, pub(super) P);

impl PublicKey {
    /// Parses bytes, which do not name their curve.
    ///
    /// # Errors
    ///
    /// Those of [`crate::PublicKey::from_bytes`].
    #[inline]
    pub fn from_bytes(curve: Curve, bytes: &[u8]) -> Result<Self, Error> {
        on_curve!(curve, C => Plain::<C>::from_bytes(bytes).map(Self::from))
    }

    /// Parses what `{:x}` prints, which does not name its curve.
    ///
    /// # Errors
    ///
    /// Those of [`crate::PublicKey::from_hex`].
    #[inline]
    pub fn from_hex(curve: Curve, digits: &str) -> Result<Self, Error> {
        on_curve!(curve, C => Plain::<C>::from_hex(digits).map(Self::from))
    }

    /// Parses the contents of a [key file](crate::file), on the curve that it names.
    ///
    /// # Errors
    ///
    /// Those of [`crate::PublicKey::from_file_bytes`].
    #[inline]
    pub fn from_file_bytes(contents: &[u8]) -> Result<Self, Error> {
        Self::from_contents(contents)
    }

    pub(crate) fn from_contents(contents: &(impl Contents + ?Sized)) -> Result<Self, Error> {
        let (curve, _) = Curve::of_file(contents, Kind::PublicKey)?;
        on_curve!(curve, C => Plain::<C>::from_contents(contents).map(Self::from))
    }

    /// Its curve.
    #[inline]
    pub fn curve(&self) -> Curve {
        self.0.curve()
    }

    /// The typed form's bytes, which do not name the curve.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        on_typed!(Typed, &self.0, typed => typed.as_bytes())
    }

    /// The typed form.
    ///
    /// # Errors
    ///
    /// [`Error::WrongCurve`].
    pub fn as_typed<C: crate::Curve>(&self) -> Result<&Plain<C>, Error> {
        Curve::of::<C>().expect(self.curve()).map(|()| self.on_own_curve())
    }

    /// The typed form, where `C` is known to be its curve.
    pub(super) fn on_own_curve<C: crate::Curve>(&self) -> &Plain<C> {
        same(on_typed!(Typed, &self.0, typed => typed as &dyn Any))
    }

    /// A short name for the key and its curve.
    #[inline]
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(self.curve().name(), self.as_bytes())
    }

    /// As [`crate::PublicKey::verify`].
    ///
    /// # Errors
    ///
    /// [`Error::WrongCurve`] or [`Error::SignatureMismatch`].
    #[inline]
    pub fn verify(&self, message: &[u8], signature: &Signature) -> Result<(), Error> {
        Curve::verify_vartime(self.parts(), &[message], signature)
    }

    /// As [`crate::PublicKey::verifier`].
    ///
    /// # Errors
    ///
    /// [`Error::WrongCurve`].
    #[inline]
    pub fn verifier(&self, signature: &Signature) -> Result<StreamVerifier<'_>, Error> {
        VerifyingView::from(self).verifier(signature)
    }

    /// As [`crate::PublicKey::in_context`].
    #[inline]
    pub fn in_context(&self, context: &[u8]) -> VerifyingView<'_> {
        VerifyingView::new(self, &[], context)
    }

    /// As [`crate::PublicKey::for_sha256`].
    #[inline]
    pub fn for_sha256(&self, context: &[u8]) -> VerifyingView<'_, [u8; 32]> {
        VerifyingView::new(self, &[], context)
    }

    /// Short for `in_context(context).verify(message, signature)`.
    ///
    /// # Errors
    ///
    /// Those of [`verify`](Self::verify).
    #[inline]
    pub fn verify_with_context(
        &self,
        context: &[u8],
        message: &[u8],
        signature: &Signature,
    ) -> Result<(), Error> {
        self.in_context(context).verify(message, signature)
    }

    /// Short for `for_sha256(context).verify(digest, signature)`.
    ///
    /// # Errors
    ///
    /// Those of [`verify`](Self::verify).
    #[inline]
    pub fn verify_sha256(
        &self,
        context: &[u8],
        digest: &[u8; 32],
        signature: &Signature,
    ) -> Result<(), Error> {
        self.for_sha256(context).verify(digest, signature)
    }
}

impl<'a> VerifyingView<'a> {
    /// As [`PublicKey::verifier`]. The verifier may outlive the view.
    ///
    /// # Errors
    ///
    /// [`Error::WrongCurve`].
    #[inline]
    pub fn verifier(&self, signature: &Signature) -> Result<StreamVerifier<'a>, Error> {
        self.key.curve().expect(signature.curve()).map(|()| self.begin(signature))
    }
}

impl Verifies<Curve> for PublicKey {
    type Message = [u8];

    #[inline]
    fn parts(&self) -> Verifier<'_, Self> {
        Verifier::plain(self, &[])
    }
}

impl<C: crate::Curve> From<Plain<C>> for PublicKey {
    #[inline]
    fn from(typed: Plain<C>) -> Self {
        on_curve!(Curve::of::<C>(), D => Self((*same::<Plain<D>>(&typed)).into(), ()))
    }
}

impl<C: crate::Curve> TryFrom<PublicKey> for Plain<C> {
    type Error = Error;

    #[inline]
    fn try_from(key: PublicKey) -> Result<Self, Error> {
        key.as_typed().copied()
    }
}

value_traits!([] PublicKey PublicKey);
text_form_traits!([] PublicKey, |_| Kind::PublicKey);
