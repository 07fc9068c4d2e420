//! Pairs (a, b) that act as a + bψ, and the decomposition of a scalar into one.

use super::curve::QScalar;
use kummer_core::Scalar;
use kummer_field::by_reference;
use kummer_field::word::{wrapping_difference, wrapping_product, wrapping_sum};
use zeroize::{Zeroize, optimization_barrier};

/// The paper's u and v: N = v^2 + 2u^2, and ψ acts on the points of order N as -v/u.
const U: u128 = 1466100457131508421;
const V: u128 = (1 << 126) - 1;

/// N modulo 2^128.
const ORDER_LOW: u128 = V.wrapping_mul(V).wrapping_add(2 * U * U);

/// 1/N modulo 2^128, by Newton's iteration.
const ORDER_INVERSE: u128 = {
    let mut inverse: u128 = 1;
    while inverse.wrapping_mul(ORDER_LOW) != 1 {
        inverse = inverse.wrapping_mul(2u128.wrapping_sub(inverse.wrapping_mul(ORDER_LOW)));
    }
    inverse
};

/// (N - 1)/2.
const HALF_ORDER: [u8; 32] =
    halves(0xc19df8181c55526be5d71d6d3064ab99, 0x7ffffffffffffffffffffffffffffff);

/// The eigenvalue -v/u modulo N.
const EIGENVALUE: [u8; 32] =
    halves(0xfd16e10fb70c9935e1f311de45fd5582, 0xc431d00d47b9081941a1e42c4b7dce);

/// Two integers that take P to \[a\]P + \[b\]ψ(P).
#[derive(Clone, Copy)]
pub struct Multiscalar {
    /// The coefficient of P.
    pub a: u128,
    /// The coefficient of ψ(P).
    pub b: u128,
}

impl Multiscalar {
    /// a, then b, each little-endian.
    #[inline]
    pub fn from_bytes(bytes: &[u8; 32]) -> Self {
        let bytes = by_reference(bytes);
        let half = |start: usize| u128::from_le_bytes(core::array::from_fn(|i| bytes[start + i]));
        Self { a: half(0), b: half(16) }
    }

    /// a, then b, each little-endian.
    #[inline(always)] // On the ATmega2560, LLVM misreads arguments that overflow the registers.
    pub const fn to_bytes(self) -> [u8; 32] {
        halves(self.a, self.b)
    }

    /// A random multiscalar, from 32 random bytes: each half with its top bit set.
    ///
    /// By the paper's Proposition 3 its action is close to uniform on the curve and on the twist.
    #[inline]
    pub fn from_random_bytes(bytes: &[u8; 32]) -> Self {
        let Self { a, b } = Self::from_bytes(bytes);
        Self { a: a | 1 << 127, b: b | 1 << 127 }
    }

    /// Theorem 1, in constant time: the pair of 128-bit integers, with their top bits set, that
    /// acts as `m` on the points of order N.
    pub fn decompose(m: &QScalar) -> Self {
        let low = low_bits(*m);
        // The nearest lattice point to (m, 0) is α(v, u) + β(-2u, v). The results fit in 128 bits,
        // so everything on the way can wrap.
        let alpha = nearest_quotient(wrapping_product(V, low), scalar(V) * *m);
        let beta = nearest_quotient(wrapping_product(U.wrapping_neg(), low), -(scalar(U) * *m));
        let (first, second) = (wrapping_difference(3, alpha), wrapping_difference(3, beta));
        let shifted = wrapping_sum(low, wrapping_product(first, V));
        Self {
            a: wrapping_difference(shifted, wrapping_product(second, 2 * U)),
            b: wrapping_sum(wrapping_product(first, U), wrapping_product(second, V)),
        }
    }

    /// a + bλ modulo N, where λ is the eigenvalue of ψ.
    // On the ATmega2560, LLVM misreads arguments that overflow the registers.
    #[cfg_attr(target_arch = "avr", inline(always))]
    pub fn to_scalar(self) -> QScalar {
        scalar(self.a) + scalar(self.b) * QScalar::reduce(&EIGENVALUE)
    }
}

impl Zeroize for Multiscalar {
    fn zeroize(&mut self) {
        // Not each half's own `zeroize`, which passes more bytes than a large AVR can take.
        *self = Self { a: 0, b: 0 };
        optimization_barrier(self);
    }
}

/// The integer nearest n/N, modulo 2^128, given n modulo 2^128 and modulo N.
///
/// Taking away the remainder makes the division exact, and an exact division is a product.
#[inline(always)] // On the ATmega2560, LLVM misreads arguments that overflow the registers.
fn nearest_quotient(low: u128, residue: QScalar) -> u128 {
    let half = QScalar::reduce(&HALF_ORDER);
    let multiple = wrapping_difference(wrapping_sum(low, low_bits(half)), low_bits(residue + half));
    wrapping_product(multiple, ORDER_INVERSE)
}

fn scalar(value: u128) -> QScalar {
    QScalar::reduce(&value.to_le_bytes())
}

fn low_bits(scalar: QScalar) -> u128 {
    Multiscalar::from_bytes(&scalar.to_bytes()).a
}

/// The encoding of `low + 2^128 high`.
#[inline(always)] // On the ATmega2560, LLVM misreads arguments that overflow the registers.
pub(super) const fn halves(low: u128, high: u128) -> [u8; 32] {
    let mut bytes = [0; 32];
    let (first, second) = bytes.split_at_mut(16);
    first.copy_from_slice(&low.to_le_bytes());
    second.copy_from_slice(&high.to_le_bytes());
    bytes
}
