//! The tuned forms of the formulas. Ladders are named for the lanes that one of them takes.

pub mod batch;
pub mod check;
pub mod check_lanes;
pub mod eight_lanes;
pub mod four_lanes;
pub mod fused;
pub mod half;
pub mod in_place;
pub mod low_stack;
pub mod narrow;
pub mod one_lane;
pub mod reflection;
pub mod two_lanes;
