//! Bytes-like arguments. Each has a type of its own, so that an error can name it.

use crate::memory::{room, wiped_copy};
use pyo3::buffer::PyBuffer;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyMemoryView, PyString};
use qdsa::any::Curve;
use qdsa::zeroize::Zeroizing;
use std::ops::Deref;

/// The error for an argument of the wrong type. It names the type, and never the value.
pub fn wrong_type(name: &str, wanted: &str, object: &Bound<'_, PyAny>) -> PyErr {
    match object.get_type().name() {
        Ok(found) => PyTypeError::new_err(format!("{name} must be {wanted}, not {found}")),
        Err(error) => error,
    }
}

/// A view of any object with the buffer protocol. If it is contiguous, its items are bytes.
pub fn view_of<'py>(name: &str, object: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let view = PyMemoryView::from(object).map_err(|error| {
        let is_no_buffer = error.is_instance_of::<PyTypeError>(object.py());
        if is_no_buffer { wrong_type(name, "bytes-like", object) } else { error }
    })?;
    if !view.getattr("nbytes")?.is_truthy()? {
        return Ok(PyMemoryView::from(&PyBytes::new(object.py(), &[]))?.into_any());
    }
    let is_contiguous = view.getattr("c_contiguous")?.is_truthy()?;
    if is_contiguous { view.call_method1("cast", ("B",)) } else { Ok(view.into_any()) }
}

/// The whole of a bytes-like object.
///
/// All but `bytes` are copied. Signing reads a message twice, and a thread that changed it between
/// the readings would make it give the key away.
pub enum Bytes {
    Immutable(PyBackedBytes),
    Copied(Zeroizing<Vec<u8>>),
}

impl Bytes {
    pub fn of(name: &str, object: &Bound<'_, PyAny>) -> PyResult<Self> {
        if let Ok(bytes) = object.cast::<PyBytes>() {
            return Ok(Self::Immutable(bytes.clone().into()));
        }
        let Ok(buffer) = PyBuffer::<u8>::get(object) else {
            // Its items are not bytes, or it is no buffer.
            return Ok(Self::Immutable(view_of(name, object)?.call_method0("tobytes")?.extract()?));
        };
        let mut copy = room(buffer.item_count())?;
        copy.resize(buffer.item_count(), 0);
        buffer.copy_to_slice(object.py(), &mut copy)?;
        Ok(Self::Copied(copy))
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

macro_rules! arguments {
    ($($type:ident $name:literal),*) => {$(
        pub struct $type(Bytes);

        impl Default for $type {
            fn default() -> Self {
                Self(Bytes::Copied(Zeroizing::default()))
            }
        }

        impl<'py> FromPyObject<'_, 'py> for $type {
            type Error = PyErr;

            fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
                Bytes::of($name, &object).map(Self)
            }
        }

        impl Deref for $type {
            type Target = [u8];

            fn deref(&self) -> &[u8] {
                &self.0
            }
        }
    )*};
}

arguments!(
    Aad "aad", Context "context", Data "data", Digest "digest", Info "info", Label "label",
    Master "master", Message "message", Password "password", Plaintext "plaintext",
    PrivateKey "private_key", Sealed "sealed", Seed "seed"
);

pub fn array<'a>(name: &str, bytes: &'a [u8]) -> PyResult<&'a [u8; 32]> {
    let wrong =
        |_| PyValueError::new_err(format!("{name} must have 32 bytes, not {}", bytes.len()));
    bytes.try_into().map_err(wrong)
}

/// The contents of a key or signature file: bytes-like, or a `str`.
pub struct Contents(pub Bytes);

impl<'py> FromPyObject<'_, 'py> for Contents {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let Ok(text) = object.cast::<PyString>() else {
            return Bytes::of("contents", &object).map(Self);
        };
        let text = text.to_str().map_err(|error| {
            // Python's own exception would hold the text.
            let is_bad = error.is_instance_of::<PyValueError>(object.py());
            if is_bad { PyValueError::new_err("the text is not Unicode") } else { error }
        })?;
        Ok(Self(Bytes::Copied(wiped_copy(text.as_bytes())?)))
    }
}

/// The name of a curve.
pub struct CurveName(pub Curve);

impl CurveName {
    pub const DEFAULT: Self = Self(Curve::GaudrySchost);
}

impl<'py> FromPyObject<'_, 'py> for CurveName {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let name = object.cast::<PyString>().map_err(|_| wrong_type("curve", "a str", &object))?;
        let curve = name.to_str().ok().and_then(|name| name.parse().ok());
        curve.map(Self).ok_or_else(|| PyValueError::new_err("unknown curve: see qdsa.CURVES"))
    }
}
