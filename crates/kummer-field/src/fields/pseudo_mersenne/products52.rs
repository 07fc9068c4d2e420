//! Limbs for 52-bit multipliers: 5 of 51 bits, or 6 of 45.
//!
//! All limbs have one width, so the arithmetic is modulo the multiple 2^(N RADIX) - WRAP of p.

use super::layout::{Layout, PseudoMersenne};
use super::limbs::Carried;
use crate::backend::Lanes52;
use crate::{array, reuse, unroll};
use core::marker::PhantomData;

/// `N` limbs of an element of `F` in each lane of `V`. If `SPARING`, products have no 64-bit product
/// in them, which on Intel's CPUs takes 15 cycles and three turns of the one multiplier.
#[derive(Clone, Copy)]
pub struct Radix52<F, V, const N: usize, const SPARING: bool>(PhantomData<(F, V)>);

impl<F: PseudoMersenne, V: Lanes52, const N: usize, const SPARING: bool> Radix52<F, V, N, SPARING> {
    const RADIX: u32 = F::BITS.div_ceil(N as u32);
    /// A product's high half belongs this many bits up in the next column.
    const GAP: u32 = 52 - Self::RADIX;

    /// `sum`, plus the low halves of the terms `a[i] b[j]` with i + j = `column`; or if `HIGH`, the high
    /// halves from the column before.
    #[inline(always)]
    fn add_halves<const SQUARE: bool, const HIGH: bool>(
        mut sum: V,
        a: &[V; N],
        b: &[V; N],
        column: usize,
    ) -> V {
        unroll!(N, |i| {
            let j = column.wrapping_sub(i + HIGH as usize);
            if j < N && (!SQUARE || i < j || i == j && Self::GAP > 1) {
                let factor = if SQUARE && i == j { a[j] } else { b[j] };
                sum = if HIGH { sum.madd_high(a[i], factor) } else { sum.madd_low(a[i], factor) };
            }
        });
        sum
    }

    /// One column of `a * b`. For a square, `b` is twice `a` if the multiplier has room, else `a`.
    ///
    /// If `CHAINED`, the low halves are added onto the high ones: fewer instructions, but a longer wait.
    #[inline(always)]
    fn column<const SQUARE: bool, const CHAINED: bool>(a: &[V; N], b: &[V; N], column: usize) -> V {
        let zero = a[0].constant(0);
        let high = Self::add_halves::<SQUARE, true>(zero, a, b, column).shl(Self::GAP);
        let mut low =
            Self::add_halves::<SQUARE, false>(if CHAINED { high } else { zero }, a, b, column);
        // A doubled limb would not fit the multiplier, so a square's sums are doubled instead.
        let (is_doubled, limb) = (SQUARE && Self::GAP == 1, a[column / 2]);
        if is_doubled && column & 1 == 1 {
            low = low.madd_high(limb, limb);
        }
        let sum = if CHAINED { low } else { low + high };
        match (is_doubled, column & 1) {
            (false, _) => sum,
            (true, 0) => sum.shl(1).madd_low(limb, limb),
            (true, _) => sum.shl(1),
        }
    }

    /// `sum + upper * WRAP`, by shifts. The barriers stop LLVM from making it a product again.
    #[inline(always)]
    fn add_wrapped(mut sum: V, upper: V) -> V {
        unroll!(8, |bit| if Self::WRAP >> bit & 1 == 1 {
            sum = sum + upper.shl(bit as u32).barrier();
        });
        sum
    }

    /// Folds columns `N..2N` onto columns `0..N`. The upper ones go first: they have further to go.
    #[inline(always)]
    fn fold<const SQUARE: bool, const CHAINED: bool>(a: &[V; N], b: &[V; N]) -> [V; N] {
        const { assert!(Self::WRAP < 1 << 8) };
        reuse!(a[0].cpu(), {
            if const { SPARING } {
                let upper = array!(N, |k| Self::column::<SQUARE, CHAINED>(a, b, k + N));
                array!(N, |k| Self::add_wrapped(Self::column::<SQUARE, CHAINED>(a, b, k), upper[k]))
            } else {
                let wrap = a[0].constant(Self::WRAP).barrier();
                let upper = array!(N, |k| Self::column::<SQUARE, CHAINED>(a, b, k + N).mul64(wrap));
                array!(N, |k| Self::column::<SQUARE, CHAINED>(a, b, k) + upper[k])
            }
        })
    }

    /// `a * b`, or the square of `a`, for code that has other products to do meanwhile.
    #[inline(always)]
    pub(super) fn among_others<const SQUARE: bool>(a: &[V; N], b: &[V; N]) -> [V; N] {
        Self::fold::<SQUARE, SPARING>(a, &if SQUARE { Self::cross_factors(a) } else { *b })
    }

    #[inline(always)]
    fn cross_factors(a: &[V; N]) -> [V; N] {
        array!(N, |i| if Self::GAP > 1 { a[i] + a[i] } else { a[i] })
    }
}

impl<F: PseudoMersenne, V: Lanes52, const N: usize, const SPARING: bool> Layout
    for Radix52<F, V, N, SPARING>
{
    type Field = F;
    type Vector = V;
    type Array = [V; N];
    type Factors = [V; N];

    const MULTIPLIER_BITS: u32 = 52;
    const COUNT: usize = N;
    const WRAP: u64 = (F::OFFSET as u64) << (N as u32 * Self::RADIX - F::BITS);

    #[inline(always)]
    fn position(index: usize) -> u32 {
        index as u32 * Self::RADIX
    }

    #[inline(always)]
    fn mul(a: &[V; N], b: &[V; N]) -> [V; N] {
        Self::fold::<false, false>(a, b)
    }

    #[inline(always)]
    fn square(a: &[V; N]) -> [V; N] {
        Self::fold::<true, false>(a, &Self::cross_factors(a))
    }

    #[inline(always)]
    fn mul_tiny(limb: V, constants: V) -> V {
        limb.mul64(constants.barrier())
    }

    #[inline(always)]
    fn mul_small(a: &[V; N], constants: V) -> [V; N] {
        // With this factor the two halves of a product part at the limb's width.
        let (zero, factor) = (constants.constant(0), constants.shl(Self::GAP));
        array!(N, |i| {
            let low = zero.madd_low(a[i], factor).shr(Self::GAP);
            let carry = zero.madd_high(a[(i + N - 1) % N], factor);
            if i == 0 { Self::wrap(low, carry) } else { low + carry }
        })
    }

    #[inline(always)]
    fn factors(cpu: V::Cpu, small: &[i32; 8], large: &[F; 2]) -> [V; N] {
        *Carried::<Self>::from_small_and_large(cpu, small, large).limbs()
    }

    #[inline(always)]
    fn mul_by_factors(a: &[V; N], factors: &[V; N]) -> [V; N] {
        Self::mul(a, factors)
    }

    #[inline(always)]
    fn carry(a: &[V; N]) -> [V; N] {
        reuse!(a[0].cpu(), Self::carry_once(a))
    }

    #[inline(always)]
    fn wrap(limb: V, carry: V) -> V {
        limb.madd_low(carry, limb.constant(Self::WRAP))
    }
}
