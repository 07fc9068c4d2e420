//! One element.

use super::{SMALL, bytes, integer, prime, times_small};
use kummer_field::pseudo_mersenne::{Fp2519, Fp2663, Fp25519, PseudoMersenne, powers};
use kummer_field::{Arithmetic, ByteArray, Field, VectorField};
use kummer_testkit::Random;
use num_bigint::BigUint;

/// Elements with their values: words at their extremes, and the unreduced forms that sums and
/// differences leave.
fn samples<F: PseudoMersenne>(count: usize) -> Vec<(F, BigUint)> {
    let (p, mut random) = (prime::<F>(), Random(F::BITS.into()));
    let top = BigUint::from(1u8) << F::BITS;
    let mut integers = vec![0u8.into(), 1u8.into(), 2u8.into(), &p - 1u8, p.clone(), &top - 1u8];
    integers.extend((0..count).map(|_| {
        (0..9).fold(BigUint::ZERO, |sum, _| (sum << 32) + random.limb(u32::MAX.into())) % &top
    }));
    let forms = integers.iter().flat_map(|n| {
        let element =
            F::from_words(std::array::from_fn(|i| n.iter_u64_digits().nth(i).unwrap_or(0)));
        [(element, n % &p), (element - F::ZERO, n % &p), (-element, (&p + &p - n) % &p)]
    });
    forms.collect()
}

fn arithmetic<F: PseudoMersenne>() {
    let (p, samples) = (prime::<F>(), samples::<F>(30));
    for (a, x) in &samples {
        assert_eq!(integer(*a), *x);
        assert_eq!(a.is_zero().holds_vartime(), *x == BigUint::ZERO);
        assert_eq!(a.is_odd().holds_vartime(), x.bit(0));
        assert_eq!(integer(a.square()), x * x % &p);
        for constant in SMALL {
            assert_eq!(integer(a.mul_small(constant)), times_small(x, constant, &p));
        }
        for (b, y) in &samples {
            assert_eq!(integer(*a + *b), (x + y) % &p);
            assert_eq!(integer(*a - *b), (x + &p - y) % &p);
            assert_eq!(integer(*a * *b), x * y % &p);
        }
    }
}

#[test]
fn arithmetic_is_that_of_integers() {
    arithmetic::<Fp2519>();
    arithmetic::<Fp25519>();
    arithmetic::<Fp2663>();
}

fn loose_values<F: PseudoMersenne, A: Arithmetic<Factor = F>>() {
    let (p, samples) = (prime::<F>(), samples::<F>(4));
    let mut values = Vec::new();
    for ((a, x), (b, y)) in samples.iter().zip(samples.iter().cycle().skip(7)) {
        values.extend([(A::mul(a, b), x * y), (A::square(a), x * x)]);
        for constant in [2, (1 << 24) - 1] {
            values.push((A::mul_small(*a, constant), times_small(x, constant, &p)));
            values.push((
                A::mul_small_again(A::square(a), constant),
                times_small(&(x * x), constant, &p),
            ));
        }
    }
    for (a, x) in &values {
        assert_eq!(integer(A::reduce(*a)), x % &p);
        for (b, y) in &values {
            assert_eq!(integer(A::reduce(A::add(*a, *b))), (x + y) % &p);
            // The square shows that the difference is within the bound of an operand.
            let (difference, expected) = (A::sub(*a, *b), (x + &p - y % &p) % &p);
            assert_eq!(integer(difference.square()), &expected * &expected % &p);
            assert_eq!(integer(difference), expected);
        }
    }
}

#[test]
fn reductions_can_wait() {
    loose_values::<_, <Fp2519 as VectorField>::Scalar>();
    loose_values::<_, <Fp25519 as VectorField>::Scalar>();
    loose_values::<_, <Fp2663 as VectorField>::Scalar>();
}

fn inverses<F: PseudoMersenne>() {
    let powers_of_two = std::iter::successors(Some(F::ONE), |x| Some(x.double())).take(600);
    let near_powers = powers_of_two.flat_map(|x| [x, -x, x - F::ONE]);
    for a in samples::<F>(1000).into_iter().map(|(a, _)| a).chain(near_powers) {
        let is_zero = a.is_zero().holds_vartime();
        assert_eq!(integer(if is_zero { a.invert() + F::ONE } else { a.invert() * a }), 1u8.into());
    }
    for (a, _) in samples::<F>(10) {
        assert_eq!(integer(powers::inverse(a, F::BITS, F::OFFSET)), integer(a.invert()));
    }
}

#[test]
fn inverses_invert_and_zero_stays() {
    inverses::<Fp2519>();
    inverses::<Fp25519>();
    inverses::<Fp2663>();
}

fn roots<F: PseudoMersenne>() {
    let p = prime::<F>();
    for (a, x) in samples::<F>(20) {
        let (root, exists) = a.sqrt();
        assert_eq!(exists.holds_vartime(), x.modpow(&(&p >> 1), &p) != &p - 1u8);
        assert_eq!(exists.holds_vartime(), integer(root.square()) == x);
    }
}

#[test]
fn exactly_the_squares_have_roots() {
    roots::<Fp2519>();
    roots::<Fp25519>();
    roots::<Fp2663>();
}

fn encodings<F: PseudoMersenne>() {
    let (p, bits) = (prime::<F>(), 8 * F::Bytes::LEN as u32);
    let one = BigUint::from(1u8);
    let near_p = (0..40u8).map(|k| &p + k - 10u8);
    let high = (F::BITS..bits).map(|bit| &one << bit).chain([(&one << bits) - 1u8]);
    for n in near_p.chain(high) {
        let (element, is_canonical) = F::from_bytes(&bytes::<F>(&n));
        assert_eq!(is_canonical.holds_vartime(), n < p);
        assert_eq!(integer(element), n % (&one << F::BITS) % &p);
    }
}

#[test]
fn only_integers_under_p_are_canonical() {
    encodings::<Fp2519>();
    encodings::<Fp25519>();
    encodings::<Fp2663>();
}

#[test]
fn constants_are_the_integers_written() {
    const NUMERAL: &str =
        "12345678901234567890123456789012345678901234567890123456789012345678901234567890";
    assert_eq!(integer(const { Fp2663::from_decimal(NUMERAL) }), NUMERAL.parse().unwrap());
    assert_eq!(Fp2519::from_u32(u32::MAX).to_bytes()[..5], [255, 255, 255, 255, 0]);
}
