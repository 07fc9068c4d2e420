//! x86-64: what each back end has, and the choice among them.

mod avx2;
mod avx512;
pub mod clock;
mod ifma;
mod intrinsic;
mod mulx;
mod pclmul;
mod tokens;
mod vendor;

use super::choice::Backend;
use super::engine::{Engine, Folded25519, capabilities};
use super::missing::Missing as No;
use super::narrow::Spread;
use super::one_lane::OneLane;
use crate::gf251::Packed;
use avx2::Ymm;
use avx512::{Quad, Zmm};
use ifma::Pair;
use pclmul::Xmm;

pub use super::engine::Portable as Neon;
#[cfg(all(tested_on_avx2, not(tested_on_avx512)))]
pub use super::engine::{Portable as Avx512, Portable as Ifma};
pub use tokens::{Avx2, Mulx, Pclmul};
#[cfg(not(all(tested_on_avx2, not(tested_on_avx512))))]
pub use tokens::{Avx512, Ifma};

macro_rules! engines {
    ($($token:ident serves $backends:pat => words: $words:ty, products: [$lanes32:ty, $lanes52:ty, $pairs:ty, $loop_pairs:ty],
        carryless: [$block:ty, $blocks:ty, $four_blocks:ty] $(, words of 25519: $assembly:ident)?;)*) => {$(
        impl Engine for tokens::$token {
            capabilities!($token, words: $words, lanes: [$lanes32, Spread<$lanes32>, $lanes52, $pairs, $loop_pairs],
                binary: [Packed<$block, PRODUCTS>, Packed<$blocks>], blocks: [$block, $four_blocks]);
            // The tests run the kernels for NEON on AVX2, where there is that.
            const HAS_NARROW: bool = cfg!(tested_on_avx2) && Self::HAS_32;
            const HAS_MULX: bool = matches!(Self::BACKEND, Backend::Mulx);

            #[inline(always)]
            fn serving(backend: Backend) -> Option<Self> {
                let stands_in = Self::HAS_NARROW && backend == Backend::Neon;
                if matches!(backend, $backends) || stands_in { Self::detect() } else { None }
            }

            #[inline(always)]
            fn has_one_port(self) -> bool {
                Self::HAS_52 && vendor::is_intel()
            }

            $(#[inline(always)]
            fn product_25519(self, a: &[u64; 4], b: Option<&[u64; 4]>) -> Option<Folded25519> {
                Some(match b {
                    Some(b) => $assembly::mul(self, a, b),
                    None => $assembly::square(self, a),
                })
            })?

            #[inline(always)]
            fn narrows(self) -> bool {
                Self::HAS_NARROW && Backend::active() == Backend::Neon
            }
        }
    )*};
}

engines! {
    // It has the binary field for every back end that has nothing wider.
    Pclmul serves Backend::Pclmul | Backend::Neon | Backend::Mulx | Backend::Avx2 | Backend::Ifma | Backend::Avx512 =>
        words: OneLane<Self>, products: [No<Self>, No<Self>, No<Self>, No<Self>],
        carryless: [Xmm<Self>, Xmm<Self>, No<Self>];
    Mulx serves Backend::Mulx =>
        words: OneLane<Self>, products: [No<Self>, No<Self>, No<Self>, No<Self>],
        carryless: [No<Self>, No<Self>, No<Self>], words of 25519: mulx;
    Avx2 serves Backend::Avx2 =>
        words: Ymm, products: [Ymm, No<Self>, No<Self>, No<Self>],
        carryless: [Xmm<Self>, Xmm<Self>, No<Self>];
    Ifma serves Backend::Ifma =>
        words: Pair<false>, products: [No<Self>, No<Self>, Pair<false>, Pair<true>],
        carryless: [No<Self>, No<Self>, No<Self>];
    Avx512 serves Backend::Avx512 =>
        words: Zmm, products: [No<Self>, Zmm, No<Self>, No<Self>],
        carryless: [Xmm<Self>, Quad, Quad];
}

#[inline]
pub fn best_within(limit: Backend) -> Backend {
    if limit >= Backend::Avx512 && Avx512::HAS_52 && tokens::Avx512::detect().is_some() {
        Backend::Avx512
    } else if limit >= Backend::Ifma && Ifma::HAS_PAIRS && tokens::Ifma::detect().is_some() {
        Backend::Ifma
    } else if limit >= Backend::Avx2 && Avx2::detect().is_some() {
        Backend::Avx2
    } else if limit >= Backend::Mulx && Mulx::detect().is_some() {
        Backend::Mulx
    } else if limit >= Backend::Pclmul && Pclmul::detect().is_some() {
        Backend::Pclmul
    } else {
        Backend::Portable
    }
}
