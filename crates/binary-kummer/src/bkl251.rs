//! The binary Kummer line BKL251.

use crate::curve::{BinaryCurve, Parameters};
use crate::engine::{Engine, Operation, Point, affine, run};
use crate::formulas::{Formulas, Line};
use kummer_core::Kummer;
use kummer_field::Field;
use kummer_field::gf251::Gf251;

/// b = t^13 + t^9 + t^8 + t^7 + t^2 + t + 1.
pub const B: u64 = 0b10_0011_1000_0111;

/// The paper's base point is (t^3 + t^2 : 1).
pub const BASE: u64 = 0b1100;

pub type Bkl251Formulas = Line<B>;

/// Karati's Kummer line of the curve y^2 + xy = x^3 + b^4 over GF(2^251).
///
/// Its [`BASE`](BinaryCurve::BASE) has order 2N. The same point with its coordinates exchanged has
/// order N, and is the generator of [`Scheme`](kummer_core::Scheme); their even multiples are equal.
/// The paper has no signatures: this instance of qDSA is ours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bkl251;

impl Parameters for Bkl251 {
    type Formulas = Bkl251Formulas;
    const SMALL_BASE: Option<u64> = Some(BASE);
}

impl BinaryCurve for Bkl251 {
    const BASE: Gf251 = Gf251::from_words([BASE, 0, 0, 0]);
}

impl Kummer for Bkl251 {
    type Field = Gf251;
    type Point = [Gf251; 2];
    const IDENTITY: Point = [Gf251::ONE, Gf251::ZERO];
    const TORSION: u8 = 4;

    fn double(p: &Point) -> Point {
        Bkl251Formulas::double(*p)
    }

    fn differential_add(p: &Point, q: &Point, difference: &Point) -> Point {
        Bkl251Formulas::sum(Bkl251Formulas::cross(*p, *q), *difference)
    }

    fn multiply(scalar: &[u8], p: &Point) -> Point {
        run(Multiples(scalar, *p))[0]
    }
}

/// \[n\]P and \[n + 1\]P, for a P with no zero coordinate.
pub struct Multiples<'a>(pub &'a [u8], pub Point);

impl Operation for Multiples<'_> {
    type Output = [Point; 2];

    fn on<E: Engine>(self, engine: E) -> [Point; 2] {
        crate::engine::ladder(
            engine,
            self.0,
            self.0.len().saturating_mul(8),
            affine(engine, self.1),
        )
    }
}
