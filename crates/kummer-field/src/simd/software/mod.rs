//! Every back end in software, so that the tests run its kernels on any CPU.
//!
//! Nothing here is constant-time. The primitives are never inlined, which keeps the kernels quick
//! to compile.

mod blocks;
mod lanes;

pub use blocks::SoftBlocks;
pub use lanes::SoftLanes;

use super::carryless::Seal;
use super::{Avx2Cpu, Avx512Cpu, Carryless, Outline, WideCarryless};
use crate::{Backend, Job};
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// An index into [`Backend::ALL`], or one past its end.
static EMULATED: AtomicUsize = AtomicUsize::new(usize::MAX);

pub(crate) fn emulate(backend: Option<Backend>) {
    EMULATED.store(backend.map_or(usize::MAX, |backend| backend as usize), Relaxed);
}

pub(crate) fn emulated() -> Option<Backend> {
    Backend::ALL.get(EMULATED.load(Relaxed)).copied()
}

pub(crate) fn enter<J: Job>(backend: Backend, job: J) -> J::Output {
    match backend {
        Backend::Portable => job.portable(),
        Backend::Pclmul => Software.outlined(|| job.pclmul(Software)),
        Backend::Avx2 => Software.outlined(|| job.avx2(Software)),
        Backend::Avx512 => Software.outlined(|| job.avx512(Software)),
    }
}

/// The token, which needs no proof.
#[derive(Clone, Copy)]
pub struct Software;

impl Outline for Software {
    #[inline(never)]
    fn outlined<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }
}

impl Carryless for Software {
    const SEAL: Seal = Seal;
    type Block = SoftBlocks<1>;
}

impl WideCarryless for Software {
    type Quad = SoftBlocks<4>;
}

impl Avx2Cpu for Software {
    type Ymm = SoftLanes<4>;
}

impl Avx512Cpu for Software {
    type Zmm = SoftLanes<8>;
}
