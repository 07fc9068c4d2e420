//! Check with a claim in each lane.

use kummer_core::{Kummer, Scheme};
use kummer_field::backend::Lanes;
use kummer_field::fp127::{Fp127, Limbs, Radix};
use kummer_field::{Field, dispatch};
use kummer_surface::internals::curves::{GaudrySchost, Point};
use kummer_surface::internals::formulas::check_vartime;
use kummer_surface::internals::kernels::check_lanes::{check_each_vartime, quadrics};
use kummer_testkit::on_each_backend;
use kummer_testkit::proof::{Bound, Limbed, ProofLanes};
use std::array::from_fn;

/// P, Q and P + Q, or a neighbour of that.
fn claim(index: usize, is_true: bool) -> [Point; 3] {
    let multiple = |n: usize| GaudrySchost::multiply(&[n as u8], &GaudrySchost::GENERATOR);
    [index + 1, 3 * index + 2, 4 * index + 3 + usize::from(!is_true)].map(multiple)
}

fn prove<V: Lanes, const N: usize>()
where
    Limbs<V, N>: Radix + Limbed<Element = Fp127>,
{
    const CARRIED: Bound = |width| 3 << (width - 1);
    let claims: [_; 8] = from_fn(|lane| claim(lane, lane % 2 == 0));
    let points = from_fn(|p| from_fn(|i| Limbs::any(&claims.map(|claim| claim[p][i]), CARRIED)));
    let mut count = 0;
    quadrics::<V, N>(&points, &mut |value| {
        let is_zero = value.read(CARRIED).map(|x| x.is_zero().holds_vartime());
        assert!((0..V::COUNT).all(|lane| is_zero[lane] == (lane % 2 == 0)));
        count += 1;
    });
    assert_eq!(count, 6);
}

#[test]
fn proof_of_check_in_lanes() {
    prove::<ProofLanes<4>, 5>();
    prove::<ProofLanes<8>, 3>();
}

#[test]
fn each_lane_has_the_papers_verdict_and_zeros_are_refused() {
    let mut claims: [_; 13] = from_fn(|i| claim(i, i % 3 > 0));
    let mut expected = claims.map(|[p, q, r]| check_vartime::<GaudrySchost>(&p, &q, &r));
    assert_eq!(expected, from_fn(|i| i % 3 > 0));
    for (point, index) in [1, 5, 10].into_iter().enumerate() {
        (claims[index][point], expected[index]) = ([Fp127::ZERO; 4], false);
    }
    let [p, q, r] = from_fn(|point| claims.map(|claim| claim[point]));
    on_each_backend(|_| {
        let mut verdicts = [true; 13];
        dispatch!(|engine| check_each_vartime(engine, [&p, &q, &r], &mut verdicts));
        assert_eq!(verdicts, expected);
    });
}
