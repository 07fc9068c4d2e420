//! xDBLADD with the four coordinates apart: on single elements, or a ladder in each lane.

use crate::coefficient::Coefficient;
use crate::formulas::{Surface, hadamard, reciprocal};
use kummer_core::{LadderState, ladder};
use kummer_field::{Mask, Ring, Select, array};

/// The stages of a ladder step. Each back end carries where it must.
pub trait Stages {
    /// One field element, or one in each lane.
    type Coordinate: Select<Self::Mask>;
    /// One condition, or one in each lane.
    type Mask: Copy;

    /// The transform that begins a step.
    fn hadamard(p: [Self::Coordinate; 4]) -> [Self::Coordinate; 4];

    /// The transform in the middle of a step, whose inputs may have other bounds.
    #[inline(always)]
    fn hadamard_of_products(p: [Self::Coordinate; 4]) -> [Self::Coordinate; 4] {
        Self::hadamard(p)
    }

    /// `x` times coordinate `index` of ε̂.
    fn dual_scale(index: usize, x: Self::Coordinate) -> Self::Coordinate;

    /// `x` times a result of [`dual_scale`](Self::dual_scale).
    fn multiply(x: Self::Coordinate, scaled: Self::Coordinate) -> Self::Coordinate;

    fn square(x: Self::Coordinate) -> Self::Coordinate;

    /// `x` times coordinate `index` of ε.
    fn scale(index: usize, x: Self::Coordinate) -> Self::Coordinate;

    /// `x` over coordinate `index` of the ladder's difference.
    fn divide(&self, index: usize, x: Self::Coordinate) -> Self::Coordinate;
}

/// The ladder's two points, with coordinates of type `C`.
pub struct Pair<C, T> {
    pub r: [C; 4],
    pub s: [C; 4],
    pub stages: T,
}

impl<T: Stages> LadderState<T::Mask> for Pair<T::Coordinate, T> {
    #[inline(always)]
    fn step(&mut self, swap: T::Mask) {
        self.swap(swap);
        // The double and the sum take turns, so that one's additions overlap the other's products.
        let r = T::hadamard(self.r);
        let scaled = array!(4, |i| T::dual_scale(i, r[i]));
        let double = array!(4, |i| T::multiply(r[i], scaled[i]));
        let s = T::hadamard(self.s);
        let sum = array!(4, |i| T::multiply(s[i], scaled[i]));
        let double = T::hadamard_of_products(double);
        let double = array!(4, |i| T::square(double[i]));
        let sum = T::hadamard_of_products(sum);
        let sum = array!(4, |i| T::square(sum[i]));
        self.r = array!(4, |i| T::scale(i, double[i]));
        self.s = array!(4, |i| self.stages.divide(i, sum[i]));
    }

    #[inline(always)]
    fn swap(&mut self, swap: T::Mask) {
        let (r, s) = (self.r, self.s);
        self.r = array!(4, |i| Select::choose(swap, s[i], r[i]));
        self.s = array!(4, |i| Select::choose(swap, r[i], s[i]));
    }
}

/// \[n\]P on single field elements, where n is the low `length` bits of `scalar`.
#[inline(never)]
pub fn multiply<S: Surface>(scalar: &[u8], length: usize, p: &[S::Field; 4]) -> [S::Field; 4] {
    let mut pair = Pair { r: S::MU, s: *p, stages: Portable::<S> { reciprocal: reciprocal(*p) } };
    ladder(&mut pair, scalar, length);
    pair.r
}

struct Portable<S: Surface> {
    reciprocal: [S::Field; 4],
}

impl<S: Surface> Stages for Portable<S> {
    type Coordinate = S::Field;
    type Mask = Mask;

    #[cfg_attr(not(unoptimised), inline(always))]
    fn hadamard(p: [S::Field; 4]) -> [S::Field; 4] {
        hadamard(p)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn dual_scale(index: usize, x: S::Field) -> S::Field {
        S::DUAL_EPSILON[index].times(x)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn multiply(x: S::Field, scaled: S::Field) -> S::Field {
        x * scaled
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn square(x: S::Field) -> S::Field {
        x.square()
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn scale(index: usize, x: S::Field) -> S::Field {
        S::EPSILON[index].times(x)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn divide(&self, index: usize, x: S::Field) -> S::Field {
        x * self.reciprocal[index]
    }
}
