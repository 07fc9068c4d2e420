//! Memory that C owns and Rust fills. A tag says what it holds, so that a mix-up is an error.

use crate::status::Status;
use core::mem::MaybeUninit;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use qdsa::zeroize::Zeroizing;

/// A secret key on one curve. It holds no pointer, so it may be copied; `qdsa_wipe` each copy.
#[repr(C, align(16))]
pub struct Key {
    opaque: [u8; 384],
}

/// A verification under way. It holds no pointer and no secret, and needs no release.
#[repr(C, align(16))]
pub struct Verifier {
    opaque: [u8; 336],
}

/// What a [`Key`] or a [`Verifier`] holds. `TAG` is different for each `T`, and not zero.
#[repr(C)]
pub struct Tagged<T, const TAG: u32> {
    tag: u32,
    value: MaybeUninit<T>,
}

impl<T, const TAG: u32> Tagged<T, TAG> {
    #[inline(always)]
    fn within<S>(storage: *const S) -> Result<*const Self, Status> {
        const { assert!(size_of::<Self>() <= size_of::<S>() && align_of::<Self>() <= align_of::<S>()) };
        if storage.is_null() {
            return Err(Status::NullPointer);
        }
        if storage.is_aligned() { Ok(storage.cast()) } else { Err(Status::State) }
    }

    /// Storage in any state, which then holds nothing. This has the crate's contract.
    #[inline(always)]
    pub unsafe fn emptied<'a, S>(storage: *mut S) -> Result<&'a mut Self, Status> {
        let tagged = Self::within(storage)?.cast_mut();
        // SAFETY: it is aligned, large enough and ours alone, and only the tag must be initialised.
        unsafe {
            (&raw mut (*tagged).tag).write(0);
            Ok(&mut *tagged)
        }
    }

    /// Holds what `fill` puts in place. If that succeeds, it must have initialised the value.
    #[inline(always)]
    pub unsafe fn fill(
        &mut self,
        fill: impl FnOnce(&mut MaybeUninit<T>) -> Result<(), Status>,
    ) -> Result<(), Status> {
        fill(&mut self.value).map(|()| self.tag = TAG)
    }

    /// The value that `storage` holds. This has the crate's contract.
    #[inline(always)]
    pub unsafe fn get<'a, S>(storage: *const S) -> Result<&'a T, Status> {
        // SAFETY: it is aligned and large enough.
        let tagged = unsafe { &*Self::within(storage)? };
        // SAFETY: only `fill` writes this tag.
        (tagged.tag == TAG).then(|| unsafe { tagged.value.assume_init_ref() }).ok_or(Status::State)
    }

    /// Lends `use_copy` a private copy of the value, which is then wiped. The storage may be changing,
    /// so any bytes must be a valid `T`. Otherwise this has the crate's contract.
    #[inline(always)]
    pub unsafe fn with_copy<S>(
        storage: *const S,
        use_copy: impl FnOnce(&T) -> Result<(), Status>,
    ) -> Result<(), Status> {
        let source = Self::within(storage)?.cast::<AtomicUsize>();
        let mut copy = Zeroizing::new(MaybeUninit::<Self>::uninit());
        // SAFETY: both places are aligned, and as large as these words, which fill the copy.
        let copy = unsafe {
            const { assert!(size_of::<Self>().is_multiple_of(size_of::<usize>())) };
            for index in 0..size_of::<Self>() / size_of::<usize>() {
                let word = (*source.add(index)).load(Relaxed);
                copy.as_mut_ptr().cast::<usize>().add(index).write(word);
            }
            copy.assume_init_ref()
        };
        if copy.tag != TAG {
            return Err(Status::State);
        }
        // SAFETY: every byte is initialised, and any are valid.
        use_copy(unsafe { copy.value.assume_init_ref() })
    }

    /// As [`get`](Self::get). With `is_last`, the storage then counts as holding nothing.
    #[inline(always)]
    pub unsafe fn get_mut<'a, S>(storage: *mut S, is_last: bool) -> Result<&'a mut T, Status> {
        // SAFETY: it is aligned, large enough and ours alone.
        let tagged = unsafe { &mut *Self::within(storage)?.cast_mut() };
        if tagged.tag != TAG {
            return Err(Status::State);
        }
        if is_last {
            tagged.tag = 0;
        }
        // SAFETY: only `fill` writes this tag.
        Ok(unsafe { tagged.value.assume_init_mut() })
    }
}
