//! Multiples of the generator or of a prepared key, by a signed comb on the Jacobian, projected to
//! the surface.
//!
//! The scalar becomes 48 odd digits in 8 columns of 32 bits, and each digit chooses an entry of the
//! table. The entries of each half of the scalar are summed, and then the two halves.
//!
//! The addition formulas fail on equal or opposite operands. Before the last addition, the sum
//! and the difference of the operands are 2^j m G with m odd and under 2^128 < N, so neither is
//! zero. [`digits`] deals with the last. The formulas also fail when the two divisors share a
//! point or their sum has degree 1. On the generator's table that is so for about one scalar in
//! 2^120, which a secret hash output never is. But a collision search finds one in about 2^64 steps,
//! and whoever chooses a key needs no search. So public scalars fall back to the ladder, and secret
//! ones never meet a key's table.

mod builder;
mod digits;
mod sum;
mod table;
#[cfg(all(test, feature = "tables"))]
mod tests;

pub use builder::write_key_table_vartime;
pub use sum::{has_failed_vartime, multiply_generator, multiply_vartime};
pub use table::{TABLE, TABLE_ROWS, is_table};
