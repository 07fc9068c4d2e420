//! The `qdsa` command, run as a user runs it.
#![cfg(unix)]

mod answers;
mod conversions;
#[cfg(feature = "age")]
mod encryption;
mod forms;
mod messages;
mod openssl;
mod passwords;
mod refusals;
mod releases;
mod sandbox;
mod stored;
#[cfg(target_os = "linux")]
mod terminal;
mod usage;
mod wildcards;
mod writes;
