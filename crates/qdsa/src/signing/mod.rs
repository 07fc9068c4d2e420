//! Signatures. The paper's algorithm is in `qdsa`.

pub(crate) mod binding;
pub(crate) mod pieces;
pub(crate) mod qdsa;
pub(crate) mod signature;
mod traits;
pub(crate) mod typed;
pub(crate) mod verify;
pub(crate) mod view;
