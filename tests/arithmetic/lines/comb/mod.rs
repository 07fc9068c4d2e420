//! The comb against the ladder, and its addition law on a toy curve.

mod generate;
mod proofs;

use kummer_core::ScalarBytes as Bytes;
use kummer_core::table::Source;
use kummer_core::{Modulus, Scalar, plain_ladder, same_point};
use kummer_field::{Eager, Field, Ring};
use kummer_line::internals::comb::builder::Point;
use kummer_line::internals::comb::digits::Digits;
use kummer_line::internals::comb::edwards::Completed;
use kummer_line::internals::comb::sum::{multiply, multiply_digits};
use kummer_line::internals::comb::table::Keyed;
use kummer_line::qcurve::QCurve1271;
use kummer_line::{Curve25519, Kl2519, Kl2663, Kl25519};
use kummer_testkit::{Random, Toy, on_each_backend};
use num_bigint::{BigInt, Sign};

fn order<K: Modulus>() -> BigInt {
    K::DECIMAL.parse().unwrap()
}

/// The integer or its negative, which act alike, modulo N.
fn reduced<K: Keyed>(integer: &BigInt) -> Bytes<K> {
    K::Scalar::reduce(&integer.to_bytes_le().1).to_bytes()
}

fn by_ladder<K: Keyed>(scalar: &Bytes<K>) -> K::Point {
    plain_ladder::<K>(scalar.as_ref(), K::Scalar::BITS, &K::GENERATOR)
}

fn equals_the_ladder<K: Keyed + Modulus>() {
    let (n, mut random) = (order::<K>(), Random(7));
    assert!(&n * 15 < BigInt::from(7) << (4 * K::DIGITS));
    let mut integers: Vec<BigInt> = [0, 1, 2, 7, 8, 9, 16].map(BigInt::from).to_vec();
    integers.extend([&n - 1, &n - 2, &n / 2, BigInt::from(1) << (K::Scalar::BITS - 1)]);
    // Every entry at every position, with either sign, and the longest carries.
    let ones = (BigInt::from(1) << (4 * K::DIGITS - 8)) / 15;
    integers.extend((1..16).map(|nibble| &ones * nibble));
    integers.extend((0..27).map(|_| BigInt::from_bytes_le(Sign::Plus, &random.bytes::<64>())));

    let scalars: Vec<_> = integers.iter().map(reduced::<K>).collect();
    let expected: Vec<_> = scalars.iter().map(by_ladder::<K>).collect();
    let blocks = [K::GENERATOR_TABLE.unwrap()];
    on_each_backend(|_| {
        for source in [Source::Secret(blocks[0]), Source::Public(&blocks)] {
            let mut batch = std::vec![K::GENERATOR; scalars.len()];
            multiply::<K>(source, &scalars, &mut batch);
            for ((&scalar, expected), in_batch) in scalars.iter().zip(&expected).zip(&batch) {
                let mut alone = [K::GENERATOR];
                multiply::<K>(source, &[scalar], &mut alone);
                assert!(same_point(&alone[0], expected).holds_vartime(), "{scalar:x?}");
                assert!(same_point(in_batch, expected).holds_vartime(), "{scalar:x?} in a batch");
            }
        }
    });
}

/// The digits of `integer`, if `count` are enough.
fn digits_of(integer: &BigInt, count: usize) -> Option<Vec<i8>> {
    let biased: BigInt = integer + (BigInt::from(8) << (4 * count)) / 15;
    let nibble =
        |i: usize| (0..4).map(|bit| i8::from(biased.bit((4 * i + bit) as u64)) << bit).sum::<i8>();
    (biased >= BigInt::ZERO && biased.bits() <= 4 * count as u64)
        .then(|| (0..count).map(|i| nibble(i) - 8).collect())
}

