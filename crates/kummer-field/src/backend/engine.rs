//! What a back end offers.

use super::blocks::{Blocks, FourBlocks};
use super::choice::Backend;
use super::lanes::{Lanes, Lanes32, Lanes52};
use super::missing::Missing as No;
use super::narrow::{NarrowLanes, Spread};
use super::one_lane::OneLane;
use super::token::Token;
use crate::gf251::{Gf251, Gf251Lanes};

/// What only this crate can name.
pub struct Seal;

/// A product modulo 2^255 - 19, in four words and a small fifth.
pub type Folded25519 = ([u64; 4], u64);

/// A back end: its token, and a type for each capability. A capability that it lacks has no lanes
/// and no values, and an operation asks for one with `if const`, which compiles one branch.
///
/// No other crate can implement it:
///
/// ```compile_fail,E0603
/// const SEAL: kummer_field::backend::engine::Seal = kummer_field::backend::engine::Seal;
/// ```
pub trait Engine: Token {
    /// Another crate's token would prove nothing.
    const SEAL: Seal;
    /// Its public name.
    const BACKEND: Backend;

    /// The widest vector, for work on bits.
    type Words: Lanes<Cpu = Self>;
    /// Lanes with 32-bit multipliers.
    type Lanes32: Lanes32<Cpu = Self>;
    /// Their factors, of use only if [`HAS_NARROW`](Self::HAS_NARROW).
    type Narrow: NarrowLanes<Wide = Self::Lanes32>;
    /// Eight lanes with 52-bit multipliers.
    type Lanes52: Lanes52<Cpu = Self>;
    /// Two lanes with 52-bit multipliers.
    type Pairs52: Lanes52<Cpu = Self>;
    /// The same, quicker, for a loop that moves no memory but single vectors. They have a token of their own.
    type LoopPairs52: Lanes52<Cpu: From<Self>>;
    /// One element of the binary field, multiplied in `PRODUCTS` carry-less products if there are such.
    type Binary<const PRODUCTS: usize>: Gf251Lanes<Cpu = Self>;
    /// As many elements of the binary field as the multiplier takes at once.
    type BinaryLanes: Gf251Lanes<Cpu = Self>;
    /// One block with a carry-less multiplier.
    type Block: Blocks<Cpu = Self>;
    /// Four blocks with carry-less multipliers.
    type FourBlocks: FourBlocks<Cpu = Self>;

    /// Whether there are [`Lanes32`](Self::Lanes32).
    const HAS_32: bool = Self::Lanes32::COUNT > 0;
    /// Whether there are [`Lanes52`](Self::Lanes52).
    const HAS_52: bool = Self::Lanes52::COUNT > 0;
    /// Whether there are [`Pairs52`](Self::Pairs52).
    const HAS_PAIRS: bool = Self::Pairs52::COUNT > 0;
    /// Whether scalar code is quicker inside this engine's `outline!`, where it has `mulx`.
    const HAS_MULX: bool = false;
    /// The lanes of [`Lanes32`](Self::Lanes32) or [`Lanes52`](Self::Lanes52), or else one.
    const PRODUCT_LANES: usize = if Self::HAS_32 || Self::HAS_52 { Self::Words::COUNT } else { 1 };
    /// Whether there is a carry-less multiplier.
    const HAS_CARRYLESS: bool = Self::Block::COUNT > 0;
    /// Whether kernels on [`Narrow`](Self::Narrow) lanes are compiled.
    const HAS_NARROW: bool = false;

    /// Whether the stack is so small that a curve should work in place, if it has such code.
    const WORKS_IN_PLACE: bool = !cfg!(target_pointer_width = "64");

    /// The engine, if it is the one for `backend` and the CPU has it.
    fn serving(backend: Backend) -> Option<Self>;

    /// Whether [`Lanes52`](Self::Lanes52) have one port for products and shifts, and a slow 64-bit
    /// product, as Intel's do. The *sparing* forms of some kernels are for that.
    #[inline(always)]
    fn has_one_port(self) -> bool {
        false
    }

    /// The product of `a` and `b`, or else the square of `a`, if the engine has assembly for it.
    #[inline(always)]
    fn product_25519(self, _a: &[u64; 4], _b: Option<&[u64; 4]>) -> Option<Folded25519> {
        None
    }

    /// Whether the narrow kernels are to run. In software, one engine stands in for AVX2 and NEON.
    #[inline(always)]
    fn narrows(self) -> bool {
        Self::HAS_NARROW
    }
}

/// The items that name an [`Engine`] and give its types, in the trait's order.
macro_rules! capabilities {
    ($backend:ident, words: $words:ty, lanes: [$lanes32:ty, $narrow:ty, $lanes52:ty, $pairs:ty, $loop_pairs:ty],
        binary: [$binary:ty, $binary_lanes:ty], blocks: [$block:ty, $four_blocks:ty]) => {
        const SEAL: $crate::backend::engine::Seal = $crate::backend::engine::Seal;
        const BACKEND: Backend = Backend::$backend;
        type Words = $words;
        type Lanes32 = $lanes32;
        type Narrow = $narrow;
        type Lanes52 = $lanes52;
        type Pairs52 = $pairs;
        type LoopPairs52 = $loop_pairs;
        type Binary<const PRODUCTS: usize> = $binary;
        type BinaryLanes = $binary_lanes;
        type Block = $block;
        type FourBlocks = $four_blocks;
    };
}
#[allow(unused_imports, reason = "some targets have no other engine")]
pub(super) use capabilities;

/// The engine that every CPU has.
pub type Portable = ();

impl Engine for Portable {
    capabilities!(Portable, words: OneLane, lanes: [No<()>, Spread<No<()>>, No<()>, No<()>, No<()>],
        binary: [Gf251, Gf251], blocks: [No<()>, No<()>]);

    #[inline(always)]
    fn serving(_: Backend) -> Option<Self> {
        Some(())
    }
}
