//! Both families on toy curves, against the chord-and-tangent law.

use super::tuned::SmallLine;
use super::{Model, hadamard};
use crate::kernels::element_or_batch::{Ladder, start};
use crate::{Line, LineConstants, encoding};
use kummer_core::{Kummer, same_point};
use kummer_field::{Eager, Field, PrimeField};
use kummer_testkit::Toy;

/// It is 3 modulo 4, so -1 has no root.
const P: u32 = 59;
type F = Toy<P>;

/// a + bi, in the field over which the curve has the points of its twist too.
type Complex = kummer_field::fp127i::Complex<F>;

fn real(x: F) -> Complex {
    Complex { real: x, imaginary: F::ZERO }
}

fn over(x: Complex, divisor: Complex) -> Complex {
    x * divisor.conjugate().scale(divisor.norm().invert())
}

/// The norm of no other element is zero.
fn is_zero(x: Complex) -> bool {
    x.norm() == F::ZERO
}

/// A point (x, y), or none for the identity.
type Point = Option<(Complex, Complex)>;

/// The curve y^2 = x^3 + a2 x^2 + a4 x, and the map from the line under test to its x-line.
struct Group {
    a2: F,
    a4: F,
    to_x_line: fn(&[F; 2]) -> [F; 2],
}

impl Group {
    /// Either point above `p`.
    fn lift(&self, p: &[F; 2]) -> Point {
        let [x, z] = (self.to_x_line)(p);
        let x = x * z.invert();
        let square = ((x + self.a2) * x + self.a4) * x;
        let (root, is_real) = square.sqrt();
        let y = if is_real.holds_vartime() {
            real(root)
        } else {
            Complex { real: F::ZERO, imaginary: (-square).sqrt().0 }
        };
        (z != F::ZERO).then_some((real(x), y))
    }

    fn add(&self, p: Point, q: Point) -> Point {
        let (Some((x1, y1)), Some((x2, y2))) = (p, q) else { return p.or(q) };
        let (a2, a4) = (real(self.a2), real(self.a4));
        let slope = if !is_zero(x2 - x1) {
            over(y2 - y1, x2 - x1)
        } else if is_zero(y1 + y2) {
            return None;
        } else {
            over((x1 + x1 + x1 + a2 + a2) * x1 + a4, y1 + y1)
        };
        let x = slope * slope - a2 - x1 - x2;
        Some((x, slope * (x1 - x) - y1))
    }

    /// Whether `point` is above `p`.
    fn is_above(&self, point: Point, p: &[F; 2]) -> bool {
        let [x, z] = (self.to_x_line)(p);
        match point {
            Some((affine, _)) => z != F::ZERO && is_zero(affine.scale(z) - real(x)),
            None => z == F::ZERO && x != F::ZERO,
        }
    }
}

/// Every point of the projective line, none with Z = 1.
fn points() -> impl Iterator<Item = [F; 2]> {
    F::all().map(|x| [x, F::new(2)]).chain([[F::new(3), F::ZERO]])
}

fn checks<L: SmallLine + LineConstants<Field = F>>(group: &Group) {
    for (p, q) in points().flat_map(|p| points().map(move |q| (p, q))) {
        let (above_p, above_q) = (group.lift(&p), group.lift(&q));
        let opposite = above_q.map(|(x, y)| (x, -y));
        let sums = [group.add(above_p, above_q), group.add(above_p, opposite)];
        for r in points() {
            let expected = sums.iter().any(|&sum| group.is_above(sum, &r));
            assert_eq!(Line::<L>::check_vartime(&p, &q, &r), expected, "{p:?} {q:?} {r:?}");
        }
    }
}

fn ladders<L: SmallLine + LineConstants<Field = F>>(group: &Group) {
    let generator = L::SMALL_GENERATOR.map(|small| F::new(small.into()));
    for x in F::all().skip(1).map(Some).chain([None]) {
        let base = x.map_or(generator, |x| [x, F::ONE]);
        let (above, mut multiple) = (group.lift(&base), None);
        let ladder =
            |n: u8| {
                hadamard(match x {
                    Some(x) => Ladder::<L, Eager<F>, false>::new(start::<L, F, false>(x))
                        .climb(&[n][..], 8),
                    None => Ladder::<L, Eager<F>, true>::new(start::<L, F, true>(F::ONE))
                        .climb(&[n][..], 8),
                })
            };
        for n in 0..=u8::MAX {
            let p = ladder(n);
            assert!(group.is_above(multiple, &p), "{n} times {base:?}");
            assert!(group.is_above(multiple, &Line::<L>::multiply(&[n], &base)));
            assert!(group.is_above(group.add(multiple, multiple), &Line::<L>::double(&p)));
            if n < u8::MAX / 2 {
                let sum = Line::<L>::differential_add(&p, &ladder(n + 1), &base);
                assert!(same_point(&sum, &ladder(2 * n + 1)).holds_vartime());
            }
            multiple = group.add(multiple, above);
        }
    }
}

#[derive(Clone, Copy)]
struct Montgomery;

impl SmallLine for Montgomery {
    const MODEL: Model<i32> = Model::Montgomery { a24: 5 };
    const SMALL_GENERATOR: [i32; 2] = [9, 1];
}

impl LineConstants for Montgomery {
    type Field = F;
    const MODEL: Model<F> = Model::Montgomery { a24: F::new(5) };
    const TORSION: u8 = 4;
}

#[derive(Clone, Copy)]
struct Squared;

impl SmallLine for Squared {
    const MODEL: Model<i32> = Model::Kummer { identity: [7, 3] };
    const SMALL_GENERATOR: [i32; 2] = [1, 5];
}

impl LineConstants for Squared {
    type Field = F;
    const MODEL: Model<F> = Model::Kummer { identity: [F::new(7), F::new(3)] };
    const TORSION: u8 = 4;
}

#[test]
fn the_montgomery_line_follows_the_group_law() {
    let group = Group { a2: F::new(4 * 5 - 2), a4: F::ONE, to_x_line: |p| *p };
    checks::<Montgomery>(&group);
    ladders::<Montgomery>(&group);
}

#[test]
fn the_squared_line_follows_the_group_law() {
    let mu = F::new(7 * 7) * F::new(7 * 7 - 3 * 3).invert();
    let to_x_line = Line::<Squared>::to_curve;
    let group = Group { a2: -mu - F::ONE, a4: mu, to_x_line };
    checks::<Squared>(&group);
    ladders::<Squared>(&group);
    for p in points() {
        let back = Line::<Squared>::from_curve(&to_x_line(&p));
        assert!(same_point(&back, &p).holds_vartime());
    }
}

#[test]
fn every_point_has_one_encoding() {
    for value in 0..2 * P {
        let bytes = value.to_le_bytes();
        let decoded = encoding::decode_vartime::<F>(&bytes);
        assert_eq!(decoded.is_some(), value < P);
        for (p, scale) in decoded.into_iter().flat_map(|p| F::all().skip(1).map(move |k| (p, k))) {
            let scaled = p.map(|coordinate| coordinate * scale);
            assert_eq!(encoding::encode(&scaled), bytes);
            assert_eq!(encoding::affine_vartime(&scaled), p[0]);
        }
    }
    assert_eq!(encoding::encode(&[F::ONE, F::ZERO]), [0; 4]);
}
