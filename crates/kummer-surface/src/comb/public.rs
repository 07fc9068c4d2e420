//! Multiples by public scalars, of the generator or of a prepared key: Lim and Lee's comb, signed.
//!
//! An odd scalar is the sum of ±2^i for i under 256. Those 256 signs are cut into 8 *blocks* of 32,
//! and each block into 4 *offsets* of 8 *teeth*, four places apart. A table has the sums of each
//! block's teeth for every choice of signs with the top one positive, one entry to a row. So a
//! multiple is a sum of 8 entries for each offset, and then Horner's rule on those four sums.

use super::group::{ELEMENTS, Group, InLanes, element, from_parts, image, lane};
use crate::curves::{GaudrySchost, ORDER_BITS, Point};
use crate::jacobian::formulas::{Mumford, Projective};
use crate::jacobian::integer::Integer;
use core::array::from_fn;
use kummer_core::table::{Row, Table};
use kummer_core::{Modulus, are_points_vartime, generator_table};
use kummer_field::backend::{Engine, Lanes, Lanes52, Token};
use kummer_field::fp127::{Fp127, Limbs, Radix};
use kummer_field::{Arithmetic, Field, array, in_pieces, outline, unroll};

/// The generator's table, if this build has tables.
pub const TABLE: Option<Table<'static>> = generator_table!("public.bin");

pub const BLOCKS: usize = 8;
pub const OFFSETS: usize = 4;
pub const TEETH: usize = 8;
/// The entries of a block. Bit t of an entry's index is set if its tooth t is positive.
pub const ENTRIES: usize = 1 << (TEETH - 1);
pub const TABLE_ROWS: usize = BLOCKS * ENTRIES;

/// The signs of each block: bit i is set if 2^i is added.
type Signs = [u32; BLOCKS];

/// The signs of the odd one of n and n + N, where n is the bits of `scalar` that a ladder reads.
pub fn signs_vartime(scalar: &[u8; 32]) -> Signs {
    const ORDER: Integer<4> = Integer::parse(GaudrySchost::DECIMAL);
    let mut n = Integer::<4>::from_bytes(scalar);
    n.0[3] &= (1 << (ORDER_BITS % 64)) - 1;
    let [a, b, c, d] = if n.0[0] % 2 == 1 { n.0 } else { n.plus(&ORDER).0 };
    // The bits of (k - 1) / 2 + 2^255.
    let words = [a >> 1 | b << 63, b >> 1 | c << 63, c >> 1 | d << 63, d >> 1 | 1 << 63];
    from_fn(|block| (words[block / 2] >> (32 * (block % 2))) as u32)
}

/// A scalar, and the table of the point that it multiplies.
#[derive(Clone, Copy, Default)]
struct Multiple<'a>(Signs, Table<'a>);

impl Multiple<'_> {
    /// The low and high words of u1, u0, v1 and v0, for the teeth at one offset of one block.
    #[inline(always)]
    fn entry_vartime(&self, block: usize, offset: usize) -> [u64; 8] {
        let spread = self.0[block] >> offset & 0x1111_1111;
        let pairs = (spread | spread >> 3) & 0x0303_0303;
        let fours = (pairs | pairs >> 6) & 0x000F_000F;
        let teeth = (fours | fours >> 12) as u8;
        // Complementing all 127 bits negates.
        let flip = u64::from(teeth >> 7).wrapping_sub(1);
        let Row(words) = &self.1[block * ENTRIES + usize::from(teeth ^ flip as u8) % ENTRIES];
        array!(8, |i| if i < 4 { words[i] } else { words[i] ^ flip >> (i % 2) })
    }
}

/// \[scalar\]G, unless this build has no table or an addition fails.
#[inline]
pub fn generator_times_vartime<E: Engine>(cpu: E, scalar: &[u8; 32]) -> Option<Point> {
    let mut point = [[Fp127::ZERO; 4]];
    multiply_vartime(cpu, &[*scalar], &[TABLE?], &mut point);
    are_points_vartime([&point[0]]).then_some(point[0])
}

/// See [`Scheme::multiply_by_comb_vartime`](kummer_core::Scheme::multiply_by_comb_vartime).
#[inline(never)]
pub fn multiply_vartime<E: Engine>(
    cpu: E,
    scalars: &[[u8; 32]],
    tables: &[Table<'_>],
    points: &mut [Point],
) {
    let multiple =
        &|i: usize| Multiple(signs_vartime(&scalars[i]), tables[i.min(tables.len() - 1)]);
    if const { TABLE.is_none() } {
        unreachable!("only a build with tables runs the comb");
    } else if const { E::HAS_52 } {
        E::Lanes52::with(|| on_vectors::<E::Lanes52, 3>(cpu, multiple, points));
    } else if const { E::HAS_32 } {
        E::Lanes32::with(|| on_vectors::<E::Lanes32, 5>(cpu, multiple, points));
    } else if const { E::HAS_PAIRS } {
        E::Pairs52::with(|| on_pairs::<E::Pairs52>(cpu, multiple, points));
    } else {
        for (i, point) in points.iter_mut().enumerate() {
            let multiple = multiple(i);
            *point = on_elements(&|offset| {
                sum_blocks(&ELEMENTS, BLOCKS, |block| {
                    let words = multiple.entry_vartime(block, offset);
                    let [u1, u0, v1, v0] = from_fn(|i| element(words[2 * i], words[2 * i + 1]));
                    Mumford { u1, u0, v1, v0 }
                })
            });
        }
    }
}

/// Two offsets at a time.
fn on_pairs<'a, V: Lanes52>(
    cpu: V::Cpu,
    multiple: &dyn Fn(usize) -> Multiple<'a>,
    points: &mut [Point],
) {
    let group = &InLanes::<V, 3>::new(cpu);
    for (i, point) in points.iter_mut().enumerate() {
        let multiple = multiple(i);
        let sum = &|first: usize| {
            sum_blocks(group, BLOCKS, |block| {
                let [a, b] = array!(2, |lane| multiple.entry_vartime(block, first + lane));
                outline!(cpu, divisors(array!(8, |i| V::load(cpu, &[a[i], b[i]]))))
            })
        };
        let sums = [&sum(0), &sum(2)];
        *point = on_elements(&|offset| lane(sums[offset / 2], offset % 2));
    }
}

