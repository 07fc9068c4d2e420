//! Verification by two ladders of half the length, after Antipa, Brown, Gallant, Lambert, Struik
//! and Vanstone, "Accelerated Verification of ECDSA Signatures". It may be under patent, so only
//! the feature `half-size-scalars` puts it in the library.

pub mod euclid;
pub mod verdict;

#[cfg(feature = "half-size-scalars")]
pub use verdict::verdict_vartime;
