//! The modulus, and how an element is held.

/// The degree of f.
pub const DEGREE: usize = 251;

/// t^251 modulo f.
const TAIL: u64 = 0b1001_0101;

/// t^256 modulo f.
#[doc(hidden)]
pub const FOLD: u64 = TAIL << (256 - DEGREE);

/// The bits of the last word that a canonical element uses.
pub const TOP_BITS: usize = DEGREE - 192;

/// An element of GF(2^251).
#[derive(Clone, Copy, Default)]
pub struct Gf251(pub(super) [u64; 4]);

impl Gf251 {
    /// The residue of a polynomial: bit i of the little-endian words is the coefficient of t^i.
    #[inline(always)]
    pub const fn from_words(words: [u64; 4]) -> Self {
        Self(words)
    }

    /// The polynomial of degree under 251.
    #[inline]
    pub fn to_words(self) -> [u64; 4] {
        let [a, b, c, d] = self.0;
        [a ^ sparse_product(d >> TOP_BITS, TAIL)[0], b, c, d & ((1 << TOP_BITS) - 1)]
    }
}

/// The product with a public polynomial of few terms, as (low, high).
#[inline(always)]
pub fn sparse_product(word: u64, mut constant: u64) -> [u64; 2] {
    let mut product = [0; 2];
    while constant != 0 {
        let shift = constant.trailing_zeros();
        product = [product[0] ^ word << shift, product[1] ^ word >> 1 >> (63 - shift)];
        constant &= constant - 1;
    }
    product
}
