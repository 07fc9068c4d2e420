//! The lane primitives on AVX2.

use super::intrinsic::{intrinsic, operators, register, sequences};
use super::tokens::Avx2;
use crate::backend::{Lanes, Lanes32};
use crate::{Mask, array};
use core::arch::{asm, x86_64::*};

#[derive(Clone, Copy)]
pub struct Ymm(__m256i);

operators!([] Ymm: Add add _mm256_add_epi64, Sub sub _mm256_sub_epi64, BitAnd bitand _mm256_and_si256,
    BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256);

#[inline]
#[target_feature(enable = "avx2")]
fn barrier(mut vector: __m256i) -> __m256i {
    if cfg!(kummer_msan) {
        return crate::taint::spread(vector);
    }
    // SAFETY: the template is a comment, so no instruction runs.
    unsafe {
        asm!("/* {0} */", inout(ymm_reg) vector, options(pure, nomem, nostack, preserves_flags));
    }
    vector
}

#[inline]
#[target_feature(enable = "avx2")]
fn ordered_barrier(mut vector: __m256i) -> __m256i {
    // SAFETY: the template is a comment, so no instruction runs.
    unsafe {
        asm!("/* {0} */", inout(ymm_reg) vector, options(nomem, nostack, preserves_flags));
    }
    vector
}

sequences! {
    "avx2";

    /// A shuffle of halves by the bytes of `order`.
    fn order32(order: i64) -> __m256i {
        _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(order))
    }

    /// The shuffle of halves that moves whole lanes by the low bytes of `order`.
    fn order64(order: i64) -> __m256i {
        let lanes = _mm256_cvtepu8_epi64(_mm_cvtsi64_si128(order));
        let low = _mm256_slli_epi64::<1>(lanes);
        let doubled = _mm256_or_si256(low, _mm256_slli_epi64::<33>(lanes));
        _mm256_or_si256(doubled, _mm256_set1_epi64x(1 << 32))
    }

    fn permute64(vector: __m256i, order: i64) -> __m256i {
        _mm256_permutevar8x32_epi32(vector, order64(order))
    }

    fn permute64_by(vector: __m256i, lanes: __m256i) -> __m256i {
        let low = barrier(_mm256_slli_epi64::<1>(lanes));
        let doubled = _mm256_or_si256(low, _mm256_slli_epi64::<33>(lanes));
        _mm256_permutevar8x32_epi32(vector, _mm256_or_si256(doubled, _mm256_set1_epi64x(1 << 32)))
    }

    /// `other` in the lanes whose bit is set in `lanes`.
    fn blend64(vector: __m256i, lanes: u8, other: __m256i) -> __m256i {
        let bits = _mm256_setr_epi64x(1, 2, 4, 8);
        let chosen = _mm256_and_si256(_mm256_set1_epi64x(lanes.into()), bits);
        _mm256_blendv_epi8(vector, other, _mm256_cmpeq_epi64(chosen, bits))
    }

    fn shift_left(vector: __m256i, bits: u32) -> __m256i {
        _mm256_sllv_epi64(vector, _mm256_set1_epi64x(bits.into()))
    }

    fn shift_right(vector: __m256i, bits: u32) -> __m256i {
        _mm256_srlv_epi64(vector, _mm256_set1_epi64x(bits.into()))
    }

    fn and_word(vector: __m256i, word: u64) -> __m256i {
        _mm256_and_si256(vector, _mm256_set1_epi64x(word as i64))
    }
}

impl Ymm {
    /// The halves in one of two orders, chosen in constant time.
    #[inline(always)]
    fn shuffle_either(self, condition: Mask, if_true: Self, if_false: Self) -> Self {
        let order = if_false ^ (Self::from_mask(self.cpu(), condition) & (if_true ^ if_false));
        intrinsic!(_mm256_permutevar8x32_epi32(self.0, order.0))
    }
}

