//! Carry-less multiplication, on vectors of 128-bit blocks.

use super::token::Token;
use crate::Mask;
use core::ops::BitXor;

/// Independent 128-bit blocks, each a low and a high word.
pub trait Blocks: Copy + BitXor<Output = Self> {
    /// The token that makes such vectors.
    type Cpu: Token;
    /// The number of blocks: 1 or 4.
    const COUNT: usize;

    /// The token that this vector's existence implies.
    fn cpu(self) -> Self::Cpu;

    /// The first [`COUNT`](Self::COUNT) of `blocks`.
    fn load(cpu: Self::Cpu, blocks: [[u64; 2]; 4]) -> Self;

    /// The blocks, followed by zeros.
    fn to_array(self) -> [[u64; 2]; 4];

    /// The carry-less product of a word of `self` and one of `other`. Bit 0 of `WORDS` chooses
    /// the high word of `self`, and bit 4 that of `other`.
    fn product<const WORDS: i32>(self, other: Self) -> Self;

    /// The 16 bytes from byte `START` on, of `self` followed by `next`. `START` is under 16.
    fn window<const START: i32>(self, next: Self) -> Self;

    /// The bytes of `self` and `other` in turn, as (first block, second block).
    fn interleave(self, other: Self) -> [Self; 2];

    /// The image of each byte.
    fn map_bytes(self, map: &ByteMap) -> Self;

    /// `if_true` in the blocks whose condition holds, and `if_false` in the rest.
    fn select(conditions: [Mask; 4], if_true: Self, if_false: Self) -> Self;

    /// The barrier, which keeps this vector out of a longer sum. Where the optimiser has no
    /// three-way `xor` to tempt it, it does nothing.
    #[inline(always)]
    fn barrier(self) -> Self {
        self
    }

    /// `block` in every position, with this vector as the token.
    #[inline(always)]
    fn constant(self, block: [u64; 2]) -> Self {
        Self::load(self.cpu(), [block; 4])
    }
}

/// Four blocks, which can change places.
pub trait FourBlocks: Blocks {
    /// Block `i` is block `order[i]` of `self`, or zero if that is `None`.
    fn permute(self, order: [Option<u8>; 4]) -> Self;

    /// Block `i` is block `if_true[i]` or `if_false[i]` of `self`, chosen in constant time.
    fn permute_either(self, condition: Mask, if_true: [u8; 4], if_false: [u8; 4]) -> Self;

    /// `other` in the blocks whose bit is set in `blocks`, and `self` in the rest.
    fn blend(self, blocks: u8, other: Self) -> Self;
}

/// A GF(2)-linear map on bytes, in the forms that the instructions take.
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "each architecture reads its own forms")]
pub struct ByteMap {
    /// For GFNI: byte 7 - i holds the input bits whose sum is output bit i.
    pub(crate) matrix: u64,
    /// For a byte shuffle within a register: the images of the low nibbles, and of the high ones.
    pub(crate) nibbles: [u128; 2],
}

impl ByteMap {
    /// The map that takes bit `i` to `images[i]`.
    pub const fn new(images: [u8; 8]) -> Self {
        let (mut matrix, mut nibbles, mut bit) = (0, [0; 2], 0);
        while bit < 8 {
            let mut i = 0;
            while i < 16 {
                if i < 8 && images[bit] >> i & 1 == 1 {
                    matrix |= 1 << (8 * (7 - i) + bit);
                }
                if i >> (bit % 4) & 1 == 1 {
                    nibbles[bit / 4] ^= (images[bit] as u128) << (8 * i);
                }
                i += 1;
            }
            bit += 1;
        }
        Self { matrix, nibbles }
    }

    /// The image of the bytes with these low and high nibbles, where `look_up` is the shuffle.
    #[inline(always)]
    #[allow(dead_code, reason = "some architectures have no vectors")]
    pub(crate) fn by_nibbles<V: Blocks>(
        &self,
        [low, high]: [V; 2],
        look_up: impl Fn(V, V) -> V,
    ) -> V {
        let [low_table, high_table] = self.nibbles;
        let low = look_up(low.constant([low_table as u64, (low_table >> 64) as u64]), low);
        let high = look_up(high.constant([high_table as u64, (high_table >> 64) as u64]), high);
        match self.nibbles {
            [_, 0] => low,
            [0, _] => high,
            _ => low ^ high,
        }
    }
}
