//! Keccak-f\[1600\] of FIPS 202, in place. It is here because its AVR kernel needs `unsafe`.

use super::keccak_constants::{CYCLE, ROUND_CONSTANTS};
use crate::{array, unroll};

type Lane = [u8; 8];

/// The state of the permutation, as the bytes that a sponge reads.
#[derive(Clone)]
#[cfg_attr(not(target_arch = "avr"), repr(align(4)))]
pub struct KeccakState(pub [[Lane; 5]; 5]);

#[inline(always)]
fn get(lane: &Lane, half: usize) -> u32 {
    u32::from_le_bytes(lane.as_chunks().0[half])
}

#[inline(always)]
fn put(lane: &mut Lane, half: usize, word: u32) {
    lane.as_chunks_mut().0[half] = word.to_le_bytes();
}

impl KeccakState {
    /// Applies the permutation.
    #[inline]
    pub fn permute(&mut self) {
        #[cfg(target_arch = "avr")]
        super::kernel::keccak_f1600(&mut self.0);
        #[cfg(not(target_arch = "avr"))]
        self.permute_by_halves();
    }
}

/// The permutation on half of each lane at a time.
#[cfg_attr(target_arch = "avr", allow(dead_code))]
impl KeccakState {
    #[inline(never)]
    fn permute_by_halves(&mut self) {
        for constant in &ROUND_CONSTANTS {
            self.theta();
            self.rho_and_pi();
            self.chi();
            let lane = &mut self.0[0][0];
            lane[0] ^= constant & 0b1000_1011;
            lane[1] ^= constant << 5 & 0x80;
            lane[3] ^= constant << 3 & 0x80;
            lane[7] ^= constant << 2 & 0x80;
        }
    }

    #[inline(never)]
    fn theta(&mut self) {
        let mut parities = [[0; 2]; 5];
        for (x, parity) in parities.iter_mut().enumerate() {
            unroll!(2, |half| unroll!(5, |y| parity[half] ^= get(&self.0[y][x], half)));
        }
        let [mut left, mut own] = [parities[4], parities[0]];
        for (x, right) in parities[1..].iter().chain(&parities[..1]).enumerate().take(5) {
            unroll!(2, |half| {
                let effect = left[half] ^ (right[half] << 1 | right[1 - half] >> 31);
                unroll!(5, |y| {
                    let lane = &mut self.0[y][x];
                    put(lane, half, get(lane, half) ^ effect);
                });
            });
            (left, own) = (own, *right);
        }
    }

    #[inline(never)]
    fn rho_and_pi(&mut self) {
        let lanes = self.0.as_flattened_mut();
        let mut carried = [get(&lanes[1], 0), get(&lanes[1], 1)];
        for &[target, rotation] in &CYCLE {
            let Some(lane) = lanes.get_mut(usize::from(target)) else { return };
            // No rotation is a multiple of 32.
            let ([low, high], shift) = (carried, u32::from(rotation % 32));
            let first = usize::from(rotation / 32 % 2);
            carried = [get(lane, 0), get(lane, 1)];
            put(lane, first, low << shift | high.wrapping_shr(32 - shift));
            put(lane, 1 - first, high << shift | low.wrapping_shr(32 - shift));
        }
    }

    #[inline(never)]
    fn chi(&mut self) {
        for row in &mut self.0 {
            for half in 0..2 {
                let a: [u32; 5] = array!(|x| get(&row[x], half));
                unroll!(5, |x| put(&mut row[x], half, a[x] ^ !a[(x + 1) % 5] & a[(x + 2) % 5]));
            }
        }
    }
}
