//! The ladders on each shape of lanes.

pub mod bitsliced;
pub mod dispatched;
pub mod element_or_batch;
pub mod four_lanes;
pub mod points;
