//! From a curve in Rosenhain form to its squared Kummer surface.

use super::curve::Rosenhain;
use super::divisor::{Divisor, Form};
use super::formulas::{self, Projective};
use kummer_field::{Eager, Field};

impl<C: Rosenhain> Divisor<C> {
    /// The point of the Kummer surface that stands for this divisor and its negative.
    pub fn project_vartime(&self) -> [C::Field; 4] {
        let (one, identity) = (C::Field::ONE, C::SURFACE_IDENTITY);
        match self.0 {
            Form::Identity => identity,
            // The limit of the general map as one point goes to infinity.
            Form::Point { u0, .. } => {
                let [l, m, n] = C::INVARIANTS;
                let roots = [(one, m), (l, n), (one, n), (l, m)];
                core::array::from_fn(|i| identity[i] * (u0 + roots[i].0) * (u0 + roots[i].1))
            }
            Form::Pair(numerators) => formulas::project::<Eager<_>, _>(
                &Projective { numerators, z: one },
                &C::INVARIANTS,
                &identity,
            ),
        }
    }
}
