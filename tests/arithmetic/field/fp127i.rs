//! F_p(i) against big integers: one element, and the vector kernels on worst-case limbs.

use kummer_field::backend::{Engine, Lanes};
use kummer_field::fp127::{Limbs, P, Radix};
use kummer_field::fp127i::{ComplexLimbs, Fp127i};
use kummer_field::{Arithmetic, Backend, Field, FieldLanes, Lazy, Mask, Ring, array, dispatch};
use kummer_testkit::proof::{Bound, Limbed, ProofLanes, any_elements, assert_equal};
use kummer_testkit::{Random, on_backend};
use num_bigint::BigInt;

/// The real and imaginary parts.
type Model = [BigInt; 2];

fn model(x: Fp127i) -> Model {
    [x.real.to_u128().into(), x.imaginary.to_u128().into()]
}

fn product([a, b]: &Model, [c, d]: &Model) -> Model {
    [a * c - b * d, a * d + b * c]
}

/// What `operations` gives, in its order.
fn expected(x: &Model, y: &Model) -> [Model; 7] {
    let linear = |i: i32, j: i32| [0, 1].map(|part| &x[part] * i + &y[part] * j);
    let [sum, difference, negative] = [linear(1, 1), linear(1, -1), linear(-1, 0)];
    let [scaled, scaled_negative] = [linear(0xFF_FFFF, 0), linear(-0xFF_FFFF, 0)];
    [product(x, y), product(x, x), sum, difference, negative, scaled, scaled_negative]
}

fn operations<R: Ring>(x: R, y: R) -> [R; 7] {
    [x * y, x.square(), x + y, x - y, -x, x.mul_small(0xFF_FFFF), x.mul_small(-0xFF_FFFF)]
}

#[track_caller]
fn assert_is(found: Fp127i, expected: &Model) {
    assert_eq!(model(found), expected.each_ref().map(|part| (part % P + P) % P));
}

fn elements() -> Vec<Fp127i> {
    let mut random = Random(1);
    let mut parts = vec![0, 1, P - 1, P, u64::MAX.into(), P - u128::from(u64::MAX)];
    parts.extend([(); 3].map(|()| u128::from_le_bytes(random.bytes())));
    parts.iter().flat_map(|&a| parts.iter().map(move |&b| Fp127i::new(a, b))).collect()
}

#[test]
fn elements_follow_the_integers() {
    for x in elements() {
        for y in elements() {
            for (found, expected) in operations(x, y).iter().zip(expected(&model(x), &model(y))) {
                assert_is(*found, &expected);
            }
            assert_eq!(x.equals(y).holds_vartime(), model(x) == model(y));
            assert_is(Ring::select(Mask::TRUE, x, y), &model(x));
            assert_is(Ring::select(Mask::FALSE, x, y), &model(y));
        }
        let is_zero = x.is_zero().holds_vartime();
        assert_is(
            if is_zero { x.invert() } else { x * x.invert() - Fp127i::ONE },
            &model(Fp127i::ZERO),
        );
    }
}

#[test]
fn squares_and_only_squares_have_roots() {
    for x in elements() {
        let (root, exists) = x.square().sqrt();
        assert!(exists.holds_vartime() && (root == x || root == -x), "{x:?}");
        let (_, exists) = (x.square() * Fp127i::new(2, 1)).sqrt();
        assert_eq!(exists.holds_vartime(), x == Fp127i::ZERO);
    }
}

#[test]
fn each_element_has_one_encoding() {
    for x in elements() {
        let (decoded, is_canonical) = Fp127i::from_bytes(&x.to_bytes());
        assert!((is_canonical & decoded.equals(x)).holds_vartime());
        for (start, part) in [(0, P), (16, P), (0, 1 << 127), (16, 1 << 127)] {
            let mut bytes = x.to_bytes();
            bytes[start..start + 16].copy_from_slice(&part.to_le_bytes());
            assert!(!Fp127i::from_bytes(&bytes).1.holds_vartime());
        }
    }
}

const CARRIED: Bound = |width| (101 << width) / 100;
const FACTOR: Bound = |width| (301 << width) / 100;

