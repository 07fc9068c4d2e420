//! Keys, and agreement between them.

pub(crate) mod agreement;
pub(crate) mod expanded;
pub(crate) mod fingerprint;
pub(crate) mod pair;
pub(crate) mod peer;
#[cfg(all(feature = "alloc", feature = "tables"))]
pub(crate) mod prepared;
pub(crate) mod public;
pub(crate) mod secret;
