//! The four prime lines through their public interface, on every back end.

mod operations;
mod vectors;
mod x25519;
