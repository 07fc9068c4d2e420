//! The chain on the best back end: one at a time, or one in each lane.

use super::chain::{Chain, Differences};
use super::eight_lanes::EightLanes;
use super::element_or_batch::Triple;
use super::four_lanes::FourLanes;
use crate::qcurve::curve::{A24, Point};
use crate::qcurve::multiscalar::Multiscalar;
use core::array::from_fn;
use kummer_core::{LaneScalars, in_lanes};
use kummer_field::backend::{Cpu, Engine, Lanes};
use kummer_field::fp127i::Fp127i;
use kummer_field::{Arithmetic, Eager, Field, FieldLanes, VectorField, array, dispatch, outline};

/// With fewer chains than this, running them one at a time is faster than filling a vector.
const FEWEST_IN_LANES: usize = 4;
const CONSTANTS: [Fp127i; 3] = [Fp127i::ZERO, Fp127i::ONE, A24];

/// \[a\]P + \[b\]Q.
#[inline(never)]
pub fn multiply(multiscalar: &Multiscalar, differences: &Differences<Fp127i>) -> Point {
    let chain = &Chain::new(multiscalar);
    dispatch!(|engine| multiply_on(engine, chain, differences))
}

fn multiply_on<E: Engine>(engine: E, chain: &Chain, differences: &Differences<Fp127i>) -> Point {
    if const { E::HAS_52 } {
        outline!(engine, EightLanes::<E::Lanes52>::multiply(engine, chain.rows(), differences))
    } else if const { E::HAS_32 } {
        outline!(engine, FourLanes::<E::Lanes32>::multiply(engine, chain.rows(), differences))
    } else {
        outline!((), Triple::<Eager<Fp127i>>::multiply(chain.rows(), differences, &CONSTANTS))
    }
}

/// The multiscalar and the differences of each item, by its index.
type Items<'a> = &'a dyn Fn(usize) -> (&'a Multiscalar, &'a Differences<Fp127i>);

/// [`multiply`] for each of `results`.
pub fn multiply_batch(items: Items<'_>, results: &mut [Point]) {
    dispatch!(|engine| multiply_batch_on(engine, items, results));
}

fn multiply_batch_on<E: Engine>(engine: E, items: Items<'_>, results: &mut [Point]) {
    let together = &mut |first: usize, group: &mut [Point]| {
        // Spare lanes repeat the last item.
        let items = &from_fn(|lane| items(first + lane.min(group.len() - 1)));
        if const { E::HAS_52 } {
            in_vector::<<Fp127i as VectorField>::On52<E::Lanes52>, _>(engine, items, group);
        } else if const { E::HAS_32 } {
            in_vector::<<Fp127i as VectorField>::On32<E::Lanes32>, _>(engine, items, group);
        }
    };
    in_lanes(results, (E::PRODUCT_LANES, FEWEST_IN_LANES), together, &mut |index, result| {
        let (multiscalar, differences) = items(index);
        *result = multiply(multiscalar, differences);
    });
}

fn in_vector<A, V: Lanes>(
    cpu: Cpu<V>,
    items: &[(&Multiscalar, &Differences<Fp127i>); 8],
    results: &mut [Point],
) where
    A: Arithmetic<Factor: FieldLanes<Element = Fp127i, Vector = V>>,
{
    let chains = items.map(|(multiscalar, _)| Chain::new(multiscalar));
    let rows: [LaneScalars<V>; 4] =
        from_fn(|row| LaneScalars::new(cpu, chains.iter().map(|chain| chain.rows()[row])));
    let [p, q, sum, difference] = from_fn(|which| {
        let elements = items.map(|(_, d)| [d.p, d.q, d.sum, d.difference][which]);
        A::Factor::from_elements(cpu, &elements)
    });
    let (rows, constants) = (rows.each_ref(), array!(3, |i| A::Factor::splat(cpu, CONSTANTS[i])));
    let differences = Differences { p, q, sum, difference };
    let [x, z] = outline!(cpu, Triple::<A>::multiply(rows, &differences, &constants));
    let (x, z) = (x.to_elements(), z.to_elements());
    results.iter_mut().enumerate().for_each(|(lane, result)| *result = [x[lane], z[lane]]);
}
