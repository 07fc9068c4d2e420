//! Elligator 2, from Bernstein, Hamburg, Krasnova and Lange, "Elligator: Elliptic-curve points
//! indistinguishable from uniform random strings".

use crate::curves::Curve25519;
use crate::qcurve::QCurve1271;
use kummer_core::Kummer;
use kummer_field::fp127i::Fp127i;
use kummer_field::pseudo_mersenne::Fp25519;
use kummer_field::{Field, Mask, PrimeField, Ring, by_reference};

/// A map from 32 bytes to a Montgomery x-line, which about half of the curve's points can undo.
///
/// Both directions are constant-time. Like the rest of this crate, they do not wipe the stack.
///
/// ```
/// use kummer_core::same_point;
/// use kummer_line::{Curve25519, Elligator};
///
/// let point = Curve25519::from_representative(&[7; 32]);
/// let (bytes, exists) = Curve25519::to_representative(&point, 0b101);
/// assert!(exists.holds_vartime());
/// assert!(same_point(&Curve25519::from_representative(&bytes), &point).holds_vartime());
/// ```
///
/// # Hiding a key takes more
///
/// A representative looks random only if its point is uniform among all that have one. So:
///
/// - A public key has prime order, which anyone can test. Add a random point of small order first.
///   The peer's clamped secret removes it again. An x-line cannot add, so multiply a generator of
///   the whole curve, by a scalar whose residue modulo the cofactor is random.
/// - Draw new keys until one has a representative, and use it once.
/// - Give `random` fresh random bits.
/// - Hide the rest of the protocol too: its lengths, its timing and its signatures.
///
/// Nor is [`from_representative`](Self::from_representative) a hash to the curve: it reaches only
/// half of the points, and they may have small order.
pub trait Elligator: Kummer {
    /// The point (x : 1) that `bytes` stand for. It is on the curve, and never on the twist.
    ///
    /// They are an element r of the field, with two spare bits. On [`Curve25519`] those are the
    /// top two, and the non-square is 2. On [`QCurve1271`] they are the top bit of each half, and
    /// the non-square is 2 + i.
    fn from_representative(bytes: &[u8; 32]) -> Self::Point;

    /// Bytes that stand for `p`, and whether there are any. If not, they are zeros.
    ///
    /// Bit 0 of `random` chooses between the two points above `p`, and bits 6 and 7 fill the spare
    /// bits. On [`QCurve1271`], bit 1 chooses between r and -r.
    fn to_representative(p: &Self::Point, random: u8) -> ([u8; 32], Mask);
}

/// The curve y^2 = x^3 + Ax^2 + x, and what the map needs of its field.
struct Map<F> {
    a: F,
    non_square: F,
    sqrt: fn(F) -> (F, Mask),
}

impl<F: Field> Map<F> {
    /// Of w = -A / (1 + u r^2) and -A - w, the one that is on the curve. Since -1 is a square in
    /// both fields, the denominator is never zero.
    fn forward(&self, r: F) -> F {
        let w = -self.a * (F::ONE + self.non_square * r.square()).invert();
        let (_, is_on_curve) = (self.sqrt)(w * (w * (w + self.a) + F::ONE));
        F::select(is_on_curve, w, -self.a - w)
    }

    /// An r that gives X / Z, as w or else as -A - w; and whether there is one.
    fn backward(&self, &[x, z]: &[F; 2], is_w: Mask) -> (F, Mask) {
        let (mut above, mut below) = (x, x + self.a * z);
        F::swap(is_w, &mut above, &mut below);
        let (r, _) = (self.sqrt)(-above * (self.non_square * below).invert());
        // This one test refuses a non-square, the twist, the identity, and x = -A.
        (r, (self.forward(r) * z).equals(x) & !z.is_zero())
    }
}

fn bit(byte: u8, index: u8) -> Mask {
    Mask::from_bit((byte >> index).into())
}

fn zeros_unless(exists: Mask, bytes: [u8; 32]) -> ([u8; 32], Mask) {
    (bytes.map(|byte| byte & exists.word() as u8), exists)
}

const CURVE25519: Map<Fp25519> =
    Map { a: Fp25519::from_u32(486_662), non_square: Fp25519::from_u32(2), sqrt: Fp25519::sqrt };

impl Elligator for Curve25519 {
    fn from_representative(bytes: &[u8; 32]) -> [Fp25519; 2] {
        let mut bytes = *bytes;
        bytes[31] &= 0x3F;
        [CURVE25519.forward(Fp25519::from_bytes(&bytes).0), Fp25519::ONE]
    }

    fn to_representative(p: &[Fp25519; 2], random: u8) -> ([u8; 32], Mask) {
        let (r, exists) = CURVE25519.backward(p, bit(random, 0));
        // The root under p / 2 has 254 bits. Its double is even.
        let mut bytes = Fp25519::select(r.double().is_odd(), -r, r).to_bytes();
        bytes[31] |= random & 0xC0;
        zeros_unless(exists, bytes)
    }
}

const QCURVE1271: Map<Fp127i> =
    Map { a: QCurve1271::A, non_square: Fp127i::new(2, 1), sqrt: Fp127i::sqrt };

impl Elligator for QCurve1271 {
    fn from_representative(bytes: &[u8; 32]) -> [Fp127i; 2] {
        let bytes = by_reference(bytes);
        let half = |i: usize| u128::from_le_bytes(bytes.as_chunks().0[i]) & u128::MAX >> 1;
        [QCURVE1271.forward(Fp127i::new(half(0), half(1))), Fp127i::ONE]
    }

    fn to_representative(p: &[Fp127i; 2], random: u8) -> ([u8; 32], Mask) {
        let (r, exists) = QCURVE1271.backward(p, bit(random, 0));
        let mut bytes = Fp127i::select(bit(random, 1), -r, r).to_bytes();
        bytes[15] |= random << 1 & 0x80;
        bytes[31] |= random & 0x80;
        zeros_unless(exists, bytes)
    }
}
