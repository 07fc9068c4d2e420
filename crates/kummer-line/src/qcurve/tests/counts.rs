//! The paper's Table 1, from counters inside the real chains.
//!
//! A DBLADD is counted as the DBL and the ADD of which it consists.

use super::std::{self, cell::Cell, vec::Vec};
use crate::qcurve::Multiscalar;
use crate::qcurve::curve::QScalar;
use crate::qcurve::djb::chain::{Chain, Differences};
use crate::qcurve::djb::element_or_batch::Triple;
use crate::qcurve::euclidean::{ak_vartime, prac_vartime};
use kummer_core::{Kummer, Scalar, plain_ladder};
use kummer_field::{Arithmetic, Field};
use kummer_testkit::{Random, Toy};

std::thread_local! {
    static DOUBLINGS: Cell<u32> = const { Cell::new(0) };
    static ADDITIONS: Cell<u32> = const { Cell::new(0) };
    static SQUARES: Cell<u32> = const { Cell::new(0) };
}

/// A variety that only counts.
#[derive(Clone, Copy)]
struct Tally;

const POINT: [Toy<3>; 2] = [Toy::ONE; 2];

impl Kummer for Tally {
    type Field = Toy<3>;
    type Point = [Toy<3>; 2];
    const IDENTITY: Self::Point = POINT;
    const TORSION: u8 = 1;

    fn double(_: &Self::Point) -> Self::Point {
        DOUBLINGS.set(DOUBLINGS.get() + 1);
        POINT
    }

    fn differential_add(_: &Self::Point, _: &Self::Point, _: &Self::Point) -> Self::Point {
        ADDITIONS.set(ADDITIONS.get() + 1);
        POINT
    }
}

/// An arithmetic that only counts: DBL and ADD have two squares each, and only DBL has a product
/// with the constant, which is the one factor that is not zero.
impl Arithmetic for Tally {
    type Factor = Toy<3>;
    type Loose = ();

    fn mul(a: &Toy<3>, _: &Toy<3>) {
        DOUBLINGS.set(DOUBLINGS.get() + a.value());
    }

    fn square(_: &Toy<3>) {
        SQUARES.set(SQUARES.get() + 1);
    }

    fn mul_small(_: Toy<3>, _: i32) {}

    fn loosen(_: Toy<3>) {}

    fn reduce((): ()) -> Toy<3> {
        Toy::ZERO
    }

    fn add((): (), (): ()) {}

    fn sub((): (), (): ()) -> Toy<3> {
        Toy::ZERO
    }
}

/// The doublings and the additions of `chain`, for each of `trials` random scalars.
fn count<T>(trials: usize, chain: impl Fn(&QScalar) -> T) -> Vec<[f64; 2]> {
    let mut random = Random(1271);
    let trial = |_| {
        chain(&QScalar::reduce(&random.bytes::<64>()));
        [DOUBLINGS.take().into(), ADDITIONS.take().into()]
    };
    (0..trials).map(trial).collect()
}

/// The doublings and the additions in a row of the table.
fn row(dbl: f64, add: f64, dbladd: f64) -> [f64; 2] {
    [dbl + dbladd, add + dbladd]
}

#[test]
fn uniform_chains_are_within_two_operations_of_table_1() {
    let ladder = count(20, |m| plain_ladder::<Tally>(&m.to_bytes(), QScalar::BITS, &POINT));
    let djb = count(20, |m| {
        let zero = Toy::ZERO;
        let differences = Differences { p: zero, q: zero, sum: zero, difference: zero };
        let chain = Chain::new(&Multiscalar::decompose(m));
        Triple::<Tally>::multiply(chain.rows(), &differences, &[zero, zero, Toy::ONE]);
        ADDITIONS.set(SQUARES.take() / 2 - DOUBLINGS.get());
    });
    for (counts, paper) in [(ladder, row(1.0, 0.0, 253.0)), (djb, row(1.0, 128.0, 127.0))] {
        std::println!("{:?} against the paper's {paper:?}", counts[0]);
        assert!(counts.iter().all(|count| *count == counts[0]));
        assert!((0..2).all(|i| (counts[0][i] - paper[i]).abs() <= 2.0));
    }
}

#[test]
fn variable_chains_are_within_two_per_cent_of_table_1() {
    let ak = count(4000, |m| ak_vartime::<Tally>(&Multiscalar::decompose(m), &[POINT; 3]));
    let prac = count(4000, |m| prac_vartime::<Tally>(&Multiscalar::decompose(m), &[POINT; 3]));
    for (counts, paper) in [(ak, row(1.0, 1.0, 179.6)), (prac, row(0.2, 113.8, 73.4))] {
        let mean = [0, 1].map(|i| counts.iter().map(|count| count[i]).sum::<f64>() / 4000.0);
        std::println!("{mean:?} against the paper's {paper:?}");
        assert!((0..2).all(|i| (mean[i] / paper[i] - 1.0).abs() <= 0.02));
    }
}
