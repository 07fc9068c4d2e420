//! Every back end in software, so that the tests run its kernels on any CPU.
//!
//! Nothing here is constant-time. The primitives are never inlined, which keeps the kernels quick
//! to compile.

mod blocks;
mod lanes;

use super::choice::Backend;
use super::engine::{Engine, Seal};
use super::missing::Missing;
use super::narrow::Spread;
use super::one_lane::OneLane;
use super::token::Token;
use crate::gf251::Packed;
use blocks::SoftBlocks;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use lanes::SoftLanes;

/// A back end's number, or no such number.
static EMULATED: AtomicUsize = AtomicUsize::new(usize::MAX);

#[cfg(software_lanes)]
pub(crate) fn emulate(backend: Option<Backend>) {
    EMULATED.store(backend.map_or(usize::MAX, |backend| backend as usize), Relaxed);
}

pub(crate) fn emulated() -> Option<Backend> {
    Backend::ALL.get(EMULATED.load(Relaxed)).copied()
}

macro_rules! engines {
    ($($token:ident: $words:ty, $lanes32:ty, $lanes52:ty, $blocks:literal, $four_blocks:ty;)*) => {$(
        /// A token that needs no proof.
        #[derive(Clone, Copy)]
        pub struct $token;

        impl Token for $token {
            #[inline(never)]
            fn outline<R>(self, body: impl FnOnce() -> R) -> R {
                body()
            }

            #[inline(always)]
            fn reuse<R>(self, body: impl FnOnce() -> R) -> R {
                self.outline(body)
            }
        }

        impl Engine for $token {
            const SEAL: Seal = Seal;
            const BACKEND: Backend = Backend::$token;
            const HAS_NARROW: bool = Self::HAS_32;
            type Words = $words;
            type Lanes32 = $lanes32;
            type Narrow = Spread<$lanes32>;
            type Lanes52 = $lanes52;
            type Binary<const PRODUCTS: usize> = Packed<SoftBlocks<Self, 1>, PRODUCTS>;
            type BinaryLanes = Packed<SoftBlocks<Self, $blocks>>;
            type Block = SoftBlocks<Self, 1>;
            type FourBlocks = $four_blocks;

            fn serving(backend: Backend) -> Option<Self> {
                let is_neons = backend == Backend::Neon && !Self::HAS_52;
                (emulated().is_some() && (backend == Self::BACKEND || is_neons)).then_some(Self)
            }

            fn narrows(self) -> bool {
                emulated() == Some(Backend::Neon)
            }
        }
    )*};
}

engines! {
    Pclmul: OneLane<Self>, Missing<Self>, Missing<Self>, 1, Missing<Self>;
    Avx2: SoftLanes<Self, 4>, SoftLanes<Self, 4>, Missing<Self>, 1, Missing<Self>;
    Avx512: SoftLanes<Self, 8>, Missing<Self>, SoftLanes<Self, 8>, 4, SoftBlocks<Self, 4>;
}
