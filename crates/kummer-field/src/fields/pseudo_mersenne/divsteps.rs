//! Inversion by the division steps of Bernstein and Yang, "Fast constant-time gcd computation and
//! modular inversion", started at δ = 1/2.
//!
//! The steps take (f, g) from (p, x) to (±1, 0), and keep f = d x and g = e x modulo p. Each round
//! runs on the low words of f and g alone, and its matrix then updates all four integers.

use crate::word::barrier;
use crate::{Mask, array, unroll};

const LIMBS: usize = 5;
/// Limbs of one round's bits each; the last has the sign and whatever remains.
type Signed = [i64; LIMBS];
/// A row of a matrix. After n steps the sizes of its entries sum to at most 2^n.
type Row = [i64; 2];

/// The steps modulo p = 2^`BITS` - `OFFSET`.
pub struct Divsteps<const BITS: u32, const OFFSET: u32>;

impl<const BITS: u32, const OFFSET: u32> Divsteps<BITS, OFFSET> {
    /// So many steps reach g = 0 from any 0 <= g <= f <= 2^`BITS`: see docs/kernels/prime-lines.md.
    const STEPS: u32 = (9437 * BITS + 1).div_ceil(4096);
    const ROUNDS: u32 = Self::STEPS.div_ceil(60);
    /// The steps in a round, and the bits in a limb: three runs of at most 20.
    const RADIX: u32 = Self::STEPS.div_ceil(Self::ROUNDS).next_multiple_of(3);
    const LOW: i64 = (1 << Self::RADIX) - 1;
    /// Where the last limb has 2^`BITS`.
    const TOP: u32 = BITS - (LIMBS as u32 - 1) * Self::RADIX;

    /// 1 / `OFFSET` modulo 2^64, by Newton's iteration.
    const RECIPROCAL: i64 = {
        let mut inverse: i64 = 1;
        while inverse.wrapping_mul(OFFSET as i64) != 1 {
            inverse = inverse.wrapping_mul(2i64.wrapping_sub(inverse.wrapping_mul(OFFSET as i64)));
        }
        inverse
    };

    /// An integer under 2^(`BITS` + 5) that is 1 / x or -1 / x modulo p, and whether it is the
    /// second. `x` must be under p; zero gives a multiple of p.
    pub fn invert(x: &[u64]) -> ([u64; LIMBS], Mask) {
        let mut f: Signed = [-i64::from(OFFSET), 0, 0, 0, 1 << Self::TOP];
        let mut g: Signed = array!(|i| {
            let (word, shift) = (i * Self::RADIX as usize / 64, i as u32 * Self::RADIX % 64);
            let above = x.get(word + 1).copied().unwrap_or(0);
            ((u128::from(above) << 64 | u128::from(x[word])) >> shift) as i64 & Self::LOW
        });
        let mut cofactors: [Signed; 2] = [[0; LIMBS], [1, 0, 0, 0, 0]];
        let (mut zeta, mut matrix, mut low) = (-1, [[0; 2]; 2], [0; 2]);
        for round in 0..Self::ROUNDS {
            let (previous, [d, e]) = (matrix, cofactors);
            // The bits beyond the round's own give the sign of the last f.
            low = [f[0] | f[1] << Self::RADIX, g[0] | g[1] << Self::RADIX];
            matrix = [[1, 0], [0, 1]];
            for third in 0..3 {
                let next = run(Self::RADIX / 3, &mut zeta, low);
                low = array!(|i| dot(next[i], low) >> (Self::RADIX / 3));
                matrix = array!(|i| array!(|j| dot(next[i], [matrix[0][j], matrix[1][j]])));
                // d and e lag a round behind, so that their products fill the waits between runs.
                if round > 0 && third < 2 {
                    cofactors[third] = Self::combine_modular(previous[third], &d, &e);
                }
            }
            if round + 1 < Self::ROUNDS {
                (f, g) = (Self::combine(matrix[0], &f, &g, 0), Self::combine(matrix[1], &f, &g, 0));
            }
        }
        let d = Self::combine_modular(matrix[0], &cofactors[0], &cofactors[1]);
        (Self::positive_words(d), Mask::from_bit((low[0] >> 1) as u64))
    }

    /// (u a + v b + `multiple` p) / 2^`RADIX`, which must be an integer.
    #[inline(always)]
    fn combine([u, v]: Row, a: &Signed, b: &Signed, multiple: i64) -> Signed {
        let (mut result, mut sum) = ([0; LIMBS], -i128::from(multiple) * i128::from(OFFSET));
        unroll!(LIMBS, |i| {
            sum += i128::from(u) * i128::from(a[i]) + i128::from(v) * i128::from(b[i]);
            if i == LIMBS - 1 {
                sum += i128::from(multiple) << Self::TOP;
            }
            if i > 0 {
                // If LLVM knew the sign, it would make two unsigned products of each signed one.
                result[i - 1] = barrier((sum as i64 & Self::LOW) as u64) as i64;
            }
            sum >>= Self::RADIX;
        });
        result[LIMBS - 1] = sum as i64;
        result
    }

