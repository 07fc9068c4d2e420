//! Proofs that every vector step keeps its bounds and equals the paper's formulas.

use core::array::from_fn;
use core::marker::PhantomData;
use kummer_core::LadderState;
use kummer_field::backend::{Engine, Lanes, NarrowLanes, Spread};
use kummer_field::pseudo_mersenne::{Carried, Fp2519, Fp2663, Fp25519, Layout, PseudoMersenne};
use kummer_field::{Arithmetic, Backend, Field, FieldLanes, Mask, Ring, array, dispatch};
use kummer_line::internals::curves::{Curve25519, Kl2519, Kl2519Twist, Kl2663, Kl25519};
use kummer_line::internals::formulas::tuned::SmallLine;
use kummer_line::internals::formulas::{Model, hadamard};
use kummer_line::internals::kernels::four_lanes::{Base, KummerLadder, MontgomeryLadder};
use kummer_line::internals::kernels::{eight_lanes, element_or_batch, narrow, two_lanes};
use kummer_testkit::proof::{
    Bound, CARRIED, Limbed, ProofLanes, SUMMED, any_elements, assert_equal,
};
use kummer_testkit::{Random, on_backend};

/// The line with its constants in the field, for the plain formulas.
fn model<L: SmallLine, F: Field>() -> Model<F> {
    let element = |small| F::ONE.mul_small(small);
    match L::MODEL {
        Model::Montgomery { a24 } => Model::Montgomery { a24: element(a24) },
        Model::Kummer { identity } => Model::Kummer { identity: identity.map(element) },
        _ => unreachable!("there are two kinds of line"),
    }
}

/// One step by the plain formulas, on the Hadamard transforms of R and S.
fn expected_step<L: SmallLine, F: Field>(state: &[F], swap: bool, base: [F; 2]) -> [F; 4] {
    let half = F::ONE.double().invert();
    let [r, s] = [0, 2].map(|at| hadamard([state[at] * half, state[at + 1] * half]));
    let [a, b] = hadamard(model::<L, F>().double(if swap { &s } else { &r }));
    let [c, d] = hadamard(model::<L, F>().differential_add(&r, &s, &base));
    [a, b, c, d]
}

fn point<F: Field>(Base { x, z }: Base<F>) -> [F; 2] {
    [x, F::ONE.mul_small(z)]
}

fn prove_batch<L: SmallLine, F: Field, A, const N: usize, const ON_GENERATOR: bool>(most: Bound)
where
    A: Arithmetic<Factor: Limbed<Element = F, Vector = ProofLanes<N>>>,
{
    for swaps in [0x55, 0xAA] {
        let state: [[F; 8]; 5] = array!(5, |_| any_elements());
        let mut ladder =
            element_or_batch::Ladder::<L, A, ON_GENERATOR>::new(array!(5, |k| Limbed::any(
                &state[k], most
            )));
        ladder.step(ProofLanes::<N>::mask(swaps));
        let found = array!(4, |i| ladder.transforms[i / 2][i % 2].read(most));
        for i in 0..N {
            let base =
                if ON_GENERATOR { Base::generator::<L>() } else { Base::affine(state[4][i]) };
            let expected = expected_step::<L, F>(
                &array!(5, |k| state[k][i]),
                swaps >> i & 1 == 1,
                point(base),
            );
            assert_equal(&array!(4, |k| found[k][i]), &expected);
        }
    }
}

fn prove_four_lanes<L: SmallLine, K, const N: usize, const ON_GENERATOR: bool>()
where
    K: Layout<Vector = ProofLanes<N>>,
{
    for swaps in [0x00, 0x0F, 0xF0, 0xFF] {
        let (state, xs) = (any_elements(), any_elements());
        let bases = if ON_GENERATOR {
            [Base::generator::<L>(); 2]
        } else {
            [2, 6].map(|i| Base::affine(xs[i]))
        };
        let (transforms, mask) = (Carried::<K>::any(&state, CARRIED), ProofLanes::mask(swaps));
        let found = if const { L::IS_MONTGOMERY } {
            let mut ladder = MontgomeryLadder::new::<L>(transforms, &bases);
            if !ON_GENERATOR {
                ladder.base = Carried::any(&xs, CARRIED);
            }
            ladder.step(mask);
            ladder.transforms
        } else {
            let mut ladder = KummerLadder::<K, ON_GENERATOR>::new::<L>(transforms, &bases);
            for limb in ladder.factors.as_mut() {
                *limb = limb.generalise((1 << K::width(0)) - 1, 0);
            }
            ladder.step(mask);
            ladder.transforms
        };
        for at in (0..N).step_by(4) {
            let expected =
                expected_step::<L, _>(&state[at..], swaps >> at & 1 == 1, point(bases[at / 4]));
            assert_equal(&found.read(CARRIED)[at..][..4], &expected);
        }
    }
}

fn prove_eight_lanes<L: SmallLine, K: Layout<Vector = ProofLanes<8>>>() {
    for swap in [Mask::FALSE, Mask::TRUE] {
        let [a, b, c, d, x, idle, also_idle] = any_elements();
        let lanes = [a, idle, c, d, x * c, x * d, also_idle, b];
        let mut ladder = eight_lanes::Ladder::<L, K>(Carried::any(&lanes, CARRIED), PhantomData);
        ladder.step(swap);
        let [a, b, c, d] =
            expected_step::<L, _>(&[a, b, c, d], swap.holds_vartime(), [x, Field::ONE]);
        let found = ladder.0.read(CARRIED);
        assert_equal(&found, &[a, found[1], c, d, x * c, x * d, found[6], b]);
    }
}

