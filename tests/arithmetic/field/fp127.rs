//! The field of 2^127 - 1 elements, one at a time and in lanes, against big integers.

use kummer_field::backend::{Engine, Lanes};
use kummer_field::fp127::{Fp127, Limbs, P, Radix};
use kummer_field::{
    Arithmetic, Backend, Eager, Field, FieldLanes, Lazy, PrimeField, Ring, dispatch, invert_all,
};
use kummer_testkit::proof::{Bound, Limbed, ProofLanes, any_elements, assert_equal};
use kummer_testkit::{Random, on_backend};
use num_bigint::BigInt;

const LARGEST_CONSTANT: i32 = (1 << 24) - 1;

fn reduced(value: BigInt) -> u128 {
    let p = BigInt::from(P);
    ((value % &p + &p) % p).try_into().unwrap()
}

/// Every kind of product, with factors as large as they may be.
fn results<A: Arithmetic<Factor = R, Loose = R>, R: Copy>(a: R, b: R) -> [R; 7] {
    let (sum, difference) = (A::add(a, b), A::sub(a, b));
    let large = A::add(sum, difference);
    [
        A::mul(&a, &b),
        A::square(&a),
        A::mul(&large, &sum),
        A::dot([&large], [[&a, &b]], []),
        A::dot([&a], [], [[&sum, &large]]),
        A::dot([], [[&a, &large], [&difference, &sum], [&b, &b]], []),
        A::dot([], [[&a, &a]], [[&a, &b], [&b, &b]]),
    ]
}

fn expected(a: &BigInt, b: &BigInt) -> [u128; 7] {
    let (ab, aa, bb) = (a * b, a * a, b * b);
    let large: BigInt = (&aa + &ab) * 2;
    [ab.clone(), aa.clone(), large.clone(), a * 2 + &ab, a - large, &aa * 3, aa - ab - bb]
        .map(reduced)
}

fn samples() -> Vec<u128> {
    let mut random = Random(1);
    let edges = [
        0,
        1,
        2,
        P - 1,
        P,
        P + 1,
        u128::MAX,
        1 << 126,
        1 << 64,
        (1 << 64) - 1,
        P >> 64 << 64,
        1 << 63,
    ];
    edges.into_iter().chain((0..60).map(|_| u128::from_le_bytes(random.bytes()))).collect()
}

#[test]
fn elements_match_big_integers() {
    for a in samples() {
        for b in samples() {
            let found = results::<Eager<_>, _>(Fp127::from_u128(a), Fp127::from_u128(b))
                .map(Fp127::to_u128);
            assert_eq!(found, expected(&a.into(), &b.into()), "{a} and {b}");
        }
        assert_eq!((-Fp127::from_u128(a)).to_u128(), reduced(-BigInt::from(a)));
        for small in [LARGEST_CONSTANT, -LARGEST_CONSTANT, 0] {
            let found = Fp127::from_u128(a).mul_small(small).to_u128();
            assert_eq!(found, reduced(BigInt::from(a) * small));
        }
    }
}

#[test]
fn fused_operations_match_big_integers() {
    let assert_is = |found: Fp127, expected: BigInt| {
        assert!(found.words()[1] >> 63 == 0, "{found:?} is over p");
        assert_eq!(found.to_u128(), reduced(expected));
    };
    let values = Vec::from_iter(samples().into_iter().map(|value| value & P));
    for (&a, &b) in values.iter().flat_map(|a| values.iter().map(move |b| (a, b))) {
        let [x, y] = [a, b].map(Fp127::from_u128);
        for c in [1, 2499, u32::MAX.into()] {
            assert_is(x.mul_scaled(y, [c, 2 * c]), BigInt::from(a) * b * c);
            assert_is(x.square_scaled([c, 2 * c]), BigInt::from(a) * a * c);
        }
        for four in [[a, b, P, P], [a, b, 0, 0], [a, a, b, a ^ b]] {
            let half = four.map(BigInt::from).iter().sum::<BigInt>() << 126;
            let found = Fp127::half_reflection(four.map(Fp127::from_u128));
            (0..4).for_each(|k| assert_is(found[k], four[k] - &half));
        }
    }
}

