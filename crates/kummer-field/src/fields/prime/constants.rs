//! What the compiler works out from a prime. All of it is public, and takes variable time.

use crate::word::{self, Word};

/// A prime, as [`prime_field!`](crate::prime_field) names it.
pub trait Prime: Copy + Send + Sync + 'static {
    /// The prime in decimal.
    const DECIMAL: &'static str;
}

/// The number of bits in a numeral of `DIGITS` digits.
pub const fn bits_of<const DIGITS: usize>(numeral: &str) -> usize {
    length(&word::from_decimal::<DIGITS>(numeral))
}

/// The number of bits in an integer.
pub const fn length(mut words: &[Word]) -> usize {
    while let [lower @ .., top] = words {
        if *top != 0 {
            return words.len() * Word::BITS as usize - top.leading_zeros() as usize;
        }
        words = lower;
    }
    0
}

/// Bit `index` of an integer.
pub const fn bit(words: &[Word], index: usize) -> bool {
    words[index / Word::BITS as usize] >> (index % Word::BITS as usize) & 1 == 1
}

/// An odd modulus p. Residues are in Montgomery's form: x is held as xR modulo p, where R is 2 to the
/// number of bits in `WORDS` words.
pub struct Montgomery<const WORDS: usize> {
    /// The modulus.
    pub p: [Word; WORDS],
    /// -1/p modulo the word size.
    pub minus_inverse: Word,
    /// R modulo p.
    pub one: [Word; WORDS],
    /// R^2 modulo p.
    pub r_squared: [Word; WORDS],
}

impl<const WORDS: usize> Montgomery<WORDS> {
    /// The constants of the modulus with this numeral. Each crate that uses them works them out again.
    pub const fn new(decimal: &str) -> Self {
        let p: [Word; WORDS] = word::from_decimal(decimal);
        assert!(length(&p) > 1 && bit(&p, 0), "the modulus must be an odd prime");
        let mut this = Self { p, minus_inverse: 1, one: [0; WORDS], r_squared: [0; WORDS] };
        // Newton's iteration doubles the bits that are right.
        while this.minus_inverse.wrapping_mul(p[0]) != Word::MAX {
            let factor = this.minus_inverse.wrapping_mul(p[0]).wrapping_add(2);
            this.minus_inverse = this.minus_inverse.wrapping_mul(factor);
        }
        // `power` is 2^`exponent`. Doublings reach the form of 2^WORDS, and squares that of R.
        let (bits, mut exponent) = (WORDS * Word::BITS as usize, length(&p) - 1);
        let mut power = [0; WORDS];
        power[exponent / Word::BITS as usize] = 1 << (exponent % Word::BITS as usize);
        while exponent < 2 * bits {
            if exponent == bits {
                this.one = power;
            }
            (power, exponent) = if exponent < bits + WORDS {
                (this.add(&power, &power), exponent + 1)
            } else {
                (this.multiply(&power, &power), 2 * exponent - bits)
            };
        }
        Self { r_squared: power, ..this }
    }

    /// p - 1 is an odd number times 2 to this power.
    pub(super) const fn twos(&self) -> usize {
        let mut twos = 1;
        while !bit(&self.p, twos) {
            twos += 1;
        }
        twos
    }

    /// The least non-square, to the odd part of p - 1. Modulo a prime, each candidate's power
    /// (p - 1) / 2 is 1 or -1.
    pub(super) const fn root_of_unity(&self) -> [Word; WORDS] {
        let (mut candidate, mut root) = (1, None);
        loop {
            candidate += 1;
            if let Some(root) = root
                && (candidate > 3 || length(&self.p) == 2)
            {
                return root;
            }
            // The powers of a product follow from those of its factors.
            if candidate > 3 && (candidate % 2 == 0 || candidate % 3 == 0) {
                continue;
            }
            let (mut power, mut odd_power, mut index) = (self.one, self.one, length(&self.p) - 1);
            while index > 0 {
                power = self.multiply(&power, &power);
                if bit(&self.p, index) {
                    // The candidate is small, and the compiler is slow to multiply.
                    let (term, mut count) = (power, 1);
                    while count < candidate {
                        (power, count) = (self.add(&power, &term), count + 1);
                    }
                    odd_power = power;
                }
                index -= 1;
            }
            if length(&self.add(&power, &self.one)) == 0 {
                root = Some(odd_power);
            } else {
                assert!(length(&difference(&power, &self.one).0) == 0, "the modulus must be prime");
            }
        }
    }

