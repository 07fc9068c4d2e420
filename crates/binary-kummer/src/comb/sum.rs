//! Multiples as sums of table entries, one for each signed digit.

use super::digits::{DIGITS, entry};
use super::group::Element;
use crate::curves::B;
use crate::kernels::points::{Point, join, split, store};
use kummer_core::in_lanes;
use kummer_core::table::Source;
use kummer_field::backend::Engine;
use kummer_field::gf251::{Gf251, Gf251Lanes};
use kummer_field::{Field, Mask, array, dispatch, outline, unroll};

/// In each lane, the sum of the terms of its scalar from digit `first[lane]` on, `stride` apart.
#[cfg_attr(not(unoptimised), inline(always))]
fn sums<E: Engine>(
    engine: E,
    source: Source<'_>,
    scalars: [&[u8; 32]; 4],
    (first, stride): ([usize; 4], usize),
) -> Element<E::BinaryLanes, B> {
    let one = E::BinaryLanes::splat(engine, Gf251::ONE);
    let mut sum = Element::from_affine([one; 2], one);
    for step in 0..DIGITS.div_ceil(stride) {
        let (mut entries, mut is_negative) = ([[Gf251::ZERO; 2]; 4], [Mask::FALSE; 4]);
        unroll!(E::BinaryLanes::COUNT, |lane| {
            let index = first[lane] + step * stride;
            (entries[lane], is_negative[lane]) =
                entry::<E::Words>(engine, (source, lane), scalars[lane], index);
        });
        let [x, s] = join::<E::BinaryLanes>(engine, entries);
        let terms = Element::from_affine([x, Gf251Lanes::select_lanes(is_negative, s + x, s)], one);
        sum = if step == 0 { terms } else { sum.add_affine(terms) };
    }
    sum
}

/// The multiple of the source's point by the low 249 bits of `scalar`. Every lane sums its share of
/// the digits.
fn multiply_one<E: Engine>(engine: E, source: Source<'_>, scalar: &[u8; 32]) -> Point {
    outline!(engine, {
        let mut sum = sums(engine, source, [scalar; 4], ([0, 1, 2, 3], E::BinaryLanes::COUNT));
        if const { E::BinaryLanes::COUNT > 1 } {
            // Twice over, this leaves the sum of all four lanes in the first.
            for _ in 0..2 {
                let lanes = [sum.x, sum.s, sum.z, sum.t];
                let [even, odd] = array!(2, |parity| {
                    let [x, s, z, t] = array!(4, |i| {
                        let lanes = lanes[i].to_array();
                        let picked = array!(4, |lane| lanes[(2 * lane + parity) % 4]);
                        E::BinaryLanes::load(engine, picked)
                    });
                    Element { x, s, z, t }
                });
                sum = even.add(odd);
            }
        }
        split(sum.project())[0]
    })
}

/// Each scalar times the point of its table.
pub fn multiply(source: Source<'_>, scalars: &[[u8; 32]], points: &mut [Point]) {
    dispatch!(Carryless, |engine| multiply_on(engine, source, scalars, points));
}

/// Every lane sums the digits of its own scalar.
fn multiply_on<E: Engine>(
    engine: E,
    source: Source<'_>,
    scalars: &[[u8; 32]],
    points: &mut [Point],
) {
    let together = |first: usize, points: &mut [Point]| {
        if const { E::BinaryLanes::COUNT > 1 } {
            let (source, scalars) =
                (source.items(first, 4), array!(4, |lane| &scalars[first + lane]));
            let multiples =
                outline!(engine, split(sums(engine, source, scalars, ([0; 4], 1)).project()));
            store(points, multiples);
        }
    };
    in_lanes(points, (E::BinaryLanes::COUNT, 4), together, |i, point| {
        *point = multiply_one(engine, source.items(i, 1), &scalars[i]);
    });
}
