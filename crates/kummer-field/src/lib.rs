//! Constant-time finite fields, and the choice of CPU back end.
//!
//! This is the lowest layer under the `qdsa` crate, and the only one with `unsafe` code.
//!
//! - [`Field`] is one element. The modules have the fields themselves, with the usual operators.
//! - [`prime_field!`] defines the field of any odd prime.
//! - [`Mask`] is a secret condition, made behind the one optimisation barrier.
//! - [`Backend`] is the instruction set that the vector kernels use.
//!
//! Those kernels are hidden from this documentation. Hidden items serve the sibling crates, and
//! may change in any release.
#![no_std]
// AVR needs a nightly compiler in any case.
#![cfg_attr(target_arch = "avr", feature(asm_experimental_arch))]

mod arithmetic;
mod assembly_steps;
#[doc(hidden)]
pub mod backend;
mod bytes;
mod field;
mod field_lanes;
mod fields;
#[doc(hidden)]
pub mod guard;
#[cfg(target_pointer_width = "64")]
#[doc(hidden)]
pub mod keccak;
mod keccak_constants;
mod large_avr;
mod mask;
#[doc(hidden)]
#[cfg(any(not(target_pointer_width = "64"), feature = "software-lanes"))]
pub mod mcu;
mod on_engine;
mod operators;
mod pieces;
mod taint;
mod unroll;
#[doc(hidden)]
pub mod word;

pub use backend::choice::{Backend, ParseBackendError};
pub use bytes::ByteArray;
pub use field::{Field, PrimeField, Ring};
pub use fields::{fp127, fp127i, fp128, gf251, prime, pseudo_mersenne};
pub use mask::Mask;
#[doc(hidden)]
pub use {
    arithmetic::{Arithmetic, Eager, Lazy},
    bytes::le_words,
    field::invert_all,
    field_lanes::{FieldLanes, Select, VectorField, WORDS, to_words},
    large_avr::{IS_TARGET as IS_LARGE_AVR, by_reference},
    on_engine::On,
    pieces::in_pieces,
    taint::declassify,
    unroll::{build as build_array, repeat},
};

#[cfg(software_lanes)]
#[doc(hidden)]
pub use outline as apart;

/// Whether this crate is compiled at opt-level 0, where frames are many times as large.
#[doc(hidden)]
pub const UNOPTIMISED: bool = cfg!(unoptimised);
/// Whether any crate runs vector kernels in this build.
#[doc(hidden)]
pub const HAS_VECTORS: bool = backend::HAS_VECTORS;
/// How large this crate's stack frames are, as it is being compiled.
#[doc(hidden)]
pub const FRAMES: guard::Frames = frames!();

/// What the exported macros refer to.
#[doc(hidden)]
pub mod reexport {
    pub use subtle;
    pub use zeroize;
}
