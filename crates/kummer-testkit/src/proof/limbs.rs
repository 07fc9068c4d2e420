//! Between field elements and the limbs of proofs.

use super::value::{Value, fresh};
use super::{ProofLanes, Range};
use kummer_field::fp127::{Fp127, Limbs};
use kummer_field::fp127i::{Complex, ComplexLimbs, Fp127i};
use kummer_field::pseudo_mersenne::{self, Layout};
use kummer_field::{ByteArray, Field, FieldLanes};
use num_bigint::{BigInt, Sign};
use std::array::from_fn;

/// The most that a limb of the given width holds.
pub type Bound = fn(u32) -> u64;

/// The bound that [`pseudo_mersenne::Carried`] states.
pub const CARRIED: Bound = |width| 65 << (width - 6);
/// The bound that [`pseudo_mersenne::Summed`] states.
pub const SUMMED: Bound = |width| 193 << (width - 6);

/// A vector of field elements, as limbs of [`ProofLanes`].
pub trait Limbed: FieldLanes {
    /// Any limbs within the bound, whose random values stand for these elements.
    fn any(elements: &[Self::Element; 8], most: Bound) -> Self;

    /// Asserts the bound, and gives the elements at the random point, followed by zeros.
    fn read(self, most: Bound) -> [Self::Element; 8];
}

/// Independent random elements of a prime field, or of F_p(i).
pub fn any_elements<F: Field, const COUNT: usize>() -> [F; COUNT] {
    let attempt = || {
        let bytes: Vec<u8> = (0..3).flat_map(|_| fresh().to_bytes_le().1).collect();
        let mut bytes = F::Bytes::from_slice(&bytes[..F::Bytes::LEN]).unwrap();
        // Clear the bits that no element has, or few attempts would succeed.
        let top = (-F::ONE).to_bytes().as_ref()[F::Bytes::LEN - 1];
        bytes.as_mut()[F::Bytes::LEN - 1] &= if top == 0 { u8::MAX } else { top };
        let (element, is_canonical) = F::from_bytes(&bytes);
        is_canonical.holds_vartime().then_some(element)
    };
    from_fn(|_| std::iter::repeat_with(attempt).flatten().next().unwrap())
}

/// Asserts that two lists of elements are equal.
#[track_caller]
pub fn assert_equal<F: Field>(found: &[F], expected: &[F]) {
    assert_eq!(found.len(), expected.len());
    for (index, (found, expected)) in found.iter().zip(expected).enumerate() {
        assert!(found.equals(*expected).holds_vartime(), "element {index} is not its formula");
    }
}

fn integer<F: Field>(element: F) -> BigInt {
    BigInt::from_bytes_le(Sign::Plus, element.to_bytes().as_ref())
}

fn reduced<F: Field>(value: BigInt) -> BigInt {
    let p = integer(-F::ONE) + 1;
    (value % &p + &p) % p
}

/// Limbs of these widths. All but the first are free, and that one makes up the element.
fn split<F: Field, const N: usize>(
    elements: &[F; 8],
    widths: &[u32],
    most: Bound,
) -> Vec<ProofLanes<N>> {
    let mut limbs = Vec::from_iter(widths.iter().map(|&width| ProofLanes::up_to(most(width))));
    let rest = |lane: usize| weighted_sum(&limbs, widths, lane) - limbs[0].lane(lane).sample();
    let first = |lane: usize| reduced::<F>(integer(elements[lane]) - rest(lane));
    limbs[0] =
        ProofLanes::each(|lane| Value::new(Range::up_to(most(widths[0])), || first(lane), 0));
    limbs
}

fn weighted_sum<const N: usize>(limbs: &[ProofLanes<N>], widths: &[u32], lane: usize) -> BigInt {
    let terms = limbs.iter().zip(widths);
    terms.rfold(BigInt::ZERO, |high, (limb, &width)| (high << width) + limb.lane(lane).sample())
}

#[track_caller]
fn join<F: Field, const N: usize>(limbs: &[ProofLanes<N>], widths: &[u32], most: Bound) -> [F; 8] {
    for (limb, &width) in limbs.iter().zip(widths) {
        limb.assert_at_most(most(width));
    }
    from_fn(|lane| {
        let sum = if lane < N { weighted_sum(limbs, widths, lane) } else { BigInt::ZERO };
        let mut bytes = reduced::<F>(sum).to_bytes_le().1;
        bytes.resize(F::Bytes::LEN, 0);
        F::from_bytes(&F::Bytes::from_slice(&bytes).unwrap()).0
    })
}

impl<K, const N: usize, const SLACK: u32> Limbed for pseudo_mersenne::Limbs<K, SLACK>
where
    K: Layout<Vector = ProofLanes<N>>,
{
    fn any(elements: &[K::Field; 8], most: Bound) -> Self {
        let limbs = split(elements, &Vec::from_iter((0..K::COUNT).map(K::width)), most);
        let mut array = K::filled(limbs[0]);
        (1..K::COUNT).for_each(|i| array[i] = limbs[i]);
        Self::from_limbs(array)
    }

    #[track_caller]
    fn read(self, most: Bound) -> [K::Field; 8] {
        let (limbs, widths): (Vec<_>, Vec<_>) =
            (0..K::COUNT).map(|i| (self.limbs()[i], K::width(i))).unzip();
        join(&limbs, &widths, most)
    }
}

impl<const N: usize, const LIMBS: usize> Limbed for Limbs<ProofLanes<N>, LIMBS> {
    fn any(elements: &[Fp127; 8], most: Bound) -> Self {
        Self(split(elements, &from_fn::<_, LIMBS, _>(Self::width), most).try_into().unwrap())
    }

    #[track_caller]
    fn read(self, most: Bound) -> [Fp127; 8] {
        join(&self.0, &from_fn::<_, LIMBS, _>(Self::width), most)
    }
}

impl<const N: usize, const LIMBS: usize> Limbed for ComplexLimbs<ProofLanes<N>, LIMBS> {
    fn any(elements: &[Fp127i; 8], most: Bound) -> Self {
        let (real, imaginary) = (elements.map(|x| x.real), elements.map(|x| x.imaginary));
        Self { real: Limbs::any(&real, most), imaginary: Limbs::any(&imaginary, most) }
    }

    #[track_caller]
    fn read(self, most: Bound) -> [Fp127i; 8] {
        let (real, imaginary) = (self.real.read(most), self.imaginary.read(most));
        from_fn(|lane| Complex { real: real[lane], imaginary: imaginary[lane] })
    }
}
