//! The C interface. `include/qdsa.h` is made from this crate, and docs/c.md describes it.
//!
//! # Safety
//!
//! Every function has one contract. A pointer is null, or valid for the length beside it or for its
//! type. Nothing else writes to that memory during the call, except to the inputs of signing, and to
//! the secret bytes of a new key. An output may overlap an input, so each function either has read
//! the input before it writes, or refuses them by `apart`.
#![cfg_attr(target_os = "none", no_std)]
#![expect(clippy::missing_safety_doc, reason = "the one contract is above")]

mod arguments;
mod curves;
mod descriptor;
#[cfg(not(target_os = "none"))]
mod prepared;
mod state;
mod status;

use arguments::{array, output};
use core::ffi::c_void;
use qdsa::for_bindings::{OwnedKey, guarded};
use qdsa::x25519::{self, x25519};
use qdsa::zeroize::Zeroizing;
use status::{Status, status_of};

/// X25519 of RFC 7748 on 32 bytes each. A product of all zeros is `QDSA_STATUS_WEAK_KEY`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn qdsa_x25519(
    product: *mut u8,
    product_len: usize,
    private_key: *const u8,
    private_key_len: usize,
    public_key: *const u8,
    public_key_len: usize,
) -> Status {
    // SAFETY: the crate's contract.
    status_of(|| unsafe {
        let product = output(product, product_len, 32)?;
        guarded(|| {
            let private_key = array(private_key, private_key_len)?;
            let public_key = array(public_key, public_key_len)?;
            // The product is zero for just these keys, and this way no secret is branched on.
            x25519::PublicKey::from_x25519_bytes(&*public_key)?;
            product.write(&*Zeroizing::new(x25519(*private_key, *public_key)));
            Ok(())
        })
    })
}

/// The 32-byte X25519 public key of a 32-byte private key.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn qdsa_x25519_public_key(
    public_key: *mut u8,
    public_key_len: usize,
    private_key: *const u8,
    private_key_len: usize,
) -> Status {
    // SAFETY: the crate's contract.
    status_of(|| unsafe {
        let public_key = output(public_key, public_key_len, 32)?;
        guarded(|| {
            public_key.write(&x25519(*array(private_key, private_key_len)?, x25519::BASE_POINT));
            Ok(())
        })
    })
}

/// Sets up `key` from a 32-byte X25519 private key, for the functions of `curve25519`. It signs and
/// agrees under the public key that X25519 gives it.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn qdsa_key_from_x25519(
    key: *mut state::Key,
    private_key: *const u8,
    private_key_len: usize,
) -> Status {
    use curves::{curve25519::NUMBER, set_up};

    // SAFETY: the crate's contract.
    status_of(|| unsafe {
        set_up::<_, NUMBER>(key, private_key, private_key_len, OwnedKey::from_x25519_bytes)
    })
}

/// Overwrites a key, a seed or any other memory with zeros, in a way that no compiler removes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdsa_wipe(memory: *mut c_void, memory_len: usize) -> Status {
    status_of(|| {
        // SAFETY: the crate's contract.
        unsafe { output(memory.cast(), memory_len, memory_len)?.zeroed() };
        Ok(())
    })
}

/// No input reaches this. If a fault of the library does, the core takes a hard fault.
#[cfg(target_os = "none")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        #[cfg(target_arch = "arm")]
        // SAFETY: the instruction only traps.
        unsafe {
            core::arch::asm!("udf #0");
        }
    }
}
