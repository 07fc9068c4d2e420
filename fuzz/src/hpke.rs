//! An encrypted message opens as it was sealed. Any other bytes give the one error.

use crate::{Curve, input::Input};
use chacha20::ChaCha8Rng;
use qdsa::rand_core::SeedableRng;
use qdsa::{Error, KeyPair, hpke};

pub fn run(data: &[u8]) {
    on_chosen_curve!(check, data);
}

fn check<C: Curve>(mut input: Input) {
    input.choose_backend();
    let (key, mut rng) =
        (KeyPair::<C>::from_seed(&[1; 32]), ChaCha8Rng::from_seed([input.byte(); 32]));
    let (info, aad, plaintext) = (input.message(), input.message(), input.message());
    let honest = hpke::seal_with_rng(&mut rng, key.public_key(), info, aad, plaintext).unwrap();

    let mut changed = honest.clone();
    changed.truncate(honest.len().saturating_sub(input.byte().into()));
    for [place, flips] in input.0.as_chunks().0 {
        if let Some(byte) = changed.get_mut(usize::from(*place)) {
            *byte ^= flips;
        }
    }
    for sealed in [&changed, input.0] {
        let expected = if sealed == honest { Ok(plaintext) } else { Err(Error::Decryption) };
        let opened = hpke::open(&key, info, aad, sealed);
        assert_eq!(opened.as_ref().map(|bytes| &bytes[..]).map_err(|error| *error), expected);
    }
}
