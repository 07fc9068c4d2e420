//! The left-to-right ladder as whole operations, each on the kernel that suits the back end.

use crate::curves::Bkl251Formulas;
use crate::formulas::{Base, Formulas};
use crate::kernels::element_or_batch::{self, FourScalars};
use crate::kernels::points::{Items, Point, join, splat, split, store};
use crate::kernels::{bitsliced, four_lanes};
use kummer_core::in_lanes;
use kummer_field::backend::{Blocks, Engine};
use kummer_field::gf251::{Gf251, Gf251Lanes};
use kummer_field::{Field, array, dispatch, outline};

/// The products in a field multiplication with two levels of Karatsuba's method.
pub const KARATSUBA: usize = 9;

/// The `WORD` of a ladder whose x is not a constant.
pub const ANY_BASE: u64 = 0;

/// From this many ladders on, 64 bitsliced ones cost less than portable ones taken singly.
const BITSLICED_FROM: usize = 42;

/// \[n\]P and \[n + 1\]P on one element at a time, for P = (x : 1) and the low `length` bits n of
/// `scalar`. `WORD` is x again, or [`ANY_BASE`].
pub fn left_to_right<E: Engine, C: Formulas, const PRODUCTS: usize, const WORD: u64>(
    engine: E,
    scalar: &[u8],
    length: usize,
    &x: &Gf251,
) -> [Point; 2] {
    outline!(engine, {
        let [x, one] = splat::<E::Binary<PRODUCTS>>(engine, [x, Gf251::ONE]);
        let base = Base { x, word: if WORD == ANY_BASE { None } else { Some(WORD) } };
        let [r, s] = element_or_batch::left_to_right::<C, _, _>(scalar, length, base, one);
        [split(r)[0], split(s)[0]]
    })
}

/// [`left_to_right`] on BKL251, across four lanes if there are such.
pub fn multiples<const WORD: u64>(scalar: &[u8], length: usize, x: &Gf251) -> [Point; 2] {
    dispatch!(Carryless, |engine| multiples_on::<_, WORD>(engine, scalar, length, x))
}

fn multiples_on<E: Engine, const WORD: u64>(
    engine: E,
    scalar: &[u8],
    length: usize,
    x: &Gf251,
) -> [Point; 2] {
    if const { E::FourBlocks::COUNT > 0 } {
        four_lanes::multiples::<E::FourBlocks>(engine, scalar, length, x)
    } else {
        left_to_right::<E, Bkl251Formulas, KARATSUBA, WORD>(engine, scalar, length, x)
    }
}

/// Writes the multiples of at most 64 items on BKL251 by the low `length` bits of their scalars.
pub fn multiply_each(items: Items<'_>, length: usize, points: &mut [Point]) {
    dispatch!(Carryless, |engine| multiply_each_on(engine, items, length, points));
}

fn multiply_each_on<E: Engine>(engine: E, items: Items<'_>, length: usize, points: &mut [Point]) {
    // Smaller machines have neither the word nor the stack for bitslicing.
    if const { !E::HAS_CARRYLESS && !E::WORKS_IN_PLACE } && points.len() >= BITSLICED_FROM {
        return bitsliced::multiply_points::<E::Words>(engine, items, length, points);
    }
    let together = |first: usize, points: &mut [Point]| {
        if const { E::BinaryLanes::COUNT > 1 } {
            // Spare lanes repeat the last item.
            let items = array!(4, |lane| items(first + (points.len() - 1).min(lane)));
            let scalars = FourScalars(array!(4, |lane| items[lane].0));
            outline!(engine, {
                let [x, one] =
                    join::<E::BinaryLanes>(engine, array!(4, |lane| [*items[lane].1, Gf251::ONE]));
                let [r, _] = element_or_batch::left_to_right::<Bkl251Formulas, _, _>(
                    &scalars,
                    length,
                    Base::new(x),
                    one,
                );
                store(points, split(r));
            });
        }
    };
    in_lanes(points, (E::BinaryLanes::COUNT, 2), together, |i, point| {
        let (scalar, x) = items(i);
        *point = multiples_on::<E, ANY_BASE>(engine, scalar, length, x)[0];
    });
}
