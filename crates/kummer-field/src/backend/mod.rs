//! The back ends: vector primitives, the tokens that prove them present, and dispatch.
//!
//! A token is a zero-sized value that only CPU detection makes, and a vector can only be made
//! from a token. Holding either proves that its instructions exist, so kernels are safe code.
//! Kernels are generic over these traits, which lets the tests run them in software and in proofs.

pub(crate) mod blocks;
pub(crate) mod choice;
mod dispatch;
pub(crate) mod engine;
pub(crate) mod lanes;
mod missing;
mod narrow;
mod one_lane;
pub mod pace;
#[cfg(feature = "software-lanes")]
pub mod software;
pub(crate) mod token;

// Soft-float targets, such as kernels, must not touch vector registers.
#[cfg_attr(all(target_arch = "x86_64", target_feature = "sse2", not(miri)), path = "x86/mod.rs")]
#[cfg_attr(
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little", not(miri)),
    path = "aarch64/mod.rs"
)]
#[cfg_attr(
    any(
        miri,
        not(any(
            all(target_arch = "x86_64", target_feature = "sse2"),
            all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
        )),
    ),
    path = "other.rs"
)]
mod arch;

pub use blocks::{Blocks, ByteMap, FourBlocks};
pub(crate) use dispatch::HAS_VECTORS;
pub use dispatch::{Kernels, emulate, engines};
pub use engine::Engine;
pub use lanes::{Cpu, Lanes, Lanes32, Lanes52};
pub use narrow::{NarrowLanes, Spread};
pub use one_lane::OneLane;
pub use token::Token;
