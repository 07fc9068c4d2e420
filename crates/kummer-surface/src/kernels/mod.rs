//! The tuned forms of the formulas. Ladders are named for the lanes that one of them takes.

#[cfg(all(target_arch = "aarch64", target_pointer_width = "64", not(any(miri, unoptimised))))]
pub mod aarch64;
pub mod batch;
pub mod check;
pub mod eight_lanes;
pub mod four_lanes;
pub mod in_place;
pub mod low_stack;
pub mod narrow;
pub mod one_lane;
#[cfg(test)]
mod proofs;
mod reflection;
