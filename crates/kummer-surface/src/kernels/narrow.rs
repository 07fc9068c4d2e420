//! One ladder on narrow lanes, as NEON has them.
//!
//! A vector holds a limb of one point, in the order of `COORDINATES`; or of both, *crossed*: the
//! first vector has their even coordinates, and the second their odd ones. Crossed points are
//! transformed together with one shuffle, and crossing costs nothing while the lanes are wide.

use super::reflection::{DUAL_EPSILON, EPSILON, flip};
use crate::curves::{GaudrySchost, Point};
use crate::formulas::{Surface, reciprocal};
use kummer_core::LadderState;
use kummer_field::backend::{Cpu, Lanes, NarrowLanes};
use kummer_field::fp127::Limbs;
use kummer_field::{FieldLanes, Mask, array, unroll};

const COORDINATES: [usize; 4] = [0, 2, 1, 3];
const WIDTHS: [u32; 5] = [26, 26, 26, 26, 23];
/// The columns of a product, as its carry visits them.
const CHAIN: [usize; 5] = [3, 4, 0, 1, 2];

type Columns<N> = [<N as NarrowLanes>::Wide; 5];

/// Bound: a limb of width w is at most 2^w + 2^15.
pub struct Narrow<N> {
    /// Crossed.
    points: [[N; 5]; 2],
    /// 1/D.
    reciprocal: [[N; 5]; 2],
}

/// A factor, and the multiples that its wrapped terms need, as 2^130 = 8.
#[inline(always)]
fn with_wraps<N: NarrowLanes>(x: [N; 5]) -> [[N; 5]; 2] {
    [x, array!(5, |i| x[i].shl(3))]
}

/// The sum of these products, lane by lane.
#[inline(always)]
fn column<N: NarrowLanes, const TERMS: usize>(terms: [[N; 2]; TERMS]) -> N::Wide {
    let mut sum = N::Wide::splat(terms[0][0].cpu(), 0);
    unroll!(TERMS, |i| unroll!(2, |pair| sum =
        terms[i][0].accumulate(terms[i][1], sum, pair, i == 0)));
    sum
}

#[inline(always)]
fn mul<N: NarrowLanes>(a: &[N; 5], b: &[[N; 5]; 2]) -> Columns<N> {
    let [c3, c4, c0, c1, c2] = array!(5, |turn| column(array!(5, |i| {
        let k = CHAIN[turn];
        [a[i], b[(i > k) as usize][(k + 5 - i) % 5]]
    })));
    [c0, c1, c2, c3, c4]
}

#[inline(always)]
fn square<N: NarrowLanes>(x: [N; 5]) -> Columns<N> {
    let [x0, x1, x2, x3, x4] = x;
    let [d0, d1, d2, d3] = array!(4, |i| x[i] + x[i]);
    let (w3, w4) = (x3.shl(3), x4.shl(3));
    let c3 = column([[d1, x2], [d0, x3], [x4, w4]]);
    let c4 = column([[x2, x2], [d1, x3], [d0, x4]]);
    let c0 = column([[x0, x0], [d2, w3], [d1, w4]]);
    let c1 = column([[d0, x1], [x3, w3], [d2, w4]]);
    let c2 = column([[x1, x1], [d0, x2], [d3, w4]]);
    [c0, c1, c2, c3, c4]
}

#[inline(always)]
fn mul_small<N: NarrowLanes>(x: [N; 5], constants: [u64; 4]) -> Columns<N> {
    let constants = N::load(x[0].cpu(), array!(4, |i| constants[COORDINATES[i]] as u32)).barrier();
    array!(5, |i| x[i].mul(constants))
}

/// Carries columns under 2^63. Most are masked once narrow, when that takes one instruction.
#[inline(always)]
fn carry<N: NarrowLanes>(mut x: Columns<N>) -> [N; 5] {
    unroll!(5, |turn| {
        let (from, to) = (CHAIN[turn], CHAIN[(turn + 1) % 5]);
        x[to] = x[to] + x[from].shr(WIDTHS[from]);
        if turn == 0 {
            x[from] = x[from].low_bits(WIDTHS[from]);
        }
    });
    let mut limbs = array!(5, |i| N::low_bits(x[i], WIDTHS[i]));
    limbs[4] = limbs[4] + N::high_bits(x[3], WIDTHS[3]);
    limbs
}

