//! Constant-time finite fields, and the choice of CPU back end.
//!
//! This is the lowest layer under the `qdsa` crate, and the only one with `unsafe` code.
//!
//! - [`Field`] is one element. The modules have the fields themselves.
//! - [`Mask`] is a secret condition, made behind the one optimisation barrier.
//! - [`Backend`] is the instruction set that the vector kernels use.
//!
//! Those kernels are hidden from this documentation. Hidden items serve the sibling crates, and
//! may change in any release.
#![no_std]
// AVR needs a nightly compiler in any case.
#![cfg_attr(target_arch = "avr", feature(asm_experimental_arch))]

mod backend;
mod bytes;
mod dispatch;
mod field;
mod mask;
mod taint;
#[doc(hidden)]
pub mod unroll;

#[doc(hidden)]
pub mod mcu;
#[doc(hidden)]
pub use mcu as compact;
pub mod fp127;
pub mod fp127i;
pub mod fp128;
pub mod gf251;
pub mod pseudo_mersenne;
#[doc(hidden)]
pub mod simd;
#[doc(hidden)]
pub mod word;

pub use backend::{Backend, ParseBackendError};
pub use bytes::ByteArray;
pub use field::{Field, PrimeField, Ring};
pub use mask::Mask;
#[doc(hidden)]
pub use {
    dispatch::{Job, dispatch},
    field::{FieldLanes, invert_all},
    taint::declassify,
};

/// What the exported macros refer to.
#[doc(hidden)]
pub mod reexport {
    pub use subtle;
    pub use zeroize;
}
