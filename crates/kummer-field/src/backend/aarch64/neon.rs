//! The lane primitives on NEON.

use crate::backend::{Lanes, Lanes32, NarrowLanes, Token};
use crate::{Mask, array};
use core::arch::{aarch64::*, asm};
use core::mem::transmute;

/// The token. This module is compiled only for targets on which every CPU has NEON.
#[derive(Clone, Copy)]
pub struct Neon;

impl Token for Neon {
    #[inline(always)]
    fn outline<R>(self, body: impl FnOnce() -> R) -> R {
        fn neon<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        neon(body)
    }
}

/// Four lanes of 64 bits, in two registers.
#[derive(Clone, Copy)]
pub struct Wide([uint64x2_t; 2]);

/// Four lanes of 32 bits, in one register.
#[derive(Clone, Copy)]
pub struct Narrow(uint32x4_t);

macro_rules! neon {
    ($call:expr) => {
        // SAFETY: the target has NEON. No intrinsic passed here takes a pointer.
        unsafe { $call }
    };
}

/// A [`Wide`] from an expression for its register `i`.
macro_rules! each {
    (|$i:pat_param| $call:expr) => {
        Wide(array!(2, |$i| neon!($call)))
    };
}

macro_rules! barrier {
    ($register:expr $(, $pure:ident)?) => {{
        let mut register = $register;
        // SAFETY: the template is a comment, so no instruction runs.
        unsafe {
            asm!("/* {0:v} */", inout(vreg) register, options($($pure,)? nomem, nostack, preserves_flags));
        }
        register
    }};
}

/// Given intrinsics, LLVM moves upper lanes down before it multiplies them, and spills the copies.
macro_rules! multiply {
    ($name:literal, $lanes:literal, $a:ident, $b:ident, $($pure:ident,)? [$direction:tt $sum:ident]) => {
        // SAFETY: the target has NEON, and the instruction touches only these registers.
        unsafe {
            asm!(
                concat!($name, " {:v}.2d, {:v}.", $lanes, ", {:v}.", $lanes),
                $direction(vreg) $sum, in(vreg) $a.0, in(vreg) $b.0,
                options($($pure,)? nomem, nostack, preserves_flags),
            )
        }
    };
}

crate::impl_operators! {
    #[inline(always)] [] Wide:
    Add::add(self, other) => each!(|i| vaddq_u64(self.0[i], other.0[i]));
    Sub::sub(self, other) => each!(|i| vsubq_u64(self.0[i], other.0[i]));
    BitAnd::bitand(self, other) => each!(|i| vandq_u64(self.0[i], other.0[i]));
    BitOr::bitor(self, other) => each!(|i| vorrq_u64(self.0[i], other.0[i]));
    BitXor::bitxor(self, other) => each!(|i| veorq_u64(self.0[i], other.0[i]));
}

crate::impl_operators! {
    #[inline(always)] [] Narrow:
    Add::add(self, other) => Self(neon!(vaddq_u32(self.0, other.0)));
    Sub::sub(self, other) => Self(neon!(vsubq_u32(self.0, other.0)));
}

/// The indices with which `tbl` gathers these 32-bit lanes.
#[inline(always)]
fn bytes_of(lanes: [u8; 4]) -> Narrow {
    Narrow::load(Neon, array!(4, |i| 0x0302_0100 + 0x0404_0404 * lanes[i] as u32))
}

/// Shown constant indices, LLVM would replace one `tbl` by several moves.
#[inline(always)]
fn bytes_of_either(condition: Mask, if_true: [u8; 4], if_false: [u8; 4]) -> Narrow {
    let (if_true, if_false) = (bytes_of(if_true).0, bytes_of(if_false).0);
    Narrow(neon!(vbslq_u32(vdupq_n_u32(condition.wide() as u32), if_true, if_false))).barrier()
}

/// `tbl`, whose time does not depend on the indices.
#[inline(always)]
fn gather(table: [Narrow; 2], bytes: Narrow) -> Narrow {
    let [low, high] = array!(2, |i| neon!(vreinterpretq_u8_u32(table[i].0)));
    let table = uint8x16x2_t(low, high);
    Narrow(neon!(vreinterpretq_u32_u8(vqtbl2q_u8(table, vreinterpretq_u8_u32(bytes.0)))))
}

impl Wide {
    #[inline(always)]
    fn halves(self) -> [Narrow; 2] {
        array!(2, |i| Narrow(neon!(vreinterpretq_u32_u64(self.0[i]))))
    }

    #[inline(always)]
    fn from_halves(halves: [Narrow; 2]) -> Self {
        each!(|i| vreinterpretq_u64_u32(halves[i].0))
    }

    /// The low half of each lane. All products of one factor share the instruction.
    #[inline(always)]
    fn narrow(self) -> Narrow {
        let [low, high] = self.halves();
        Narrow(neon!(vuzp1q_u32(low.0, high.0))).barrier()
    }

