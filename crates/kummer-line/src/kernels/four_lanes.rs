//! Ladders that keep (R, S) in four lanes. A vector of eight lanes runs two.
//!
//! Between steps the lanes hold the Hadamard transforms of R and S, carried.

use crate::formulas::tuned::SmallLine;
use kummer_core::{Bits, LadderState, ladder};
use kummer_field::backend::{Cpu, Lanes};
use kummer_field::pseudo_mersenne::{Carried, Layout, Wide};
use kummer_field::{Field, FieldLanes, array};

// Lanes of each ladder.
const FIRST: u8 = 0x11;
const THIRD: u8 = 0x44;
const FOURTH: u8 = 0x88;

/// The point (x : z) that a ladder multiplies.
#[derive(Clone, Copy)]
pub struct Base<F> {
    pub x: F,
    /// Under 2^9.
    pub z: i32,
}

impl<F: Field> Base<F> {
    /// The point (x : 1).
    pub fn affine(x: F) -> Self {
        Self { x, z: 1 }
    }

    /// The generator of `L`.
    pub fn generator<L: SmallLine>() -> Self {
        Self { x: F::ONE.mul_small(L::SMALL_GENERATOR[0]), z: L::SMALL_GENERATOR[1] }
    }
}

/// The low `length` bits of each scalar times its base. Four lanes compute the first alone.
///
/// `ON_GENERATOR` says that both bases are the generator, which saves a Kummer line a product.
#[inline(always)]
pub fn multiply<L: SmallLine, K: Layout, const ON_GENERATOR: bool>(
    cpu: Cpu<K::Vector>,
    scalars: [&[u8]; 2],
    length: usize,
    bases @ [first, second]: &[Base<K::Field>; 2],
) -> [[K::Field; 2]; 2] {
    let ([x, z], scalars) = (L::SMALL_IDENTITY, &Scalars::<K::Vector>(cpu, scalars));
    let small = [x, z, first.z, 0, x, z, second.z, 0];
    let points = Carried::<K>::from_small_and_large(cpu, &small, &[first.x, second.x]);
    let transforms = points.permute([0, 1, 3, 2, 4, 5, 7, 6]).transformed();
    let transforms = if const { L::IS_MONTGOMERY } {
        let mut state = MontgomeryLadder::new::<L>(transforms, bases);
        ladder(&mut state, scalars, length);
        state.transforms
    } else {
        let mut state = KummerLadder::<K, ON_GENERATOR>::new::<L>(transforms, bases);
        ladder(&mut state, scalars, length);
        state.transforms
    };
    let [x0, z0, _, _, x1, z1, _, _] = transforms.transformed().to_elements();
    [[x0, z0], [x1, z1]]
}

/// Two little-endian scalars, each for four lanes.
struct Scalars<'a, V: Lanes>(V::Cpu, [&'a [u8]; 2]);

impl<V: Lanes> Bits for Scalars<'_, V> {
    type Mask = V;

    #[inline(always)]
    fn bit(&self, index: usize) -> V {
        let Self(cpu, [first, second]) = *self;
        let mask = V::from_mask(cpu, first.bit(index));
        if V::COUNT > 4 { mask.blend(0xF0, V::from_mask(cpu, second.bit(index))) } else { mask }
    }

    #[inline(always)]
    fn differ(a: V, b: V) -> V {
        a ^ b
    }
}

#[inline(always)]
fn constants<V: Lanes>(cpu: V::Cpu, constants: [i32; 8]) -> V {
    V::load(cpu, &array!(8, |i| constants[i] as u64))
}

/// Rearranges each four lanes by `if_true` where `mask` holds, and by `if_false` elsewhere.
#[inline(always)]
fn rearrange<K: Layout>(
    lanes: Carried<K>,
    mask: K::Vector,
    if_true: [u8; 4],
    if_false: [u8; 4],
) -> Carried<K> {
    let [if_true, if_false] = array!(2, |order| {
        let order = [if_true, if_false][order];
        K::Vector::load(mask.cpu(), &array!(8, |i| order[i % 4] as u64 + (i & 4) as u64))
    });
    lanes.permute_by(mask.select(if_true, if_false))
}

/// Exchanges R and S where `swap` holds.
#[inline(always)]
fn swap_points<K: Layout>(points: Carried<K>, swap: K::Vector) -> Carried<K> {
    rearrange(points, swap, [2, 3, 0, 1], [0, 1, 2, 3])
}

