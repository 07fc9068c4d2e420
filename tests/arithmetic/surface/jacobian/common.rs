//! Names, numerals and divisors for the tests.

use kummer_field::{Field, PrimeField};
use kummer_surface::jacobian::*;
use kummer_testkit::Random;
use num_bigint::BigUint;

/// A curve of cryptographic size, with its name in the known-answer files.
pub trait Named: Curve<Field: PrimeField<Bytes = [u8; 16]>> {
    const NAME: &str;
}

macro_rules! names {
    ($($curve:ty = $name:literal,)*) => {$(
        impl Named for $curve {
            const NAME: &str = $name;
        }
    )*};
}
names! {
    Generic1271 = "generic1271",
    Generic1271Montgomery = "generic1271",
    Generic128 = "generic128",
    Bk127 = "bk127",
    Bk128 = "bk128",
    Fkt127 = "fkt127",
    Fkt128 = "fkt128",
    GaudrySchostRosenhain = "gaudry-schost",
    Kummer128Rosenhain = "kummer128",
    ChameleonRosenhain = "chameleon",
    ChameleonBk = "chameleon-bk",
}

pub fn element<F: Field<Bytes = [u8; 16]>>(value: u128) -> F {
    let (element, is_canonical) = F::from_bytes(&value.to_le_bytes());
    assert!(is_canonical.holds_vartime());
    element
}

pub fn parse_divisor<C: Named>(word: &str) -> Divisor<C> {
    let numerals = word.split(',').filter(|&numeral| numeral != "-");
    let coefficients: Vec<_> = numerals.map(|numeral| element(numeral.parse().unwrap())).collect();
    Divisor::from_coefficients_vartime(&coefficients).unwrap()
}

pub fn parse_scalar(word: &str) -> Vec<u8> {
    word.parse::<BigUint>().unwrap().to_bytes_le()
}

/// The operands and result of each known answer for `operation`. There must be one.
pub fn answers<C: Named>(operation: &str) -> Vec<[String; 3]> {
    let mut cases = kummer_testkit::vectors::cases_for("jacobian.txt", C::NAME);
    cases.retain_mut(|words| words.remove(0) == operation);
    assert!(!cases.is_empty(), "no {operation} for {}", C::NAME);
    cases.into_iter().map(|words| words.try_into().unwrap()).collect()
}

/// A surface's point from X2 / X1, X3 / X1 and X4 / X1 in hex.
pub fn parse_uncompressed<F: Field<Bytes = [u8; 16]>>(word: &str) -> [F; 4] {
    let bytes: [u8; 48] = kummer_testkit::vectors::hex_array(word);
    let ratio = |i: usize| element(u128::from_le_bytes(bytes.as_chunks().0[i]));
    [F::ONE, ratio(0), ratio(1), ratio(2)]
}

pub fn evaluate<C: Curve>(x: C::Field) -> C::Field {
    C::F.iter().rfold(C::Field::ONE, |sum, c| sum * x + c.unwrap_or(Field::ZERO))
}

/// The divisor of a random point of the curve.
pub fn random_point<C: Named>(random: &mut Random) -> Divisor<C> {
    loop {
        let x: C::Field = element(u128::from_le_bytes(random.bytes()) >> 2);
        let (y, is_on_curve) = evaluate::<C>(x).sqrt();
        if is_on_curve.holds_vartime() {
            return Divisor::from_coefficients_vartime(&[-x, y]).unwrap();
        }
    }
}

/// A divisor from the whole Jacobian; one time in four, a single point.
pub fn random_divisor<C: Named>(random: &mut Random) -> Divisor<C> {
    let point = random_point(random);
    if random.word().is_multiple_of(4) { point } else { point.add_vartime(&random_point(random)) }
}

pub const METHODS: [TableMethod; 2] = [TableMethod::SubsetSums, TableMethod::Windows];
