//! Public integers in two's complement, for constants and for splitting scalars.

/// An integer modulo 2^(64 N), little-endian.
#[derive(Clone, Copy)]
pub struct Integer<const N: usize>(pub [u64; N]);

/// `for` in a `const fn`.
macro_rules! for_each {
    ($index:ident in $start:expr, $end:expr => $body:expr) => {{
        let mut $index = $start;
        while $index < $end {
            $body;
            $index += 1;
        }
    }};
}
pub(super) use for_each;

impl<const N: usize> Integer<N> {
    pub const ZERO: Self = Self([0; N]);

    pub const fn small(value: i8) -> Self {
        let mut limbs = [(value >> 7) as u64; N];
        limbs[0] = value as u64;
        Self(limbs)
    }

    /// A decimal numeral, with or without a minus sign. Anything else stops the build.
    pub const fn parse(numeral: &str) -> Self {
        let digits = numeral.as_bytes();
        let (is_negative, mut value) = (digits[0] == b'-', Self::ZERO);
        for_each!(i in is_negative as usize, digits.len() => {
            assert!(digits[i].is_ascii_digit());
            value = value.times(&Integer([10])).plus(&Self::small((digits[i] - b'0') as i8));
        });
        if is_negative { value.negated() } else { value }
    }

    /// The low `LEN` bytes.
    #[inline]
    pub const fn to_bytes<const LEN: usize>(self) -> [u8; LEN] {
        let mut bytes = [0; LEN];
        for_each!(i in 0, LEN => bytes[i] = (self.0[i / 8] >> (8 * (i % 8))) as u8);
        bytes
    }

    /// How many bits an integer that is not negative has.
    #[inline]
    #[cfg(any(feature = "internals", feature = "half-size-scalars"))]
    pub fn bits(&self) -> usize {
        let top = self.0.iter().rposition(|&limb| limb != 0).unwrap_or(0);
        64 * (top + 1) - self.0[top].leading_zeros() as usize
    }

    /// The 64 bits from bit `start` up.
    #[inline]
    #[cfg(any(feature = "internals", feature = "half-size-scalars"))]
    pub fn word_from(&self, start: usize) -> u64 {
        let limb = |index: usize| u128::from(self.0.get(index).copied().unwrap_or(0));
        ((limb(start / 64 + 1) << 64 | limb(start / 64)) >> (start % 64)) as u64
    }

    /// The `M` limbs from `start` up.
    #[inline]
    pub const fn limbs_from<const M: usize>(&self, start: usize) -> Integer<M> {
        let mut limbs = [0; M];
        for_each!(i in 0, M => limbs[i] = self.0[start + i]);
        Integer(limbs)
    }

    #[inline]
    pub const fn is_negative(&self) -> bool {
        self.0[N - 1] >> 63 == 1
    }

    #[inline]
    pub const fn negated(&self) -> Self {
        let mut complement = *self;
        for_each!(i in 0, N => complement.0[i] = !self.0[i]);
        complement.plus(&Self::small(1))
    }

    #[inline]
    pub const fn magnitude(&self) -> Self {
        if self.is_negative() { self.negated() } else { *self }
    }

    #[inline]
    pub const fn plus(&self, other: &Self) -> Self {
        let (mut sum, mut carry) = (Self::ZERO, 0);
        for_each!(i in 0, N => {
            carry += self.0[i] as u128 + other.0[i] as u128;
            sum.0[i] = carry as u64;
            carry >>= 64;
        });
        sum
    }

    /// The product. A shorter `other` is taken as unsigned.
    #[inline]
    pub const fn times<const M: usize>(&self, other: &Integer<M>) -> Self {
        let mut product = Self::ZERO;
        for_each!(i in 0, M => {
            let mut carry = 0;
            for_each!(j in i, N => {
                carry += self.0[j - i] as u128 * other.0[i] as u128 + product.0[j] as u128;
                product.0[j] = carry as u64;
                carry >>= 64;
            });
        });
        product
    }

    /// 2^`bits` `self` / `divisor`, rounded towards zero, for |`self`| < `divisor`.
    pub const fn fraction(&self, divisor: &Self, bits: usize) -> Self {
        let mut rest = self.magnitude();
        let (mut quotient, minus_divisor) = (Self::ZERO, divisor.negated());
        assert!(rest.plus(&minus_divisor).is_negative());
        for_each!(done in 1, bits + 1 => {
            rest = rest.plus(&rest);
            let reduced = rest.plus(&minus_divisor);
            if !reduced.is_negative() {
                rest = reduced;
                quotient.0[(bits - done) / 64] |= 1 << ((bits - done) % 64);
            }
        });
        if self.is_negative() { quotient.negated() } else { quotient }
    }
}

impl Integer<4> {
    #[inline]
    pub fn from_bytes(bytes: &[u8; 32]) -> Self {
        Self(core::array::from_fn(|i| u64::from_le_bytes(bytes.as_chunks().0[i])))
    }
}
