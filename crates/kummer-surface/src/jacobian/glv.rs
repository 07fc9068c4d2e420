//! Multiplication by the method of Gallant, Lambert and Vanstone, in 2 or 4 dimensions.

use super::accumulator::Accumulator;
use super::curve::Curve;
use super::decomposition::Decomposition;
use super::divisor::{Divisor, Form};
use super::formulas::Mumford;
use super::window::interleave_vartime;
use kummer_field::Field;

/// The automorphism (x, y) ↦ (ξ x, η y) of a curve, as the factors that it puts on a divisor.
#[derive(Clone, Copy, Debug)]
pub struct Automorphism<F> {
    /// ξ, the factor on u1.
    pub x: F,
    /// ξ², the factor on u0.
    pub x_squared: F,
    /// η, the factor on v0; none if it is 1.
    pub y: Option<F>,
    /// η / ξ, the factor on v1.
    pub y_over_x: F,
}

/// A curve with an automorphism φ whose minimal polynomial has degree `D`, which is 2 or 4.
pub trait Glv<const D: usize>: Curve {
    /// φ.
    #[doc(hidden)]
    const PHI: Automorphism<Self::Field>;
    /// How scalars split along 1, φ, φ² and so on.
    #[doc(hidden)]
    const DECOMPOSITION: Decomposition<D>;
}

/// What a GLV multiplication precomputes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TableMethod {
    /// The sum of each subset of the φ^i(P); then at most one addition for each bit.
    SubsetSums,
    /// Odd multiples of P, and their images under φ; then signed sliding windows, interleaved.
    #[default]
    Windows,
}

impl<F: Field> Automorphism<F> {
    #[inline]
    fn apply(&self, divisor: &Form<F>) -> Form<F> {
        let on_y = |v0: F| self.y.map_or(v0, |y| v0 * y);
        match *divisor {
            Form::Identity => Form::Identity,
            Form::Point { u0, v0 } => Form::Point { u0: u0 * self.x, v0: on_y(v0) },
            Form::Pair(Mumford { u1, u0, v1, v0 }) => Form::Pair(Mumford {
                u1: u1 * self.x,
                u0: u0 * self.x_squared,
                v1: v1 * self.y_over_x,
                v0: on_y(v0),
            }),
        }
    }
}

/// `first`, and what `next` makes of each entry in turn.
fn orbit<T: Copy, const D: usize>(first: T, next: impl Fn(&T) -> T) -> [T; D] {
    let mut orbit = [first; D];
    for i in 1..D {
        orbit[i] = next(&orbit[i - 1]);
    }
    orbit
}

/// The sum of \[scalar\]P over the `scalars` and `bases`. `SUBSETS` is 2^D.
fn subset_sums_vartime<C: Curve, const D: usize, const SUBSETS: usize>(
    scalars: [u128; D],
    bases: [Divisor<C>; D],
) -> Divisor<C> {
    let mut sums = [Accumulator::IDENTITY; SUBSETS];
    for subset in 1..SUBSETS {
        let last = subset.ilog2() as usize;
        sums[subset] = sums[subset ^ 1 << last];
        sums[subset].add_mixed_vartime(&bases[last]);
    }
    let table = Accumulator::to_divisors_vartime(&sums);

    let length = u128::BITS - scalars.iter().fold(0, |any, k| any | k).leading_zeros();
    let mut sum = Accumulator::IDENTITY;
    for position in (0..length).rev() {
        sum.double_vartime();
        let subset = scalars.iter().rfold(0, |bits, k| 2 * bits + (k >> position & 1) as usize);
        if subset != 0 {
            sum.add_mixed_vartime(&table[subset]);
        }
    }
    sum.to_divisor_vartime()
}

impl<C: Curve> Divisor<C> {
    /// φ(P), for the φ of the `D`-dimensional method: 3 or 4 products.
    #[must_use]
    pub fn phi<const D: usize>(&self) -> Self
    where
        C: Glv<D>,
    {
        Self(C::PHI.apply(&self.0))
    }

    /// \[scalar\]P by `D`-dimensional GLV, for any divisor and any public little-endian scalar.
    #[must_use]
    pub fn multiply_glv_vartime<const D: usize>(
        &self,
        scalar: &[u8; 32],
        method: TableMethod,
    ) -> Self
    where
        C: Glv<D>,
    {
        let parts = C::DECOMPOSITION.split_vartime(scalar);
        let signed =
            |i: usize, divisor: Self| if parts[i].is_negative { -divisor } else { divisor };
        match method {
            TableMethod::SubsetSums => {
                let images: [Self; D] = orbit(*self, Self::phi::<D>);
                let bases = core::array::from_fn(|i| signed(i, images[i]));
                let scalars = parts.map(|part| part.magnitude);
                if D == 2 {
                    subset_sums_vartime::<C, D, 4>(scalars, bases)
                } else {
                    subset_sums_vartime::<C, D, 16>(scalars, bases)
                }
            }
            TableMethod::Windows => {
                let image = |table: &[Self; _]| table.each_ref().map(Self::phi::<D>);
                let mut tables: [_; D] = orbit(self.odd_multiples_vartime(), image);
                for (i, table) in tables.iter_mut().enumerate() {
                    table.iter_mut().for_each(|multiple| *multiple = signed(i, *multiple));
                }
                let scalars = parts.map(|part| part.magnitude.to_le_bytes());
                interleave_vartime(scalars.each_ref().map(|bytes| &bytes[..]), &tables)
            }
        }
    }
}
