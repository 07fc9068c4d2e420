//! Limbs for 32-bit multipliers: limb i starts at bit ceil(i BITS / N).

use super::{Layout, PseudoMersenne, packing};
use crate::backend::Lanes32;
use crate::backend::lanes::reference_barrier;
use crate::{array, reuse, unroll};
use core::marker::PhantomData;

/// `N` limbs of an element of `F` in each lane of `V`.
#[derive(Clone, Copy)]
pub struct Radix32<F, V, const N: usize>(PhantomData<(F, V)>);

/// Three small factors and a large one, x.
///
/// A whole product would keep one lane of four busy with x. Instead each limb of that lane is
/// broadcast, and multiplies a row whose limbs lie across the lanes.
pub struct Factors<V, const N: usize> {
    small: V,
    /// Row i is the limbs of x times the weight of limb i, modulo p.
    rows: [[V; 3]; N],
}

impl<V, const N: usize> AsMut<[V]> for Factors<V, N> {
    fn as_mut(&mut self) -> &mut [V] {
        self.rows.as_flattened_mut()
    }
}

impl<F: PseudoMersenne, V: Lanes32, const N: usize> Radix32<F, V, N> {
    /// Far enough for the columns of a product.
    const POSITIONS: &'static [u32; 21] = &{
        let (mut positions, mut i) = ([0; 21], 0);
        while i < positions.len() {
            positions[i] = (i as u32 * F::BITS).div_ceil(N as u32);
            i += 1;
        }
        positions
    };

    /// Several chains of carries at once, each ending one step into the next. More chains are
    /// shorter, but each takes one carry more.
    #[inline(always)]
    fn carry_in<const CHAINS: usize>(a: &[V; N]) -> [V; N] {
        let mut a = *a;
        unroll!(N.div_ceil(CHAINS) + 1, |step| unroll!(CHAINS, |chain| {
            if chain * N / CHAINS + step <= (chain + 1) * N / CHAINS {
                Self::carry_out_of(&mut a, (chain * N / CHAINS + step) % N);
            }
        }));
        a
    }

    #[inline(always)]
    fn carry_out_of(a: &mut [V; N], i: usize) {
        let carry = a[i].shr(Self::width(i));
        a[i] = a[i].low_bits(Self::width(i));
        if i + 1 < N {
            a[i + 1] = a[i + 1] + carry;
        } else {
            // This carry may not fit the multiplier.
            unroll!(5, |bit| if Self::WRAP >> bit & 1 == 1 {
                a[0] = (a[0] + carry.shl(bit as u32)).barrier();
            });
        }
    }

    /// The product of limbs `i` and `j` belongs this many bits up in its column: 0 or 1.
    #[inline(always)]
    fn excess(i: usize, j: usize) -> usize {
        (Self::position(i) + Self::position(j) - Self::position(i + j)) as usize
    }

    /// Adds `limb`, which is limb `i` of a factor, times the other's limbs: as they are, or times
    /// [`WRAP`](Layout::WRAP) where they wrap, which only the last `W` can. Row 0 starts the columns.
    #[inline(always)]
    fn add_row<const SQUARE: bool, const W: usize>(
        columns: &mut [V; N],
        i: usize,
        limb: V,
        (plain, wrapped): (&[V; N], &[V; W]),
    ) {
        let twice = (limb + limb).barrier();
        let multiples = [limb, twice, (twice + twice).barrier()];
        unroll!(N, |j| if !SQUARE || i <= j {
            let a = multiples[Self::excess(i, j) + (SQUARE && i < j) as usize];
            let b = if i + j < N { plain[j] } else { wrapped[j + W - N] };
            let column = &mut columns[(i + j) % N];
            *column = if i == 0 { a.mul32(b).ordered_barrier() } else { column.add_product(a, b) };
        });
    }

    /// `a * b`, carried, for a call of its own: it reads both factors where they are, and other calls
    /// hide its longer chains of carries. If `SQUARE`, `b` is `a`. At most `W` limbs of `b` wrap.
    #[inline(always)]
    pub(super) fn carried_product<const SQUARE: bool, const W: usize>(
        a: &[V; N],
        b: &[V; N],
    ) -> [V; N] {
        let wrap = b[0].constant(Self::WRAP).barrier();
        let wrapped: [V; W] = array!(W, |j| b[j + N - W].mul32(wrap));
        let (mut columns, mut factors) = (crate::repeat(wrap), (b, &wrapped));
        unroll!(N, |i| {
            factors = (reference_barrier(factors.0), reference_barrier(factors.1));
            Self::add_row::<SQUARE, W>(&mut columns, i, reference_barrier(a)[i], factors);
        });
        Self::carry_in::<2>(&columns)
    }

    /// The columns of `b` times the element whose limb i is `left(b, i)`. For a square, `left`
    /// must give `b[i]`.
    ///
    /// It goes row by row, so that the columns stay in registers and `b` is an operand in memory.
    #[inline(always)]
    fn columns<const SQUARE: bool>(left: impl Fn(&[V; N], usize) -> V, b: &[V; N]) -> [V; N] {
        let (b, wrap): ([V; N], V) =
            (array!(N, |j| b[j].barrier()), b[0].constant(Self::WRAP).barrier());
        let first_to_wrap = const { if SQUARE { N.div_ceil(2) } else { 1 } };
        let factors = [b, array!(N, |j| if j < first_to_wrap { wrap } else { b[j].mul32(wrap) })];
        let (mut columns, mut factors) = (b, &factors);
        unroll!(N, |i| {
            if i > 0 {
                factors = reference_barrier(factors);
            }
            let once = left(&factors[0], i).barrier();
            if i > 0 {
                factors = reference_barrier(factors);
            }
            Self::add_row::<SQUARE, N>(&mut columns, i, once, (&factors[0], &factors[1]));
        });
        columns
    }
}