    /// Lane `first` of `self`, and lane `second` of `other`.
    #[inline(always)]
    fn pair(self, first: u8, other: Self, second: u8) -> uint64x2_t {
        let a = if first < 2 { self.0[0] } else { self.0[1] };
        let b = if second < 2 { other.0[0] } else { other.0[1] };
        neon!(match (first % 2, second % 2) {
            (0, 0) => vzip1q_u64(a, b),
            (0, _) => vcombine_u64(vget_low_u64(a), vget_high_u64(b)),
            (_, 0) => vextq_u64::<1>(a, b),
            _ => vzip2q_u64(a, b),
        })
    }
}

impl Lanes for Wide {
    type Cpu = Neon;
    const COUNT: usize = 4;

    #[inline(always)]
    fn cpu(self) -> Neon {
        Neon
    }

    #[inline(always)]
    fn splat(_: Neon, value: u64) -> Self {
        each!(|_| vdupq_n_u64(value))
    }

    #[inline(always)]
    fn load(_: Neon, values: &[u64]) -> Self {
        let values = &values[..4];
        // SAFETY: the target has NEON, and the slice has the 32 bytes that are read.
        Self(array!(2, |i| unsafe { vld1q_u64(values.as_ptr().add(2 * i)) }))
    }

    #[inline(always)]
    fn to_array(self) -> [u64; 8] {
        // SAFETY: both types are 32 bytes, of which every pattern is valid.
        let [a, b, c, d]: [u64; 4] = unsafe { transmute(self.0) };
        [a, b, c, d, 0, 0, 0, 0]
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        each!(|i| vshlq_u64(self.0[i], vdupq_n_s64(bits as i64)))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        each!(|i| vshlq_u64(self.0[i], vdupq_n_s64(-(bits as i64))))
    }

    #[inline(always)]
    fn shr_each(self, bits: Self) -> Self {
        each!(|i| vshlq_u64(self.0[i], vnegq_s64(vreinterpretq_s64_u64(bits.0[i]))))
    }

    #[inline(always)]
    fn mul32(self, other: Self) -> Self {
        let (a, b) = (self.narrow().0, other.narrow().0);
        Self(neon!([vmull_u32(vget_low_u32(a), vget_low_u32(b)), vmull_high_u32(a, b)]))
    }

    #[inline(always)]
    fn permute(self, order: [u8; 8]) -> Self {
        Self(array!(2, |i| self.pair(order[2 * i], self, order[2 * i + 1])))
    }

    #[inline(always)]
    fn permute_either(self, condition: Mask, if_true: [u8; 8], if_false: [u8; 8]) -> Self {
        let [if_true, if_false] =
            array!(2, |which| array!(8, |i| 2 * [if_true, if_false][which][i / 2] + i as u8 % 2));
        self.permute32_either(condition, if_true, if_false)
    }

    #[inline(always)]
    fn permute_by(self, indices: Self) -> Self {
        let first_bytes = indices.shl(3).halves();
        let bytes = array!(2, |i| gather(
            first_bytes,
            Narrow::load(Neon, {
                let (low, high) = (0x1010_1010 * i as u32, 0x1010_1010 * i as u32 + 0x0808_0808);
                [low, low, high, high]
            })
        ) + bytes_of([0, 1, 0, 1]));
        Self::from_halves(array!(2, |i| gather(self.halves(), bytes[i])))
    }

    #[inline(always)]
    fn blend(self, lanes: u8, other: Self) -> Self {
        let source = array!(4, |i| if lanes >> i & 1 == 1 { other } else { self });
        Self(array!(2, |i| source[2 * i].pair(2 * i as u8, source[2 * i + 1], 2 * i as u8 + 1)))
    }

    #[inline(always)]
    fn equal(self, other: Self) -> Self {
        each!(|i| vceqq_u64(self.0[i], other.0[i])).barrier()
    }

    #[inline(always)]
    fn select(self, if_true: Self, if_false: Self) -> Self {
        each!(|i| vbslq_u64(self.0[i], if_true.0[i], if_false.0[i]))
    }

    #[inline(always)]
    fn barrier(self) -> Self {
        Self(array!(2, |i| barrier!(self.0[i], pure)))
    }
}

impl Lanes32 for Wide {
    #[inline(always)]
    fn pack(self, high: Self) -> Self {
        let (low, high) = (self.halves(), high.halves());
        Self::from_halves(array!(2, |i| Narrow(neon!(vtrn1q_u32(low[i].0, high[i].0)))))
    }

    #[inline(always)]
    fn ordered_barrier(self) -> Self {
        Self(array!(2, |i| barrier!(self.0[i])))
    }

