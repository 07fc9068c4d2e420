//! Elements on a carry-less multiplier, one in each block of a pair of vectors.

use super::element::{FOLD, Gf251};
use super::traits::{BinaryRing, Gf251Lanes};
use crate::backend::blocks::{Blocks, ByteMap, FourBlocks};
use crate::{Mask, Ring, array, reuse};

/// An element of GF(2^251) in each lane: its low 128 bits in one vector, its high ones in another.
///
/// A multiplication takes `PRODUCTS` products of words before it reduces: 16 by the schoolbook,
/// 12 with one level of Karatsuba's method, or 9 with two.
#[derive(Clone, Copy)]
pub struct Packed<V, const PRODUCTS: usize = 9>([V; 2]);

// The choices of `Blocks::product`: a word of the first factor, then one of the second.
const LOW_LOW: i32 = 0x00;
const HIGH_LOW: i32 = 0x01;
const LOW_HIGH: i32 = 0x10;
const HIGH_HIGH: i32 = 0x11;

/// The map from a byte to byte `position` of its square times `factor`.
const fn square_map(factor: u64, position: u32) -> ByteMap {
    let (mut images, mut bit) = ([0; 8], 0);
    while bit < 8 {
        images[bit] = (factor << (2 * bit) >> (8 * position)) as u8;
        bit += 1;
    }
    ByteMap::new(images)
}

/// The two bytes of a byte's square.
const SQUARE: [ByteMap; 2] = [square_map(1, 0), square_map(1, 1)];

/// The four bytes of a byte's square times t^256.
const FOLDED_SQUARE: [ByteMap; 4] =
    [square_map(FOLD, 0), square_map(FOLD, 1), square_map(FOLD, 2), square_map(FOLD, 3)];

impl<V: Blocks, const PRODUCTS: usize> Packed<V, PRODUCTS> {
    /// The columns of a product of blocks. Column i has 128 bits and weight t^(64 i).
    #[cfg_attr(not(unoptimised), inline(always))]
    fn block_columns(a: V, b: V) -> [V; 3] {
        let (low, high) = (a.product::<LOW_LOW>(b), a.product::<HIGH_HIGH>(b));
        let middle = if PRODUCTS == 9 {
            (a ^ a.window::<8>(a)).product::<LOW_LOW>(b ^ b.window::<8>(b)) ^ (low ^ high)
        } else {
            a.product::<HIGH_LOW>(b) ^ a.product::<LOW_HIGH>(b)
        };
        [low, middle, high]
    }

    /// The columns of the product, not yet reduced.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn columns(self, other: Self) -> [V; 7] {
        const { assert!(matches!(PRODUCTS, 9 | 12 | 16)) };
        let ([a0, a1], [b0, b1]) = (self.0, other.0);
        let (high, low) = (Self::block_columns(a1, b1), Self::block_columns(a0, b0));
        let middle: [V; 3] = if PRODUCTS == 16 {
            let (left, right) = (Self::block_columns(a0, b1), Self::block_columns(a1, b0));
            array!(3, |i| left[i] ^ right[i])
        } else {
            let sums = Self::block_columns(a0 ^ a1, b0 ^ b1);
            array!(3, |i| sums[i] ^ (low[i] ^ high[i]))
        };
        [low[0], low[1], low[2] ^ middle[0], middle[1], high[0] ^ middle[2], high[1], high[2]]
    }

    /// Folds words 7 to 4 into columns 3 to 0. Word 7 goes first, as it spills into word 4.
    ///
    /// Column 3 is the last that a product completes, so as little as possible waits for it.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn reduce([c0, c1, c2, c3, c4, c5, c6]: [V; 7]) -> Self {
        let (zero, fold) = (c0.constant([0; 2]), c0.constant([FOLD, 0]));
        let (c4, swapped_5) = (c4.barrier(), c5.window::<8>(c5));
        let c3 = (c3 ^ c6.product::<HIGH_LOW>(fold)).barrier();
        let c2 = (c2 ^ (c6 ^ swapped_5).product::<LOW_LOW>(fold)).barrier();
        let c1 = c1 ^ (c4 ^ swapped_5).product::<HIGH_LOW>(fold);
        let c0 = c0 ^ (c4.window::<8>(c4) ^ c3).product::<HIGH_LOW>(fold);
        Self([c0 ^ zero.window::<8>(c1), c2 ^ c1.window::<8>(c3)])
    }
}

impl<V: FourBlocks, const PRODUCTS: usize> Packed<V, PRODUCTS> {
    /// Lane `i` is lane `order[i]` of `self`, or zero if that is `None`.
    #[inline(always)]
    pub fn permute(self, order: [Option<u8>; 4]) -> Self {
        Self(array!(2, |i| self.0[i].permute(order)))
    }

