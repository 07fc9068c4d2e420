//! SHAKE128: on RustCrypto's permutation, or on a microcontroller on one that needs less stack.
//!
//! Either `Shake` absorbs any number of pieces, is squeezed once, and is wiped when dropped.

#[cfg(any(test, all(target_os = "none", not(target_pointer_width = "64"))))]
mod compact;
#[cfg(not(all(target_os = "none", not(target_pointer_width = "64"))))]
mod hosted;
#[cfg(not(all(target_os = "none", not(target_pointer_width = "64"))))]
mod together;

#[cfg(all(target_os = "none", not(target_pointer_width = "64")))]
pub(crate) use compact::Shake;
#[cfg(not(all(target_os = "none", not(target_pointer_width = "64"))))]
pub(crate) use {hosted::Shake, together::hash_each};

use crate::bytes::{Byte, read_once};

/// The output of the scheme's hash function H.
pub(crate) type Digest = [u8; 64];

/// One input of a batch, as pieces that are hashed end to end.
pub(crate) type Pieces<'a> = [&'a [u8]; 3];

impl Shake {
    #[inline(never)]
    pub(crate) fn absorb_all(&mut self, pieces: &[&[u8]]) {
        for piece in pieces {
            self.absorb(piece);
        }
    }

    /// Begins a hash that serves one purpose on one curve.
    #[inline]
    pub(crate) fn absorb_label(&mut self, purpose: &[u8], curve: &str) {
        self.absorb_all(&[purpose, &[0], curve.as_bytes(), &[0]]);
    }

    /// Gives `bytes` to both sponges. Each byte is read once, so even if it is changing, as in a
    /// mapped file, the two get the same.
    pub(crate) fn absorb_with<B: Byte>(&mut self, other: &mut Self, bytes: &[B]) {
        let mut buffer = [0; if cfg!(target_pointer_width = "64") { 168 } else { 24 }];
        for chunk in bytes.chunks(buffer.len()) {
            let copy = read_once(chunk, &mut buffer);
            self.absorb(copy);
            other.absorb(copy);
        }
    }
}

/// Fills `output` with the hash of the pieces, end to end.
pub(crate) fn hash(pieces: &[&[u8]], output: &mut [u8]) {
    let mut sponge = Shake::new();
    sponge.absorb_all(pieces);
    sponge.squeeze(output);
}

/// Gives `put` the index and the digest of each of `count` inputs.
#[cfg(all(target_os = "none", not(target_pointer_width = "64")))]
#[inline]
pub(crate) fn hash_each<'a>(
    count: usize,
    input: &dyn Fn(usize) -> Pieces<'a>,
    put: &mut dyn FnMut(usize, &Digest),
) {
    for index in 0..count {
        let mut sponge = Shake::new();
        sponge.absorb_all(&input(index));
        sponge.finish(|digest| put(index, digest));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use kummer_testkit::Random;

    #[test]
    fn the_compact_sponge_equals_the_hosted_one_however_the_input_is_cut() {
        let mut random = Random(1);
        let input: [u8; 513] = random.bytes();
        for length in 0..input.len() {
            let (mut ours, mut theirs) = (std::vec![0; length + 1], std::vec![0; length + 1]);
            let mut hosted = Shake::new();
            hosted.absorb(&input[..length]);
            let (head, rest) = input[..length].split_at(random.word() as usize % (length + 1));
            let (middle, tail) = rest.split_at(random.word() as usize % (rest.len() + 1));
            let mut sponge = compact::Shake::new();
            for piece in [head, middle, tail] {
                sponge.absorb(piece);
            }
            let digest = sponge.clone().finish(|digest| *digest);
            assert_eq!(digest, hosted.clone().finish(|digest| *digest), "{length} bytes");
            sponge.squeeze(&mut ours);
            hosted.squeeze(&mut theirs);
            assert_eq!(ours, theirs, "{length} bytes");
        }
    }
}
