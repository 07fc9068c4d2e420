//! The one place where a back end is chosen.

use super::choice::Backend;
use super::engine::Engine;
#[cfg(software_lanes)]
use super::software;
use super::{arch, pace};

/// The best back end that is faster than portable code at this opt-level, if not all are. At 0 each
/// vector instruction is a call. At "z" so is indexing, which only carry-less products make up for;
/// but AArch64 keeps NEON there, for the cores whose other multiplier may leak.
const BEST_OF_BUILD: Option<Backend> = match (crate::UNOPTIMISED, cfg!(seldom_inlined)) {
    (true, _) => Some(Backend::Portable),
    (false, true) if !cfg!(target_arch = "aarch64") => Some(Backend::Pclmul),
    (false, _) => None,
};
pub(crate) const HAS_VECTORS: bool = BEST_OF_BUILD.is_none();

impl Backend {
    /// The back end for steady work: the best that the CPU has, within the [`limit`](Self::limit).
    ///
    /// An Intel CPU's wide vectors are slow until they have warmed up. There, a call that comes
    /// alone runs on [`Ifma`](Self::Ifma) or [`Mulx`](Self::Mulx) in place of a wider back end.
    ///
    /// It is [`Portable`](Self::Portable) at opt-level 0, and on x86-64 at most
    /// [`Pclmul`](Self::Pclmul) at "z", since other vector code is then slower than portable code.
    /// That is `kummer-field`'s level: a curve's crate that a profile singles out for level 0 runs
    /// portable code regardless.
    #[inline]
    pub fn active() -> Self {
        #[cfg(software_lanes)]
        if let Some(backend) = software::emulated() {
            return backend;
        }
        let limit = cap::get();
        arch::best_within(if let Some(best) = BEST_OF_BUILD { limit.min(best) } else { limit })
    }

    /// Caps the choice for the whole process, replacing any earlier cap.
    ///
    /// It never selects what the CPU lacks. Operations under way finish on the back end with
    /// which they began.
    ///
    /// [`Avx512`](Self::Avx512) lifts the cap on every CPU. On AArch64, [`Neon`](Self::Neon)
    /// selects NEON even on a core where scalar code is thought faster, so that both can be timed.
    pub fn limit(highest: Self) {
        cap::set(highest);
    }
}

/// What a body of [`dispatch!`](crate::dispatch) has kernels for, beside portable code.
#[derive(Clone, Copy)]
pub enum Kernels {
    /// No others.
    Portable,
    /// A prime field on wide vectors.
    Wide,
    /// The same, and also on the engines that need no warm-up.
    WideAndLight,
    /// The binary field.
    Carryless,
    /// The binary field, one element at a time.
    OneBlock,
}

impl Kernels {
    /// For a prime field.
    pub const fn with_light(has_light: bool) -> Self {
        if has_light { Self::WideAndLight } else { Self::Wide }
    }

    /// Whether the body is compiled for the engine `E`.
    pub const fn suit<E: Engine>(self, unoptimised: bool) -> bool {
        let (is_wide, is_light) = (E::HAS_32 || E::HAS_52, E::HAS_PAIRS || E::HAS_MULX);
        let adds_something = match self {
            Self::Portable => false,
            Self::Wide => is_wide,
            Self::WideAndLight => is_wide || is_light,
            Self::Carryless => E::HAS_CARRYLESS,
            Self::OneBlock => E::HAS_CARRYLESS && !is_wide,
        };
        // Instrumented code is slow to compile, and valgrind checks the other back ends.
        let is_checked = E::HAS_52 || E::HAS_PAIRS || !cfg!(kummer_msan);
        let is_faster =
            !(unoptimised || crate::UNOPTIMISED) && (HAS_VECTORS || !(is_wide || is_light));
        adds_something && is_checked && is_faster
    }

