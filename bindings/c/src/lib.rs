//! The C interface. `include/qdsa.h` is made from this crate, and docs/c.md describes it.
//!
//! # Safety
//!
//! Every function has one contract. A pointer is null, or valid for the length beside it or for its
//! type; nothing else writes to that memory during the call; and no output overlaps an input.
#![cfg_attr(target_os = "none", no_std)]
#![expect(clippy::missing_safety_doc, reason = "the one contract is above")]

mod arguments;
mod curves;
mod state;
mod status;

use arguments::{array, output};
use core::ffi::c_void;
use qdsa::zeroize::Zeroize;
use status::{Status, guarded};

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
    guarded(|| {
        // SAFETY: the crate's contract.
        let (product, private_key, public_key) = unsafe {
            let product = output(product, product_len, 32)?;
            (product, array(private_key, private_key_len)?, array(public_key, public_key_len)?)
        };
        // The product is zero for just these keys, and this way no secret is branched on.
        qdsa::x25519::PublicKey::from_x25519_bytes(public_key)?;
        x25519(product, private_key, public_key);
        Ok(())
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
    guarded(|| {
        // SAFETY: the crate's contract.
        let (public_key, private_key) = unsafe {
            (output(public_key, public_key_len, 32)?, array(private_key, private_key_len)?)
        };
        x25519(public_key, private_key, &qdsa::x25519::BASE_POINT);
        Ok(())
    })
}

fn x25519(product: arguments::Output, scalar: &[u8; 32], u: &[u8; 32]) {
    qdsa::for_bindings::wiping_stack(|| {
        let mut result = qdsa::x25519::x25519(*scalar, *u);
        product.write(&result);
        result.zeroize();
    });
}

/// Overwrites a key, a seed or any other memory with zeros, in a way that no compiler removes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdsa_wipe(memory: *mut c_void, memory_len: usize) -> Status {
    guarded(|| {
        // SAFETY: the crate's contract.
        unsafe { output(memory.cast(), memory_len, memory_len) }?.zeroed();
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
