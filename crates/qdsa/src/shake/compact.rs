//! The state as bytes, for the small permutation of microcontrollers. It lends a digest in place.

use super::{Digest, State};
use kummer_field::mcu::KeccakState;
use zeroize::Zeroize;

#[inline(always)]
fn bytes_of(state: &mut KeccakState) -> &mut [u8] {
    state.0.as_flattened_mut().as_flattened_mut()
}

impl State for KeccakState {
    const ZERO: Self = Self([[[0; 8]; 5]; 5]);

    #[inline(never)]
    fn add(&mut self, position: usize, bytes: &[u8]) {
        let own = bytes_of(self).get_mut(position..).unwrap_or_default();
        for (own, byte) in own.iter_mut().zip(bytes) {
            *own ^= byte;
        }
    }

    #[inline(always)]
    fn permute(&mut self) {
        Self::permute(self);
    }

    #[inline]
    fn read(&self, output: &mut [u8]) {
        crate::bytes::copy(output, self.0.as_flattened().as_flattened());
    }

    #[inline(always)]
    fn with_digest<T>(&self, reader: impl FnOnce(&Digest) -> T) -> T {
        reader(&self.0.as_flattened().as_flattened().as_chunks().0[0])
    }

    #[inline(never)]
    fn wipe(&mut self) {
        bytes_of(self).iter_mut().zeroize();
    }
}