fn on_vectors<'a, V: Lanes, const N: usize>(
    cpu: V::Cpu,
    multiple: &dyn Fn(usize) -> Multiple<'a>,
    points: &mut [Point],
) where
    Limbs<V, N>: Radix,
{
    let group = &InLanes::<V, N>::new(cpu);
    for (points, first) in points.chunks_mut(V::COUNT).zip((0..).step_by(V::COUNT)) {
        let multiples = &mut [Multiple::default(); 8][..points.len()];
        multiples.iter_mut().zip(first..).for_each(|(place, i)| *place = multiple(i));
        if multiples.len() > 3 * V::COUNT / 4 {
            // A scalar in each lane.
            let sums = &|offset| sum_in_lanes(group, multiples, offset..offset + 1, false);
            group.write_images(&horner(group, sums), points);
            continue;
        }
        // An offset in each lane. The few steps that are left are quicker on single elements.
        let at_once = V::COUNT / OFFSETS;
        for (multiples, points) in multiples.chunks(at_once).zip(points.chunks_mut(at_once)) {
            let is_alone = at_once > multiples.len();
            let mut sums = sum_in_lanes(group, multiples, 0..OFFSETS, is_alone);
            if is_alone {
                sums = group.add_partners(&sums, OFFSETS);
            }
            for (i, point) in points.iter_mut().enumerate() {
                *point = on_elements(&|offset| lane(&sums, OFFSETS * i + offset));
            }
        }
    }
}

/// The sum of the entries for each of `offsets` of each multiple, in the lanes in turn. A multiple
/// that `is_alone` in eight lanes has the upper half of its blocks in the last four.
#[inline(never)]
fn sum_in_lanes<V: Lanes, const N: usize>(
    group: &InLanes<V, N>,
    multiples: &[Multiple<'_>],
    offsets: core::ops::Range<usize>,
    is_alone: bool,
) -> Projective<Limbs<V, N>>
where
    Limbs<V, N>: Radix,
{
    // By block, word and lane. All are fetched before any is used, so that cache misses overlap.
    let mut words = [[[0; 8]; 8]; BLOCKS];
    let lanes =
        multiples.iter().flat_map(|multiple| offsets.clone().map(move |offset| (multiple, offset)));
    let blocks = if const { V::COUNT > OFFSETS } && is_alone { BLOCKS / 2 } else { BLOCKS };
    for (lane, (multiple, offset)) in lanes.enumerate() {
        for block in 0..BLOCKS {
            let entry = multiple.entry_vartime(block, offset);
            let lane = if block < blocks { lane } else { lane + OFFSETS };
            unroll!(8, |i| words[block & (blocks - 1)][i][lane % 8] = entry[i]);
        }
    }
    let cpu = group.cpu;
    sum_blocks(group, blocks, |block| {
        outline!(cpu, divisors(array!(8, |i| V::load(cpu, &words[block][i]))))
    })
}

#[inline(always)]
fn divisors<V: Lanes, const N: usize>(words: [V; 8]) -> Mumford<Limbs<V, N>> {
    let [u1, u0, v1, v0] = array!(4, |i| Limbs::from_halves(words[2 * i], words[2 * i + 1]));
    Mumford { u1, u0, v1, v0 }
}

#[inline(always)]
fn sum_blocks<C: Token, A: Arithmetic<Factor = R, Loose = R>, R: Copy>(
    group: &Group<C, A>,
    blocks: usize,
    entry: impl Fn(usize) -> Mumford<R>,
) -> Projective<R> {
    let mut sum = in_pieces(from_parts([group.one; 5]));
    for block in 0..blocks {
        let entry = entry(block);
        if block == 0 {
            sum.numerators = in_pieces(entry);
        } else {
            group.add_mixed(&mut sum, &entry);
        }
    }
    in_pieces(sum)
}

/// The sum of each offset's sum times 2^offset.
fn horner<C: Token, A: Arithmetic<Factor = R, Loose = R>, R: Copy>(
    group: &Group<C, A>,
    sums: &dyn Fn(usize) -> Projective<R>,
) -> Projective<R> {
    let mut whole = sums(OFFSETS - 1);
    for offset in (0..OFFSETS - 1).rev() {
        whole = group.add(&group.double(&whole), &sums(offset));
    }
    whole
}

fn on_elements(sums: &dyn Fn(usize) -> Projective<Fp127>) -> Point {
    image(&horner(&ELEMENTS, sums))
}
