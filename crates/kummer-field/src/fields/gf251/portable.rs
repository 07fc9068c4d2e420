//! One element on any CPU: integer products with gaps for their carries, and no tables.

use super::element::{FOLD, Gf251, TOP_BITS, sparse_product};
use super::traits::{BinaryRing, Gf251Lanes};
use crate::word::{Word, multiply_add};
use crate::{Field, Mask, Ring, array, unroll};
use core::fmt;

impl Gf251 {
    #[inline]
    fn reduce(wide: [u64; 8]) -> Self {
        let folded: [[u64; 2]; 4] = array!(4, |i| sparse_product(wide[4 + i], FOLD));
        // The last carry has 12 bits, so its own fold carries nothing.
        let wrapped = sparse_product(folded[3][1], FOLD)[0];
        Self(array!(4, |i| wide[i]
            ^ folded[i][0]
            ^ if i == 0 { wrapped } else { folded[i - 1][1] }))
    }
}

#[inline(always)]
fn xor<const N: usize>(a: [u64; N], b: [u64; N]) -> [u64; N] {
    array!(N, |i| a[i] ^ b[i])
}

/// The carry-less product of two machine words, as (low, high).
///
/// Each factor is split into four combs of every fourth bit. The integer product of two combs
/// has each column's parity in its lowest bit, if no column sums to 16.
#[inline(always)]
fn comb_product(a: Word, b: Word) -> [Word; 2] {
    const COMB: Word = Word::MAX / 15;
    // A comb of 64 bits has 16 teeth, one too many, so the last four bits of `a` go apart.
    // Their product with a comb has no two terms in a column.
    let apart = if Word::BITS == 64 { a & !(Word::MAX >> 4) } else { 0 };
    let mut product = [0; 2];
    unroll!(4, |column| {
        let mut sum = [0; 2];
        unroll!(4, |i| {
            let j = (4 + column - i) % 4;
            let (low, high) = multiply_add((a ^ apart) & COMB << i, b & COMB << j, 0, 0);
            sum = [sum[0] ^ low, sum[1] ^ high];
        });
        let rest = multiply_add(apart, b & COMB << column, 0, 0);
        product[0] ^= sum[0] & COMB << column ^ rest.0;
        product[1] ^= sum[1] & COMB << column ^ rest.1;
    });
    product
}

#[cfg(target_pointer_width = "64")]
#[inline]
fn product_64(a: u64, b: u64) -> [u64; 2] {
    comb_product(a, b)
}

#[cfg(not(target_pointer_width = "64"))]
#[inline(never)]
fn product_64(a: u64, b: u64) -> [u64; 2] {
    #[inline(never)]
    fn product_32(a: u64, b: u64) -> u64 {
        let [low, high] = comb_product(a as Word, b as Word);
        u64::from(low) | u64::from(high) << 32
    }
    let (low, high) = (product_32(a, b), product_32(a >> 32, b >> 32));
    let middle = product_32(a ^ a >> 32, b ^ b >> 32) ^ low ^ high;
    [low ^ middle << 32, high ^ middle >> 32]
}

/// Karatsuba's product from those of the low halves, the high halves and the halves' sums.
#[inline(always)]
fn karatsuba<const N: usize, const TWICE: usize>(
    low: [u64; N],
    high: [u64; N],
    sums: [u64; N],
) -> [u64; TWICE] {
    let middle = xor(sums, xor(low, high));
    let mut product: [u64; TWICE] = array!(TWICE, |i| if i < N { low[i % N] } else { high[i % N] });
    unroll!(N, |i| product[N / 2 + i] ^= middle[i]);
    product
}

/// It takes single words, because arrays would be passed through memory.
// On the ATmega2560, LLVM misreads arguments that overflow the registers.
#[cfg_attr(target_arch = "avr", inline(always))]
#[cfg_attr(not(target_arch = "avr"), inline(never))]
fn product_128(a0: u64, a1: u64, b0: u64, b1: u64) -> [u64; 4] {
    karatsuba(product_64(a0, b0), product_64(a1, b1), product_64(a0 ^ a1, b0 ^ b1))
}

