//! A proof of each step, and its result at its bounds against big integers.

use kummer_core::LadderState;
use kummer_field::backend::{Engine, Lanes, Lanes32, Lanes52, NarrowLanes, Spread};
use kummer_field::fp127::products32::Factor;
use kummer_field::fp127::products52::Fixed;
use kummer_field::fp127::{Fp127, Limbs, P};
use kummer_field::{Backend, FieldLanes, Mask, dispatch};
use kummer_surface::internals::curves::{GaudrySchost, Point};
use kummer_surface::internals::formulas::{Surface, reciprocal};
use kummer_surface::internals::kernels::batch::{Coordinates, Pair, Reciprocals32, Reciprocals52};
use kummer_surface::internals::kernels::eight_lanes::{EightLanes, POINT_BIAS, PublicPairs};
use kummer_surface::internals::kernels::four_lanes::{FourLanes, pack};
use kummer_surface::internals::kernels::narrow::{Narrow, in_lanes};
use kummer_surface::internals::kernels::reflection::flip;
use kummer_surface::internals::kernels::two_lanes::{self, TwoLanes};
use kummer_testkit::proof::{Bound, Limbed, ProofLanes, any_elements, assert_equal};
use kummer_testkit::{Random, on_backend};
use num_bigint::BigInt;
use std::array::from_fn;

/// The most that an IFMA limb holds between steps, its bias aside.
const IFMA_BOUND: Bound = |_| 19 << 43;
/// The most that a carried AVX2 limb holds.
const AVX2_BOUND: Bound = |width| (1 << width) + (1 << 15);

/// A difference whose reciprocals, products of three coordinates, have the largest limbs.
const LARGEST: Point = [Fp127::from_u128(P - 1); 4];

/// The same factor as any reduced and aligned limbs.
fn any_fixed<const N: usize>(Fixed(rows): Fixed<ProofLanes<N>>) -> Fixed<ProofLanes<N>> {
    Fixed(rows.map(|row| Limbs(from_fn(|i| row.0[i].generalise((1 << 52) - 1, [9, 9, 11][i])))))
}

/// Asserts that `after` is a step on from `before`, both in the kernels' coordinates.
#[track_caller]
fn assert_step(before: [Point; 2], swap: bool, difference: Point, after: [Point; 2]) {
    let [r, s] = [swap, !swap].map(|which| flip(before[usize::from(which)]));
    let expected = model_step(r, s, difference).map(|p| flip(p.map(Fp127::from_u128)));
    assert_equal(after.as_flattened(), expected.as_flattened());
}

fn halves(lanes: [Fp127; 8]) -> [Point; 2] {
    lanes.as_chunks().0.try_into().unwrap()
}

#[test]
fn proof_of_the_step_in_two_lanes() {
    for swap in [Mask::FALSE, Mask::TRUE] {
        let [r, s, difference]: [Point; 3] = from_fn(|_| any_elements());
        let mut state = TwoLanes::<ProofLanes<2>>::new((), &two_lanes::start(&difference));
        state.points.as_flattened().iter().for_each(|half| _ = half.read(IFMA_BOUND));
        let any = |p: Point, half: usize| Limbs::any(&from_fn(|i| p[2 * half + i % 2]), IFMA_BOUND);
        state.points = [r, s].map(|p| from_fn(|half| any(p, half)));
        state.reciprocal = state.reciprocal.map(any_fixed);
        state.step(swap);
        let after = state.points.map(|p| from_fn(|i| p[i / 2].read(IFMA_BOUND)[i % 2]));
        assert_step([r, s], swap.holds_vartime(), difference, after);
    }
}

#[test]
fn proof_of_the_ifma_steps() {
    prove_eight_lanes::<false>();
    prove_eight_lanes::<true>();
}