    /// The back end for a call that begins now. The call ends when the second value is dropped.
    #[inline]
    pub fn begin(self) -> (Backend, pace::Call) {
        match self {
            Self::Portable | Self::OneBlock => (Backend::active(), pace::Call::UNTIMED),
            _ => pace::begin(Backend::active()),
        }
    }
}

/// `dispatch!(|engine| body)` is `body` with the [`Engine`] for this call, for work on the prime
/// fields. `dispatch!(kernels, |engine| body)` names other [`Kernels`], by a constant.
///
/// The body is copied for each engine, so it should be one call of a generic function. That
/// function's vector code must be inside an [`outline!`](crate::outline).
#[doc(hidden)]
#[macro_export]
macro_rules! dispatch {
    (|$engine:ident| $body:expr) => { $crate::dispatch!(Wide, |$engine| $body) };
    ($kernels:expr, |$engine:ident| $body:expr) => {
        $crate::dispatch!(@ $kernels, $engine, $body,
            SoftAvx512 SoftAvx2 SoftIfma SoftMulx SoftPclmul Avx512 Avx2 Ifma Mulx Neon Pclmul)
    };
    (@ $kernels:expr, $engine:ident, $body:expr, $($name:ident)*) => {{
        #[allow(unused_imports, reason = "`kernels` may name them")]
        use $crate::backend::{Kernels, Kernels::*, engines};
        // This sees the opt-level of the crate that compiles the kernels.
        #[allow(unexpected_cfgs, reason = "a crate without kernels need not declare it")]
        const UNOPTIMISED: bool = cfg!(unoptimised);
        let (backend, _call) = const { $kernels }.begin();
        $(if const { $kernels.suit::<engines::$name>(UNOPTIMISED) }
            && let Some($engine) = <engines::$name as $crate::backend::Engine>::serving(backend)
        {
            $body
        } else)* {
            let $engine = ();
            $body
        }
    }};
}

/// The engines that [`dispatch!`](crate::dispatch) tries. Those that this build lacks are the portable one.
#[allow(missing_docs, reason = "each is named for its back end")]
pub mod engines {
    pub use super::arch::{Avx2, Avx512, Ifma, Mulx, Neon, Pclmul};
    #[cfg(all(software_lanes, not(tested_on_avx2)))]
    pub use super::software::{Avx2 as SoftAvx2, Mulx as SoftMulx, Pclmul as SoftPclmul};
    #[cfg(all(software_lanes, not(tested_on_avx512)))]
    pub use super::software::{Avx512 as SoftAvx512, Ifma as SoftIfma};
    #[cfg(any(not(software_lanes), tested_on_avx512))]
    pub use crate::backend::engine::{Portable as SoftAvx512, Portable as SoftIfma};
    #[cfg(any(not(software_lanes), tested_on_avx2))]
    pub use crate::backend::engine::{
        Portable as SoftAvx2, Portable as SoftMulx, Portable as SoftPclmul,
    };
}

/// From now on runs `backend` whatever the limit, in software if the CPU lacks it; or, given none, stops.
/// Says whether this build can: only the debug builds of this workspace's tests can.
pub fn emulate(backend: Option<Backend>) -> bool {
    let can = cfg!(software_lanes) && HAS_VECTORS;
    #[cfg(software_lanes)]
    software::emulate(backend.filter(|_| can));
    can || backend.is_none()
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod cap {
    use super::Backend;
    use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

    static CAP: AtomicU8 = AtomicU8::new(Backend::Avx512 as u8);

    #[inline]
    pub fn get() -> Backend {
        Backend::ALL.get(usize::from(CAP.load(Relaxed))).copied().unwrap_or(Backend::Portable)
    }

    pub fn set(highest: Backend) {
        CAP.store(highest as u8, Relaxed);
    }
}

/// With one back end there is nothing to cap, and small cores may have no atomics.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod cap {
    use super::Backend;

    #[inline]
    pub fn get() -> Backend {
        Backend::Portable
    }

    pub fn set(_highest: Backend) {}
}
