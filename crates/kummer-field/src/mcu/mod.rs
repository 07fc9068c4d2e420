//! The fields of 2^127 - 1 and 2^255 - 19 elements for 32-bit and 8-bit cores, in place.
//!
//! An element is any `N` words, and p = 2^(32 `N` - 1) - `C` leaves one bit spare. So the top
//! bytes of the operands tell how many p's to take off before the result is known, and a sum, a
//! difference or a reduction is one pass over memory.
//!
//! The `kernel` is the `portable` one, or assembly that keeps the same contracts.

mod element;
mod fields;
mod keccak;
#[cfg(not(any(short_multiplier, umaal)))]
mod product;
mod ring;
mod shape;

#[cfg(target_arch = "avr")]
mod avr;
#[cfg(not(any(target_arch = "avr", short_multiplier)))]
mod portable;
#[cfg(short_multiplier)]
mod thumb;
#[cfg(umaal)]
mod umaal;

#[cfg(target_arch = "avr")]
use avr as kernel;
#[cfg(any(short_multiplier, umaal))]
use kernel as product;
#[cfg(not(any(target_arch = "avr", short_multiplier, umaal)))]
use portable as kernel;
#[cfg(short_multiplier)]
use thumb as kernel;
#[cfg(umaal)]
use umaal as kernel;

pub use element::Compact;
pub use fields::{Compact127, Compact25519};
pub use keccak::KeccakState;
#[cfg(target_arch = "avr")]
pub(crate) use kernel::add_row;
#[cfg(not(target_pointer_width = "64"))]
pub(crate) use kernel::multiply_add;
#[cfg(umaal)]
pub use umaal::{montgomery_step, surface_step};
