//! The lane primitives on AVX2.

use super::intrinsic::{intrinsic, operators, primitives, register};
use super::tokens::Avx2;
use crate::backend::{Lanes, Lanes32};
use crate::{Mask, array};
use core::arch::{asm, x86_64::*};

#[derive(Clone, Copy)]
pub struct Ymm(__m256i);

operators!(Ymm with "avx2": Add add _mm256_add_epi64, Sub sub _mm256_sub_epi64, BitAnd bitand _mm256_and_si256,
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

/// A shuffle of halves by the bytes of `order`.
#[inline]
#[target_feature(enable = "avx2")]
fn order32(order: [u8; 8]) -> __m256i {
    _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(i64::from_le_bytes(order)))
}

/// The shuffle of halves that moves whole lanes by the low bytes of `order`.
#[inline]
#[target_feature(enable = "avx2")]
fn order64(order: [u8; 8]) -> __m256i {
    let lanes = _mm256_cvtepu8_epi64(_mm_cvtsi64_si128(i64::from_le_bytes(order)));
    let doubled = _mm256_or_si256(_mm256_slli_epi64::<1>(lanes), _mm256_slli_epi64::<33>(lanes));
    _mm256_or_si256(doubled, _mm256_set1_epi64x(1 << 32))
}

/// The halves in one of two orders, chosen in constant time.
#[inline]
#[target_feature(enable = "avx2")]
fn shuffle_either(x: __m256i, condition: Mask, if_true: __m256i, if_false: __m256i) -> __m256i {
    let mask = _mm256_set1_epi64x(condition.wide() as i64);
    let change = _mm256_and_si256(mask, _mm256_xor_si256(if_true, if_false));
    _mm256_permutevar8x32_epi32(x, _mm256_xor_si256(if_false, change))
}

impl Lanes for Ymm {
    register!(Avx2, 4 lanes in __m256i, _mm256_set1_epi64x);

    primitives! {
        Ymm with "avx2":
        shl(x, bits: u32) => _mm256_sllv_epi64(x, _mm256_set1_epi64x(bits.into()));
        shr(x, bits: u32) => _mm256_srlv_epi64(x, _mm256_set1_epi64x(bits.into()));
        low_bits(x, bits: u32) => _mm256_and_si256(x, _mm256_set1_epi64x(((1_u64 << bits) - 1) as i64));
        shr_each(x, bits: Ymm) => _mm256_srlv_epi64(x, bits.0);
        mul32(x, other: Ymm) => _mm256_mul_epu32(x, other.0);
        permute(x, order: [u8; 8]) => _mm256_permutevar8x32_epi32(x, order64(order));
        permute_either(x, condition: Mask, if_true: [u8; 8], if_false: [u8; 8]) =>
            shuffle_either(x, condition, order64(if_true), order64(if_false));
        permute_by(x, lanes: Ymm) => {
            let low = barrier(_mm256_slli_epi64::<1>(lanes.0));
            let doubled = _mm256_or_si256(low, _mm256_slli_epi64::<33>(lanes.0));
            _mm256_permutevar8x32_epi32(x, _mm256_or_si256(doubled, _mm256_set1_epi64x(1 << 32)))
        };
        blend(x, lanes: u8, other: Ymm) => {
            let bits = _mm256_setr_epi64x(1, 2, 4, 8);
            let chosen = _mm256_and_si256(_mm256_set1_epi64x(lanes.into()), bits);
            _mm256_blendv_epi8(x, other.0, _mm256_cmpeq_epi64(chosen, bits))
        };
        equal(x, other: Ymm) => barrier(_mm256_cmpeq_epi64(x, other.0));
        select(mask, if_true: Ymm, if_false: Ymm) => _mm256_blendv_epi8(if_false.0, if_true.0, mask);
        barrier(x) => barrier(x);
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
    primitives! {
        Ymm with "avx2":
        pack(x, high: Ymm) => _mm256_blend_epi32::<0xAA>(x, _mm256_slli_epi64::<32>(high.0));
        ordered_barrier(x) => ordered_barrier(x);
        add_product(x, a: Ymm, b: Ymm) => ordered_barrier(_mm256_add_epi64(x, _mm256_mul_epu32(a.0, b.0)));
        add32(x, other: Ymm) => _mm256_add_epi32(x, other.0);
        sub32(x, other: Ymm) => _mm256_sub_epi32(x, other.0);
        permute32(x, order: [u8; 8]) => _mm256_permutevar8x32_epi32(x, order32(order));
        permute32_either(x, condition: Mask, if_true: [u8; 8], if_false: [u8; 8]) =>
            shuffle_either(x, condition, order32(if_true), order32(if_false));
    }
}
