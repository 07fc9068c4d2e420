//! The real formulas on toy curves, exhaustively, against the chord-and-tangent law.
//!
//! Like BKL251, the toy line's curve has order 4 times a prime, and its twist 2 times a prime.

mod field;

use crate::comb::group::Element;
use crate::edwards::Projective;
use crate::formulas::{Base, Edwards, Formulas, Line};
use crate::kernels::element_or_batch::{left_to_right, right_to_left, right_to_left_precomputed};
use crate::weierstrass::Affine;
use field::{DEGREE, Gf7};
use kummer_core::same_point;
use kummer_field::gf251::BinaryRing;
use kummer_field::{Field, Mask, Ring};
use std::collections::HashSet;
use std::iter::successors;
use std::vec::Vec;

const B: u64 = 0b1001;
const ORDER: usize = 31;
const D: u64 = 0b1001;
const ZERO: Gf7 = Gf7::ZERO;
const ONE: Gf7 = Gf7::ONE;

/// (x, y), or `None` for infinity.
type CurvePoint = Option<[Gf7; 2]>;

/// y^2 + xy = x^3 + a x^2 + b^4: the curve for a = 0, and its twist for a = 1.
#[derive(Clone, Copy)]
struct Curve(Gf7);

const CURVES: [Curve; 2] = [Curve(ZERO), Curve(ONE)];

impl Curve {
    fn points(self) -> Vec<CurvePoint> {
        let constant = ONE.mul_word(B).square_times(2);
        let pairs = Gf7::all().flat_map(|x| Gf7::all().map(move |y| [x, y]));
        let finite = pairs.filter(|&[x, y]| y * (x + y) == x.square() * (x + self.0) + constant);
        finite.map(Some).chain([None]).collect()
    }

    fn add(self, p: CurvePoint, q: CurvePoint) -> CurvePoint {
        let (Some([x1, y1]), Some([x2, y2])) = (p, q) else { return p.or(q) };
        if negate(p) == q {
            return None;
        }
        let slope = if p == q { x1 + y1 * x1.invert() } else { (y1 + y2) * (x1 + x2).invert() };
        let x = slope.square() + slope + x1 + x2 + self.0;
        Some([x, slope * (x1 + x) + x + y1])
    }

    /// \[n\]P for every n up to 256.
    fn multiples(self, p: CurvePoint) -> Vec<CurvePoint> {
        successors(Some(None), |&sum| Some(self.add(sum, p))).take(257).collect()
    }
}

fn negate(p: CurvePoint) -> CurvePoint {
    p.map(|[x, y]| [x, x + y])
}

fn affine(p: CurvePoint) -> Affine<Gf7, B> {
    Affine(p.unwrap_or([ZERO; 2]))
}

/// The image on the line, as X / Z or `None`.
fn image(p: CurvePoint) -> Option<Gf7> {
    p.map(|[x, _]| x * ONE.mul_word(B).invert())
}

fn projective(x: Option<Gf7>) -> [Gf7; 2] {
    x.map_or([ONE, ZERO], |x| [x, ONE])
}

fn ratio([x, z]: [Gf7; 2]) -> Gf7 {
    x * z.invert()
}

#[track_caller]
fn assert_same(p: [Gf7; 2], q: [Gf7; 2]) {
    assert!(same_point(&p, &q).holds_vartime(), "{p:?} is not {q:?}");
}

fn ladder<C: Formulas>(n: u8, x: Gf7) -> [[Gf7; 2]; 2] {
    left_to_right::<C, _, _>(&[n][..], 8, Base::new(x), ONE)
}

