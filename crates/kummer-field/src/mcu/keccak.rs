//! Keccak-f\[1600\] of FIPS 202, in place. It is here because its AVR kernel needs `unsafe`.

type Lane = [u8; 8];

/// The state of the permutation, as the bytes that a sponge reads.
#[derive(Clone)]
#[cfg_attr(not(target_arch = "avr"), repr(C, align(4)))]
pub struct KeccakState(pub [[Lane; 5]; 5]);

impl KeccakState {
    /// Applies the permutation.
    #[inline]
    pub fn permute(&mut self) {
        #[cfg(target_arch = "avr")]
        super::kernel::keccak_f1600(&mut self.0);
        #[cfg(not(target_arch = "avr"))]
        // SAFETY: the state has the size and the alignment of these words, and any bits are valid.
        by_halves::permute(unsafe { &mut *core::ptr::from_mut(self).cast() });
    }
}

/// The permutation on half of each lane at a time.
#[cfg(not(target_arch = "avr"))]
mod by_halves {
    use crate::keccak_constants::{CYCLE, ROUND_CONSTANTS};
    use crate::{array, unroll};

    type Halves = [[[u32; 2]; 5]; 5];

    #[inline(never)]
    pub fn permute(state: &mut Halves) {
        let swap_if_big_endian = |state: &mut Halves| {
            for word in state.as_flattened_mut().as_flattened_mut() {
                *word = word.to_le();
            }
        };
        swap_if_big_endian(state);
        for &constant in &ROUND_CONSTANTS {
            theta(state);
            rho_and_pi(state);
            chi(state);
            let constant = u32::from(constant);
            state[0][0][0] ^= constant & 0b1000_1011 | (constant & 4) << 13 | constant >> 4 << 31;
            state[0][0][1] ^= constant >> 5 << 31;
        }
        swap_if_big_endian(state);
    }

    #[inline(never)]
    fn theta(state: &mut Halves) {
        let mut parities = [[0; 2]; 5];
        for (x, parity) in parities.iter_mut().enumerate() {
            unroll!(2, |half| unroll!(5, |y| parity[half] ^= state[y][x][half]));
        }
        let [mut left, mut own] = [parities[4], parities[0]];
        for (x, right) in parities[1..].iter().chain(&parities[..1]).enumerate().take(5) {
            unroll!(2, |half| {
                let effect = left[half] ^ (right[half] << 1 | right[1 - half] >> 31);
                unroll!(5, |y| state[y][x][half] ^= effect);
            });
            (left, own) = (own, *right);
        }
    }

    #[inline(never)]
    fn rho_and_pi(state: &mut Halves) {
        let lanes = state.as_flattened_mut();
        let mut carried = lanes[1];
        unroll!(6, |i| unroll!(4, |j| {
            let [target, rotation] = CYCLE[4 * i + j];
            let (lane, [low, high]) = (&mut lanes[usize::from(target)], carried);
            // No rotation is a multiple of 32.
            let (first, shift) = (usize::from(rotation / 32), u32::from(rotation % 32));
            carried = *lane;
            lane[first] = low << shift | high >> (32 - shift);
            lane[1 - first] = high << shift | low >> (32 - shift);
        }));
    }

    #[inline(never)]
    fn chi(state: &mut Halves) {
        for row in state {
            unroll!(2, |half| {
                let a: [u32; 5] = array!(|x| row[x][half]);
                unroll!(5, |x| row[x][half] = a[x] ^ !a[(x + 1) % 5] & a[(x + 2) % 5]);
            });
        }
    }
}
