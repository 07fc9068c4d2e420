//! The carry-less primitives on arrays.

use crate::Mask;
use crate::backend::{Blocks, ByteMap, FourBlocks, Token};
use core::array::from_fn;

/// `N` blocks.
#[derive(Clone, Copy)]
pub struct SoftBlocks<C, const N: usize>([u128; N], C);

impl<C, const N: usize> SoftBlocks<C, N> {
    fn with(self, blocks: [u128; N]) -> Self {
        Self(blocks, self.1)
    }
}

fn carryless_product(mut a: u64, b: u64) -> u128 {
    let mut product = 0;
    while a != 0 {
        product ^= u128::from(b) << a.trailing_zeros();
        a &= a - 1;
    }
    product
}

impl<C: Token, const N: usize> core::ops::BitXor for SoftBlocks<C, N> {
    type Output = Self;

    #[inline(never)]
    fn bitxor(self, other: Self) -> Self {
        self.with(from_fn(|i| self.0[i] ^ other.0[i]))
    }
}

impl<C: Token, const N: usize> Blocks for SoftBlocks<C, N> {
    type Cpu = C;
    const COUNT: usize = N;

    #[inline(always)]
    fn cpu(self) -> C {
        self.1
    }

    #[inline(never)]
    fn load(cpu: C, blocks: [[u64; 2]; 4]) -> Self {
        Self(from_fn(|i| u128::from(blocks[i][1]) << 64 | u128::from(blocks[i][0])), cpu)
    }

    #[inline(never)]
    fn to_array(self) -> [[u64; 2]; 4] {
        from_fn(|i| self.0.get(i).map_or([0; 2], |&block| [block as u64, (block >> 64) as u64]))
    }

    #[inline(never)]
    fn product<const WORDS: i32>(self, other: Self) -> Self {
        let word = |block: u128, which: i32| (block >> (64 * (which & 1))) as u64;
        self.with(from_fn(|i| {
            carryless_product(word(self.0[i], WORDS), word(other.0[i], WORDS >> 4))
        }))
    }

    #[inline(never)]
    fn window<const START: i32>(self, next: Self) -> Self {
        let bits = 8 * START as u32;
        self.with(from_fn(|i| self.0[i] >> bits | next.0[i].unbounded_shl(128 - bits)))
    }

    #[inline(never)]
    fn interleave(self, other: Self) -> [Self; 2] {
        from_fn(|half| {
            self.with(from_fn(|i| {
                let sources = [self.0[i].to_le_bytes(), other.0[i].to_le_bytes()];
                u128::from_le_bytes(from_fn(|byte| sources[byte % 2][8 * half + byte / 2]))
            }))
        })
    }

    /// Each width reads the form of the map that its instruction does: GFNI's, or the shuffle's.
    #[inline(never)]
    fn map_bytes(self, map: &ByteMap) -> Self {
        let (rows, nibbles) = (map.matrix.to_le_bytes(), map.nibbles.map(u128::to_le_bytes));
        let images = |byte: u8| match N {
            1 => nibbles[0][usize::from(byte & 15)] ^ nibbles[1][usize::from(byte >> 4)],
            _ => rows.iter().fold(0, |image, row| image << 1 | (row & byte).count_ones() as u8 & 1),
        };
        self.with(self.0.map(|block| u128::from_le_bytes(block.to_le_bytes().map(images))))
    }

    #[inline(never)]
    fn select(conditions: [Mask; 4], if_true: Self, if_false: Self) -> Self {
        if_true.with(from_fn(|i| {
            if conditions[i].holds_vartime() { if_true.0[i] } else { if_false.0[i] }
        }))
    }
}

impl<C: Token> FourBlocks for SoftBlocks<C, 4> {
    #[inline(never)]
    fn permute(self, order: [Option<u8>; 4]) -> Self {
        self.with(order.map(|source| source.map_or(0, |source| self.0[usize::from(source)])))
    }

    #[inline(never)]
    fn permute_either(self, condition: Mask, if_true: [u8; 4], if_false: [u8; 4]) -> Self {
        self.permute(if condition.holds_vartime() { if_true } else { if_false }.map(Some))
    }

    #[inline(never)]
    fn blend(self, blocks: u8, other: Self) -> Self {
        self.with(from_fn(|i| if blocks >> i & 1 == 1 { other.0[i] } else { self.0[i] }))
    }
}
