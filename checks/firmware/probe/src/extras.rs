//! The operations that the checks need and the footprint leaves out.

use crate::platform::{exit, measure};
use crate::reply;
use core::convert::Infallible;
use core::hint::black_box;
use qdsa::rand_core::{TryCryptoRng, TryRng};
use qdsa::{Backend, Curve, KeyPair};

const SIGN_HEDGED: u8 = 6;
const SIGN_IN_PIECES: u8 = 7;
const LOAD_KEY: u8 = 8;
const LEAK: u8 = 9;
const BACKEND: u8 = 10;
#[cfg(kummer_taint)]
const RARE_LEAKS: u8 = 12;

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
        #[cfg(not(target_pointer_width = "64"))]
        _ => crate::kernels::serve(operation, first, second, message),
        #[cfg(target_pointer_width = "64")]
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
    let word = u32::from_le_bytes(*crate::array(&shared.as_bytes()[..4]));
    if word == 7 {
        black_box(());
    }
    black_box(&[0; 2])[word as usize & 1]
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
