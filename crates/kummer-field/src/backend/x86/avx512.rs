//! The primitives on AVX-512: eight lanes, or four carry-less blocks.

use super::intrinsic::{intrinsic, operators, primitives, register};
use super::tokens::Avx512;
use crate::backend::{Blocks, ByteMap, FourBlocks, Lanes, Lanes52};
use crate::{Mask, array};
use core::arch::{asm, x86_64::*};

#[derive(Clone, Copy)]
pub struct Zmm(__m512i);

operators!(Zmm with "avx512f": Add add _mm512_add_epi64, Sub sub _mm512_sub_epi64, BitAnd bitand _mm512_and_si512,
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

#[inline]
#[target_feature(enable = "avx512f")]
fn order64(order: [u8; 8]) -> __m512i {
    _mm512_cvtepu8_epi64(_mm_cvtsi64_si128(i64::from_le_bytes(order)))
}

#[inline]
#[target_feature(enable = "avx512f")]
fn select(mask: __m512i, if_true: __m512i, if_false: __m512i) -> __m512i {
    // MemorySanitizer reports any secret that enters the one instruction.
    if cfg!(kummer_msan) {
        let change = _mm512_and_si512(mask, _mm512_xor_si512(if_true, if_false));
        return _mm512_xor_si512(if_false, change);
    }
    _mm512_ternarylogic_epi64::<0xCA>(mask, if_true, if_false)
}

impl Lanes for Zmm {
    register!(Avx512, 8 lanes in __m512i, _mm512_set1_epi64);

    primitives! {
        Zmm with "avx512f,avx512dq":
        shl(x, bits: u32) => _mm512_sllv_epi64(x, _mm512_set1_epi64(bits.into()));
        shr(x, bits: u32) => _mm512_srlv_epi64(x, _mm512_set1_epi64(bits.into()));
        low_bits(x, bits: u32) => _mm512_and_si512(x, _mm512_set1_epi64(((1_u64 << bits) - 1) as i64));
        shr_each(x, bits: Zmm) => _mm512_srlv_epi64(x, bits.0);
        mul32(x, other: Zmm) => _mm512_mul_epu32(x, other.0);
        permute(x, order: [u8; 8]) => _mm512_permutexvar_epi64(order64(order), x);
        permute_either(x, condition: Mask, if_true: [u8; 8], if_false: [u8; 8]) => {
            let mask = _mm512_set1_epi64(condition.wide() as i64);
            _mm512_permutexvar_epi64(select(mask, order64(if_true), order64(if_false)), x)
        };
        permute_by(x, indices: Zmm) => _mm512_permutexvar_epi64(indices.0, x);
        blend(x, lanes: u8, other: Zmm) => _mm512_mask_blend_epi64(lanes, x, other.0);
        equal(x, other: Zmm) => barrier(_mm512_movm_epi64(_mm512_cmpeq_epi64_mask(x, other.0)));
        select(mask, if_true: Zmm, if_false: Zmm) => select(mask, if_true.0, if_false.0);
        barrier(x) => barrier(x);
    }
}

impl Lanes52 for Zmm {
    primitives! {
        Zmm with "avx512dq,avx512ifma":
        madd_low(x, a: Zmm, b: Zmm) => _mm512_madd52lo_epu64(x, a.0, b.0);
        madd_high(x, a: Zmm, b: Zmm) => _mm512_madd52hi_epu64(x, a.0, b.0);
        mul64(x, other: Zmm) => _mm512_mullo_epi64(x, other.0);
    }

    #[inline(always)]
    fn shr_bytes(self, bits: u32, bytes: u32) -> Self {
        // MemorySanitizer reports any secret that enters this instruction.
        if cfg!(kummer_msan) {
            return self.shr(bits);
        }
        const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
        let starts = self.constant(0x3830_2820_1810_0800 + u64::from(bits) * EACH_BYTE);
        intrinsic!(_mm512_maskz_multishift_epi64_epi8(
            ((1 << bytes) - 1) * EACH_BYTE,
            starts.0,
            self.0
        ))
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

/// Four blocks.
#[derive(Clone, Copy)]
pub struct Quad(Zmm);

macro_rules! quad {
    ($call:expr) => {
        // SAFETY: the caller holds a `Zmm`, which proves the AVX-512 back end. No intrinsic passed
        // here takes a pointer.
        Quad(Zmm(unsafe { $call }))
    };
}

/// A permutation of blocks as one of words.
#[inline(always)]
fn order_of_words(order: [u8; 4]) -> [u8; 8] {
    array!(8, |i| 2 * order[i / 2] + (i % 2) as u8)
}

crate::impl_operators! {
    #[inline(always)] [] Quad:
    BitXor::bitxor(self, other) => Self(self.0 ^ other.0);
}

impl Blocks for Quad {
    type Cpu = Avx512;
    const COUNT: usize = 4;

    #[inline(always)]
    fn cpu(self) -> Avx512 {
        self.0.cpu()
    }

    #[inline(always)]
    fn load(cpu: Avx512, blocks: [[u64; 2]; 4]) -> Self {
        Self(Zmm::load(cpu, blocks.as_flattened()))
    }

    #[inline(always)]
    fn to_array(self) -> [[u64; 2]; 4] {
        let [a, b, c, d, e, f, g, h] = self.0.to_array();
        [[a, b], [c, d], [e, f], [g, h]]
    }

    #[inline(always)]
    fn product<const WORDS: i32>(self, other: Self) -> Self {
        quad!(_mm512_clmulepi64_epi128::<WORDS>(self.0.0, other.0.0))
    }

    #[inline(always)]
    fn window<const START: i32>(self, next: Self) -> Self {
        quad!(_mm512_alignr_epi8::<START>(next.0.0, self.0.0))
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let first = quad!(_mm512_unpacklo_epi8(self.0.0, other.0.0));
        [first, quad!(_mm512_unpackhi_epi8(self.0.0, other.0.0))]
    }

    #[inline(always)]
    fn map_bytes(self, map: &ByteMap) -> Self {
        quad!(_mm512_gf2p8affine_epi64_epi8::<0>(self.0.0, self.0.constant(map.matrix).0))
    }

    #[inline(always)]
    fn select([a, b, c, d]: [Mask; 4], if_true: Self, if_false: Self) -> Self {
        let masks = [[a.wide(); 2], [b.wide(); 2], [c.wide(); 2], [d.wide(); 2]];
        Self(Self::load(if_true.cpu(), masks).0.select(if_true.0, if_false.0))
    }

    #[inline(always)]
    fn barrier(self) -> Self {
        Self(self.0.barrier())
    }
}

impl FourBlocks for Quad {
    #[inline(always)]
    fn permute(self, order: [Option<u8>; 4]) -> Self {
        let kept: [u8; 4] = array!(4, |i| u8::from(order[i].is_some()) << i);
        let moved = self.0.permute(order_of_words(array!(4, |i| order[i].unwrap_or(0))));
        self.constant([0; 2]).blend(kept[0] | kept[1] | kept[2] | kept[3], Self(moved))
    }

    #[inline(always)]
    fn permute_either(self, condition: Mask, if_true: [u8; 4], if_false: [u8; 4]) -> Self {
        Self(self.0.permute_either(condition, order_of_words(if_true), order_of_words(if_false)))
    }

    #[inline(always)]
    fn blend(self, blocks: u8, other: Self) -> Self {
        let words = (blocks & 1) * 3 + (blocks & 2) * 6 + (blocks & 4) * 12 + (blocks & 8) * 24;
        Self(self.0.blend(words, other.0))
    }
}
