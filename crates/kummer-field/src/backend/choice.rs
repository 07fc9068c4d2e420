//! The names of the instruction sets.

use core::{cmp::Ordering, fmt, str::FromStr};

/// A set of CPU instructions that the arithmetic may use. All give the same bytes.
///
/// The best for the CPU is chosen at run time. They compare as [`ALL`](Self::ALL) lists them, and
/// each may use those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// The instructions that every CPU of the target has.
    Portable,
    /// A carry-less multiplier: PCLMULQDQ on x86-64, PMULL on AArch64.
    Pclmul,
    /// AVX2 and BMI2.
    Avx2,
    /// AVX-512 with IFMA, VBMI2, GFNI and VPCLMULQDQ.
    Avx512,
    /// NEON on AArch64, and PMULL if the CPU has it.
    Neon,
}

impl Backend {
    /// Every back end, whether or not this CPU has it: first those of the target's architecture,
    /// from the fewest instructions to the most, and then the others, which as a limit cap nothing.
    pub const ALL: &'static [Self] = if cfg!(target_arch = "aarch64") {
        &[Self::Portable, Self::Pclmul, Self::Neon, Self::Avx2, Self::Avx512]
    } else {
        &[Self::Portable, Self::Pclmul, Self::Avx2, Self::Avx512, Self::Neon]
    };

    /// The inverse of `as usize`.
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64", software_lanes))]
    #[inline]
    pub(super) fn from_number(number: usize) -> Option<Self> {
        [Self::Portable, Self::Pclmul, Self::Avx2, Self::Avx512, Self::Neon].get(number).copied()
    }

    /// A number that grows along [`ALL`](Self::ALL).
    #[inline]
    fn rank(self) -> u8 {
        match self {
            Self::Neon if cfg!(target_arch = "aarch64") => 2 * Self::Pclmul as u8 + 1,
            _ => 2 * self as u8,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Pclmul => "pclmul",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
        }
    }
}

impl Ord for Backend {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Backend {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Backend {
    type Err = ParseBackendError;

    fn from_str(name: &str) -> Result<Self, ParseBackendError> {
        let mut all = Self::ALL.iter().copied();
        all.find(|backend| backend.name().eq_ignore_ascii_case(name)).ok_or(ParseBackendError)
    }
}

/// The text names no [`Backend`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseBackendError;

impl fmt::Display for ParseBackendError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("unknown back end: expected portable, pclmul, avx2, avx512 or neon")
    }
}

impl core::error::Error for ParseBackendError {}
