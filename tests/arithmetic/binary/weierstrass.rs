//! The maps to and from E_b, and the recovery of y, against the curve's group law.

use super::common::{element, encode};
use binary_kummer::{BinaryCurve, Bkl251, CurvePoint};
use kummer_core::{Kummer, Scalar, Scheme};
use kummer_field::gf251::Gf251;
use kummer_field::{Field, Ring};
use kummer_testkit::{Random, on_each_backend};

/// The chord-and-tangent law. Making each result checks that it is on the curve.
fn add(p: CurvePoint, q: CurvePoint) -> CurvePoint {
    let Some([x1, y1]) = p.coordinates_vartime() else { return q };
    let Some([x2, y2]) = q.coordinates_vartime() else { return p };
    if bytes(-p) == bytes(q) {
        return CurvePoint::INFINITY;
    }
    let is_double = bytes(p) == bytes(q);
    let slope = if is_double { x1 + y1 * x1.invert() } else { (y1 + y2) * (x1 + x2).invert() };
    let x = slope.square() + slope + x1 + x2;
    CurvePoint::new_vartime(x, slope * (x1 + x) + x + y1).unwrap()
}

fn bytes(p: CurvePoint) -> Option<[[u8; 32]; 2]> {
    p.coordinates_vartime().map(|pair| pair.map(Gf251::to_bytes))
}

fn double_and_add(scalar: &[u8], p: CurvePoint) -> CurvePoint {
    (0..8 * scalar.len()).rev().fold(CurvePoint::INFINITY, |sum, i| {
        if scalar[i / 8] >> (i % 8) & 1 == 1 { add(add(sum, sum), p) } else { add(sum, sum) }
    })
}

fn order() -> [u8; 32] {
    let mut order = (-<Bkl251 as Scheme>::Scalar::reduce(&[1])).to_bytes();
    order[0] += 1;
    order
}

#[test]
fn multiples_follow_the_group_law() {
    let mut random = Random(3);
    let mut below_order = order();
    below_order[0] -= 1;
    let scalars = [&[][..], &[1], &[2], &[3], &below_order, &order(), &random.bytes::<32>()];
    let (zero, one) = (Gf251::ZERO, Gf251::ONE);
    // Their orders are 1, 2, 4, N and 2N.
    for image in [[one, zero], [zero, one], [one, one], Bkl251::GENERATOR, [Bkl251::BASE, one]] {
        let p = CurvePoint::from_line_vartime(&image).unwrap();
        for scalar in scalars {
            let expected = double_and_add(scalar, p);
            on_each_backend(|_| {
                assert_eq!(bytes(p.multiply(scalar)), bytes(expected));
                assert_eq!(bytes((-p).multiply(scalar)), bytes(-expected));
            });
        }
    }
    let generator = CurvePoint::from_line_vartime(&Bkl251::GENERATOR).unwrap();
    assert_eq!(bytes(generator.multiply(&order())), None);
}

#[test]
fn the_maps_invert_each_other_and_refuse_the_twist() {
    let (mut random, mut on_curve) = (Random(4), 0);
    for _ in 0..32 {
        let p = [element(random.bytes()), element(random.bytes())];
        let killed = Bkl251::multiply(&order(), &Bkl251::multiply(&[4], &p));
        let above = CurvePoint::from_line_vartime(&p);
        assert_eq!(above.is_some(), killed[1].is_zero().holds_vartime());
        if let Some(above) = above {
            assert_eq!(encode(above.to_line()), encode(p));
            assert_eq!(encode(add(above, above).to_line()), encode(Bkl251::double(&p)));
            on_curve += 1;
        }
    }
    assert!((1..32).contains(&on_curve));
    assert!(CurvePoint::from_line_vartime(&[Gf251::ZERO; 2]).is_none());
    assert!(CurvePoint::new_vartime(Gf251::ZERO, Gf251::ZERO).is_none());
}
