//! Proofs of the vector comb's additions, for any scalar and any table.

use core::array::from_fn;
use kummer_field::fp127i::Fp127i;
use kummer_field::pseudo_mersenne::{Fp2519, Fp2663, Fp25519};
use kummer_field::{Arithmetic, Field, FieldLanes, VectorField, array};
use kummer_line::internals::comb::builder::Point;
use kummer_line::internals::comb::edwards::Completed;
use kummer_testkit::proof::{
    Bound, CARRIED, Limbed, ProofLanes, SUMMED, any_elements, assert_equal,
};

fn prove<F: Field, A, const N: usize>(factor: Bound)
where
    A: Arithmetic<Factor: Limbed<Element = F, Vector = ProofLanes<N>>>,
{
    let inputs: [[F; 8]; 8] = array!(8, |_| any_elements());
    let [h, e, g, f, plus, minus, product, twice_d] =
        array!(8, |k| A::Factor::any(&inputs[k], factor));
    let (entry, any) =
        ([plus, minus, product], || Completed::<A> { h_and_e: [h, e], g_and_f: [g, f] });
    let (mut with_entry, mut with_neighbour) = (any(), any());
    with_entry.add_entry(&entry);
    with_neighbour.extend(|sum, mut point| {
        let entry = point.partner_entry(&twice_d, |x| x.permute([1, 0, 3, 2, 5, 4, 7, 6]));
        sum.set_sum(point, &entry);
    });
    let read = |Completed::<A> { h_and_e: [h, e], g_and_f: [g, f] }| {
        array!(4, |k| [h, e, g, f][k].read(factor))
    };
    let found = [read(Completed::from_entry(&entry, g)), read(with_entry), read(with_neighbour)];
    assert_sums(&inputs, &found, N);

    let from_table = A::Factor::from_words(&array!(5, |_| ProofLanes::up_to(u64::MAX)));
    let elements = from_table.read(factor);
    assert_equal(&from_table.negative().read(factor), &array!(8, |lane| -elements[lane]));
}

/// `found` is the entry's point, the sum with it, and the sum with the neighbouring lane.
fn assert_sums<F: Field>(inputs: &[[F; 8]; 8], found: &[[[F; 8]; 4]; 3], lanes: usize) {
    let extended = |[h, e, g, f]: [F; 4]| Point { x: e * f, y: g * h, z: f * g, t: e * h };
    let any = |lane: usize| extended(from_fn(|i| inputs[i][lane]));
    for lane in 0..lanes {
        let [.., g, _, plus, minus, product, twice_d] = inputs.map(|x| x[lane]);
        // An entry stands for a point with Z = 1/2, and 2d T in place of T.
        let [x, y, z] = [plus - minus, plus + minus, F::ONE].map(|x| x * F::ONE.double().invert());
        let expected = [
            extended([plus + minus, plus - minus, g, g]),
            any(lane).add(&Point { x, y, z, t: product }, &F::ONE),
            any(lane).add(&any(lane ^ 1), &twice_d),
        ];
        for (found, Point { x, y, z, t }) in found.iter().zip(expected) {
            let found = extended(found.map(|x| x[lane]));
            assert_equal(&[found.x, found.y, found.z, found.t], &[x, y, z, t]);
        }
    }
}

fn prove_both<F: VectorField>(on_32: Bound, on_52: Bound)
where
    <F::On32<ProofLanes<4>> as Arithmetic>::Factor: Limbed,
    <F::On52<ProofLanes<8>> as Arithmetic>::Factor: Limbed,
{
    prove::<F, F::On32<ProofLanes<4>>, 4>(on_32);
    prove::<F, F::On52<ProofLanes<8>>, 8>(on_52);
}

#[test]
fn proof_of_additions_in_every_field() {
    let complex: Bound = |width| (301 << width) / 100;
    prove_both::<Fp25519>(SUMMED, CARRIED);
    prove_both::<Fp2519>(CARRIED, CARRIED);
    prove_both::<Fp2663>(SUMMED, CARRIED);
    prove_both::<Fp127i>(complex, complex);
}
