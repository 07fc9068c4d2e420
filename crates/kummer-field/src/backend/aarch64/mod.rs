//! AArch64: what each back end has, and the choice among them.

#[path = "../no_clock.rs"]
pub mod clock;
mod cores;
mod neon;
mod pmull;
mod system;

use super::choice::Backend;
use super::engine::{Engine, Seal};
use super::missing::Missing;
use super::narrow::Spread;
use super::one_lane::OneLane;
use crate::gf251::Packed;
use neon::{Narrow, Wide};
use pmull::{Block, Pmull};

pub use super::engine::{Portable as Avx2, Portable as Avx512, Portable as Ifma, Portable as Mulx};
pub use {neon::Neon, pmull::Pmull as Pclmul};

impl Engine for Pmull {
    const SEAL: Seal = Seal;
    const BACKEND: Backend = Backend::Pclmul;
    type Words = OneLane<Self>;
    type Lanes32 = Missing<Self>;
    type Narrow = Spread<Missing<Self>>;
    type Lanes52 = Missing<Self>;
    type Pairs52 = Missing<Self>;
    type LoopPairs52 = Missing<Self>;
    type Binary<const PRODUCTS: usize> = Packed<Block, PRODUCTS>;
    type BinaryLanes = Packed<Block>;
    type Block = Block;
    type FourBlocks = Missing<Self>;

    #[inline(always)]
    fn serving(backend: Backend) -> Option<Self> {
        if backend >= Backend::Pclmul { Self::detect() } else { None }
    }
}

/// For the prime fields. The binary field never runs on it, so it has no use for PMULL.
impl Engine for Neon {
    const SEAL: Seal = Seal;
    const BACKEND: Backend = Backend::Neon;
    const HAS_NARROW: bool = true;
    type Words = Wide;
    type Lanes32 = Wide;
    type Narrow = Narrow;
    type Lanes52 = Missing<Self>;
    type Pairs52 = Missing<Self>;
    type LoopPairs52 = Missing<Self>;
    type Binary<const PRODUCTS: usize> = Packed<Missing<Self>, PRODUCTS>;
    type BinaryLanes = Packed<Missing<Self>>;
    type Block = Missing<Self>;
    type FourBlocks = Missing<Self>;

    #[inline(always)]
    fn serving(backend: Backend) -> Option<Self> {
        (backend == Backend::Neon).then_some(Neon)
    }
}

#[inline]
pub fn best_within(limit: Backend) -> Backend {
    if limit == Backend::Neon || limit > Backend::Neon && system::wants_neon() {
        Backend::Neon
    } else if limit >= Backend::Pclmul && Pmull::detect().is_some() {
        Backend::Pclmul
    } else {
        Backend::Portable
    }
}
