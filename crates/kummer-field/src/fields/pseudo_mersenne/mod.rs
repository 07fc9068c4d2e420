//! The prime fields of 2^251 - 9, 2^255 - 19 and 2^266 - 3 elements.

// `Element` is one element. `Carried` is one in each lane of a vector, in a multiplier's `Layout`.

#[cfg(target_pointer_width = "64")]
mod divsteps;
mod element;
mod layout;
mod lazy;
mod limbs;
mod named;
mod packing;
#[doc(hidden)]
pub mod powers;
mod products32;
mod products52;

/// Name it as [`Fp2519`], [`Fp25519`] or [`Fp2663`]: other parameters are not supported. For another
/// prime see [`prime_field!`](crate::prime_field).
///
/// ```
/// use kummer_field::{Field, pseudo_mersenne::Fp2519};
///
/// let x: Fp2519 = (1..=4).map(Fp2519::from).sum();
/// assert_eq!(x * Fp2519::from(5).invert(), Fp2519::from(2));
/// ```
///
#[doc(inline)]
pub use element::Element;
pub use named::{Fp2519, Fp2663, Fp25519};
#[doc(hidden)]
pub use {
    layout::{Layout, PseudoMersenne},
    limbs::{Carried, Limbs, Scaled, Summed, Wide},
};