#[test]
fn proof_of_the_step_in_two_lanes() {
    type Pair = Carried<<Fp25519 as PseudoMersenne>::Sparing52<ProofLanes<2>>>;
    for swap in [Mask::FALSE, Mask::TRUE] {
        let [a, b, c, d, x] = any_elements();
        let any = |pair: [Fp25519; 2]| Pair::any(&from_fn(|i| pair[i % 2]), CARRIED);
        let mut ladder = two_lanes::Ladder {
            transforms: [any([a, b]), any([c, d])],
            base: any([Field::ONE, x]),
            constants: Lanes::load((), &[0, Curve25519::A24 as u64]),
        };
        ladder.step(swap);
        let found: [_; 4] = from_fn(|i| ladder.transforms[i / 2].read(CARRIED)[i % 2]);
        let state = [a, b, c, d];
        let expected =
            expected_step::<Curve25519, _>(&state, swap.holds_vartime(), [x, Field::ONE]);
        assert_equal(&found, &expected);
    }
}

#[test]
fn proof_of_the_sparing_steps() {
    type Sparing = <Fp25519 as PseudoMersenne>::Sparing52<ProofLanes<8>>;
    type Batch = <Fp25519 as PseudoMersenne>::OnSparing52<ProofLanes<8>>;
    prove_batch::<Curve25519, Fp25519, Batch, 8, false>(CARRIED);
    prove_batch::<Curve25519, Fp25519, Batch, 8, true>(CARRIED);
    prove_four_lanes::<Curve25519, Sparing, 8, false>();
    prove_eight_lanes::<Curve25519, Sparing>();
}

type TenLimbs<V> = <Fp25519 as PseudoMersenne>::Layout32<V>;

/// Checks a narrow step from `limbs`: those of the points, and of the base.
fn check_narrow_step<N: NarrowLanes>(
    limbs: [Carried<TenLimbs<N::Wide>>; 2],
    swap: bool,
    read: impl Fn(Carried<TenLimbs<N::Wide>>) -> [Fp25519; 8],
) {
    let [[a, b, c, d, ..], [_, _, _, x, ..]] = limbs.map(&read);
    let (r, s, model) = ([a, c], [b, d], model::<Curve25519, Fp25519>());
    let double = model.double(if swap { &s } else { &r }).map(|coordinate| coordinate.mul_small(4));
    let sum = model.differential_add(&r, &s, &[x, Field::ONE]);
    let mut ladder = narrow::Ladder::<Curve25519, _, N>::new(limbs[0], limbs[1]);
    ladder.step(Mask::from_bit(swap.into()));
    assert_equal(&read(ladder.points())[..4], &[double[0], sum[0], double[1], sum[1]]);
}

#[test]
fn proof_of_the_narrow_step() {
    for swap in [false, true] {
        let limbs = from_fn(|_| Carried::any(&any_elements(), CARRIED));
        check_narrow_step::<Spread<ProofLanes<4>>>(limbs, swap, |limbs| limbs.read(CARRIED));
    }
}

#[test]
fn the_narrow_step_holds_at_its_bounds() {
    struct Steps(Random);
    impl Steps {
        fn on<E: Engine>(mut self, cpu: E) {
            assert!(cpu.narrows());
            if const { E::HAS_NARROW } {
                for swap in [false, true].repeat(100) {
                    let limbs = from_fn(|_| {
                        Carried::from_limbs(from_fn(|i| {
                            let most = CARRIED(TenLimbs::<E::Lanes32>::width(i));
                            Lanes::load(cpu, &[(); 4].map(|()| self.0.limb(most)))
                        }))
                    });
                    check_narrow_step::<E::Narrow>(limbs, swap, FieldLanes::to_elements);
                }
            }
        }
    }
    on_backend(Backend::Neon, || dispatch!(|cpu| Steps(Random(1)).on(cpu)));
}

fn prove<L: SmallLine, F: PseudoMersenne, const ON_GENERATOR: bool>(most_on_32: Bound)
where
    <F::On32<ProofLanes<4>> as Arithmetic>::Factor: Limbed,
    <F::On52<ProofLanes<8>> as Arithmetic>::Factor: Limbed,
{
    prove_batch::<L, F, F::On32<ProofLanes<4>>, 4, ON_GENERATOR>(most_on_32);
    prove_batch::<L, F, F::On52<ProofLanes<8>>, 8, ON_GENERATOR>(CARRIED);
    prove_four_lanes::<L, F::Layout32<ProofLanes<4>>, 4, ON_GENERATOR>();
    prove_four_lanes::<L, F::Layout52<ProofLanes<8>>, 8, ON_GENERATOR>();
    if !ON_GENERATOR {
        prove_eight_lanes::<L, F::Layout52<ProofLanes<8>>>();
    }
}

macro_rules! proofs {
    ($($name:ident: $line:ident, $field:ident, $most_on_32:ident;)*) => {$(
        #[test]
        fn $name() {
            prove::<$line, $field, false>($most_on_32);
            prove::<$line, $field, true>($most_on_32);
        }
    )*};
}

proofs! {
    proof_of_curve25519: Curve25519, Fp25519, SUMMED;
    proof_of_kl2519: Kl2519, Fp2519, CARRIED;
    proof_of_kl2519_twist: Kl2519Twist, Fp2519, CARRIED;
    proof_of_kl25519: Kl25519, Fp25519, SUMMED;
    proof_of_kl2663: Kl2663, Fp2663, SUMMED;
}
