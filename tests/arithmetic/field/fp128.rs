//! Both reductions against big integers, on random and extreme limbs.

use kummer_field::fp128::{Fp128, MontgomeryFriendly};
use kummer_field::{Mask, PrimeField};
use kummer_testkit::Random;
use num_bigint::BigUint;

fn element<F: PrimeField<Bytes = [u8; 16]>>(value: &BigUint) -> F {
    let (element, is_canonical) = F::from_bytes(&u128::try_from(value).unwrap().to_le_bytes());
    assert!(is_canonical.holds_vartime());
    element
}

/// Values whose held form, which is 2^`shift` times as much, has extreme limbs.
fn samples(p: u128, shift: u32) -> Vec<BigUint> {
    let mut random = Random(p as u64);
    let mut held = vec![0, 1, 2, p - 1, p - 2, p / 2, p / 2 + 1, 1 << 64, p - (1 << 64), 1 << 126];
    held.extend((0..70).map(|_| {
        let high = random.limb((p >> 64) as u64);
        (u128::from(high) << 64 | u128::from(random.limb(u64::MAX))).min(p - 1)
    }));
    held.extend((0..30).map(|_| u128::from_le_bytes(random.bytes()) % p));
    let p = BigUint::from(p);
    let unshift = (BigUint::from(1u8) << shift).modinv(&p).unwrap();
    held.into_iter().map(|held| held * &unshift % &p).collect()
}

fn check<F: PrimeField<Bytes = [u8; 16]>>(modulus: u128, shift: u32, constant: fn(u128) -> F) {
    let (p, samples) = (BigUint::from(modulus), samples(modulus, shift));
    let same = |found: F, expected: BigUint| {
        let expected = expected % &p;
        assert_eq!(BigUint::from_bytes_le(&found.to_bytes()), expected);
        assert!(found.equals(element(&expected)).holds_vartime());
        assert_eq!(found.is_zero().holds_vartime(), expected == BigUint::ZERO);
    };
    same(F::ZERO, 0u8.into());
    same(F::ONE, 1u8.into());
    for a in &samples {
        let x: F = element(a);
        same(constant(a.try_into().unwrap()), a.clone());
        same(-x, &p - a);
        same(x.square(), a * a);
        same(x.invert(), a.modinv(&p).unwrap_or_default());
        for small in [0, 1, 2, 833, (1 << 24) - 1] {
            same(x.mul_small(small), a * small.unsigned_abs());
            same(x.mul_small(-small), (&p - a) * small.unsigned_abs());
        }
        let (root, is_square) = x.sqrt();
        assert_eq!(is_square.holds_vartime(), a.modpow(&(&p >> 1), &p) <= 1u8.into());
        if is_square.holds_vartime() {
            same(root.square(), a.clone());
        }
        for b in &samples {
            let y: F = element(b);
            same(x + y, a + b);
            same(x - y, a + &p - b);
            same(x * y, a * b);
            same(F::select(Mask::TRUE, x, y), a.clone());
            same(F::select(Mask::FALSE, x, y), b.clone());
        }
    }
    for too_large in [modulus, modulus + 1, u128::MAX] {
        let (x, is_canonical) = F::from_bytes(&too_large.to_le_bytes());
        assert!(!is_canonical.holds_vartime());
        assert!(u128::from_le_bytes(x.to_bytes()) < modulus);
        same(constant(too_large), too_large.into());
    }
}

fn check_nist_like<const C: u32>() {
    check(u128::MAX - u128::from(C - 1), 0, Fp128::<C>::from_u128_vartime);
}

fn check_montgomery<const P: u128>() {
    check(P, 128, MontgomeryFriendly::<P>::from_u128_vartime);
}

#[test]
fn nist_like_reduction_matches_big_integers() {
    check_nist_like::<173>();
    check_nist_like::<237>();
    check_nist_like::<24935>();
    check_nist_like::<12091815>();
}

#[test]
fn montgomery_reduction_matches_big_integers() {
    check_montgomery::<{ (1 << 127) - 1 }>();
    check_montgomery::<{ (((1 << 63) - 27443) << 64) + 1 }>();
}
