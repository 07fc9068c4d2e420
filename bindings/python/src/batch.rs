//! Verifying many signatures at once.

use crate::arguments::{Bytes, collect};
use crate::errors::InvalidSignature;
use crate::public_key::{PreparedKey, PublicKey};
use crate::signature::Claimed;
use pyo3::{prelude::*, types::PyTuple};
use qdsa::any::batch;

#[derive(FromPyObject)]
enum Key {
    PreparedKey(Py<PreparedKey>),
    PublicKey(Py<PublicKey>),
}

/// The indices of the items that do not verify, in order.
fn failures(items: &[(Key, Claimed, Bytes)], context: Option<&[u8]>) -> Vec<usize> {
    let parse = |(key, signature, _): &(Key, Claimed, Bytes)| match key {
        Key::PreparedKey(key) => signature.on(key.get().0.curve()),
        Key::PublicKey(key) => signature.on(key.get().0.curve()),
    };
    let signatures: Vec<_> = items.iter().map(parse).collect();
    let (mut prepared, mut plain) = (Vec::new(), Vec::new());
    for ((key, _, message), signature) in items.iter().zip(&signatures) {
        match (key, signature) {
            (Key::PreparedKey(key), Ok(parsed)) => {
                prepared.push((&key.get().0, &**message, parsed))
            }
            (Key::PublicKey(key), Ok(parsed)) => plain.push((&key.get().0, &**message, parsed)),
            (_, Err(_)) => {}
        }
    }
    let [mut prepared, mut plain] = match context {
        None => [batch::verify_prepared(&prepared), batch::verify(&plain)],
        Some(context) => [
            batch::verify_prepared_with_context(context, &prepared),
            batch::verify_with_context(context, &plain),
        ],
    }
    .map(Vec::into_iter);
    let fails = |&index: &usize| match (&items[index].0, &signatures[index]) {
        (Key::PreparedKey(_), Ok(_)) => prepared.next() != Some(Ok(())),
        (Key::PublicKey(_), Ok(_)) => plain.next() != Some(Ok(())),
        (_, Err(_)) => true,
    };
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
