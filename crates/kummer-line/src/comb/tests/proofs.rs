//! Proofs of the vector comb's additions, for any scalar and any table.

use crate::comb::edwards::Extended;
use core::array::from_fn;
use kummer_field::fp127i::Fp127i;
use kummer_field::pseudo_mersenne::{Fp2519, Fp2663, Fp25519};
use kummer_field::{Arithmetic, Eager, Field, FieldLanes, Outlined, VectorField};
use kummer_testkit::proof::{
    Bound, CARRIED, Limbed, ProofLanes, SUMMED, any_elements, assert_equal,
};

/// Each kind of addition to a first entry and to a general point, as Y + X, Y - X, T and Z.
///
/// A general point's coordinates are any products of factors. So are those of every sum, and
/// therefore what holds here holds for every later addition.
fn additions<A: Arithmetic>(
    [a, b, c, d, e, f, g, h, i, j, k, l]: [A::Factor; 12],
) -> [[A::Factor; 4]; 4] {
    let [x, y, z, t] = [(a, b), (c, d), (e, f), (g, h)].map(|(a, b)| A::times(&a, &b));
    let points = [Extended::<A>::from_entry(&[a, b, c], d), Extended { x, y, z, t }];
    from_fn(|case| {
        let point = points[case / 2];
        let (z, entry) = match case % 2 {
            0 => (point.z, [i, j, k]),
            _ => Extended::<A>::as_entry(&A::reduce(point.z), &[i, j, k], l, &h),
        };
        let sum = Extended::<A>::sum(&point.factors(), z, &entry);
        let [plus, minus, t] = sum.factors();
        [plus, minus, t, A::reduce(sum.z)]
    })
}

fn prove<F: Field, A, const N: usize>(factor: Bound)
where
    A: Arithmetic<Factor: Limbed<Element = F, Vector = ProofLanes<N>>>,
{
    let inputs: [[F; 8]; 12] = from_fn(|_| any_elements());
    let found = additions::<A>(inputs.map(|lanes| Limbed::any(&lanes, factor)));
    let found = found.map(|sum| sum.map(|coordinate| coordinate.read(factor)));
    for lane in 0..N {
        for (found, expected) in found.iter().zip(additions::<Eager<F>>(inputs.map(|x| x[lane]))) {
            assert_equal(&found.map(|x| x[lane]), &expected);
        }
    }

    let from_table = A::Factor::from_words(&from_fn(|_| ProofLanes::up_to(u64::MAX)));
    let negatives = from_table.read(factor).map(|x| -x);
    assert_equal(&from_table.negative().read(factor), &negatives);
}

fn prove_both<F: VectorField>(on_32: Bound, on_52: Bound)
where
    <F::On32<ProofLanes<4>> as Arithmetic>::Factor: Limbed,
    <F::On52<ProofLanes<8>> as Arithmetic>::Factor: Limbed,
{
    prove::<F, F::On32<ProofLanes<4>>, 4>(on_32);
    prove::<F, Outlined<F::On52<ProofLanes<8>>>, 8>(on_52);
}

#[test]
fn proof_of_additions_in_every_field() {
    let complex: Bound = |width| (301 << width) / 100;
    prove_both::<Fp25519>(SUMMED, CARRIED);
    prove_both::<Fp2519>(CARRIED, CARRIED);
    prove_both::<Fp2663>(SUMMED, CARRIED);
    prove_both::<Fp127i>(complex, complex);
}