fn prove_eight_lanes<const SPARING: bool>() {
    let bias = Limbs::multiple_of_p((), POINT_BIAS);
    let start = |difference: &Point, lanes: &[Fp127; 8]| {
        let mut state = EightLanes::<ProofLanes<8>, SPARING>::start((), difference);
        (state.points - bias).read(IFMA_BOUND);
        state.points = Limbs::any(lanes, IFMA_BOUND) + bias;
        state.factors = state.factors.map(any_fixed);
        state
    };
    // The points stay in their halves, so after a swap the double is in the upper one.
    let read = |state: &EightLanes<_, SPARING>, swap: bool| {
        let points = halves((state.points - bias).read(IFMA_BOUND));
        [swap, !swap].map(|which| points[usize::from(which)])
    };
    for swaps in [[false, true], [true, false]] {
        let (differences, lanes) = (from_fn::<_, 2, _>(|_| any_elements()), [any_elements(); 2]);
        let starts = from_fn(|i| start(&differences[i], &lanes[i]));
        let masks = swaps.map(|swap| Mask::from_bit(swap.into()));
        let (mut single, mut both) = (starts[0], PublicPairs::new_vartime(&starts));
        single.step(masks[0]);
        both.step((masks[0], masks[1]));
        for (i, state) in [(0, &single), (0, &both.ladders[0]), (1, &both.ladders[1])] {
            assert_step(halves(lanes[i]), swaps[i], differences[i], read(state, swaps[i]));
        }
    }
}

#[test]
fn proof_of_the_avx2_step() {
    let any = |p: Point| Limbs::<ProofLanes<4>, 5>::any(&from_fn(|i| p[i % 4]), AVX2_BOUND);
    for swap in [Mask::FALSE, Mask::TRUE] {
        let [r, s, difference] = from_fn(|_| any_elements());
        let reciprocal = Factor::new(any(reciprocal(flip(difference))));
        let mut state = FourLanes { points: pack(any(r), any(s)), reciprocal };
        state.step(swap);
        let after = [state.points.0.map(|x| x.low_bits(32)), state.points.0.map(|x| x.shr(32))];
        let after = after.map(|limbs| halves(Limbs(limbs).read(AVX2_BOUND))[0]);
        assert_step([r, s], swap.holds_vartime(), difference, after);
    }
}

#[test]
fn proof_of_the_narrow_step() {
    for swap in [Mask::FALSE, Mask::TRUE] {
        let [r, s, difference] = from_fn(|_| any_elements());
        let points = [r, s, reciprocal(flip(difference))];
        let limbs = points.map(|p| Limbs::any(&in_lanes(p), AVX2_BOUND));
        let mut state = Narrow::<Spread<ProofLanes<4>>>::new(limbs);
        state.step(swap);
        let after = [(); 2].map(|()| {
            let lanes = halves(state.first().read(AVX2_BOUND))[0];
            state.swap(Mask::TRUE);
            halves(in_lanes(lanes))[0]
        });
        assert_step([r, s], swap.holds_vartime(), difference, after);
    }
}

fn prove_batch<const LANES: usize, const N: usize, T>(
    most: Bound,
    prepare: impl Fn([[Fp127; 8]; 4]) -> T,
) where
    Pair<Limbs<ProofLanes<LANES>, N>, T>: LadderState<ProofLanes<LANES>>,
{
    let point = |coordinates: [[Fp127; 8]; 4], lane: usize| coordinates.map(|x| x[lane]);
    for swaps in [0x55, 0xAA] {
        let [r, s, differences] = from_fn(|_| from_fn(|_| any_elements()));
        let reciprocals =
            from_fn(|i| from_fn(|lane| reciprocal(flip(point(differences, lane)))[i]));
        let [any_r, any_s] = [r, s].map(|p| p.map(|lanes| Limbs::any(&lanes, most)));
        let mut pair = Pair { r: any_r, s: any_s, reciprocals: prepare(reciprocals) };
        pair.step(ProofLanes::mask(swaps));
        let after = [pair.r, pair.s].map(|p| p.map(|limbs| limbs.read(most)));
        for lane in 0..LANES {
            let [before, after] = [[r, s], after].map(|both| both.map(|p| point(p, lane)));
            assert_step(before, swaps >> lane & 1 == 1, point(differences, lane), after);
        }
    }
}

