//! The pseudo-Mersenne fields against big integers, and their limb bounds.

mod element;
mod lanes;

use kummer_field::pseudo_mersenne::PseudoMersenne;
use kummer_field::{ByteArray, Field};
use num_bigint::BigUint;

/// Constants at the ends of each path of `mul_small`.
const SMALL: [i32; 9] = [0, 1, -1, 511, -511, 512, 121_666, (1 << 24) - 1, 1 - (1 << 24)];

fn prime<F: PseudoMersenne>() -> BigUint {
    (BigUint::from(1u8) << F::BITS) - F::OFFSET
}

fn integer<F: Field>(element: F) -> BigUint {
    BigUint::from_bytes_le(element.to_bytes().as_ref())
}

fn bytes<F: Field>(integer: &BigUint) -> F::Bytes {
    let mut bytes = integer.to_bytes_le();
    bytes.resize(F::Bytes::LEN, 0);
    F::Bytes::from_slice(&bytes).unwrap()
}

fn times_small(a: &BigUint, constant: i32, p: &BigUint) -> BigUint {
    a * if constant < 0 { p - constant.unsigned_abs() } else { constant.unsigned_abs().into() } % p
}