    #[inline(always)]
    fn add32(self, other: Self) -> Self {
        Self::from_halves(array!(2, |i| self.halves()[i] + other.halves()[i]))
    }

    #[inline(always)]
    fn sub32(self, other: Self) -> Self {
        Self::from_halves(array!(2, |i| self.halves()[i] - other.halves()[i]))
    }

    #[inline(always)]
    fn permute32(self, order: [u8; 8]) -> Self {
        Self::from_halves(array!(2, |i| {
            gather(self.halves(), bytes_of(array!(4, |j| order[4 * i + j])).barrier())
        }))
    }

    #[inline(always)]
    fn permute32_either(self, condition: Mask, if_true: [u8; 8], if_false: [u8; 8]) -> Self {
        Self::from_halves(array!(2, |i| {
            let (if_true, if_false) =
                (array!(4, |j| if_true[4 * i + j]), array!(4, |j| if_false[4 * i + j]));
            Narrow::gather_either(self.halves(), condition, if_true, if_false)
        }))
    }
}

impl NarrowLanes for Narrow {
    type Wide = Wide;

    #[inline(always)]
    fn cpu(self) -> Neon {
        Neon
    }

    #[inline(always)]
    fn load(_: Neon, values: [u32; 4]) -> Self {
        // SAFETY: both types are 16 bytes, of which every pattern is valid.
        Self(unsafe { transmute::<[u32; 4], uint32x4_t>(values) })
    }

    #[inline(always)]
    fn low_bits(wide: Wide, bits: u32) -> Self {
        Self(neon!(vandq_u32(wide.narrow().0, vdupq_n_u32(u32::MAX >> (32 - bits)))))
    }

    #[inline(always)]
    fn high_bits(wide: Wide, bits: u32) -> Self {
        let [low, high] = wide.shr(bits).0;
        Self(neon!(vmovn_high_u64(vmovn_u64(low), high)))
    }

    #[inline(always)]
    fn widen(self) -> Wide {
        Wide(neon!([vmovl_u32(vget_low_u32(self.0)), vmovl_high_u32(self.0)]))
    }

    #[inline(always)]
    fn mul(self, other: Self) -> Wide {
        let (low, high);
        multiply!("umull", "2s", self, other, pure, [lateout low]);
        multiply!("umull2", "4s", self, other, pure, [lateout high]);
        Wide([low, high])
    }

    #[inline(always)]
    fn accumulate(self, other: Self, sum: Wide, pair: usize, is_first: bool) -> Wide {
        let [mut low, mut high] = sum.0;
        match (pair, is_first) {
            (0, true) => multiply!("umull", "2s", self, other, [lateout low]),
            (0, false) => multiply!("umlal", "2s", self, other, [inout low]),
            (_, true) => multiply!("umull2", "4s", self, other, [lateout high]),
            (_, false) => multiply!("umlal2", "4s", self, other, [inout high]),
        }
        Wide([low, high])
    }

    #[inline(always)]
    fn mul_low(self, other: Self) -> Self {
        Self(neon!(vmulq_u32(self.0, other.0)))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(neon!(vshlq_u32(self.0, vdupq_n_s32(bits as i32))))
    }

    #[inline(always)]
    fn swap_pairs(self) -> Self {
        Self(neon!(vrev64q_u32(self.0)))
    }

    #[inline(always)]
    fn gather_either(
        table: [Self; 2],
        condition: Mask,
        if_true: [u8; 4],
        if_false: [u8; 4],
    ) -> Self {
        gather(table, bytes_of_either(condition, if_true, if_false))
    }

    #[inline(always)]
    fn permute_either(self, condition: Mask, if_true: [u8; 4], if_false: [u8; 4]) -> Self {
        let bytes = bytes_of_either(condition, if_true, if_false);
        Self(neon!(vreinterpretq_u32_u8(vqtbl1q_u8(
            vreinterpretq_u8_u32(self.0),
            vreinterpretq_u8_u32(bytes.0)
        ))))
    }

    #[inline(always)]
    fn blend(self, lanes: u8, other: Self) -> Self {
        let mask = Self::load(Neon, array!(4, |i| u32::MAX * (lanes >> i & 1) as u32)).barrier();
        let mut lanes = self.0;
        // SAFETY: the target has NEON, and the instruction touches only these registers. Given the
        // intrinsic, LLVM inverts the mask outside the loop and spends three instructions.
        unsafe {
            asm!("bit {:v}.16b, {:v}.16b, {:v}.16b", inout(vreg) lanes, in(vreg) other.0, in(vreg) mask.0,
                options(pure, nomem, nostack, preserves_flags));
        }
        Self(lanes)
    }

    #[inline(always)]
    fn barrier(self) -> Self {
        Self(barrier!(self.0, pure))
    }

    #[inline(always)]
    fn ordered_barrier(self) -> Self {
        Self(barrier!(self.0))
    }
}
