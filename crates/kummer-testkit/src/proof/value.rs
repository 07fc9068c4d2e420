//! What is known of one lane, or of half of one.

use super::Range;
use num_bigint::BigInt;
use std::cell::Cell;
use std::hash::{DefaultHasher, Hash, Hasher};

/// A pseudo-random integer of 192 bits, which depends on `key` alone.
fn pseudo_random(key: impl Hash) -> BigInt {
    let mut hasher = DefaultHasher::new();
    key.hash(&mut hasher);
    (0..3).fold(BigInt::ZERO, |high, _| {
        hasher.write_u8(0);
        (high << 64) + hasher.finish()
    })
}

/// A new random integer of 192 bits. Each thread gets the same sequence.
pub fn fresh() -> BigInt {
    thread_local!(static COUNT: Cell<u64> = const { Cell::new(0) });
    pseudo_random(COUNT.replace(COUNT.get() + 1))
}

#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub range: Range,
    /// The polynomial at the random point, unless the range is one value. Leaked, to be `Copy`.
    sample: Option<&'static BigInt>,
    /// 2 to this power divides the polynomial.
    zeros: u32,
}

impl Value {
    pub fn new(range: Range, sample: impl FnOnce() -> BigInt, zeros: u32) -> Self {
        match range.exact() {
            Some(value) => Self { range, sample: None, zeros: value.trailing_zeros() },
            None => Self { range, sample: Some(Box::leak(Box::new(sample()))), zeros },
        }
    }

    pub fn exactly(value: u64) -> Self {
        Self::unknown(Range::exactly(value.into()))
    }

    /// A new variable.
    pub fn unknown(range: Range) -> Self {
        Self::new(range, fresh, 0)
    }

    pub fn sample(self) -> BigInt {
        self.sample.map_or_else(|| self.range.least.into(), BigInt::clone)
    }

    #[track_caller]
    pub fn constant(self) -> u64 {
        self.range.exact().expect("a count, an index or a mask must be one value") as u64
    }

    #[track_caller]
    pub fn unsigned(self, bits: u32) -> Self {
        Self { range: self.range.unsigned(bits), ..self }
    }

    #[track_caller]
    pub fn fitting(self, bits: u32) -> Self {
        Self { range: self.range.fitting(bits), ..self }
    }

    pub fn plus(self, other: Self) -> Self {
        let zeros = self.zeros.min(other.zeros);
        Self::new(self.range.plus(other.range), || self.sample() + other.sample(), zeros)
    }

    pub fn minus(self, other: Self) -> Self {
        let zeros = self.zeros.min(other.zeros);
        Self::new(self.range.minus(other.range), || self.sample() - other.sample(), zeros)
    }

    pub fn times(self, other: Self) -> Self {
        let zeros = self.zeros + other.zeros;
        Self::new(self.range.times(other.range), || self.sample() * other.sample(), zeros)
    }

    pub fn shl(self, bits: u32) -> Self {
        self.times(Self::exactly(1 << bits))
    }

    /// A division if it drops only known zeros. Else a variable: the same one for the same operands.
    pub fn shr(self, bits: u32) -> Self {
        let range = self.range.floor_shift(bits);
        match self.zeros.checked_sub(bits) {
            Some(zeros) => Self::new(range, || self.sample() >> bits, zeros),
            None => Self::new(range, || pseudo_random((self.sample(), bits)), 0),
        }
    }

    pub fn low_bits(self, bits: u32) -> Self {
        let remainder = || self.sample() - (self.shr(bits).sample() << bits);
        Self::new(self.range.low_bits(bits), remainder, self.zeros.min(bits))
    }

    /// `&`, `|` or `^`, given as `operation`. Of operands that vary, only a bound is kept.
    pub fn bitwise(self, other: Self, operation: fn(u64, u64) -> u64) -> Self {
        if let (Some(a), Some(b)) = (self.range.exact(), other.range.exact()) {
            return Self::exactly(operation(a as u64, b as u64));
        }
        let [a, b] = [self, other].map(|value| value.unsigned(64).range.most as u64);
        let is_and = operation(1, 0) == 0;
        let all_ones = u64::MAX.unbounded_shr((a | b).leading_zeros());
        Self::unknown(Range::up_to(if is_and { a.min(b) } else { all_ones }))
    }
}
