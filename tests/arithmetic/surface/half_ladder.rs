//! A proof of each half step, and whole half ladders against the plain one.

use kummer_core::table::Row;
use kummer_core::{Scheme, plain_ladder};
use kummer_field::fp127::{Fp127, Limbs};
use kummer_field::{Field, Mask, PrimeField};
use kummer_surface::internals::curves::{Exponent, GaudrySchost, Point};
use kummer_surface::internals::formulas::{hadamard, mul, square};
use kummer_surface::internals::half_ladder::ROWS;
use kummer_surface::internals::kernels::half::{EightLanes, FourLanes, SIDES, from_row};
use kummer_surface::internals::kernels::reflection::flip;
use kummer_testkit::proof::{Bound, Limbed, ProofLanes, any_elements, assert_equal};
use kummer_testkit::{Random, on_each_backend};
use std::array::from_fn;

const REDUCED: Bound = |width| (1 << width) - 1;
const CARRIED: Bound = |width| (1 << width) + (1 << 20);
const HALF_LANE: Bound = |_| u32::MAX.into();

/// The reflection, from the paper's transform.
fn reflect(p: Point) -> Point {
    flip(hadamard(flip(p))).map(|x| -x)
}

#[test]
fn proof_of_the_half_step_on_four_lanes() {
    let any = |p: Point, most| Limbs::<ProofLanes<4>, 5>::any(&from_fn(|i| p[i % 4]), most);
    for (side, swap) in SIDES.iter().flat_map(|side| [(side, false), (side, true)]) {
        let [double, sum, factor] = from_fn(|_| any_elements());
        let mut state = FourLanes { double: any(double, CARRIED), sum: any(sum, HALF_LANE) };
        state.advance(side, any(factor, REDUCED), Mask::from_bit(swap.into()));
        let scaled = mul(sum, factor);
        let (chosen, constants) =
            if swap { (scaled, &side.identity) } else { (double, &side.reciprocal) };
        let expected = reflect(mul(square(chosen), from_row(constants)));
        assert_equal(&state.double.read(CARRIED)[..4], &expected);
        assert_equal(&state.sum.read(HALF_LANE)[..4], &reflect(mul(double, scaled)));
    }
}

#[test]
fn proof_of_the_half_step_on_eight_lanes() {
    let half = |lanes: [Fp127; 8], which: usize| -> Point { from_fn(|i| lanes[4 * which + i]) };
    for flipped in [false, true] {
        let [points, factors] = from_fn(|_| any_elements());
        let mut state = EightLanes::<ProofLanes<8>> {
            points: Limbs::any(&points, CARRIED),
            flipped: Mask::from_bit(flipped.into()),
        };
        state.advance(Limbs::any(&factors, REDUCED));
        let chosen = half(points, flipped.into());
        let expected = [0, 1].map(|i| reflect(mul(mul(half(points, i), half(factors, i)), chosen)));
        assert_equal(&state.points.read(CARRIED), expected.as_flattened());
    }
}

#[test]
fn half_ladders_equal_the_plain_one_on_extreme_scalars() {
    let (mut random, mut table) = (Random(7), vec![Row::default(); ROWS]);
    let stranger = std::iter::repeat_with(|| GaudrySchost::parse_peer_vartime(&random.bytes()));
    let peer = stranger.flatten().next().unwrap();
    assert!(GaudrySchost::write_peer_table_vartime(&peer, &mut table));
    let scalars = [[0; 32], from_fn(|i| 2 * u8::from(i == 0)), [0xFF; 32], [0xAA; 32]];
    let cases = scalars.map(|mut scalar| {
        (scalar[0], scalar[31]) = (scalar[0] & !1, scalar[31] & 3);
        (scalar, GaudrySchost::encode(&plain_ladder::<GaudrySchost>(&scalar, 250, &peer)))
    });
    let unused = <Exponent as kummer_core::Scalar>::ZERO;
    on_each_backend(|_| {
        for (scalar, expected) in &cases {
            assert_eq!(GaudrySchost::agree_by_table(scalar, &unused, &table), *expected);
        }
    });
}

/// The first image is ρ(Z² / μ̂) for Z = ρ(Q). With only two coordinates in Z, one can be cancelled.
#[test]
fn a_tuple_whose_image_has_a_zero_gets_no_table() {
    let (mut table, reciprocal) = (vec![Row::default(); ROWS], from_row(&SIDES[0].reciprocal));
    let cancelling = |(i, j): (usize, usize)| {
        let mut z = [Fp127::ZERO; 4];
        let (root, exists) = (reciprocal[i] * reciprocal[j].invert()).sqrt();
        (z[i], z[j]) = (Fp127::ONE, root);
        exists.holds_vartime().then(|| flip(reflect(z)))
    };
    let tuple = [(0, 1), (0, 2), (1, 2)].into_iter().find_map(cancelling).unwrap();
    assert!(!GaudrySchost::write_peer_table_vartime(&tuple, &mut table));
}
