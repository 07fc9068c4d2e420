//! SHAKE128, in place: the 200 bytes of the Keccak state are its only buffer.

#[cfg(any(test, all(target_os = "none", not(target_pointer_width = "64"))))]
mod compact;
#[cfg(not(all(target_os = "none", not(target_pointer_width = "64"))))]
mod lanes;

/// The bytes absorbed or squeezed between two permutations.
const RATE: usize = 168;

/// The output of the scheme's hash function H.
pub(crate) type Digest = [u8; 64];

/// The sponge for this target.
#[cfg(not(all(target_os = "none", not(target_pointer_width = "64"))))]
pub(crate) type Shake = Sponge<lanes::Lanes>;
/// The sponge for this target.
#[cfg(all(target_os = "none", not(target_pointer_width = "64")))]
pub(crate) type Shake = Sponge<kummer_field::mcu::KeccakState>;

/// The state of Keccak-f\[1600\].
pub(crate) trait State {
    const ZERO: Self;

    /// Adds `bytes` from `position` on. They end within the rate.
    fn add(&mut self, position: usize, bytes: &[u8]);

    fn permute(&mut self);

    /// Copies out the first bytes, up to the rate.
    fn read(&self, output: &mut [u8]);

    /// Lends the first bytes to `reader`, and leaves no copy of them.
    fn with_digest<T>(&self, reader: impl FnOnce(&Digest) -> T) -> T;

    fn wipe(&mut self);
}

/// A sponge that absorbs any number of pieces and is squeezed once. It is wiped when dropped.
#[derive(Clone)]
pub(crate) struct Sponge<S: State> {
    state: S,
    /// The bytes absorbed since the last permutation: always under the rate.
    position: usize,
}

impl<S: State> Sponge<S> {
    #[inline(always)]
    pub(crate) const fn new() -> Self {
        Self { state: S::ZERO, position: 0 }
    }

    #[inline(never)]
    pub(crate) fn absorb(&mut self, mut bytes: &[u8]) {
        while let Some((block, rest)) = bytes.split_at_checked(RATE - self.position) {
            self.state.add(self.position, block);
            self.state.permute();
            (self.position, bytes) = (0, rest);
        }
        self.state.add(self.position, bytes);
        self.position += bytes.len();
    }

    #[inline(never)]
    pub(crate) fn absorb_all(&mut self, pieces: &[&[u8]]) {
        for piece in pieces {
            self.absorb(piece);
        }
    }

    #[inline(never)]
    fn pad(&mut self) {
        self.state.add(self.position, &[0x1F]);
        self.state.add(RATE - 1, &[0x80]);
    }

    /// Ends the input and fills `output`. The sponge is of no further use.
    pub(crate) fn squeeze(&mut self, output: &mut [u8]) {
        self.pad();
        for block in output.chunks_mut(RATE) {
            self.state.permute();
            self.state.read(block);
        }
    }

    /// Ends the input and lends the digest to `reader`. The sponge is of no further use.
    #[inline(always)]
    pub(crate) fn finish<T>(&mut self, reader: impl FnOnce(&Digest) -> T) -> T {
        self.pad();
        self.state.permute();
        self.state.with_digest(reader)
    }
}

impl<S: State> Drop for Sponge<S> {
    #[inline]
    fn drop(&mut self) {
        self.state.wipe();
    }
}

/// Fills `output` with the hash of the pieces, end to end.
pub(crate) fn hash(pieces: &[&[u8]], output: &mut [u8]) {
    let mut sponge = Shake::new();
    sponge.absorb_all(pieces);
    sponge.squeeze(output);
}

#[cfg(test)]
mod tests {
    use super::*;
    use kummer_testkit::Random;
    use sha3::digest::ExtendableOutput;

    #[test]
    fn each_state_equals_the_sha3_crate_however_the_input_is_cut() {
        compare::<lanes::Lanes>();
        compare::<kummer_field::mcu::KeccakState>();
    }

    fn compare<S: State + Clone>() {
        let mut random = Random(1);
        let input: [u8; 3 * RATE + 9] = random.bytes();
        for length in 0..input.len() {
            let (mut ours, mut theirs) = (std::vec![0; length + 1], std::vec![0; length + 1]);
            sha3::Shake128::digest_xof(&input[..length], &mut theirs);
            let (head, rest) = input[..length].split_at(random.word() as usize % (length + 1));
            let (middle, tail) = rest.split_at(random.word() as usize % (rest.len() + 1));
            let mut sponge = Sponge::<S>::new();
            sponge.absorb_all(&[head, middle, tail]);
            let digest = sponge.clone().finish(|digest| *digest);
            assert!(digest.iter().zip(&theirs).all(|(a, b)| a == b), "{length} bytes");
            sponge.squeeze(&mut ours);
            assert_eq!(ours, theirs, "{length} bytes");
        }
    }
}
