//! The sponge of microcontrollers: the 200 bytes of the Keccak state are its only buffer.

use kummer_field::mcu::KeccakState;
use zeroize::Zeroize;

/// The bytes absorbed or squeezed between two permutations.
const RATE: usize = 168;

#[derive(Clone)]
pub(crate) struct Shake {
    state: KeccakState,
    /// The bytes absorbed since the last permutation: always under the rate.
    position: usize,
}

#[inline(always)]
fn bytes_of(state: &mut KeccakState) -> &mut [u8] {
    state.0.as_flattened_mut().as_flattened_mut()
}

/// Adds `bytes` from `position` on. They end within the rate.
#[inline(never)]
fn add(state: &mut KeccakState, position: usize, bytes: &[u8]) {
    let own = bytes_of(state).get_mut(position..).unwrap_or_default();
    for (own, byte) in own.iter_mut().zip(bytes) {
        *own ^= byte;
    }
}

#[inline(never)]
fn wipe(state: &mut KeccakState) {
    bytes_of(state).iter_mut().zeroize();
}

impl Shake {
    #[inline(always)]
    pub(crate) const fn new() -> Self {
        // As a constant it is written in place; as an expression, built aside and copied.
        Self { state: const { KeccakState([[[0; 8]; 5]; 5]) }, position: 0 }
    }

    #[inline(never)]
    pub(crate) fn absorb(&mut self, mut bytes: &[u8]) {
        while let Some((block, rest)) = bytes.split_at_checked(RATE - self.position) {
            add(&mut self.state, self.position, block);
            self.state.permute();
            (self.position, bytes) = (0, rest);
        }
        add(&mut self.state, self.position, bytes);
        self.position += bytes.len();
    }

    #[inline(never)]
    fn pad(&mut self) {
        add(&mut self.state, self.position, &[0x1F]);
        add(&mut self.state, RATE - 1, &[0x80]);
    }

    /// Ends the input and fills `output`. The sponge is of no further use.
    #[inline]
    pub(crate) fn squeeze(&mut self, output: &mut [u8]) {
        self.pad();
        for block in output.chunks_mut(RATE) {
            self.state.permute();
            crate::bytes::copy(block, bytes_of(&mut self.state));
        }
    }

    /// Ends the input and lends the digest in place to `reader`. The sponge is of no further use.
    #[inline(always)]
    pub(crate) fn finish<T>(&mut self, reader: impl FnOnce(&[u8; 64]) -> T) -> T {
        self.pad();
        self.state.permute();
        reader(&bytes_of(&mut self.state).as_chunks().0[0])
    }
}

impl Drop for Shake {
    #[inline]
    fn drop(&mut self) {
        wipe(&mut self.state);
    }
}
