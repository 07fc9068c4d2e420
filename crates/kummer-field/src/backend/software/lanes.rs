//! The lane primitives on arrays.

use super::{Avx2, Avx512, Ifma};
use crate::Mask;
use crate::backend::{Lanes, Lanes32, Lanes52, Token};
use core::array::from_fn;

/// `N` lanes.
#[derive(Clone, Copy)]
pub struct SoftLanes<C, const N: usize>([u64; N], C);

impl<C: Token, const N: usize> SoftLanes<C, N> {
    #[inline(always)]
    fn each(self, lane: impl Fn(usize) -> u64) -> Self {
        let mut lanes = [0; N];
        let mut i = 0;
        while i < N {
            (lanes[i], i) = (lane(i), i + 1);
        }
        Self(lanes, self.1)
    }
}

/// Not generic, so that the primitives are compiled once, and optimised whatever their callers are.
macro_rules! lanes {
    ($token:ty, $count:literal) => {
        crate::impl_operators! {
            #[inline(never)] [] SoftLanes<$token, $count>:
            Add::add(self, other) => self.each(|i| self.0[i].wrapping_add(other.0[i]));
            Sub::sub(self, other) => self.each(|i| self.0[i].wrapping_sub(other.0[i]));
            BitAnd::bitand(self, other) => self.each(|i| self.0[i] & other.0[i]);
            BitOr::bitor(self, other) => self.each(|i| self.0[i] | other.0[i]);
            BitXor::bitxor(self, other) => self.each(|i| self.0[i] ^ other.0[i]);
        }

        impl Lanes for SoftLanes<$token, $count> {
            type Cpu = $token;
            const COUNT: usize = $count;

            #[inline(always)]
            fn cpu(self) -> $token {
                self.1
            }

            #[inline(never)]
            fn splat(cpu: $token, value: u64) -> Self {
                Self([value; $count], cpu)
            }

            #[inline(never)]
            fn load(cpu: $token, values: &[u64]) -> Self {
                Self(from_fn(|i| values[i]), cpu)
            }

            #[inline(never)]
            fn to_array(self) -> [u64; 8] {
                from_fn(|i| self.0.get(i).copied().unwrap_or(0))
            }

            #[inline(never)]
            fn shl(self, bits: u32) -> Self {
                self.each(|i| self.0[i].unbounded_shl(bits))
            }

            #[inline(never)]
            fn shr(self, bits: u32) -> Self {
                self.each(|i| self.0[i].unbounded_shr(bits))
            }

            #[inline(never)]
            fn shr_each(self, bits: Self) -> Self {
                self.each(|i| self.0[i].unbounded_shr(bits.0[i].min(64) as u32))
            }

            #[inline(never)]
            fn mul32(self, other: Self) -> Self {
                self.each(|i| u64::from(self.0[i] as u32) * u64::from(other.0[i] as u32))
            }

            #[inline(never)]
            fn permute(self, order: [u8; 8]) -> Self {
                self.each(|i| self.0[usize::from(order[i])])
            }

            #[inline(never)]
            fn permute_either(self, condition: Mask, if_true: [u8; 8], if_false: [u8; 8]) -> Self {
                self.permute(if condition.holds_vartime() { if_true } else { if_false })
            }

            #[inline(never)]
            fn permute_by(self, indices: Self) -> Self {
                self.each(|i| self.0[indices.0[i] as usize])
            }

            #[inline(never)]
            fn blend(self, lanes: u8, other: Self) -> Self {
                self.each(|i| if lanes >> i & 1 == 1 { other.0[i] } else { self.0[i] })
            }

            #[inline(never)]
            fn equal(self, other: Self) -> Self {
                self.each(|i| if self.0[i] == other.0[i] { u64::MAX } else { 0 })
            }

            /// The instructions differ on anything but a lane mask, so that is refused.
            #[inline(never)]
            fn select(self, if_true: Self, if_false: Self) -> Self {
                self.each(|i| match self.0[i] {
                    0 => if_false.0[i],
                    u64::MAX => if_true.0[i],
                    _ => panic!("not a lane mask"),
                })
            }

            #[inline(always)]
            fn barrier(self) -> Self {
                self
            }

            #[inline(never)]
            fn low_bits(self, bits: u32) -> Self {
                self.each(|i| self.0[i] & ((1 << bits) - 1))
            }
        }
    };
}
lanes!(Ifma, 2);
lanes!(Avx2, 4);
lanes!(Avx512, 8);

impl<C: Token> SoftLanes<C, 4> {
    #[inline(always)]
    fn half(self, index: usize) -> u32 {
        (self.0[index / 2] >> (index % 2 * 32)) as u32
    }

    #[inline(always)]
    fn each_half(self, half: impl Fn(usize) -> u32) -> Self {
        self.each(|i| u64::from(half(2 * i + 1)) << 32 | u64::from(half(2 * i)))
    }
}

impl Lanes32 for SoftLanes<Avx2, 4> {
    #[inline(never)]
    fn pack(self, high: Self) -> Self {
        self.each_half(|i| [self, high][i % 2].half(i & !1))
    }

    #[inline(never)]
    fn add32(self, other: Self) -> Self {
        self.each_half(|i| self.half(i).wrapping_add(other.half(i)))
    }

    #[inline(never)]
    fn sub32(self, other: Self) -> Self {
        self.each_half(|i| self.half(i).wrapping_sub(other.half(i)))
    }

    #[inline(never)]
    fn permute32(self, order: [u8; 8]) -> Self {
        self.each_half(|i| self.half(order[i].into()))
    }

    #[inline(never)]
    fn permute32_either(self, condition: Mask, if_true: [u8; 8], if_false: [u8; 8]) -> Self {
        self.permute32(if condition.holds_vartime() { if_true } else { if_false })
    }
}

const LOW_52: u64 = (1 << 52) - 1;

/// The multiplier reads 52 bits of each factor, and ignores the rest.
#[inline(always)]
fn product_52(a: u64, b: u64) -> u128 {
    u128::from(a & LOW_52) * u128::from(b & LOW_52)
}

macro_rules! lanes52 {
    ($lanes:ty) => {
        impl Lanes52 for $lanes {
            #[inline(never)]
            fn madd_low(self, a: Self, b: Self) -> Self {
                self.each(|i| self.0[i].wrapping_add(product_52(a.0[i], b.0[i]) as u64 & LOW_52))
            }

            #[inline(never)]
            fn madd_high(self, a: Self, b: Self) -> Self {
                self.each(|i| self.0[i].wrapping_add((product_52(a.0[i], b.0[i]) >> 52) as u64))
            }

            #[inline(never)]
            fn mul64(self, other: Self) -> Self {
                self.each(|i| self.0[i].wrapping_mul(other.0[i]))
            }

            #[inline(never)]
            fn look_up(self, other: Self, indices: Self) -> Self {
                self.each(|i| {
                    [self.0, other.0].as_flattened()[indices.0[i] as usize % (2 * Self::COUNT)]
                })
            }
        }
    };
}
lanes52!(SoftLanes<Ifma, 2>);
lanes52!(SoftLanes<Avx512, 8>);
