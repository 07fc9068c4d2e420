//! AArch64: what each back end has, and the choice among them.

#[path = "../no_clock.rs"]
pub mod clock;
mod cores;
mod neon;
mod pmull;
mod system;

use super::choice::Backend;
use super::engine::{Engine, capabilities};
use super::missing::Missing as No;
use super::narrow::Spread;
use super::one_lane::OneLane;
use crate::gf251::Packed;
use neon::{Narrow, Wide};
use pmull::{Block, Pmull};

pub use super::engine::{Portable as Avx2, Portable as Avx512, Portable as Ifma, Portable as Mulx};
pub use {neon::Neon, pmull::Pmull as Pclmul};

impl Engine for Pmull {
    capabilities!(Pclmul, words: OneLane<Self>, lanes: [No<Self>, Spread<No<Self>>, No<Self>, No<Self>, No<Self>],
        binary: [Packed<Block, PRODUCTS>, Packed<Block>], blocks: [Block, No<Self>]);

    #[inline(always)]
    fn serving(backend: Backend) -> Option<Self> {
        if backend >= Backend::Pclmul { Self::detect() } else { None }
    }
}

/// For the prime fields. The binary field never runs on it, so it has no use for PMULL.
impl Engine for Neon {
    capabilities!(Neon, words: Wide, lanes: [Wide, Narrow, No<Self>, No<Self>, No<Self>],
        binary: [Packed<No<Self>, PRODUCTS>, Packed<No<Self>>], blocks: [No<Self>, No<Self>]);
    const HAS_NARROW: bool = true;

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