/// Random and extreme limbs, and the integers that they stand for.
fn sample<V: Lanes, const N: usize>(
    cpu: V::Cpu,
    random: &mut Random,
    most: Bound,
) -> (ComplexLimbs<V, N>, [Model; 8]) {
    let rows: [[[u64; 8]; N]; 2] =
        array!(|_| array!(|i| array!(|_| random.limb(most(Limbs::<V, N>::width(i))))));
    let [real, imaginary] = rows.map(|rows| Limbs(rows.map(|row| V::load(cpu, &row))));
    let integer = |rows: [[u64; 8]; N], lane: usize| {
        rows.iter().rev().fold(BigInt::ZERO, |sum, row| (sum << Limbs::<V, N>::RADIX) + row[lane])
    };
    (
        ComplexLimbs { real, imaginary },
        std::array::from_fn(|lane| rows.map(|rows| integer(rows, lane))),
    )
}

fn vectors_follow_the_integers<V: Lanes, const N: usize>(cpu: V::Cpu)
where
    Limbs<V, N>: Radix,
{
    let mut random = Random(2);
    for _ in 0..60 {
        let [(x, xs), (y, ys)] = [(); 2].map(|()| sample::<V, N>(cpu, &mut random, CARRIED));
        let linear =
            [x + y, x - y, x.negative(), Lazy::<ComplexLimbs<V, N>>::mul_small(x, 0xFF_FFFF)];
        let found = linear.map(FieldLanes::to_elements);
        let [(a, a_s), (b, bs)] = [(); 2].map(|()| sample::<V, N>(cpu, &mut random, FACTOR));
        let (products, squares) = (a.mul(b).to_elements(), a.square().to_elements());
        let reloaded = ComplexLimbs::<V, N>::from_elements(cpu, &products).to_elements();
        let everywhere = ComplexLimbs::<V, N>::splat(cpu, products[0]).to_elements();
        for lane in 0..V::COUNT {
            for (found, expected) in found.iter().zip(&expected(&xs[lane], &ys[lane])[2..]) {
                assert_is(found[lane], expected);
            }
            assert_is(products[lane], &product(&a_s[lane], &bs[lane]));
            assert_is(squares[lane], &product(&a_s[lane], &a_s[lane]));
            assert_is(reloaded[lane], &model(products[lane]));
            assert_is(everywhere[lane], &model(products[0]));
        }
    }
}

fn on_vectors<E: Engine>(cpu: E) {
    assert!(E::HAS_32 || E::HAS_52);
    if const { E::HAS_32 } {
        vectors_follow_the_integers::<E::Lanes32, 5>(cpu);
    }
    if const { E::HAS_52 } {
        vectors_follow_the_integers::<E::Lanes52, 3>(cpu);
    }
}

#[test]
fn vectors_follow_the_integers_on_worst_case_limbs() {
    on_backend(Backend::Avx2, || dispatch!(|cpu| on_vectors(cpu)));
    on_backend(Backend::Avx512, || dispatch!(|cpu| on_vectors(cpu)));
}

fn prove<const LANES: usize, const N: usize>()
where
    Limbs<ProofLanes<LANES>, N>: Radix,
{
    let (x, y) = (any_elements(), any_elements());
    let any = |most| [x, y].map(|x| ComplexLimbs::<ProofLanes<LANES>, N>::any(&x, most));
    let ([a, b], [c, d]) = (any(CARRIED), any(FACTOR));
    let factors = [a + b, a - b, a.hadamard()].map(|result| result.read(FACTOR));
    let products = [c.mul(d), c.square(), c.carry()].map(|result| result.read(CARRIED));
    let scaled = Lazy::<ComplexLimbs<_, N>>::mul_small(c, 0xFF_FFFF).read(CARRIED);
    for i in 0..LANES {
        let transformed = [x[i & !1] + x[i | 1], x[i & !1] - x[i | 1]][i % 2];
        assert_equal(&factors.map(|lanes| lanes[i]), &[x[i] + y[i], x[i] - y[i], transformed]);
        assert_equal(&products.map(|lanes| lanes[i]), &[x[i] * y[i], x[i].square(), x[i]]);
        assert_equal(&[scaled[i]], &[x[i].mul_small(0xFF_FFFF)]);
    }
}

#[test]
fn proof_of_every_operation() {
    prove::<8, 3>();
    prove::<4, 5>();
}
