//! Multiples of the generator by a signed comb on the Jacobian, projected to the surface.
//!
//! The scalar becomes 48 odd digits in 8 columns of 32 bits. Each column is summed from the
//! table, then neighbouring columns in a tree.
//!
//! The addition formulas fail on equal or opposite operands. Before the last addition, the sum
//! and the difference of the operands are 2^j m G with m odd and under 2^128 < N, so neither is
//! zero. [`digits`] deals with the last. The formulas also fail when the two divisors share a
//! point or their sum has degree 1. That is so for about one scalar in 2^120, which a secret hash
//! output never is. But a collision search finds one in about 2^64 steps, so a scalar that someone
//! else chose must go through a `_vartime` function, which falls back to the ladder.

mod digits;
mod look_up;
mod table;
#[cfg(test)]
mod tests;

use crate::gaudry_schost::{Exponent, GENERATOR, GaudrySchost, ORDER_BITS, Point, ladders};
use crate::jacobian::formulas::{Mumford, Projective, add, add_mixed, project};
use crate::jacobian::{Curve, GaudrySchostRosenhain as Jacobian, Rosenhain};
use crate::surface::Surface;
use digits::recode;
use kummer_core::Scalar;
use kummer_field::backend::{Engine, Lanes, Operation};
use kummer_field::fp127::{Fp127, Fp127Lanes, Limbs, Radix};
use kummer_field::{Field, FieldLanes, Ring, array, dispatch, outline};
use look_up::{ColumnLanes, LookUp, OneScalar, ScalarLanes, Secrecy};
use table::{COLUMNS, ROWS};

pub const HAS_TABLE: bool = true;

const F4: Fp127 = Jacobian::F[4].unwrap();

/// \[scalar\]G, in constant time, for a scalar that no adversary chose.
pub fn multiply(scalar: &Exponent) -> Point {
    or_identity(scalar, attempt(scalar, Secrecy::Secret))
}

/// \[scalar\]G, for any public scalar.
pub fn multiply_vartime(scalar: &Exponent) -> Point {
    or_ladder_vartime(scalar, attempt(scalar, Secrecy::Public))
}

/// [`multiply`] for each scalar.
pub fn multiply_each(scalars: &[Exponent], points: &mut [Point]) {
    attempt_each(scalars, points, Secrecy::Secret);
    scalars.iter().zip(points).for_each(|(scalar, point)| *point = or_identity(scalar, *point));
}

/// [`multiply_vartime`] for each scalar.
pub fn multiply_each_vartime(scalars: &[Exponent], points: &mut [Point]) {
    attempt_each(scalars, points, Secrecy::Public);
    for (scalar, point) in scalars.iter().zip(points) {
        *point = or_ladder_vartime(scalar, *point);
    }
}

/// \[scalar\]G, or all zeros if an addition failed.
#[inline(never)]
fn attempt(scalar: &Exponent, secrecy: Secrecy) -> Point {
    // One addition is quicker on scalars than in one lane of a vector.
    let [low, high] = dispatch!(One(&recode(scalar), secrecy));
    project(&add(&low, &high, Some(F4)), &Jacobian::INVARIANTS, &Jacobian::SURFACE_IDENTITY)
}

#[inline(never)]
fn attempt_each(scalars: &[Exponent], points: &mut [Point], secrecy: Secrecy) {
    dispatch!(Many { scalars, points, secrecy });
}

/// The identity has no projective Mumford form.
fn or_identity(scalar: &Exponent, point: Point) -> Point {
    let is_zero = scalar.is_zero();
    array!(|i| Ring::select(is_zero, GaudrySchost::MU[i], point[i]))
}

/// All zeros would pass Check for every key and commitment.
fn or_ladder_vartime(scalar: &Exponent, point: Point) -> Point {
    if point.iter().all(|x| x.is_zero().holds_vartime()) {
        return ladders::multiply(&scalar.to_bytes(), ORDER_BITS, &GENERATOR);
    }
    point
}

