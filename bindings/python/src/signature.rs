//! Signatures.

use crate::arguments::{Bytes, Contents, CurveName, Data};
use crate::errors::raise;
use pyo3::prelude::*;
use pyo3::types::PyType;
use qdsa::{Error, any};

/// A qDSA signature. `bytes()` gives its bytes, and `str()` the line that the command reads.
#[pyclass(module = "qdsa", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Signature(pub any::Signature);

#[pymethods]
impl Signature {
    /// Parses bare bytes. With `normalize`, it takes the odd s of other qDSA programs.
    #[staticmethod]
    #[pyo3(signature = (data, curve, *, normalize = false))]
    fn from_bytes(data: Data, curve: CurveName, normalize: bool) -> PyResult<Self> {
        let parse = if normalize {
            any::Signature::from_bytes_normalized
        } else {
            any::Signature::from_bytes
        };
        parse(curve.0, &data).map(Self).map_err(raise)
    }

    /// Parses the contents of a signature file, which names its curve.
    #[staticmethod]
    fn from_file_bytes(contents: Contents) -> PyResult<Self> {
        any::Signature::from_file_bytes(&contents.0).map(Self).map_err(raise)
    }

    /// The name of its curve.
    #[getter]
    fn curve(&self) -> &'static str {
        self.0.curve().name()
    }

    /// Whether it came from `sign_sha256`, or from a file that says so.
    #[getter]
    fn is_sha256(&self) -> bool {
        self.0.is_sha256()
    }

    fn __bytes__(&self) -> &[u8] {
        self.0.as_bytes()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<qdsa.Signature {} {:x}>", self.curve(), self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((PyType::new::<Self>(py).getattr("from_file_bytes")?, (self.__str__(),)))
    }
}

/// A signature to verify: a `Signature`, or bare bytes on the key's curve.
pub enum Claimed {
    Parsed(any::Signature),
    Bare(Bytes),
}

impl Claimed {
    pub fn on(&self, curve: any::Curve) -> Result<any::Signature, Error> {
        match self {
            Self::Parsed(signature) if signature.curve() == curve => Ok(*signature),
            Self::Parsed(signature) => {
                Err(Error::WrongCurve { expected: curve.name(), found: signature.curve().name() })
            }
            Self::Bare(bytes) => any::Signature::from_bytes(curve, bytes),
        }
    }
}

impl<'py> FromPyObject<'_, 'py> for Claimed {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        match object.cast::<Signature>() {
            Ok(signature) => Ok(Self::Parsed(signature.get().0)),
            Err(_) => Bytes::of("signature", &object).map(Self::Bare),
        }
    }
}
