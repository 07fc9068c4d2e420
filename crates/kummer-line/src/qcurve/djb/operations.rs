//! The chain on the best back end: one at a time, or one in each lane.

use super::chain::{Chain, Differences};
use super::eight_lanes::EightLanes;
use super::element_or_batch::Triple;
use super::four_lanes::FourLanes;
use crate::qcurve::curve::{A24, Point};
use crate::qcurve::multiscalar::Multiscalar;
use kummer_core::{LaneScalars, in_lanes};
use kummer_field::backend::{Cpu, Engine, Lanes};
use kummer_field::fp127::{Limbs, Radix};
use kummer_field::fp127i::{ComplexLimbs, Fp127i};
use kummer_field::{Eager, Field, FieldLanes, Lazy, array, dispatch, outline};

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
        outline!(engine with E::Lanes52, EightLanes::<E::Lanes52>::multiply(engine, chain.rows(), differences))
    } else if const { E::HAS_32 } {
        outline!(engine with E::Lanes32, FourLanes::<E::Lanes32>::multiply(engine, chain.rows(), differences))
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
    let together = |first: usize, group: &mut [Point]| {
        let items = &|lane| items(first + lane);
        if const { E::HAS_52 } {
            E::Lanes52::with(|| in_vector::<E::Lanes52, 3>(engine, items, group));
        } else if const { E::HAS_32 } {
            E::Lanes32::with(|| in_vector::<E::Lanes32, 5>(engine, items, group));
        }
    };
    in_lanes(results, (E::PRODUCT_LANES, FEWEST_IN_LANES), together, |index, result| {
        let (multiscalar, differences) = items(index);
        *result = multiply(multiscalar, differences);
    });
}

fn in_vector<V: Lanes, const N: usize>(cpu: Cpu<V>, items: Items<'_>, results: &mut [Point])
where
    Limbs<V, N>: Radix,
{
    let mut rows = array!(4, |_| LaneScalars::<V>::zero(cpu));
    let mut elements = [[Fp127i::ZERO; 8]; 4];
    for (lane, item) in (0..results.len()).map(items).enumerate() {
        let (multiscalar, &Differences { p, q, sum, difference }) = item;
        let chain = Chain::new(multiscalar);
        for i in 0..4 {
            rows[i].set(lane, chain.rows()[i]);
            elements[i][lane] = [p, q, sum, difference][i];
        }
    }
    let [p, q, sum, difference] = array!(4, |i| FieldLanes::from_elements(cpu, &elements[i]));
    let constants = &array!(3, |i| FieldLanes::splat(cpu, CONSTANTS[i]));
    let (rows, differences) = (array!(4, |i| &rows[i]), &Differences { p, q, sum, difference });
    let multiply = Triple::<Lazy<ComplexLimbs<V, N>>>::multiply;
    let [x, z] = outline!(cpu, multiply(rows, differences, constants));
    let (x, z) = (x.to_elements(), z.to_elements());
    (0..results.len()).for_each(|lane| results[lane] = [x[lane], z[lane]]);
}