impl Lanes for Ymm {
    register!(Avx2, 4 lanes in __m256i, _mm256_set1_epi64x);

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        intrinsic!(shift_left(self.0, bits))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        intrinsic!(shift_right(self.0, bits))
    }

    #[inline(always)]
    fn low_bits(self, bits: u32) -> Self {
        intrinsic!(and_word(self.0, (1 << bits) - 1))
    }

    #[inline(always)]
    fn shr_each(self, bits: Self) -> Self {
        intrinsic!(_mm256_srlv_epi64(self.0, bits.0))
    }

    #[inline(always)]
    fn mul32(self, other: Self) -> Self {
        intrinsic!(_mm256_mul_epu32(self.0, other.0))
    }

    #[inline(always)]
    fn permute(self, order: [u8; 8]) -> Self {
        intrinsic!(permute64(self.0, i64::from_le_bytes(order)))
    }

    #[inline(always)]
    fn permute_either(self, condition: Mask, if_true: [u8; 8], if_false: [u8; 8]) -> Self {
        let if_true = intrinsic!(order64(i64::from_le_bytes(if_true)));
        let if_false = intrinsic!(order64(i64::from_le_bytes(if_false)));
        self.shuffle_either(condition, if_true, if_false)
    }

    #[inline(always)]
    fn permute_by(self, indices: Self) -> Self {
        intrinsic!(permute64_by(self.0, indices.0))
    }

    #[inline(always)]
    fn blend(self, lanes: u8, other: Self) -> Self {
        intrinsic!(blend64(self.0, lanes, other.0))
    }

    #[inline(always)]
    fn equal(self, other: Self) -> Self {
        intrinsic!(barrier(_mm256_cmpeq_epi64(self.0, other.0)))
    }

    #[inline(always)]
    fn select(self, if_true: Self, if_false: Self) -> Self {
        intrinsic!(_mm256_blendv_epi8(if_false.0, if_true.0, self.0))
    }

    #[inline(always)]
    fn barrier(self) -> Self {
        intrinsic!(barrier(self.0))
    }

    /// One shuffle of bytes, whose hidden control stops LLVM from splitting it in two.
    #[inline(always)]
    fn shuffle_and_clear(self, order: [u8; 8], cleared: u8) -> Self {
        let control: [u64; 4] = array!(4, |i| match (cleared >> i & 1, order[i] % 2) {
            (1, _) => u64::MAX,
            (_, 0) => 0x0706_0504_0302_0100,
            _ => 0x0F0E_0D0C_0B0A_0908,
        });
        intrinsic!(_mm256_shuffle_epi8(self.0, Self::load(self.cpu(), &control).barrier().0))
    }
}

impl Lanes32 for Ymm {
    #[inline(always)]
    fn pack(self, high: Self) -> Self {
        intrinsic!(_mm256_blend_epi32::<0xAA>(self.0, high.shl(32).0))
    }

    #[inline(always)]
    fn ordered_barrier(self) -> Self {
        intrinsic!(ordered_barrier(self.0))
    }

    #[inline(always)]
    fn add32(self, other: Self) -> Self {
        intrinsic!(_mm256_add_epi32(self.0, other.0))
    }

    #[inline(always)]
    fn sub32(self, other: Self) -> Self {
        intrinsic!(_mm256_sub_epi32(self.0, other.0))
    }

    #[inline(always)]
    fn permute32(self, order: [u8; 8]) -> Self {
        intrinsic!(_mm256_permutevar8x32_epi32(self.0, order32(i64::from_le_bytes(order))))
    }

    #[inline(always)]
    fn permute32_either(self, condition: Mask, if_true: [u8; 8], if_false: [u8; 8]) -> Self {
        let if_true = intrinsic!(order32(i64::from_le_bytes(if_true)));
        let if_false = intrinsic!(order32(i64::from_le_bytes(if_false)));
        self.shuffle_either(condition, if_true, if_false)
    }
}
