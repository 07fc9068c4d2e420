//! X25519MLKEM768 and X25519 for [`rustls`], on the `qdsa` crate's X25519.
//!
//! **This code has had no outside audit.**
//!
//! One line gives them to a provider, for clients and servers:
//!
//! ```
//! use rustls::{ClientConfig, RootCertStore};
//!
//! let provider = qdsa_rustls::with_key_exchange(rustls::crypto::ring::default_provider());
//! let config = ClientConfig::builder_with_provider(provider.into())
//!     .with_safe_default_protocol_versions()?
//!     .with_root_certificates(RootCertStore::empty())
//!     .with_no_client_auth();
//! # Ok::<(), rustls::Error>(())
//! ```

mod hybrid;
mod x25519;

use rustls::crypto::{CryptoProvider, SupportedKxGroup};

/// The post-quantum hybrid of ML-KEM-768, from `libcrux-ml-kem`, and X25519. It is for TLS 1.3.
pub static X25519MLKEM768: &dyn SupportedKxGroup = &hybrid::Group;
/// X25519 alone.
pub static X25519: &dyn SupportedKxGroup = &x25519::Group;

/// `provider`, with [`X25519MLKEM768`] and then [`X25519`] as its first groups, in place of its own
/// two. Its other groups follow, and its ciphers and certificates stay as they are.
#[must_use]
pub fn with_key_exchange(mut provider: CryptoProvider) -> CryptoProvider {
    let ours = [X25519MLKEM768, X25519];
    provider.kx_groups.retain(|theirs| ours.iter().all(|group| group.name() != theirs.name()));
    provider.kx_groups.splice(..0, ours);
    provider
}
