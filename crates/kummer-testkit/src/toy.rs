//! Prime fields small enough to enumerate.

use kummer_field::{Field, Mask, PrimeField, Ring};

/// An integer modulo the prime `P`, which is under 2^31. Not constant-time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Toy<const P: u32>(u32);

impl<const P: u32> Toy<P> {
    /// `value` modulo `P`.
    #[inline(always)]
    pub const fn new(value: i64) -> Self {
        Self(value.rem_euclid(P as i64) as u32)
    }

    /// The least non-negative representative.
    pub const fn value(self) -> u32 {
        self.0
    }

    /// Every element.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..P).map(Self)
    }
}

kummer_field::impl_operators! {
    #[inline] [const P: u32] Toy<P>:
    Add::add(self, other) => Self(self.0.wrapping_add(other.0) % P);
    Sub::sub(self, other) => Self(self.0.wrapping_add(P).wrapping_sub(other.0) % P);
    Mul::mul(self, other) => Self((u64::from(self.0).wrapping_mul(other.0.into()) % u64::from(P)) as u32);
    Neg::neg(self) => Self::ZERO - self;
}

impl<const P: u32> Ring for Toy<P> {
    fn square(self) -> Self {
        self * self
    }

    fn mul_small(self, constant: i32) -> Self {
        self * Self::new(constant.into())
    }

    fn select(condition: Mask, if_true: Self, if_false: Self) -> Self {
        if condition.holds_vartime() { if_true } else { if_false }
    }
}

impl<const P: u32> Field for Toy<P> {
    type Bytes = [u8; 4];
    const ZERO: Self = Self(0);
    const ONE: Self = Self(1);

    fn from_bytes(bytes: &[u8; 4]) -> (Self, Mask) {
        let value = u32::from_le_bytes(*bytes);
        (Self(value % P), Mask::from_bit((value < P).into()))
    }

    fn to_bytes(self) -> [u8; 4] {
        self.0.to_le_bytes()
    }

    fn is_zero(self) -> Mask {
        Mask::from_bit((self.0 == 0).into())
    }

    fn invert(self) -> Self {
        let factor = |bit: u32| if (P - 2) >> bit & 1 == 1 { self } else { Self::ONE };
        (0..=P.ilog2()).rev().fold(Self::ONE, |power, bit| power.square() * factor(bit))
    }
}

impl<const P: u32> PrimeField for Toy<P> {
    fn sqrt(self) -> (Self, Mask) {
        let root = Self::all().find(|root| root.square() == self);
        root.map_or((Self::ZERO, Mask::FALSE), |root| (root, Mask::TRUE))
    }
}

kummer_field::impl_field_traits!([const P: u32] Toy<P>);
