//! What the proofs of the ladder steps share. Each family runs them on its own lines.

mod toy;

use super::unpacked::{self, ByLane};
use super::{TwoLayers, two_layers};
use crate::line::{Line, divide, hadamard};
use core::array::from_fn;
use core::marker::PhantomData;
use kummer_core::LadderState;
use kummer_field::pseudo_mersenne::{Arithmetic, Carried, Eager, Layout, Lazy, PseudoMersenne};
use kummer_field::{Field, Mask, Ring};
use kummer_testkit::proof::{CARRIED, Limbed, ProofLanes, any_elements, assert_equal};

/// One step by the line's formulas, on the Hadamard transforms of R and S.
pub fn expected_step<L: Line>(
    state: &[L::Field],
    swap: bool,
    base: [L::Field; 2],
) -> [L::Field; 4] {
    let (r, s) = ([state[0], state[1]], [state[2], state[3]]);
    let [a, b] = hadamard(L::double::<Eager<_>>(if swap { s } else { r }));
    let [c, d] = hadamard(divide(L::sum_times_difference::<Eager<_>>(r, s), &base));
    [a, b, c, d]
}

pub fn generator<L: Line>() -> [L::Field; 2] {
    L::GENERATOR.map(|small| L::Field::ONE.mul_small(small))
}

/// Proves a step with a ladder in each four lanes, for every pair of bits.
pub fn prove_packed<
    L: Line,
    K: Layout<Field = L::Field, Vector = ProofLanes<N>>,
    const N: usize,
>(
    bases: [[L::Field; 2]; 2],
    step: impl Fn(Carried<K>, ProofLanes<N>) -> Carried<K>,
) {
    for swaps in [0x00, 0x0F, 0xF0, 0xFF] {
        let state = any_elements();
        let found = step(Carried::any(&state, CARRIED), ProofLanes::mask(swaps)).read(CARRIED);
        for at in (0..N).step_by(4) {
            let expected = expected_step::<L>(&state[at..], swaps >> at & 1 == 1, bases[at / 4]);
            assert_equal(&found[at..][..4], &expected);
        }
    }
}

fn prove_unpacked<L, K, A, const N: usize>()
where
    L: Line,
    K: Layout<Field = L::Field, Vector = ProofLanes<N>>,
    A: Arithmetic<Element = Carried<K>>,
{
    for (swaps, is_generator) in [(0x55, false), (0xAA, false), (0x55, true), (0xAA, true)] {
        let (state, x): ([_; 4], _) = (from_fn(|_| any_elements()), any_elements());
        let [a, b, c, d] = state.map(|lanes| Carried::any(&lanes, CARRIED));
        let base = (!is_generator).then(|| Carried::any(&x, CARRIED));
        let mut ladder = unpacked::Ladder::<L, A, ByLane>::new([[a, b], [c, d]], base);
        ladder.step(ProofLanes::mask(swaps));
        let found: [_; 4] = from_fn(|i| ladder.transforms[i / 2][i % 2].read(CARRIED));
        for i in 0..N {
            let base = if is_generator { generator::<L>() } else { [x[i], Field::ONE] };
            let expected = expected_step::<L>(&state.map(|x| x[i]), swaps >> i & 1 == 1, base);
            assert_equal(&found.map(|x| x[i]), &expected);
        }
    }
}

/// Proves the steps of the batches, and the step of two layers.
pub fn prove_unpacked_and_two_layers<F: PseudoMersenne, L: TwoLayers<Field = F>>() {
    type Ifma<F> = <F as PseudoMersenne>::Ifma<ProofLanes<8>>;
    prove_unpacked::<L, F::Avx2<ProofLanes<4>>, Eager<_>, 4>();
    prove_unpacked::<L, Ifma<F>, Lazy<Carried<Ifma<F>>>, 8>();
    for swap in [Mask::FALSE, Mask::TRUE] {
        let [a, b, c, d, x, idle, also_idle] = any_elements();
        let lanes = [a, idle, c, d, x * c, x * d, also_idle, b];
        let mut ladder =
            two_layers::Ladder::<L, Ifma<F>>(Carried::any(&lanes, CARRIED), PhantomData);
        ladder.step(swap);
        let [a, b, c, d] = expected_step::<L>(&[a, b, c, d], swap.holds_vartime(), [x, F::ONE]);
        let found = ladder.0.read(CARRIED);
        assert_equal(&found, &[a, found[1], c, d, x * c, x * d, found[6], b]);
    }
}
