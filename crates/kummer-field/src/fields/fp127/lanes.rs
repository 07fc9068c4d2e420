//! The arithmetic on vectors of limbs, in either radix.

use super::products52::Form::Plain;
use super::{Limbs, products32, products52};
use crate::backend::{Lanes, Lanes52};
use crate::{Arithmetic, FieldLanes, Lazy, outline, reuse, unroll};

/// What differs between the multipliers. Carried limbs are under 2^width + 2^(width - 1).
pub trait Radix: Copy {
    /// This multiple of p exceeds two products that are not carried, limb by limb.
    const BIAS: u64;

    /// `self * other`, not carried, for limbs under 8 times 2^width.
    fn mul_wide(self, other: Self) -> Self;
    /// Carries a sum of such products and the bias.
    fn carry_wide(self) -> Self;
    /// `self * self`, carried.
    fn square(self) -> Self;
    /// `self * constant`, carried, for a constant under 2^24. Limbs may be twice the usual bound.
    fn mul_small(self, constant: u32) -> Self;

    /// A sum of at most three products and one element, not yet carried.
    type Sum: Copy;
    /// The sum that starts at `self`.
    fn begin_sum(self) -> Self::Sum;
    /// `sum + self * other`. Limbs may be up to 8 times 2^width.
    fn mul_add(self, other: Self, sum: Self::Sum) -> Self::Sum;
    /// The sum, carried.
    fn end_sum(sum: Self::Sum) -> Self;
}

impl<V: Lanes52> Radix for Limbs<V, 3> {
    const BIAS: u64 = 1 << 14;

    #[inline(always)]
    fn mul_wide(self, other: Self) -> Self {
        products52::mul(self, other)
    }

    #[inline(always)]
    fn carry_wide(self) -> Self {
        self.carry()
    }

    #[inline(always)]
    fn square(self) -> Self {
        products52::square(self, Plain).carry()
    }

    #[inline(always)]
    fn mul_small(self, constant: u32) -> Self {
        products52::mul_small(self, self.0[0].constant(constant.into()), Plain)
    }

    type Sum = products52::Columns<V>;

    #[inline(always)]
    fn begin_sum(self) -> Self::Sum {
        products52::Columns::new(self)
    }

    #[inline(always)]
    fn mul_add(self, other: Self, sum: Self::Sum) -> Self::Sum {
        sum.mul_add(self, other)
    }

    #[inline(always)]
    fn end_sum(sum: Self::Sum) -> Self {
        sum.finish().carry()
    }
}

impl<V: Lanes> Radix for Limbs<V, 5> {
    const BIAS: u64 = 1 << 35;

    #[inline(always)]
    fn mul_wide(self, other: Self) -> Self {
        products32::mul(self, other)
    }

    #[inline(always)]
    fn carry_wide(self) -> Self {
        reuse!(self.cpu(), products32::carry(self))
    }

    #[inline(always)]
    fn square(self) -> Self {
        products32::carry(products32::square(self))
    }

    #[inline(always)]
    fn mul_small(self, constant: u32) -> Self {
        products32::carry(products32::mul_small(self, self.0[0].constant(constant.into())))
    }

    type Sum = Self;

    #[inline(always)]
    fn begin_sum(self) -> Self {
        self
    }

    #[inline(always)]
    fn mul_add(self, other: Self, sum: Self) -> Self {
        products32::Factor::new(other).mul_add(self, Some(sum))
    }

    #[inline(always)]
    fn end_sum(sum: Self) -> Self {
        products32::carry(sum)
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

/// Terms are carried, and their sums are not. A term has size 1: each limb is about its width. A sum
/// adds sizes, and a difference adds 2.
///
/// A factor's size must be under 8, and in `dot` that of a subtracted pair's first under 4. What is
/// squared or subtracted must have size 1.
impl<V: Lanes, const N: usize> Arithmetic for Lazy<Limbs<V, N>>
where
    Limbs<V, N>: Radix,
{
    type Factor = Limbs<V, N>;
    type Loose = Limbs<V, N>;

    #[inline(always)]
    fn mul(a: &Self::Factor, b: &Self::Factor) -> Self::Loose {
        outline_if_large!(a.cpu(), a.mul_wide(*b).carry_wide())
    }

    #[inline(always)]
    fn square(a: &Self::Factor) -> Self::Loose {
        outline_if_large!(a.cpu(), a.square())
    }

    #[inline(always)]
    fn mul_small(a: Self::Factor, constant: i32) -> Self::Loose {
        a.mul_small(constant as u32)
    }

    #[inline(always)]
    fn loosen(a: Self::Factor) -> Self::Loose {
        a.carry()
    }

    #[inline(always)]
    fn reduce(a: Self::Loose) -> Self::Factor {
        a
    }

    #[inline(always)]
    fn add(a: Self::Loose, b: Self::Loose) -> Self::Loose {
        a + b
    }

    #[inline(always)]
    fn sub(a: Self::Loose, b: Self::Loose) -> Self::Factor {
        reuse!(a.cpu(), a + Limbs::multiple_of_p(a.cpu(), 2) - b)
    }

    #[inline(always)]
    fn dot<const ADDENDS: usize, const PLUS: usize, const MINUS: usize>(
        addend: [&Self::Loose; ADDENDS],
        plus: [[&Self::Factor; 2]; PLUS],
        minus: [[&Self::Factor; 2]; MINUS],
    ) -> Self::Loose {
        const { assert!(ADDENDS <= 1 && PLUS + MINUS <= 3) };
        let cpu = if const { PLUS > 0 } { plus[0][0].cpu() } else { minus[0][0].cpu() };
        outline_if_large!(cpu, {
            let first =
                if const { ADDENDS > 0 } { *addend[0] } else { Limbs::multiple_of_p(cpu, 0) };
            let mut sum = first.begin_sum();
            unroll!(PLUS, |i| sum = plus[i][0].mul_add(*plus[i][1], sum));
            unroll!(MINUS, |i| {
                sum = (Limbs::multiple_of_p(cpu, 4) - *minus[i][0]).mul_add(*minus[i][1], sum);
            });
            Limbs::end_sum(sum)
        })
    }
}
