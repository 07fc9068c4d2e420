//! What a call returns.

use core::ffi::c_char;
use qdsa::Error;

/// Zero is the only success. The numbers never change.
#[repr(i32)]
#[derive(Clone, Copy)]
pub enum Status {
    Ok = 0,
    /// A pointer is null, and not one to no bytes.
    NullPointer = 1,
    /// A length is not the one that the function takes.
    Length = 2,
    /// A public key, or a signature's R, is not the encoding of a point.
    Encoding = 3,
    /// The public key is one that no honest key pair has.
    WeakKey = 4,
    /// The signature's s is odd or out of range.
    NonCanonical = 5,
    /// The signature is not this key's on this message.
    BadSignature = 6,
    /// A struct is misaligned, not set up, wiped, finished, or of another curve.
    State = 7,
    /// A fault in the library.
    Internal = 8,
    /// The message changed while it was being signed, or the key is not as it was set up.
    InputChanged = 9,
    /// An output overlaps an input that the function would still have to read.
    Overlap = 10,
    /// The form is no `QDSA_FORM_...`, or it is the plain one and the context is not empty.
    #[cfg(not(target_os = "none"))]
    Form = 11,
}

impl From<Error> for Status {
    #[inline(always)]
    fn from(error: Error) -> Self {
        match error {
            Error::Length { .. } => Self::Length,
            Error::Encoding => Self::Encoding,
            Error::WeakKey(_) => Self::WeakKey,
            Error::OddS | Error::ScalarOutOfRange => Self::NonCanonical,
            Error::SignatureMismatch => Self::BadSignature,
            Error::MessageChanged => Self::InputChanged,
            _ => Self::Internal,
        }
    }
}

/// The name of a status, such as "QDSA_STATUS_BAD_SIGNATURE". It is static, and never null.
#[unsafe(no_mangle)]
pub extern "C" fn qdsa_status_name(status: i32) -> *const c_char {
    let name = match status {
        0 => c"QDSA_STATUS_OK",
        1 => c"QDSA_STATUS_NULL_POINTER",
        2 => c"QDSA_STATUS_LENGTH",
        3 => c"QDSA_STATUS_ENCODING",
        4 => c"QDSA_STATUS_WEAK_KEY",
        5 => c"QDSA_STATUS_NON_CANONICAL",
        6 => c"QDSA_STATUS_BAD_SIGNATURE",
        7 => c"QDSA_STATUS_STATE",
        8 => c"QDSA_STATUS_INTERNAL",
        9 => c"QDSA_STATUS_INPUT_CHANGED",
        10 => c"QDSA_STATUS_OVERLAP",
        11 => c"QDSA_STATUS_FORM",
        _ => c"unknown status",
    };
    name.as_ptr()
}

/// Runs the body of a function, so that no panic reaches C.
#[inline(always)]
pub fn status_of(body: impl FnOnce() -> Result<(), Status>) -> Status {
    #[cfg(not(target_os = "none"))]
    let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(body))
        .unwrap_or(Err(Status::Internal));
    #[cfg(target_os = "none")]
    let result = body();
    result.err().unwrap_or(Status::Ok)
}

/// Where a panic goes once CMake has linked the library: to `status_of`, with nothing printed.
#[cfg(not(target_os = "none"))]
#[unsafe(export_name = "qdsa_unwind_quietly")]
fn unwind_quietly() -> ! {
    // As in Rust's own handler, a panic within a panic cannot be caught.
    if std::thread::panicking() {
        std::process::abort();
    }
    std::panic::resume_unwind(Box::new(()))
}
