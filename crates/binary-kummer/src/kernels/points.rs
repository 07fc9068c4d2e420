//! Points in the lanes of any back end, and the way back to affine coordinates.

use kummer_field::backend::Engine;
use kummer_field::gf251::{Gf251, Gf251Lanes};
use kummer_field::{Field, array, dispatch, outline, unroll};

/// A projective point on either curve.
pub type Point = [Gf251; 2];

/// The scalar and the affine base of each item, by its index.
pub type Items<'a> = &'a dyn Fn(usize) -> (&'a [u8; 32], &'a Gf251);

/// One pair of elements in every lane.
#[inline(always)]
pub fn splat<F: Gf251Lanes>(cpu: F::Cpu, pair: [Gf251; 2]) -> [F; 2] {
    array!(2, |i| F::splat(cpu, pair[i]))
}

/// Pairs of elements, one pair to a lane.
#[inline(always)]
pub fn join<F: Gf251Lanes>(cpu: F::Cpu, pairs: [[Gf251; 2]; 4]) -> [F; 2] {
    array!(2, |i| F::load(cpu, array!(4, |lane| pairs[lane][i])))
}

/// The pair of elements in each lane.
#[inline(always)]
pub fn split<F: Gf251Lanes>(pair: [F; 2]) -> [[Gf251; 2]; 4] {
    let (first, second) = (pair[0].to_array(), pair[1].to_array());
    array!(4, |lane| [first[lane], second[lane]])
}

/// An item for each of four lanes: those of `items`, and then `spare`.
#[inline(always)]
pub fn padded<T: Copy>(items: &[T], spare: T) -> [T; 4] {
    array!(4, |lane| if lane < items.len() { items[lane] } else { spare })
}

/// Fills `items` from the first of four lanes.
#[inline(always)]
pub fn store<T: Copy>(items: &mut [T], lanes: [T; 4]) {
    unroll!(4, |lane| if lane < items.len() {
        items[lane] = lanes[lane];
    });
}

/// X / Z, or zero if Z is zero.
#[inline(never)]
pub fn affine(point: &Point) -> Gf251 {
    let mut result = [Gf251::ZERO];
    normalize(core::slice::from_ref(point), &mut result);
    result[0]
}

/// [`affine`] of each point, for one inversion in each lane. The slices must be equally long.
#[inline(never)]
pub fn normalize(points: &[Point], results: &mut [Gf251]) {
    dispatch!(Carryless, |engine| normalize_on(engine, points, results));
}

fn normalize_on<E: Engine>(engine: E, points: &[Point], results: &mut [Gf251]) {
    let count = E::BinaryLanes::COUNT;
    outline!(engine, {
        // Montgomery's trick. `results` holds each X times the Zs before it in its lane.
        let mut product = E::BinaryLanes::splat(engine, Gf251::ONE);
        for (points, results) in points.chunks(count).zip(results.chunks_mut(count)) {
            let [x, z] = invertible::<E::BinaryLanes>(engine, points);
            store(results, (x * product).to_array());
            product = product * z;
        }
        let mut inverse = product.invert_lanes();
        for (points, results) in points.chunks(count).zip(results.chunks_mut(count)).rev() {
            let scaled = E::BinaryLanes::load(engine, padded(results, Gf251::ZERO));
            store(results, (scaled * inverse).to_array());
            inverse = inverse * invertible::<E::BinaryLanes>(engine, points)[1];
        }
    });
}

/// Points in lanes, with (0 : 1) for any whose Z is zero, which would spoil its neighbours.
#[cfg_attr(not(unoptimised), inline(always))]
fn invertible<F: Gf251Lanes>(cpu: F::Cpu, points: &[Point]) -> [F; 2] {
    let spare = [Gf251::ZERO, Gf251::ONE];
    let points = padded(points, spare);
    let is_infinite = array!(4, |lane| points[lane % F::COUNT][1].is_zero());
    let (points, spare) = (join::<F>(cpu, points), splat::<F>(cpu, spare));
    array!(2, |i| F::select_lanes(is_infinite, spare[i], points[i]))
}
