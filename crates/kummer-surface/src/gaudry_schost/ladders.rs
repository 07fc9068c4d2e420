//! One ladder, or the two of a verification, on the active back end.

use super::kernel::{Avx2Pair, IfmaPair, PublicPairs, Single};
use super::{GaudrySchost, Point};
use crate::pair::Portable;
use kummer_core::ladder;
use kummer_field::backend::{Engine, Operation};
use kummer_field::{array, dispatch, outline};

/// \[n\]P, where n is the low `length` bits of `scalar`.
#[inline(never)]
pub fn multiply(scalar: &[u8], length: usize, p: &Point) -> Point {
    dispatch!(Multiply { scalar, length, p })
}

struct Multiply<'a> {
    scalar: &'a [u8],
    length: usize,
    p: &'a Point,
}

impl Multiply<'_> {
    #[inline(always)]
    fn in_lanes<L: Single>(self, cpu: L::Cpu) -> Point {
        let mut state = L::start(cpu, self.p);
        ladder(&mut state, self.scalar, self.length);
        state.result()
    }
}

impl Multiply<'_> {
    fn portable(self) -> Point {
        let mut pair = Portable::<GaudrySchost>::start(self.p);
        ladder(&mut pair, self.scalar, self.length);
        pair.r
    }
}

impl Operation for Multiply<'_> {
    type Output = Point;

    fn on<E: Engine>(self, cpu: E) -> Point {
        if const { E::HAS_52 } {
            return outline!(cpu, { self.in_lanes::<IfmaPair<E::Lanes52>>(cpu) });
        }
        if const { E::HAS_32 } {
            return outline!(cpu, { self.in_lanes::<Avx2Pair<E::Lanes32>>(cpu) });
        }
        self.portable()
    }
}

/// Each point times the low `length` bits of its public scalar.
#[inline(never)]
pub fn multiply_two_vartime(
    scalars: [&[u8; 32]; 2],
    length: usize,
    points: [&Point; 2],
) -> [Point; 2] {
    dispatch!(MultiplyTwo { scalars, length, points })
}

struct MultiplyTwo<'a> {
    scalars: [&'a [u8; 32]; 2],
    length: usize,
    points: [&'a Point; 2],
}

impl MultiplyTwo<'_> {
    fn portable(self) -> [Point; 2] {
        [0, 1].map(|i| multiply(self.scalars[i], self.length, self.points[i]))
    }
}

impl Operation for MultiplyTwo<'_> {
    type Output = [Point; 2];

    fn on<E: Engine>(self, cpu: E) -> [Point; 2] {
        if const { E::HAS_52 } {
            return outline!(cpu, {
                let start = array!(|i| IfmaPair::<E::Lanes52>::start(cpu, self.points[i]));
                let mut state = PublicPairs::new_vartime(&start);
                ladder(&mut state, &(&self.scalars[0][..], &self.scalars[1][..]), self.length);
                array!(|i| state.ladders[i].result())
            });
        }
        self.portable()
    }
}