impl<F: PseudoMersenne, V: Lanes32, const N: usize> Layout for Radix32<F, V, N> {
    type Field = F;
    type Vector = V;
    type Array = [V; N];
    type Factors = Factors<V, N>;

    const MULTIPLIER_BITS: u32 = 32;
    const COUNT: usize = N;
    const WRAP: u64 = F::OFFSET as u64;

    #[inline(always)]
    fn position(index: usize) -> u32 {
        Self::POSITIONS[index]
    }

    #[inline(always)]
    fn mul(a: &[V; N], b: &[V; N]) -> [V; N] {
        Self::columns::<false>(
            #[inline(always)]
            |_, i| a[i],
            b,
        )
    }

    /// The first pair is broadcast as it is loaded, at no cost.
    #[inline(always)]
    fn mul_by_first_pair(a: &[V; N]) -> [V; N] {
        Self::columns::<false>(
            #[inline(always)]
            |a, i| a[i].permute([0, 1, 0, 1, 0, 0, 0, 0]),
            a,
        )
    }

    #[inline(always)]
    fn square(a: &[V; N]) -> [V; N] {
        Self::columns::<true>(
            #[inline(always)]
            |a, i| a[i],
            a,
        )
    }

    #[inline(always)]
    fn mul_tiny(limb: V, constants: V) -> V {
        limb.barrier().mul32(constants.barrier())
    }

    #[inline(always)]
    fn mul_small(a: &[V; N], constants: V) -> [V; N] {
        array!(N, |i| Self::mul_tiny(a[i], constants))
    }

    /// Half of the work: a pair's first lane makes the even columns, and its second the odd ones.
    #[inline(always)]
    fn mul_by_pairs(a: &[V; N], b: &[V; N]) -> [V; N] {
        // With alternating widths, the products of two odd limbs are the ones to be doubled.
        assert!(const { N.is_multiple_of(2) && (2 * F::BITS).is_multiple_of(N as u32) });
        let cpu = a[0].cpu();
        // Limbs j and j + 1 of `b`. They meet limbs of `a` whose index has the parity of j.
        let pairs: [V; N] = array!(N, |j| b[j]
            .blend(0b1010, b[(j + 1) % N].permute([0, 0, 2, 2, 0, 0, 0, 0]))
            .barrier());
        let factors: [[V; N]; 2] = array!(2, |wraps| array!(N, |j| {
            let wrap = if wraps == 1 { Self::WRAP } else { 1 };
            let (even, odd) = (wrap << (j % 2), if j + 1 < N { wrap } else { 1 });
            // The first pair never wraps, and the last always does.
            if even == 1 || j == [N - 1, 0][wraps] {
                pairs[j]
            } else {
                Self::mul_tiny(pairs[j], V::load(cpu, &[even, odd, even, odd]))
            }
        }));
        let (mut columns, mut stored) = (pairs, &factors);
        unroll!(N, |i| {
            stored = reference_barrier(stored);
            let limb = a[i].permute([1, 1, 3, 3, 0, 0, 0, 0]).barrier();
            unroll!(N, |k| if k & 1 == 0 {
                let (sum, b) = (columns[k], stored[(i > k) as usize][(k + N - i) % N]);
                columns[k] =
                    if i == 0 { limb.mul32(b).ordered_barrier() } else { sum.add_product(limb, b) };
            });
        });
        array!(N, |k| {
            let lane = k as u8 % 2;
            columns[k & !1].shuffle_and_clear(array!(8, |i| (i as u8 & !1) + lane), 0b0100)
        })
    }

    #[inline(always)]
    fn factors(cpu: V::Cpu, small: &[i32; 8], large: &[F; 2]) -> Factors<V, N> {
        let rows = packing::shifted_limbs::<Self, N>(large[0]);
        Factors {
            small: V::load(cpu, &[small[0] as u64, small[1] as u64, small[2] as u64, 0]),
            rows: array!(N, |i| array!(3, |part| V::load(cpu, &rows[i][4 * part..]))),
        }
    }

    #[inline(always)]
    fn mul_by_factors(a: &[V; N], factors: &Factors<V, N>) -> [V; N] {
        let mut sums: [V; 3] = crate::repeat(a[0].constant(0));
        unroll!(N, |i| {
            let limb = a[i].permute([3; 8]).barrier();
            sums = array!(3, |part| (sums[part] + limb.mul32(factors.rows[i][part].barrier()))
                .barrier());
        });
        array!(N, |i| {
            let large = sums[i / 4].permute([0, 1, 2, i as u8 % 4, 0, 0, 0, 0]);
            Self::mul_tiny(a[i], factors.small).blend(0b1000, large)
        })
    }

    #[inline(always)]
    fn carry(a: &[V; N]) -> [V; N] {
        reuse!(a[0].cpu(), Self::carry_in::<5>(a))
    }

    #[inline(always)]
    fn wrap(limb: V, carry: V) -> V {
        limb + Self::mul_tiny(carry, limb.constant(Self::WRAP))
    }
}
