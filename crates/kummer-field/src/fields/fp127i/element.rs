//! One element, on the portable arithmetic modulo 2^127 - 1.

use super::complex::Complex;
use crate::fp127::Fp127;
use crate::{Field, Mask, PrimeField, Ring};

/// An element of F_p(i), where p = 2^127 - 1. Its encoding is the real part, then the imaginary.
pub type Fp127i = Complex<Fp127>;

impl Fp127i {
    /// `real + imaginary * i`, each modulo p.
    #[inline(always)]
    pub const fn new(real: u128, imaginary: u128) -> Self {
        Self { real: Fp127::from_u128(real), imaginary: Fp127::from_u128(imaginary) }
    }

    /// Either square root, and whether there is one, in constant time.
    pub fn sqrt(self) -> (Self, Mask) {
        // If (a + bi)^2 is `self`, its real part plus a root of its norm is 2a^2 or -2b^2. With one
        // of the two roots that is not zero. Since -1 is no square, its sign tells which it is.
        let (length, _) = self.norm().sqrt();
        let sum = self.real + length;
        let sum = Fp127::select(sum.is_zero(), self.real - length, sum);
        let half = sum * const { Fp127::from_u128(1 << 126) };
        let (a, is_real) = half.sqrt();
        let known = Fp127::select(is_real, a, (-half).sqrt().0);
        let (mut imaginary, mut real) = (known, self.imaginary * known.double().invert());
        Fp127::swap(is_real, &mut real, &mut imaginary);
        let root = Self { real, imaginary };
        (root, root.square().equals(self))
    }
}

impl Field for Fp127i {
    type Bytes = [u8; 32];
    const ZERO: Self = Self::new(0, 0);
    const ONE: Self = Self::new(1, 0);

    #[inline]
    fn from_bytes(bytes: &[u8; 32]) -> (Self, Mask) {
        let part = |start: usize| Fp127::from_bytes(&core::array::from_fn(|i| bytes[start + i]));
        let ((real, real_is_canonical), (imaginary, imaginary_is_canonical)) = (part(0), part(16));
        (Self { real, imaginary }, real_is_canonical & imaginary_is_canonical)
    }

    #[inline]
    fn to_bytes(self) -> [u8; 32] {
        let mut bytes = [0; 32];
        bytes[..16].copy_from_slice(&self.real.to_bytes());
        bytes[16..].copy_from_slice(&self.imaginary.to_bytes());
        bytes
    }

    #[inline]
    fn is_zero(self) -> Mask {
        self.real.is_zero() & self.imaginary.is_zero()
    }

    fn invert(self) -> Self {
        self.conjugate().scale(self.norm().invert())
    }
}

crate::impl_field_traits!([] Fp127i);
