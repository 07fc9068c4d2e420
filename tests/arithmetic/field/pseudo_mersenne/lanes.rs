//! An element in each lane.

use super::{integer, prime};
use kummer_field::backend::{Cpu, Engine, Lanes};
use kummer_field::pseudo_mersenne::{
    Carried, Fp2519, Fp2663, Fp25519, Layout, Limbs, PseudoMersenne,
};
use kummer_field::{Arithmetic, Backend, Eager, FieldLanes, Lazy, dispatch};
use kummer_testkit::proof::{
    Bound, CARRIED, Limbed, ProofLanes, SUMMED, any_elements, assert_equal,
};
use kummer_testkit::{Random, on_backend};
use num_bigint::BigUint;

/// Constants at the ends of each path of `scaled`.
const CONSTANTS: [i32; 5] = [1, 511, 512, 121_666, (1 << 24) - 1];

/// Every operation, with every kind of term on either side of a sum and of a difference.
fn operations<A: Arithmetic>(a: A::Factor, b: A::Factor) -> Vec<A::Factor> {
    let mut terms = vec![A::mul(&a, &b), A::square(&a), A::loosen(b)];
    for constant in CONSTANTS {
        terms.extend([A::mul_small(a, constant), A::mul_small_again(terms[0], constant)]);
    }
    let results =
        |term| [A::hadamard(&term, &terms[1]), A::hadamard(&terms[0], &term), [A::reduce(term); 2]];
    let of_factors = A::hadamard(&A::loosen(a), &terms[2]);
    terms.iter().flat_map(|&term| results(term)).flatten().chain(of_factors).collect()
}

fn expected(a: &BigUint, b: &BigUint, p: &BigUint) -> Vec<BigUint> {
    let mut terms = vec![a * b, a * a, b.clone()];
    for constant in CONSTANTS {
        terms.extend([a * constant as u32, a * b * constant as u32]);
    }
    let hadamard = |x: &BigUint, y: &BigUint| [x + y, x + p - y % p];
    let results =
        |term| [hadamard(term, &terms[1]), hadamard(&terms[0], term), [term.clone(), term.clone()]];
    terms.iter().flat_map(results).flatten().chain(hadamard(a, b)).collect()
}

/// Limbs that are often at their bounds, and each lane's value.
fn sample<K: Layout, const SLACK: u32>(
    cpu: Cpu<K::Vector>,
    random: &mut Random,
) -> (Limbs<K, SLACK>, [BigUint; 8]) {
    let (mut values, mut limbs) = ([BigUint::ZERO; 8], K::filled(Lanes::splat(cpu, 0)));
    for i in 0..K::COUNT {
        let most = if SLACK == 1 { CARRIED } else { SUMMED }(K::width(i));
        let mut lanes: [u64; 8] = std::array::from_fn(|_| random.limb(most));
        lanes[0] = most;
        // All ones, which carry from end to end.
        lanes[1] = (1 << K::width(i)) - if i == 0 { random.limb(K::WRAP) } else { 1 };
        for (value, limb) in values.iter_mut().zip(lanes) {
            *value += BigUint::from(limb) << K::position(i);
        }
        limbs[i] = K::Vector::load(cpu, &lanes);
    }
    (Limbs::from_limbs(limbs), values.map(|value| value % prime::<K::Field>()))
}

fn expect<L: FieldLanes<Element: PseudoMersenne>>(lanes: L, value: &dyn Fn(usize) -> BigUint) {
    let p = prime::<L::Element>();
    for (lane, element) in lanes.to_elements().into_iter().enumerate() {
        let expected = if lane < L::Vector::COUNT { value(lane) % &p } else { BigUint::ZERO };
        assert_eq!(integer(element), expected, "lane {lane}");
    }
}

fn by_pairs<K: Layout>(cpu: Cpu<K::Vector>) {
    let mut random = Random(2);
    for _ in 0..100 {
        let ((a, x), (b, y)) = (sample::<K, 1>(cpu, &mut random), sample(cpu, &mut random));
        // Both of the lanes with the extreme limbs take each part.
        for (a, flip) in [(a, 0), (a.swap_pairs(), 1)] {
            let product = |i: usize| &x[(i | 1) ^ flip] * &y[i & !1] * u8::from(i % 4 != 2);
            expect(a.mul_by_pairs(b).carry(), &product);
        }
    }
}

