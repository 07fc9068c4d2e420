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

pub use named::{Fp2519, Fp2663, Fp25519};
#[doc(hidden)]
pub use {
    element::Element,
    layout::{Layout, PseudoMersenne},
    limbs::{Carried, Limbs, Scaled, Summed, Wide},
};
