//! Proofs of every vector step: carried limbs in and out, and the values of the portable step.

use core::array::from_fn;
use kummer_core::{Kummer, LadderState};
use kummer_field::fp127::{Limbs, Radix};
use kummer_field::fp127i::{ComplexLimbs, Fp127i};
use kummer_field::{Eager, Field, Lazy, Mask};
use kummer_line::internals::djb::chain::{Differences, Turn};
use kummer_line::internals::djb::eight_lanes::EightLanes;
use kummer_line::internals::djb::element_or_batch::Triple;
use kummer_line::internals::djb::four_lanes::FourLanes;
use kummer_line::internals::qcurve_ladder as ladder;
use kummer_line::{internals::A24, qcurve::QCurve1271};
use kummer_testkit::proof::{Bound, Limbed, ProofLanes, any_elements, assert_equal};

const CARRIED: Bound = |width| (101 << width) / 100;
const ONE: Fp127i = Fp127i::ONE;

/// Any carried limbs for these lanes, with anything in the lanes after them.
fn carried<const LANES: usize, const N: usize>(
    used: &[Fp127i],
) -> ComplexLimbs<ProofLanes<LANES>, N> {
    let mut lanes = any_elements();
    lanes[..used.len()].copy_from_slice(used);
    ComplexLimbs::any(&lanes, CARRIED)
}

fn turn<M>(bits: u8, mask: impl Fn(u8) -> M) -> Turn<M> {
    let [takes_odd, doubles_mixed, along_p, along_sum] = from_fn(|i| mask(bits >> i & 1));
    Turn { takes_odd, doubles_mixed, along_p, along_sum }
}

fn one_turn(bits: u8) -> Turn<Mask> {
    turn(bits, |bit| Mask::from_bit(bit.into()))
}

fn expected(
    coordinates: [Fp127i; 6],
    [p, q, sum, difference]: [Fp127i; 4],
    bits: u8,
) -> [Fp127i; 6] {
    let differences = &Differences { p, q, sum, difference };
    let mut state = Triple::<Eager<_>> { coordinates, differences, a24: &A24 };
    state.step(one_turn(bits));
    state.coordinates
}

#[test]
fn proof_of_one_chain() {
    for bits in 0..16 {
        let (points, differences @ [p, q, sum, difference]) = (any_elements(), any_elements());
        let expected = expected(points, differences, bits);

        let mut state = EightLanes::<ProofLanes<8>> {
            points: carried(&points),
            along: carried(&[ONE, A24, ONE, p, ONE, sum]),
            across: carried(&[ONE, A24, ONE, q, ONE, difference]),
        };
        state.step(one_turn(bits));
        assert_equal(&state.points.read(CARRIED)[..6], &expected);

        let mut state = FourLanes::<ProofLanes<4>> {
            even_and_mixed: carried(&points[..4]),
            odd: carried(&points[4..]),
            along: carried(&[Fp127i::ZERO, sum, A24, p]),
            across: carried(&[Fp127i::ZERO, difference, A24, q]),
        };
        state.step(one_turn(bits));
        assert_equal(&state.even_and_mixed.read(CARRIED)[..4], &expected[..4]);
        assert_equal(&state.odd.read(CARRIED)[..2], &expected[4..]);
    }
}

fn prove_batch_and_ladder<const LANES: usize, const N: usize>()
where
    Limbs<ProofLanes<LANES>, N>: Radix,
{
    let lift = |lanes: [Fp127i; 8]| carried::<LANES, N>(&lanes);
    for bits in 0..16 {
        let (points, differences) = (from_fn(|_| any_elements()), from_fn(|_| any_elements()));
        let [p, q, sum, difference] = differences.map(lift);
        let mut batch = Triple::<Lazy<ComplexLimbs<_, N>>> {
            coordinates: points.map(lift),
            differences: &Differences { p, q, sum, difference },
            a24: &lift([A24; 8]),
        };
        // The odd lanes take the opposite turn.
        batch.step(turn(bits, |bit| ProofLanes::<LANES>::mask(0xAA >> bit)));
        let found = batch.coordinates.map(|coordinate| coordinate.read(CARRIED));
        for i in 0..LANES {
            let bits = if i % 2 == 0 { bits } else { !bits };
            let expected = expected(points.map(|x| x[i]), differences.map(|x| x[i]), bits);
            assert_equal(&found.map(|x| x[i]), &expected);
        }
    }

    for swap in [Mask::FALSE, Mask::TRUE] {
        let [r, s, [x, _]] = from_fn(|_| any_elements());
        let (points, factors) = (carried([r, s].as_flattened()), carried(&[ONE, A24, ONE, x]));
        let mut ladder = ladder::FourLanes::<ProofLanes<LANES>, N> { points, factors };
        ladder.step(swap);
        let double = QCurve1271::double(if swap.holds_vartime() { &s } else { &r });
        let sum = QCurve1271::differential_add(&r, &s, &[x, ONE]);
        assert_equal(&ladder.points.read(CARRIED)[..4], [double, sum].as_flattened());
    }
}

#[test]
fn proof_of_a_chain_in_each_lane_and_of_the_ladder() {
    prove_batch_and_ladder::<8, 3>();
    prove_batch_and_ladder::<4, 5>();
}
