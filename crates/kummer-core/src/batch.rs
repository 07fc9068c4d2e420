//! What every batch does.

use crate::MAX_BATCH;

/// The items and the outputs that have each other, in runs of at most [`MAX_BATCH`].
pub fn runs<'a, I, O>(
    items: &'a [I],
    outputs: &'a mut [O],
) -> impl Iterator<Item = (&'a [I], &'a mut [O])> {
    let count = items.len().min(outputs.len());
    items[..count].chunks(MAX_BATCH).zip(outputs[..count].chunks_mut(MAX_BATCH))
}
