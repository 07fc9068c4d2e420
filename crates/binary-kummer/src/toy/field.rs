//! GF(2^7), which is small enough to enumerate. Not constant-time.

use kummer_field::gf251::BinaryRing;
use kummer_field::{Field, Mask, Ring};

pub const DEGREE: usize = 7;
/// t^7 + t + 1.
const MODULUS: u8 = 0b1000_0011;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Gf7(u8);

impl Gf7 {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..1 << DEGREE).map(Self)
    }
}

kummer_field::impl_operators! {
    #[inline] [] Gf7:
    Add::add(self, other) => Self(self.0 ^ other.0);
    Sub::sub(self, other) => self + other;
    Neg::neg(self) => self;
    Mul::mul(self, other) => self.mul_word(other.0.into());
}

impl Ring for Gf7 {
    fn square(self) -> Self {
        self * self
    }

    fn mul_small(self, constant: i32) -> Self {
        self.mul_word(constant.unsigned_abs().into())
    }

    fn select(condition: Mask, if_true: Self, if_false: Self) -> Self {
        if condition.holds_vartime() { if_true } else { if_false }
    }
}

impl BinaryRing for Gf7 {
    fn mul_word(self, mut constant: u64) -> Self {
        let (mut product, mut shifted) = (0, self.0);
        while constant != 0 {
            product ^= shifted * (constant as u8 & 1);
            shifted = shifted << 1 ^ ((shifted >> (DEGREE - 1)) * MODULUS);
            constant >>= 1;
        }
        Self(product)
    }
}

impl Field for Gf7 {
    type Bytes = [u8; 1];
    const ZERO: Self = Self(0);
    const ONE: Self = Self(1);

    fn from_bytes(&[byte]: &[u8; 1]) -> (Self, Mask) {
        (Self(byte % (1 << DEGREE)), Mask::is_zero((byte >> DEGREE).into()))
    }

    fn to_bytes(self) -> [u8; 1] {
        [self.0]
    }

    fn is_zero(self) -> Mask {
        Mask::is_zero(self.0.into())
    }

    fn invert(self) -> Self {
        (1..DEGREE).fold(Self::ONE, |power, _| (power * self).square())
    }
}

kummer_field::impl_field_traits!([] Gf7);
