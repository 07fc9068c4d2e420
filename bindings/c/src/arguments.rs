//! Pointers and lengths, checked and made into references. Each function has the crate's contract,
//! for as long as its result lives.

use crate::status::Status;
use core::convert::Infallible;
use core::{mem::MaybeUninit, slice};
use qdsa::rand_core::{TryCryptoRng, TryRng, utils::next_word_via_fill};
use qdsa::zeroize::Zeroize;

#[inline(always)]
fn check(pointer: *const u8, length: usize) -> Result<(), Status> {
    if pointer.is_null() {
        return Err(Status::NullPointer);
    }
    // No object is larger: this is a negative number that was cast.
    if length > isize::MAX as usize { Err(Status::Length) } else { Ok(()) }
}

#[inline(always)]
pub unsafe fn bytes<'a>(pointer: *const u8, length: usize) -> Result<&'a [u8], Status> {
    check(pointer, length)?;
    // SAFETY: it is not null, so by the contract it is valid for `length` bytes.
    Ok(unsafe { slice::from_raw_parts(pointer, length) })
}

#[inline(always)]
pub unsafe fn exact<'a>(
    pointer: *const u8,
    length: usize,
    expected: usize,
) -> Result<&'a [u8], Status> {
    // A wrong length may be more than the caller has, so no slice is made of it.
    check(pointer, expected)?;
    if length != expected {
        return Err(Status::Length);
    }
    // SAFETY: as for `bytes`.
    Ok(unsafe { slice::from_raw_parts(pointer, expected) })
}

#[inline(always)]
pub unsafe fn array<'a>(pointer: *const u8, length: usize) -> Result<&'a [u8; 32], Status> {
    // SAFETY: the same contract.
    unsafe { exact(pointer, length, 32) }?.try_into().map_err(|_| Status::Length)
}

/// The caller's buffer, which need not be initialised. It is written only on success.
pub struct Output<'a>(&'a mut [MaybeUninit<u8>]);

#[inline(always)]
pub unsafe fn output<'a>(
    pointer: *mut u8,
    length: usize,
    expected: usize,
) -> Result<Output<'a>, Status> {
    check(pointer, expected)?;
    if length != expected {
        return Err(Status::Length);
    }
    // SAFETY: as for `bytes`, and by the contract nothing else refers to it.
    Ok(Output(unsafe { slice::from_raw_parts_mut(pointer.cast(), expected) }))
}

impl<'a> Output<'a> {
    #[inline(always)]
    pub fn write(self, bytes: &[u8]) {
        for (place, &byte) in self.0.iter_mut().zip(bytes) {
            place.write(byte);
        }
    }

    pub fn zeroed(self) -> &'a mut [u8] {
        self.0.zeroize();
        // SAFETY: every byte has just been written.
        unsafe { slice::from_raw_parts_mut(self.0.as_mut_ptr().cast(), self.0.len()) }
    }
}

/// The caller's random bytes, as the generator from which hedging draws 32 bytes once.
pub struct Randomness<'a>(pub &'a [u8; 32]);

impl TryRng for Randomness<'_> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        bytes.iter_mut().zip(self.0).for_each(|(byte, random)| *byte = *random);
        Ok(())
    }
}

impl TryCryptoRng for Randomness<'_> {}
