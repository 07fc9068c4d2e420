//! Public keys.

use crate::arguments::{Aad, Contents, Context, CurveName, Data, Digest, Info, Plaintext};
use crate::peer::{self, PreparedPeer};
use crate::verifying::{Key, Verifier};
use crate::{errors::raise, signature::Claimed};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};
use qdsa::file::{self, Kind, ProtectedKey};
use qdsa::{any, x25519};

/// A checked public key. `bytes()` gives its bytes, and `str()` the line that the command reads.
#[pyclass(module = "qdsa", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PublicKey(pub any::PublicKey);

#[pymethods]
impl PublicKey {
    /// Parses bare bytes, which do not tell their curve.
    #[staticmethod]
    fn from_bytes(data: Data, curve: CurveName) -> PyResult<Self> {
        any::PublicKey::from_bytes(curve.0, &data).map(Self).map_err(raise)
    }

    /// Takes the 32 bytes of any X25519 software's public key, as RFC 7748 says.
    #[staticmethod]
    fn from_x25519_bytes(data: Data) -> PyResult<Self> {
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
        this: Py<Self>,
        signature: Claimed,
        message: &Bound<'_, PyAny>,
        context: Option<Context>,
    ) -> PyResult<()> {
        Key::Public(this).verify(signature, message, context)
    }

    /// Raises `InvalidSignature` unless the signature is this key's on the SHA-256 digest.
    #[pyo3(signature = (signature, digest, *, context = Context::default()))]
    fn verify_sha256(
        this: Py<Self>,
        signature: Claimed,
        digest: Digest,
        context: Context,
    ) -> PyResult<()> {
        Key::Public(this).verify_sha256(signature, digest, context)
    }

    /// Begins to verify a message that comes in pieces.
    #[pyo3(signature = (signature, *, context = None))]
    fn verifier(
        this: Py<Self>,
        signature: Claimed,
        context: Option<Context>,
    ) -> PyResult<Verifier> {
        Key::Public(this).verifier(signature, context)
    }

    /// Builds a table of up to 64 KiB, for a key that will verify many signatures.
    fn prepare(&self, py: Python<'_>) -> PreparedKey {
        PreparedKey(py.detach(|| self.0.prepare()))
    }

    /// Builds a table of up to 64 KiB, for a peer that you will agree with or seal to many times.
    fn prepare_for_agreement(&self, py: Python<'_>) -> PreparedPeer {
        PreparedPeer(py.detach(|| self.0.prepare_for_agreement()))
    }

    /// Encrypts to this key's owner, by HPKE. `open` needs the same `info` and `aad`.
    #[pyo3(signature = (plaintext, *, info = Info::default(), aad = Aad::default()))]
    fn seal<'py>(
        &self,
        py: Python<'py>,
        plaintext: Plaintext,
        info: Info,
        aad: Aad,
    ) -> PyResult<Bound<'py, PyBytes>> {
        peer::seal(py, &self.0, plaintext, info, aad)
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
#[pyclass(module = "qdsa", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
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
        this: Py<Self>,
        signature: Claimed,
        message: &Bound<'_, PyAny>,
        context: Option<Context>,
    ) -> PyResult<()> {
        Key::Prepared(this).verify(signature, message, context)
    }

    /// As `PublicKey.verify_sha256`.
    #[pyo3(signature = (signature, digest, *, context = Context::default()))]
    fn verify_sha256(
        this: Py<Self>,
        signature: Claimed,
        digest: Digest,
        context: Context,
    ) -> PyResult<()> {
        Key::Prepared(this).verify_sha256(signature, digest, context)
    }

    /// As `PublicKey.verifier`.
    #[pyo3(signature = (signature, *, context = None))]
    fn verifier(
        this: Py<Self>,
        signature: Claimed,
        context: Option<Context>,
    ) -> PyResult<Verifier> {
        Key::Prepared(this).verifier(signature, context)
    }

    fn __repr__(&self) -> String {
        format!("<qdsa.PreparedKey {} {:x}>", self.curve(), self.0.public_key())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        prepared_by(py, "prepare", self.public_key())
    }
}

pub type Reduced<'py> = (Bound<'py, PyAny>, (PublicKey,));

/// A pickle holds only the key. Its table is built again, so none is ever taken on trust.
pub fn prepared_by<'py>(py: Python<'py>, method: &str, key: PublicKey) -> PyResult<Reduced<'py>> {
    Ok((PyType::new::<PublicKey>(py).getattr(method)?, (key,)))
}

/// The different public keys in the contents of a file that has nothing else but `#` comments.
#[pyfunction]
pub fn read_ring(py: Python<'_>, contents: Contents) -> PyResult<Vec<PublicKey>> {
    let ring = py.detach(|| file::read_ring(&contents.0)).map_err(raise)?;
    Ok(ring.into_iter().map(PublicKey).collect())
}
