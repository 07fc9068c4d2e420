//! Multiplications that the curve crates offer and `qdsa` does not use.

use super::Case;
use crate::probe::{Reveals, assert_secret, secret, watch};
use binary_kummer::{
    Bed251, BinaryCurve, Bkl251, Doublings, EdwardsPoint, RightToLeftScalar, bitsliced,
};
use kummer_core::Kummer;
use kummer_field::{Field, PrimeField, Ring, prime_field};
use kummer_line::{Curve25519, Elligator, qcurve::QCurve1271};
use kummer_surface::jacobian::{Divisor, Kummer128Rosenhain};
use kummer_surface::surfaces::Kummer128;

pub fn all() -> [Case; 9] {
    [
        Case::new("bkl251 ladders", binary_ladders::<Bkl251>),
        Case::new("bed251 ladders", binary_ladders::<Bed251>),
        Case::new("bkl251 bitsliced", bitsliced_ladders::<Bkl251>),
        Case::new("bed251 bitsliced", bitsliced_ladders::<Bed251>),
        Case::new("kummer128 ladder", kummer128_ladder),
        Case::new("bed251 (x, y) model", edwards_model),
        Case::new("curve25519 elligator", elligator::<Curve25519>),
        Case::new("qcurve1271 elligator", elligator::<QCurve1271>),
        Case::new("own prime field", own_field),
    ]
}

fn binary_ladders<K: BinaryCurve>() {
    let (bytes, doublings) =
        (*RightToLeftScalar::clamp(secret(1)).as_bytes(), Doublings::<K>::new(K::BASE));
    let scalar = watch(Reveals::NOTHING.and_decisions(), || RightToLeftScalar::from_bytes(&bytes));
    let scalar = &scalar.expect("it was clamped");
    let products = watch(Reveals::NOTHING, || {
        [
            K::left_to_right(scalar, K::BASE),
            K::left_to_right_fixed(scalar),
            K::right_to_left(scalar, K::BASE),
            doublings.multiply(scalar),
        ]
    });
    products.iter().for_each(|product| assert_secret(&product.to_bytes()));
}

fn bitsliced_ladders<K: BinaryCurve>() {
    let scalars = [RightToLeftScalar::clamp(secret(1))];
    let (mut fixed, mut variable) = ([K::BASE], [K::BASE]);
    watch(Reveals::NOTHING, || {
        bitsliced::multiply_fixed::<K, _>(&scalars, &mut fixed).expect("one of each");
        bitsliced::multiply::<K, _>(&scalars, &[K::BASE], &mut variable).expect("one of each");
    });
    fixed.iter().chain(&variable).for_each(|product| assert_secret(&product.to_bytes()));
}

fn kummer128_ladder() {
    let point = Divisor::<Kummer128Rosenhain>::GENERATOR.project_vartime();
    let scalar = secret::<32>(1);
    let product = watch(Reveals::NOTHING, || Kummer128::multiply(&scalar, &point));
    let encoding = watch(Reveals::NOTHING.and_decisions(), || Kummer128::encode(&product));
    assert_secret(&encoding.expect("no coordinate is zero"));
}

fn edwards_model() {
    let point = EdwardsPoint::from_line_vartime(&[Bed251::BASE, Field::ONE]).expect("on the curve");
    let scalar = secret::<2>(1);
    let [x, _] = watch(Reveals::NOTHING, || point.multiply(&scalar).coordinates());
    assert_secret(&x.to_bytes());
}

fn elligator<K: Elligator>() {
    let (bytes, [random]) = (secret(1), secret(2));
    let (bytes, _) =
        watch(Reveals::NOTHING, || K::to_representative(&K::from_representative(&bytes), random));
    assert_secret(&bytes);
}

fn own_field() {
    // It fills its words, and p - 1 has the factor 32, so the square root has rounds to run.
    prime_field!(type Fq, modulo Q = "340282366920938463463374607431768211297");
    let (bytes, small) = (secret(1), i32::from_le_bytes(secret(2)));
    let result = watch(Reveals::NOTHING, || {
        let x = Fq::from_bytes(&bytes).0;
        ((x.invert() - x).mul_small(-3) + Fq::from(small)).sqrt().0.to_bytes()
    });
    assert_secret(&result);
}
