//! The lane primitives on 128-bit IFMA: SSE2's intrinsics, and `asm!` for what is newer.

use super::intrinsic::{intrinsic, register};
use super::tokens::Ifma;
use crate::Mask;
use crate::backend::{Lanes, Lanes52};
use core::arch::{asm, x86_64::*};

/// Two lanes. If `IN_LOOP`, their token's `outline!` inlines intrinsics; those can read memory and
/// use all 32 registers, as `asm!` cannot.
#[derive(Clone, Copy)]
pub struct Pair<const IN_LOOP: bool>(__m128i);

// SSE2 needs no target feature, so these and the shifts can be simplified before they are inlined.
crate::impl_operators! {
    #[inline] [const IN_LOOP: bool] Pair<IN_LOOP>:
    Add::add(self, other) => intrinsic!(_mm_add_epi64(self.0, other.0));
    Sub::sub(self, other) => intrinsic!(_mm_sub_epi64(self.0, other.0));
    BitAnd::bitand(self, other) => intrinsic!(_mm_and_si128(self.0, other.0));
    BitOr::bitor(self, other) => intrinsic!(_mm_or_si128(self.0, other.0));
    BitXor::bitxor(self, other) => intrinsic!(_mm_xor_si128(self.0, other.0));
}

/// An instruction on `{a}` and `{b}` that writes `{r}`, which may start with a value. The other form
/// of it is for a loop, and for MemorySanitizer, which cannot follow a secret through `asm!`.
macro_rules! instruction {
    ($text:literal, $a:expr, $b:expr, $(r = $first:expr,)? or $followed:expr) => {{
        if const { IN_LOOP || cfg!(kummer_msan) } {
            return $followed;
        }
        let result;
        // SAFETY: the caller holds a `Pair`, which proves the instruction. It touches only its operands.
        unsafe { instruction!(@ $text, $a.0, $b.0, result $(, $first.0)?) };
        Self(result)
    }};
    (@ $text:literal, $a:expr, $b:expr, $result:ident) => {
        asm!($text, r = lateout(xmm_reg) $result, a = in(xmm_reg) $a, b = in(xmm_reg) $b,
            options(pure, nomem, nostack, preserves_flags))
    };
    (@ $text:literal, $a:expr, $b:expr, $result:ident, $first:expr) => {
        asm!($text, r = inlateout(xmm_reg) $first => $result, a = in(xmm_reg) $a, b = in(xmm_reg) $b,
            options(pure, nomem, nostack, preserves_flags))
    };
}

#[inline]
#[target_feature(enable = "avx512f,avx512vl")]
fn barrier_in_loop(mut vector: __m128i) -> __m128i {
    // SAFETY: the template is a comment, so no instruction runs.
    unsafe {
        asm!("/* {0:x} */", inout(zmm_reg) vector, options(pure, nomem, nostack, preserves_flags));
    }
    vector
}

impl<const IN_LOOP: bool> Lanes for Pair<IN_LOOP> {
    register!(Ifma<IN_LOOP>, 2 lanes in __m128i, _mm_set1_epi64x);

    #[inline]
    fn shl(self, bits: u32) -> Self {
        intrinsic!(_mm_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32)))
    }

    #[inline]
    fn low_bits(self, bits: u32) -> Self {
        self & self.constant((1 << bits) - 1)
    }

    #[inline]
    fn shr(self, bits: u32) -> Self {
        intrinsic!(_mm_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32)))
    }

    #[inline(always)]
    fn shr_each(self, bits: Self) -> Self {
        instruction!("vpsrlvq {r}, {a}, {b}", self, bits, or intrinsic!(_mm_srlv_epi64(self.0, bits.0)))
    }

    #[inline(always)]
    fn mul32(self, other: Self) -> Self {
        intrinsic!(_mm_mul_epu32(self.0, other.0))
    }

    #[inline(always)]
    fn permute(self, order: [u8; 8]) -> Self {
        match (order[0] % 2, order[1] % 2) {
            (0, 0) => intrinsic!(_mm_shuffle_epi32::<0x44>(self.0)),
            (0, _) => self,
            (_, 0) => intrinsic!(_mm_shuffle_epi32::<0x4E>(self.0)),
            (_, _) => intrinsic!(_mm_shuffle_epi32::<0xEE>(self.0)),
        }
    }

    #[inline(always)]
    fn permute_either(self, condition: Mask, if_true: [u8; 8], if_false: [u8; 8]) -> Self {
        Self::from_mask(self.cpu(), condition).select(self.permute(if_true), self.permute(if_false))
    }

    #[inline(always)]
    fn permute_by(self, indices: Self) -> Self {
        instruction!("vpermilpd {r}, {a}, {b}", self, (indices + indices),
            or indices.equal(self.constant(0)).select(self.permute([0; 8]), self.permute([1; 8])))
    }

    #[inline(always)]
    fn blend(self, lanes: u8, other: Self) -> Self {
        let [low, high] =
            [[self, other][usize::from(lanes & 1)], [self, other][usize::from(lanes >> 1 & 1)]];
        intrinsic!(_mm_castpd_si128(_mm_move_sd(_mm_castsi128_pd(high.0), _mm_castsi128_pd(low.0))))
    }

    #[inline(always)]
    fn equal(self, other: Self) -> Self {
        let halves = intrinsic!(_mm_cmpeq_epi32(self.0, other.0));
        (halves & intrinsic!(_mm_shuffle_epi32::<0xB1>(halves.0))).barrier()
    }

    #[inline(always)]
    fn select(self, if_true: Self, if_false: Self) -> Self {
        instruction!("vpternlogq {r}, {a}, {b}, 0xD8", if_true, self, r = if_false,
            or if_false ^ (self & (if_true ^ if_false)))
    }

    #[inline(always)]
    fn barrier(self) -> Self {
        if cfg!(kummer_msan) {
            return crate::taint::spread(self);
        }
        if const { IN_LOOP } {
            return intrinsic!(barrier_in_loop(self.0));
        }
        let mut vector = self.0;
        // SAFETY: the template is a comment, so no instruction runs.
        unsafe {
            asm!("/* {0} */", inout(xmm_reg) vector, options(pure, nomem, nostack, preserves_flags));
        }
        Self(vector)
    }
}

impl<const IN_LOOP: bool> Lanes52 for Pair<IN_LOOP> {
    #[inline(always)]
    fn madd_low(self, a: Self, b: Self) -> Self {
        instruction!("vpmadd52luq {r}, {a}, {b}", a, b, r = self,
            or intrinsic!(_mm_madd52lo_epu64(self.0, a.0, b.0)))
    }

    #[inline(always)]
    fn madd_high(self, a: Self, b: Self) -> Self {
        instruction!("vpmadd52huq {r}, {a}, {b}", a, b, r = self,
            or intrinsic!(_mm_madd52hi_epu64(self.0, a.0, b.0)))
    }

    #[inline(always)]
    fn mul64(self, other: Self) -> Self {
        instruction!("vpmullq {r}, {a}, {b}", self, other, or intrinsic!(_mm_mullo_epi64(self.0, other.0)))
    }

    #[inline(always)]
    fn look_up(self, other: Self, indices: Self) -> Self {
        let (is_in_self, lanes) =
            ((indices & self.constant(2)).equal(self.constant(0)), indices.low_bits(1));
        is_in_self.select(self.permute_by(lanes), other.permute_by(lanes))
    }
}
