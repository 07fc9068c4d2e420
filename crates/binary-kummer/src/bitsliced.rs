//! Bitsliced batches: BBK251 on [`Bkl251`](crate::Bkl251), and BBE251 on [`Bed251`](crate::Bed251).
//!
//! Each bit of a machine word belongs to another scalar multiplication, so nothing but `and` and
//! `xor` is needed. A pass takes 64 items on plain words, 256 on AVX2 and 512 on AVX-512, and costs
//! the same however few of them are there. It needs about 550 bytes of stack for each of those.
//!
//! This is the fast route on a CPU without a carry-less multiplier, where the batch methods of
//! [`Scheme`](kummer_core::Scheme) take it by themselves.

use crate::binary_curve::BinaryCurve;
use crate::clamp::Clamped;
use crate::kernels::bitsliced::Batch;
use core::fmt;
use kummer_field::gf251::Gf251;

/// The slices of a batch differ in length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LengthMismatch {
    /// The number of scalars.
    pub expected: usize,
    /// The length of the slice that differs.
    pub found: usize,
}

impl fmt::Display for LengthMismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "a batch of {} scalars has a slice of {}", self.expected, self.found)
    }
}

impl core::error::Error for LengthMismatch {}

fn same_length(expected: usize, found: usize) -> Result<(), LengthMismatch> {
    if expected == found { Ok(()) } else { Err(LengthMismatch { expected, found }) }
}

/// [`BinaryCurve::left_to_right`] for each scalar and its point, in constant time.
pub fn multiply<K: BinaryCurve, const ODD: bool>(
    scalars: &[Clamped<ODD>],
    points: &[Gf251],
    results: &mut [Gf251],
) -> Result<(), LengthMismatch> {
    same_length(scalars.len(), points.len())?;
    same_length(scalars.len(), results.len())?;
    let scalars = &|i: usize| scalars[i].as_bytes();
    K::run_bitsliced(Batch { scalars, points: Some(points), results });
    Ok(())
}

/// [`BinaryCurve::left_to_right_fixed`] for each scalar, in constant time.
pub fn multiply_fixed<K: BinaryCurve, const ODD: bool>(
    scalars: &[Clamped<ODD>],
    results: &mut [Gf251],
) -> Result<(), LengthMismatch> {
    same_length(scalars.len(), results.len())?;
    let scalars = &|i: usize| scalars[i].as_bytes();
    K::run_bitsliced(Batch { scalars, points: None, results });
    Ok(())
}
