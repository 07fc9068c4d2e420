//! Signatures.

use super::{Curve, dispatch::same};
use crate::{Error, file::Kind};
use core::fmt;

type Plain<C> = crate::Signature<C>;
typed_enum!(#[derive(Clone, Copy)] Typed of Plain);

/// A [`crate::Signature`] on any curve.
#[derive(Clone, Copy)]
pub struct Signature(pub(super) Typed);

public_value!(Signature);

impl Signature {
    /// Parses a signature from another qDSA implementation, whose s may be odd.
    ///
    /// # Errors
    ///
    /// Those of [`crate::Signature::from_bytes_normalized`].
    #[inline]
    pub fn from_bytes_normalized(curve: Curve, bytes: &[u8]) -> Result<Self, Error> {
        on_curve!(curve, C => Ok(Self(crate::Signature::<C>::from_bytes_normalized(bytes)?.into())))
    }

    /// Parses a signature file as [`from_bytes_normalized`](Self::from_bytes_normalized) would.
    ///
    /// # Errors
    ///
    /// Those of [`crate::Signature::from_file_bytes_normalized`].
    #[inline]
    pub fn from_file_bytes_normalized(contents: &[u8]) -> Result<Self, Error> {
        on_curve!(Curve::of_file(contents, Kind::Signature)?.0, C => {
            Ok(Self(crate::Signature::<C>::from_file_bytes_normalized(contents)?.into()))
        })
    }
}
