//! The two curves, and their constants.

use crate::formulas::{Edwards, Line};
use kummer_core::Modulus;
use kummer_field::gf251::Gf251;

/// Karati's Kummer line of the curve y^2 + xy = x^3 + b^4 over GF(2^251).
///
/// Its [`BASE`](crate::BinaryCurve::BASE) has order 2N. The same point with its coordinates
/// exchanged has order N, and is the generator of [`Scheme`](kummer_core::Scheme); their even
/// multiples are equal. The paper has no signatures: this instance of qDSA is ours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bkl251;

/// b = t^13 + t^9 + t^8 + t^7 + t^2 + t + 1.
pub const B: u64 = 0b10_0011_1000_0111;
pub type Bkl251Formulas = Line<B>;

/// The paper's base point is (t^3 + t^2 : 1).
pub const SMALL_BASE: u64 = 0b1100;
pub const BKL251_BASE: Gf251 = Gf251::from_words([SMALL_BASE, 0, 0, 0]);

/// The generator's order N.
#[derive(Clone, Copy)]
pub struct Order;

impl Modulus for Order {
    type Bytes = [u8; 32];
    const DECIMAL: &'static str =
        "904625697166532776746648320380374280087573892165070460659900068401211992033";
}

/// Bernstein's binary Edwards curve over GF(2^251), in (W : Z) coordinates with w = x + y.
///
/// It has arithmetic only, and no keys. Its [`BASE`](crate::BinaryCurve::BASE) is \[4\](t^2 : 1),
/// which has prime order. [`EdwardsPoint`](crate::EdwardsPoint) has both x and y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bed251;

/// d = t^57 + t^54 + t^44 + 1.
pub const D: u64 = 1 << 57 | 1 << 54 | 1 << 44 | 1;
pub type Bed251Formulas = Edwards<D>;

pub const BED251_BASE: Gf251 = Gf251::from_words([
    0x570b_b77a_017c_864a,
    0xcbfb_8a7d_df13_a69d,
    0x7366_d721_ba4f_1bc6,
    0x006c_fdb5_81ab_ccf5,
]);
