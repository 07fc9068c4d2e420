//! The guard round every reading of a file, since any file may hold a secret.

use crate::{Error, guard};
use core::hint::black_box;

/// Runs `read` guarded. An error is mostly padding, which carries out whatever the stack held where
/// it was made. So it is made again once that stack is wiped, and a second guard wipes the first copy.
pub(super) fn guarded<T>(read: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    guard::hash(|| {
        let outcome = guard::single(read);
        // Else it would be put straight in the caller's place.
        black_box(&outcome);
        match outcome {
            Ok(value) => Ok(value),
            Err(ref error) => Err(made_again(error)),
        }
    })
}

/// `black_box` keeps the compiler from copying the whole instead.
#[inline(never)]
fn made_again(error: &Error) -> Error {
    match *error {
        Error::Malformed(fault) => Error::Malformed(black_box(fault)),
        Error::ForeignKey(key) => Error::ForeignKey(black_box(key)),
        Error::Length { expected, found } => Error::Length { expected: black_box(expected), found },
        Error::WrongKind { expected, found } => {
            Error::WrongKind { expected: black_box(expected), found }
        }
        Error::EncryptedKey => Error::EncryptedKey,
        Error::PasswordNeeded => Error::PasswordNeeded,
        // Of the readers' errors only `WrongCurve` is left, which has no room to spare.
        other => other,
    }
}
