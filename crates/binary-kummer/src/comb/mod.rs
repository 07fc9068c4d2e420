//! Multiples of BKL251's generator or of a prepared key, from a table.
//!
//! The scalar is cut into signed digits of five bits. The table has 1 to 16 times the point at each
//! digit's weight, so a multiple is one addition a digit and no doubling.

pub mod builder;
pub mod digits;
pub mod group;
pub mod sum;
