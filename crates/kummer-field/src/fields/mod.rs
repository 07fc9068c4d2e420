//! A folder for each field: its element, and a multiplication for each kind of multiplier.

pub mod fp127;
pub mod fp127i;
pub mod fp128;
pub mod gf251;
pub mod prime;
pub mod pseudo_mersenne;
