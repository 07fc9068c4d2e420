//! The sponge of larger machines, on the `keccak` crate's permutation. Its state is in the open, so
//! that several sponges can be permuted together.

use keccak::{Keccak, State1600};
use kummer_field::guard::Wiped;

/// The bytes absorbed or squeezed between two permutations.
pub(super) const RATE: usize = 168;

#[derive(Clone)]
pub(crate) struct Shake {
    pub(super) state: State1600,
    /// The bytes absorbed since the last permutation: always under the rate.
    pub(super) position: usize,
}

#[inline(never)]
pub(super) fn permute(state: &mut State1600) {
    #[cfg(target_pointer_width = "64")]
    if kummer_field::keccak::permute_if_light(state) {
        return;
    }
    Keccak::new().with_f1600(|permute| permute(state));
}

/// Adds `bytes` from `position` on. They end within the rate.
#[inline(never)]
pub(super) fn add(state: &mut State1600, position: usize, bytes: &[u8]) {
    let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
    let (head, rest) = bytes.split_at(bytes.len().min(position.wrapping_neg() % 8));
    let ((whole, tail), first) = (rest.as_chunks(), position.div_ceil(8));
    state[position / 8] ^= word(head) << (position % 8 * 8);
    for (own, bytes) in state[first..].iter_mut().zip(whole) {
        *own ^= u64::from_le_bytes(*bytes);
    }
    state[first + whole.len()] ^= word(tail);
}

/// Adds a whole block. Its length is known, so this needs no loop.
#[inline]
pub(super) fn add_whole(state: &mut State1600, block: &[u8; RATE]) {
    for (own, bytes) in state.iter_mut().zip(block.as_chunks().0) {
        *own ^= u64::from_le_bytes(*bytes);
    }
}

/// Ends an input that reaches to `position`.
#[inline]
pub(super) fn pad(state: &mut State1600, position: usize) {
    state[position / 8] ^= 0x1F << (position % 8 * 8);
    state[RATE / 8 - 1] ^= 1 << 63;
}

/// Fills `output`, which is no longer than the rate.
#[inline]
pub(super) fn read(state: &State1600, output: &mut [u8]) {
    let (whole, tail) = output.as_chunks_mut();
    for (bytes, word) in whole.iter_mut().zip(state) {
        // Else the loop becomes `memcpy`, which has wide vectors.
        *bytes = core::hint::black_box(*word).to_le_bytes();
    }
    crate::bytes::copy(tail, &state[whole.len()].to_le_bytes());
}

impl Shake {
    #[inline]
    pub(crate) fn new() -> Self {
        Self { state: [0; 25], position: 0 }
    }

    #[inline(never)]
    pub(crate) fn absorb(&mut self, mut bytes: &[u8]) {
        while let Some((block, rest)) = bytes.split_at_checked(RATE - self.position) {
            match block.try_into() {
                Ok(whole) => add_whole(&mut self.state, whole),
                Err(_) => add(&mut self.state, self.position, block),
            }
            permute(&mut self.state);
            (self.position, bytes) = (0, rest);
        }
        add(&mut self.state, self.position, bytes);
        self.position += bytes.len();
    }

    /// Ends the input and fills `output`. The sponge is of no further use.
    #[inline(never)]
    pub(crate) fn squeeze(&mut self, output: &mut [u8]) {
        pad(&mut self.state, self.position);
        for block in output.chunks_mut(RATE) {
            permute(&mut self.state);
            read(&self.state, block);
        }
    }

    /// Ends the input and lends the digest to `reader`. The sponge is of no further use.
    #[inline]
    pub(crate) fn finish<T>(&mut self, reader: impl FnOnce(&[u8; 64]) -> T) -> T {
        // `Zeroizing` would wipe it a byte at a time.
        let mut digest = Wiped::new([0; 64]);
        self.squeeze(&mut *digest);
        reader(&digest)
    }
}

impl Drop for Shake {
    #[inline]
    fn drop(&mut self) {
        self.state = [0; 25];
        zeroize::optimization_barrier(&self.state);
    }
}
