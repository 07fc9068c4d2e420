//! PCLMULQDQ and VPCLMULQDQ.

use super::zmm::Zmm;
use super::{Avx2, Avx512, Pclmul};
use crate::simd::lanes::Outlined;
use crate::simd::{Blocks, ByteMap, Carryless, FourBlocks, Lanes, Outline, WideCarryless};
use crate::{Mask, array};
use core::arch::x86_64::*;
use core::ops::BitXor;

macro_rules! carryless {
    ($($token:ident $backend:ident),*) => {$(
        impl Outline for $token {
            #[inline(never)]
            fn outlined<R>(self, body: impl FnOnce() -> R) -> R {
                // SAFETY: the token exists, so detection has found the back end.
                unsafe { super::$backend::enter(Outlined(body)) }
            }
        }

        impl Carryless for $token {
            const SEAL: crate::simd::carryless::Seal = crate::simd::carryless::Seal;
            type Block = Xmm<Self>;
        }
    )*};
}
carryless!(Pclmul pclmul, Avx2 avx2, Avx512 avx512);

impl WideCarryless for Avx512 {
    type Quad = Quad;
}

/// One block, with the token of any back end from `Pclmul` up.
#[derive(Clone, Copy)]
pub struct Xmm<C>(__m128i, C);

macro_rules! xmm {
    ($cpu:expr, $call:expr) => {
        // SAFETY: only this module's tokens come with an `Xmm`, and each proves PCLMULQDQ and
        // SSSE3. No intrinsic passed here takes a pointer.
        Xmm(unsafe { $call }, $cpu)
    };
}

impl<C> BitXor for Xmm<C> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        xmm!(self.1, _mm_xor_si128(self.0, other.0))
    }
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
    array!(|i| 2 * order[i / 2] + (i % 2) as u8)
}

impl BitXor for Quad {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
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
    fn settled(self) -> Self {
        Self(self.0.opaque())
    }
}

impl FourBlocks for Quad {
    #[inline(always)]
    fn permute(self, order: [Option<u8>; 4]) -> Self {
        let kept: [u8; 4] = array!(|i| u8::from(order[i].is_some()) << i);
        let moved = self.0.permute(&order_of_words(array!(|i| order[i].unwrap_or(0))));
        self.constant([0; 2]).blend(kept[0] | kept[1] | kept[2] | kept[3], Self(moved))
    }

    #[inline(always)]
    fn permute_either(self, condition: Mask, if_true: [u8; 4], if_false: [u8; 4]) -> Self {
        Self(self.0.permute_either(condition, &order_of_words(if_true), &order_of_words(if_false)))
    }

    #[inline(always)]
    fn blend(self, blocks: u8, other: Self) -> Self {
        let words = (blocks & 1) * 3 + (blocks & 2) * 6 + (blocks & 4) * 12 + (blocks & 8) * 24;
        Self(self.0.blend(words, other.0))
    }
}
