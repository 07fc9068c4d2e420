//! xDBLADD, for back ends that keep the four coordinates apart.

use crate::surface::{Surface, hadamard, reciprocal};
use kummer_core::LadderState;
use kummer_field::{Coefficient, Mask, Ring, array};

/// The stages of a ladder step. Each back end carries where it must.
pub trait Stages {
    /// One field element, or one in each lane.
    type Coordinate: Copy;
    /// One condition, or one in each lane.
    type Mask: Copy;

    fn select(
        condition: Self::Mask,
        if_true: Self::Coordinate,
        if_false: Self::Coordinate,
    ) -> Self::Coordinate;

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

/// The ladder's two points.
pub struct Pair<T: Stages> {
    pub r: [T::Coordinate; 4],
    pub s: [T::Coordinate; 4],
    pub stages: T,
}

impl<T: Stages> LadderState<T::Mask> for Pair<T> {
    #[inline(always)]
    fn step(&mut self, swap: T::Mask) {
        self.swap(swap);
        // The double and the sum take turns, so that one's additions overlap the other's products.
        let r = T::hadamard(self.r);
        let scaled: [_; 4] = array!(|i| T::dual_scale(i, r[i]));
        let double = array!(|i| T::multiply(r[i], scaled[i]));
        let s = T::hadamard(self.s);
        let sum = array!(|i| T::multiply(s[i], scaled[i]));
        let double = T::hadamard_of_products(double);
        let double: [_; 4] = array!(|i| T::square(double[i]));
        let sum = T::hadamard_of_products(sum);
        let sum: [_; 4] = array!(|i| T::square(sum[i]));
        self.r = array!(|i| T::scale(i, double[i]));
        self.s = array!(|i| self.stages.divide(i, sum[i]));
    }

    #[inline(always)]
    fn swap(&mut self, swap: T::Mask) {
        let (r, s) = (self.r, self.s);
        self.r = array!(|i| T::select(swap, s[i], r[i]));
        self.s = array!(|i| T::select(swap, r[i], s[i]));
    }
}

/// The stages on single field elements.
pub struct Portable<S: Surface> {
    reciprocal: [S::Field; 4],
}

impl<S: Surface> Portable<S> {
    /// (identity, P).
    #[inline(always)]
    pub fn start(p: &[S::Field; 4]) -> Pair<Self> {
        Pair { r: S::MU, s: *p, stages: Self { reciprocal: reciprocal(*p) } }
    }
}

impl<S: Surface> Stages for Portable<S> {
    type Coordinate = S::Field;
    type Mask = Mask;

    #[inline(always)]
    fn select(condition: Mask, if_true: S::Field, if_false: S::Field) -> S::Field {
        Ring::select(condition, if_true, if_false)
    }

    #[inline(always)]
    fn hadamard(p: [S::Field; 4]) -> [S::Field; 4] {
        hadamard(p)
    }

    #[inline(always)]
    fn dual_scale(index: usize, x: S::Field) -> S::Field {
        S::DUAL_EPSILON[index].times(x)
    }

    #[inline(always)]
    fn multiply(x: S::Field, scaled: S::Field) -> S::Field {
        x * scaled
    }

    #[inline(always)]
    fn square(x: S::Field) -> S::Field {
        x.square()
    }

    #[inline(always)]
    fn scale(index: usize, x: S::Field) -> S::Field {
        S::EPSILON[index].times(x)
    }

    #[inline(always)]
    fn divide(&self, index: usize, x: S::Field) -> S::Field {
        x * self.reciprocal[index]
    }
}
