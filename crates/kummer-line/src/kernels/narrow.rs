//! A Montgomery ladder on four narrow lanes, as NEON has them, for fields of 255 bits.
//!
//! The step has the three layers of [`MontgomeryLadder`](super::four_lanes::MontgomeryLadder). But a
//! wide vector is two registers, so a layer can square in one and multiply in the other, and a
//! register that nothing reads costs nothing. Sums are taken after a carry, when lanes are narrow.

use crate::formulas::tuned::SmallLine;
use core::marker::PhantomData;
use kummer_core::{LadderState, ladder};
use kummer_field::backend::{Cpu, Lanes, NarrowLanes};
use kummer_field::pseudo_mersenne::{Carried, Layout, PseudoMersenne};
use kummer_field::{Field, FieldLanes, Mask, apart, array, unroll};

const LIMBS: usize = 10;

/// Whether this ladder serves the line.
pub const fn serves<L: SmallLine, K: Layout>() -> bool {
    L::IS_MONTGOMERY && K::COUNT == LIMBS && K::Field::BITS == 255 && L::SMALL_GENERATOR[1] == 1
}

/// The low `length` bits of `scalar` times (`x` : 1).
#[inline(always)]
pub fn multiply<L: SmallLine, K: Layout, N: NarrowLanes<Wide = K::Vector>>(
    cpu: Cpu<K::Vector>,
    scalar: &[u8],
    length: usize,
    x: K::Field,
) -> [K::Field; 2] {
    let points =
        Carried::<K>::from_small_and_large(cpu, &[1, 0, 1, 0, 0, 0, 0, 0], &[x, Field::ZERO]);
    let mut state = Ladder::<L, K, N>::new(points.permute([0, 3, 1, 2, 0, 0, 0, 0]), points);
    ladder(&mut state, scalar, length);
    let [x, _, z, ..] = state.points().to_elements();
    [x, z]
}

/// Bound: the limbs are carried.
pub struct Ladder<L, K, N> {
    /// The X of R and of S, and then their Z.
    points: [N; LIMBS],
    /// The base's x, in the last lane.
    base: [N; LIMBS],
    types: PhantomData<(L, K)>,
}

impl<L: SmallLine, K: Layout, N: NarrowLanes<Wide = K::Vector>> Ladder<L, K, N> {
    /// The state with these lanes.
    #[inline(always)]
    pub fn new(points: Carried<K>, base: Carried<K>) -> Self {
        let [points, base] =
            array!(2, |which| array!(LIMBS, |i| N::low_bits([points, base][which].limbs()[i], 32)));
        Self { points, base, types: PhantomData }
    }

    /// The X of R and of S, and then their Z.
    #[inline(always)]
    pub fn points(&self) -> Carried<K> {
        let mut limbs = K::filled(self.points[0].widen());
        unroll!(LIMBS, |i| limbs[i] = self.points[i].widen());
        Carried::from_limbs(limbs)
    }

    /// Limb `i` of `a` + `b`, or of `a` - `b` in the lanes whose bit is set in `minus`.
    #[inline(always)]
    fn plus_or_minus(a: N, b: N, minus: u8, i: usize) -> N {
        let limb_of_p = (1 << K::width(i)) - if i == 0 { K::WRAP as u32 } else { 1 };
        (a + b.blend(minus, N::load(b.cpu(), [2 * limb_of_p; 4]) - b)).ordered_barrier()
    }

    /// `b`, and the multiples that wrapped terms need. Its limbs are under 3.1 times 2^width.
    #[inline(always)]
    fn with_wraps(b: &[N; LIMBS]) -> [[N; LIMBS]; 2] {
        let wrap = N::load(b[0].cpu(), [K::WRAP as u32; 4]).barrier();
        [*b, array!(LIMBS, |j| b[j].mul_low(wrap))]
    }

    /// Columns `k` and `k + 1` of a product, for an even `k`, whose sums take turns. The lower pair of
    /// lanes is squared, if `LOWER`, and is else zero. Where a pair is squared, the factors are equal.
    #[inline(always)]
    fn columns<const LOWER: bool, const SQUARES_UPPER: bool>(
        a: &[N; LIMBS],
        b: &[[N; LIMBS]; 2],
        k: usize,
    ) -> [K::Vector; 2] {
        let mut sums = [K::Vector::splat(a[0].cpu(), 0); 2];
        let mut is_first = [[true; 2]; 2];
        // Terms that count twice come first, and their sum is doubled: that saves registers.
        apart!(
            a[0].cpu(),
            unroll!(2, |turn| unroll!(LIMBS, |i| unroll!(4, |place| {
                let (column, pair) = (place / 2, place % 2);
                let (sum, is_first) = (&mut sums[column], &mut is_first[column][pair]);
                if turn == 1 && i == 0 && !*is_first {
                    *sum = sum.blend(0b11 << (2 * pair), *sum + *sum);
                }
                let (j, is_square) = ((k + column + LIMBS - i) % LIMBS, pair == 0 || SQUARES_UPPER);
                // Limbs have 26 and 25 bits in turn, so a product of odd ones counts twice.
                let doublings = (i & j & 1) + (is_square && i < j) as usize;
                if (LOWER || pair == 1) && (!is_square || i <= j) && (doublings == 0) == (turn == 1)
                {
                    let left = if doublings == 2 { a[i] + a[i] } else { a[i] };
                    *sum = left.accumulate(b[(i > k + column) as usize][j], *sum, pair, *is_first);
                    *is_first = false;
                }
            })))
        );
        sums
    }