    /// Lane `i` is lane `if_true[i]` or `if_false[i]` of `self`, chosen in constant time.
    #[inline(always)]
    pub fn permute_either(self, condition: Mask, if_true: [u8; 4], if_false: [u8; 4]) -> Self {
        Self(array!(2, |i| self.0[i].permute_either(condition, if_true, if_false)))
    }

    /// `other` in the lanes whose bit is set in `lanes`, and `self` in the rest.
    #[inline(always)]
    pub fn blend(self, lanes: u8, other: Self) -> Self {
        Self(array!(2, |i| self.0[i].blend(lanes, other.0[i])))
    }
}

crate::impl_operators! {
    #[cfg_attr(not(unoptimised), inline(always))] [V: Blocks, const PRODUCTS: usize] Packed<V, PRODUCTS>:
    Add::add(self, other) => Self([self.0[0] ^ other.0[0], self.0[1] ^ other.0[1]]);
    Sub::sub(self, other) => self + other;
    Neg::neg(self) => self;
    Mul::mul(self, other) => reuse!(self.0[0].cpu(), Self::reduce(self.columns(other)));
}

impl<V: Blocks, const PRODUCTS: usize> Ring for Packed<V, PRODUCTS> {
    /// Squaring and folding are linear, so they run on bytes and leave the multiplier free.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn square(self) -> Self {
        reuse!(self.0[0].cpu(), {
            let [low, high] = self.0;
            let zero = low.constant([0; 2]);
            let folded: [V; 4] = array!(4, |i| high.map_bytes(&FOLDED_SQUARE[i]));
            // Byte j of `low` reaches bytes 2j and 2j + 1, and byte j of `high` two more.
            let [even, odd] = array!(2, |i| low.map_bytes(&SQUARE[i])
                ^ folded[i]
                ^ zero.window::<15>(folded[i + 2]));
            let [low, high] = even.interleave(odd);
            let spill = folded[2].interleave(folded[3])[1].window::<14>(zero);
            Self([low ^ spill.product::<LOW_LOW>(low.constant([FOLD, 0])), high])
        })
    }

    #[inline(always)]
    fn mul_small(self, constant: i32) -> Self {
        self.mul_word(constant.unsigned_abs().into())
    }

    #[inline(always)]
    fn select(condition: Mask, if_true: Self, if_false: Self) -> Self {
        Self::select_lanes([condition; 4], if_true, if_false)
    }
}

impl<V: Blocks, const PRODUCTS: usize> BinaryRing for Packed<V, PRODUCTS> {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn mul_word(self, constant: u64) -> Self {
        reuse!(self.0[0].cpu(), {
            let [low, high] = self.0;
            let (zero, factors) = (low.constant([0; 2]), low.constant([constant, FOLD]));
            let (c1, c3) = (low.product::<HIGH_LOW>(factors), high.product::<HIGH_LOW>(factors));
            let c0 = low.product::<LOW_LOW>(factors) ^ c3.product::<HIGH_HIGH>(factors);
            Self([c0 ^ zero.window::<8>(c1), high.product::<LOW_LOW>(factors) ^ c1.window::<8>(c3)])
        })
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn dot(a: [Self; 2], b: [Self; 2]) -> Self {
        reuse!(a[0].0[0].cpu(), {
            let (first, second) = (a[0].columns(b[0]), a[1].columns(b[1]));
            Self::reduce(array!(7, |i| first[i] ^ second[i]))
        })
    }
}

impl<V: Blocks, const PRODUCTS: usize> Gf251Lanes for Packed<V, PRODUCTS> {
    type Cpu = V::Cpu;
    const COUNT: usize = V::COUNT;

    #[inline(always)]
    fn load(cpu: V::Cpu, elements: [Gf251; 4]) -> Self {
        Self(array!(2, |i| {
            V::load(cpu, array!(4, |lane| [elements[lane].0[2 * i], elements[lane].0[2 * i + 1]]))
        }))
    }

    #[inline(always)]
    fn to_array(self) -> [Gf251; 4] {
        let (low, high) = (self.0[0].to_array(), self.0[1].to_array());
        array!(4, |lane| Gf251([low[lane][0], low[lane][1], high[lane][0], high[lane][1]]))
    }

    #[inline(always)]
    fn select_lanes(conditions: [Mask; 4], if_true: Self, if_false: Self) -> Self {
        Self(array!(2, |i| V::select(conditions, if_true.0[i], if_false.0[i])))
    }
}
