//! What defines a curve.

use super::formulas::Mumford;
use kummer_field::PrimeField;

/// A genus-2 curve y² = f(x), with f monic of degree 5 and free of double roots.
pub trait Curve: Copy + Send + Sync + 'static {
    /// The field of definition.
    type Field: PrimeField;

    /// The coefficients of f from x⁰ to x⁴. `None` is a zero that the formulas skip.
    const F: [Option<Self::Field>; 5];
    /// The prime order of the generator, little-endian.
    const ORDER: &'static [u8];
    /// The size of the Jacobian, over [`ORDER`](Self::ORDER).
    const COFACTOR: u8;
    /// The coefficients of [`Divisor::GENERATOR`](super::Divisor::GENERATOR).
    const GENERATOR: Mumford<Self::Field>;
}

/// A curve y² = x (x - 1) (x - λ) (x - μ) (x - ν).
pub trait Rosenhain: Curve {
    /// (λ, μ, ν).
    const INVARIANTS: [Self::Field; 3];
    /// The identity of the squared Kummer surface.
    const SURFACE_IDENTITY: [Self::Field; 4];
}
