//! The ladders on each shape of lanes.

pub mod bitsliced;
pub mod dispatched;
pub mod four_lanes;
pub mod one_lane;
pub mod points;
