//! Limbs for 52-bit multipliers: 5 of 51 bits, or 6 of 45.
//!
//! All limbs have one width, so the arithmetic is modulo the multiple 2^(N RADIX) - WRAP of p.

use super::layout::{Layout, PseudoMersenne};
use super::limbs::Carried;
use crate::backend::Lanes52;
use crate::{array, reuse, unroll};
use core::marker::PhantomData;

/// `N` limbs of an element of `F` in each lane of `V`.
#[derive(Clone, Copy)]
pub struct Radix52<F, V, const N: usize>(PhantomData<(F, V)>);

impl<F: PseudoMersenne, V: Lanes52, const N: usize> Radix52<F, V, N> {
    const RADIX: u32 = F::BITS.div_ceil(N as u32);
    /// A product's high half belongs this many bits up in the next column.
    const GAP: u32 = 52 - Self::RADIX;

    /// The sums of the low halves of the terms `a[i] b[j]` with i + j = `column`, and of the high
    /// halves from the column before.
    #[inline(always)]
    fn halves<const SQUARE: bool>(a: &[V; N], b: &[V; N], column: usize) -> (V, V) {
        let (mut low, mut high) = (a[0].constant(0), a[0].constant(0));
        unroll!(N, |i| {
            let j = column.wrapping_sub(i + 1);
            if Self::is_term::<SQUARE>(i, j) {
                high = high.madd_high(a[i], if SQUARE && i == j { a[j] } else { b[j] });
            }
            let j = column.wrapping_sub(i);
            if Self::is_term::<SQUARE>(i, j) {
                low = low.madd_low(a[i], if SQUARE && i == j { a[j] } else { b[j] });
            }
        });
        (low, high)
    }

    #[inline(always)]
    fn is_term<const SQUARE: bool>(i: usize, j: usize) -> bool {
        j < N && (!SQUARE || i < j || i == j && Self::GAP > 1)
    }

    /// One column of `a * b`. For a square, `b` is twice `a` if the multiplier has room, else `a`.
    #[inline(always)]
    fn column<const SQUARE: bool>(a: &[V; N], b: &[V; N], column: usize) -> V {
        let (low, high) = Self::halves::<SQUARE>(a, b, column);
        if const { !SQUARE || Self::GAP > 1 } {
            return low + high.shl(Self::GAP);
        }
        // A doubled limb would not fit the multiplier, so the sums are doubled instead.
        let (mixed, limb) = (high.shl(1), a[column / 2]);
        if column & 1 == 0 {
            (low + mixed).shl(1).madd_low(limb, limb)
        } else {
            (low.madd_high(limb, limb) + mixed).shl(1)
        }
    }

    /// Folds columns `N..2N` onto columns `0..N`. The upper ones go first: they have further to go.
    #[inline(always)]
    fn fold<const SQUARE: bool>(a: &[V; N], b: &[V; N]) -> [V; N] {
        reuse!(a[0].cpu(), {
            let wrap = a[0].constant(Self::WRAP).barrier();
            let upper = array!(N, |k| Self::column::<SQUARE>(a, b, k + N).mul64(wrap));
            array!(N, |k| Self::column::<SQUARE>(a, b, k) + upper[k])
        })
    }
}

impl<F: PseudoMersenne, V: Lanes52, const N: usize> Layout for Radix52<F, V, N> {
    type Field = F;
    type Vector = V;
    type Array = [V; N];
    type Factors = [V; N];

    const MULTIPLIER_BITS: u32 = 52;
    const COUNT: usize = N;
    const CARRIES_SMALL: bool = true;
    const WRAP: u64 = (F::OFFSET as u64) << (N as u32 * Self::RADIX - F::BITS);

    #[inline(always)]
    fn position(index: usize) -> u32 {
        index as u32 * Self::RADIX
    }

    #[inline(always)]
    fn filled(limb: V) -> [V; N] {
        crate::repeat(limb)
    }

    #[inline(always)]
    fn mul(a: &[V; N], b: &[V; N]) -> [V; N] {
        Self::fold::<false>(a, b)
    }

    #[inline(always)]
    fn square(a: &[V; N]) -> [V; N] {
        Self::fold::<true>(a, &array!(N, |i| if Self::GAP > 1 { a[i] + a[i] } else { a[i] }))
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