#[test]
fn inverses_roots_and_encodings_match_big_integers() {
    let power =
        |a: u128, exponent: u128| reduced(BigInt::from(a).modpow(&exponent.into(), &P.into()));
    for a in samples() {
        let (x, is_canonical) = Fp127::from_bytes(&a.to_le_bytes());
        assert_eq!(is_canonical.holds_vartime(), a < P);
        let x = if a < P { x } else { Fp127::from_u128(a) };
        assert_eq!(x.to_bytes(), (a % P).to_le_bytes());
        assert_eq!(x.is_zero().holds_vartime(), a % P == 0);
        assert_eq!(x.is_odd().holds_vartime(), a % P % 2 == 1);
        assert_eq!(x.invert().to_u128(), power(a, P - 2));
        let (root, is_square) = x.sqrt();
        assert_eq!(is_square.holds_vartime(), power(a, P / 2) <= 1);
        assert_eq!(root.square().to_u128() == a % P, is_square.holds_vartime());
    }
}

#[test]
fn a_zero_does_not_spoil_a_shared_inversion() {
    let originals = Vec::from_iter(samples().into_iter().map(Fp127::from_u128));
    let (mut elements, mut scratch) = (originals.clone(), originals.clone());
    invert_all(&mut elements, &mut scratch);
    for (inverse, original) in elements.into_iter().zip(originals) {
        assert_eq!(inverse.to_u128(), original.invert().to_u128());
    }
}

/// The bound that `Radix` states.
const MOST: Bound = |width| (3 << (width - 1)) - 1;

fn bound<V: Lanes, const N: usize>(limb: usize) -> u64 {
    MOST(Limbs::<V, N>::width(limb))
}

fn prove<const LANES: usize, const N: usize>()
where
    Limbs<ProofLanes<LANES>, N>: Radix,
{
    let operands = [any_elements(), any_elements()];
    let [a, b] = operands.map(|x| Limbs::<ProofLanes<LANES>, N>::any(&x, MOST));
    let found = results::<Lazy<Limbs<_, N>>, _>(a, b).map(|result| result.read(MOST));
    for lane in 0..LANES {
        assert_equal(
            &found.map(|x| x[lane]),
            &results::<Eager<_>, _>(operands[0][lane], operands[1][lane]),
        );
    }
}

#[test]
fn proof_of_every_operation() {
    prove::<8, 3>();
    prove::<4, 5>();
}

fn lanes_match<V: Lanes, const N: usize>(cpu: V::Cpu)
where
    Limbs<V, N>: Radix,
{
    let mut random = Random(2);
    for _ in 0..200 {
        let limbs: [[[u64; 8]; N]; 2] = [(); 2]
            .map(|()| std::array::from_fn(|i| [(); 8].map(|()| random.limb(bound::<V, N>(i)))));
        let [a, b] = limbs.map(|limbs| Limbs(limbs.map(|lanes| V::load(cpu, &lanes))));
        let found = results::<Lazy<Limbs<_, N>>, _>(a, b).map(FieldLanes::to_elements);
        for lane in 0..V::COUNT {
            let radix = Limbs::<V, N>::RADIX;
            let [a, b] = limbs.map(|limbs| {
                limbs.iter().rfold(BigInt::ZERO, |sum, lanes| (sum << radix) + lanes[lane])
            });
            assert_eq!(found.map(|lanes| lanes[lane].to_u128()), expected(&a, &b));
        }
    }
    for values in samples().as_chunks::<8>().0 {
        let round_trip =
            Limbs::<V, N>::from_elements(cpu, &values.map(Fp127::from_u128)).to_elements();
        assert_eq!(
            round_trip.map(Fp127::to_u128)[..V::COUNT],
            values.map(|value| value % P)[..V::COUNT]
        );
    }
}

fn on_lanes<E: Engine>(cpu: E) {
    assert!(E::HAS_32 || E::HAS_52 || E::HAS_PAIRS);
    if const { E::HAS_PAIRS } {
        lanes_match::<E::Pairs52, 3>(cpu);
    }
    if const { E::HAS_32 } {
        lanes_match::<E::Lanes32, 5>(cpu);
    }
    if const { E::HAS_52 } {
        lanes_match::<E::Lanes52, 3>(cpu);
    }
}

#[test]
fn lanes_match_big_integers_at_their_bounds() {
    on_backend(Backend::Avx2, || dispatch!(|cpu| on_lanes(cpu)));
    on_backend(Backend::Avx512, || dispatch!(|cpu| on_lanes(cpu)));
    on_backend(Backend::Ifma, || dispatch!(WideAndLight, |cpu| on_lanes(cpu)));
}
