//! The carry-less primitives on PCLMULQDQ.

use super::tokens::{Avx2, Avx512, Pclmul};
use crate::Mask;
use crate::backend::{Blocks, ByteMap, Token};
use core::arch::x86_64::*;

/// The tokens that prove PCLMULQDQ and SSSE3. No other crate can name this, and so none can make a
/// block from a token of its own.
pub trait Carryless: Token {}

impl Carryless for Pclmul {}
impl Carryless for Avx2 {}
impl Carryless for Avx512 {}

/// One block, with the token of any back end from `Pclmul` up.
#[derive(Clone, Copy)]
pub struct Xmm<C>(__m128i, C);

macro_rules! xmm {
    ($cpu:expr, $call:expr) => {
        // SAFETY: only a `Carryless` token comes with an `Xmm`, and each proves PCLMULQDQ and
        // SSSE3. No intrinsic passed here takes a pointer.
        Xmm(unsafe { $call }, $cpu)
    };
}

crate::impl_operators! {
    #[inline(always)] [C] Xmm<C>:
    BitXor::bitxor(self, other) => xmm!(self.1, _mm_xor_si128(self.0, other.0));
}

impl<C: Carryless> Blocks for Xmm<C> {
    type Cpu = C;
    const COUNT: usize = 1;

    #[inline(always)]
    fn cpu(self) -> C {
        self.1
    }

    #[inline(always)]
    fn load(cpu: C, [[low, high], ..]: [[u64; 2]; 4]) -> Self {
        xmm!(cpu, _mm_set_epi64x(high as i64, low as i64))
    }

    #[inline(always)]
    fn to_array(self) -> [[u64; 2]; 4] {
        // SAFETY: both types are 16 bytes, of which every pattern is valid.
        [unsafe { core::mem::transmute::<__m128i, [u64; 2]>(self.0) }, [0; 2], [0; 2], [0; 2]]
    }

    #[inline(always)]
    fn product<const WORDS: i32>(self, other: Self) -> Self {
        xmm!(self.1, _mm_clmulepi64_si128::<WORDS>(self.0, other.0))
    }

    #[inline(always)]
    fn window<const START: i32>(self, next: Self) -> Self {
        xmm!(self.1, _mm_alignr_epi8::<START>(next.0, self.0))
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let first = xmm!(self.1, _mm_unpacklo_epi8(self.0, other.0));
        [first, xmm!(self.1, _mm_unpackhi_epi8(self.0, other.0))]
    }

    #[inline(always)]
    fn map_bytes(self, map: &ByteMap) -> Self {
        let nibble = self.constant([u64::MAX / 0x11; 2]).0;
        let low = xmm!(self.1, _mm_and_si128(self.0, nibble));
        let high = xmm!(self.1, _mm_and_si128(_mm_srli_epi16::<4>(self.0), nibble));
        map.by_nibbles(
            [low, high],
            #[inline(always)]
            |table, indices| xmm!(self.1, _mm_shuffle_epi8(table.0, indices.0)),
        )
    }

    #[inline(always)]
    fn select([condition, ..]: [Mask; 4], if_true: Self, if_false: Self) -> Self {
        let mask = if_true.constant([condition.wide(); 2]);
        if_false ^ xmm!(mask.1, _mm_and_si128(mask.0, (if_true ^ if_false).0))
    }
}
