//! The parts of `qdsa`'s guard round a secret operation that depend on the CPU or on the build.

#[cfg_attr(all(target_arch = "x86_64", target_feature = "sse2", not(miri)), path = "guard/x86.rs")]
#[cfg_attr(
    all(target_arch = "aarch64", target_feature = "neon", not(miri)),
    path = "guard/aarch64.rs"
)]
#[cfg_attr(
    any(
        miri,
        not(any(
            all(target_arch = "x86_64", target_feature = "sse2"),
            all(target_arch = "aarch64", target_feature = "neon"),
        )),
    ),
    path = "guard/other.rs"
)]
mod cpu;
mod wiped;

pub use cpu::{CLEARS_REGISTERS, SteadyTiming, clear_registers};
pub use wiped::Wiped;

/// How large a crate's stack frames are.
#[derive(Clone, Copy)]
pub enum Frames {
    /// At opt-level 2 or 3.
    Small,
    /// At 1, "s" or "z".
    Medium,
    /// At 0, which gives every temporary a slot; or at "z" with vector kernels, which are then calls.
    Large,
}

impl Frames {
    /// The larger of the two.
    pub const fn or(self, other: Self) -> Self {
        if self as u8 > other as u8 { self } else { other }
    }
}

/// The [`Frames`] of the crate that names it, whose build script has declared its opt-level.
#[doc(hidden)]
#[macro_export]
macro_rules! frames {
    () => {
        if cfg!(unoptimised) || cfg!(seldom_inlined) && $crate::HAS_VECTORS {
            $crate::guard::Frames::Large
        } else if cfg!(optimised_for_speed) {
            $crate::guard::Frames::Small
        } else {
            $crate::guard::Frames::Medium
        }
    };
}
