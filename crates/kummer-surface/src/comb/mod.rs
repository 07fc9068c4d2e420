//! Multiples from tables of divisors on the Jacobian, projected to the surface.
//!
//! The Jacobian's formulas fail on equal or opposite operands, on operands that share a point, and
//! on a result of degree 1. A failure ends in all zeros, which is no point. On the generator's
//! tables about one scalar in 2^120 fails, which a secret hash output never is. But a collision
//! search finds one in about 2^64 steps, and whoever chooses a key needs no search. So public
//! scalars fall back to the ladder, and secret ones never meet a key's table.
//!
//! A secret digit must read every entry that it could choose, so `secret` has few entries for each
//! of many digits. `public` has many entries for each of few.

pub mod builder;
pub mod digits;
pub mod group;
pub mod public;
pub mod secret;
pub mod windows;

pub use builder::write_key_table_vartime;
pub use public::{TABLE, generator_times_vartime, multiply_vartime};
pub use secret::multiply_generator;
