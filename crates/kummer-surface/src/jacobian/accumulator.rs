//! Running sums: the explicit formulas where they hold, and Cantor's algorithm elsewhere.

use super::cantor;
use super::curve::Curve;
use super::divisor::{Divisor, Form};
use super::formulas::{self, Projective};
use kummer_field::{Eager, Field, invert_all};

/// Any divisor, held so that adding to it needs no inversion.
#[derive(Clone, Copy)]
pub(super) enum Accumulator<C: Curve> {
    /// Degree 2; Z is not zero.
    Pair(Projective<C::Field>),
    /// Degree 0 or 1.
    Special(Divisor<C>),
}

impl<C: Curve> From<&Divisor<C>> for Accumulator<C> {
    fn from(divisor: &Divisor<C>) -> Self {
        match divisor.0 {
            Form::Pair(numerators) => Self::Pair(Projective { numerators, z: Field::ONE }),
            _ => Self::Special(*divisor),
        }
    }
}

impl<C: Curve> Accumulator<C> {
    pub const IDENTITY: Self = Self::Special(Divisor::IDENTITY);

    /// Takes a formula's `result`, unless it is exceptional.
    #[inline(always)]
    fn accept_vartime(&mut self, result: Projective<C::Field>) -> bool {
        let is_ordinary = !result.z.is_zero().holds_vartime();
        if is_ordinary {
            *self = Self::Pair(result);
        }
        is_ordinary
    }

    #[cold]
    fn add_exceptional_vartime(&mut self, other: Self) {
        *self = match (*self, other) {
            (Self::Special(Divisor(Form::Identity)), sum)
            | (sum, Self::Special(Divisor(Form::Identity))) => sum,
            (p, q) => {
                let [p, q] = Self::to_divisors_vartime(&[p, q]);
                Self::from(&cantor::add_vartime(&p, &q))
            }
        };
    }

    #[inline(never)]
    pub fn double_vartime(&mut self) {
        let [_, _, f2, f3, f4] = C::F;
        if let Self::Pair(p) = self
            && let double = formulas::double::<Eager<_>, _>(p, [f2, f3, f4])
            && self.accept_vartime(double)
        {
            return;
        }
        self.add_exceptional_vartime(*self);
    }

    #[inline(never)]
    pub fn add_vartime(&mut self, other: &Self) {
        if let (Self::Pair(p), Self::Pair(q)) = (&*self, other)
            && self.accept_vartime(formulas::add::<Eager<_>, _>(p, q, C::F[4]))
        {
            return;
        }
        self.add_exceptional_vartime(*other);
    }

    #[inline(never)]
    pub fn add_mixed_vartime(&mut self, other: &Divisor<C>) {
        if let (Self::Pair(p), Form::Pair(q)) = (&*self, &other.0)
            && self.accept_vartime(formulas::add_mixed::<Eager<_>, _>(p, q, C::F[4]))
        {
            return;
        }
        self.add_exceptional_vartime(other.into());
    }

    pub fn to_divisor_vartime(self) -> Divisor<C> {
        let [divisor] = Self::to_divisors_vartime(&[self]);
        divisor
    }

    /// The affine forms, by one simultaneous inversion.
    pub fn to_divisors_vartime<const N: usize>(sums: &[Self; N]) -> [Divisor<C>; N] {
        let mut divisors = [Divisor::IDENTITY; N];
        Self::write_divisors_vartime(sums, [[Field::ONE; N]; 2].as_flattened_mut(), &mut divisors);
        divisors
    }

    /// `ones` has two for each sum.
    fn write_divisors_vartime(sums: &[Self], ones: &mut [C::Field], divisors: &mut [Divisor<C>]) {
        let (inverses, scratch) = ones.split_at_mut(sums.len());
        for (i, sum) in sums.iter().enumerate() {
            if let Self::Pair(pair) = sum {
                inverses[i] = pair.z;
            }
        }
        invert_all(inverses, scratch);
        for (i, sum) in sums.iter().enumerate() {
            divisors[i] = match sum {
                Self::Pair(p) => Divisor(Form::Pair(p.numerators.scale::<Eager<_>>(&inverses[i]))),
                Self::Special(divisor) => *divisor,
            };
        }
    }
}

impl<C: Curve> Divisor<C> {
    /// The sum.
    #[must_use]
    pub fn add_vartime(&self, other: &Self) -> Self {
        let mut sum = Accumulator::from(self);
        sum.add_mixed_vartime(other);
        sum.to_divisor_vartime()
    }

    /// The double.
    #[must_use]
    pub fn double_vartime(&self) -> Self {
        let mut double = Accumulator::from(self);
        double.double_vartime();
        double.to_divisor_vartime()
    }
}