/// Every ladder on every scalar of its set, for a point whose coordinate is `x`.
fn ladders_give<C: Formulas>(x: Gf7, multiple: impl Fn(usize) -> [Gf7; 2]) {
    let word = Some(x.to_bytes()[0].into());
    // A zero coordinate is no difference, but multiples of 4 must still come out as zero.
    for n in (0..=255).filter(|n| x != ZERO || n % 4 == 0) {
        let [r, s] = ladder::<C>(n, x);
        assert_eq!([r, s], left_to_right::<C, _, _>(&[n][..], 8, Base { x, word }, ONE));
        assert_eq!(ratio(r), ratio(multiple(n.into())));
        if x != ZERO {
            assert_same(r, multiple(n.into()));
            assert_same(s, multiple(usize::from(n) + 1));
        }
    }
    // As on the real curves, the scalars have two bits more than the prime order.
    for n in (68..128).step_by(8) {
        let power = |i: usize| ratio(multiple(1 << i));
        let expected = ratio(multiple(n.into()));
        assert_eq!(ratio(right_to_left::<C, _>(&[n], 7, [multiple(4), multiple(8)])), expected);
        assert_eq!(ratio(right_to_left_precomputed::<C, _>(&[n], 7, power, ONE)), expected);
    }
}

#[test]
fn orders_have_the_shape_of_the_real_ones() {
    assert_eq!(CURVES.map(|curve| curve.points().len()), [4 * ORDER, 2 * 67]);
}

#[test]
fn line_ladders_on_every_point_and_scalar() {
    for curve in CURVES {
        for p in curve.points().into_iter().flatten() {
            let multiples = curve.multiples(Some(p));
            ladders_give::<Line<B>>(image(Some(p)).unwrap(), |n| projective(image(multiples[n])));
        }
    }
}

#[test]
fn check_on_every_triple() {
    let mut holding = HashSet::new();
    for curve in CURVES {
        let points = curve.points();
        for (&p, &q) in points.iter().flat_map(|p| points.iter().map(move |q| (p, q))) {
            holding.insert([p, q, curve.add(p, q)].map(image));
        }
    }
    let line = || Gf7::all().map(Some).chain([None]);
    for (p, q) in line().flat_map(|p| line().map(move |q| (p, q))) {
        for r in line() {
            let value = Line::<B>::check(projective(p), projective(q), projective(r));
            assert_eq!(value == ZERO, holding.contains(&[p, q, r]), "{p:?} {q:?} {r:?}");
        }
    }
}

#[test]
fn only_zero_and_one_have_small_order() {
    for x in Gf7::all() {
        let [_, z] = Line::<B>::double(Line::<B>::double([x, ONE]));
        assert_eq!(z == ZERO, x == ZERO || x == ONE);
    }
}

#[test]
fn maps_on_every_point() {
    let points = Curve(ZERO).points();
    for &p in &points {
        assert_eq!(affine(p).is_on_curve().holds_vartime(), p.is_some());
        assert_same(affine(p).to_line(), projective(image(p)));
    }
    for pair in Gf7::all().flat_map(|x| Gf7::all().map(move |z| [x, z])) {
        let is_above = |&&p: &&CurvePoint| same_point(&pair, &affine(p).to_line()).holds_vartime();
        let above: Vec<_> = points.iter().filter(is_above).map(|&p| affine(p).0).collect();
        let (point, is_on_curve) = Affine::<Gf7, B>::from_line(pair, DEGREE);
        assert_eq!(is_on_curve.holds_vartime(), !above.is_empty(), "{pair:?}");
        assert!(above.is_empty() || above.contains(&point.0));
    }
}

#[test]
fn recovery_of_y_on_every_point_and_scalar() {
    for p in Curve(ZERO).points() {
        let (multiples, x) = (Curve(ZERO).multiples(p), ratio(affine(p).to_line()));
        for n in 0..=255 {
            let found = affine(p).recover(Mask::from_bit(n.into()), ladder::<Line<B>>(n, x));
            assert_eq!(found.0, affine(multiples[usize::from(n)]).0, "{n} {p:?}");
        }
    }
}

