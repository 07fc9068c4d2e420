//! Bytes-like arguments, and when to release the interpreter's lock.

use crate::errors::raise;
use pyo3::buffer::PyBuffer;
use pyo3::exceptions::PyValueError;
use pyo3::marker::Ungil;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyMemoryView, PyString};
use qdsa::zeroize::Zeroizing;
use qdsa::{Error, any::Curve};
use std::ops::Deref;

/// Any object with the buffer protocol.
///
/// All but `bytes` are copied. Signing reads a message twice, and a thread that changed it between
/// the readings would make it give the key away.
pub enum Bytes {
    Immutable(PyBackedBytes),
    Copied(Zeroizing<Vec<u8>>),
}

impl Bytes {
    pub fn empty() -> Self {
        Self::Copied(Zeroizing::default())
    }

    pub fn as_array(&self) -> PyResult<&[u8; 32]> {
        (**self).try_into().map_err(|_| raise(Error::Length { expected: 32, found: self.len() }))
    }
}

impl<'py> FromPyObject<'_, 'py> for Bytes {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if let Ok(bytes) = object.cast::<PyBytes>() {
            return Ok(Self::Immutable(bytes.to_owned().into()));
        }
        match PyBuffer::<u8>::get(&object) {
            Ok(buffer) => Ok(Self::Copied(Zeroizing::new(buffer.to_vec(object.py())?))),
            // Its items are not bytes, or it is no buffer, which `memoryview` reports.
            Err(_) => {
                let bytes = PyMemoryView::from(&object)?.call_method0("tobytes")?;
                Ok(Self::Immutable(bytes.extract()?))
            }
        }
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Immutable(bytes) => bytes,
            Self::Copied(bytes) => bytes,
        }
    }
}

/// The contents of a key or signature file: bytes-like, or a `str`.
pub struct Contents(pub Bytes);

impl<'py> FromPyObject<'_, 'py> for Contents {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let Ok(text) = object.cast::<PyString>() else { return object.extract().map(Self) };
        // Python's own exception would hold the text.
        let text = text.to_str().map_err(|_| PyValueError::new_err("the text is not Unicode"))?;
        Ok(Self(Bytes::Copied(Zeroizing::new(text.into()))))
    }
}

pub fn curve_named(name: &str) -> PyResult<Curve> {
    name.parse().map_err(|_| PyValueError::new_err("unknown curve: see qdsa.CURVES"))
}

/// The bytes from which hashing counts as long work. Below this, taking the lock back from a busy
/// thread would cost far more than the work.
const LONG: usize = 2048;

/// Runs `work` on so many bytes, letting other threads run if they are many.
pub fn on_bytes<T: Ungil>(py: Python<'_>, length: usize, work: impl Ungil + FnOnce() -> T) -> T {
    if length < LONG { work() } else { py.detach(work) }
}

/// The items of any iterable.
pub fn collect<'py, T>(items: &Bound<'py, PyAny>) -> PyResult<Vec<T>>
where
    T: for<'a> FromPyObject<'a, 'py, Error = PyErr>,
{
    items.try_iter()?.map(|item| item?.extract()).collect()
}
