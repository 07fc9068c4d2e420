//! Signatures.

use super::{Curve, dispatch::same};
use crate::Error;
use crate::file::{Contents, Kind};
use crate::signing::signature::kind;
use crate::wire::{text_form_traits, value_traits};
use core::any::Any;

type Plain<C> = crate::Signature<C>;
typed_enum!(#[derive(Clone, Copy)] Typed of Plain);

/// A [`crate::Signature`] on any curve.
#[derive(Clone, Copy)]
pub struct Signature(Typed);

impl Signature {
    /// Parses bytes, which do not name their curve.
    ///
    /// # Errors
    ///
    /// Those of [`crate::Signature::from_bytes`].
    #[inline]
    pub fn from_bytes(curve: Curve, bytes: &[u8]) -> Result<Self, Error> {
        on_curve!(curve, C => Plain::<C>::from_bytes(bytes).map(Self::from))
    }

    /// Parses a signature from another qDSA implementation, whose s may be odd.
    ///
    /// # Errors
    ///
    /// Those of [`crate::Signature::from_bytes_normalized`].
    #[inline]
    pub fn from_bytes_normalized(curve: Curve, bytes: &[u8]) -> Result<Self, Error> {
        on_curve!(curve, C => Plain::<C>::from_bytes_normalized(bytes).map(Self::from))
    }

    /// Parses what `{:x}` prints, which does not name its curve.
    ///
    /// # Errors
    ///
    /// Those of [`crate::Signature::from_hex`].
    #[inline]
    pub fn from_hex(curve: Curve, digits: &str) -> Result<Self, Error> {
        on_curve!(curve, C => Plain::<C>::from_hex(digits).map(Self::from))
    }

    /// Parses the contents of a [signature file](crate::file), on the curve that it names.
    ///
    /// # Errors
    ///
    /// Those of [`crate::Signature::from_file_bytes`].
    #[inline]
    pub fn from_file_bytes(contents: &[u8]) -> Result<Self, Error> {
        Self::from_contents(contents)
    }

    pub(crate) fn from_contents(contents: &(impl Contents + ?Sized)) -> Result<Self, Error> {
        let (curve, _) = Curve::of_file(contents, Kind::Signature)?;
        on_curve!(curve, C => Plain::<C>::from_contents(contents).map(Self::from))
    }

    /// Parses a signature file as [`from_bytes_normalized`](Self::from_bytes_normalized) would.
    ///
    /// # Errors
    ///
    /// Those of [`crate::Signature::from_file_bytes_normalized`].
    #[inline]
    pub fn from_file_bytes_normalized(contents: &[u8]) -> Result<Self, Error> {
        let (curve, _) = Curve::of_file(contents, Kind::Signature)?;
        on_curve!(curve, C => Plain::<C>::from_file_bytes_normalized(contents).map(Self::from))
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
        Curve::of::<C>().expect(self.curve())?;
        Ok(same(on_typed!(Typed, &self.0, typed => typed as &dyn Any)))
    }

    /// As [`crate::Signature::is_sha256`].
    #[inline]
    pub fn is_sha256(&self) -> bool {
        on_typed!(Typed, &self.0, typed => typed.is_sha256())
    }

    /// As [`crate::Signature::labelled_sha256`].
    #[must_use]
    #[inline]
    pub fn labelled_sha256(self, is_sha256: bool) -> Self {
        Self(on_typed!(Typed, self.0, typed => typed.labelled_sha256(is_sha256).into()))
    }
}

impl<C: crate::Curve> From<Plain<C>> for Signature {
    #[inline]
    fn from(typed: Plain<C>) -> Self {
        on_curve!(Curve::of::<C>(), D => Self((*same::<Plain<D>>(&typed)).into()))
    }
}

impl<C: crate::Curve> TryFrom<Signature> for Plain<C> {
    type Error = Error;

    #[inline]
    fn try_from(signature: Signature) -> Result<Self, Error> {
        signature.as_typed().copied()
    }
}

value_traits!([] Signature Signature);
text_form_traits!([] Signature, |signature: &Self| kind(signature.is_sha256()));
