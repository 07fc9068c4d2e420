//! Multiples of a line's generator or of a prepared key, from a table on an Edwards curve that maps
//! onto the line.
//!
//! The scalar is cut into signed digits of four bits. The table has 1 to 8 times the point at each
//! digit's weight, so a multiple is one addition a digit and no doubling.

pub mod builder;
pub mod digits;
pub mod edwards;
pub mod sum;
pub mod table;

pub use builder::write_key_table_vartime;
pub use sum::{multiply, multiply_unreduced};
pub use table::{Keyed, blocks};
