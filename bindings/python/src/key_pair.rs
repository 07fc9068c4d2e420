//! Secret keys.

use crate::arguments::{Aad, Contents, Context, CurveName, Digest, Info, Label, Master, Message};
use crate::arguments::{Password, PrivateKey, Sealed, Seed, array};
use crate::memory::to_python;
use crate::{batch, errors::raise, peer::shared_secret, pieces::on_bytes};
use crate::{public_key::PublicKey, signature::Signature};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};
use qdsa::file::ProtectedKey;
use qdsa::{Error, SysRng, any};

/// A secret key that signs, agrees and opens. Only `to_file_bytes` gives the secret out.
#[pyclass(module = "qdsa", frozen, eq)]
#[derive(PartialEq)]
pub struct KeyPair(any::KeyPair);

impl KeyPair {
    fn view(&self, context: Option<&[u8]>) -> any::SigningView<'_> {
        context.map_or_else(|| (&self.0).into(), |context| self.0.in_context(context))
    }
}

#[pymethods]
impl KeyPair {
    /// A fresh key from the operating system's generator.
    #[staticmethod]
    #[pyo3(signature = (curve = CurveName::DEFAULT), text_signature = "(curve='gaudry-schost')")]
    fn generate(curve: CurveName) -> PyResult<Self> {
        any::KeyPair::generate(curve.0).map(Self).map_err(raise)
    }

    /// The key of 32 secret, uniformly random bytes. A seed serves one key.
    #[staticmethod]
    #[pyo3(signature = (seed, curve = CurveName::DEFAULT))]
    #[pyo3(text_signature = "(seed, curve='gaudry-schost')")]
    fn from_seed(seed: Seed, curve: CurveName) -> PyResult<Self> {
        Ok(Self(any::KeyPair::from_seed(curve.0, array("seed", &seed)?)))
    }

    /// The key that 32 secret, uniformly random bytes have for this label and curve. Keys for
    /// other labels or curves are unrelated.
    #[staticmethod]
    #[pyo3(signature = (master, label, curve = CurveName::DEFAULT))]
    #[pyo3(text_signature = "(master, label, curve='gaudry-schost')")]
    fn derive(master: Master, label: Label, curve: CurveName) -> PyResult<Self> {
        Ok(Self(any::KeyPair::derive(curve.0, array("master", &master)?, &label)))
    }

    /// An existing X25519 private key, which keeps its public key.
    #[staticmethod]
    fn from_x25519_bytes(private_key: PrivateKey) -> PyResult<Self> {
        Ok(Self(any::KeyPair::from_x25519_bytes(array("private_key", &private_key)?)))
    }

    /// Parses the contents of a secret key's file, with its password if it is protected.
    #[staticmethod]
    #[pyo3(signature = (contents, password = None))]
    fn from_file_bytes(
        py: Python<'_>,
        contents: Contents,
        password: Option<Password>,
    ) -> PyResult<Self> {
        let key = match (any::KeyPair::from_file_bytes(&contents.0), password) {
            (Ok(_), Some(_)) => {
                return Err(PyTypeError::new_err("a password was given, but the key has none"));
            }
            (Err(Error::PasswordNeeded), Some(password)) => {
                py.detach(|| ProtectedKey::from_file_bytes(&contents.0)?.unlock(&password))
            }
            (key, _) => key,
        };
        key.map(Self).map_err(raise)
    }

