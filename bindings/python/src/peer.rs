//! The other party of an agreement or a sealed message.

use crate::arguments::{Aad, Info, Plaintext, wrong_type};
use crate::errors::raise;
use crate::public_key::{PublicKey, Reduced, prepared_by};
use crate::{memory::to_python, pieces::on_bytes};
use pyo3::{prelude::*, types::PyBytes};
use qdsa::{Preparation, any};
use std::hash::{Hash, Hasher};

/// A public key with a table, with which agreeing and sealing are faster and give the same result.
#[pyclass(module = "qdsa", frozen, eq, hash)]
#[derive(PartialEq)]
pub struct PreparedPeer(pub any::PreparedPeer);

impl Hash for PreparedPeer {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.public_key().hash(state);
    }
}

#[pymethods]
impl PreparedPeer {
    /// The name of its curve.
    #[getter]
    fn curve(&self) -> &'static str {
        self.0.public_key().curve().name()
    }

    /// The key without its table.
    fn public_key(&self) -> PublicKey {
        PublicKey(self.0.public_key())
    }

    /// As `PublicKey.seal`.
    #[pyo3(signature = (plaintext, *, info = Info::default(), aad = Aad::default()))]
    fn seal<'py>(
        &self,
        py: Python<'py>,
        plaintext: Plaintext,
        info: Info,
        aad: Aad,
    ) -> PyResult<Bound<'py, PyBytes>> {
        seal(py, &self.0, plaintext, info, aad)
    }

    fn __repr__(&self) -> String {
        format!("<qdsa.PreparedPeer {} {:x}>", self.curve(), self.0.public_key())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        prepared_by(py, "prepare_for_agreement", self.public_key())
    }
}

pub fn seal<'py>(
    py: Python<'py>,
    receiver: &any::PublicKey<impl Preparation>,
    plaintext: Plaintext,
    info: Info,
    aad: Aad,
) -> PyResult<Bound<'py, PyBytes>> {
    let length = plaintext.len() + info.len() + aad.len();
    let sealed = on_bytes(py, length, || any::hpke::seal(receiver, &info, &aad, &plaintext));
    // It may be a copy, which need not lie beside two of the sealed message.
    drop(plaintext);
    to_python(py, &sealed.map_err(raise)?)
}

/// The secret that `key` shares with a `PublicKey` or a `PreparedPeer`.
pub fn shared_secret(key: &any::KeyPair, peer: &Bound<'_, PyAny>) -> PyResult<any::SharedSecret> {
    let shared = if let Ok(peer) = peer.cast::<PublicKey>() {
        key.diffie_hellman(&peer.get().0)
    } else if let Ok(peer) = peer.cast::<PreparedPeer>() {
        key.diffie_hellman(&peer.get().0)
    } else {
        return Err(wrong_type("peer", "a PublicKey or a PreparedPeer", peer));
    };
    shared.map_err(raise)
}
