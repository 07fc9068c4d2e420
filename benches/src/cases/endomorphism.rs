//! The x-line with an endomorphism, and its field.

use crate::{Case, on_backends};
use kummer_core::{Claim, MAX_BATCH, Scalar, Scheme};
use kummer_field::fp127i::Fp127i;
use kummer_field::{Backend, Field, Ring};
use kummer_line::qcurve::{Basis, Multiscalar, QCurve1271 as K};
use std::hint::black_box;

type Residue = <K as Scheme>::Scalar;

const BACKENDS: &[Backend] = &[Backend::Portable, Backend::Avx2, Backend::Avx512, Backend::Neon];

/// The scalars over which a chain of Table 2 is averaged, as two of them vary in length.
const SAMPLE: usize = 16;

fn name(operation: &str) -> String {
    format!("endomorphism/qcurve1271/{operation}")
}

/// The latency of `operation`, from a run in which each result is the next operand.
fn field(name: &str, length: u32, operation: impl Fn(Fp127i) -> Fp127i + 'static) -> Case {
    let run = move || (0..length).fold(black_box(K::A), |x, _| operation(x));
    Case::new(format!("field/(2^127-1)^2/{name}"), run).per(length)
}

/// A row of the paper's Table 2: from a scalar and a new affine point to an affine point.
fn table_2(chain: &str, multiply: fn(&Residue, &[Fp127i; 2]) -> [Fp127i; 2]) -> Case {
    let scalars: [Residue; SAMPLE] = std::array::from_fn(|i| {
        let seed = Residue::reduce(&[0x31 + i as u8; 64]);
        seed * seed
    });
    let run =
        move || scalars.map(|m| K::encode(&multiply(black_box(&m), black_box(&K::GENERATOR))));
    Case::new(name(&format!("table-2/{chain}")), run).per(SAMPLE as u32)
}

/// The cases.
pub fn cases() -> Vec<Case> {
    let scalar = Residue::reduce(&[0xA7; 64]).even();
    let (bytes, encoding) = (scalar.to_bytes(), K::multiply_generator(&scalar));
    let secret = Multiscalar::from_random_bytes(&bytes).to_bytes();
    let peer = K::parse_peer_vartime(&encoding).expect("an honest key");
    let factor = black_box(K::A.square());

    let mut cases = vec![
        field("multiply", 100, move |x| x * factor),
        field("square", 100, Ring::square),
        field("invert", 4, Field::invert),
        Case::new(name("images"), || K::images(black_box(&K::GENERATOR))),
        Case::new(name("decompose"), move || Multiscalar::decompose(black_box(&scalar))),
        Case::new(name("parse-key"), move || K::parse_peer_vartime(black_box(&encoding))),
        table_2("ak", |m, p| K::ak_vartime(&Multiscalar::decompose(m), p)),
        table_2("prac", |m, p| K::prac_vartime(&Multiscalar::decompose(m), p)),
    ];
    let claims = move |count: usize| {
        let claim =
            Claim { response: &bytes, challenge: &bytes, key: &peer, commitment: &encoding };
        let mut verdicts = [false; MAX_BATCH];
        match count {
            1 => verdicts[0] = K::verify_vartime(black_box(&claim)),
            _ => K::verify_batch_vartime(black_box(&[claim; MAX_BATCH]), &mut verdicts),
        }
        verdicts
    };
    let batch = MAX_BATCH as u32;
    let operations: [&dyn Fn() -> Case; 8] = [
        &|| table_2("ladder", |m, p| K::ladder(m, &p[0])),
        &|| table_2("djb", |m, p| Basis::new(p).djb(&Multiscalar::decompose(m))),
        &|| Case::new(name("fixed-base"), move || K::multiply_generator(black_box(&scalar))),
        &|| Case::new(name("variable-base"), move || K::agree(black_box(&secret), &peer)),
        &|| Case::new(name("claim"), move || claims(1)),
        &|| {
            let mut results = [[0; 32]; MAX_BATCH];
            let run =
                move || K::multiply_generator_batch(black_box(&[scalar; MAX_BATCH]), &mut results);
            Case::new(name("fixed-base-batch"), run).per(batch)
        },
        &|| {
            let mut results = [[0; 32]; MAX_BATCH];
            let run = move || K::agree_batch(black_box(&secret), &[&peer; MAX_BATCH], &mut results);
            Case::new(name("variable-base-batch"), run).per(batch)
        },
        &|| Case::new(name("claim-batch"), move || claims(MAX_BATCH)).per(batch),
    ];
    cases.extend(operations.into_iter().flat_map(|make| on_backends(BACKENDS, make)));
    cases
}
