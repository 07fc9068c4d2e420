//! Parsing and writing signatures.

use crate::curve::{Encoding, ScalarBytes, ScalarOf, Signature};
use crate::file::{self, Kind};
use crate::wire::{byte_string_traits, text_form_traits};
use crate::{Curve, Error, bytes};
use kummer_core::{Scalar, Scheme};
use kummer_field::ByteArray;

impl<C: Curve> Signature<C> {
    /// Parses [`C::SIGNATURE_LEN`](Curve::SIGNATURE_LEN) bytes.
    ///
    /// # Errors
    ///
    /// [`Error::Length`], [`Error::Encoding`] if R is out of range, [`Error::ScalarOutOfRange`]
    /// or [`Error::OddS`]. An R that is in range and yet is no point fails in verification.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let signature = Self { bytes: bytes::exact(bytes)?, is_sha256: 0 };
        let (commitment, response) = signature.parts().ok_or(Error::Encoding)?;
        check_commitment::<C>(commitment)?;
        check_even_scalar::<C>(response)?;
        Ok(signature)
    }

    /// To be overwritten.
    pub(crate) const BLANK: Self = Self { bytes: ByteArray::ZERO, is_sha256: 0 };

    /// [`from_bytes`](Self::from_bytes), in place.
    #[inline(always)]
    pub(crate) fn set_bytes(&mut self, bytes: &[u8]) -> Result<(), Error> {
        bytes::copy_exact(self.bytes.as_mut(), bytes)?;
        let (commitment, response) = self.parts().ok_or(Error::Encoding)?;
        check_commitment::<C>(commitment)?;
        check_even_scalar::<C>(response)
    }

    /// Parses a signature from another qDSA implementation, whose s may be odd.
    ///
    /// An odd s is replaced by N - s, which verifies exactly when s does. Two byte strings then
    /// give one signature, so identify it by [`as_bytes`](Self::as_bytes), not by the input.
    ///
    /// # Errors
    ///
    /// Those of [`from_bytes`](Self::from_bytes), but for [`Error::OddS`].
    pub fn from_bytes_normalized(bytes: &[u8]) -> Result<Self, Error> {
        let signature = Self { bytes: bytes::exact(bytes)?, is_sha256: 0 };
        let commitment = signature.commitment();
        check_commitment::<C>(&commitment)?;
        let response = scalar_in_range::<C>(&signature.response())?;
        Ok(Self::from_parts(&commitment, &response.even().to_bytes()))
    }

    /// Parses the contents of a [signature file](crate::file), under either label.
    ///
    /// # Errors
    ///
    /// Those of [`file::identify`] and [`from_bytes`](Self::from_bytes), [`Error::WrongKind`] or
    /// [`Error::WrongCurve`].
    pub fn from_file_bytes(contents: &[u8]) -> Result<Self, Error> {
        Self::from_contents(contents)
    }

    pub(crate) fn from_contents(contents: &(impl file::Contents + ?Sized)) -> Result<Self, Error> {
        Self::read(contents, Self::from_bytes)
    }

    /// Parses a signature file as [`from_bytes_normalized`](Self::from_bytes_normalized) would.
    ///
    /// # Errors
    ///
    /// Those of [`from_file_bytes`](Self::from_file_bytes), but for [`Error::OddS`].
    pub fn from_file_bytes_normalized(contents: &[u8]) -> Result<Self, Error> {
        Self::read(contents, Self::from_bytes_normalized)
    }

    fn read(
        contents: &(impl file::Contents + ?Sized),
        parse: fn(&[u8]) -> Result<Self, Error>,
    ) -> Result<Self, Error> {
        match file::read::<C, _>(contents, Kind::Signature, parse) {
            Err(Error::WrongKind { found: Kind::Sha256Signature, .. }) => {
                Ok(file::read::<C, _>(contents, Kind::Sha256Signature, parse)?
                    .labelled_sha256(true))
            }
            plain => plain,
        }
    }

    /// R, then s.
    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.as_ref()
    }

    /// R, then s, as an array.
    pub fn to_bytes(&self) -> C::SignatureBytes {
        self.bytes
    }

    /// Whether it was made on a SHA-256 digest, or read from a line that says so. It then prints as
    /// `qdsa-sha256-signature`, which tells a verifier how to hash.
    ///
    /// The label is no part of the signature: verification and `==` ignore it, and bytes lack it.
    pub fn is_sha256(&self) -> bool {
        self.is_sha256 != 0
    }

    /// The same signature under the label of [one on a digest](Self::is_sha256), or the plain one.
    #[must_use]
    pub fn labelled_sha256(self, is_sha256: bool) -> Self {
        Self { is_sha256: is_sha256.into(), ..self }
    }

    #[inline(always)]
    pub(crate) fn from_parts(commitment: &Encoding<C>, response: &ScalarBytes<C>) -> Self {
        let mut signature = Self::BLANK;
        if let Some((r, s)) = signature.bytes.as_mut().split_at_mut_checked(C::PUBLIC_KEY_LEN) {
            bytes::copy(r, commitment.as_ref());
            bytes::copy(s, response.as_ref());
        }
        signature
    }

    /// R and s where they lie. Every signature has them.
    #[inline(always)]
    pub(crate) fn parts(&self) -> Option<(&Encoding<C>, &ScalarBytes<C>)> {
        let (r, s) = self.as_bytes().split_at_checked(C::PUBLIC_KEY_LEN)?;
        ByteArray::borrow_from(r).zip(ByteArray::borrow_from(s))
    }

    pub(crate) fn commitment_bytes(&self) -> &[u8] {
        self.as_bytes().get(..C::PUBLIC_KEY_LEN).unwrap_or_default()
    }

    pub(crate) fn commitment(&self) -> Encoding<C> {
        bytes::prefix(self.as_bytes())
    }

    pub(crate) fn response(&self) -> ScalarBytes<C> {
        bytes::prefix(self.as_bytes().get(C::PUBLIC_KEY_LEN..).unwrap_or_default())
    }
}

pub(crate) fn check_commitment<C: Curve>(bytes: &Encoding<C>) -> Result<(), Error> {
    if C::Variety::is_in_range_vartime(bytes) { Ok(()) } else { Err(Error::Encoding) }
}

fn scalar_in_range<C: Curve>(bytes: &ScalarBytes<C>) -> Result<ScalarOf<C>, Error> {
    let (scalar, in_range) = ScalarOf::<C>::from_bytes(bytes);
    if in_range.holds_vartime() { Ok(scalar) } else { Err(Error::ScalarOutOfRange) }
}

pub(crate) fn check_even_scalar<C: Curve>(bytes: &ScalarBytes<C>) -> Result<(), Error> {
    if !ScalarOf::<C>::is_reduced(bytes).holds_vartime() {
        return Err(Error::ScalarOutOfRange);
    }
    if bytes.as_ref().first().is_some_and(|low| low % 2 == 1) { Err(Error::OddS) } else { Ok(()) }
}

byte_string_traits!(Signature, C::SignatureBytes);
text_form_traits!([C: Curve] Signature<C>, |signature: &Self| kind(signature.is_sha256()));

pub(crate) fn kind(is_sha256: bool) -> Kind {
    if is_sha256 { Kind::Sha256Signature } else { Kind::Signature }
}
