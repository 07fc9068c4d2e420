//! Field elements in the lanes of vectors.

use crate::backend::Engine;
use crate::backend::lanes::{Cpu, Lanes, Lanes32, Lanes52, SWAP_PAIRS};
use crate::on_engine::Term;
use crate::{Arithmetic, ByteArray, Field, Mask, Ring, reuse};

/// The 64-bit words that hold the encoding of an element of any field here.
pub const WORDS: usize = 5;

/// The words of an element's encoding.
#[inline(never)]
pub fn to_words<F: Field>(element: F) -> [u64; WORDS] {
    let mut bytes = [[0; 8]; WORDS];
    bytes.as_flattened_mut()[..F::Bytes::LEN].copy_from_slice(element.to_bytes().as_ref());
    bytes.map(u64::from_le_bytes)
}

/// A value that a secret condition of type `M` chooses: one [`Mask`], or one for each lane.
pub trait Select<M>: Copy {
    /// `if_true` where `condition` holds, else `if_false`.
    fn choose(condition: M, if_true: Self, if_false: Self) -> Self;
}

impl<R: Ring> Select<Mask> for R {
    #[inline(always)]
    fn choose(condition: Mask, if_true: R, if_false: R) -> R {
        R::select(condition, if_true, if_false)
    }
}

impl<V: Lanes, L: FieldLanes<Vector = V>> Select<V> for L {
    #[inline(always)]
    fn choose(lane_mask: V, if_true: L, if_false: L) -> L {
        reuse!(lane_mask.cpu(), {
            if_true.zip(
                if_false,
                #[inline(always)]
                |a, b| lane_mask.select(a, b),
            )
        })
    }
}

/// Independent field elements, one in each lane, as a vector for each limb.
pub trait FieldLanes: Copy {
    /// What one lane holds.
    type Element: Field;
    /// What holds a limb of each lane.
    type Vector: Lanes;

    /// The elements whose encodings have these words. They need not be under p.
    fn from_words(words: &[Self::Vector; WORDS]) -> Self;

    /// The token that the limbs imply.
    fn cpu(&self) -> Cpu<Self::Vector>;

    /// The lanes, followed by zeros.
    fn to_elements(self) -> [Self::Element; 8];

    /// The first lane.
    #[inline(always)]
    fn first_element(&self) -> Self::Element {
        self.to_elements()[0]
    }

    /// `combine` of each limb of `self` and the same limb of `other`.
    fn zip(self, other: Self, combine: impl Fn(Self::Vector, Self::Vector) -> Self::Vector)
    -> Self;

    /// The negatives of what [`from_words`](Self::from_words) gave, fit to be factors.
    fn negative(self) -> Self;

    /// As many of `elements` as there are lanes.
    #[inline(never)]
    fn from_elements(cpu: Cpu<Self::Vector>, elements: &[Self::Element; 8]) -> Self {
        let rows = transposed(&elements[..Self::Vector::COUNT]);
        crate::outline!(cpu, Self::from_words(&crate::array!(5, |i| Lanes::load(cpu, &rows[i]))))
    }

    /// `element` in every lane.
    #[inline(never)]
    fn splat(cpu: Cpu<Self::Vector>, element: Self::Element) -> Self {
        let words = to_words(element);
        crate::outline!(cpu, Self::from_words(&crate::array!(5, |i| Lanes::splat(cpu, words[i]))))
    }

    /// Lane `i` is lane `order[i]`.
    #[inline(always)]
    fn permute(self, order: [u8; 8]) -> Self {
        self.zip(
            self,
            #[inline(always)]
            move |limb, _| limb.permute(order),
        )
    }

    /// Each even lane changes places with the next.
    #[inline(always)]
    fn swap_pairs(self) -> Self {
        self.permute(SWAP_PAIRS)
    }

    /// Lane `i` is the lane that lane `i` of the secret `indices` names.
    #[inline(always)]
    fn permute_by(self, indices: Self::Vector) -> Self {
        self.zip(
            self,
            #[inline(always)]
            move |limb, _| limb.permute_by(indices),
        )
    }

    /// `other` in the lanes whose bit is set in `lanes`, and `self` in the rest.
    #[inline(always)]
    fn blend(self, lanes: u8, other: Self) -> Self {
        self.zip(
            other,
            #[inline(always)]
            move |a, b| a.blend(lanes, b),
        )
    }
}

/// Word `i` of each element's encoding, in row `i`.
#[inline(never)]
fn transposed<F: Field>(elements: &[F]) -> [[u64; 8]; WORDS] {
    let mut rows = [[0; 8]; WORDS];
    for (lane, &element) in elements.iter().enumerate() {
        let words = to_words(element);
        crate::unroll!(5, |i| rows[i][lane % 8] = words[i]);
    }
    rows
}

/// A field with arithmetic on each kind of multiplier.
pub trait VectorField: Field {
    /// On one element.
    type Scalar: Arithmetic<Factor = Self>;
    /// On lanes of 32-bit products.
    type On32<V: Lanes32>: Arithmetic<Factor: FieldLanes<Element = Self, Vector = V>>;
    /// On lanes of 52-bit products.
    type On52<V: Lanes52>: Arithmetic<Factor: FieldLanes<Element = Self, Vector = V>>;

    /// Whether it has kernels for the engines that need no warm-up.
    const HAS_LIGHT: bool = false;

    /// [`Scalar`](Self::Scalar)'s product of `a` and `b`, or else square of `a`, if the engine has
    /// assembly for it.
    #[inline(always)]
    fn in_assembly<E: Engine>(_: E, _a: &Self, _b: Option<&Self>) -> Option<Term<Self>> {
        None
    }

    /// The element whose encoding has these words. It need not be under p, but has no more bits.
    fn from_words(words: [u64; WORDS]) -> Self;
}
