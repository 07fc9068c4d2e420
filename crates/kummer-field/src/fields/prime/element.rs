//! One element, on Montgomery's multiplication.

use super::constants::{Montgomery, Prime, bit, length};
use crate::field::tonelli_shanks;
use crate::word::{Word, add_row, add_with_carry, multiply_add, sub_with_borrow};
use crate::{Field, Mask, PrimeField, Ring};
use core::fmt;
use core::marker::PhantomData;

/// An integer modulo an odd prime p. Name it by [`prime_field!`](crate::prime_field).
///
/// Its encoding is little-endian, in as few bytes as hold p. Only p steers its arithmetic, which is
/// portable, and slower than that of the fields with a special prime. `Debug` prints it in decimal,
/// in variable time.
///
/// Bound: x is held as xR modulo p, under p, where R is 2 to the number of bits in `WORDS` words.
#[derive(Clone, Copy)]
pub struct Fp<P, const WORDS: usize, const BYTES: usize>([Word; WORDS], PhantomData<P>);

impl<P: Prime, const WORDS: usize, const BYTES: usize> Fp<P, WORDS, BYTES> {
    const MODULUS: &Montgomery<WORDS> = &Self::CONSTANTS.0;

    /// With the root of unity, whose search refuses a modulus that is not prime.
    #[allow(long_running_const_eval, reason = "a large prime takes long, but it ends")]
    const CONSTANTS: (Montgomery<WORDS>, [Word; WORDS]) = {
        if BYTES <= size_of::<u64>() {
            crate::large_avr::refuse_field();
        }
        let modulus = Montgomery::new(P::DECIMAL);
        let (bits, root) = (length(&modulus.p), modulus.root_of_unity());
        assert!(BYTES == bits.div_ceil(8) && WORDS == crate::word::words_for(bits));
        (modulus, root)
    };

    /// The residue of a public decimal numeral of any length, which may have a minus sign; or
    /// `None` for any other text. It can make constants.
    pub const fn from_decimal_vartime(numeral: &str) -> Option<Self> {
        match Self::MODULUS.parse(numeral) {
            Some(words) => Some(Self(words, PhantomData)),
            None => None,
        }
    }

    /// The residue of any integer under R.
    fn from_integer(words: &[Word; WORDS]) -> Self {
        Self(Self::MODULUS.r_squared, PhantomData).times_over_r(words)
    }

    fn from_u32(value: u32) -> Self {
        let mut words = [0; WORDS];
        words[0] = value as Word;
        Self::from_integer(&words)
    }

    /// Reduces `words` and the bit `above` them, which are under 2p.
    fn reduce(words: [Word; WORDS], above: Word) -> Self {
        let (reduced, is_under_p) = subtract(words, &Self::MODULUS.p);
        let is_kept = is_under_p & !Mask::from_bit(above);
        Self::select(is_kept, Self(words, PhantomData), Self(reduced, PhantomData))
    }

    /// The product with any integer under R, divided by R. After each row the sum is under 2p.
    fn times_over_r(&self, digits: &[Word; WORDS]) -> Self {
        let (mut sum, mut above) = ([0; WORDS], 0);
        for &digit in digits {
            let first = add_row(&mut sum, &self.0, digit);
            let (quotient, _) = multiply_add(sum[0], Self::MODULUS.minus_inverse, 0, 0);
            let second = add_row(&mut sum, &Self::MODULUS.p, quotient);
            sum.copy_within(1.., 0);
            (sum[WORDS - 1], above) = add_with_carry(first, second, above);
        }
        // MemorySanitizer does not follow a secret into the high word of a product.
        Self::reduce(crate::taint::spread(sum), above)
    }

    /// `self` to the power of a public `exponent` without its `dropped` lowest bits.
    fn power(self, exponent: &[Word; WORDS], dropped: usize) -> Self {
        (dropped..length(exponent)).rev().fold(Self::ONE, |power, index| {
            if bit(exponent, index) { power.square() * self } else { power.square() }
        })
    }
}

/// `a - b` modulo R, and whether `a` is less than `b`.
fn subtract<const N: usize>(mut a: [Word; N], b: &[Word; N]) -> ([Word; N], Mask) {
    let mut borrow = 0;
    for (a, &b) in a.iter_mut().zip(b) {
        (*a, borrow) = sub_with_borrow(*a, b, borrow);
    }
    (a, Mask::from_bit(borrow))
}