#[test]
fn proof_of_the_batch_steps() {
    let fixed = |factors: [[Fp127; 8]; 4]| factors.map(|x| any_fixed::<8>(Fixed::new((), &x)));
    prove_batch(IFMA_BOUND, |factors| Reciprocals52::<_, false>(fixed(factors)));
    prove_batch(IFMA_BOUND, |factors| Reciprocals52::<_, true>(fixed(factors)));
    prove_batch::<4, 5, _>(AVX2_BOUND, |factors| {
        Reciprocals32(factors.map(|x| Factor::new(Limbs::any(&x, AVX2_BOUND))))
    });
}

/// The double of `r` and the sum, by the paper's formulas on integers.
fn model_step(r: Point, s: Point, difference: Point) -> [[u128; 4]; 2] {
    let lift = |p: Point| p.map(|x| BigInt::from(x.to_u128()));
    let hadamard = |[a, b, c, d]: [BigInt; 4]| {
        [&a + &b + &c + &d, &a + &b - &c - &d, &a - &b + &c - &d, a - b - c + d]
    };
    let (r, s, d, p) = (hadamard(lift(r)), hadamard(lift(s)), lift(difference), BigInt::from(P));
    let sum = |other: &[BigInt; 4], factors: [BigInt; 4]| {
        let t = hadamard(from_fn(|i| &r[i] * &other[i] * GaudrySchost::DUAL_EPSILON[i]));
        from_fn(|i| u128::try_from((&t[i] * &t[i] * &factors[i] % &p + &p) % &p).unwrap())
    };
    [
        sum(&r, GaudrySchost::EPSILON.map(BigInt::from)),
        sum(&s, from_fn(|i| -(&d[i ^ 1] * &d[i ^ 2] * &d[i ^ 3]))),
    ]
}

/// Steps from limbs at and within their bounds, on the CPU's own vectors.
struct Steps(Random);

impl Steps {
    fn limbs<V: Lanes, const N: usize>(&mut self, cpu: V::Cpu, most: Bound) -> Limbs<V, N> {
        let most: [u64; N] = from_fn(|i| most(Limbs::<V, N>::width(i)));
        Limbs(most.map(|most| V::load(cpu, &[(); 8].map(|()| self.0.limb(most)))))
    }

    fn point(&mut self) -> Point {
        from_fn(|_| {
            if self.0.word().is_multiple_of(2) {
                LARGEST[0]
            } else {
                Fp127::from_u128(u128::from_le_bytes(self.0.bytes()))
            }
        })
    }

    fn single<L: LadderState<Mask>>(
        &mut self,
        result: fn(&L) -> Point,
        start: impl Fn(&mut Self, &Point) -> L,
    ) {
        let both = |state: &mut L| {
            [(); 2].map(|()| {
                let first = result(state);
                state.swap(Mask::TRUE);
                first
            })
        };
        for swap in [Mask::FALSE, Mask::TRUE].repeat(100) {
            let difference = self.point();
            let mut state = start(self, &difference);
            let [r, s] = both(&mut state);
            let expected = if swap.holds_vartime() {
                model_step(s, r, difference)
            } else {
                model_step(r, s, difference)
            };
            state.step(swap);
            assert_eq!(both(&mut state).map(|p| p.map(Fp127::to_u128)), expected);
        }
    }

