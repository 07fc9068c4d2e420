//! What differs between the two fields.

use super::element::Compact;
use crate::fp127::P;
use crate::{Field, Mask, PrimeField, Ring, pseudo_mersenne};

/// An integer modulo 2^127 - 1.
pub type Compact127 = Compact<4, 1>;
/// An integer modulo 2^255 - 19.
pub type Compact25519 = Compact<8, 19>;

macro_rules! field {
    ($field:ident: 2^$bits:literal - $offset:literal) => {
        impl Field for $field {
            type Bytes = [u8; ($bits + 1) / 8];
            const ZERO: Self = Self::from_u32(0);
            const ONE: Self = Self::from_u32(1);

            #[inline]
            fn from_bytes(bytes: &Self::Bytes) -> (Self, Mask) {
                let mut element = Self::from_le_bytes(bytes);
                let is_canonical = !Mask::from_bit(element.make_canonical().into());
                (element, is_canonical)
            }

            #[inline]
            fn to_bytes(mut self) -> Self::Bytes {
                let mut bytes = [0; _];
                self.write_bytes(&mut bytes);
                bytes
            }

            #[inline]
            fn write_bytes(&mut self, bytes: &mut Self::Bytes) {
                self.make_canonical();
                if cfg!(target_endian = "little") {
                    // SAFETY: both are plain bytes of one size, in this order on this target.
                    *bytes = unsafe { core::mem::transmute::<Self, Self::Bytes>(*self) };
                } else {
                    for (chunk, word) in bytes.as_chunks_mut().0.iter_mut().zip(&self.0) {
                        *chunk = word.to_le_bytes();
                    }
                }
            }

            #[inline]
            fn is_zero(mut self) -> Mask {
                self.is_multiple_of_p()
            }

            #[inline]
            fn invert(mut self) -> Self {
                *self.invert_in_place()
            }

            #[inline(always)]
            fn invert_in_place(&mut self) -> &mut Self {
                self.raise($bits - 5, 32 - $offset - 2, 5);
                self
            }

            #[inline(always)]
            fn is_zero_in_place(&mut self) -> Mask {
                self.is_multiple_of_p()
            }

            #[inline(always)]
            fn swap(condition: Mask, a: &mut Self, b: &mut Self) {
                super::kernel::swap(&mut a.0, &mut b.0, condition.word() as _);
            }
        }

        crate::impl_field_traits!([] $field, and Default);
    };
}
field!(Compact127: 2^127 - 1);
field!(Compact25519: 2^255 - 19);

impl PrimeField for Compact127 {
    #[inline]
    fn is_odd(mut self) -> Mask {
        self.make_canonical();
        Mask::from_bit(self.0[0] as _)
    }

    fn sqrt(self) -> (Self, Mask) {
        let root = *{ self }.square_times_in_place(125);
        (root, root.square().equals(self))
    }
}

impl PrimeField for Compact25519 {
    fn sqrt(self) -> (Self, Mask) {
        pseudo_mersenne::powers::square_root(self, 255, 19)
    }
}

impl Compact127 {
    /// `value` modulo p.
    #[inline]
    pub const fn from_u128(value: u128) -> Self {
        Self::from_le_bytes(&value.to_le_bytes())
    }

    /// The least non-negative representative.
    #[inline]
    pub const fn to_u128(self) -> u128 {
        let [a, b, c, d] = self.0;
        let value = (d as u128) << 96 | (c as u128) << 64 | (b as u128) << 32 | a as u128;
        let folded = (value & P) + (value >> 127);
        (folded + ((folded + 1) >> 127)) & P
    }

    /// The low and high words of a representative under 2^127.
    #[inline]
    pub const fn words(self) -> [u64; 2] {
        let value = self.to_u128();
        [value as u64, (value >> 64) as u64]
    }

    /// The product with 2^`exponent`, for a public exponent under 127: a rotation.
    #[inline]
    pub const fn times_power_of_two(self, exponent: u32) -> Self {
        let value = self.to_u128();
        Self::from_u128((value << exponent) & P | value >> (127 - exponent))
    }
}

impl Compact25519 {
    /// The low 255 bits of a little-endian integer, modulo p.
    #[inline]
    pub const fn from_low_bits(bytes: &[u8; 32]) -> Self {
        let mut element = Self::from_le_bytes(bytes);
        element.0[7] &= u32::MAX >> 1;
        element
    }

    /// The integer that a decimal numeral names, for constants.
    ///
    /// # Panics
    ///
    /// If it is not a numeral under 2^256; in a constant, that stops the build.
    #[cfg(not(target_pointer_width = "64"))]
    pub const fn from_decimal(numeral: &str) -> Self {
        Self(crate::word::from_decimal(numeral))
    }
}
