//! Boots the image in its slot only if the vendor signed its SHA-256, as `qdsa sign --prehash` does.
//!
//! The slot holds the image's length (4 bytes, little-endian), its signature, padding up to 256
//! bytes, and the image. The vendor's key is built in, from the hex in `QDSA_PUBLIC_KEY`.
#![no_std]
#![no_main]

use cortex_m_semihosting::{debug, nr::WRITE0, syscall1};
use qdsa::{GaudrySchost, PublicKey, Signature};
use sha2::{Digest, Sha256};

const SLOT: usize = 32 * 1024;
const IMAGE: usize = SLOT + 256;
/// An image has at least a stack pointer and a reset vector, so that the signature covers both.
const LENGTHS: core::ops::RangeInclusive<usize> = 8..=256 * 1024 - IMAGE;

const VENDOR_KEY: [u8; 32] = {
    let (digits, mut key, mut i) = (env!("QDSA_PUBLIC_KEY").as_bytes(), [0; 32], 0);
    assert!(digits.len() == 64, "QDSA_PUBLIC_KEY must be 64 hex digits");
    while i < 64 {
        let digit = (digits[i] as char).to_digit(16).expect("QDSA_PUBLIC_KEY must be hex");
        key[i / 2] = key[i / 2] << 4 | digit as u8;
        i += 1;
    }
    key
};

/// Stands for the driver of a flash chip that can only be read a page at a time.
fn read_flash(address: usize, buffer: &mut [u8]) {
    for (offset, byte) in buffer.iter_mut().enumerate() {
        // SAFETY: callers stay within the slot, which is mapped.
        *byte = unsafe { ((address + offset) as *const u8).read_volatile() };
    }
}

/// Out of line, so that its state is off the stack when the signature is checked.
#[inline(never)]
fn image_digest(length: usize) -> [u8; 32] {
    let (mut hash, mut page) = (Sha256::new(), [0; 64]);
    for offset in (0..length).step_by(64) {
        let piece = &mut page[..(length - offset).min(64)];
        read_flash(IMAGE + offset, piece);
        hash.update(piece);
    }
    hash.finalize().into()
}

fn verify_image() -> Option<()> {
    let (mut length, mut signature) = ([0; 4], [0; 64]);
    read_flash(SLOT, &mut length);
    let length = Some(usize::from_le_bytes(length)).filter(|length| LENGTHS.contains(length))?;
    read_flash(SLOT + 4, &mut signature);
    let signature = Signature::from_bytes(&signature).ok()?;

    let vendor = PublicKey::<GaudrySchost>::from_bytes(&VENDOR_KEY).ok()?;
    vendor.verify_sha256(b"", &image_digest(length), &signature).ok()
}

#[cortex_m_rt::entry]
fn main() -> ! {
    if verify_image().is_some() {
        // SAFETY: the vendor vouches that a vector table starts the image.
        unsafe { cortex_m::asm::bootload(IMAGE as *const u32) }
    }
    refuse()
}

fn refuse() -> ! {
    // SAFETY: the host reads the string up to its zero.
    unsafe { syscall1(WRITE0, c"image refused\n".as_ptr() as _) };
    loop {
        debug::exit(debug::EXIT_FAILURE);
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    refuse()
}
