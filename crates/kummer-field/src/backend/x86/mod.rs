//! x86-64: what each back end has, and the choice among them.

mod avx2;
mod avx512;
mod intrinsic;
mod pclmul;
mod tokens;

use super::choice::Backend;
use super::engine::{Engine, Operation, Seal};
use super::missing::Missing;
use super::narrow::Spread;
use super::one_lane::OneLane;
use crate::gf251::Packed;
use avx2::Ymm;
use avx512::{Quad, Zmm};
use pclmul::Xmm;
use tokens::{Avx2, Avx512, Pclmul};

macro_rules! engines {
    ($($token:ident: $words:ty, $lanes32:ty, $lanes52:ty, $blocks:ty, $four_blocks:ty;)*) => {$(
        impl Engine for $token {
            const SEAL: Seal = Seal;
            const BACKEND: Backend = Backend::$token;
            type Words = $words;
            type Lanes32 = $lanes32;
            type Narrow = Spread<$lanes32>;
            type Lanes52 = $lanes52;
            type Binary<const PRODUCTS: usize> = Packed<Xmm<Self>, PRODUCTS>;
            type BinaryLanes = Packed<$blocks>;
            type Block = Xmm<Self>;
            type FourBlocks = $four_blocks;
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
    if limit >= Backend::Avx512 && Avx512::detect().is_some() {
        Backend::Avx512
    } else if limit >= Backend::Avx2 && Avx2::detect().is_some() {
        Backend::Avx2
    } else if limit >= Backend::Pclmul && Pclmul::detect().is_some() {
        Backend::Pclmul
    } else {
        Backend::Portable
    }
}

/// Runs `operation` on `backend`, or on the portable one where that has nothing to add.
#[inline(always)]
pub fn run<O: Operation, const CARRYLESS: bool, const VECTORS: bool>(
    backend: Backend,
    operation: O,
) -> O::Output {
    if const { VECTORS }
        && backend == Backend::Avx512
        && let Some(engine) = Avx512::detect()
    {
        return operation.on(engine);
    }
    // Instrumented code is slow to compile, and valgrind checks the other back ends.
    if cfg!(kummer_msan) {
        unimplemented!("this build is for AVX-512 alone");
    }
    if const { VECTORS }
        && backend == Backend::Avx2
        && let Some(engine) = Avx2::detect()
    {
        return operation.on(engine);
    }
    if const { CARRYLESS }
        && backend == Backend::Pclmul
        && let Some(engine) = Pclmul::detect()
    {
        return operation.on(engine);
    }
    operation.on(())
}
