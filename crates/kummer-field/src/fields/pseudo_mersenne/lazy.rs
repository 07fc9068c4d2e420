//! Where vectors put off their carries.

use super::layout::{Layout, PseudoMersenne};
use super::limbs::{Carried, Limbs, Wide};
use super::products32::Radix32;
use super::products52::Radix52;
use crate::backend::{Lanes32, Lanes52, Token};
use crate::{Arithmetic, FieldLanes, Lazy, outline};
use core::borrow::Borrow;

/// On 52-bit multipliers, a lane has room for the sum of two products, and only factors are carried.
impl<F: PseudoMersenne, V: Lanes52, const N: usize, const SPARING: bool> Arithmetic
    for Lazy<Carried<Radix52<F, V, N, SPARING>>>
{
    type Factor = Carried<Radix52<F, V, N, SPARING>>;
    type Loose = Wide<Radix52<F, V, N, SPARING>>;

    #[inline(always)]
    fn mul(a: &Self::Factor, b: &Self::Factor) -> Self::Loose {
        Wide::from_limbs(Radix52::<F, V, N, SPARING>::among_others::<false>(a.limbs(), b.limbs()))
    }

    #[inline(always)]
    fn square(a: &Self::Factor) -> Self::Loose {
        Wide::from_limbs(Radix52::<F, V, N, SPARING>::among_others::<true>(a.limbs(), a.limbs()))
    }

    #[inline(always)]
    fn mul_small(a: Self::Factor, constant: i32) -> Self::Loose {
        let constants = V::splat(a.cpu(), constant as u64);
        if constant < 1 << 9 { a.mul_tiny(constants).widen() } else { a.mul_small_wide(constants) }
    }

    #[inline(always)]
    fn loosen(a: Self::Factor) -> Self::Loose {
        a.widen()
    }

    #[inline(always)]
    fn reduce(a: Self::Loose) -> Self::Factor {
        a.carry()
    }

    #[inline(always)]
    fn add(a: Self::Loose, b: Self::Loose) -> Self::Loose {
        a.add(b)
    }

    #[inline(always)]
    fn sub(a: Self::Loose, b: Self::Loose) -> Self::Factor {
        a.add(b.negated()).carry()
    }
}

impl<K: Layout, const SLACK: u32> Limbs<K, SLACK> {
    /// A sum or a difference of carried values as a factor of this type, which only
    /// [`Summed`](super::Summed) has room for as it is.
    #[inline(always)]
    fn from_sum(sum: Carried<K>) -> Self {
        if const { SLACK == 1 } { sum.carry() } else { sum }.retyped()
    }
}

/// On 32-bit multipliers, every term is carried. Factors are [`Carried`] too, or where the
/// multiplier has room, [`Summed`](super::Summed). Products are calls: inlined, a loop of them would
/// outgrow the cache of decoded instructions.
impl<F: PseudoMersenne, V: Lanes32, const N: usize, const SLACK: u32> Arithmetic
    for Lazy<Limbs<Radix32<F, V, N>, SLACK>>
{
    type Factor = Limbs<Radix32<F, V, N>, SLACK>;
    type Loose = Self::Factor;

    #[inline(always)]
    fn mul(a: &Self::Factor, b: &Self::Factor) -> Self::Loose {
        let product = Radix32::<F, V, N>::carried_product::<false, 9>;
        outline!(a.cpu(), Limbs::from_limbs(product(a.limbs(), b.limbs())))
    }

    #[inline(always)]
    fn square(a: &Self::Factor) -> Self::Loose {
        let square = Radix32::<F, V, N>::carried_product::<true, 5>;
        outline!(a.cpu(), Limbs::from_limbs(square(a.limbs(), a.limbs())))
    }

    #[inline(always)]
    fn mul_small(a: Self::Factor, constant: i32) -> Self::Loose {
        let (a, constants) = (a.retyped(), V::splat(a.cpu(), constant as u64));
        if constant < 1 << 9 { a.mul_tiny(constants).carry() } else { a.mul_small(constants) }
            .retyped()
    }

    #[inline(always)]
    fn loosen(a: Self::Factor) -> Self::Loose {
        if const { SLACK == 1 } { a } else { outline!(a.cpu(), a.carry().retyped()) }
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
        Limbs::from_sum(a.add(b).retyped())
    }

    #[inline(always)]
    fn sub(a: Self::Loose, b: Self::Loose) -> Self::Factor {
        Limbs::from_sum(a.retyped().add(b.retyped::<1>().negated()))
    }

    #[inline(always)]
    fn write_hadamard(results: &mut [Self::Factor; 2], a: &Self::Loose, b: &Self::Loose) {
        if const { SLACK == 1 } {
            *results = Self::hadamard(a, b);
        } else {
            Limbs::write_sum_and_difference(results, a, b);
        }
    }

    #[inline(always)]
    fn shared<R>(a: &Self::Factor, body: impl FnOnce() -> R) -> R {
        a.cpu().outline(body)
    }
}
