//! Known answers that need no hash.

use kummer_core::{Kummer, Modulus, Scheme, same_point};
use kummer_field::{ByteArray, Field, Ring};
use kummer_line::{Curve25519, Kl2519, Kl2519Twist, Kl2663, Kl25519, KummerLine};
use kummer_testkit::vectors::{cases_for, hex};
use kummer_testkit::{Random, on_each_backend};
use num_bigint::BigUint;

fn point<F: Field>(word: &str) -> [F; 2] {
    [F::from_bytes(&ByteArray::from_slice(&hex(word)).unwrap()).0, F::ONE]
}

fn same<F: Field>(p: &[F; 2], q: &[F; 2]) -> bool {
    same_point(p, q).holds_vartime()
}

fn ladders<F: Field, K: Kummer<Field = F, Point = [F; 2]>>(file: &str, name: &str) {
    for case in cases_for(file, name) {
        let (mut scalar, base, multiple) = (hex(&case[0]), point(&case[1]), point(&case[2]));
        assert!(same(&K::multiply(&scalar, &base), &multiple), "{name} {case:?}");
        // Other coordinates of the base, and a longer scalar.
        scalar.resize(41, 0);
        assert!(same(&K::multiply(&scalar, &base.map(|x| x.mul_small(7))), &multiple));
    }
}

#[test]
fn multiples_are_the_known_ones() {
    on_each_backend(|_| {
        for file in ["ladder.txt", "authors-ladder.txt"] {
            ladders::<_, Curve25519>(file, "curve25519");
            ladders::<_, Kl2519>(file, "kl2519");
            ladders::<_, Kl25519>(file, "kl25519");
            ladders::<_, Kl2663>(file, "kl2663");
        }
        ladders::<_, Kl2519Twist>("ladder.txt", "kl2519-101-61");
    });
}

fn generator<F: Field, K: Scheme<Field = F, Point = [F; 2]> + Modulus>(name: &str) {
    assert!(same(&K::GENERATOR, &point(&cases_for("ladder.txt", name)[0][1])));
    let order = K::DECIMAL.parse::<BigUint>().unwrap().to_bytes_le();
    assert!(same(&K::multiply(&order, &K::GENERATOR), &K::IDENTITY));
}

#[test]
fn generators_have_their_orders() {
    generator::<_, Curve25519>("curve25519");
    generator::<_, Kl2519>("kl2519");
    generator::<_, Kl25519>("kl25519");
    generator::<_, Kl2663>("kl2663");
    let base = [Field::ONE, <Kl2519Twist as Kummer>::Field::from_u32(Kl2519Twist::BASE as u32)];
    assert!(same(&base, &point(&cases_for("ladder.txt", "kl2519-101-61")[0][1])));
}

#[test]
fn clamping_is_the_papers() {
    let (mut random, two) = (Random(1), BigUint::from(2u8));
    for digest in [[0; 64], [0xFF; 64], random.bytes(), random.bytes()] {
        let n = BigUint::from_bytes_le(&digest);
        let expect = |clamped: &[u8], expected: BigUint, bits: usize| {
            assert_eq!(BigUint::from_bytes_le(clamped), expected);
            assert_eq!(expected.bits(), bits as u64);
        };
        let sum = |top, low| two.pow(top) + &n % two.pow(low);
        expect(&Kl2519::clamp(&digest), sum(250, 250) >> 3 << 3, Kl2519::CHALLENGE_BITS);
        expect(&Kl25519::clamp(&digest), sum(252, 250) * 12u8, Kl25519::CHALLENGE_BITS);
        expect(&Kl2663::clamp(&digest), sum(260, 258) * 12u8, Kl2663::CHALLENGE_BITS);
        expect(&Curve25519::clamp(*digest.first_chunk().unwrap()), sum(254, 254) >> 3 << 3, 255);
    }
}

/// The chord-and-tangent law gives the multiples of a point of B y^2 = x (x - 1) (x - μ), where B
/// is such that the point has y = 1.
fn legendre<K: KummerLine>() {
    let small = |n: i32| K::Field::ONE.mul_small(n);
    let mu = small(K::A2 * K::A2) * small(K::A2 * K::A2 - K::B2 * K::B2).invert();
    let (one, base) = (small(1), [small(K::BASE), small(1)]);
    let [x, z] = K::to_legendre(&base);
    let x1 = x * z.invert();
    let twist = x1 * (x1 - one) * (x1 - mu);
    let (mut x, mut y) = (x1, one);
    for n in 2..20u8 {
        let slope = if n == 2 {
            (x.square().mul_small(3) - ((mu + one) * x).double() + mu) * twist.double().invert()
        } else {
            (y - one) * (x - x1).invert()
        };
        x = twist * slope.square() + mu + one - x - x1;
        y = slope * (x1 - x) - one;
        let multiple = K::multiply(&[n], &base);
        assert!(same(&K::to_legendre(&multiple), &[x, one]));
        assert!(same(&K::from_legendre(&[x, one]), &multiple));
    }
    assert!(same(&K::to_legendre(&K::IDENTITY), &[one, small(0)]));
}

#[test]
fn the_legendre_maps_respect_the_group_law() {
    legendre::<Kl2519>();
    legendre::<Kl2519Twist>();
    legendre::<Kl25519>();
    legendre::<Kl2663>();
}