    /// Adds column `k`, which is under 2^63, to the carry `chain`, and narrows its limb at once:
    /// there are not the registers for all columns. The chain holds the first column and the latest.
    #[inline(always)]
    fn carry(limbs: &mut [N; LIMBS], chain: &mut [K::Vector; 2], k: usize, column: K::Vector) {
        let [first, latest] = chain;
        if k == 0 {
            return (*first, *latest) = (column.low_bits(K::width(0)), column);
        }
        *latest = column + latest.shr(K::width(k - 1));
        limbs[k] = N::low_bits(*latest, K::width(k)).ordered_barrier();
        if k + 1 == LIMBS {
            unroll!(5, |bit| if K::WRAP >> bit & 1 == 1 {
                *first = (*first + latest.shr(K::width(k)).shl(bit as u32)).barrier();
            });
            limbs[0] = N::low_bits(*first, K::width(0));
            limbs[1] = limbs[1] + N::high_bits(*first, K::width(0));
        }
    }
}

impl<L: SmallLine, K: Layout, N: NarrowLanes<Wide = K::Vector>> LadderState<Mask>
    for Ladder<L, K, N>
{
    #[inline(always)]
    fn step(&mut self, swap: Mask) {
        let cpu = self.base[0].cpu();
        let (chain, mut products, mut squares) =
            (&mut [K::Vector::splat(cpu, 0); 2], self.base, self.base);

        // (X - Z, X + Z) of the point that is doubled, and (X + Z, X - Z) of the other.
        let left = array!(LIMBS, |i| {
            let x = self.points[i].permute_either(swap, [1, 1, 0, 0], [0, 0, 1, 1]);
            let z = self.points[i].permute_either(swap, [3, 3, 2, 2], [2, 2, 3, 3]);
            Self::plus_or_minus(x, z, 0b1001, i)
        });
        // B, A, and the two products of the sum.
        let right = Self::with_wraps(&array!(LIMBS, |i| left[i].permute([0, 1, 0, 1])));
        unroll!(5, |half| {
            let columns = Self::columns::<true, false>(&left, &right, 2 * half);
            unroll!(2, |i| Self::carry(&mut products, chain, 2 * half + i, columns[i]));
        });

        // (2B, u, E, v), where E = A - B and the sum is (u^2 : x v^2).
        let mixed = array!(LIMBS, |i| {
            let (a, b) = (products[i].permute([0, 2, 1, 3]), products[i].permute([0, 3, 0, 2]));
            Self::plus_or_minus(a, b, 0b1100, i)
        });
        let right = Self::with_wraps(&mixed);
        unroll!(5, |half| {
            let columns = Self::columns::<true, true>(&mixed, &right, 2 * half);
            unroll!(2, |i| Self::carry(&mut squares, chain, 2 * half + i, columns[i]));
        });

        // 4BE and x v^2, in the upper lanes. The double is (4B^2 + 4BE : 4 a24 E^2 + 4BE).
        let left = array!(LIMBS, |i| {
            (mixed[i] + mixed[i]).permute([0; 4]).blend(0b1000, squares[i]).ordered_barrier()
        });
        let right = Self::with_wraps(&array!(LIMBS, |i| mixed[i].blend(0b1000, self.base[i])));
        let constants = N::load(cpu, [1, 1, 4 * L::A24 as u32, 0]).barrier();
        unroll!(5, |half| {
            let columns = Self::columns::<false, false>(&left, &right, 2 * half);
            unroll!(2, |i| {
                let k = 2 * half + i;
                let mut column = columns[i].permute([2, 1, 2, 3, 0, 0, 0, 0]);
                unroll!(2, |pair| column = squares[k].accumulate(constants, column, pair, false));
                Self::carry(&mut self.points, chain, k, column);
            });
        });
    }

    #[inline(always)]
    fn swap(&mut self, swap: Mask) {
        self.points =
            array!(LIMBS, |i| self.points[i].permute_either(swap, [1, 0, 3, 2], [0, 1, 2, 3]));
    }
}