/// A step on a Montgomery line, in three layers of four products.
///
/// With A = (X + Z)^2, B = (X - Z)^2 and E = A - B for the point that is doubled, the double is
/// (B^2 + BE : a24 E^2 + BE). That takes two squares beside those of the sum, and one product
/// beside the sum's product with the base's x.
pub struct MontgomeryLadder<K: Layout> {
    pub transforms: Carried<K>,
    /// (1, a24, z, 0) for the base (x : z).
    pub constants: K::Vector,
    /// x, in the third lane.
    pub base: Carried<K>,
}

impl<K: Layout> MontgomeryLadder<K> {
    #[inline(always)]
    pub fn new<L: SmallLine>(
        transforms: Carried<K>,
        [first, second]: &[Base<K::Field>; 2],
    ) -> Self {
        let cpu = transforms.cpu();
        let base = Carried::from_small_and_large(cpu, &[0; 8], &[first.x, second.x]);
        Self {
            transforms,
            constants: constants(cpu, [1, L::A24, first.z, 0, 1, L::A24, second.z, 0]),
            // Else LLVM keeps its limbs as scalars, and broadcasts them at every step.
            base: base.swap_pairs().barrier(),
        }
    }
}

impl<K: Layout> LadderState<K::Vector> for MontgomeryLadder<K> {
    #[inline(always)]
    fn step(&mut self, swap: K::Vector) {
        // (B, A, ..), with the other point's coordinates crosswise.
        let products =
            rearrange(self.transforms, swap, [3, 2, 0, 1], [1, 0, 2, 3]).mul_by_first_pair();
        // (B, E, u, v), where the sum is (z u^2 : x v^2).
        let swapped = products.swap_pairs_and_clear(FIRST);
        let mixed = products.add(swapped.blend(0xAA, swapped.negated())).carry();
        let squares = mixed.square().carry();
        // (BE, BE, 0, x v^2).
        let last = mixed.blend(FOURTH, squares).mul_by_pairs(mixed.blend(THIRD, self.base));
        let points = squares.mul_small_wide(self.constants).add(last);
        self.transforms = points.hadamard().carry();
    }

    #[inline(always)]
    fn swap(&mut self, swap: K::Vector) {
        self.transforms = swap_points(self.transforms, swap);
    }
}

/// Karati and Sarkar's vectorised step on a Kummer line.
pub struct KummerLadder<K: Layout, const ON_GENERATOR: bool> {
    pub transforms: Carried<K>,
    pub dual: K::Vector,
    /// The last layer's factors: (b^2, a^2, z, x) for the base (x : z).
    pub factors: K::Factors,
    /// The same for the generator, whose x is small too.
    pub small_factors: K::Vector,
}

impl<K: Layout, const ON_GENERATOR: bool> KummerLadder<K, ON_GENERATOR> {
    #[inline(always)]
    pub fn new<L: SmallLine>(
        transforms: Carried<K>,
        [first, second]: &[Base<K::Field>; 2],
    ) -> Self {
        let (cpu, [a2, b2], [b, a]) = (transforms.cpu(), L::SMALL_IDENTITY, L::DUAL);
        let [x, z] = L::SMALL_GENERATOR;
        Self {
            transforms,
            dual: constants(cpu, [b, a, b, a, b, a, b, a]),
            factors: K::factors(
                cpu,
                &[b2, a2, first.z, 0, b2, a2, second.z, 0],
                &[first.x, second.x],
            ),
            small_factors: constants(cpu, [b2, a2, z, x, b2, a2, z, x]),
        }
    }

    #[inline(always)]
    fn last_layer(&self, lanes: Carried<K>) -> Wide<K> {
        if const { ON_GENERATOR } {
            lanes.mul_tiny(self.small_factors).widen()
        } else {
            lanes.mul_by_factors(&self.factors)
        }
    }
}

impl<K: Layout, const ON_GENERATOR: bool> LadderState<K::Vector> for KummerLadder<K, ON_GENERATOR> {
    #[inline(always)]
    fn step(&mut self, swap: K::Vector) {
        let products = swap_points(self.transforms, swap).mul_by_first_pair().carry();
        let mixed = products.mul_tiny(self.dual).hadamard().carry();
        self.transforms = self.last_layer(mixed.square().carry()).hadamard().carry();
    }

    #[inline(always)]
    fn swap(&mut self, swap: K::Vector) {
        self.transforms = swap_points(self.transforms, swap);
    }
}
