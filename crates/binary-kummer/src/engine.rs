//! Points in the lanes of any back end.

use crate::bkl251::Bkl251Formulas;
use crate::formulas::Base;
use crate::{ladders, packed_ladder};
use kummer_field::backend::Blocks;
pub use kummer_field::backend::{Engine, Operation};
use kummer_field::gf251::{Gf251, Gf251Lanes};
use kummer_field::{Field, array, dispatch, outline};

/// A projective point on either curve.
pub type Point = [Gf251; 2];

/// \[n\]P and \[n + 1\]P on BKL251, for P = (x : 1) and the low `length` bits n of `scalar`.
pub fn ladder<E: Engine>(engine: E, scalar: &[u8], length: usize, x: Gf251) -> [Point; 2] {
    if const { E::FourBlocks::COUNT > 0 } {
        return outline!(
            engine,
            packed_ladder::multiples::<E::FourBlocks>(engine, scalar, length, x)
        );
    }
    outline!(engine, {
        let [x, one] = splat::<E::BinaryLanes>(engine, [x, Gf251::ONE]);
        let points =
            ladders::left_to_right::<Bkl251Formulas, _, _>(scalar, length, Base::new(x), one);
        array!(|i| split(points[i])[0])
    })
}

/// Runs `operation` on the active back end.
pub fn run<O: Operation>(operation: O) -> O::Output {
    dispatch!(carryless operation)
}

/// One pair of elements in every lane.
#[inline(always)]
pub fn splat<F: Gf251Lanes>(cpu: F::Cpu, pair: [Gf251; 2]) -> [F; 2] {
    array!(|i| F::splat(cpu, pair[i]))
}

/// Pairs of elements, one pair to a lane.
#[inline(always)]
pub fn join<F: Gf251Lanes>(cpu: F::Cpu, pairs: [[Gf251; 2]; 4]) -> [F; 2] {
    array!(|i| F::load(cpu, array!(|lane| pairs[lane][i])))
}

/// The pair of elements in each lane.
#[inline(always)]
pub fn split<F: Gf251Lanes>(pair: [F; 2]) -> [[Gf251; 2]; 4] {
    let (first, second) = (pair[0].to_array(), pair[1].to_array());
    array!(|lane| [first[lane], second[lane]])
}

/// An item for each of four lanes: those of `items`, and then `spare`.
#[inline(always)]
pub fn padded<T: Copy>(items: &[T], spare: T) -> [T; 4] {
    array!(|lane| items.get(lane).copied().unwrap_or(spare))
}

/// Fills `items` from the first of four lanes.
#[inline(always)]
pub fn store<T: Copy>(items: &mut [T], lanes: [T; 4]) {
    kummer_field::unroll!(4, |lane| if let Some(item) = items.get_mut(lane) {
        *item = lanes[lane];
    });
}

/// X / Z of each point, or zero where Z is zero, for one inversion in each lane.
pub fn normalize<E: Engine>(engine: E, points: &[Point], results: &mut [Gf251]) {
    let (cpu, count) = (engine, E::BinaryLanes::COUNT);
    outline!(cpu, {
        // Montgomery's trick. `results` holds each X times the Zs before it in its lane.
        let mut product = E::BinaryLanes::splat(cpu, Gf251::ONE);
        for (points, results) in points.chunks(count).zip(results.chunks_mut(count)) {
            let [x, z] = invertible::<E::BinaryLanes>(cpu, points);
            store(results, (x * product).to_array());
            product = product * z;
        }
        let mut inverse = product.invert_lanes();
        for (points, results) in points.chunks(count).zip(results.chunks_mut(count)).rev() {
            let scaled = E::BinaryLanes::load(cpu, padded(results, Gf251::ZERO));
            store(results, (scaled * inverse).to_array());
            inverse = inverse * invertible::<E::BinaryLanes>(cpu, points)[1];
        }
    });
}

/// Points in lanes, with (0 : 1) for any whose Z is zero, which would spoil its neighbours.
#[cfg_attr(not(unoptimised), inline(always))]
fn invertible<F: Gf251Lanes>(cpu: F::Cpu, points: &[Point]) -> [F; 2] {
    let spare = [Gf251::ZERO, Gf251::ONE];
    let points = padded(points, spare);
    let is_infinite = array!(|lane| points[lane][1].is_zero());
    let (points, spare) = (join::<F>(cpu, points), splat::<F>(cpu, spare));
    array!(|i| F::select_lanes(is_infinite, spare[i], points[i]))
}

/// X / Z, or zero if Z is zero.
pub fn affine<E: Engine>(engine: E, point: Point) -> Gf251 {
    let mut result = [Gf251::ZERO];
    normalize(engine, &[point], &mut result);
    result[0]
}

/// [`affine`] as an operation.
pub struct Affine(pub Point);

impl Operation for Affine {
    type Output = Gf251;

    fn on<E: Engine>(self, engine: E) -> Gf251 {
        affine(engine, self.0)
    }
}
