//! Keccak-f\[1600\] in scalar code, for a call that must not wake the wide vectors. On a CPU with
//! AVX-512, the `keccak` crate has no way to ask for that.

use crate::backend::{Engine, engines::Mulx, pace};
use crate::keccak_constants::{CYCLE, ROUND_CONSTANTS};
use crate::{Backend, array, outline, unroll};

type State = [u64; 25];

/// For each lane after π: the lane that it was, and ρ's rotation.
const SOURCES: [[u8; 2]; 25] = {
    let (mut sources, mut from, mut step) = ([[0; 2]; 25], 1, 0);
    while step < 24 {
        let [to, rotation] = CYCLE[step];
        (sources[to as usize], from, step) = ([from, rotation], to, step + 1);
    }
    sources
};

const IOTAS: [u64; 24] = {
    let (mut iotas, mut round) = ([0; 24], 0);
    while round < 24 {
        let packed = ROUND_CONSTANTS[round] as u64;
        iotas[round] = packed & 0x8B | (packed & 4) << 13 | (packed & 16) << 27 | packed >> 5 << 63;
        round += 1;
    }
    iotas
};

#[inline(always)]
fn round(before: &State, after: &mut State, iota: u64) {
    let mut parities = [0; 5];
    unroll!(5, |y| unroll!(5, |x| parities[x] ^= before[5 * y + x]));
    let theta = array!(5, |x| parities[(x + 4) % 5] ^ parities[(x + 1) % 5].rotate_left(1));
    unroll!(5, |y| {
        let row = array!(5, |x| {
            let [from, rotation] = SOURCES[5 * y + x];
            (before[from as usize] ^ theta[from as usize % 5]).rotate_left(rotation as u32)
        });
        unroll!(5, |x| after[5 * y + x] = row[x] ^ (!row[(x + 1) % 5] & row[(x + 2) % 5]));
    });
    after[0] ^= iota;
}

/// Permutes `state` if this is such a call, and says whether it did.
#[inline]
pub fn permute_if_light(state: &mut State) -> bool {
    if const { Mulx::HAS_MULX && crate::HAS_VECTORS }
        && pace::is_light()
        && let Some(engine) = Mulx::serving(Backend::Mulx)
    {
        permute(engine, state);
        return true;
    }
    false
}

#[inline(never)]
fn permute(engine: Mulx, state: &mut State) {
    outline!(engine, {
        let other = &mut [0; 25];
        for &[first, second] in IOTAS.as_chunks().0 {
            round(state, other, first);
            round(other, state, second);
        }
    });
}