#[inline]
fn product_256(&[a0, a1, a2, a3]: &[u64; 4], &[b0, b1, b2, b3]: &[u64; 4]) -> [u64; 8] {
    let sums = product_128(a0 ^ a2, a1 ^ a3, b0 ^ b2, b1 ^ b3);
    karatsuba(product_128(a0, a1, b0, b1), product_128(a2, a3, b2, b3), sums)
}

/// The square of a polynomial of 32 bits: a zero after each bit.
#[inline(always)]
fn spread(half: u32) -> u64 {
    let mut word = u64::from(half);
    unroll!(5, |round| {
        let gap = 16 >> round;
        word = (word | word << gap) & const { spread_masks() }[round];
    });
    word
}

/// Runs of 16, 8, 4, 2 and 1 ones, with as many zeros between.
const fn spread_masks() -> [u64; 5] {
    [u64::MAX / 0x1_0001, u64::MAX / 0x101, u64::MAX / 0x11, u64::MAX / 5, u64::MAX / 3]
}

crate::impl_operators! {
    #[inline(always)] [] Gf251:
    Add::add(self, other) => Self(xor(self.0, other.0));
    Sub::sub(self, other) => self + other;
    Neg::neg(self) => self;
}

crate::impl_operators! {
    #[inline(never)] [] Gf251:
    Mul::mul(self, other) => Self::reduce(product_256(&self.0, &other.0));
}

impl Ring for Gf251 {
    #[inline(never)]
    fn square(self) -> Self {
        Self::reduce(array!(8, |i| spread((self.0[i / 2] >> (i % 2 * 32)) as u32)))
    }

    #[inline]
    fn mul_small(self, constant: i32) -> Self {
        self.mul_word(constant.unsigned_abs().into())
    }

    #[inline(always)]
    fn select(condition: Mask, if_true: Self, if_false: Self) -> Self {
        let difference = if_true + if_false;
        if_false + Self(array!(4, |i| difference.0[i] & condition.wide()))
    }
}

impl BinaryRing for Gf251 {
    #[inline]
    fn mul_word(self, constant: u64) -> Self {
        let mut wide = [0; 8];
        unroll!(4, |i| {
            let [low, high] = sparse_product(self.0[i], constant);
            (wide[i], wide[i + 1]) = (wide[i] ^ low, high);
        });
        Self::reduce(wide)
    }

    #[inline(never)]
    fn dot(a: [Self; 2], b: [Self; 2]) -> Self {
        Self::reduce(xor(product_256(&a[0].0, &b[0].0), product_256(&a[1].0, &b[1].0)))
    }
}

impl Gf251Lanes for Gf251 {
    type Cpu = ();
    const COUNT: usize = 1;

    #[inline(always)]
    fn load((): (), [element, ..]: [Self; 4]) -> Self {
        element
    }

    #[inline(always)]
    fn to_array(self) -> [Self; 4] {
        [self, Self::ZERO, Self::ZERO, Self::ZERO]
    }

    #[inline(always)]
    fn select_lanes([condition, ..]: [Mask; 4], if_true: Self, if_false: Self) -> Self {
        Self::select(condition, if_true, if_false)
    }
}

impl Field for Gf251 {
    type Bytes = [u8; 32];
    const ZERO: Self = Self([0; 4]);
    const ONE: Self = Self([1, 0, 0, 0]);

    #[inline]
    fn from_bytes(bytes: &[u8; 32]) -> (Self, Mask) {
        let words: [u64; 4] = array!(4, |i| u64::from_le_bytes(bytes.as_chunks().0[i]));
        (Self(words), Mask::is_zero((words[3] >> TOP_BITS) as Word))
    }

    #[inline]
    fn to_bytes(self) -> [u8; 32] {
        let mut bytes = [0; 32];
        for (chunk, word) in bytes.as_chunks_mut().0.iter_mut().zip(self.to_words()) {
            *chunk = word.to_le_bytes();
        }
        bytes
    }

    #[inline]
    fn is_zero(self) -> Mask {
        let [a, b, c, d] = self.to_words();
        Mask::is_zero_u128((a | b | c | d).into())
    }

    fn invert(self) -> Self {
        self.invert_lanes()
    }
}

impl fmt::Debug for Gf251 {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c, d] = self.to_words();
        write!(formatter, "Gf251(0x{d:015x}{c:016x}{b:016x}{a:016x})")
    }
}

crate::impl_field_traits!([] Gf251);
