//! Vectors of elements whose every result is carried, for formulas written on [`Ring`].

use super::{Fp127, Limbs, products32, products52};
use crate::backend::{Lanes, Lanes52};
use crate::{FieldLanes, Mask, Ring, Select, WORDS, outline, unroll};
use core::ops::{Add, Mul, Neg, Sub};

/// The products of one limb layout. Operands and results have limbs under 2^width + 2^(width - 1).
pub trait Radix: Copy {
    /// `self * other`.
    #[inline(always)]
    fn product(self, other: Self) -> Self {
        self.uncarried_product(other).carried()
    }
    /// `self * self`.
    fn squared(self) -> Self;
    /// `self * factor`, for a factor under 2^24. Limbs may be twice the usual bound.
    fn scaled(self, factor: u32) -> Self;

    /// This multiple of p exceeds two uncarried products, limb by limb.
    const BIAS: u64;
    /// `self * other`, not carried, for limbs under 8 times 2^width.
    fn uncarried_product(self, other: Self) -> Self;
    /// Carries a sum of uncarried products and the bias.
    fn carried(self) -> Self;

    /// A sum of at most three products and one element, not yet carried.
    type Sum: Copy;
    /// The sum that starts at `self`.
    fn begin_sum(self) -> Self::Sum;
    /// `sum + self * other`. The limbs of `self` may be twice the usual bound.
    fn add_to(self, other: Self, sum: Self::Sum) -> Self::Sum;
    /// The sum, carried.
    fn end_sum(sum: Self::Sum) -> Self;
}

impl<V: Lanes52> Radix for Limbs<V, 3> {
    const BIAS: u64 = 1 << 14;

    #[inline(always)]
    fn uncarried_product(self, other: Self) -> Self {
        products52::multiply(self, other)
    }

    #[inline(always)]
    fn carried(self) -> Self {
        self.carry()
    }

    #[inline(always)]
    fn squared(self) -> Self {
        products52::square(self).carry()
    }

    #[inline(always)]
    fn scaled(self, factor: u32) -> Self {
        products52::scale(self, self.0[0].constant(factor.into()))
    }

    type Sum = products52::Columns<V>;

    #[inline(always)]
    fn begin_sum(self) -> Self::Sum {
        products52::Columns::new(self)
    }

    #[inline(always)]
    fn add_to(self, other: Self, sum: Self::Sum) -> Self::Sum {
        sum.add_product(self, other)
    }

    #[inline(always)]
    fn end_sum(sum: Self::Sum) -> Self {
        sum.finish().carry()
    }
}

impl<V: Lanes> Radix for Limbs<V, 5> {
    const BIAS: u64 = 1 << 35;

    #[inline(always)]
    fn uncarried_product(self, other: Self) -> Self {
        products32::multiply(self, other)
    }

    #[inline(always)]
    fn carried(self) -> Self {
        products32::carry(self)
    }

    #[inline(always)]
    fn squared(self) -> Self {
        products32::carry(products32::square(self))
    }

    #[inline(always)]
    fn scaled(self, factor: u32) -> Self {
        products32::carry(products32::scale(self, self.0[0].constant(factor.into())))
    }

    type Sum = Self;

    #[inline(always)]
    fn begin_sum(self) -> Self {
        self
    }

    #[inline(always)]
    fn add_to(self, other: Self, sum: Self) -> Self {
        sum + products32::multiply(self, other)
    }

    #[inline(always)]
    fn end_sum(sum: Self) -> Self {
        products32::carry(sum)
    }
}

/// One element in each lane. Bound: every limb is under 2^width + 2^(width - 1).
#[derive(Clone, Copy)]
pub struct Fp127Lanes<V, const N: usize>(pub Limbs<V, N>);

impl<V: Lanes, const N: usize> Fp127Lanes<V, N> {
    #[inline(always)]
    fn uncarried_negative(self) -> Limbs<V, N> {
        Limbs::multiple_of_p(self.0.cpu(), 2) - self.0
    }
}

impl<V: Lanes, const N: usize> Add for Fp127Lanes<V, N> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(outline!(self.0.cpu(), (self.0 + other.0).carry()))
    }
}

impl<V: Lanes, const N: usize> Sub for Fp127Lanes<V, N> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(outline!(self.0.cpu(), self.0.add(other.uncarried_negative()).carry()))
    }
}

impl<V: Lanes, const N: usize> Neg for Fp127Lanes<V, N> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(outline!(self.0.cpu(), self.uncarried_negative().carry()))
    }
}

impl<V: Lanes, const N: usize> Mul for Fp127Lanes<V, N>
where
    Limbs<V, N>: Radix,
{
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(outline!(self.0.cpu(), self.0.product(other.0)))
    }
}

impl<V: Lanes, const N: usize> Ring for Fp127Lanes<V, N>
where
    Limbs<V, N>: Radix,
{
    #[inline(always)]
    fn square(self) -> Self {
        Self(outline!(self.0.cpu(), self.0.squared()))
    }

    #[inline(always)]
    fn mul_small(self, constant: i32) -> Self {
        let signed = if constant < 0 { self.uncarried_negative() } else { self.0 };
        Self(outline!(self.0.cpu(), signed.scaled(constant.unsigned_abs())))
    }

    #[inline(always)]
    fn dot_product<const PLUS: usize, const MINUS: usize>(
        [first, second]: [Self; 2],
        plus: [[Self; 2]; PLUS],
        minus: [[Self; 2]; MINUS],
    ) -> Self {
        const { assert!(PLUS + MINUS < 3) };
        let cpu = first.0.cpu();
        Self(outline!(cpu, {
            let mut sum = first.0.add_to(second.0, Limbs::multiple_of_p(cpu, 0).begin_sum());
            unroll!(PLUS, |i| sum = plus[i][0].0.add_to(plus[i][1].0, sum));
            unroll!(MINUS, |i| sum = minus[i][0].uncarried_negative().add_to(minus[i][1].0, sum));
            Limbs::end_sum(sum)
        }))
    }

    #[inline(always)]
    fn plus_product(self, a: Self, b: Self) -> Self {
        Self(outline!(a.0.cpu(), Limbs::end_sum(a.0.add_to(b.0, self.0.begin_sum()))))
    }

    #[inline(always)]
    fn minus_product(self, a: Self, b: Self) -> Self {
        self.plus_product(Self(a.uncarried_negative()), b)
    }

    #[inline(always)]
    fn select(condition: Mask, if_true: Self, if_false: Self) -> Self {
        Self(Limbs::choose(V::from_mask(if_true.0.cpu(), condition), if_true.0, if_false.0))
    }
}

impl<V: Lanes, const N: usize> FieldLanes for Fp127Lanes<V, N> {
    type Element = Fp127;
    type Vector = V;

    #[inline(always)]
    fn cpu(&self) -> V::Cpu {
        self.0.cpu()
    }

    #[inline(always)]
    fn from_words(words: &[V; WORDS]) -> Self {
        Self(Limbs::from_words(words))
    }

    #[inline(always)]
    fn from_elements(cpu: V::Cpu, elements: &[Fp127; 8]) -> Self {
        Self(Limbs::from_elements(cpu, elements))
    }

    #[inline(always)]
    fn to_elements(self) -> [Fp127; 8] {
        self.0.to_elements()
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(V, V) -> V) -> Self {
        Self(self.0.zip(other.0, combine))
    }

    #[inline(always)]
    fn negative(self) -> Self {
        Self(self.0.negative())
    }
}
