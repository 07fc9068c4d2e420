//! Public keys, and verification.

use crate::arguments::{Bytes, Contents, curve_named, on_bytes};
use crate::errors::{raise, refuse};
use crate::signature::Claimed;
use pyo3::prelude::*;
use pyo3::types::PyType;
use qdsa::file::{self, Kind, ProtectedKey};
use qdsa::{any, x25519};

/// The body of `verify`, for both kinds of key.
macro_rules! verify {
    ($key:expr, $py:ident, $signature:ident, $message:ident, $context:ident) => {{
        let signature = $signature.on($key.curve()).map_err(refuse)?;
        let verify = || match &$context {
            None => $key.verify(&$message, &signature),
            Some(context) => $key.verify_with_context(context, &$message, &signature),
        };
        on_bytes($py, $message.len(), verify).map_err(refuse)
    }};
}

/// A checked public key. `bytes()` gives its bytes, and `str()` the line that the command reads.
#[pyclass(module = "qdsa", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PublicKey(pub any::PublicKey);

#[pymethods]
impl PublicKey {
    /// Parses bare bytes.
    #[staticmethod]
    #[pyo3(signature = (data, curve = "gaudry-schost"))]
    fn from_bytes(data: Bytes, curve: &str) -> PyResult<Self> {
        any::PublicKey::from_bytes(curve_named(curve)?, &data).map(Self).map_err(raise)
    }

    /// Takes the 32 bytes of any X25519 software's public key, as RFC 7748 says.
    #[staticmethod]
    fn from_x25519_bytes(data: Bytes) -> PyResult<Self> {
        x25519::PublicKey::from_x25519_bytes(&data).map(|key| Self(key.into())).map_err(raise)
    }

    /// Parses the contents of a public key's file, or of a protected secret key's.
    #[staticmethod]
    fn from_file_bytes(contents: Contents) -> PyResult<Self> {
        let key =
            any::PublicKey::from_file_bytes(&contents.0).or_else(|error| {
                match file::identify(&contents.0) {
                    Ok(header) if header.kind == Kind::ProtectedKey => {
                        ProtectedKey::from_file_bytes(&contents.0)?.public_key()
                    }
                    _ => Err(error),
                }
            });
        key.map(Self).map_err(raise)
    }

    /// The name of its curve.
    #[getter]
    fn curve(&self) -> &'static str {
        self.0.curve().name()
    }

    /// 32 hex digits that name the key and its curve.
    fn fingerprint(&self) -> String {
        self.0.fingerprint().to_string()
    }

    /// Raises `InvalidSignature` unless the signature is this key's on the message.
    #[pyo3(signature = (signature, message, *, context = None))]
    fn verify(
        &self,
        py: Python<'_>,
        signature: Claimed,
        message: Bytes,
        context: Option<Bytes>,
    ) -> PyResult<()> {
        verify!(self.0, py, signature, message, context)
    }

    /// Raises `InvalidSignature` unless the signature is this key's on the SHA-256 digest.
    #[pyo3(signature = (signature, digest, *, context = Bytes::empty()))]
    fn verify_sha256(&self, signature: Claimed, digest: Bytes, context: Bytes) -> PyResult<()> {
        let signature = signature.on(self.0.curve()).map_err(refuse)?;
        self.0.verify_sha256(&context, digest.as_array()?, &signature).map_err(refuse)
    }

    /// Builds a table of up to 64 KiB, for a key that will verify many signatures.
    fn prepare(&self, py: Python<'_>) -> PreparedKey {
        PreparedKey(py.detach(|| self.0.prepare()))
    }

    /// Encrypts to this key's owner, by HPKE. `open` needs the same `info` and `aad`.
    #[pyo3(signature = (plaintext, *, info = Bytes::empty(), aad = Bytes::empty()))]
    fn seal(&self, py: Python<'_>, plaintext: Bytes, info: Bytes, aad: Bytes) -> PyResult<Vec<u8>> {
        let seal = || any::hpke::seal(&self.0, &info, &aad, &plaintext);
        on_bytes(py, plaintext.len() + aad.len(), seal).map_err(raise)
    }

    fn __bytes__(&self) -> &[u8] {
        self.0.as_bytes()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<qdsa.PublicKey {} {:x}>", self.curve(), self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((PyType::new::<Self>(py).getattr("from_file_bytes")?, (self.__str__(),)))
    }
}

/// A public key with a table, under which verification is faster and has the same verdict.
#[pyclass(module = "qdsa", frozen)]
pub struct PreparedKey(pub any::PreparedKey);

#[pymethods]
impl PreparedKey {
    /// The name of its curve.
    #[getter]
    fn curve(&self) -> &'static str {
        self.0.curve().name()
    }

    /// The key without its table.
    fn public_key(&self) -> PublicKey {
        PublicKey(*self.0.public_key())
    }

    /// As `PublicKey.verify`.
    #[pyo3(signature = (signature, message, *, context = None))]
    fn verify(
        &self,
        py: Python<'_>,
        signature: Claimed,
        message: Bytes,
        context: Option<Bytes>,
    ) -> PyResult<()> {
        verify!(self.0, py, signature, message, context)
    }

    /// As `PublicKey.verify_sha256`.
    #[pyo3(signature = (signature, digest, *, context = Bytes::empty()))]
    fn verify_sha256(&self, signature: Claimed, digest: Bytes, context: Bytes) -> PyResult<()> {
        let signature = signature.on(self.0.curve()).map_err(refuse)?;
        self.0.verify_sha256(&context, digest.as_array()?, &signature).map_err(refuse)
    }

    fn __repr__(&self) -> String {
        format!("<qdsa.PreparedKey {} {:x}>", self.curve(), self.0.public_key())
    }
}
