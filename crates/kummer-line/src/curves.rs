//! The papers' lines: their constants and their clamping.

use crate::formulas::tuned::SmallLine;
use crate::formulas::{Model, kummer_line};
use kummer_core::{Kummer, Modulus};
use kummer_field::Ring;
use kummer_field::word::{Word, multiply_add};

/// The x-line of y^2 = x^3 + 486662 x^2 + x over 2^255 - 19.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Curve25519;

impl SmallLine for Curve25519 {
    const MODEL: Model<i32> = Model::Montgomery { a24: 121_666 };
    const SMALL_GENERATOR: [i32; 2] = [9, 1];
}

impl Modulus for Curve25519 {
    type Bytes = [u8; 32];
    const DECIMAL: &'static str =
        "7237005577332262213973186563042994240857116359379907606001950938285454250989";
}

impl Curve25519 {
    /// The bits of a clamped secret.
    pub(crate) const MULTIPLIER_BITS: usize = 255;

    /// RFC 7748's clamping: a multiple of 8 with exactly 255 bits.
    #[inline]
    pub fn clamp(mut secret: [u8; 32]) -> [u8; 32] {
        secret[0] &= !7;
        secret[31] = secret[31] & 0x3F | 0x40;
        secret
    }
}

/// The Kummer line whose identity is (a^2 : b^2).
///
/// It is the x-line of the Legendre curve y^2 = x(x - 1)(x - μ), where μ = a^4 / (a^4 - b^4),
/// in other coordinates.
pub trait KummerLine: Kummer<Point = [<Self as Kummer>::Field; 2]> {
    /// a^2.
    const A2: i32;
    /// b^2.
    const B2: i32;
    /// The paper's base point is (`BASE` : 1), of order 2N. The generator is (1 : `BASE`), of
    /// order N, and their even multiples are equal.
    const BASE: i32;

    /// The point (X : Z) of the Legendre curve's x-line: the paper's ψ-hat, which respects
    /// multiples.
    fn to_legendre(p: &Self::Point) -> Self::Point {
        kummer_line::to_legendre(p, &[Self::A2, Self::B2].map(mul_small_by))
    }

    /// The inverse of [`to_legendre`](Self::to_legendre).
    fn from_legendre(p: &Self::Point) -> Self::Point {
        kummer_line::from_legendre(p, &[Self::A2, Self::B2].map(mul_small_by))
    }
}

fn mul_small_by<R: Ring>(constant: i32) -> impl Fn(R) -> R {
    move |x| x.mul_small(constant)
}

macro_rules! kummer_lines {
    ($($(#[$doc:meta])* $name:ident($a2:literal, $b2:literal), base: $base:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name;

        impl SmallLine for $name {
            const MODEL: Model<i32> = Model::Kummer { identity: [$a2, $b2] };
            const SMALL_GENERATOR: [i32; 2] = [1, $base];
        }

        impl KummerLine for $name {
            const A2: i32 = $a2;
            const B2: i32 = $b2;
            const BASE: i32 = $base;
        }
    )*};
}

kummer_lines! {
    /// KL2519(81, 20), over 2^251 - 9.
    Kl2519(81, 20), base: 64;
    /// KL25519(82, 77), over 2^255 - 19.
    Kl25519(82, 77), base: 31;
    /// KL2663(260, 139), over 2^266 - 3.
    Kl2663(260, 139), base: 2;
}

#[cfg(feature = "papers")]
kummer_lines! {
    /// KL2519(101, 61), whose group is that of [`Kl2519`]'s twist. It has no keys.
    Kl2519Twist(101, 61), base: 4;
}

/// `cofactor` (2^`top` + the bits of `digest` from `bottom` to under `end`), which must fit.
#[inline]
fn clamp<const N: usize>(
    digest: &[u8; 64],
    cofactor: u16,
    top: usize,
    (bottom, end): (usize, usize),
) -> [u8; N] {
    let mut clamped = [0; N];
    clamped[..=end / 8].copy_from_slice(&digest[..=end / 8]);
    clamped[0] &= u8::MAX << bottom;
    clamped[end / 8] &= (1 << (end % 8)) - 1;
    clamped[top / 8] |= 1 << (top % 8);
    let mut carry = 0;
    for bytes in clamped.chunks_mut(size_of::<Word>()) {
        let mut word = [0; size_of::<Word>()];
        word[..bytes.len()].copy_from_slice(bytes);
        let (low, high) = multiply_add(Word::from_le_bytes(word), cofactor.into(), carry, 0);
        bytes.copy_from_slice(&low.to_le_bytes()[..bytes.len()]);
        carry = high;
    }
    clamped
}

macro_rules! keys {
    ($($name:ident, scalar_bytes: $bytes:literal, order: $order:literal,
        $(#[$doc:meta])* clamp: $cofactor:literal * (bit $top:literal + bits $bottom:literal..$end:literal);
    )*) => {$(
        impl $name {
            /// The bits of a clamped secret or challenge.
            pub(crate) const MULTIPLIER_BITS: usize = $top + 1 + u16::ilog2($cofactor) as usize;

            /// The paper's clamping, which makes a secret key or a challenge of a digest.
            ///
            /// With n the digest as a little-endian integer, the result is
            $(#[$doc])*
            pub fn clamp(digest: &[u8; 64]) -> [u8; $bytes] {
                clamp(digest, $cofactor, $top, ($bottom, $end))
            }
        }

        impl Modulus for $name {
            type Bytes = [u8; $bytes];
            const DECIMAL: &'static str = $order;
        }
    )*};
}

keys! {
    Kl2519, scalar_bytes: 32,
    order: "452312848583266388373324160190187140049000320168872127505022858504236695257",
    /// 2^250 + (n mod 2^250), rounded down to a multiple of 8.
    clamp: 1 * (bit 250 + bits 3..250);

    Kl25519, scalar_bytes: 32,
    order: "4824670384888174809315457708695329493883939011885747436657444590489242149187",
    /// 12 (2^252 + (n mod 2^250)).
    clamp: 12 * (bit 252 + bits 0..250);

    Kl2663, scalar_bytes: 33,
    order: "9880924948250982009478057387408034803478684522013484352184368596384732719002519",
    /// 12 (2^260 + (n mod 2^258)).
    clamp: 12 * (bit 260 + bits 0..258);
}
