//! Verifying under a public or prepared key, whole or in pieces.

use crate::arguments::{Context, Digest, array, wrong_type};
use crate::errors::{InvalidSignature, refuse};
use crate::pieces::{Source, on_bytes};
use crate::public_key::{PreparedKey, PublicKey};
use crate::signature::Claimed;
use pyo3::prelude::*;
use qdsa::any::{self, VerifyingView};
use qdsa::{Error, for_bindings::Challenge};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub enum Key {
    Prepared(Py<PreparedKey>),
    Public(Py<PublicKey>),
}

impl<'py> FromPyObject<'_, 'py> for Key {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if let Ok(key) = object.cast::<PreparedKey>() {
            return Ok(Self::Prepared(key.to_owned().unbind()));
        }
        let wrong = |_| wrong_type("key", "a PublicKey or a PreparedKey", &object);
        Ok(Self::Public(object.cast::<PublicKey>().map_err(wrong)?.to_owned().unbind()))
    }
}

impl Key {
    pub fn public(&self) -> &any::PublicKey {
        match self {
            Self::Prepared(key) => key.get().0.public_key(),
            Self::Public(key) => &key.get().0,
        }
    }

    pub fn view(&self, context: Option<&[u8]>) -> VerifyingView<'_> {
        match (self, context) {
            (Self::Prepared(key), Some(context)) => key.get().0.in_context(context),
            (Self::Prepared(key), None) => (&key.get().0).into(),
            (Self::Public(key), Some(context)) => key.get().0.in_context(context),
            (Self::Public(key), None) => (&key.get().0).into(),
        }
    }

    /// The outer error is Python's, such as an interrupt, and the inner result is the verdict.
    pub fn verdict(
        &self,
        py: Python<'_>,
        signature: any::Signature,
        message: &Source<'_>,
        context: Option<&[u8]>,
    ) -> PyResult<Result<(), Error>> {
        let view = self.view(context);
        if let Source::Short(message) = message {
            return Ok(on_bytes(py, message.len(), || view.verify(message, &signature)));
        }
        let mut challenge = Challenge::new(&view, signature);
        message.read(py, |piece| challenge.update(piece))?;
        Ok(challenge.finish(&view))
    }

    pub fn verify(
        &self,
        signature: Claimed,
        message: &Bound<'_, PyAny>,
        context: Option<Context>,
    ) -> PyResult<()> {
        let source = Source::of("message", message)?;
        let signature = signature.on(self.public().curve()).map_err(refuse)?;
        self.verdict(message.py(), signature, &source, context.as_deref())?.map_err(refuse)
    }

    pub fn verify_sha256(
        &self,
        signature: Claimed,
        digest: Digest,
        context: Context,
    ) -> PyResult<()> {
        let signature = signature.on(self.public().curve()).map_err(refuse)?;
        let view = match self {
            Self::Prepared(key) => key.get().0.for_sha256(&context),
            Self::Public(key) => key.get().0.for_sha256(&context),
        };
        view.verify(array("digest", &digest)?, &signature).map_err(refuse)
    }

    pub fn verifier(self, signature: Claimed, context: Option<Context>) -> PyResult<Verifier> {
        let signature = signature.on(self.public().curve()).map_err(refuse)?;
        let challenge = Challenge::new(&self.view(context.as_deref()), signature);
        Ok(Verifier { key: self, state: Mutex::new(State::Ready(Box::new(challenge))) })
    }
}

enum State {
    Ready(Box<Challenge<any::Curve>>),
    /// A call has the challenge, and gives it back only if it succeeds.
    Lent,
    Over,
}

/// A verification under way. Trust none of the message until `finish` has returned.
#[pyclass(module = "qdsa", frozen)]
pub struct Verifier {
    key: Key,
    state: Mutex<State>,
}

impl Verifier {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take(&self) -> PyResult<Box<Challenge<any::Curve>>> {
        let mut state = self.state();
        if let State::Ready(challenge) = std::mem::replace(&mut *state, State::Lent) {
            return Ok(challenge);
        }
        *state = State::Over;
        Err(InvalidSignature::new_err("the verifier has finished, failed, or is in use elsewhere"))
    }
}

#[pymethods]
impl Verifier {
    /// Takes the next piece of the message. If this raises, so does `finish`.
    fn update(&self, data: &Bound<'_, PyAny>) -> PyResult<()> {
        let mut challenge = self.take()?;
        Source::of("data", data)?.read(data.py(), |piece| challenge.update(piece))?;
        let mut state = self.state();
        if let State::Lent = *state {
            *state = State::Ready(challenge);
        }
        Ok(())
    }

    /// Raises `InvalidSignature` unless the signature is the key's on all the pieces, end to end.
    fn finish(&self) -> PyResult<()> {
        self.take()?.finish(&self.key.view(None)).map_err(refuse)
    }
}
