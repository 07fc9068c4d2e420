//! LADDER: the one-dimensional chain, which needs no endomorphism and takes a point of any order.

use super::curve::{A24, Point, QCurve1271};
use crate::formulas::{hadamard, tuned};
use kummer_core::{Kummer, LadderState, ladder, ladder_in_place, swap_points};
use kummer_field::backend::{Engine, Lanes};
use kummer_field::fp127::{Limbs, Radix};
use kummer_field::fp127i::{ComplexLimbs, Fp127i};
use kummer_field::{Eager, Field, FieldLanes, Mask, Ring, dispatch, outline};

/// \[n\](x : 1), where n is the low `length` bits of `scalar` and x is not zero.
pub fn multiply(scalar: &[u8], length: usize, x: &Fp127i) -> Point {
    dispatch!(|engine| multiply_on(engine, scalar, length, *x))
}

fn multiply_on<E: Engine>(engine: E, scalar: &[u8], length: usize, x: Fp127i) -> Point {
    if const { E::HAS_52 } {
        outline!(engine with E::Lanes52, in_four_lanes::<E::Lanes52, 3>(engine, scalar, length, x))
    } else if const { E::HAS_32 } {
        outline!(engine with E::Lanes32, in_four_lanes::<E::Lanes32, 5>(engine, scalar, length, x))
    } else {
        let (mut r, mut s) = (QCurve1271::IDENTITY, [x, Fp127i::ONE]);
        ladder_in_place::<QCurve1271>([&mut r, &mut s], scalar, length, |r, s, swap| {
            swap_points(swap, r, s);
            let (p, q) = (hadamard(*r), hadamard(*s));
            let [sum_x, sum_z] = tuned::montgomery_sum::<Eager<_>>(&p, &q);
            *r = tuned::montgomery_double::<Eager<_>>(&p, |x| x.mul_in_loop(A24));
            *s = [sum_x, sum_z.mul_in_loop(x)];
        });
        r
    }
}

#[inline(always)]
fn in_four_lanes<V: Lanes, const N: usize>(
    cpu: V::Cpu,
    scalar: &[u8],
    length: usize,
    x: Fp127i,
) -> Point
where
    Limbs<V, N>: Radix,
{
    let (o, one) = (Fp127i::ZERO, Fp127i::ONE);
    let mut state = FourLanes::<V, N> {
        points: ComplexLimbs::from_elements(cpu, &[one, o, x, one, o, o, o, o]),
        factors: ComplexLimbs::from_elements(cpu, &[one, A24, one, x, o, o, o, o]),
    };
    ladder(&mut state, scalar, length);
    let [x, z, ..] = state.points.to_elements();
    [x, z]
}

/// The state in four lanes. Bound: every limb is carried.
pub struct FourLanes<V, const N: usize> {
    /// (X, Z) of R and of S.
    pub points: ComplexLimbs<V, N>,
    /// (1, (A + 2) / 4, 1, x).
    pub factors: ComplexLimbs<V, N>,
}

impl<V: Lanes, const N: usize> LadderState<Mask> for FourLanes<V, N>
where
    Limbs<V, N>: Radix,
{
    #[inline(always)]
    fn step(&mut self, swap: Mask) {
        let both = self.points.hadamard();
        let first = both
            .permute_either(swap, [2, 3, 2, 3, 4, 5, 6, 7], [0, 1, 0, 1, 4, 5, 6, 7])
            .mul(both.permute_either(swap, [2, 3, 1, 0, 4, 5, 6, 7], [0, 1, 3, 2, 4, 5, 6, 7]));
        self.points = finish_step(first, self.factors, self.factors);
    }

    #[inline(always)]
    fn swap(&mut self, swap: Mask) {
        self.points =
            self.points.permute_either(swap, [2, 3, 0, 1, 4, 5, 6, 7], [0, 1, 2, 3, 4, 5, 6, 7]);
    }
}

/// The last two products of a doubling in lanes 0 and 1, and of an addition in each other pair.
///
/// `first` has (X + Z)^2 and (X - Z)^2, then each addition's cross products. Lane 1 of `a24` is
/// (A + 2) / 4. `differences` has 1 in its even lanes, and each addition's x in the odd ones.
#[inline(always)]
pub fn finish_step<V: Lanes, const N: usize>(
    first: ComplexLimbs<V, N>,
    a24: ComplexLimbs<V, N>,
    differences: ComplexLimbs<V, N>,
) -> ComplexLimbs<V, N>
where
    Limbs<V, N>: Radix,
{
    // Lane 1 of this is 4XZ.
    let combined = first.hadamard();
    // The double's X, a24 times 4XZ, and each sum's two squares.
    let second =
        combined.blend(0b01, first).mul(combined.blend(0b01, first.swap_pairs()).blend(0b10, a24));
    second.blend(0b10, second + first).mul(differences.blend(0b10, combined))
}
