//! Bitsliced batches: BBK251 on [`Bkl251`](crate::Bkl251), and BBE251 on [`Bed251`](crate::Bed251).
//!
//! Each bit of a machine word belongs to another scalar multiplication, so nothing but `and` and
//! `xor` is needed. A pass takes 64 items on plain words, 256 on AVX2 and 512 on AVX-512, and costs
//! the same however few of them are there. It needs about 550 bytes of stack for each of those.
//!
//! This is the fast route on a CPU without a carry-less multiplier, where the batch methods of
//! [`Scheme`](kummer_core::Scheme) take it by themselves.

mod karatsuba;
mod registers;
mod slice;
mod steps;

use kummer_field::backend::Lanes;
pub(crate) use steps::SlicedStep;

use crate::bkl251::{BASE, Bkl251Formulas};
use crate::clamp::{CLAMPED_BITS, Clamped};
use crate::curve::BinaryCurve;
use crate::engine::{Engine, Operation, Point, normalize, run};
use core::{fmt, marker::PhantomData};
use kummer_field::gf251::Gf251;
use kummer_field::{Field, array};
use registers::{Register, Registers};
use steps::{TimesBase, ladder, times_base};
use zeroize::Zeroizing;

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
    run(Batch { scalars, points: Some(points), results, curve: PhantomData::<K> });
    Ok(())
}

/// [`BinaryCurve::left_to_right_fixed`] for each scalar, in constant time.
pub fn multiply_fixed<K: BinaryCurve, const ODD: bool>(
    scalars: &[Clamped<ODD>],
    results: &mut [Gf251],
) -> Result<(), LengthMismatch> {
    same_length(scalars.len(), results.len())?;
    let scalars = &|i: usize| scalars[i].as_bytes();
    run(Batch { scalars, points: None, results, curve: PhantomData::<K> });
    Ok(())
}

struct Batch<'a, K> {
    scalars: &'a dyn Fn(usize) -> &'a [u8; 32],
    /// `None` for the fixed base.
    points: Option<&'a [Gf251]>,
    results: &'a mut [Gf251],
    curve: PhantomData<K>,
}

impl<K: BinaryCurve> Operation for Batch<'_, K> {
    type Output = ();

    fn on<E: Engine>(self, engine: E) {
        let width = 64 * E::Words::COUNT;
        let base: TimesBase<E::Words> = match (self.points, K::SMALL_BASE) {
            (None, Some(BASE)) => |r, to, a| r.mul_word::<BASE>(to, a),
            _ => times_base,
        };
        for (results, first) in self.results.chunks_mut(width).zip((0..).step_by(width)) {
            Registers::with(engine, |r| {
                let point = |i| self.points.map_or(K::BASE, |points| points[first + i]);
                load(r, results.len(), &|i| (self.scalars)(first + i), &point);
                ladder::<K::Formulas, _>(r, CLAMPED_BITS, base);
                let mut points = Zeroizing::new([[Gf251::ZERO; 2]; 64]);
                for (lane, results) in results.chunks_mut(64).enumerate() {
                    unload(r, lane, &mut points[..]);
                    normalize(engine, &points[..results.len()], results);
                }
            });
        }
    }
}

/// Replaces at most 64 points (x : 1) of BKL251 by their multiples by the low `length` bits of
/// their scalars.
pub(crate) fn multiply_points<W: Lanes>(
    cpu: W::Cpu,
    scalars: &[&[u8; 32]],
    length: usize,
    points: &mut [Point],
) {
    Registers::<W>::with(cpu, |r| {
        load(r, points.len(), &|i| scalars[i], &|i| points[i][0]);
        ladder::<Bkl251Formulas, W>(r, length, times_base);
        unload(r, 0, points);
    });
}

fn load<'a, W: Lanes>(
    r: &mut Registers<'_, W>,
    count: usize,
    scalar: &dyn Fn(usize) -> &'a [u8; 32],
    point: &dyn Fn(usize) -> Gf251,
) {
    let words = |i| array!(|j| u64::from_le_bytes(scalar(i).as_chunks().0[j]));
    r.load(Register::Scalars, count, &words);
    r.load(Register::Base, count, &|i| point(i).to_words());
    r.add(Register::X2, Register::X2, Register::Base);
}

/// Fills `points` with the ladder's results in `lane`.
fn unload<W: Lanes>(r: &Registers<'_, W>, lane: usize, points: &mut [Point]) {
    let mut words = Zeroizing::new([[0; 64]; 4]);
    for (coordinate, register) in [Register::X1, Register::Z1].into_iter().enumerate() {
        r.unload(register, lane, &mut words);
        for (i, point) in points.iter_mut().enumerate() {
            point[coordinate] = Gf251::from_words(array!(|j| words[j][i]));
        }
    }
}
