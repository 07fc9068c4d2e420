//! The operations that the checks need and the footprint leaves out.

use crate::platform::{exit, measure};
use crate::{array, reply};
use core::convert::Infallible;
use core::hint::black_box;
use kummer_field::mcu::Compact;
use kummer_field::{Field, Mask, Ring};
use qdsa::rand_core::{TryCryptoRng, TryRng};
use qdsa::{Backend, Curve, KeyPair};

const SIGN_HEDGED: u8 = 6;
const SIGN_IN_PIECES: u8 = 7;
const LOAD_KEY: u8 = 8;
const LEAK: u8 = 9;
const BACKEND: u8 = 10;
const FIELD: u8 = 11;
#[cfg(kummer_taint)]
const RARE_LEAKS: u8 = 12;
const STEP: u8 = 13;

pub fn serve<C: Curve>(
    operation: u8,
    key: Option<&KeyPair<C>>,
    first: &[u8],
    second: &[u8],
    message: &[u8],
) {
    match (operation, key) {
        (SIGN_HEDGED, Some(key)) => {
            let Ok(signature) = measure(|| key.sign_hedged(&mut Replay(first), message));
            reply(signature.as_bytes());
        }
        (SIGN_IN_PIECES, Some(key)) => {
            let signature = measure(|| {
                let mut pass = key.signer();
                message.chunks(7).for_each(|piece| pass.update(piece));
                let mut pass = pass.second_pass();
                message.chunks(50).for_each(|piece| pass.update(piece));
                pass.finish()
            });
            reply(signature.as_ref().map_or(&[], |signature| signature.as_bytes()));
        }
        (LOAD_KEY, _) => {
            let loaded = measure(|| KeyPair::<C>::from_file_bytes(message));
            reply(loaded.as_ref().map_or(&[], |key| key.as_seed()));
        }
        (LEAK, Some(key)) => reply(&[measure(|| leak(key.as_seed()))]),
        #[cfg(kummer_taint)]
        (RARE_LEAKS, Some(key)) => reply(&[measure(|| rare_leaks(key))]),
        (BACKEND, _) => reply(&[measure(Backend::active) as u8]),
        (FIELD, _) if first.len() == 16 => field::<4, 1>(first, second, array(message)),
        (FIELD, _) => field::<8, 19>(first, second, array(message)),
        (STEP, _) => step(first, second, array(message)),
        _ => exit(false),
    }
}

/// The leak that the constant-time check must catch: one branch on one secret bit.
fn leak(secret: &[u8; 32]) -> u8 {
    if secret[0] & 1 == 1 { black_box(black_box(1) + 1) } else { 0 }
}

/// What taint must catch at the far end of an agreement: a branch that one key in 2^32 takes, and
/// an index.
#[cfg(kummer_taint)]
fn rare_leaks<C: Curve>(key: &KeyPair<C>) -> u8 {
    let shared = key.diffie_hellman(key.public_key());
    let word = u32::from_le_bytes(*array(&shared.as_bytes()[..4]));
    if word == 7 {
        black_box(());
    }
    black_box(&[0; 2])[word as usize & 1]
}

fn elements<const N: usize, const C: u8, const COUNT: usize>(
    bytes: &[u8],
) -> [Compact<N, C>; COUNT] {
    let word = |index: usize| u32::from_le_bytes(bytes.as_chunks().0[index]);
    core::array::from_fn(|i| Compact(core::array::from_fn(|j| word(N * i + j))))
}

/// A ladder step in assembly, on raw words. The length of the difference tells the curve. Where
/// there is no such step, the reply is empty.
#[inline(never)]
#[allow(unused_variables, reason = "only some targets have the steps")]
fn step(points: &[u8], difference: &[u8], [swap]: &[u8; 1]) {
    kummer_field::if_assembly_steps!({
        let ((r, s), swap) = (points.split_at(64), Mask::from_bit((*swap).into()).word());
        let mut words = [0; 32];
        if difference.len() == 48 {
            let (mut r, mut s, ratios) = (elements(r), elements(s), elements(difference));
            measure(|| kummer_field::mcu::surface_step(&mut r, &mut s, &ratios, swap));
            words.copy_from_slice([r, s].map(|p| p.map(|x| x.0)).as_flattened().as_flattened());
        } else {
            let (mut r, mut s) = (elements(r), elements(s));
            let base = (!difference.is_empty()).then(|| elements::<8, 19, 1>(difference)[0]);
            measure(|| kummer_field::mcu::montgomery_step(&mut r, &mut s, base.as_ref(), swap));
            words.copy_from_slice([r, s].map(|p| p.map(|x| x.0)).as_flattened().as_flattened());
        }
        reply(words.map(u32::to_le_bytes).as_flattened());
    } else {
        measure(|| ());
        reply(&[]);
    })
}

/// One kernel on raw words. The request is its number and a constant.
#[inline(never)]
fn field<const N: usize, const C: u8>(a: &[u8], b: &[u8], [kernel, constant @ ..]: &[u8; 5])
where
    Compact<N, C>: Field,
{
    let ([mut a], [mut b]) = (elements::<N, C, 1>(a), elements(b));
    let constant = i32::from_le_bytes(*constant);
    measure(|| match kernel {
        0 => _ = a.add_in_place(&b),
        1 => _ = a.sub_in_place(&b),
        2 => _ = a.mul_in_place(&b),
        3 => _ = a.square_in_place(),
        4 => _ = a.mul_small_in_place(constant),
        5 => Ring::butterfly(&mut a, &mut b),
        6 => Field::swap(Mask::from_bit(b.0[0] as _), &mut a, &mut b),
        7 => _ = a.is_zero_in_place(),
        _ => {
            let [w, x, y, z] = [a.0[0], a.0[N - 1], b.0[0], b.0[N - 1]].map(|word| word as _);
            let (low, high) = kummer_field::word::multiply_add(w, x, y, z);
            (a.0[0], a.0[1]) = (low as _, high as _);
        }
    });
    reply([a, b].map(|x| x.0.map(u32::to_le_bytes)).as_flattened().as_flattened());
}

/// A generator that gives the host's bytes.
struct Replay<'a>(&'a [u8]);

impl TryRng for Replay<'_> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        qdsa::rand_core::utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        qdsa::rand_core::utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        let taken = self.0.split_off(..bytes.len()).unwrap_or_else(|| exit(false));
        bytes.copy_from_slice(taken);
        Ok(())
    }
}

impl TryCryptoRng for Replay<'_> {}
