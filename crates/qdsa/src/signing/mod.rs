//! Signatures. The paper's algorithm is in `qdsa`.

pub(crate) mod context;
pub(crate) mod qdsa;
pub(crate) mod signature;
mod traits;
mod verification;
