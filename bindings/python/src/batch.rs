//! Verifying many signatures at once.

use crate::arguments::{Bytes, collect};
use crate::errors::InvalidSignature;
use crate::public_key::{PreparedKey, PublicKey};
use crate::signature::Claimed;
use pyo3::{prelude::*, types::PyTuple};
use qdsa::any::{self, VerifyingView, batch};

#[derive(FromPyObject)]
enum Key {
    PreparedKey(Py<PreparedKey>),
    PublicKey(Py<PublicKey>),
}

impl Key {
    fn public(&self) -> &any::PublicKey {
        match self {
            Self::PreparedKey(key) => key.get().0.public_key(),
            Self::PublicKey(key) => &key.get().0,
        }
    }

    fn view(&self, context: Option<&[u8]>) -> VerifyingView<'_> {
        match (self, context) {
            (Self::PreparedKey(key), Some(context)) => key.get().0.in_context(context),
            (Self::PreparedKey(key), None) => (&key.get().0).into(),
            (Self::PublicKey(key), Some(context)) => key.get().0.in_context(context),
            (Self::PublicKey(key), None) => (&key.get().0).into(),
        }
    }
}

/// The indices of the items that do not verify, in order.
fn failures(items: &[(Key, Claimed, Bytes)], context: Option<&[u8]>) -> Vec<usize> {
    // A run of items under one key hashes the context once.
    let runs = items.chunk_by(|(a, ..), (b, ..)| std::ptr::eq(a.public(), b.public()));
    let views = runs.flat_map(|run| std::iter::repeat_n(run[0].0.view(context), run.len()));
    let parsed: Vec<_> = items
        .iter()
        .zip(views)
        .map(|((key, signature, message), view)| {
            Some((view, &**message, signature.on(key.public().curve()).ok()?))
        })
        .collect();
    let claims =
        parsed.iter().flatten().map(|(view, message, signature)| (view, *message, signature));
    let mut verdicts = batch::verify(&claims.collect::<Vec<_>>()).into_iter();
    let fails = |&index: &usize| parsed[index].is_none() || verdicts.next() != Some(Ok(()));
    (0..items.len()).filter(fails).collect()
}

/// Verifies each `(key, signature, message)`. If any fails it raises `InvalidSignature`, whose
/// `indices` are those of the items that failed; the others are valid.
#[pyfunction]
#[pyo3(signature = (items, *, context = None))]
pub fn verify_batch(items: &Bound<'_, PyAny>, context: Option<Bytes>) -> PyResult<()> {
    let py = items.py();
    let items = collect(items)?;
    let failed = py.detach(|| failures(&items, context.as_deref()));
    if failed.is_empty() {
        return Ok(());
    }
    let text = format!("{} of {} signatures do not verify", failed.len(), items.len());
    let error = InvalidSignature::new_err(text);
    error.value(py).setattr("indices", PyTuple::new(py, failed)?)?;
    Err(error)
}
