//! `kummer-field`.

use crate::{any, debug};
use core::iter::{Product, Sum};
use core::ops::{AddAssign, MulAssign, SubAssign};
use kummer_field::pseudo_mersenne::{Fp2519, Fp2663, Fp25519};
use kummer_field::{Field, PrimeField, fp127::Fp127, fp127i::Fp127i, gf251::Gf251, prime_field};

prime_field!(type ThreeWords, modulo Q = "18446744073709551629");
prime_field!(pub type FourWords, modulo R = "340282366920938463463374607431768211297");

pub fn all() {
    prime::<Fp127>();
    prime::<Fp2519>();
    prime::<Fp25519>();
    prime::<Fp2663>();
    prime::<ThreeWords>();
    prime::<FourWords>();
    #[cfg(feature = "fp128")]
    prime::<kummer_field::fp128::Fp128<159>>();
    #[cfg(feature = "montgomery-friendly")]
    prime::<kummer_field::fp128::MontgomeryFriendly<{ (1 << 127) - 1 }>>();
    #[cfg(feature = "small-prime")]
    {
        prime_field!(type TwoWords, modulo P = "18446744073709551557");
        prime::<TwoWords>();
    }
    field::<Fp127i>();
    field::<Gf251>();
    calls! {
        Fp127::from_u128(*any());
        Fp127i::new(*any(), *any());
        any::<Fp127i>().sqrt();
        FourWords::from_decimal_vartime(any::<&str>());
    }
}

trait Operators: Field + Eq + AddAssign + SubAssign + MulAssign + Sum + Product {}
impl<F: Field + Eq + AddAssign + SubAssign + MulAssign + Sum + Product> Operators for F {}

fn prime<F: Operators + PrimeField + From<u64> + From<i32>>() {
    field::<F>();
    calls! {
        F::sqrt(*any());
        F::is_odd(*any());
        F::from(*any::<u64>());
        F::from(*any::<i32>());
    }
}

fn field<F: Operators>() {
    let elements = || any::<&[F]>().iter().copied();
    calls! {
        F::add(*any(), *any());
        F::sub(*any(), *any());
        F::mul(*any(), *any());
        F::neg(*any());
        F::add_assign(any(), *any());
        F::sub_assign(any(), *any());
        F::mul_assign(any(), *any());
        F::sum(elements());
        F::product(elements());
        F::square_times(*any(), *any());
        F::mul_small(*any(), *any());
        F::invert(*any());
        F::from_bytes(any());
        F::to_bytes(*any());
        F::eq(any(), any());
        F::ct_eq(any(), any());
        F::conditional_select(any(), any(), *any());
        F::swap(*any(), any(), any());
        F::zeroize(any());
        debug::<F>();
    }
}