    /// The residue of a decimal numeral, which may have a minus sign.
    pub(super) const fn parse(&self, numeral: &str) -> Option<[Word; WORDS]> {
        let (unit, mut digits) = match numeral.as_bytes() {
            [b'-', digits @ ..] => (difference(&self.p, &self.one).0, digits),
            digits => (self.one, digits),
        };
        let (mut value, has_digits) = ([0; WORDS], !digits.is_empty());
        while let [digit @ b'0'..=b'9', rest @ ..] = digits {
            // Each of ten rounds adds the old value, and the first few add a unit.
            let (old, mut round) = (value, b'0');
            value = [0; WORDS];
            while round <= b'9' {
                value = self.add(&value, &old);
                if round < *digit {
                    value = self.add(&value, &unit);
                }
                round += 1;
            }
            digits = rest;
        }
        if has_digits && digits.is_empty() { Some(value) } else { None }
    }

    /// Reduces `words` and the bit `above` them, which are under 2p.
    const fn reduce(&self, words: [Word; WORDS], above: bool) -> [Word; WORDS] {
        let (reduced, is_under_p) = difference(&words, &self.p);
        if is_under_p && !above { words } else { reduced }
    }

    const fn add(&self, a: &[Word; WORDS], b: &[Word; WORDS]) -> [Word; WORDS] {
        let (mut sum, mut carry, mut i) = (*a, 0, 0);
        while i < WORDS {
            carry += a[i] as u128 + b[i] as u128;
            (sum[i], carry, i) = (carry as Word, carry >> Word::BITS, i + 1);
        }
        self.reduce(sum, carry != 0)
    }

    /// The compiler interprets each statement, so one loop multiplies, reduces and shifts.
    const fn multiply(&self, a: &[Word; WORDS], b: &[Word; WORDS]) -> [Word; WORDS] {
        let (mut sum, mut above, mut row) = ([0; WORDS], 0, 0);
        while row < WORDS {
            let digit = b[row] as u128;
            let mut product = sum[0] as u128 + a[0] as u128 * digit;
            let quotient = (product as Word).wrapping_mul(self.minus_inverse) as u128;
            let mut reduced = product as Word as u128 + self.p[0] as u128 * quotient;
            let mut i = 1;
            while i < WORDS {
                product = (product >> Word::BITS) + sum[i] as u128 + a[i] as u128 * digit;
                reduced = (reduced >> Word::BITS)
                    + product as Word as u128
                    + self.p[i] as u128 * quotient;
                sum[i - 1] = reduced as Word;
                i += 1;
            }
            above += (product >> Word::BITS) + (reduced >> Word::BITS);
            (sum[WORDS - 1], above, row) = (above as Word, above >> Word::BITS, row + 1);
        }
        self.reduce(sum, above != 0)
    }
}

/// `a - b` modulo R, and whether `a` is less than `b`.
const fn difference<const N: usize>(a: &[Word; N], b: &[Word; N]) -> ([Word; N], bool) {
    let (mut words, mut borrow, mut i) = (*a, 0, 0);
    while i < N {
        borrow += a[i] as i128 - b[i] as i128;
        (words[i], borrow, i) = (borrow as Word, borrow >> Word::BITS, i + 1);
    }
    (words, borrow < 0)
}
