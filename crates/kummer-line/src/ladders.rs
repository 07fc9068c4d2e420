//! Ladders on any line with small constants, each in the shape that suits the back end.

use crate::formulas::hadamard;
use crate::formulas::tuned::SmallLine;
use crate::kernels::four_lanes::{self, Base};
use crate::kernels::{eight_lanes, element_or_batch, narrow, two_lanes};
use kummer_core::{LaneScalars, in_lanes};
use kummer_field::backend::{Cpu, Engine, Lanes};
use kummer_field::pseudo_mersenne::PseudoMersenne;
use kummer_field::{Arithmetic, Field, FieldLanes, Lazy, On, array, dispatch, outline};

/// Single ladders finish fewer items than this sooner than one pass of a vector does.
const FEWEST_IN_LANES: usize = 3;

/// The low `length` bits of `scalar` times (`x` : 1); or, if `ON_GENERATOR`, times the generator.
#[inline(never)]
pub fn multiply<E: Engine, L: SmallLine, F: PseudoMersenne, const ON_GENERATOR: bool>(
    engine: E,
    scalar: &[u8],
    length: usize,
    x: &F,
) -> [F; 2] {
    let bases = &[if ON_GENERATOR { Base::generator::<L>() } else { Base::affine(*x) }; 2];
    if const { E::HAS_52 && !ON_GENERATOR && L::IS_MONTGOMERY } && engine.has_one_port() {
        outline!(engine with E::Lanes52,
            eight_lanes::multiply::<L, F::Sparing52<E::Lanes52>>(engine, scalar, length, *x))
    } else if const { E::HAS_52 && !ON_GENERATOR } {
        outline!(engine with E::Lanes52,
            eight_lanes::multiply::<L, F::Layout52<E::Lanes52>>(engine, scalar, length, *x))
    } else if const { E::HAS_52 } {
        let multiply = four_lanes::multiply::<L, F::Layout52<E::Lanes52>, ON_GENERATOR>;
        outline!(engine with E::Lanes52, multiply(engine, [scalar; 2], length, bases)[0])
    } else if const { E::HAS_NARROW && narrow::serves::<L, F::Layout32<E::Lanes32>>() }
        && engine.narrows()
    {
        let multiply = narrow::multiply::<L, F::Layout32<E::Lanes32>, E::Narrow>;
        outline!(engine with E::Lanes32, multiply(engine, scalar, length, bases[0].x))
    } else if const { E::HAS_32 } {
        let multiply = four_lanes::multiply::<L, F::Layout32<E::Lanes32>, ON_GENERATOR>;
        outline!(engine with E::Lanes32, multiply(engine, [scalar; 2], length, bases)[0])
    } else if const { E::HAS_PAIRS && L::IS_MONTGOMERY } {
        let multiply = two_lanes::multiply::<L, F::Sparing52<E::LoopPairs52>>;
        E::Pairs52::with(|| multiply(engine.into(), scalar, length, bases[0].x))
    } else if const { E::HAS_MULX && L::IS_MONTGOMERY } {
        let start = element_or_batch::start::<L, F, ON_GENERATOR>(*x).map(|x| On(x, engine));
        let ladder = element_or_batch::Ladder::<L, Lazy<On<F, E>>, ON_GENERATOR>::new;
        hadamard(outline!(engine, ladder(start).climb(scalar, length)).map(|x| x.0))
    } else {
        on_one_element::<L, F, ON_GENERATOR>(scalar, length, x)
    }
}

#[inline(never)]
fn on_one_element<L: SmallLine, F: PseudoMersenne, const ON_GENERATOR: bool>(
    scalar: &[u8],
    length: usize,
    x: &F,
) -> [F; 2] {
    let start = element_or_batch::start::<L, F, ON_GENERATOR>(*x);
    hadamard(
        element_or_batch::Ladder::<L, F::Scalar, ON_GENERATOR>::new(start).climb(scalar, length),
    )
}

