//! From a curve's Rosenhain invariants to its surface's identity, and back.

use crate::formulas::{denominators, hadamard, product};
use core::fmt;
use kummer_field::{Field, PrimeField};

/// Why constants have no counterpart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ConstantsError {
    /// They define no genus-2 curve, or no surface that a ladder can run on.
    Degenerate,
    /// The counterpart exists only over an extension of the field.
    NotRational,
}

impl fmt::Display for ConstantsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Degenerate => "the constants are degenerate",
            Self::NotRational => "the constants need a square root that the field lacks",
        })
    }
}

impl core::error::Error for ConstantsError {}

fn require_nonzero<F: Field>(factors: &[F]) -> Result<(), ConstantsError> {
    if product(factors).is_zero().holds_vartime() {
        Err(ConstantsError::Degenerate)
    } else {
        Ok(())
    }
}

fn require_ladder<F: Field>(identity: &[F; 4]) -> Result<(), ConstantsError> {
    require_nonzero(identity)?;
    require_nonzero(&hadamard(*identity))?;
    require_nonzero(&denominators(identity))
}

/// The even one of the square roots.
fn root<F: PrimeField>(square: F) -> Result<F, ConstantsError> {
    let (root, exists) = square.sqrt();
    let even = F::select(root.is_odd(), -root, root);
    exists.holds_vartime().then_some(even).ok_or(ConstantsError::NotRational)
}

/// The identity (a² : b² : c² : 1) of a squared surface for the curve with `invariants` (λ, μ, ν).
///
/// Of the square roots that give b² and c², it takes the even ones. The other signs give the same
/// surface with two coordinates negated.
///
/// # Errors
///
/// If 0, 1, λ, μ and ν are not distinct, if the surface is not defined over the field, or if the
/// Hadamard transform of its identity has a zero, by which the ladder would divide.
pub fn surface_identity_vartime<F: PrimeField>(
    invariants: &[F; 3],
) -> Result<[F; 4], ConstantsError> {
    let ([l, m, n], one) = (*invariants, F::ONE);
    require_nonzero(&[l, m, n, l - one, m - one, n - one, l - m, l - n, m - n])?;
    let c = root(l * m * n.invert())?;
    let b = root(m * (m - one) * (l - n) * (n * (n - one) * (l - m)).invert())?;
    let identity = [b * c * n * m.invert(), b, c, one];
    require_ladder(&identity).map(|()| identity)
}

/// The two triples (λ, μ, ν) whose curves have the squared surface with this `identity`.
///
/// # Errors
///
/// If the identity is degenerate, or the invariants are not in the field.
pub fn rosenhain_invariants_vartime<F: PrimeField>(
    identity: &[F; 4],
) -> Result<[[F; 3]; 2], ConstantsError> {
    require_ladder(identity)?;
    let ([a, b, c, d], dual) = (*identity, hadamard(*identity));
    // The paper prints (AB + CD) / (AB - CD) for this ratio, which holds for the square roots
    // of its A, B, C and D.
    let root = root(dual[2] * dual[3] * (dual[0] * dual[1]).invert())?;
    let (a_over_b, c_over_d) = (a * b.invert(), c * d.invert());
    Ok([root, -root].map(|root| {
        let ratio = (F::ONE + root) * (F::ONE - root).invert();
        [a_over_b * c_over_d, c_over_d * ratio, a_over_b * ratio]
    }))
}