fn arithmetic<K: Layout, const SLACK: u32>(cpu: Cpu<K::Vector>)
where
    Lazy<Limbs<K, SLACK>>: Arithmetic<Factor = Limbs<K, SLACK>>,
{
    let (p, mut random) = (prime::<K::Field>(), Random(1));
    for _ in 0..40 {
        let ((a, x), (b, y)) = (sample(cpu, &mut random), sample(cpu, &mut random));
        let expected: [_; 8] = std::array::from_fn(|i| expected(&x[i], &y[i], &p));
        for (which, found) in operations::<Lazy<Limbs<K, SLACK>>>(a, b).into_iter().enumerate() {
            expect(found, &|i| expected[i][which].clone());
        }
        let elements = b.to_elements();
        let reloaded = Limbs::<K, SLACK>::from_elements(cpu, &elements);
        expect(reloaded, &|i| y[i].clone());
        expect(reloaded.negative(), &|i| &p - &y[i]);
        expect(Carried::<K>::splat(cpu, elements[2]), &|_| y[2].clone());

        let (a, x) = sample::<K, 1>(cpu, &mut random);
        expect(a.mul_by_first_pair().carry(), &|i| &x[i & !2] * &x[i]);
        let factors = K::factors(cpu, &[511, 2, 1, 0, 511, 2, 1, 0], &[elements[2], elements[3]]);
        let factor = |i: usize| [511u32.into(), 2u8.into(), 1u8.into(), y[2 + i / 4].clone()];
        expect(a.mul_by_factors(&factors).carry(), &|i| &x[i] * &factor(i)[i % 4]);
    }
}

type On32<F, V> = <F as PseudoMersenne>::Layout32<V>;
type On52<F, V> = <F as PseudoMersenne>::Layout52<V>;
type Sparing<V> = <Fp25519 as PseudoMersenne>::Sparing52<V>;

fn on_vectors<E: Engine>(cpu: E) {
    assert!(E::HAS_32 || E::HAS_52);
    if const { E::HAS_32 } {
        arithmetic::<On32<Fp2519, E::Lanes32>, 1>(cpu);
        arithmetic::<On32<Fp25519, E::Lanes32>, 2>(cpu);
        arithmetic::<On32<Fp2663, E::Lanes32>, 2>(cpu);
        by_pairs::<On32<Fp25519, E::Lanes32>>(cpu);
    }
    if const { E::HAS_52 } {
        arithmetic::<On52<Fp2519, E::Lanes52>, 1>(cpu);
        arithmetic::<On52<Fp25519, E::Lanes52>, 1>(cpu);
        arithmetic::<On52<Fp2663, E::Lanes52>, 1>(cpu);
        by_pairs::<On52<Fp25519, E::Lanes52>>(cpu);
        arithmetic::<Sparing<E::Lanes52>, 1>(cpu);
    }
}

#[test]
fn arithmetic_is_that_of_integers() {
    on_backend(Backend::Avx2, || dispatch!(|cpu| on_vectors(cpu)));
    on_backend(Backend::Avx512, || dispatch!(|cpu| on_vectors(cpu)));
}

fn prove<A, const LANES: usize>(most: Bound)
where
    A: Arithmetic<Factor: Limbed<Element: PseudoMersenne, Vector = ProofLanes<LANES>>>,
{
    let (x, y) = (any_elements(), any_elements());
    let found = operations::<A>(Limbed::any(&x, most), Limbed::any(&y, most));
    let found = Vec::from_iter(found.into_iter().map(|result| result.read(most)));
    for i in 0..LANES {
        let found = Vec::from_iter(found.iter().map(|lanes| lanes[i]));
        assert_equal(&found, &operations::<Eager<_>>(x[i], y[i]));
    }
    let from_table = A::Factor::from_words(&std::array::from_fn(|_| ProofLanes::up_to(u64::MAX)));
    assert_equal(&from_table.negative().read(most), &from_table.read(CARRIED).map(|x| -x));
}

#[test]
fn proof_of_every_operation() {
    fn both<F: PseudoMersenne>(most_on_32: Bound)
    where
        <F::On32<ProofLanes<4>> as Arithmetic>::Factor: Limbed,
        <F::On52<ProofLanes<8>> as Arithmetic>::Factor: Limbed,
    {
        prove::<F::On32<ProofLanes<4>>, 4>(most_on_32);
        prove::<F::On52<ProofLanes<8>>, 8>(CARRIED);
    }
    both::<Fp2519>(CARRIED);
    both::<Fp25519>(SUMMED);
    both::<Fp2663>(SUMMED);
    prove::<Lazy<Carried<Sparing<ProofLanes<8>>>>, 8>(CARRIED);
}
