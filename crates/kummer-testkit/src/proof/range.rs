//! The values that one lane can take.

/// The integers from `least` to `most`. A negative one stands for its two's complement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    /// The lower bound.
    pub least: i128,
    /// The upper bound.
    pub most: i128,
}

impl Range {
    /// One value.
    pub const fn exactly(value: i128) -> Self {
        Self { least: value, most: value }
    }

    /// From zero to `most`.
    pub const fn up_to(most: u64) -> Self {
        Self { least: 0, most: most as i128 }
    }

    /// The value, if there is only one.
    pub fn exact(self) -> Option<i128> {
        (self.least == self.most).then_some(self.least)
    }

    fn hull(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    /// Whether every value is also in `outer`.
    pub fn is_within(self, outer: Self) -> bool {
        outer.least <= self.least && self.most <= outer.most
    }

    /// Asserts that `bits` bits hold every value, all read as signed or all as unsigned.
    #[track_caller]
    pub(super) fn fitting(self, bits: u32) -> Self {
        let signed = Self { least: -1 << (bits - 1), most: (1 << (bits - 1)) - 1 };
        if self.is_within(signed) { self } else { self.unsigned(bits) }
    }

    /// Asserts that every value is non-negative and under 2^`bits`.
    #[track_caller]
    pub(super) fn unsigned(self, bits: u32) -> Self {
        assert!(
            self.least >= 0 && self.most >> bits == 0,
            "{self} is out of the range of {bits} bits"
        );
        self
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self { least: self.least + other.least, most: self.most + other.most }
    }

    pub(super) fn minus(self, other: Self) -> Self {
        Self { least: self.least - other.most, most: self.most - other.least }
    }

    pub(super) fn times(self, other: Self) -> Self {
        let scaled = |by: i128| Self::exactly(self.least * by).hull(Self::exactly(self.most * by));
        scaled(other.least).hull(scaled(other.most))
    }

    pub(super) fn floor_shift(self, bits: u32) -> Self {
        Self { least: self.least >> bits, most: self.most >> bits }
    }

    pub(super) fn low_bits(self, bits: u32) -> Self {
        let mask = (1 << bits) - 1;
        match self.floor_shift(bits).exact() {
            Some(_) => Self { least: self.least & mask, most: self.most & mask },
            None => Self { least: 0, most: mask },
        }
    }
}

impl std::fmt::Display for Range {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let bits = (self.most.max(1) as f64).log2();
        write!(formatter, "{}..={} (2^{bits:.3})", self.least, self.most)
    }
}
