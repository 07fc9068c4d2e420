//! The carry-less primitives on arrays.

use crate::Mask;
use crate::backend::{Blocks, ByteMap, FourBlocks, Token};
use crate::word::{join, split};
use core::array::from_fn;

/// `N` blocks, followed by zeros.
#[derive(Clone, Copy)]
pub struct SoftBlocks<C, const N: usize>([u128; 4], C);

/// `block` of each index under `count`, followed by zeros. Like the other functions on blocks it is
/// not generic, so that it is compiled once, and optimised whatever its callers are.
#[inline(never)]
fn blocks(count: usize, block: &dyn Fn(usize) -> u128) -> [u128; 4] {
    from_fn(|i| if i < count { block(i) } else { 0 })
}

#[inline(never)]
fn product(a: u128, b: u128, words: i32) -> u128 {
    let word = |block: u128, which: i32| (block >> (64 * (which & 1))) as u64;
    let (mut a, b, mut product) = (word(a, words), word(b, words >> 4), 0);
    while a != 0 {
        product ^= u128::from(b) << a.trailing_zeros();
        a &= a - 1;
    }
    product
}

#[inline(never)]
fn interleave(a: u128, b: u128, half: usize) -> u128 {
    let sources = [a.to_le_bytes(), b.to_le_bytes()];
    u128::from_le_bytes(from_fn(|byte| sources[byte % 2][8 * half + byte / 2]))
}

/// Each width reads the form of the map that its instruction does: GFNI's, or the shuffle's.
#[inline(never)]
fn map_bytes(block: u128, map: &ByteMap, count: usize) -> u128 {
    let (rows, nibbles) = (map.matrix.to_le_bytes(), map.nibbles.map(u128::to_le_bytes));
    u128::from_le_bytes(block.to_le_bytes().map(|byte| match count {
        1 => nibbles[0][usize::from(byte & 15)] ^ nibbles[1][usize::from(byte >> 4)],
        _ => rows.iter().fold(0, |image, row| image << 1 | (row & byte).count_ones() as u8 & 1),
    }))
}

crate::impl_operators! {
    #[inline(never)] [C, const N: usize] SoftBlocks<C, N>:
    BitXor::bitxor(self, other) => Self(crate::array!(4, |i| self.0[i] ^ other.0[i]), self.1);
}

impl<C: Token, const N: usize> Blocks for SoftBlocks<C, N> {
    type Cpu = C;
    const COUNT: usize = N;

    fn cpu(self) -> C {
        self.1
    }

    fn load(cpu: C, words: [[u64; 2]; 4]) -> Self {
        Self(blocks(N, &|i| join(words[i][0], words[i][1])), cpu)
    }

    fn to_array(self) -> [[u64; 2]; 4] {
        self.0.map(split).map(Into::into)
    }

    fn product<const WORDS: i32>(self, other: Self) -> Self {
        Self(blocks(N, &|i| product(self.0[i], other.0[i], WORDS)), self.1)
    }

    fn window<const START: i32>(self, next: Self) -> Self {
        let bits = 8 * START as u32;
        Self(blocks(N, &|i| self.0[i] >> bits | next.0[i].unbounded_shl(128 - bits)), self.1)
    }

    fn interleave(self, other: Self) -> [Self; 2] {
        from_fn(|half| Self(blocks(N, &|i| interleave(self.0[i], other.0[i], half)), self.1))
    }

    fn map_bytes(self, map: &ByteMap) -> Self {
        Self(blocks(N, &|i| map_bytes(self.0[i], map, N)), self.1)
    }

    fn select(conditions: [Mask; 4], if_true: Self, if_false: Self) -> Self {
        let block = |i: usize| if conditions[i].holds_vartime() { if_true } else { if_false }.0[i];
        Self(blocks(N, &block), if_true.1)
    }
}

impl<C: Token> FourBlocks for SoftBlocks<C, 4> {
    fn permute(self, order: [Option<u8>; 4]) -> Self {
        Self(blocks(4, &|i| order[i].map_or(0, |source| self.0[usize::from(source)])), self.1)
    }

    fn permute_either(self, condition: Mask, if_true: [u8; 4], if_false: [u8; 4]) -> Self {
        self.permute(if condition.holds_vartime() { if_true } else { if_false }.map(Some))
    }

    fn blend(self, chosen: u8, other: Self) -> Self {
        Self(blocks(4, &|i| if chosen >> i & 1 == 1 { other.0[i] } else { self.0[i] }), self.1)
    }
}
