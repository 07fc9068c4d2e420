//! The names of the instruction sets.

use core::{fmt, str::FromStr};

/// A set of CPU instructions that the arithmetic may use. All give the same bytes.
///
/// The best for the CPU is chosen at run time. They compare as [`ALL`](Self::ALL) lists them, and
/// each may use those before it that the CPU has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// The instructions that every CPU of the target has.
    Portable,
    /// A carry-less multiplier: PCLMULQDQ on x86-64, PMULL on AArch64.
    Pclmul,
    /// NEON on AArch64, and PMULL if the CPU has it.
    Neon,
    /// Scalar code with BMI2's `mulx` and ADX, on x86-64.
    Mulx,
    /// AVX2 and BMI2.
    Avx2,
    /// AVX-512's 52-bit multiplier on vectors of 128 bits, which need no warm-up.
    Ifma,
    /// AVX-512 with IFMA, VBMI2, GFNI and VPCLMULQDQ.
    Avx512,
}

impl Backend {
    /// Every back end in order, whether or not this CPU has it.
    pub const ALL: &'static [Self] = &[
        Self::Portable,
        Self::Pclmul,
        Self::Neon,
        Self::Mulx,
        Self::Avx2,
        Self::Ifma,
        Self::Avx512,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Pclmul => "pclmul",
            Self::Neon => "neon",
            Self::Mulx => "mulx",
            Self::Avx2 => "avx2",
            Self::Ifma => "ifma",
            Self::Avx512 => "avx512",
        }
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
        formatter.write_str(
            "unknown back end: expected portable, pclmul, neon, mulx, avx2, ifma or avx512",
        )
    }
}

impl core::error::Error for ParseBackendError {}