/// Carries columns that are at most 15 bits over their widths, all at once.
#[inline(always)]
fn carry_once<N: NarrowLanes>(x: Columns<N>) -> [N; 5] {
    array!(5, |i| N::low_bits(x[i], WIDTHS[i]) + N::high_bits(x[(i + 4) % 5], WIDTHS[(i + 4) % 5]))
}

/// From two points to crossed ones, and back.
#[inline(always)]
fn cross<V: Lanes>(a: [V; 5], b: [V; 5]) -> [[V; 5]; 2] {
    const HALVES: [u8; 8] = [2, 3, 0, 1, 0, 0, 0, 0];
    [
        array!(5, |i| a[i].blend(0b1100, b[i].permute(HALVES))),
        array!(5, |i| b[i].blend(0b0011, a[i].permute(HALVES))),
    ]
}

/// Of crossed points. The limbs of the result are under 5.01 times 2^width.
#[inline(always)]
fn hadamard<N: NarrowLanes>([even, odd]: [[N; 5]; 2]) -> [[N; 5]; 2] {
    let far_sums = array!(5, |i| {
        let twice_p = N::load(even[i].cpu(), [(2 << WIDTHS[i]) - 2; 4]);
        ((even[i] + odd[i]).swap_pairs() + twice_p).barrier()
    });
    let differences = array!(5, |i| (odd[i] - even[i]).barrier());
    [array!(5, |i| far_sums[i] + differences[i]), array!(5, |i| far_sums[i] - differences[i])]
}

/// Of two crossed points, the second where `second` holds and else the first.
#[inline(always)]
fn point<N: NarrowLanes>([even, odd]: &[[N; 5]; 2], second: Mask) -> [N; 5] {
    array!(5, |i| N::gather_either([even[i], odd[i]], second, [2, 3, 6, 7], [0, 1, 4, 5]))
}

impl<N: NarrowLanes> LadderState<Mask> for Narrow<N> {
    #[inline(always)]
    fn step(&mut self, swap: Mask) {
        let both = hadamard(self.points);
        let r = point(&both, swap);
        let scaled = with_wraps(carry_once::<N>(mul_small(r, DUAL_EPSILON)));
        let s = point(&both, !swap);
        let [even, odd] = cross(mul(&r, &scaled), mul(&s, &scaled));
        let [even, odd] = hadamard([carry::<N>(even), carry::<N>(odd)]);
        let [double, sum] = cross(square(even), square(odd));
        let sum = mul(&carry::<N>(sum), &self.reciprocal);
        let [even, odd] = cross(mul_small(carry::<N>(double), EPSILON), sum);
        self.points = [carry::<N>(even), carry::<N>(odd)];
    }

    #[inline(always)]
    fn swap(&mut self, swap: Mask) {
        self.points = array!(2, |parity| array!(5, |i| {
            self.points[parity][i].permute_either(swap, [2, 3, 0, 1], [0, 1, 2, 3])
        }));
    }
}

impl<N: NarrowLanes> Narrow<N> {
    /// The state with these limbs of R, S and 1/D.
    #[inline(always)]
    pub fn new([r, s, reciprocal]: [Limbs<N::Wide, 5>; 3]) -> Self {
        let crossed = cross(r.0, s.0);
        Self {
            points: array!(2, |parity| array!(5, |i| N::low_bits(crossed[parity][i], 32))),
            reciprocal: with_wraps(array!(5, |i| N::low_bits(reciprocal.0[i], 32))),
        }
    }

    /// (identity, P).
    #[inline(always)]
    pub fn start(cpu: Cpu<N::Wide>, p: &Point) -> Self {
        let points = [flip(GaudrySchost::MU), flip(*p), reciprocal(flip(*p))];
        Self::new(array!(3, |i| Limbs::from_elements(cpu, &in_lanes(points[i]))))
    }

    /// The limbs of R.
    #[inline(always)]
    pub fn first(&self) -> Limbs<N::Wide, 5> {
        let limbs = point(&self.points, Mask::FALSE);
        Limbs(array!(5, |i| limbs[i].widen()))
    }

    /// R.
    #[inline(always)]
    pub fn result(&self) -> Point {
        let lanes = self.first().to_elements();
        flip(COORDINATES.map(|i| lanes[i]))
    }
}

/// The coordinates in the order of the lanes, twice.
pub fn in_lanes<T: Copy>(p: [T; 4]) -> [T; 8] {
    core::array::from_fn(|lane| p[COORDINATES[lane % 4]])
}
