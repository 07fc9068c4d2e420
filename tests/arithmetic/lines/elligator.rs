//! Elligator 2 against big integers and the curves' orders.

use kummer_core::{Scalar, Scheme, same_point};
use kummer_field::Field;
use kummer_field::pseudo_mersenne::Fp25519;
use kummer_line::qcurve::QCurve1271;
use kummer_line::{Curve25519, Elligator};
use kummer_testkit::Random;
use num_bigint::BigUint;
use std::collections::BTreeSet;

fn inputs() -> impl Iterator<Item = [u8; 32]> {
    let mut random = Random(1);
    [[0; 32], [0xFF; 32]].into_iter().chain((0..24).map(move |_| random.bytes()))
}

#[test]
fn curve25519_follows_the_papers_formula() {
    let (p, a) = ((BigUint::from(1u8) << 255) - 19u8, BigUint::from(486_662u32));
    let p: &BigUint = &p;
    for bytes in inputs() {
        let r: BigUint = BigUint::from_bytes_le(&bytes) % (BigUint::from(1u8) << 254);
        let v = (p - &a) * (&r * &r * 2u8 + 1u8).modpow(&(p - 2u8), p) % p;
        let character = (&v * (&v * (&v + &a) + 1u8)).modpow(&(p >> 1), p);
        let x = (&character * v + (&character + p - 1u8) * (&a / 2u8)) % p;
        let found = Curve25519::encode(&Curve25519::from_representative(&bytes));
        assert_eq!(BigUint::from_bytes_le(&found), x);
    }
    let minus_a = [-Fp25519::from(486_662), Fp25519::ONE];
    assert!(!Curve25519::to_representative(&minus_a, 0).1.holds_vartime());
}

/// Whether 8N kills the point.
fn is_on_curve<K: Scheme>(p: &K::Point) -> bool {
    let order = BigUint::from_bytes_le((-K::Scalar::reduce(&[1])).to_bytes().as_ref()) + 1u8;
    let multiple = K::multiply(&(order * 8u8).to_bytes_le(), p);
    same_point(multiple.as_ref(), K::IDENTITY.as_ref()).holds_vartime()
}

/// `forms` is how many strings stand for a point.
fn the_maps_invert_each_other<K, F: Field>(forms: usize)
where
    K: Elligator + Scheme<Point = [F; 2]>,
{
    for bytes in inputs().skip(2) {
        let p = K::from_representative(&bytes);
        assert!(is_on_curve::<K>(&p));
        let mut found = BTreeSet::new();
        for random in (0..16).map(|bits: u8| bits & 3 | bits >> 2 << 6) {
            let (other, exists) = K::to_representative(&p.map(|x| x.mul_small(77)), random);
            assert!(exists.holds_vartime());
            assert!(same_point(&K::from_representative(&other), &p).holds_vartime());
            found.insert(other);
        }
        assert!(found.contains(&bytes) && found.len() == forms);
    }
    // By whether a point is on the curve, and whether it has a representative.
    let mut counts = [[0; 2]; 2];
    for x in 2..50 {
        let p = [F::ONE.mul_small(x), F::ONE];
        let (bytes, exists) = K::to_representative(&p, x as u8 | 0xC0);
        assert_eq!(exists.holds_vartime(), bytes != [0; 32]);
        counts[usize::from(is_on_curve::<K>(&p))][usize::from(exists.holds_vartime())] += 1;
    }
    assert!(counts[0][0] > 0 && counts[0][1] == 0 && !counts[1].contains(&0), "{counts:?}");
    for p in [K::IDENTITY, [F::ZERO; 2]] {
        assert!(!K::to_representative(&p, 0).1.holds_vartime());
    }
    let of_zero = K::from_representative(&[0; 32]);
    assert!((0..2).all(|random| K::to_representative(&of_zero, random).1.holds_vartime()));
}

#[test]
fn curve25519() {
    the_maps_invert_each_other::<Curve25519, _>(8);
}

#[test]
fn qcurve1271() {
    the_maps_invert_each_other::<QCurve1271, _>(16);
}
