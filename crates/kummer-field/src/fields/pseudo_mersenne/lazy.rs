//! Where vectors put off their carries.

use super::layout::Layout;
use super::limbs::{Carried, Summed, Wide};
use crate::backend::Lanes;
use crate::{Arithmetic, FieldLanes, Lazy};

/// Whether a lane has room for the sum of two products. Else a term is carried at once.
#[inline(always)]
const fn adds_products<K: Layout>() -> bool {
    K::MULTIPLIER_BITS > 32
}

/// The columns of a product, as a term.
#[inline(always)]
fn term<K: Layout>(columns: K::Array) -> Wide<K> {
    Wide::from_limbs(if const { adds_products::<K>() } {
        columns
    } else {
        K::carry_among_others(&columns)
    })
}

/// Every factor is carried.
impl<K: Layout> Arithmetic for Lazy<Carried<K>> {
    type Factor = Carried<K>;
    type Loose = Wide<K>;

    #[inline(always)]
    fn times(a: &Carried<K>, b: &Carried<K>) -> Wide<K> {
        term(K::product(a.limbs(), b.limbs()))
    }

    #[inline(always)]
    fn times_stored(a: &Carried<K>, b: &Carried<K>) -> Wide<K> {
        term(K::product_of_stored(a.limbs(), b.limbs()))
    }

    #[inline(always)]
    fn squared(a: &Carried<K>) -> Wide<K> {
        term(K::square(a.limbs()))
    }

    #[inline(always)]
    fn scaled(a: Carried<K>, constant: i32) -> Wide<K> {
        let constants = K::Vector::splat(a.cpu(), constant as u64);
        match (const { adds_products::<K>() }, constant < 1 << 9) {
            (true, true) => a.scale(constants).widen(),
            (false, true) => a.scale(constants).carry().widen(),
            (_, false) => a.times_small(constants).widen(),
        }
    }

    #[inline(always)]
    fn rescaled(a: Wide<K>, constant: i32) -> Wide<K> {
        Self::scaled(if const { adds_products::<K>() } { a.carry() } else { a.retyped() }, constant)
    }

    #[inline(always)]
    fn loosen(a: Carried<K>) -> Wide<K> {
        a.widen()
    }

    #[inline(always)]
    fn reduce(a: Wide<K>) -> Carried<K> {
        if const { adds_products::<K>() } { a.carry() } else { a.retyped() }
    }

    #[inline(always)]
    fn plus(a: Wide<K>, b: Wide<K>) -> Wide<K> {
        if const { adds_products::<K>() } {
            a.plus(b)
        } else {
            a.plus(b).retyped::<2>().carry().widen()
        }
    }

    #[inline(always)]
    fn difference(a: Wide<K>, b: Wide<K>) -> Carried<K> {
        if const { adds_products::<K>() } {
            return a.plus(b.negated()).carry();
        }
        a.retyped().plus(b.retyped::<1>().negated()).carry()
    }
}

/// Every term is carried, and the multiplier has room for the sum or the difference of two.
impl<K: Layout> Arithmetic for Lazy<Summed<K>> {
    type Factor = Summed<K>;
    type Loose = Summed<K>;

    #[inline(always)]
    fn times(a: &Summed<K>, b: &Summed<K>) -> Summed<K> {
        term::<K>(K::product(a.limbs(), b.limbs())).retyped()
    }

    #[inline(always)]
    fn times_stored(a: &Summed<K>, b: &Summed<K>) -> Summed<K> {
        term::<K>(K::product_of_stored(a.limbs(), b.limbs())).retyped()
    }

    #[inline(always)]
    fn squared(a: &Summed<K>) -> Summed<K> {
        term::<K>(K::square(a.limbs())).retyped()
    }

    #[inline(always)]
    fn scaled(a: Summed<K>, constant: i32) -> Summed<K> {
        let (a, constants) = (a.retyped(), K::Vector::splat(a.cpu(), constant as u64));
        if constant < 1 << 9 { a.scale(constants).carry() } else { a.times_small(constants) }
            .retyped()
    }

    #[inline(always)]
    fn loosen(a: Summed<K>) -> Summed<K> {
        a.carry().retyped()
    }

    #[inline(always)]
    fn reduce(a: Summed<K>) -> Summed<K> {
        a
    }

    #[inline(always)]
    fn plus(a: Summed<K>, b: Summed<K>) -> Summed<K> {
        a.plus(b)
    }

    #[inline(always)]
    fn difference(a: Summed<K>, b: Summed<K>) -> Summed<K> {
        a.plus(b.retyped::<1>().negated().retyped())
    }
}