    /// The contents of a file for the command: **secret**, unless a password protects them.
    #[pyo3(signature = (password = None))]
    fn to_file_bytes<'py>(
        &self,
        py: Python<'py>,
        password: Option<Password>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let line = match password {
            None => self.0.to_secret_text(),
            Some(password) => {
                py.detach(|| self.0.protect(&password)).map_err(raise)?.to_string().into()
            }
        };
        PyBytes::new_with(py, line.len() + 1, |contents| {
            contents[..line.len()].copy_from_slice(line.as_bytes());
            contents[line.len()] = b'\n';
            Ok(())
        })
    }

    /// The name of its curve.
    #[getter]
    fn curve(&self) -> &'static str {
        self.0.curve().name()
    }

    /// The public key, for verifying, agreeing and sealing.
    fn public_key(&self) -> PublicKey {
        PublicKey(*self.0.public_key())
    }

    /// Signs a message, for the one purpose that `context` names if there is one. With `hedged`,
    /// fresh randomness is mixed into the nonce, against fault attacks.
    #[pyo3(signature = (message, *, context = None, hedged = false))]
    fn sign(
        &self,
        py: Python<'_>,
        message: Message,
        context: Option<Context>,
        hedged: bool,
    ) -> PyResult<Signature> {
        let sign = || match (&context, hedged) {
            (Some(context), false) => Ok(self.0.sign_with_context(context, &message)),
            (None, false) => Ok(self.0.sign(&message)),
            (_, true) => self.view(context.as_deref()).sign_hedged(&mut SysRng, &message),
        };
        on_bytes(py, message.len(), sign).map(Signature).map_err(raise)
    }

    /// Signs a message by its SHA-256 digest.
    #[pyo3(signature = (digest, *, context = Context::default(), hedged = false))]
    fn sign_sha256(&self, digest: Digest, context: Context, hedged: bool) -> PyResult<Signature> {
        let signature = if hedged {
            self.0
                .for_sha256(&context)
                .sign_hedged(&mut SysRng, array("digest", &digest)?)
                .map_err(raise)?
        } else {
            self.0.sign_sha256(&context, array("digest", &digest)?)
        };
        Ok(Signature(signature))
    }

    /// `sign` of each message, faster.
    #[pyo3(signature = (messages, *, context = None))]
    fn sign_batch<'py>(
        &self,
        messages: &Bound<'py, PyAny>,
        context: Option<Context>,
    ) -> PyResult<Bound<'py, PyList>> {
        batch::sign(&self.view(context.as_deref()), messages)
    }

    /// Agrees with a peer, and derives a key of `length` bytes. Let `context` name the application
    /// and hold both public keys.
    #[pyo3(signature = (peer, context, length = 32))]
    fn agree<'py>(
        &self,
        py: Python<'py>,
        peer: &Bound<'py, PyAny>,
        context: Context,
        length: u16,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let shared = shared_secret(&self.0, peer)?;
        PyBytes::new_with(py, length.into(), |key| {
            shared.derive_key(&context, key);
            Ok(())
        })
    }

    /// The raw shared secret, which on `curve25519` is that of X25519. It is not uniform, so it is
    /// for a protocol that hashes it; `agree` gives a key.
    fn exchange<'py>(&self, peer: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyBytes>> {
        to_python(peer.py(), shared_secret(&self.0, peer)?.as_bytes())
    }

    /// The plaintext of a message sealed to this key, or else `DecryptionError`.
    #[pyo3(signature = (sealed, *, info = Info::default(), aad = Aad::default()))]
    fn open<'py>(
        &self,
        py: Python<'py>,
        sealed: Sealed,
        info: Info,
        aad: Aad,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let length = sealed.len() + info.len() + aad.len();
        let plaintext = on_bytes(py, length, || any::hpke::open(&self.0, &info, &aad, &sealed));
        // It may be a copy, which need not lie beside two of the plaintext.
        drop(sealed);
        to_python(py, &plaintext.map_err(raise)?)
    }

    fn __repr__(&self) -> String {
        format!("<qdsa.KeyPair {} {}>", self.curve(), self.0.public_key().fingerprint())
    }

    fn __reduce__(&self) -> PyResult<()> {
        Err(PyTypeError::new_err("a secret key is not pickled: use to_file_bytes"))
    }

    fn __copy__(this: Py<Self>) -> Py<Self> {
        this
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(this: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        this
    }
}