    fn batch<V: Lanes, const N: usize, T>(
        &mut self,
        cpu: V::Cpu,
        prepare: fn(V::Cpu, &Coordinates) -> T,
        most: Bound,
    ) where
        Pair<Limbs<V, N>, T>: LadderState<V>,
    {
        let both = |pair: &mut Pair<_, T>| {
            [(); 2].map(|()| {
                let first = Pair::<_, T>::results(&pair.r);
                pair.swap(V::splat(cpu, u64::MAX));
                first
            })
        };
        for _ in 0..50 {
            let differences: [Point; 8] = from_fn(|_| self.point());
            let mut pair = Pair::start(cpu, &differences, prepare);
            [pair.r, pair.s] = from_fn(|_| from_fn(|_| self.limbs(cpu, most)));
            let before = both(&mut pair);
            pair.step(V::load(cpu, &[0, u64::MAX].repeat(4)));
            let after = both(&mut pair);
            for lane in 0..V::COUNT {
                let expected = model_step(
                    before[lane % 2][lane],
                    before[1 - lane % 2][lane],
                    differences[lane],
                );
                assert_eq!(after.map(|points| points[lane].map(Fp127::to_u128)), expected);
            }
        }
    }

    fn on_halves<V: Lanes32>(mut self, cpu: V::Cpu) {
        self.single(FourLanes::<V>::result, |steps, difference| {
            let points = pack(steps.limbs(cpu, AVX2_BOUND), steps.limbs(cpu, AVX2_BOUND));
            FourLanes { points, ..FourLanes::start(cpu, difference) }
        });
        self.batch(cpu, Reciprocals32::<V>::new, AVX2_BOUND);
    }

    fn on_narrow<N: NarrowLanes>(mut self, cpu: <N::Wide as Lanes>::Cpu) {
        self.single(Narrow::<N>::result, |steps, difference| {
            let factor = Limbs::from_elements(cpu, &in_lanes(reciprocal(flip(*difference))));
            Narrow::new([steps.limbs(cpu, AVX2_BOUND), steps.limbs(cpu, AVX2_BOUND), factor])
        });
    }

    fn on_pairs<V: Lanes52>(mut self, cpu: V::Cpu) {
        let result = |state: &TwoLanes<V>| two_lanes::result(&state.points[0]);
        self.single(result, |steps, difference| {
            let points = from_fn(|_| from_fn(|_| steps.limbs(cpu, IFMA_BOUND)));
            TwoLanes { points, ..TwoLanes::new(cpu, &two_lanes::start(difference)) }
        });
    }

    fn on_ifma<V: Lanes52, const SPARING: bool>(&mut self, cpu: V::Cpu) {
        self.single(EightLanes::<V, SPARING>::result, |steps, difference| {
            let mut state = EightLanes::start(cpu, difference);
            state.points = steps.limbs(cpu, IFMA_BOUND) + Limbs::multiple_of_p(cpu, POINT_BIAS);
            state
        });
        self.batch(cpu, Reciprocals52::<V, SPARING>::new, IFMA_BOUND);
    }

    fn on<E: Engine>(mut self, cpu: E) {
        assert!(E::HAS_32 || E::HAS_52 || E::HAS_PAIRS);
        if const { E::HAS_52 } {
            self.on_ifma::<E::Lanes52, false>(cpu);
            self.on_ifma::<E::Lanes52, true>(cpu);
        } else if const { E::HAS_PAIRS } {
            self.on_pairs::<E::LoopPairs52>(cpu.into());
        } else if const { E::HAS_NARROW } && cpu.narrows() {
            self.on_narrow::<E::Narrow>(cpu);
        } else if const { E::HAS_32 } {
            self.on_halves::<E::Lanes32>(cpu);
        }
    }
}

#[test]
fn steps_match_big_integers_at_their_bounds() {
    on_backend(Backend::Avx2, || dispatch!(|cpu| Steps(Random(1)).on(cpu)));
    on_backend(Backend::Avx512, || dispatch!(|cpu| Steps(Random(2)).on(cpu)));
    on_backend(Backend::Neon, || dispatch!(|cpu| Steps(Random(3)).on(cpu)));
    on_backend(Backend::Ifma, || dispatch!(WideAndLight, |cpu| Steps(Random(4)).on(cpu)));
}
