//! Cantor's algorithm: slow, and right for every pair of divisors.

use super::curve::Curve;
use super::divisor::{Divisor, Form, quintic};

/// P + Q.
#[cold]
pub(super) fn add_vartime<C: Curve>(p: &Divisor<C>, q: &Divisor<C>) -> Divisor<C> {
    let ((u1, v1), (u2, v2), f) = (p.0.polynomials(), q.0.polynomials(), quintic::<C>());

    // Composition: `d` holds the points that cancel.
    let [shared, e1, e2] = u1.gcd_vartime(u2);
    let [d, c1, c2] = shared.gcd_vartime(v1 + v2);
    let (mut u, _) = (u1 * u2).divide_vartime(d * d);
    let (lifted, _) = (c1 * (e1 * u1 * v2 + e2 * u2 * v1) + c2 * (v1 * v2 + f)).divide_vartime(d);
    let (_, mut v) = lifted.divide_vartime(u);

    // Reduction: from degree 3 or 4, one step is enough.
    if u.degree_vartime() > Some(2) {
        (u, _) = (f - v * v).divide_vartime(u);
        u = u.scale(u.normalizer_vartime());
        (_, v) = (-v).divide_vartime(u);
    }
    Divisor(Form::from_polynomials_vartime(u, v))
}

impl<C: Curve> Divisor<C> {
    /// The sum by Cantor's algorithm alone, against which the explicit formulas are tested.
    #[doc(hidden)]
    #[must_use]
    pub fn add_by_cantor_vartime(&self, other: &Self) -> Self {
        add_vartime(self, other)
    }
}
