//! An element in each lane.

use crate::{SMALL, integer, prime, times_small};
use kummer_field::pseudo_mersenne::{Carried, Fp2519, Fp2663, Fp25519, Layout, PseudoMersenne};
use kummer_field::simd::{Avx2Cpu, Avx512Cpu, Lanes};
use kummer_field::{Backend, FieldLanes, Job, Mask, Ring, dispatch};
use kummer_testkit::proof::{CARRIED, Limbed, ProofLanes, any_elements, assert_equal};
use kummer_testkit::{Random, on_backend};
use num_bigint::BigUint;

fn largest_limb<K: Layout>(index: usize) -> u64 {
    CARRIED(K::width(index))
}

/// Limbs that are often at their bounds, and each lane's value.
fn sample<K: Layout>(
    cpu: <K::Vector as Lanes>::Cpu,
    random: &mut Random,
) -> (Carried<K>, [BigUint; 8]) {
    let mut values = [BigUint::ZERO; 8];
    let limbs = K::build(|i| {
        let mut lanes: [u64; 8] = std::array::from_fn(|_| random.limb(largest_limb::<K>(i)));
        lanes[0] = largest_limb::<K>(i);
        // All ones, which carry from end to end.
        lanes[1] = (1 << K::width(i)) - if i == 0 { random.limb(K::WRAP) } else { 1 };
        for (value, limb) in values.iter_mut().zip(lanes) {
            *value += BigUint::from(limb) << K::position(i);
        }
        K::Vector::load(cpu, &lanes)
    });
    (Carried::from_limbs(limbs), values.map(|value| value % prime::<K::Field>()))
}

fn expect<K: Layout>(lanes: Carried<K>, value: &dyn Fn(usize) -> BigUint) {
    let p = prime::<K::Field>();
    for (lane, element) in lanes.to_elements().into_iter().enumerate() {
        let expected = if lane < K::Vector::COUNT { value(lane) % &p } else { BigUint::ZERO };
        assert_eq!(integer(element), expected, "lane {lane}");
    }
}

fn by_pairs<K: Layout>(cpu: <K::Vector as Lanes>::Cpu) {
    let mut random = Random(2);
    for _ in 0..100 {
        let ((a, x), (b, y)) = (sample::<K>(cpu, &mut random), sample::<K>(cpu, &mut random));
        // Both of the lanes with the extreme limbs take each part.
        for (a, flip) in [(a, 0), (a.swap_pairs(), 1)] {
            let product = |i: usize| &x[(i | 1) ^ flip] * &y[i & !1] * u8::from(i % 4 != 2);
            expect(a.times_by_pairs(b).carry(), &product);
        }
    }
}

fn arithmetic<K: Layout>(cpu: <K::Vector as Lanes>::Cpu) {
    let (p, mut random, expect) = (prime::<K::Field>(), Random(1), expect::<K>);
    for _ in 0..100 {
        let ((a, x), (b, y)) = (sample::<K>(cpu, &mut random), sample::<K>(cpu, &mut random));
        let elements = b.to_elements();
        expect(Carried::from_elements(cpu, &elements), &|i| y[i].clone());
        expect(Carried::splat(cpu, elements[2]), &|_| y[2].clone());
        expect(Carried::select(Mask::TRUE, a, b), &|i| x[i].clone());
        expect(Carried::select(Mask::FALSE, a, b), &|i| y[i].clone());
        expect(a + b, &|i| &x[i] + &y[i]);
        expect(a - b, &|i| &x[i] + &p - &y[i]);
        expect(-a, &|i| &p - &x[i]);
        expect(a * b, &|i| &x[i] * &y[i]);
        expect(a.square(), &|i| &x[i] * &x[i]);
        expect(a.times_first_pair().carry(), &|i| &x[i & !2] * &x[i]);
        for constant in SMALL {
            expect(a.mul_small(constant), &|i| times_small(&x[i], constant, &p));
        }
        let factors = K::factors(cpu, &[511, 2, 1, 0, 511, 2, 1, 0], &[elements[2], elements[3]]);
        let factor = |i: usize| [511u32.into(), 2u8.into(), 1u8.into(), y[2 + i / 4].clone()];
        expect(a.times_factors(&factors).carry(), &|i| &x[i] * &factor(i)[i % 4]);
    }
}

struct Arithmetic;

impl Job for Arithmetic {
    type Output = ();

    fn portable(self) {
        unreachable!("the test runs on vector back ends");
    }

    fn avx2<C: Avx2Cpu>(self, cpu: C) {
        arithmetic::<<Fp2519 as PseudoMersenne>::Avx2<C::Ymm>>(cpu);
        arithmetic::<<Fp25519 as PseudoMersenne>::Avx2<C::Ymm>>(cpu);
        arithmetic::<<Fp2663 as PseudoMersenne>::Avx2<C::Ymm>>(cpu);
        by_pairs::<<Fp25519 as PseudoMersenne>::Avx2<C::Ymm>>(cpu);
    }

    fn avx512<C: Avx512Cpu>(self, cpu: C) {
        arithmetic::<<Fp2519 as PseudoMersenne>::Ifma<C::Zmm>>(cpu);
        arithmetic::<<Fp25519 as PseudoMersenne>::Ifma<C::Zmm>>(cpu);
        arithmetic::<<Fp2663 as PseudoMersenne>::Ifma<C::Zmm>>(cpu);
        by_pairs::<<Fp25519 as PseudoMersenne>::Ifma<C::Zmm>>(cpu);
    }
}

#[test]
fn arithmetic_is_that_of_integers() {
    on_backend(Backend::Avx2, || dispatch(Arithmetic));
    on_backend(Backend::Avx512, || dispatch(Arithmetic));
}

fn operations<R: Ring>(a: R, b: R) -> Vec<R> {
    [a + b, a - b, -a, a * b, a.square()].into_iter().chain(SMALL.map(|k| a.mul_small(k))).collect()
}

fn prove<K: Layout<Vector = ProofLanes<LANES>>, const LANES: usize>() {
    let (x, y) = (any_elements(), any_elements());
    let [a, b] = [x, y].map(|elements| Carried::<K>::any(&elements, CARRIED));
    let found = Vec::from_iter(operations(a, b).into_iter().map(|result| result.read(CARRIED)));
    for i in 0..LANES {
        assert_equal(&Vec::from_iter(found.iter().map(|lanes| lanes[i])), &operations(x[i], y[i]));
    }
    let words = std::array::from_fn(|i| {
        let bits = K::Field::BITS.saturating_sub(64 * i as u32).min(64);
        ProofLanes::up_to(((1u128 << bits) - 1) as u64)
    });
    Carried::<K>::from_words(&words).read(CARRIED);
}

#[test]
fn proof_of_every_operation() {
    fn both<F: PseudoMersenne>() {
        prove::<F::Avx2<ProofLanes<4>>, 4>();
        prove::<F::Ifma<ProofLanes<8>>, 8>();
    }
    both::<Fp2519>();
    both::<Fp25519>();
    both::<Fp2663>();
}