#[test]
fn the_group_law_is_complete_on_points_of_odd_order() {
    let (curve, b) = (Curve(ZERO), ONE.mul_word(B));
    let coordinates = |p: CurvePoint| {
        let [x, y] = curve.add(p, Some([ZERO, b.square()])).unwrap();
        [x * b.invert(), (y + x.square()) * b.invert()]
    };
    let mut points = curve.points();
    points.retain(|&p| curve.multiples(p)[ORDER].is_none());
    assert_eq!(points.len(), ORDER);
    let element = |p| Element::<Gf7, B>::from_affine(coordinates(p), ONE);
    for (&p, &q) in points.iter().flat_map(|p| points.iter().map(move |q| (p, q))) {
        // A sum has a general Z, so adding to it tries both forms on projective operands.
        let (sum, expected) = (element(p).add_affine(element(q)), curve.add(p, q));
        for &r in &points {
            for total in [sum.add_affine(element(r)), element(r).add(sum)] {
                let inverse = total.z.invert();
                let found = [total.x * inverse, total.s * inverse.square()];
                assert_eq!(found, coordinates(curve.add(expected, r)));
                assert_same(total.project(), projective(image(curve.add(expected, r))));
            }
        }
    }
}

/// The complete addition law of Bernstein, Lange and Rezaeian Farashahi, "Binary Edwards Curves".
fn edwards_add([x1, y1]: [Gf7; 2], [x2, y2]: [Gf7; 2]) -> [Gf7; 2] {
    let d = ONE.mul_word(D);
    let coordinate = |x1: Gf7, y1: Gf7, x2: Gf7, y2: Gf7| {
        let (shared, norm) = (d * (x1 + y1) * (x2 + y2), x1 + x1.square());
        let numerator = d * (x1 + x2) + shared + norm * (x2 * (y1 + y2 + ONE) + y1 * y2);
        numerator * (d + norm * (x2 + y2)).invert()
    };
    [coordinate(x1, y1, x2, y2), coordinate(y1, x1, y2, x2)]
}

fn edwards_points() -> Vec<[Gf7; 2]> {
    let norm = |x: Gf7| x + x.square();
    let pairs = Gf7::all().flat_map(|x| Gf7::all().map(move |y| [x, y]));
    let on_curve = |&[x, y]: &[Gf7; 2]| (norm(x) + norm(y)).mul_word(D) == norm(x) * norm(y);
    let points: Vec<_> = pairs.filter(on_curve).collect();
    assert_eq!(points.len(), 4 * ORDER);
    points
}

#[test]
fn the_edwards_model_and_its_map_on_every_pair() {
    type Edwards = Projective<Gf7, D>;
    let (points, d) = (edwards_points(), ONE.mul_word(D));
    // The group law does not read the curve's constant term.
    let curve = Curve(d.square() + d);
    let mapped = |p: [Gf7; 2]| (p != [ZERO; 2]).then(|| Edwards::new(p).0.to_weierstrass());
    for pair in Gf7::all().flat_map(|x| Gf7::all().map(move |y| [x, y])) {
        assert_eq!(Edwards::new(pair).1.holds_vartime(), points.contains(&pair));
        let (p, is_on_curve) = Edwards::from_weierstrass(pair);
        let source = points.iter().find(|&&p| mapped(p) == Some(pair));
        assert_eq!(is_on_curve.holds_vartime().then(|| p.affine()), source.copied());
    }
    for (&p, &q) in points.iter().flat_map(|p| points.iter().map(move |q| (p, q))) {
        let scaled = |[x, y]: [Gf7; 2], z: Gf7| Projective::<Gf7, D>([x * z, y * z, z]);
        let sum = scaled(p, d).add(scaled(q, d + ONE)).affine();
        assert_eq!(sum, edwards_add(p, q));
        assert_eq!(mapped(sum), curve.add(mapped(p), mapped(q)));
    }
    for w in Gf7::all() {
        let (p, is_on_curve) = Edwards::from_line(w, DEGREE);
        assert_eq!(is_on_curve.holds_vartime(), points.iter().any(|&[x, y]| x + y == w));
        assert_eq!(p.0[0] + p.0[1], w);
    }
}

#[test]
fn edwards_ladders_on_every_point_and_scalar() {
    for p in edwards_points() {
        let sums = successors(Some([ZERO; 2]), |&sum| Some(edwards_add(sum, p)));
        let multiples: Vec<_> = sums.take(257).map(|[x, y]| [x + y, ONE]).collect();
        ladders_give::<Edwards<D>>(p[0] + p[1], |n| multiples[n]);
    }
}
