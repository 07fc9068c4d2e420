//! Fields of the user's choice against big integers, and the operators of every public field.

use kummer_field::fp127::Fp127;
use kummer_field::fp127i::Fp127i;
use kummer_field::fp128::{Fp128, MontgomeryFriendly};
use kummer_field::gf251::Gf251;
use kummer_field::prime::{Fp, Prime};
use kummer_field::pseudo_mersenne::{Fp2519, Fp2663, Fp25519};
use kummer_field::{Field, PrimeField, Ring, prime_field};
use kummer_testkit::Random;
use num_bigint::BigUint;

prime_field!(type F3, modulo P3 = "3");
prime_field!(type F257, modulo P257 = "257");
// 2^64 - 2^32 + 1 and 2^128 - 159 fill their words, 2^64 + 13 barely enters its last.
prime_field!(type F64, modulo P64 = "18446744069414584321");
prime_field!(type F65, modulo P65 = "18446744073709551629");
prime_field!(type F128, modulo P128 = "340282366920938463463374607431768211297");
// 2^224 - 2^96 + 1, whose least non-square is 11, and 2^521 - 1.
prime_field!(type F224, modulo P224 =
    "26959946667150639794667015087019630673557916260026308143510066298881");
prime_field!(type F521, modulo P521 =
    "686479766013060971498190079908139321726943530014330540939446345918554318339765605212255964066\
     1454554977296311391480858037121987999716643812574028291115057151");

fn follows_the_integers<P: Prime, const WORDS: usize, const BYTES: usize>(_: Fp<P, WORDS, BYTES>) {
    let (p, mut random) = (P::DECIMAL.parse::<BigUint>().unwrap(), Random(BYTES as u64));
    assert_eq!(BYTES, p.to_bytes_le().len());
    let parse = |text: &str| Fp::<P, WORDS, BYTES>::from_decimal_vartime(text).unwrap();
    let value = |x: Fp<P, WORDS, BYTES>| BigUint::from_bytes_le(&x.to_bytes());

    // Elements are held times R, so the worst words are those of the extremes divided by R.
    let r = BigUint::from(1u8) << (WORDS * size_of::<usize>() * 8);
    let over_r = r.modpow(&(&p - 2u8), &p);
    let mut integers = vec![0u8.into(), 1u8.into(), 2u8.into(), &p - 1u8, &p - 2u8, &p >> 1];
    integers.extend(integers.clone().iter().map(|n| n * &over_r % &p));
    integers.extend((0..12).map(|_| BigUint::from_bytes_le(&random.bytes::<BYTES>()) % &p));
    for a in &integers {
        let x = parse(&a.to_string());
        assert_eq!((value(x), format!("{x:?}")), (a.clone(), a.to_string()));
        assert_eq!(parse(&format!("-{}", a + &p * 1000u32)), -x);
        for b in &integers {
            let y = parse(&b.to_string());
            let expected = [a + b, a + &p - b, a * b].map(|n| n % &p);
            assert_eq!([x + y, x - y, x * y].map(value), expected);
            assert_eq!(x == y, a == b);
        }
        assert_eq!(value(x.invert()), a.modpow(&(&p - 2u8), &p));
        assert_eq!(value(-x.mul_small(-0xFF_FFFF)), a * 0xFF_FFFFu32 % &p);
        let (root, exists) = x.sqrt();
        assert_eq!(exists.holds_vartime(), a.modpow(&(&p >> 1), &p) != &p - 1u8, "{a}");
        assert_eq!(root.square() == x, exists.holds_vartime());
    }
    let all_ones = BigUint::from_bytes_le(&[0xFF; BYTES]);
    for integer in integers.iter().chain([&p, &all_ones]) {
        let bytes = std::array::from_fn(|i| integer.to_bytes_le().get(i).copied().unwrap_or(0));
        let (x, is_canonical) = Fp::from_bytes(&bytes);
        assert_eq!((value(x), is_canonical.holds_vartime()), (integer % &p, integer < &p));
    }
    assert_eq!(value(u64::MAX.into()), u64::MAX % &p);
    assert_eq!(parse("-2147483648"), i32::MIN.into());
}

#[test]
fn primes_of_every_shape_follow_the_integers() {
    follows_the_integers(F3::ONE);
    follows_the_integers(F257::ONE);
    follows_the_integers(F64::ONE);
    follows_the_integers(F65::ONE);
    follows_the_integers(F128::ONE);
    follows_the_integers(F224::ONE);
    follows_the_integers(F521::ONE);
}

#[test]
fn only_numerals_are_parsed() {
    const CONSTANT: F257 = F257::from_decimal_vartime("-0258").unwrap();
    assert_eq!(CONSTANT, F257::from(256));
    for text in ["", "-", "--1", "+1", "1 ", " 1", "1_000", "0x10", "1-", "١"] {
        assert_eq!(F257::from_decimal_vartime(text), None, "{text}");
    }
}

#[test]
#[allow(clippy::op_ref, reason = "the references are what is tested")]
fn every_field_has_the_usual_operators() {
    macro_rules! operators {
        (@ $field:ty, $x:expr, $y:expr) => {
            let (x, y): ($field, $field) = ($x, $y);
            assert!(x != y && x == x + y - y);
            assert_eq!([&x + y, &x - y, &x * &y, -&x], [x + y, x - y, x * y, -x]);
            assert_eq!(x * Field::ONE, x);
            let mut z = x;
            z *= y;
            z -= &x;
            z += y;
            assert_eq!(z, x * y - x + y);
            assert_eq!([x, y, y].iter().sum::<$field>(), x + y + y);
            assert_eq!([x, y, y].into_iter().product::<$field>(), x * y * y);
        };
        ($($field:ty),*) => {$(
            operators!(@ $field, 7.into(), (-9).into());
            let power = <$field>::ONE.double().square_times(5);
            assert_eq!(<$field>::from(-9), -<$field>::ONE.mul_small(9));
            assert_eq!(<$field>::from(u32::MAX), power - <$field>::ONE);
            assert_eq!(<$field>::from(u64::MAX - 1), power.square() - <$field>::ONE.double());
        )*};
    }
    type Friendly = MontgomeryFriendly<{ (((1 << 63) - 27443) << 64) + 1 }>;
    operators!(@ Gf251, Gf251::from_words([7, 0, 0, 1]), Gf251::from_words([9, 2, 0, 0]));
    operators!(Fp127, Fp127i, Fp128<159>, Friendly, Fp2519, Fp25519, Fp2663, F257, F224);
}
