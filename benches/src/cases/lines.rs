//! The prime lines: their fields, their ladders and their whole operations.

use crate::{Case, on_backends};
use kummer_core::{Claim, MAX_BATCH, Scalar, Scheme};
use kummer_field::pseudo_mersenne::{Fp2519, Fp2663, Fp25519, PseudoMersenne, powers};
use kummer_field::{Backend, ByteArray};
use kummer_line::{Curve25519, Kl2519, Kl2663, Kl25519, x25519, x25519_batch};
use std::hint::black_box;

const BACKENDS: &[Backend] = &[Backend::Portable, Backend::Avx2, Backend::Avx512, Backend::Neon];
const BATCH: u32 = MAX_BATCH as u32;

/// Products and squares are timed in a chain, as a ladder has them.
fn field<F: PseudoMersenne>(name: &str) -> Vec<Case> {
    const CHAIN: u32 = 100;
    let (x, name) = (F::ONE.mul_small(12345).invert(), |what| format!("field/{name}/{what}"));
    vec![
        Case::new(name("multiply"), move || {
            let factor = black_box(x);
            (0..CHAIN).fold(factor, |product, _| product * factor)
        })
        .per(CHAIN),
        Case::new(name("square"), move || black_box(x).square_times(CHAIN)).per(CHAIN),
        Case::new(name("invert"), move || black_box(x).invert()),
        Case::new(name("invert-by-chain"), move || {
            powers::inverse(black_box(x), F::BITS, F::OFFSET)
        }),
    ]
}

/// `fixed_base` is the ladder from the small generator, and `secret` is clamped. With `agree`,
/// which is the ladder from any point, it gives the rows of Karati and Sarkar's Table 13.
fn curve<K: Scheme>(
    name: &str,
    secret: K::Multiplier,
    fixed_base: fn(&[u8], usize) -> K::Point,
) -> Vec<Case> {
    let scalar = K::Scalar::reduce(&[0x5A; 64]);
    let commitment = K::multiply_generator(&scalar);
    let key = K::parse_peer_vartime(&commitment).expect("a multiple of the generator");
    let bytes = scalar.to_bytes();
    let mut cases = Vec::new();
    let mut add = |what: &str, items: u32, operation: &dyn Fn() -> Box<dyn FnMut()>| {
        let make = || Case::new(format!("lines/{name}/{what}"), operation()).per(items);
        cases.extend(on_backends(BACKENDS, make));
    };
    macro_rules! time {
        ($what:literal, $items:expr, $operation:expr) => {
            add($what, $items, &|| Box::new(move || _ = black_box($operation)))
        };
    }
    time!(
        "fixed-base-ladder",
        1,
        K::encode(&fixed_base(black_box(bytes.as_ref()), K::Scalar::BITS))
    );
    time!("variable-base-agree", 1, K::agree(black_box(&secret), black_box(&key)));
    time!("multiply-generator", 1, K::multiply_generator(black_box(&scalar)));
    time!("verify", 1, {
        let claim =
            Claim { response: &bytes, challenge: &bytes, key: &key, commitment: &commitment };
        K::verify_vartime(black_box(&claim))
    });
    time!("batch-agree", BATCH, {
        let mut results = [K::Encoding::ZERO; MAX_BATCH];
        K::agree_batch(black_box(&secret), black_box(&[&key; MAX_BATCH]), &mut results);
        results
    });
    time!("batch-verify", BATCH, {
        let claim =
            Claim { response: &bytes, challenge: &bytes, key: &key, commitment: &commitment };
        let mut verdicts = [false; MAX_BATCH];
        K::verify_batch_vartime(black_box(&[claim; MAX_BATCH]), &mut verdicts);
        verdicts
    });
    cases
}

fn function() -> Vec<Case> {
    let input = ([7; 32], [9; 32]);
    let mut cases = on_backends(BACKENDS, || {
        Case::new("lines/x25519/single", move || x25519(black_box(input.0), black_box(input.1)))
    });
    cases.extend(on_backends(BACKENDS, || {
        let batch = move || {
            let mut results = [[0; 32]; MAX_BATCH];
            x25519_batch(black_box(&[input; MAX_BATCH]), &mut results);
            results
        };
        Case::new("lines/x25519/batch", batch).per(BATCH)
    }));
    cases
}

/// The cases.
pub fn cases() -> Vec<Case> {
    let digest = [0xA7; 64];
    let groups = [
        field::<Fp2519>("2^251-9"),
        field::<Fp25519>("2^255-19"),
        field::<Fp2663>("2^266-3"),
        curve::<Curve25519>(
            "curve25519",
            Curve25519::clamp([0xA7; 32]),
            Curve25519::generator_ladder,
        ),
        curve::<Kl2519>("kl2519", Kl2519::clamp(&digest), Kl2519::generator_ladder),
        curve::<Kl25519>("kl25519", Kl25519::clamp(&digest), Kl25519::generator_ladder),
        curve::<Kl2663>("kl2663", Kl2663::clamp(&digest), Kl2663::generator_ladder),
        function(),
    ];
    groups.into_iter().flatten().collect()
}
