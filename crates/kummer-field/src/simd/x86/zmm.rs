//! The lane primitives on AVX-512.

use super::{Avx512, intrinsic, operators};
use crate::Mask;
use crate::simd::lanes::Outlined;
use crate::simd::{Ifma, Lanes};
use core::arch::{asm, x86_64::*};

#[derive(Clone, Copy)]
pub struct Zmm(pub(super) __m512i);

operators!(Zmm: Add add _mm512_add_epi64, Sub sub _mm512_sub_epi64, BitAnd bitand _mm512_and_si512,
    BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512);

#[inline]
#[target_feature(enable = "avx512f")]
fn barrier(mut vector: __m512i) -> __m512i {
    if cfg!(kummer_msan) {
        return crate::taint::spread(vector);
    }
    // SAFETY: the template is a comment, so no instruction runs.
    unsafe {
        asm!("/* {0} */", inout(zmm_reg) vector, options(pure, nomem, nostack, preserves_flags));
    }
    vector
}

impl Zmm {
    #[inline(always)]
    fn indices(self, order: &[u8]) -> Self {
        let lanes: [u64; 8] = crate::array!(|i| order[i].into());
        Self::load(self.cpu(), &lanes)
    }
}

impl Lanes for Zmm {
    type Cpu = Avx512;
    const COUNT: usize = 8;

    #[inline(always)]
    fn cpu(self) -> Avx512 {
        Avx512(())
    }

    #[inline(always)]
    fn splat(_: Avx512, value: u64) -> Self {
        intrinsic!(_mm512_set1_epi64(value as i64))
    }

    #[inline(always)]
    fn load(_: Avx512, values: &[u64]) -> Self {
        let values = &values[..8];
        // SAFETY: the token proves AVX-512, and the slice has the 64 bytes that are read.
        Self(unsafe { _mm512_loadu_si512(values.as_ptr().cast()) })
    }

    #[inline(always)]
    fn to_array(self) -> [u64; 8] {
        // SAFETY: both types are 64 bytes, of which every pattern is valid.
        unsafe { core::mem::transmute(self.0) }
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        intrinsic!(_mm512_sllv_epi64(self.0, self.constant(bits.into()).0))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self.shr_each(self.constant(bits.into()))
    }

    #[inline(always)]
    fn shr_each(self, bits: Self) -> Self {
        intrinsic!(_mm512_srlv_epi64(self.0, bits.0))
    }

    #[inline(always)]
    fn mul32(self, other: Self) -> Self {
        intrinsic!(_mm512_mul_epu32(self.0, other.0))
    }

    #[inline(always)]
    fn permute(self, order: &[u8]) -> Self {
        intrinsic!(_mm512_permutexvar_epi64(self.indices(order).0, self.0))
    }

    #[inline(always)]
    fn permute_either(self, condition: Mask, if_true: &[u8], if_false: &[u8]) -> Self {
        let condition = Self::from_mask(self.cpu(), condition);
        let order = condition.select(self.indices(if_true), self.indices(if_false));
        intrinsic!(_mm512_permutexvar_epi64(order.0, self.0))
    }

    #[inline(always)]
    fn permute_by(self, indices: Self) -> Self {
        intrinsic!(_mm512_permutexvar_epi64(indices.0, self.0))
    }

    #[inline(always)]
    fn blend(self, lanes: u8, other: Self) -> Self {
        intrinsic!(_mm512_mask_blend_epi64(lanes, self.0, other.0))
    }

    #[inline(always)]
    fn equal(self, other: Self) -> Self {
        intrinsic!(barrier(_mm512_movm_epi64(_mm512_cmpeq_epi64_mask(self.0, other.0))))
    }

    #[inline(always)]
    fn select(self, if_true: Self, if_false: Self) -> Self {
        // MemorySanitizer reports any secret that enters this instruction.
        if cfg!(kummer_msan) {
            return if_false ^ (self & (if_true ^ if_false));
        }
        intrinsic!(_mm512_ternarylogic_epi64::<0xCA>(self.0, if_true.0, if_false.0))
    }

    #[inline(always)]
    fn opaque(self) -> Self {
        intrinsic!(barrier(self.0))
    }

    #[inline(always)]
    fn outline<R>(_: Avx512, body: impl FnOnce() -> R) -> R {
        // SAFETY: the token proves that detection found this back end.
        unsafe { super::avx512::enter(Outlined(body)) }
    }
}

impl Ifma for Zmm {
    #[inline(always)]
    fn madd_low(self, a: Self, b: Self) -> Self {
        intrinsic!(_mm512_madd52lo_epu64(self.0, a.0, b.0))
    }

    #[inline(always)]
    fn madd_high(self, a: Self, b: Self) -> Self {
        intrinsic!(_mm512_madd52hi_epu64(self.0, a.0, b.0))
    }

    #[inline(always)]
    fn mul64(self, other: Self) -> Self {
        intrinsic!(_mm512_mullo_epi64(self.0, other.0))
    }

    #[inline(always)]
    fn look_up(self, other: Self, indices: Self) -> Self {
        // MemorySanitizer takes this instruction's indices for addresses.
        if cfg!(kummer_msan) {
            let is_in_self = (indices & self.constant(8)).equal(self.constant(0));
            return is_in_self.select(self.permute_by(indices), other.permute_by(indices));
        }
        intrinsic!(_mm512_permutex2var_epi64(self.0, indices.0, other.0))
    }
}
