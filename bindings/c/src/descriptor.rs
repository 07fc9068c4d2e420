//! A curve as a value. It is a table of functions, so a program links only the curves that it names.

use crate::arguments::{apart, array, bytes};
use crate::state::{Key, Tagged};
use crate::status::{Status, status_of};
use qdsa::for_bindings::{OwnedKey, guarded};

/// A curve. Its values are `qdsa_gaudry_schost`, `qdsa_curve25519` and the like.
pub struct Descriptor {
    derive: unsafe fn(*mut Key, Input, Input) -> Result<(), Status>,
    #[cfg(not(target_os = "none"))]
    pub(crate) prepared: crate::prepared::Operations,
}

/// A pointer and a length, not yet checked.
pub type Input = (*const u8, usize);

impl Descriptor {
    pub const fn of<C: qdsa::Curve, const NUMBER: u32>() -> Self {
        Self {
            derive: derive::<C, NUMBER>,
            #[cfg(not(target_os = "none"))]
            prepared: crate::prepared::Operations::of::<C, NUMBER>(),
        }
    }

    /// This has the crate's contract.
    pub unsafe fn get<'a>(curve: *const Self) -> Result<&'a Self, Status> {
        // SAFETY: by the contract it is null, or one of the library's.
        unsafe { curve.as_ref() }.ok_or(Status::NullPointer)
    }
}

unsafe fn derive<C: qdsa::Curve, const NUMBER: u32>(
    key: *mut Key,
    master: Input,
    label: Input,
) -> Result<(), Status> {
    // SAFETY: the crate's contract, and neither input lies in the key.
    unsafe {
        apart(key, 1, &[master, label])?;
        guarded(|| {
            let (master, label) = (array(master.0, master.1)?, bytes(label.0, label.1)?);
            Tagged::<_, NUMBER>::emptied(key)?.set(|| OwnedKey::<C>::derive(&master, label))
        })
    }
}

/// Sets up the key that a secret, uniformly random `master` of 32 bytes has for this curve and
/// `label`. Keys for other curves or labels are unrelated.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn qdsa_key_derive(
    key: *mut Key,
    curve: *const Descriptor,
    master: *const u8,
    master_len: usize,
    label: *const u8,
    label_len: usize,
) -> Status {
    // SAFETY: the crate's contract.
    status_of(|| unsafe {
        crate::state::end(key);
        (Descriptor::get(curve)?.derive)(key, (master, master_len), (label, label_len))
    })
}
