//! A complete group law for the points of odd order on the curve above the line.
//!
//! These are the formulas of Pornin's "Efficient and Complete Formulas for Binary Curves", for
//! y^2 + xy = x^3 + b^2 x, which is E_b with y moved by b^2. A point P is held as P + (0, 0), by
//! x = bX/Z and s = y^2/x = bS/Z^2, with T = XZ. Its image on the line is (Z : X).
//!
//! A sum has Z = b(X1 X2 + Z1 Z2)^2. That is zero only if P1 + (0, 0) is P2 or -P2, which their
//! odd orders forbid. So doublings, inverses and the identity need no special case.

use kummer_field::gf251::BinaryRing;

/// A point of odd order, for the line with constant `B`.
#[derive(Clone, Copy)]
pub struct Element<F, const B: u64> {
    pub x: F,
    pub s: F,
    pub z: F,
    pub t: F,
}

impl<F: BinaryRing, const B: u64> Element<F, B> {
    /// The point with Z = 1, where S^2 + XS = b^2 (X + 1)^4. The identity is (0, b), and the
    /// negative is (X, S + X).
    #[inline(always)]
    pub fn from_affine([x, s]: [F; 2], one: F) -> Self {
        Self { x, s, z: one, t: x }
    }

    /// The image on the line.
    #[inline(always)]
    pub fn project(self) -> [F; 2] {
        [self.z, self.x]
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn add(self, other: Self) -> Self {
        self.add_with(other, self.z * other.z)
    }

    /// The sum with a point whose Z is 1.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn add_affine(self, other: Self) -> Self {
        self.add_with(other, self.z)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn add_with(self, other: Self, z1_z2: F) -> Self {
        let (f, g) = ((self.x * other.x).square(), z1_z2.square());
        let (s1_s2, d) = (self.s * other.s, (self.s + self.t) * (other.s + other.t));
        let (x, z) = (d + s1_s2, (f + g).mul_word(B));
        Self { x, s: F::dot([g, f], [s1_s2, d]).mul_word(B), z, t: x * z }
    }
}
