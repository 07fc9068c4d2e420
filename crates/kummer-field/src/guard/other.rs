//! CPUs for which there is no code to clear the registers or to set a timing mode.

/// Whether [`clear_registers`] does anything.
pub const CLEARS_REGISTERS: bool = false;

/// Does nothing.
#[inline(always)]
pub fn clear_registers() {}

/// Does nothing.
pub struct SteadyTiming(());

impl SteadyTiming {
    /// Does nothing.
    #[inline(always)]
    pub fn begin() -> Self {
        Self(())
    }
}
