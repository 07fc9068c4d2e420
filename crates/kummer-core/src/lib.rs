//! What every Kummer variety shares: the traits, the one ladder, and scalars modulo the order.
//!
//! A Kummer variety is a group with each point identified with its negative. Sums are lost,
//! but multiples remain, and they are all that Diffie-Hellman and qDSA need.
//!
//! Items that are hidden from this documentation serve the sibling crates, and may change in any
//! release.
#![no_std]
#![forbid(unsafe_code)]

mod batch;
mod bits;
mod kummer;
mod ladder;
mod scalar;
mod scheme;
#[doc(hidden)]
pub mod small_comb;
#[doc(hidden)]
pub mod table;
mod verify;

pub use batch::MAX_BATCH;
pub use kummer::{Kummer, same_point};
pub use ladder::plain_ladder;
pub use scalar::Scalar;
pub use scheme::{Claim, PointError, Scheme};
#[doc(hidden)]
pub use {
    batch::{MIN_BATCH, in_lanes, runs, worth_a_batch, worth_a_batch_of_combs},
    bits::{Bits, LaneScalars, wipe_rows},
    kummer::{are_points, are_points_vartime},
    ladder::{LadderState, ladder, ladder_in_place, ladder_vartime, swap_points},
    scalar::{Modulus, Residue},
    scheme::{ScalarBytes, has_generator_order_vartime, parse_peer_vartime},
    verify::{verify_batch_vartime, verify_vartime},
};
