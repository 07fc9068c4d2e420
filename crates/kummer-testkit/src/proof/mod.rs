//! Vectors on which one run of a real kernel proves it for all inputs within their bounds.
//!
//! **Bounds.** Each lane has a [`Range`]. A kernel panics if any input could overflow a lane,
//! exceed a multiplier's width or shift a negative value.
//!
//! **Values.** As nothing wraps, each lane is an integer polynomial in the inputs and in the
//! quotients that right shifts give: the low w bits of x are x - 2^w (x >> w). A lane carries that
//! polynomial's value at a random point, where every input and every quotient is a random integer
//! of 192 bits. A quotient cancels from the weighted sum of a result's limbs only if the carry
//! is put back in the right place. So if that sum is right modulo p at the random point, it is right
//! everywhere, but for a chance of about its degree over p.
//!
//! Conditions are not symbolic: a proof runs once for each value of a mask.

mod lanes;
mod limbs;
mod range;
mod value;

pub use lanes::ProofLanes;
pub use limbs::{Bound, CARRIED, Limbed, SUMMED, any_elements, assert_equal};
pub use range::Range;
