//! Batches. Each is done in rounds, so that it holds few items at once and hears Ctrl-C between them.

use crate::arguments::{Bytes, Context};
use crate::errors::{InvalidSignature, raise};
use crate::pieces::{PIECE, Source, in_pieces};
use crate::signature::{Claimed, Signature};
use crate::verifying::Key;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use qdsa::any::{self, SigningView, batch};
use std::time::{Duration, Instant};

/// Items that wait for their round.
struct Round<T> {
    items: Vec<T>,
    bytes: usize,
    /// How many items fill it. That depends on the curve and the CPU, so it follows the clock.
    size: usize,
}

impl<T: Sync> Round<T> {
    /// Shorter rounds would spend their time in taking the lock back from a busy thread.
    const TIME: Duration = Duration::from_millis(30);

    fn new() -> Self {
        Self { items: Vec::new(), bytes: 0, size: 256 }
    }

    /// Says whether the round is now full.
    fn add(&mut self, item: T, bytes: usize) -> bool {
        self.items.push(item);
        self.bytes += bytes;
        self.items.len() >= self.size || self.bytes >= PIECE
    }

    fn run<R: Send>(&mut self, py: Python<'_>, work: impl Send + FnOnce(&[T]) -> R) -> PyResult<R> {
        let (result, time) = py.detach(|| {
            let start = Instant::now();
            (work(&self.items), start.elapsed())
        });
        if time > Self::TIME {
            self.size = (self.size / 2).max(64);
        } else if time < Self::TIME / 3 && self.items.len() >= self.size {
            self.size = (self.size * 2).min(1024);
        }
        self.items.clear();
        self.bytes = 0;
        py.check_signals().map(|()| result)
    }
}

pub fn sign<'py>(
    view: &SigningView<'_>,
    messages: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyList>> {
    let py = messages.py();
    let (signatures, mut round) = (PyList::empty(py), Round::<Bytes>::new());
    let run = |round: &mut Round<Bytes>| {
        let made = round.run(py, |messages| {
            batch::sign(view, &messages.iter().map(|message| &**message).collect::<Vec<_>>())
        })?;
        made.into_iter().try_for_each(|signature| signatures.append(Signature(signature)))
    };
    for message in messages.try_iter()? {
        let message = Bytes::of("each message", &message?)?;
        let length = message.len();
        if length > PIECE {
            run(&mut round)?;
            let mut first = view.signer();
            in_pieces(py, &message, |piece| first.update(piece))?;
            let mut second = first.second_pass();
            in_pieces(py, &message, |piece| second.update(piece))?;
            signatures.append(Signature(second.finish().map_err(raise)?))?;
        } else if round.add(message, length) {
            run(&mut round)?;
        }
    }
    run(&mut round).map(|()| signatures)
}

struct Claim {
    index: usize,
    key: Key,
    signature: any::Signature,
    message: Bytes,
}

/// The indices of the claims that do not hold.
fn failures(claims: &[Claim], context: Option<&[u8]>) -> Vec<usize> {
    // A run of items under one key hashes the context once.
    let runs = claims.chunk_by(|a, b| std::ptr::eq(a.key.public(), b.key.public()));
    let views: Vec<_> =
        runs.flat_map(|run| std::iter::repeat_n(run[0].key.view(context), run.len())).collect();
    let items = claims.iter().zip(&views).map(|(it, view)| (view, &*it.message, &it.signature));
    let verdicts = batch::verify(&items.collect::<Vec<_>>());
    claims
        .iter()
        .zip(verdicts)
        .filter_map(|(it, verdict)| verdict.err().map(|_| it.index))
        .collect()
}

/// Verifies each `(key, signature, message)`. If any fails it raises `InvalidSignature`, whose
/// `indices` are those of the items that failed; the others are valid.
#[pyfunction]
#[pyo3(signature = (items, *, context = None))]
pub fn verify_batch(items: &Bound<'_, PyAny>, context: Option<Context>) -> PyResult<()> {
    let (py, context) = (items.py(), context.as_deref());
    let (failed, mut round, mut count) = (PyList::empty(py), Round::new(), 0);
    let run = |round: &mut Round<Claim>| {
        let indices = round.run(py, |claims| failures(claims, context))?;
        indices.into_iter().try_for_each(|index| failed.append(index))
    };
    for (index, item) in items.try_iter()?.enumerate() {
        count += 1;
        let (key, signature, message): (Key, Claimed, Bound<'_, PyAny>) = item?.extract()?;
        let holds = match (signature.on(key.public().curve()), Source::of("message", &message)?) {
            (Err(_), _) => false,
            (Ok(signature), Source::Short(message)) => {
                let bytes = message.len() + context.map_or(0, <[u8]>::len);
                if round.add(Claim { index, key, signature, message }, bytes) {
                    run(&mut round)?;
                }
                continue;
            }
            (Ok(signature), long) => key.verdict(py, signature, &long, context)?.is_ok(),
        };
        if !holds {
            failed.append(index)?;
        }
        py.check_signals()?;
    }
    run(&mut round)?;
    if failed.is_empty() {
        return Ok(());
    }
    failed.sort()?;
    let text = format!("{} of {count} signatures do not verify", failed.len());
    let error = InvalidSignature::new_err(text);
    error.value(py).setattr("indices", py.get_type::<PyTuple>().call1((failed,))?)?;
    Err(error)
}
