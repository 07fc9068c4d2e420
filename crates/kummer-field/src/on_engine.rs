//! Single elements whose products use an engine's instructions, if it has better ones for them.

use crate::backend::Engine;
use crate::{Arithmetic, Lazy, Mask, Ring, Select, VectorField};

/// A value, with the token of the engine that multiplies it.
#[derive(Clone, Copy)]
pub struct On<T, E>(pub T, pub E);

/// What a product of single elements gives.
pub type Term<F> = <<F as VectorField>::Scalar as Arithmetic>::Loose;

impl<F: Ring, E: Copy> Select<Mask> for On<F, E> {
    #[inline(always)]
    fn choose(condition: Mask, if_true: Self, if_false: Self) -> Self {
        On(F::select(condition, if_true.0, if_false.0), if_true.1)
    }
}

impl<F: VectorField, E: Engine> Arithmetic for Lazy<On<F, E>> {
    type Factor = On<F, E>;
    type Loose = On<Term<F>, E>;

    #[inline(always)]
    fn mul(a: &On<F, E>, b: &On<F, E>) -> Self::Loose {
        let product = F::in_assembly(a.1, &a.0, Some(&b.0));
        On(if let Some(product) = product { product } else { F::Scalar::mul(&a.0, &b.0) }, a.1)
    }

    #[inline(always)]
    fn square(a: &On<F, E>) -> Self::Loose {
        let square = F::in_assembly(a.1, &a.0, None);
        On(if let Some(square) = square { square } else { F::Scalar::square(&a.0) }, a.1)
    }

    #[inline(always)]
    fn mul_small(a: On<F, E>, constant: i32) -> Self::Loose {
        On(F::Scalar::mul_small(a.0, constant), a.1)
    }

    #[inline(always)]
    fn loosen(a: On<F, E>) -> Self::Loose {
        On(F::Scalar::loosen(a.0), a.1)
    }

    #[inline(always)]
    fn reduce(a: Self::Loose) -> On<F, E> {
        On(F::Scalar::reduce(a.0), a.1)
    }

    #[inline(always)]
    fn add(a: Self::Loose, b: Self::Loose) -> Self::Loose {
        On(F::Scalar::add(a.0, b.0), a.1)
    }

    #[inline(always)]
    fn sub(a: Self::Loose, b: Self::Loose) -> On<F, E> {
        On(F::Scalar::sub(a.0, b.0), a.1)
    }
}
