//! The carry-less primitives on PMULL.

use crate::Mask;
use crate::backend::{Blocks, ByteMap, Token};
use core::arch::aarch64::*;
use core::mem::transmute;

// Rust's `aes` feature, and its detection, include PMULL.
cpufeatures::new!(detected, "aes");

#[derive(Clone, Copy)]
pub struct Pmull(());

impl Pmull {
    #[inline]
    pub fn detect() -> Option<Self> {
        detected::get().then_some(Self(()))
    }
}

impl Token for Pmull {
    #[inline(always)]
    fn outline<R>(self, body: impl FnOnce() -> R) -> R {
        #[inline]
        #[target_feature(enable = "aes")]
        fn pmull<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: the token exists, so detection has found the feature.
        unsafe { pmull(body) }
    }
}

/// One block.
#[derive(Clone, Copy)]
pub struct Block(uint8x16_t);

macro_rules! neon {
    ($call:expr) => {
        // SAFETY: the target has NEON, and the caller's vector or token proves PMULL. No intrinsic
        // passed here takes a pointer.
        Block(unsafe { $call })
    };
}

#[inline]
#[target_feature(enable = "aes")]
fn word_product(a: u64, b: u64) -> uint8x16_t {
    vreinterpretq_u8_p128(vmull_p64(a, b))
}

crate::impl_operators! {
    #[inline(always)] [] Block:
    BitXor::bitxor(self, other) => neon!(veorq_u8(self.0, other.0));
}

impl Blocks for Block {
    type Cpu = Pmull;
    const COUNT: usize = 1;

    #[inline(always)]
    fn cpu(self) -> Pmull {
        Pmull(())
    }

    #[inline(always)]
    fn load(_: Pmull, [block, ..]: [[u64; 2]; 4]) -> Self {
        // SAFETY: both types are 16 bytes, of which every pattern is valid.
        Self(unsafe { transmute::<[u64; 2], uint8x16_t>(block) })
    }

    #[inline(always)]
    fn to_array(self) -> [[u64; 2]; 4] {
        // SAFETY: both types are 16 bytes, of which every pattern is valid.
        [unsafe { transmute::<uint8x16_t, [u64; 2]>(self.0) }, [0; 2], [0; 2], [0; 2]]
    }

    #[inline(always)]
    fn product<const WORDS: i32>(self, other: Self) -> Self {
        let a = self.to_array()[0][(WORDS & 1) as usize];
        let b = other.to_array()[0][(WORDS >> 4 & 1) as usize];
        neon!(word_product(a, b))
    }

    #[inline(always)]
    fn window<const START: i32>(self, next: Self) -> Self {
        neon!(vextq_u8::<START>(self.0, next.0))
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        [neon!(vzip1q_u8(self.0, other.0)), neon!(vzip2q_u8(self.0, other.0))]
    }

    #[inline(always)]
    fn map_bytes(self, map: &ByteMap) -> Self {
        map.by_nibbles(
            [neon!(vandq_u8(self.0, vdupq_n_u8(15))), neon!(vshrq_n_u8::<4>(self.0))],
            #[inline(always)]
            |table, indices| neon!(vqtbl1q_u8(table.0, indices.0)),
        )
    }

    #[inline(always)]
    fn select([condition, ..]: [Mask; 4], if_true: Self, if_false: Self) -> Self {
        neon!(vbslq_u8(if_true.constant([condition.wide(); 2]).0, if_true.0, if_false.0))
    }
}