/// The sums of the entries that `source` selects, for each half of the scalar. If it spreads
/// columns over lanes, they are in the first two lanes of the first.
#[inline(always)]
fn sum_halves<L: LookUp, const GROUPS: usize>(source: &L) -> [Projective<L::Ring>; GROUPS] {
    let (one, f4) = (source.splat(Fp127::ONE), Some(source.splat(F4)));
    let width = COLUMNS / GROUPS;

    let unset = Mumford { u1: one, u0: one, v1: one, v0: one };
    let mut sums = [Projective { numerators: unset, z: one }; GROUPS];
    for row in 0..ROWS.len() {
        for (group, sum) in sums.iter_mut().enumerate() {
            let entry = source.entry(row, group * width);
            *sum = if row == 0 {
                Projective { numerators: entry, z: one }
            } else {
                add_mixed(sum, &entry, f4)
            };
        }
    }
    for distance in [4, 2] {
        let apart = distance / width;
        for group in 0..apart.max(1) {
            let other =
                if apart > 0 { sums[group + apart] } else { L::exchange(&sums[0], distance) };
            sums[group] = add(&sums[group], &other, f4);
        }
    }
    sums
}

type Halves = [Projective<Fp127>; 2];

/// One scalar, with a column in each lane.
struct One<'a>(&'a digits::Digits, Secrecy);

impl One<'_> {
    #[inline(always)]
    fn in_lanes<V: Lanes, const N: usize, const GROUPS: usize>(self, cpu: V::Cpu) -> Halves
    where
        Limbs<V, N>: Radix,
    {
        let source = ColumnLanes::<V, N> { cpu, digits: self.0, secrecy: self.1 };
        let Projective { numerators: Mumford { u1, u0, v1, v0 }, z } =
            sum_halves::<_, GROUPS>(&source)[0];
        array!(|half| {
            let [u1, u0, v1, v0, z] = array!(|i| [u1, u0, v1, v0, z][i].0.lane(half));
            Projective { numerators: Mumford { u1, u0, v1, v0 }, z }
        })
    }
}

impl One<'_> {
    fn portable(self) -> Halves {
        let [low, high, ..] = sum_halves::<_, 8>(&OneScalar(self.0, self.1));
        [low, high]
    }
}

impl Operation for One<'_> {
    type Output = Halves;

    fn on<E: Engine>(self, cpu: E) -> Halves {
        if const { E::HAS_52 } {
            return outline!(cpu, { self.in_lanes::<E::Lanes52, 3, 1>(cpu) });
        }
        if const { E::HAS_32 } {
            return outline!(cpu, { self.in_lanes::<E::Lanes32, 5, 2>(cpu) });
        }
        self.portable()
    }
}

/// A scalar in each lane.
struct Many<'a> {
    scalars: &'a [Exponent],
    points: &'a mut [Point],
    secrecy: Secrecy,
}

impl Many<'_> {
    #[inline(always)]
    fn in_lanes<V: Lanes, const N: usize>(self, cpu: V::Cpu)
    where
        Limbs<V, N>: Radix,
    {
        let invariants = array!(|i| Fp127Lanes::splat(cpu, Jacobian::INVARIANTS[i]));
        let identity = array!(|i| Fp127Lanes::splat(cpu, Jacobian::SURFACE_IDENTITY[i]));
        for (scalars, points) in self.scalars.chunks(V::COUNT).zip(self.points.chunks_mut(V::COUNT))
        {
            if 4 * scalars.len() <= 3 * V::COUNT {
                return Many { scalars, points, secrecy: self.secrecy }.portable();
            }
            let [low, high, ..] = sum_halves::<_, 8>(&ScalarLanes::<V, N>::new(cpu, scalars));
            let sums = add(&low, &high, Some(Fp127Lanes::splat(cpu, F4)));
            let projected = project(&sums, &invariants, &identity);
            let coordinates: [_; 4] = array!(|i| projected[i].to_elements());
            for (lane, point) in points.iter_mut().enumerate() {
                *point = coordinates.map(|lanes| lanes[lane]);
            }
        }
    }
}

impl Many<'_> {
    fn portable(self) {
        for (scalar, point) in self.scalars.iter().zip(self.points) {
            *point = attempt(scalar, self.secrecy);
        }
    }
}

impl Operation for Many<'_> {
    type Output = ();

    fn on<E: Engine>(self, cpu: E) {
        if const { E::HAS_52 } {
            return outline!(cpu, {
                self.in_lanes::<E::Lanes52, 3>(cpu);
            });
        }
        if const { E::HAS_32 } {
            return outline!(cpu, {
                self.in_lanes::<E::Lanes32, 5>(cpu);
            });
        }
        self.portable()
    }
}
