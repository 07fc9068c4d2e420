//! The lane primitives on AVX2.

use super::intrinsic::{Unaligned, intrinsic, operators};
use super::tokens::Avx2;
use crate::backend::{Lanes, Lanes32};
use crate::{Mask, array};
use core::arch::{asm, x86_64::*};

#[derive(Clone, Copy)]
pub struct Ymm(__m256i);

operators!(Ymm: Add add _mm256_add_epi64, Sub sub _mm256_sub_epi64, BitAnd bitand _mm256_and_si256,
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

/// A permutation of lanes as one of halves.
#[inline(always)]
fn order_of_halves(order: [u8; 8]) -> [u8; 8] {
    array!(8, |i| 2 * order[i / 2] + (i % 2) as u8)
}

impl Ymm {
    #[inline(always)]
    fn halves(self, [a, b, c, d, e, f, g, h]: [i32; 8]) -> Self {
        intrinsic!(_mm256_setr_epi32(a, b, c, d, e, f, g, h))
    }

    #[inline(always)]
    fn indices(self, order: [u8; 8]) -> Self {
        self.halves(array!(8, |i| order[i] as i32))
    }

    /// `other` in the halves whose bit is set in `halves`, and `self` in the rest.
    #[inline(always)]
    fn blend32(self, halves: u8, other: Self) -> Self {
        self.halves(array!(8, |i| -((halves >> i & 1) as i32))).select(other, self)
    }
}

impl Lanes for Ymm {
    type Cpu = Avx2;
    const COUNT: usize = 4;

    #[inline(always)]
    fn cpu(self) -> Avx2 {
        // SAFETY: the vector exists, so a token did; and a token has no bytes.
        unsafe { core::mem::transmute(()) }
    }

    #[inline(always)]
    fn splat(_: Avx2, value: u64) -> Self {
        intrinsic!(_mm256_set1_epi64x(value as i64))
    }

    #[inline(always)]
    fn load(_: Avx2, values: &[u64]) -> Self {
        let values = &values[..4];
        // SAFETY: the slice has the 32 bytes that are read, and any bytes are a vector.
        Self(unsafe { (*values.as_ptr().cast::<Unaligned<__m256i>>()).0 })
    }

    #[inline(always)]
    fn to_array(self) -> [u64; 8] {
        // SAFETY: both types are 32 bytes, of which every pattern is valid.
        let [a, b, c, d]: [u64; 4] = unsafe { core::mem::transmute(self.0) };
        [a, b, c, d, 0, 0, 0, 0]
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        intrinsic!(_mm256_sllv_epi64(self.0, self.constant(bits as u64).0))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self.shr_each(self.constant(bits as u64))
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
        self.permute32(order_of_halves(order))
    }

    #[inline(always)]
    fn permute_either(self, condition: Mask, if_true: [u8; 8], if_false: [u8; 8]) -> Self {
        self.permute32_either(condition, order_of_halves(if_true), order_of_halves(if_false))
    }

    #[inline(always)]
    fn permute_by(self, indices: Self) -> Self {
        let order = indices.shl(1).barrier() | indices.shl(33) | self.constant(1 << 32);
        intrinsic!(_mm256_permutevar8x32_epi32(self.0, order.0))
    }

    #[inline(always)]
    fn blend(self, lanes: u8, other: Self) -> Self {
        self.blend32((lanes & 1) * 3 + (lanes & 2) * 6 + (lanes & 4) * 12 + (lanes & 8) * 24, other)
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
        self.blend32(0xAA, high.shl(32))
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
        intrinsic!(_mm256_permutevar8x32_epi32(self.0, self.indices(order).0))
    }

    #[inline(always)]
    fn permute32_either(self, condition: Mask, if_true: [u8; 8], if_false: [u8; 8]) -> Self {
        let (if_true, if_false) = (self.indices(if_true), self.indices(if_false));
        let order = if_false ^ (Self::from_mask(self.cpu(), condition) & (if_true ^ if_false));
        intrinsic!(_mm256_permutevar8x32_epi32(self.0, order.0))
    }
}
