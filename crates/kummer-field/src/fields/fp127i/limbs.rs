//! Kernels on vectors of limbs, for either radix.
//!
//! Bounds are in units of 2^width, for every limb. "Carried" is under 1.01 units. A sum of two
//! carried values is under 2.02 and a difference under 3.01, and either can be a factor.

use super::{Complex, Fp127i};
use crate::backend::{Lanes, Lanes32, Lanes52};
use crate::fp127::{Limbs, Radix};
use crate::word::join;
use crate::{Arithmetic, Eager, FieldLanes, Lazy, Mask, VectorField, WORDS, outline, reuse};
use core::borrow::Borrow;

/// One element of F_p(i) in each lane. `+` and `-` do not carry.
#[derive(Clone, Copy)]
pub struct ComplexLimbs<V, const N: usize> {
    /// The coefficients of 1.
    pub real: Limbs<V, N>,
    /// The coefficients of i.
    pub imaginary: Limbs<V, N>,
}

impl<V: Lanes, const N: usize> FieldLanes for ComplexLimbs<V, N> {
    type Element = Fp127i;
    type Vector = V;

    #[inline(always)]
    fn cpu(&self) -> V::Cpu {
        self.real.cpu()
    }

    #[inline(always)]
    fn from_words(&[a, b, c, d, _]: &[V; WORDS]) -> Self {
        Self { real: Limbs::from_halves(a, b), imaginary: Limbs::from_halves(c, d) }
    }

    #[inline(never)]
    fn from_elements(cpu: V::Cpu, elements: &[Fp127i; 8]) -> Self {
        Self {
            real: Limbs::from_elements(cpu, &elements.map(|element| element.real)),
            imaginary: Limbs::from_elements(cpu, &elements.map(|element| element.imaginary)),
        }
    }

    /// Any limbs are accepted.
    #[inline(never)]
    fn to_elements(self) -> [Fp127i; 8] {
        let (real, imaginary) = (self.real.to_elements(), self.imaginary.to_elements());
        core::array::from_fn(|lane| Complex { real: real[lane], imaginary: imaginary[lane] })
    }

    #[inline]
    fn first_element(&self) -> Fp127i {
        Complex { real: self.real.lane(0), imaginary: self.imaginary.lane(0) }
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(V, V) -> V) -> Self {
        Self {
            real: Limbs(crate::array!(N, |i| combine(self.real.0[i], other.real.0[i]))),
            imaginary: Limbs(crate::array!(N, |i| combine(
                self.imaginary.0[i],
                other.imaginary.0[i]
            ))),
        }
    }

    /// The negative of any carried value, under 2 units.
    #[inline(always)]
    fn negative(self) -> Self {
        reuse!(self.cpu(), {
            let bias = Limbs::multiple_of_p(self.real.cpu(), 2);
            Self { real: bias - self.real, imaginary: bias - self.imaginary }
        })
    }
}

impl<V: Lanes, const N: usize> ComplexLimbs<V, N> {
    /// Carries a sum or a difference.
    #[inline(always)]
    pub fn carry(self) -> Self {
        Self { real: self.real.carry(), imaginary: self.imaginary.carry() }
    }

    /// [`permute`](Self::permute) by one of two orders, chosen in constant time.
    #[inline(always)]
    pub fn permute_either(self, condition: Mask, if_true: [u8; 8], if_false: [u8; 8]) -> Self {
        self.zip(
            self,
            #[inline(always)]
            move |limb, _| limb.permute_either(condition, if_true, if_false),
        )
    }

    /// Takes each pair of carried lanes (x, z) to (x + z, x - z).
    #[inline(always)]
    pub fn hadamard(self) -> Self {
        reuse!(self.cpu(), self.swap_pairs() + self.blend(0xAA, self.negative()))
    }
}

impl<V: Lanes, const N: usize> ComplexLimbs<V, N>
where
    Limbs<V, N>: Radix,
{
    /// The product of two factors, carried.
    #[inline(always)]
    pub fn mul(&self, other: Self) -> Self {
        let bias = Limbs::multiple_of_p(self.real.cpu(), Limbs::<V, N>::BIAS);
        let minus_imaginaries = bias - self.imaginary.mul_wide(other.imaginary);
        let reals = self.real.mul_wide(other.real);
        let (real, rest) = ((minus_imaginaries + reals).carry_wide(), minus_imaginaries - reals);
        let sums = (self.real + self.imaginary).mul_wide(other.real + other.imaginary);
        Self { real, imaginary: (sums + rest).carry_wide() }
    }

    /// The square of a factor, carried.
    #[inline(always)]
    pub fn square(self) -> Self {
        let Self { real, imaginary } = self;
        let difference = real + (Limbs::multiple_of_p(real.cpu(), 4) - imaginary);
        Self {
            real: difference.mul_wide(real + imaginary).carry_wide(),
            imaginary: (real + real).mul_wide(imaginary).carry_wide(),
        }
    }
}

crate::impl_operators! {
    #[inline(always)] [V: Lanes, const N: usize] ComplexLimbs<V, N>:
    Add::add(self, other) =>
        Self { real: self.real + other.real, imaginary: self.imaginary + other.imaginary };
    /// `other` is carried.
    Sub::sub(self, other) => self + other.negative();
}

/// Terms are carried, and their sums are not. Products are calls, which saves much code.
impl<V: Lanes, const N: usize> Arithmetic for Lazy<ComplexLimbs<V, N>>
where
    Limbs<V, N>: Radix,
{
    type Factor = ComplexLimbs<V, N>;
    type Loose = ComplexLimbs<V, N>;

    #[inline(always)]
    fn mul(a: &Self::Factor, b: &Self::Factor) -> Self::Loose {
        outline!(a.cpu(), a.mul(*b))
    }

    #[inline(always)]
    fn square(a: &Self::Factor) -> Self::Loose {
        outline!(a.cpu(), a.square())
    }

    #[inline(always)]
    fn mul_small(a: Self::Factor, constant: i32) -> Self::Loose {
        let [real, imaginary] =
            [a.real.mul_small(constant as u32), a.imaginary.mul_small(constant as u32)];
        ComplexLimbs { real, imaginary }
    }

    #[inline(always)]
    fn loosen(a: Self::Factor) -> Self::Loose {
        outline!(a.cpu(), a.carry())
    }

    #[inline(always)]
    fn reduce(a: Self::Loose) -> Self::Factor {
        a
    }

    #[inline(always)]
    fn as_factor(a: &Self::Loose) -> impl Borrow<Self::Factor> {
        a
    }

    #[inline(always)]
    fn add(a: Self::Loose, b: Self::Loose) -> Self::Loose {
        a + b
    }

    #[inline(always)]
    fn sub(a: Self::Loose, b: Self::Loose) -> Self::Factor {
        a - b
    }
}

impl VectorField for Fp127i {
    type Scalar = Eager<Self>;
    type On32<V: Lanes32> = Lazy<ComplexLimbs<V, 5>>;
    type On52<V: Lanes52> = Lazy<ComplexLimbs<V, 3>>;

    #[inline(always)]
    fn from_words([a, b, c, d, _]: [u64; WORDS]) -> Self {
        Self::new(join(a, b & u64::MAX >> 1), join(c, d & u64::MAX >> 1))
    }
}
