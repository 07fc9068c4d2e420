//! The products of either limb layout, behind one face.

use super::{Limbs, products32, products52};
use crate::backend::{Lanes, Lanes52};
use crate::{Ring, outline, reuse, unroll};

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
    /// `sum + self * other`. Limbs may be up to 8 times 2^width.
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
        products32::Factor::new(other).multiply_add(self, Some(sum))
    }

    #[inline(always)]
    fn end_sum(sum: Self) -> Self {
        products32::carry(sum)
    }
}

/// Sums of products on operands in memory, with one carry for each: the arithmetic of the
/// Jacobian's formulas, on any [`Ring`] or on [`Limbs`].
///
/// On limbs, a product has size 1: each limb is about its width. [`plus`](Self::plus) adds sizes,
/// and [`minus`](Self::minus) adds 2. A factor's size must be under 8.
pub trait Products: Copy {
    /// `self + other`, not carried.
    fn plus(&self, other: &Self) -> Self;

    /// `self - other`, not carried. `other` has size 1.
    fn minus(&self, other: &Self) -> Self;

    /// The same value, with size 1.
    fn shrunk(&self) -> Self;

    /// `self * other`.
    fn times(&self, other: &Self) -> Self;

    /// `self * self`, for size 1.
    fn times_itself(&self) -> Self;

    /// The terms of `addends` and the products of the pairs in `plus`, less those in `minus`, whose
    /// first factors have a size under 4. There are three products at most.
    fn sum<const ADDENDS: usize, const PLUS: usize, const MINUS: usize>(
        addends: [&Self; ADDENDS],
        plus: [[&Self; 2]; PLUS],
        minus: [[&Self; 2]; MINUS],
    ) -> Self;
}

impl<R: Ring> Products for R {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn plus(&self, other: &R) -> R {
        *self + *other
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn minus(&self, other: &R) -> R {
        *self - *other
    }

    #[inline(always)]
    fn shrunk(&self) -> R {
        *self
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn times(&self, other: &R) -> R {
        *self * *other
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn times_itself(&self) -> R {
        self.square()
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn sum<const ADDENDS: usize, const PLUS: usize, const MINUS: usize>(
        addends: [&R; ADDENDS],
        plus: [[&R; 2]; PLUS],
        minus: [[&R; 2]; MINUS],
    ) -> R {
        const { assert!(ADDENDS <= 1) };
        let mut sum =
            if const { ADDENDS > 0 } { *addends[0] } else { plus[0][0].times(plus[0][1]) };
        unroll!(PLUS, |i| if ADDENDS + i > 0 {
            sum = sum.plus(&plus[i][0].times(plus[i][1]));
        });
        unroll!(MINUS, |i| sum = sum.minus(&minus[i][0].times(minus[i][1])));
        sum
    }
}

/// A product of five limbs fills the registers, and gains nothing from being inlined. In software,
/// any inlined product is slow to compile.
macro_rules! outline_if_large {
    ($cpu:expr, $body:expr) => {
        if const { N > 3 || cfg!(software_lanes) } {
            outline!($cpu, $body)
        } else {
            reuse!($cpu, $body)
        }
    };
}

impl<V: Lanes, const N: usize> Products for Limbs<V, N>
where
    Self: Radix,
{
    #[inline(always)]
    fn plus(&self, other: &Self) -> Self {
        *self + *other
    }

    #[inline(always)]
    fn minus(&self, other: &Self) -> Self {
        reuse!(self.cpu(), *self + Self::multiple_of_p(self.cpu(), 2) - *other)
    }

    #[inline(always)]
    fn shrunk(&self) -> Self {
        self.carry()
    }

    #[inline(always)]
    fn times(&self, other: &Self) -> Self {
        outline_if_large!(self.cpu(), self.product(*other))
    }

    #[inline(always)]
    fn times_itself(&self) -> Self {
        outline_if_large!(self.cpu(), self.squared())
    }

    #[inline(always)]
    fn sum<const ADDENDS: usize, const PLUS: usize, const MINUS: usize>(
        addends: [&Self; ADDENDS],
        plus: [[&Self; 2]; PLUS],
        minus: [[&Self; 2]; MINUS],
    ) -> Self {
        const { assert!(ADDENDS <= 1 && PLUS + MINUS <= 3) };
        let cpu = if const { PLUS > 0 } { plus[0][0].cpu() } else { minus[0][0].cpu() };
        outline_if_large!(cpu, {
            let first =
                if const { ADDENDS > 0 } { *addends[0] } else { Self::multiple_of_p(cpu, 0) };
            let mut sum = first.begin_sum();
            unroll!(PLUS, |i| sum = plus[i][0].add_to(*plus[i][1], sum));
            unroll!(MINUS, |i| {
                sum = (Self::multiple_of_p(cpu, 4) - *minus[i][0]).add_to(*minus[i][1], sum);
            });
            Self::end_sum(sum)
        })
    }
}
