//! Pointers and lengths, checked and made into references. Each function has the crate's contract,
//! for as long as its result lives.

use crate::status::Status;
use core::sync::atomic::{AtomicU8, AtomicUsize, Ordering::Relaxed};
use core::{mem::MaybeUninit, slice};
use qdsa::for_bindings::Byte;
use qdsa::zeroize::{Zeroize, Zeroizing};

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

/// A private copy of 32 bytes.
#[inline(always)]
pub unsafe fn array(pointer: *const u8, length: usize) -> Result<Zeroizing<[u8; 32]>, Status> {
    let mut copy = Zeroizing::new([0; 32]);
    // SAFETY: the same contract.
    Changing::copy(&mut *copy, unsafe { changing_exact(pointer, length, 32) }?);
    Ok(copy)
}

/// A byte that anything may write to during the call.
#[repr(transparent)]
pub struct Changing(AtomicU8);

impl Byte for Changing {
    #[inline]
    fn copy(mut target: &mut [u8], source: &[Self]) {
        let source = source.get(..target.len()).unwrap_or(source);
        let mut put = |bytes: &[u8]| {
            let place = target.split_off_mut(..bytes.len()).unwrap_or_default();
            place.iter_mut().zip(bytes).for_each(|(place, byte)| *place = *byte);
        };
        // SAFETY: any bytes are a word, and both types allow for writes by others.
        let (head, words, tail) = unsafe { source.align_to::<AtomicUsize>() };
        head.iter().for_each(|byte| put(&[byte.0.load(Relaxed)]));
        words.iter().for_each(|word| put(&word.load(Relaxed).to_ne_bytes()));
        tail.iter().for_each(|byte| put(&[byte.0.load(Relaxed)]));
    }
}

#[inline(always)]
pub unsafe fn changing<'a>(pointer: *const u8, length: usize) -> Result<&'a [Changing], Status> {
    check(pointer, length)?;
    // SAFETY: as for `bytes`. Relaxed loads of a word or less may be made of read-only memory.
    Ok(unsafe { slice::from_raw_parts(pointer.cast(), length) })
}

#[inline(always)]
pub unsafe fn changing_exact<'a>(
    pointer: *const u8,
    length: usize,
    expected: usize,
) -> Result<&'a [Changing], Status> {
    // SAFETY: the same contract. A wrong length may be more than the caller has.
    let bytes = unsafe { changing(pointer, length.min(expected)) }?;
    if length == expected { Ok(bytes) } else { Err(Status::Length) }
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
