//! x86-64: what each back end has, and the choice among them.

mod avx2;
mod avx512;
mod intrinsic;
mod pclmul;
mod tokens;

use super::choice::Backend;
use super::engine::{Engine, Seal};
use super::missing::Missing;
use super::narrow::Spread;
use super::one_lane::OneLane;
use crate::gf251::Packed;
use avx2::Ymm;
use avx512::{Quad, Zmm};
use pclmul::Xmm;

pub use super::engine::Portable as Neon;
#[cfg(all(tested_on_avx2, not(tested_on_avx512)))]
pub use super::engine::Portable as Avx512;
#[cfg(not(all(tested_on_avx2, not(tested_on_avx512))))]
pub use tokens::Avx512;
pub use tokens::{Avx2, Pclmul};

macro_rules! engines {
    ($($token:ident: $words:ty, $lanes32:ty, $lanes52:ty, $blocks:ty, $four_blocks:ty;)*) => {$(
        impl Engine for tokens::$token {
            const SEAL: Seal = Seal;
            const BACKEND: Backend = Backend::$token;
            // The tests run the kernels for NEON on AVX2, where there is that.
            const HAS_NARROW: bool = cfg!(tested_on_avx2) && Self::HAS_32;
            type Words = $words;
            type Lanes32 = $lanes32;
            type Narrow = Spread<$lanes32>;
            type Lanes52 = $lanes52;
            type Binary<const PRODUCTS: usize> = Packed<Xmm<Self>, PRODUCTS>;
            type BinaryLanes = Packed<$blocks>;
            type Block = Xmm<Self>;
            type FourBlocks = $four_blocks;

            #[inline(always)]
            fn serving(backend: Backend) -> Option<Self> {
                let stands_in = cfg!(tested_on_avx2) && backend == Backend::Neon && !Self::HAS_52;
                if backend == Self::BACKEND || stands_in { Self::detect() } else { None }
            }

            #[inline(always)]
            fn narrows(self) -> bool {
                Self::HAS_NARROW && Backend::active() == Backend::Neon
            }
        }
    )*};
}

engines! {
    Pclmul: OneLane<Self>, Missing<Self>, Missing<Self>, Xmm<Self>, Missing<Self>;
    Avx2: Ymm, Ymm, Missing<Self>, Xmm<Self>, Missing<Self>;
    Avx512: Zmm, Missing<Self>, Zmm, Quad, Quad;
}

#[inline]
pub fn best_within(limit: Backend) -> Backend {
    if limit >= Backend::Avx512 && Avx512::HAS_52 && tokens::Avx512::detect().is_some() {
        Backend::Avx512
    } else if limit >= Backend::Avx2 && Avx2::detect().is_some() {
        Backend::Avx2
    } else if limit >= Backend::Pclmul && Pclmul::detect().is_some() {
        Backend::Pclmul
    } else {
        Backend::Portable
    }
}
