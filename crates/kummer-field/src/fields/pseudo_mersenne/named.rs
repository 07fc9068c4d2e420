//! The three fields of the papers, with their limbs on each multiplier.

use super::element::Element;
use super::layout::PseudoMersenne;
use super::limbs::{Carried, Summed};
use super::products32::Radix32;
use super::products52::Radix52;
use crate::backend::{Lanes32, Lanes52};
use crate::word::words_for;
use crate::{ByteArray, Lazy, VectorField, WORDS};
#[cfg(target_pointer_width = "64")]
use crate::{backend::Engine, on_engine::Term};

/// An integer modulo 2^251 - 9.
pub type Fp2519 = Element<251, 9, { words_for(251) }, 32>;
/// An integer modulo 2^266 - 3.
pub type Fp2663 = Element<266, 3, { words_for(266) }, 34>;

/// An integer modulo 2^255 - 19.
#[cfg(target_pointer_width = "64")]
pub type Fp25519 = Element<255, 19, { words_for(255) }, 32>;
/// An integer modulo 2^255 - 19.
#[cfg(not(target_pointer_width = "64"))]
pub type Fp25519 = crate::mcu::Compact25519;

macro_rules! fields {
    ($($field:ident: 2^$bits:literal - $offset:literal, $limbs52:literal limbs on 52 bits,
        $limbs32:literal on 32 bits with $factor:ident factors;)*) => {$(
        impl PseudoMersenne for $field {
            const BITS: u32 = $bits;
            const OFFSET: u32 = $offset;
            type Layout32<V: Lanes32> = Radix32<Self, V, $limbs32>;
            type Layout52<V: Lanes52> = Radix52<Self, V, $limbs52, false>;
            type Sparing52<V: Lanes52> = Radix52<Self, V, $limbs52, true>;
            type OnSparing52<V: Lanes52> = Lazy<Carried<Self::Sparing52<V>>>;
        }

        impl VectorField for $field {
            const HAS_LIGHT: bool = $bits == 255;
            #[cfg(target_pointer_width = "64")]
            type Scalar = Lazy<Self>;
            #[cfg(not(target_pointer_width = "64"))]
            type Scalar = crate::Eager<Self>;
            type On32<V: Lanes32> = Lazy<$factor<Radix32<Self, V, $limbs32>>>;
            type On52<V: Lanes52> = Lazy<Carried<Radix52<Self, V, $limbs52, false>>>;

            #[cfg(target_pointer_width = "64")]
            #[inline(always)]
            fn in_assembly<E: Engine>(engine: E, a: &Self, b: Option<&Self>) -> Option<Term<Self>> {
                a.product_in_assembly(engine, b)
            }

            #[inline]
            fn from_words(words: [u64; WORDS]) -> Self {
                let mut bytes = <Self as crate::Field>::Bytes::ZERO;
                let length = bytes.len();
                bytes.copy_from_slice(&words.map(u64::to_le_bytes).as_flattened()[..length]);
                Self::from_low_bits(&bytes)
            }
        }
    )*};
}

fields! {
    Fp2519: 2^251 - 9, 5 limbs on 52 bits, 9 on 32 bits with Carried factors;
    Fp25519: 2^255 - 19, 5 limbs on 52 bits, 10 on 32 bits with Summed factors;
    Fp2663: 2^266 - 3, 6 limbs on 52 bits, 10 on 32 bits with Summed factors;
}
