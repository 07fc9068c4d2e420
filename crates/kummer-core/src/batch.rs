//! What every batch does: it is cut into runs, and each run into vectors.

use kummer_field::{backend::Engine, dispatch, outline};

/// The most items that a batch method works on at once.
pub const MAX_BATCH: usize = 64;

/// The fewest items that repay what a batch does once: it sets up its arrays, and wipes more stack.
pub const MIN_BATCH: usize = 4;

/// How many of `count` items, each of which needs a ladder, should run as a batch. The others are
/// quicker in single calls, since they would leave too many lanes of a vector idle.
#[inline]
pub fn worth_a_batch(count: usize) -> usize {
    // Four lanes take the time of over three single ladders, and eight that of up to five.
    in_full_vectors(count, 5)
}

/// [`worth_a_batch`] for items that need only combs. Those fill the lanes even in a single call.
#[inline]
pub fn worth_a_batch_of_combs(count: usize) -> usize {
    in_full_vectors(count, 7)
}

/// The items that fill vectors, and those left over too if they are at least `fewest`.
#[inline]
fn in_full_vectors(count: usize, fewest: usize) -> usize {
    fn lanes<E: Engine>(_: E) -> usize {
        E::PRODUCT_LANES
    }
    if count < MIN_BATCH {
        return 0;
    }
    let left_over = count & (dispatch!(|engine| lanes(engine)) - 1);
    if left_over < fewest { count - left_over } else { count }
}

/// The items and the outputs that have each other, in runs of at most [`MAX_BATCH`].
pub fn runs<'a, I, O>(
    items: &'a [I],
    outputs: &'a mut [O],
) -> impl Iterator<Item = (&'a [I], &'a mut [O])> {
    let (mut items, mut outputs) = (items, outputs);
    core::iter::from_fn(move || {
        let count = items.len().min(outputs.len()).min(MAX_BATCH);
        let run = (items.split_off(..count)?, outputs.split_off_mut(..count)?);
        kummer_field::backend::pace::expect(count);
        (count > 0).then_some(run)
    })
}

/// Fills `results` a vector of `lanes` at a time, by `together`. Fewer than `fewest` items are
/// quicker `alone`. Both get the index of their first item.
pub fn in_lanes<T>(
    results: &mut [T],
    (lanes, fewest): (usize, usize),
    mut together: impl FnMut(usize, &mut [T]),
    mut alone: impl FnMut(usize, &mut T),
) {
    let mut first = 0;
    while first < results.len() {
        let count = lanes.min(results.len() - first);
        if count >= fewest {
            // In a frame of its own, for which a single item does not pay.
            outline!((), together(first, &mut results[first..][..count]));
            first += count;
        } else {
            alone(first, &mut results[first]);
            first += 1;
        }
    }
}
