//! The library as its users see it.

#[macro_use]
#[path = "../support/mod.rs"]
mod support;

mod age;
mod any;
mod arbitrary;
mod batches;
mod contexts;
mod derived;
mod files;
mod hpke;
mod peers;
mod pem;
mod prepared;
mod protocols;
mod secrecy;
mod serde;
mod signing;
mod soak;
mod table14;
mod views;
mod x25519;
