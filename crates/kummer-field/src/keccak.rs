//! The two uses of Keccak-f\[1600\] that the `keccak` crate has no way to ask for: scalar code on a
//! CPU with AVX-512, and two states that stay in vectors from block to block.

use crate::backend::lanes::reference_barrier;
use crate::backend::{Engine, Lanes, engines::Mulx, pace};
use crate::keccak_constants::{CYCLE, ROUND_CONSTANTS};
use crate::{Backend, array, dispatch, outline, unroll};
use core::ops::{BitAnd, BitXor};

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

/// `ones` has every bit set.
#[inline(always)]
fn round<W: Copy + BitXor<Output = W> + BitAnd<Output = W>>(
    before: &[W; 25],
    after: &mut [W; 25],
    [iota, ones]: [W; 2],
    rotate: impl Fn(W, u32) -> W,
) {
    let mut parities = array!(5, |x| before[x]);
    unroll!(4, |y| unroll!(5, |x| parities[x] = parities[x] ^ before[5 + 5 * y + x]));
    let theta = array!(5, |x| parities[(x + 4) % 5] ^ rotate(parities[(x + 1) % 5], 1));
    unroll!(5, |y| {
        // Read again, or else vectors would be spilled.
        let before = reference_barrier(before);
        let row = array!(5, |x| {
            let [from, rotation] = SOURCES[5 * y + x];
            rotate(before[from as usize] ^ theta[from as usize % 5], rotation as u32)
        });
        unroll!(5, |x| after[5 * y + x] = row[x] ^ ((row[(x + 1) % 5] ^ ones) & row[(x + 2) % 5]));
    });
    after[0] = after[0] ^ iota;
}

/// Permutes `state` if this call must not wake the wide vectors, and says whether it did.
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
    // Without the barrier, LLVM spends a second on trying to vectorise the rounds.
    let rotate = |word: u64, bits| crate::word::barrier(word.rotate_left(bits));
    outline!(engine, {
        let other = &mut [0; 25];
        for &[first, second] in IOTAS.as_chunks().0 {
            round(state, other, [first, !0], rotate);
            round(other, state, [second, !0], rotate);
        }
    });
}

/// If this call runs on AVX2: adds each of its blocks to each state, permutes after each, and says so.
/// Both have as many blocks.
#[inline(never)]
pub fn absorb_if_on_avx2(states: [&mut State; 2], blocks: [&[[u8; 168]]; 2]) -> bool {
    fn on<E: Engine>(engine: E, states: [&mut State; 2], blocks: [&[[u8; 168]]; 2]) -> bool {
        if const { matches!(E::BACKEND, Backend::Avx2) } {
            outline!(engine, absorb::<E::Words>(engine, states, blocks));
            return true;
        }
        false
    }

    !pace::is_light() && dispatch!(|engine| on(engine, states, blocks))
}

#[inline(always)]
fn absorb<V: Lanes>(cpu: V::Cpu, [a, b]: [&mut State; 2], [first, second]: [&[[u8; 168]]; 2]) {
    let [mut state, mut other] = [[V::splat(cpu, 0); 25]; 2];
    for (i, word) in state.iter_mut().enumerate() {
        *word = V::load(cpu, &[a[i], b[i], 0, 0]);
    }
    for (first, second) in first.iter().zip(second) {
        let words = first.as_chunks().0.iter().zip(second.as_chunks().0);
        for (word, (&first, &second)) in state.iter_mut().zip(words) {
            *word = *word
                ^ V::load(cpu, &[u64::from_le_bytes(first), u64::from_le_bytes(second), 0, 0]);
        }
        // Two rounds at a time. With one, and two references that change places, Rust 1.95 takes the
        // state's last words for constants, and reads them before the outer loop.
        for &[first, second] in IOTAS.as_chunks().0 {
            round_in_lanes(&state, &mut other, first);
            round_in_lanes(&other, &mut state, second);
        }
    }
    for (i, word) in state.iter().enumerate() {
        [a[i], b[i], ..] = word.to_array();
    }
}

#[inline(always)]
fn round_in_lanes<V: Lanes>(before: &[V; 25], after: &mut [V; 25], iota: u64) {
    round(
        before,
        after,
        [before[0].constant(iota), before[0].constant(!0)],
        #[inline(always)]
        |word, bits| if bits == 0 { word } else { word.shl(bits) | word.shr(64 - bits) },
    );
}
