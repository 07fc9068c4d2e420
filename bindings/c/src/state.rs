//! Memory that C owns and Rust fills. A tag says what it holds, so that a mix-up is an error.

use crate::status::Status;
use core::mem::MaybeUninit;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use qdsa::for_bindings::{OwnedKey, OwnedVerifier, guarded};
use qdsa::{Curve, zeroize::Zeroizing};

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

/// What storage can hold.
pub trait Content {
    /// With a curve's number added, it is different for each type, and not zero.
    const KIND: u32;
}

impl<C: Curve> Content for OwnedKey<C> {
    const KIND: u32 = 0x714B_6500;
}

impl<C: Curve> Content for OwnedVerifier<C> {
    const KIND: u32 = 0x7156_6500;
}

/// The layout of storage that holds a `T` on the curve with this number.
#[repr(C)]
pub struct Tagged<T, const NUMBER: u32> {
    tag: u32,
    value: MaybeUninit<T>,
}

impl<T: Content, const NUMBER: u32> Tagged<T, NUMBER> {
    const TAG: u32 = T::KIND + NUMBER;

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
        fill(&mut self.value).map(|()| self.tag = Self::TAG)
    }

    /// Holds what `make` gives.
    #[inline(always)]
    pub fn set(&mut self, make: impl FnOnce() -> T) -> Result<(), Status> {
        self.value.write(make());
        self.tag = Self::TAG;
        Ok(())
    }

    /// The value that `storage` holds. This has the crate's contract.
    #[inline(always)]
    pub unsafe fn get<'a, S>(storage: *const S) -> Result<&'a T, Status> {
        // SAFETY: it is aligned and large enough.
        let tagged = unsafe { &*Self::within(storage)? };
        // SAFETY: only `fill` and `set` write this tag.
        (tagged.tag == Self::TAG)
            .then(|| unsafe { tagged.value.assume_init_ref() })
            .ok_or(Status::State)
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
        if copy.tag != Self::TAG {
            return Err(Status::State);
        }
        // SAFETY: every byte is initialised, and any are valid.
        use_copy(unsafe { copy.value.assume_init_ref() })
    }

    /// Lends `change` the value. Unless all goes well, the storage then holds nothing, even if it
    /// held something else. This has the crate's contract.
    #[inline(always)]
    pub unsafe fn change<S>(
        storage: *mut S,
        change: impl FnOnce(&mut T) -> Result<(), Status>,
    ) -> Result<(), Status> {
        // SAFETY: the same contract. The tag that `get` finds shows that the value is
        // initialised, and emptying leaves it so.
        unsafe {
            let found = Self::get(storage).map(|_| ());
            end(storage);
            found?;
            Self::emptied(storage)?.fill(|value| change(value.assume_init_mut()))
        }
    }
}

/// Makes storage in any state hold nothing. This has the crate's contract.
#[inline(always)]
pub unsafe fn end<S>(storage: *mut S) {
    if !storage.is_null() {
        // SAFETY: it is valid, and begins with its tag.
        unsafe { storage.cast::<u32>().write_unaligned(0) };
    }
}

/// Runs `operation` inside the guard, on a private copy of an intact key. This has the crate's
/// contract, but that the key may be changing.
#[inline(always)]
pub unsafe fn with_key<C: Curve, const NUMBER: u32>(
    key: *const Key,
    operation: impl FnOnce(&OwnedKey<C>) -> Result<(), Status>,
) -> Result<(), Status> {
    let checked = |key: &OwnedKey<C>| {
        if key.is_intact() { operation(key) } else { Err(Status::InputChanged) }
    };
    // SAFETY: the same contract, and any bytes are an `OwnedKey`.
    guarded(|| unsafe { Tagged::<_, NUMBER>::with_copy(key, checked) })
}
