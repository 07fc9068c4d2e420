//! The Gaudry-Schost surface and its field.

use crate::{Case, on_backends};
use kummer_core::{Claim, Kummer, MAX_BATCH, Scalar, Scheme};
use kummer_field::fp127::Fp127;
use kummer_field::{Backend, Field, PrimeField, Ring};
use kummer_surface::GaudrySchost as K;
use std::hint::black_box;

const BACKENDS: &[Backend] = &[Backend::Portable, Backend::Avx2, Backend::Avx512, Backend::Neon];

/// The latency of `operation`, from a chain in which each result is the next operand.
fn chain(name: &str, length: u32, operation: impl Fn(Fp127) -> Fp127 + 'static) -> Case {
    let start = Fp127::from_u128(0x1234_5678_9abc_def0_1234_5678_9abc_def1);
    let run = move || (0..length).fold(black_box(start), |x, _| operation(x));
    Case::new(format!("field/2^127-1/{name}"), run).per(length)
}

/// The cases.
pub fn cases() -> Vec<Case> {
    let scalar = <K as Scheme>::Scalar::reduce(&[0xA7; 64]).even();
    let (bytes, encoding) = (scalar.to_bytes(), K::multiply_generator(&scalar));
    let peer = K::parse_peer_vartime(&encoding).expect("an honest key");
    let factor = black_box(peer[0]);
    let name = |operation: &str| format!("surface/gaudry-schost/{operation}");

    let mut cases = vec![
        chain("multiply", 100, move |x| x * factor),
        chain("square", 100, Ring::square),
        chain("invert", 4, Field::invert),
        chain("sqrt", 4, |x| x.sqrt().0),
        Case::new(name("compress"), move || K::encode(black_box(&peer))),
        Case::new(name("decompress"), move || K::decode_vartime(black_box(&encoding))),
        Case::new(name("check"), move || {
            K::check_vartime(black_box(&peer), &K::IDENTITY, black_box(&peer))
        }),
    ];
    let batch = MAX_BATCH as u32;
    let operations: [&dyn Fn() -> Case; 6] = [
        &|| Case::new(name("ladder-256-bits"), move || K::multiply(black_box(&bytes), &peer)),
        &|| Case::new(name("fixed-base"), move || K::multiply_generator(black_box(&scalar))),
        &|| Case::new(name("variable-base"), move || K::agree(black_box(&bytes), &peer)),
        &|| {
            Case::new(name("claim"), move || {
                let claim = Claim {
                    response: &bytes,
                    challenge: &bytes,
                    key: &peer,
                    commitment: &encoding,
                };
                K::verify_vartime(black_box(&claim))
            })
        },
        &|| {
            let mut results = [[0; 32]; MAX_BATCH];
            let run =
                move || K::multiply_generator_batch(black_box(&[scalar; MAX_BATCH]), &mut results);
            Case::new(name("fixed-base-batch"), run).per(batch)
        },
        &|| {
            let mut results = [[0; 32]; MAX_BATCH];
            let run = move || K::agree_batch(black_box(&bytes), &[&peer; MAX_BATCH], &mut results);
            Case::new(name("variable-base-batch"), run).per(batch)
        },
    ];
    cases.extend(operations.into_iter().flat_map(|make| on_backends(BACKENDS, make)));
    cases
}
