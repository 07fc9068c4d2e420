//! Proofs of the vector comb's additions, for any scalar and any table.

use crate::fixed_base::edwards::{Extended, Factor, Single};
use crate::fixed_base::fields::{CombField, CombLanes};
use core::array::from_fn;
use kummer_field::Field;
use kummer_field::fp127i::Fp127i;
use kummer_field::pseudo_mersenne::{Fp2519, Fp2663, Fp25519};
use kummer_testkit::proof::{Bound, CARRIED, Limbed, ProofLanes, any_elements, assert_equal};

/// Each kind of addition to a first entry and to a general point, as Y + X, Y - X, T and Z.
///
/// A general point's coordinates are any products of factors. So are those of every sum, and
/// therefore what holds here holds for every later addition.
fn additions<F: Factor>([a, b, c, d, e, f, g, h, i, j, k, l]: [F; 12]) -> [[F; 4]; 4] {
    let general = Extended { x: a.times(b), y: c.times(d), z: e.times(f), t: g.times(h) };
    let points = [Extended::from_entry(&[a, b, c], d), general];
    from_fn(|case| {
        let point = points[case / 2];
        let (z, entry) = match case % 2 {
            0 => (point.z, [i, j, k]),
            _ => Extended::as_entry(F::carried(point.z), &[i, j, k], l, h),
        };
        let sum = Extended::sum(&point.factors(), z, &entry);
        let [plus, minus, t] = sum.factors();
        [plus, minus, t, F::carried(sum.z)]
    })
}

fn prove<F: Field, L, const N: usize>(factor: Bound)
where
    L: CombLanes<Vector = ProofLanes<N>> + Limbed<Element = F>,
{
    let inputs: [[F; 8]; 12] = from_fn(|_| any_elements());
    let found = additions(inputs.map(|lanes| L::any(&lanes, factor)));
    let found = found.map(|sum| sum.map(|coordinate| coordinate.read(factor)));
    for lane in 0..N {
        for (found, expected) in found.iter().zip(additions(inputs.map(|x| Single(x[lane])))) {
            assert_equal(&found.map(|x| x[lane]), &expected.map(|x| x.0));
        }
    }

    let from_table = L::from_words(from_fn(|_| ProofLanes::up_to(u64::MAX)));
    let negatives = from_table.read(factor).map(|x| -x);
    assert_equal(&from_table.negative().read(factor), &negatives);
}

fn prove_both<F: CombField>(factor: Bound)
where
    F::Ifma<ProofLanes<8>>: Limbed<Element = F>,
    F::Avx2<ProofLanes<4>>: Limbed<Element = F>,
{
    prove::<F, F::Ifma<ProofLanes<8>>, 8>(factor);
    prove::<F, F::Avx2<ProofLanes<4>>, 4>(factor);
}

#[test]
fn proof_of_additions_in_every_field() {
    prove_both::<Fp25519>(CARRIED);
    prove_both::<Fp2519>(CARRIED);
    prove_both::<Fp2663>(CARRIED);
    prove_both::<Fp127i>(|width| (301 << width) / 100);
}
