//! The ladder's step in each of its shapes, named for the lanes that one ladder takes.

pub mod eight_lanes;
pub mod element_or_batch;
pub mod four_lanes;
pub mod low_stack;
pub mod narrow;
pub mod two_lanes;
