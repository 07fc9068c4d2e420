//! The binary field of 2^251 elements: polynomials modulo f = t^251 + t^7 + t^4 + t^2 + 1.
//!
//! Every back end holds an element as any 256-bit polynomial congruent to it, and reduces modulo
//! t^5 f, which folds whole words. There are no limb bounds: every bit pattern is a valid operand.

mod element;
mod packed;
mod portable;
mod traits;

#[doc(hidden)]
pub use element::FOLD;
pub use element::{DEGREE, Gf251};
#[doc(hidden)]
pub use packed::Packed;
#[doc(hidden)]
pub use traits::{BinaryRing, Gf251Lanes};
