//! Multiples of a line's generator or of a prepared key, from a table on an Edwards curve that maps
//! onto the line.
//!
//! The scalar is cut into signed digits of four bits. The table has 1 to 8 times the point at each
//! digit's weight, so a multiple is one addition a digit and no doubling.

mod builder;
mod digits;
mod edwards;
mod sum;
mod table;
#[cfg(test)]
mod tests;

pub use builder::{complex_root_vartime, prime_root_vartime, write_key_table_vartime};
pub use sum::multiply;
pub use table::{Combed, generator_blocks, key_table_rows};