/// The low `length` bits of the scalars times the generator and times (`x` : 1), in the time of one
/// ladder. It needs 52-bit multipliers.
#[inline(never)]
pub fn multiply_two<E: Engine, L: SmallLine, F: PseudoMersenne>(
    engine: E,
    scalars: [&[u8]; 2],
    length: usize,
    x: &F,
) -> [[F; 2]; 2] {
    let bases = &[Base::generator::<L>(), Base::affine(*x)];
    if const { L::IS_MONTGOMERY } && engine.has_one_port() {
        let multiply = four_lanes::multiply::<L, F::Sparing52<E::Lanes52>, false>;
        return outline!(engine, multiply(engine, scalars, length, bases));
    }
    let multiply = four_lanes::multiply::<L, F::Layout52<E::Lanes52>, false>;
    outline!(engine, multiply(engine, scalars, length, bases))
}

/// The scalar and the affine base of each item, by its index.
pub type Items<'a, F> = &'a dyn Fn(usize) -> (&'a [u8], &'a F);

/// [`multiply`] for each of `results`, with one ladder in each lane.
#[inline(never)]
pub fn multiply_each<L: SmallLine, F: PseudoMersenne, const ON_GENERATOR: bool>(
    items: Items<'_, F>,
    length: usize,
    results: &mut [[F; 2]],
) {
    dispatch!(Kernels::with_light(L::IS_MONTGOMERY), |engine| multiply_each_on::<
        _,
        L,
        F,
        ON_GENERATOR,
    >(engine, items, length, results));
}

fn multiply_each_on<E: Engine, L: SmallLine, F: PseudoMersenne, const ON_GENERATOR: bool>(
    engine: E,
    items: Items<'_, F>,
    length: usize,
    results: &mut [[F; 2]],
) {
    let together = |first: usize, group: &mut [[F; 2]]| {
        let items = &|lane| items(first + lane);
        if const { E::HAS_52 && L::IS_MONTGOMERY } && engine.has_one_port() {
            let multiply = in_vector::<L, F, F::OnSparing52<E::Lanes52>, _, ON_GENERATOR>;
            E::Lanes52::with(|| multiply(engine, items, length, group));
        } else if const { E::HAS_52 } {
            let multiply = in_vector::<L, F, F::On52<E::Lanes52>, _, ON_GENERATOR>;
            E::Lanes52::with(|| multiply(engine, items, length, group));
        } else if const { E::HAS_32 } {
            let multiply = in_vector::<L, F, F::On32<E::Lanes32>, _, ON_GENERATOR>;
            E::Lanes32::with(|| multiply(engine, items, length, group));
        }
    };
    in_lanes(results, (E::PRODUCT_LANES, FEWEST_IN_LANES), together, |index, result| {
        let (scalar, x) = items(index);
        *result = multiply::<E, L, F, ON_GENERATOR>(engine, scalar, length, x);
    });
}

fn in_vector<L: SmallLine, F: Field, A, V: Lanes, const ON_GENERATOR: bool>(
    cpu: Cpu<V>,
    items: Items<'_, F>,
    length: usize,
    results: &mut [[F; 2]],
) where
    A: Arithmetic<Factor: FieldLanes<Element = F, Vector = V>>,
{
    let (mut scalars, mut bases) = (LaneScalars::<V>::zero(cpu), [F::ZERO; 8]);
    for (lane, x) in bases[..results.len()].iter_mut().enumerate() {
        let (scalar, base) = items(lane);
        scalars.set(lane, scalar);
        *x = *base;
    }
    // The transform of (x : 1) is that of (0 : 1), plus x in both places.
    let (x, start) = (
        A::Factor::from_elements(cpu, &bases),
        element_or_batch::start::<L, F, ON_GENERATOR>(F::ZERO),
    );
    let [a, b, c, d] = array!(4, |i| A::Factor::splat(cpu, start[i]));
    let start = if const { ON_GENERATOR } {
        [a, b, c, d, x]
    } else {
        [a, b, sum::<A>(&c, &x), sum::<A>(&d, &x), x]
    };
    let [plus, minus] = outline!(
        cpu,
        element_or_batch::Ladder::<L, A, ON_GENERATOR>::new(start).climb(&scalars, length)
    );
    let (plus, minus) = (plus.to_elements(), minus.to_elements());
    for (lane, result) in results.iter_mut().enumerate() {
        *result = hadamard([plus[lane], minus[lane]]);
    }
}

fn sum<A: Arithmetic<Factor: FieldLanes>>(a: &A::Factor, b: &A::Factor) -> A::Factor {
    outline!(a.cpu(), A::reduce(A::add(A::loosen(*a), A::loosen(*b))))
}
