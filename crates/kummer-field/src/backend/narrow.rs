//! Vectors of 32-bit lanes, for a multiplier that reads those and writes 64-bit lanes.
//!
//! On such a CPU a sum of carried limbs takes half of the instructions that a sum of products does.

use super::lanes::{Cpu, Lanes, Lanes32};
use crate::{Mask, array};
use core::ops::{Add, Sub};

/// Four lanes of 32 bits. `+` and `-` wrap in each lane.
pub trait NarrowLanes: Copy + Add<Output = Self> + Sub<Output = Self> {
    /// Four lanes of 64 bits.
    type Wide: Lanes32;

    /// The token that this vector's existence implies.
    fn cpu(self) -> Cpu<Self::Wide>;

    /// The vector with these lanes.
    fn load(cpu: Cpu<Self::Wide>, values: [u32; 4]) -> Self;

    /// The low `bits` bits of each lane: from 1 to 32.
    fn low_bits(wide: Self::Wide, bits: u32) -> Self;

    /// What lies above the low `bits` bits of each lane, wrapped.
    fn high_bits(wide: Self::Wide, bits: u32) -> Self;

    /// The same lanes.
    fn widen(self) -> Self::Wide;

    /// The whole products.
    fn mul(self, other: Self) -> Self::Wide;

    /// `sum`, with the products added to its first or its second `pair` of lanes; or, if they are
    /// the first, in place of that pair. Such products run in the order in which they are written.
    #[inline(always)]
    fn accumulate(self, other: Self, sum: Self::Wide, pair: usize, is_first: bool) -> Self::Wide {
        let (lanes, zero) = (0b11 << (2 * pair), sum.constant(0));
        let products = self.mul(other);
        if is_first { sum.blend(lanes, products) } else { sum + zero.blend(lanes, products) }
    }

    /// The products, wrapped.
    fn mul_low(self, other: Self) -> Self;

    /// Each lane shifted left, by under 32 bits.
    fn shl(self, bits: u32) -> Self;

    /// Each even lane changes places with the next.
    fn swap_pairs(self) -> Self;

    /// Of the eight lanes of `table`, those of one of two lists, chosen in constant time.
    fn gather_either(
        table: [Self; 2],
        condition: Mask,
        if_true: [u8; 4],
        if_false: [u8; 4],
    ) -> Self;

    /// The same for the lanes of one vector.
    #[inline(always)]
    fn permute_either(self, condition: Mask, if_true: [u8; 4], if_false: [u8; 4]) -> Self {
        Self::gather_either([self; 2], condition, if_true, if_false)
    }

    /// `other` in the lanes whose bit is set in `lanes`, and `self` in the rest.
    fn blend(self, lanes: u8, other: Self) -> Self;

    /// Lane `i` is lane `order[i]` of `self`.
    #[inline(always)]
    fn permute(self, order: [u8; 4]) -> Self {
        self.permute_either(Mask::TRUE, order, order)
    }

    /// See [`Lanes::barrier`](super::Lanes::barrier).
    fn barrier(self) -> Self;

    /// See [`Lanes32::ordered_barrier`].
    #[inline(always)]
    fn ordered_barrier(self) -> Self {
        self
    }
}

/// Narrow lanes in the low halves of wide ones, for software and proofs.
///
/// What would wrap stays in the high half, which no operation here moves down. A proof refuses it
/// as a factor.
#[derive(Clone, Copy)]
pub struct Spread<V>(pub V);

crate::impl_operators! {
    #[inline(always)] [V: Lanes32] Spread<V>:
    Add::add(self, other) => Self(self.0 + other.0);
    Sub::sub(self, other) => Self(self.0 - other.0);
}

impl<V: Lanes32> NarrowLanes for Spread<V> {
    type Wide = V;

    #[inline(always)]
    fn cpu(self) -> V::Cpu {
        self.0.cpu()
    }

    #[inline(always)]
    fn load(cpu: V::Cpu, values: [u32; 4]) -> Self {
        Self(V::load(cpu, &values.map(u64::from)))
    }

    #[inline(always)]
    fn low_bits(wide: V, bits: u32) -> Self {
        Self(wide.low_bits(bits))
    }

    #[inline(always)]
    fn high_bits(wide: V, bits: u32) -> Self {
        Self(wide.shr(bits))
    }

    #[inline(always)]
    fn widen(self) -> V {
        self.0.mul32(self.0.constant(1))
    }

    #[inline(always)]
    fn mul(self, other: Self) -> V {
        self.0.mul32(other.0)
    }

    #[inline(always)]
    fn mul_low(self, other: Self) -> Self {
        Self(self.mul(other))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(self.0.shl(bits))
    }

    #[inline(always)]
    fn swap_pairs(self) -> Self {
        Self(self.0.permute([1, 0, 3, 2, 0, 0, 0, 0]))
    }

    fn gather_either(
        table: [Self; 2],
        condition: Mask,
        if_true: [u8; 4],
        if_false: [u8; 4],
    ) -> Self {
        let [if_true, if_false] = [if_true, if_false].map(|lanes| {
            let order = array!(8, |i| lanes[i % 4] % 4);
            let from_second = (0..4).map(|i| (lanes[i] / 4) << i).sum();
            table[0].0.permute(order).blend(from_second, table[1].0.permute(order))
        });
        Self(V::from_mask(if_true.cpu(), condition).select(if_true, if_false))
    }

    #[inline(always)]
    fn blend(self, lanes: u8, other: Self) -> Self {
        Self(self.0.blend(lanes, other.0))
    }

    #[inline(always)]
    fn barrier(self) -> Self {
        self
    }
}