/// The last addition's operands are opposite if the digits are those of a multiple of N, and
/// equal if the digits that one operand has are then negated.
fn survives_equal_and_opposite_operands<K: Keyed + Modulus>() {
    let n = order::<K>();
    let multiples: Vec<_> = (-40..=40)
        .filter(|&multiple| multiple != 0)
        .filter_map(|multiple| digits_of(&(&n * multiple), K::DIGITS))
        .collect();
    // What the second operand has: nothing to negate, the top digit, or half of 4 or of 8 lanes.
    let operands: [&dyn Fn(usize) -> bool; 4] =
        [&|_| false, &|i| i == K::DIGITS - 1, &|i| i & 2 != 0, &|i| i & 4 != 0];
    for (which, is_negated) in operands.iter().enumerate() {
        let negate = |digits: &Vec<i8>| -> Vec<i8> {
            digits.iter().enumerate().map(|(i, &d)| if is_negated(i) { -d } else { d }).collect()
        };
        let cases: Vec<_> =
            multiples.iter().map(negate).filter(|digits| !digits.contains(&8)).collect();
        assert!(!cases.is_empty(), "no digits for operand {which}");
        for case in cases.iter().take(3) {
            let integer = case.iter().rev().fold(BigInt::ZERO, |sum, &digit| sum * 16 + digit);
            let mut digits = Digits::new(&[]);
            for (i, &digit) in case.iter().enumerate() {
                digits.0[i / 16] ^= u64::from(digit as u8 & 15) << (i % 16 * 4);
            }
            let expected = by_ladder::<K>(&reduced::<K>(&integer));
            on_each_backend(|_| {
                let mut result = [K::GENERATOR];
                multiply_digits::<K>(
                    Source::Secret(K::GENERATOR_TABLE.unwrap()),
                    &|_| Digits(digits.0),
                    &mut result,
                );
                assert!(same_point(&result[0], &expected).holds_vartime());
            });
        }
    }
}

macro_rules! for_each_curve {
    ($($module:ident: $curve:ident),*) => {$(
        mod $module {
            #[test]
            fn equals_the_ladder() {
                super::equals_the_ladder::<super::$curve>();
            }

            #[test]
            fn survives_equal_and_opposite_operands() {
                super::survives_equal_and_opposite_operands::<super::$curve>();
            }
        }
    )*};
}
for_each_curve!(curve25519: Curve25519, kl2519: Kl2519, kl25519: Kl25519, kl2663: Kl2663,
    qcurve1271: QCurve1271);

/// On every curve over a small field, complete or not: every pair of the points that the comb
/// can meet adds as the affine law says, with no zero denominator.
#[test]
fn addition_has_no_exception_on_toy_curves() {
    type F = Toy<61>;
    let (one, mut pairs) = (F::ONE, 0);
    for d in F::all().filter(|&d| d != F::ZERO && d != -one) {
        let affine_sum = |(x1, y1): (F, F), (x2, y2): (F, F)| {
            let product = d * x1 * x2 * y1 * y2;
            (product.square() != one).then(|| {
                let (x, y) = (x1 * y2 + y1 * x2, y1 * y2 + x1 * x2);
                (x * (one + product).invert(), y * (one - product).invert())
            })
        };
        // Such a point has an odd multiple with x = 0.
        let is_met = |&p: &(F, F)| {
            let multiples = std::iter::successors(Some(p), |&q| affine_sum(q, p));
            multiples.take(80).step_by(2).any(|(x, _)| x == F::ZERO)
        };
        let points: Vec<(F, F)> = F::all()
            .flat_map(|x| F::all().map(move |y| (x, y)))
            .filter(|&(x, y)| y.square() - x.square() == one + d * (x * y).square())
            .filter(is_met)
            .collect();
        let entry = |(x, y): (F, F)| {
            let half = one.double().invert();
            [(y + x) * half, (y - x) * half, d * x * y]
        };
        for (&p, &q) in points.iter().flat_map(|p| points.iter().map(move |q| (p, q))) {
            let (x, y) = affine_sum(p, q).unwrap();
            let [first, second] = [p, q].map(|(x, y)| Point { x, y, z: one, t: x * y });
            let sum = first.add(&second, &d.double());
            assert_ne!(sum.z, F::ZERO);
            assert_eq!([sum.x, sum.y, sum.t], [x, y, x * y].map(|affine| affine * sum.z));

            let [mut sum, mut double] =
                [(); 2].map(|()| Completed::<Eager<F>>::from_entry(&entry(p), one));
            sum.add_entry(&entry(q));
            double.extend(|sum, mut point| {
                let entry = point.partner_entry(&d.double(), |coordinate| coordinate);
                sum.set_sum(point, &entry);
            });
            for (found, (x, y)) in [(sum, (x, y)), (double, affine_sum(p, p).unwrap())] {
                let ([h, e], [g, f]) = (found.h_and_e, found.g_and_f);
                assert_ne!(g * f, F::ZERO);
                assert_eq!([e, h], [x * g, y * f]);
            }
            pairs += 1;
        }
    }
    assert!(pairs > 10_000);
}