/// `a + b` modulo R where `condition` holds, else `a`; and the carry.
fn add_if<const N: usize>(condition: Mask, mut a: [Word; N], b: &[Word; N]) -> ([Word; N], Word) {
    let mut carry = 0;
    for (a, &b) in a.iter_mut().zip(b) {
        (*a, carry) = add_with_carry(*a, b & condition.word(), carry);
    }
    (a, carry)
}

crate::impl_operators! {
    #[inline] [P: Prime, const WORDS: usize, const BYTES: usize] Fp<P, WORDS, BYTES>:
    Add::add(self, other) => {
        let (sum, carry) = add_if(Mask::TRUE, self.0, &other.0);
        Self::reduce(sum, carry)
    };
    Sub::sub(self, other) => {
        let (difference, is_negative) = subtract(self.0, &other.0);
        Self(add_if(is_negative, difference, &Self::MODULUS.p).0, PhantomData)
    };
    Neg::neg(self) => Self::ZERO - self;
    Mul::mul(self, other) => self.times_over_r(&other.0);
}

impl<P: Prime, const WORDS: usize, const BYTES: usize> Ring for Fp<P, WORDS, BYTES> {
    fn square(self) -> Self {
        self * self
    }

    fn mul_small(self, constant: i32) -> Self {
        let product = self * Self::from_u32(constant.unsigned_abs());
        if constant < 0 { -product } else { product }
    }

    fn select(condition: Mask, if_true: Self, mut if_false: Self) -> Self {
        for (word, other) in if_false.0.iter_mut().zip(if_true.0) {
            *word = condition.select(other, *word);
        }
        if_false
    }
}

impl<P: Prime, const WORDS: usize, const BYTES: usize> Field for Fp<P, WORDS, BYTES> {
    type Bytes = [u8; BYTES];
    const ZERO: Self = Self([0; WORDS], PhantomData);
    const ONE: Self = Self(Self::MODULUS.one, PhantomData);

    fn from_bytes(bytes: &[u8; BYTES]) -> (Self, Mask) {
        let mut words = [0; WORDS];
        for (word, chunk) in words.iter_mut().zip(bytes.chunks(size_of::<Word>())) {
            *word = chunk.iter().rev().fold(0, |word, &byte| word << 8 | Word::from(byte));
        }
        (Self::from_integer(&words), subtract(words, &Self::MODULUS.p).1)
    }

    fn to_bytes(self) -> [u8; BYTES] {
        let (mut bytes, mut one) = ([0; BYTES], [0; WORDS]);
        one[0] = 1;
        for (chunk, word) in bytes.chunks_mut(size_of::<Word>()).zip(self.times_over_r(&one).0) {
            chunk.copy_from_slice(&word.to_le_bytes()[..chunk.len()]);
        }
        bytes
    }

    fn is_zero(self) -> Mask {
        Mask::is_zero(self.0.iter().fold(0, |any, word| any | word))
    }

    fn invert(self) -> Self {
        let mut two = [0; WORDS];
        two[0] = 2;
        self.power(&subtract(Self::MODULUS.p, &two).0, 0)
    }
}

impl<P: Prime, const WORDS: usize, const BYTES: usize> PrimeField for Fp<P, WORDS, BYTES> {
    fn sqrt(self) -> (Self, Mask) {
        let (twos, unit) = const { (Self::MODULUS.twos(), Self(Self::CONSTANTS.1, PhantomData)) };
        tonelli_shanks(self, self.power(&Self::MODULUS.p, twos + 1), twos as u32, || unit)
    }
}

impl<P: Prime, const WORDS: usize, const BYTES: usize> fmt::Debug for Fp<P, WORDS, BYTES> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A byte needs under three digits. Each, from the top one, joins 256 times those before it.
        let mut digits = [[0u8; 3]; BYTES];
        let digits = digits.as_flattened_mut();
        for byte in self.to_bytes().into_iter().rev() {
            digits.iter_mut().rev().fold(u16::from(byte), |carry, digit| {
                let value = 256 * u16::from(*digit) + carry;
                *digit = (value % 10) as u8;
                value / 10
            });
        }
        let first = digits.iter().position(|&digit| digit != 0).unwrap_or(digits.len() - 1);
        digits[first..].iter().try_for_each(|digit| write!(formatter, "{digit}"))
    }
}

impl<P: Prime, const WORDS: usize, const BYTES: usize> From<u32> for Fp<P, WORDS, BYTES> {
    fn from(value: u32) -> Self {
        Self::from_u32(value)
    }
}

crate::impl_field_traits!([P: Prime, const WORDS: usize, const BYTES: usize] Fp<P, WORDS, BYTES>, and Default);
