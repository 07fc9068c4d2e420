//! Pointers and lengths, checked and made into references. Each function has the crate's contract,
//! for as long as its result lives.

use crate::status::Status;
use core::sync::atomic::{AtomicU8, AtomicUsize, Ordering::Relaxed};
use core::{mem::MaybeUninit, ptr, slice};
use qdsa::for_bindings::Byte;
use qdsa::zeroize::{Zeroize, Zeroizing};

/// The pointer of a slice: null stands for no bytes, as in an empty `std::vector`.
#[inline(always)]
fn check(pointer: *const u8, length: usize) -> Result<*const u8, Status> {
    if length == 0 {
        return Ok(ptr::dangling());
    }
    if pointer.is_null() {
        return Err(Status::NullPointer);
    }
    // No object is larger: this is a negative number that was cast.
    if length > isize::MAX as usize { Err(Status::Length) } else { Ok(pointer) }
}

/// A wrong length may be more than the caller has, so it is refused before any slice is made.
#[inline(always)]
fn check_exact(pointer: *const u8, length: usize, expected: usize) -> Result<*const u8, Status> {
    if length == expected { check(pointer, expected) } else { Err(Status::Length) }
}

/// Refuses inputs that share a byte with the `count` items at `output`.
#[inline(always)]
pub fn apart<T>(output: *mut T, count: usize, inputs: &[(*const u8, usize)]) -> Result<(), Status> {
    let (start, size) = (check(output.cast(), count)?.addr(), count * size_of::<T>());
    for &(input, length) in inputs {
        let other = check(input, length)?.addr();
        let meets = other.wrapping_sub(start) < size || start.wrapping_sub(other) < length;
        if meets && size != 0 && length != 0 {
            return Err(Status::Overlap);
        }
    }
    Ok(())
}

#[inline(always)]
pub unsafe fn bytes<'a>(pointer: *const u8, length: usize) -> Result<&'a [u8], Status> {
    // SAFETY: it is not null, so by the contract it is valid for `length` bytes.
    Ok(unsafe { slice::from_raw_parts(check(pointer, length)?, length) })
}

#[inline(always)]
pub unsafe fn exact<'a>(
    pointer: *const u8,
    length: usize,
    expected: usize,
) -> Result<&'a [u8], Status> {
    // SAFETY: as for `bytes`.
    Ok(unsafe { slice::from_raw_parts(check_exact(pointer, length, expected)?, expected) })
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
    // SAFETY: as for `bytes`. Relaxed loads of a word or less may be made of read-only memory.
    Ok(unsafe { slice::from_raw_parts(check(pointer, length)?.cast(), length) })
}

#[inline(always)]
pub unsafe fn changing_exact<'a>(
    pointer: *const u8,
    length: usize,
    expected: usize,
) -> Result<&'a [Changing], Status> {
    // SAFETY: the same contract.
    unsafe { changing(check_exact(pointer, length, expected)?, expected) }
}

/// The caller's buffer, which need not be initialised. It is written only on success, and is no
/// reference until then, since an input may lie in it.
pub struct Output(*mut [MaybeUninit<u8>]);

#[inline(always)]
pub fn output(pointer: *mut u8, length: usize, expected: usize) -> Result<Output, Status> {
    let pointer = check_exact(pointer, length, expected)?;
    Ok(Output(ptr::slice_from_raw_parts_mut(pointer.cast_mut().cast(), expected)))
}

/// These have the crate's contract, and no input that may overlap is read afterwards.
impl Output {
    #[inline(always)]
    pub unsafe fn write(self, bytes: &[u8]) {
        // SAFETY: it is valid, and nothing else refers to it any more.
        for (place, &byte) in unsafe { &mut *self.0 }.iter_mut().zip(bytes) {
            place.write(byte);
        }
    }

    pub unsafe fn zeroed<'a>(self) -> &'a mut [u8] {
        // SAFETY: as for `write`, and then every byte has been written.
        unsafe {
            (*self.0).zeroize();
            &mut *(self.0 as *mut [u8])
        }
    }
}
