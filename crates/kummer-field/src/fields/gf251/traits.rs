//! What formulas in characteristic 2 are written on.

use super::element::Gf251;
use crate::backend::token::Token;
use crate::{Mask, Ring, Select};

/// A [`Ring`] of polynomials over GF(2).
pub trait BinaryRing: Ring {
    /// The product with a public polynomial, one coefficient to a bit.
    fn mul_word(self, constant: u64) -> Self;

    /// `a[0] * b[0] + a[1] * b[1]`, with one reduction where that saves time.
    fn dot(a: [Self; 2], b: [Self; 2]) -> Self {
        a[0] * b[0] + a[1] * b[1]
    }
}

/// Independent elements of GF(2^251), one in each of one or four lanes.
pub trait Gf251Lanes: BinaryRing {
    /// The token of the back end.
    type Cpu: Token;
    /// The number of lanes.
    const COUNT: usize;

    /// The first [`COUNT`](Self::COUNT) of `elements`, one to a lane.
    fn load(cpu: Self::Cpu, elements: [Gf251; 4]) -> Self;

    /// The lanes, followed by zeros.
    fn to_array(self) -> [Gf251; 4];

    /// `if_true` in the lanes whose condition holds, and `if_false` in the rest.
    fn select_lanes(conditions: [Mask; 4], if_true: Self, if_false: Self) -> Self;

    /// `element` in every lane.
    #[inline(always)]
    fn splat(cpu: Self::Cpu, element: Gf251) -> Self {
        Self::load(cpu, [element; 4])
    }

    /// The inverse of each lane; zero maps to zero.
    #[inline(always)]
    fn invert_lanes(self) -> Self {
        inverse(self)
    }
}

impl<F: Gf251Lanes> Select<[Mask; 4]> for F {
    #[inline(always)]
    fn choose(conditions: [Mask; 4], if_true: F, if_false: F) -> F {
        F::select_lanes(conditions, if_true, if_false)
    }
}

/// The inverse, or zero for zero, by Itoh and Tsujii's method: 250 squarings and 10 products.
#[cfg_attr(not(unoptimised), inline(always))]
fn inverse<F: Ring>(x: F) -> F {
    // Entry i is x^(2^k - 1) for the i-th k of 1, 2, 3, 6, 12, 24, 25, 50, 100, 125, 250. Each
    // link gives the entry by which to extend the last one, and its k.
    const CHAIN: [(u8, u8); 10] =
        [(0, 1), (0, 1), (2, 3), (3, 6), (4, 12), (0, 1), (6, 25), (7, 50), (6, 25), (9, 125)];
    let (mut powers, mut last) = ([x; 10], x);
    for (i, &(entry, squarings)) in CHAIN.iter().enumerate() {
        powers[i] = last;
        last = last.square_times(squarings.into()) * powers[usize::from(entry)];
    }
    last.square()
}
