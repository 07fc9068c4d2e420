//! The parts of `qdsa`'s guard round a secret operation that need `unsafe`.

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
