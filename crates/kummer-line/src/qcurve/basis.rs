//! A point with its images under ψ and ψ ± 1, ready for the DJB chain.

use super::curve::{Point, QCurve1271};
use super::djb::{self, Differences};
use super::multiscalar::Multiscalar;
use super::psi::Images;
use kummer_field::fp127i::Fp127i;
use kummer_field::{Field, Mask, invert_all};

/// The affine x-coordinates of P, ψ(P) and ψ(P) ± P.
#[derive(Clone, Copy, Debug)]
pub struct Basis {
    pub(super) differences: Differences<Fp127i>,
}

impl Basis {
    /// The basis at P, for one exponentiation and one inversion, in constant time.
    ///
    /// P must have prime order, on the curve or on its twist, as \[4\]Q has for any Q that is not
    /// of small order. Otherwise [`djb`](Self::djb) may give (0 : 0), which is no point.
    pub fn new(p: &[Fp127i; 2]) -> Self {
        Self::with_side(p).0
    }

    /// The basis, and whether P is on the twist.
    pub(super) fn with_side(p: &Point) -> (Self, Mask) {
        let Images { psi, sum, difference, root } = QCurve1271::images(p);
        // The sum and the difference have one denominator.
        let mut inverses = [p[1], psi[1], sum[1]];
        invert_all(&mut inverses, &mut [Fp127i::ZERO; 3]);
        let differences = Differences {
            p: p[0] * inverses[0],
            q: psi[0] * inverses[1],
            sum: sum[0] * inverses[2],
            difference: difference[0] * inverses[2],
        };
        (Self { differences }, root.imaginary.is_zero())
    }

    /// \[a\]P + \[b\]ψ(P) by the DJB chain, in constant time.
    pub fn djb(&self, multiscalar: &Multiscalar) -> [Fp127i; 2] {
        djb::multiply(multiscalar, &self.differences)
    }
}
