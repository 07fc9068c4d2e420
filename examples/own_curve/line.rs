//! Hamburg's Curve448, y^2 = x^3 + 156326 x^2 + x, as a Montgomery x-line.

use kummer_field::{Field, Ring, prime_field};
use kummer_line::{Line, LineConstants, Model};

prime_field! {
    /// The integers modulo 2^448 - 2^224 - 1.
    type Fq, modulo Q =
        "7268387242956068905493238078880045343536413606873180602814901991806123\
         28166730772686396383698676545930088884461843637361053498018365439";
}

const fn decimal(numeral: &str) -> Fq {
    Fq::from_decimal_vartime(numeral).unwrap()
}

#[derive(Clone, Copy)]
struct Curve448;

impl LineConstants for Curve448 {
    type Field = Fq;
    // For a line of Karati and Sarkar's kind, write `Model::Kummer { identity: [a2, b2] }`.
    const MODEL: Model<Fq> = Model::Montgomery { a24: decimal("39082") };
    // The curve and its twist each have 4 times a prime number of points.
    const TORSION: u8 = 4;
}

// That is the whole line. The rest is the curve above it, for the test.

const A: Fq = decimal("156326");
const GENERATOR: Point = Point {
    x: decimal("5"),
    y: decimal(
        "3552939267855681752641275020637833348089763993877142718318808984351690\
         88786967410002932673765864550910142774147268105838985595290606362",
    ),
};

#[derive(Clone, Copy)]
struct Point {
    x: Fq,
    y: Fq,
}

impl std::ops::Neg for Point {
    type Output = Self;

    fn neg(self) -> Self {
        Self { x: self.x, y: -self.y }
    }
}

/// The chord-and-tangent law, for public points that are not each other's negatives.
fn add(p: Point, q: Point) -> Point {
    let slope = if p.x == q.x {
        (p.x * (p.x * Fq::from(3) + A.double()) + Fq::ONE) * p.y.double().invert()
    } else {
        (q.y - p.y) * (q.x - p.x).invert()
    };
    let x = slope.square() - A - p.x - q.x;
    Point { x, y: slope * (p.x - x) - p.y }
}

pub fn run() {
    let (project, check) = (|p: Point| [p.x, Fq::ONE], Line::<Curve448>::check_vartime);
    crate::test_against_group::<Line<Curve448>, _>(GENERATOR, add, project, check);
}
