//! The proofs rest on these: each panic comes exactly one past its limit, and a lost carry shows.

use kummer_field::Field;
use kummer_field::backend::{Lanes, Lanes52};
use kummer_field::fp127::{Fp127, Limbs};
use kummer_testkit::proof::{Limbed, ProofLanes, any_elements};
use std::panic::catch_unwind;

#[track_caller]
fn assert_limit<T>(most: u64, operation: fn(ProofLanes<8>) -> T) {
    let passes = |most| catch_unwind(|| operation(ProofLanes::up_to(most))).is_ok();
    assert!(passes(most) && !passes(most + 1));
}

#[test]
fn sums_and_shifts_must_fit_a_lane() {
    assert_limit(u64::MAX / 2, |x| x + x);
    assert_limit(u64::MAX >> 5, |x| x.shl(5));
}

#[test]
fn factors_must_fit_their_multiplier() {
    assert_limit(u32::MAX.into(), |x| x.mul32(x.constant(3)));
    assert_limit((1 << 52) - 1, |x| x.constant(0).madd_low(x, x.constant(3)));
    assert_limit((1 << 52) - 1, |x| x.constant(0).madd_high(x.constant(3), x));
}

#[test]
fn a_negative_lane_is_not_shifted_as_unsigned() {
    assert_limit(100, |x| (x.constant(100) - x).shr(1));
}

#[test]
fn a_stated_bound_is_enforced() {
    assert_limit(100, |x| x.assert_at_most(100));
}

#[test]
fn a_carry_must_go_to_its_place() {
    let keeps_its_value = |carry: fn([ProofLanes<8>; 3]) -> [ProofLanes<8>; 3]| {
        let elements: [Fp127; 8] = any_elements();
        // Only the very largest limb has a carry.
        let limbs = Limbs::any(&elements, |width| 1 << width);
        Limbs(carry(limbs.0)).read(|_| u64::MAX)[0].equals(elements[0]).holds_vartime()
    };
    assert!(keeps_its_value(|[a, b, c]| [a.low_bits(43), b + a.shr(43), c]));
    assert!(keeps_its_value(|[a, b, c]| [a + c.shr(41), b.shl(9).shr(9), c.low_bits(41)]));
    assert!(!keeps_its_value(|[a, b, c]| [a.low_bits(43), b, c]));
    assert!(!keeps_its_value(|[a, b, c]| [a.low_bits(43), b, c + a.shr(43)]));
    assert!(!keeps_its_value(|[a, b, c]| [a.low_bits(43), b + b.shr(43), c]));
    assert!(!keeps_its_value(|[a, b, c]| [a + c.shr(41).shl(1), b, c.low_bits(41)]));
    assert!(!keeps_its_value(|[a, b, c]| [a, b.shr(1).shl(1), c]));
}
