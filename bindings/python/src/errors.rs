//! Exceptions. Their text is the library's, which never quotes its input.

use pyo3::exceptions::{PyException, PyMemoryError, PyOSError, PyTypeError, PyValueError};
use pyo3::{PyErr, create_exception};
use qdsa::Error;

create_exception!(qdsa, InvalidSignature, PyException, "A signature does not verify.");
create_exception!(qdsa, DecryptionError, PyException, "A sealed message does not open.");

pub fn raise(error: Error) -> PyErr {
    let text = error.to_string();
    match error {
        Error::Decryption => DecryptionError::new_err(text),
        // As in the `cryptography` package.
        Error::PasswordNeeded => PyTypeError::new_err(text),
        Error::OutOfMemory => PyMemoryError::new_err(text),
        Error::Randomness => PyOSError::new_err(text),
        _ => PyValueError::new_err(text),
    }
}

/// Whatever is wrong with a signature that is being verified, one `except` catches it.
pub fn refuse(error: Error) -> PyErr {
    InvalidSignature::new_err(error.to_string())
}
