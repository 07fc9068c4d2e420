//! The function X25519 of RFC 7748.

use crate::curves::Curve25519;
use crate::operations;
use kummer_core::{MAX_BATCH, Scheme, runs};
use kummer_field::Field;
use kummer_field::guard::Wiped;
use kummer_field::pseudo_mersenne::Fp25519;

/// RFC 7748's X25519, in constant time.
///
/// It takes every input: `scalar` is clamped, the top bit of `u` is ignored, and a `u` of small
/// order gives all zeros.
pub fn x25519(scalar: [u8; 32], u: [u8; 32]) -> [u8; 32] {
    Curve25519::agree(&Wiped::new(Curve25519::clamp(scalar)), &Fp25519::from_low_bits(&u))
}

/// [`x25519`] of each pair (scalar, u), written to its place in `results`.
///
/// If the two slices differ in length, the longer one's extra items are left alone.
pub fn x25519_batch(inputs: &[([u8; 32], [u8; 32])], results: &mut [[u8; 32]]) {
    let mut secrets = Wiped::new([[0; 32]; MAX_BATCH]);
    let mut peers = [Fp25519::ZERO; MAX_BATCH];
    for (inputs, results) in runs(inputs, results) {
        for (i, (scalar, u)) in inputs.iter().enumerate() {
            (secrets[i], peers[i]) = (Curve25519::clamp(*scalar), Fp25519::from_low_bits(u));
        }
        let item = |i: usize| (secrets[i].as_slice(), &peers[i]);
        operations::agree_each::<Curve25519, _>(&item, Curve25519::MULTIPLIER_BITS, results);
    }
}
