//! Kernels for AVR cores with a multiplier. Each keeps the contract of its portable namesake.
//!
//! The assembler takes a number for a register, which lets its loops rotate them. Branches depend
//! on public values alone. The kernels are not naked functions, because link-time optimisation
//! assembles those for a core with no multiplier.

/// `kernel!((operands), lines)` is a whole function's body. Its operands are named registers,
/// those in which the arguments arrive.
macro_rules! kernel {
    (($($operands:tt)*), $($line:expr),* $(,)?) => {
        // SAFETY: each body touches only the memory that its references cover, restores every
        // register that a C function must, and leaves r1 zero. A generic body takes its length
        // from `shape::bytes`, so no counter starts at zero or overflows its byte.
        unsafe { core::arch::asm!($($line,)* $($operands)*, clobber_abi("C")) }
    };
}

mod karatsuba;
mod keccak;
mod linear;
mod products;
mod rows;

pub use karatsuba::{combine, distance};
pub use keccak::keccak_f1600;
pub use linear::{add, butterfly, reduce, scale, subtract, swap};
pub use products::{half_products, product, square};
pub use rows::{add_row, multiply_add};