    /// (u a + v b) / 2^`RADIX` modulo p. Its size is under that of the larger of a and b, plus p.
    #[inline(always)]
    fn combine_modular(row: Row, a: &Signed, b: &Signed) -> Signed {
        let low = dot(row, [a[0], b[0]]);
        Self::combine(row, a, b, low.wrapping_mul(Self::RECIPROCAL) & Self::LOW)
    }

    /// The words of `d` + 16 p. The size of `d` is under p for each round.
    #[inline(always)]
    fn positive_words(mut d: Signed) -> [u64; LIMBS] {
        const { assert!(Self::ROUNDS < 16) };
        d[0] -= 16 * i64::from(OFFSET);
        d[LIMBS - 1] += 16 << Self::TOP;
        // Word i ends within limb i + 1.
        let mut sum = i128::from(d[0]);
        array!(|i| {
            if i + 1 < LIMBS {
                sum += i128::from(d[i + 1]) << ((i as u32 + 1) * Self::RADIX - 64 * i as u32);
            }
            let word = sum as u64;
            sum >>= 64;
            word
        })
    }
}

/// u a + v b modulo 2^64.
#[inline(always)]
fn dot([u, v]: Row, [a, b]: [i64; 2]) -> i64 {
    u.wrapping_mul(a).wrapping_add(v.wrapping_mul(b))
}

/// 2^`count` times the matrix of the next `count` steps, which are at most 20. ζ is -(δ + 1/2).
///
/// One word holds f + 2^21 u + 2^42 v, where f is cut to its low bits and (u, v) is its row, and
/// another does the same for g. The entries of a row stay above -2^`count` and at most 2^`count`.
#[inline(always)]
fn run(count: u32, zeta: &mut i64, [f, g]: [i64; 2]) -> [Row; 2] {
    let low = (1 << count) - 1;
    // f is odd, so its last bit is left out.
    let mut half_f = (f & low | 1 << (21 + count)) >> 1;
    let mut g = g & low | 1 << (42 + count);
    unroll!(2, |half| unroll!(10, |i| if 10 * half + i < count as usize {
        (*zeta, half_f, g) = step(*zeta, half_f, g);
    }));
    array!(|i| {
        let row = ([2 * half_f + 1, g][i] + (1 << 20)) >> 21;
        let v = (row + (1 << 20) - 1) >> 21;
        [row - (v << 21), v]
    })
}

/// One step, on ζ, (f - 1) / 2 and g.
#[inline(always)]
#[allow(dead_code, reason = "assembly replaces it on x86-64")]
fn masked_step(zeta: i64, half_f: i64, g: i64) -> (i64, i64, i64) {
    let is_ahead = Mask::from_bit((zeta >> 63) as u64).word() as i64;
    let is_odd = Mask::from_bit(g as u64).word() as i64;
    let (swap, half_g) = (is_ahead & is_odd, g >> 1);
    // g / 2 if it is even; else (g - f) / 2 if δ > 0, and (g + f) / 2 if not.
    let g = (half_g - is_odd) + ((half_f ^ is_ahead) & is_odd);
    ((zeta ^ swap) - 1, half_f ^ (half_f ^ half_g) & swap, g)
}

// MemorySanitizer cannot follow a secret through `asm!`, and Miri cannot run it.
#[cfg(not(all(target_arch = "x86_64", not(any(kummer_msan, miri)))))]
use masked_step as step;

/// [`masked_step`] in 13 instructions in place of 18: halving g leaves its parity in the carry flag.
#[cfg(all(target_arch = "x86_64", not(any(kummer_msan, miri))))]
#[inline(always)]
fn step(mut zeta: i64, mut half_f: i64, mut g: i64) -> (i64, i64, i64) {
    // SAFETY: the instructions are in every x86-64 CPU and touch only these registers and the flags.
    unsafe {
        core::arch::asm!(
            "mov {swap}, {zeta}", "sar {swap}, 63", "mov {addend}, {half_f}", "xor {addend}, {swap}",
            "sar {g}, 1", "cmovnc {swap}, {zero}", "cmovnc {addend}, {zero}",
            "mov {half_g}, {g}", "adc {g}, {addend}",
            "xor {zeta}, {swap}", "dec {zeta}", "test {swap}, {swap}", "cmovnz {half_f}, {half_g}",
            zeta = inout(reg) zeta, half_f = inout(reg) half_f, g = inout(reg) g, zero = in(reg) 0_i64,
            swap = out(reg) _, addend = out(reg) _, half_g = out(reg) _,
            options(pure, nomem, nostack),
        );
    }
    (zeta, half_f, g)
}

#[test]
fn the_step_equals_the_masked_one() {
    let words = [0, 1, 2, 3, -1, -2, -3, 1 << 61, (1 << 61) + 1, -(1 << 61), -(1 << 61) - 1];
    for zeta in -3..3 {
        for (half_f, g) in words.iter().flat_map(|&half_f| words.map(|g| (half_f, g))) {
            assert_eq!(step(zeta, half_f, g), masked_step(zeta, half_f, g));
        }
    }
}
