//! Several sponges at once. With vectors, four states take little longer to permute than one.

use super::hosted::{RATE, Shake, add, add_whole, pad, permute, read};
use super::{Digest, Pieces};
use crate::bytes::{Byte, read_once};
use keccak::{Backend, BackendClosure, Keccak, ParState1600, State1600};
use kummer_field::{backend::pace, guard::Wiped};

const LANES: usize = 4;

/// Where this build keeps our own vector code off, the `keccak` crate's would be slow too.
const HAS_VECTORS: bool = kummer_field::HAS_VECTORS && !cfg!(any(unoptimised, seldom_inlined));

/// Permutes the first `count` states. It may change the others.
#[inline(never)]
fn permute_first(states: &mut [State1600; LANES], count: usize) {
    struct Work<'a>(&'a mut [State1600; LANES], usize, &'a mut usize);

    impl BackendClosure for Work<'_> {
        #[inline]
        fn call_once<B: Backend>(self) {
            let Self(states, count, done) = self;
            for group in ParState1600::<B>::slice_as_chunks_mut(states).0 {
                if group.len() > 1 && *done + 1 < count {
                    B::get_par_f1600()(group);
                    *done += group.len();
                }
            }
        }
    }

    let mut done = 0;
    if HAS_VECTORS && !pace::is_light() {
        Keccak::new().with_backend(Work(states, count, &mut done));
    }
    states.iter_mut().take(count).skip(done).for_each(permute);
}

/// Lets so many permutations use wide vectors at once, if they are enough to repay a warm-up.
#[inline]
fn expect(permutations: usize) {
    if permutations as u64 >= pace::STEADY {
        pace::expect(permutations);
    }
}

/// Adds the next block of `pieces`, and says whether it is the last, which has the padding.
fn add_block(state: &mut State1600, pieces: &mut Pieces<'_>) -> bool {
    let mut position = 0;
    for piece in pieces.iter_mut().filter(|piece| !piece.is_empty()) {
        let taken;
        (taken, *piece) = piece.split_at(piece.len().min(RATE - position));
        match taken.try_into() {
            Ok(whole) => add_whole(state, whole),
            Err(_) => add(state, position, taken),
        }
        position += taken.len();
    }
    if position < RATE {
        pad(state, position);
    }
    position < RATE
}

/// Gives `put` the index and the digest of each of `count` inputs, in any order. A lane that has
/// finished takes the next input, so a long one holds up no other.
#[inline]
pub(crate) fn hash_each<'a>(
    count: usize,
    input: &dyn Fn(usize) -> Pieces<'a>,
    put: &mut dyn FnMut(usize, &Digest),
) {
    let (mut states, mut digest) = (Wiped::new([[0; 25]; LANES]), Wiped::new([0; 64]));
    let mut jobs = [(0, Pieces::default()); LANES];
    let (mut busy, mut next) = (0, 0);
    expect(count);
    while busy > 0 || next < count {
        while busy < LANES && next < count {
            (states[busy], jobs[busy]) = ([0; 25], (next, input(next)));
            (busy, next) = (busy + 1, next + 1);
        }
        let mut is_last = [false; LANES];
        for lane in 0..busy {
            is_last[lane] = add_block(&mut states[lane], &mut jobs[lane].1);
        }
        permute_first(&mut states, busy);
        for lane in (0..busy).rev().filter(|&lane| is_last[lane]) {
            read(&states[lane], &mut *digest);
            put(jobs[lane].0, &digest);
            busy -= 1;
            if lane < busy {
                (states[lane], jobs[lane]) = (states[busy], jobs[busy]);
            }
        }
    }
}

impl Shake {
    /// [`absorb_with`](Self::absorb_with), for a long piece. It needs more stack.
    pub(crate) fn absorb_long_with<B: Byte>(&mut self, other: &mut Self, bytes: &[B]) {
        let (blocks, rest) = bytes.as_chunks::<RATE>();
        expect(blocks.len());
        let mut states = Wiped::new([self.state, other.state, [0; 25], [0; 25]]);
        // Each sponge stands somewhere within a block, so it reads that far behind. The window begins
        // with the block before, which at first is zeros.
        let (mut window, lags) = ([0; (1 + RUN) * RATE], [self.position, other.position]);
        for run in blocks.chunks(RUN) {
            let length = read_once(run.as_flattened(), &mut window[RATE..]).len();
            absorb_twice(&mut states, lags, &window[..RATE + length]);
            window.copy_within(length..RATE + length, 0);
        }
        (self.state, other.state) = (states[0], states[1]);
        for sponge in [&mut *self, &mut *other] {
            add(&mut sponge.state, 0, &window[RATE - sponge.position..RATE]);
        }
        self.absorb_with(other, rest);
    }
}

/// The blocks of a long piece that are copied at a time.
const RUN: usize = 8;

/// Gives the first two states each block of `window` but the first, less their lags.
#[inline(never)]
fn absorb_twice(states: &mut [State1600; LANES], lags: [usize; 2], window: &[u8]) {
    let [first, second] = lags.map(|lag| window[RATE - lag..window.len() - lag].as_chunks().0);
    #[cfg(target_pointer_width = "64")]
    {
        let [a, b, ..] = states;
        if kummer_field::keccak::absorb_if_on_avx2([a, b], [first, second]) {
            return;
        }
    }
    for (first, second) in first.iter().zip(second) {
        add_whole(&mut states[0], first);
        add_whole(&mut states[1], second);
        permute_first(states, 2);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use kummer_testkit::Random;

    fn digest(pieces: &[&[u8]]) -> Digest {
        let mut digest = [0; 64];
        crate::shake::hash(pieces, &mut digest);
        digest
    }

    #[test]
    fn inputs_of_any_lengths_and_cuts_get_their_own_digests() {
        let text: [u8; 700] = Random(1).bytes();
        let input = |i: usize| [&text[..i % 35], &text[..i % 3 * 100], &text[..i * 37 % 700]];
        for count in [0, 1, 2, 3, 5, 700] {
            let mut digests = std::vec![None; count];
            hash_each(count, &input, &mut |i, digest| {
                assert!(digests[i].replace(*digest).is_none())
            });
            assert!((0..count).all(|i| digests[i] == Some(digest(&input(i)))));
        }
    }

    #[test]
    fn two_sponges_take_a_long_piece_wherever_they_stand() {
        let text: [u8; 1800] = Random(2).bytes();
        let check = |position: usize| {
            let heads = [&text[..position], &text[..position * 5 % RATE]];
            let (mut sponges, piece) = ([Shake::new(), Shake::new()], &text[2 * position..]);
            sponges.iter_mut().zip(heads).for_each(|(sponge, head)| sponge.absorb(head));
            let [first, second] = &mut sponges;
            first.absorb_long_with(second, piece);
            for (sponge, head) in sponges.iter_mut().zip(heads) {
                assert_eq!(sponge.finish(|digest| *digest), digest(&[head, piece]));
            }
        };
        kummer_testkit::on_each_backend(|_| (0..=RATE).for_each(check));
    }
}
