//! Every back end in software, so that the tests run its kernels on any CPU.
//!
//! Nothing here is constant-time. The primitives are never inlined, which keeps the kernels quick
//! to compile.

mod blocks;
mod lanes;

use super::choice::Backend;
use super::engine::{Engine, capabilities};
use super::missing::Missing as No;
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
    ($($token:ident: $words:ty, $lanes32:ty, $lanes52:ty, $pairs:ty, $block:ty, $blocks:ty, $four_blocks:ty;)*) => {$(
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
            capabilities!($token, words: $words, lanes: [$lanes32, Spread<$lanes32>, $lanes52, $pairs, $pairs],
                binary: [Packed<$block, PRODUCTS>, Packed<$blocks>], blocks: [$block, $four_blocks]);
            const HAS_NARROW: bool = Self::HAS_32;
            const HAS_MULX: bool = matches!(Self::BACKEND, Backend::Mulx);

            fn serving(backend: Backend) -> Option<Self> {
                let stands_in = match Self::BACKEND {
                    Backend::Pclmul => backend > Backend::Pclmul,
                    Backend::Avx2 => backend == Backend::Neon,
                    _ => false,
                };
                (emulated().is_some() && (backend == Self::BACKEND || stands_in)).then_some(Self)
            }

            fn narrows(self) -> bool {
                emulated() == Some(Backend::Neon)
            }
        }
    )*};
}

type One<C> = SoftBlocks<C, 1>;
type Four<C> = SoftBlocks<C, 4>;

engines! {
    Pclmul: OneLane<Self>, No<Self>, No<Self>, No<Self>, One<Self>, One<Self>, No<Self>;
    Mulx: OneLane<Self>, No<Self>, No<Self>, No<Self>, No<Self>, No<Self>, No<Self>;
    Avx2: SoftLanes<Self, 4>, SoftLanes<Self, 4>, No<Self>, No<Self>, One<Self>, One<Self>, No<Self>;
    Ifma: SoftLanes<Self, 2>, No<Self>, No<Self>, SoftLanes<Self, 2>, No<Self>, No<Self>, No<Self>;
    Avx512: SoftLanes<Self, 8>, No<Self>, SoftLanes<Self, 8>, No<Self>, One<Self>, Four<Self>, Four<Self>;
}
