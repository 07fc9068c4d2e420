//! The one place where a back end is chosen.

use super::arch;
use super::choice::Backend;
use super::engine::Operation;
#[cfg(software_lanes)]
use super::software;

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
    /// The back end in use: the best that the CPU has, within the [`limit`](Self::limit).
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

/// What [`dispatch!`](crate::dispatch) calls.
#[inline(always)]
pub fn dispatch<O: Operation, const CARRYLESS: bool, const UNOPTIMISED: bool>(
    operation: O,
) -> O::Output {
    if const { UNOPTIMISED || matches!(BEST_OF_BUILD, Some(Backend::Portable)) } {
        return operation.on(());
    }
    #[cfg(software_lanes)]
    if const { HAS_VECTORS }
        && let Some(backend) = software::emulated()
    {
        return software::run::<O, CARRYLESS>(backend, operation);
    }
    arch::run::<O, CARRYLESS, HAS_VECTORS>(Backend::active(), operation)
}

/// `dispatch!(operation)` runs an [`Operation`] on the prime fields on the active back end, and
/// `dispatch!(carryless operation)` one on the binary field.
///
/// It is a macro so that it can see whether the crate that compiles the kernels is optimised.
#[doc(hidden)]
#[macro_export]
macro_rules! dispatch {
    (carryless $operation:expr) => {
        $crate::dispatch!(true, $operation)
    };
    ($carryless:literal, $operation:expr) => {{
        #[allow(unexpected_cfgs, reason = "a crate without kernels need not declare it")]
        const UNOPTIMISED: bool = cfg!(unoptimised);
        $crate::backend::dispatch::<_, $carryless, UNOPTIMISED>($operation)
    }};
    ($operation:expr) => {
        $crate::dispatch!(false, $operation)
    };
}

/// From now on runs `backend` in software, whatever the CPU and the limit; or, given none, stops.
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
