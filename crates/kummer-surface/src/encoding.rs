//! The 32 bytes of a compressed point: l1, τ in bit 127, l2, σ in bit 255.

use crate::compression::{
    Flags, begin_compression, begin_decompression, finish_compression, finish_decompression_vartime,
};
use crate::curves::Point;
use kummer_core::MAX_BATCH;
use kummer_field::fp127::Fp127;
use kummer_field::{Field, Mask, Ring, invert_all};

#[inline]
fn pack(l: &mut Point, inverse: &mut Fp127, bytes: &mut [u8; 32]) {
    let Flags { tau, sigma } = finish_compression(l, inverse);
    for (half, element) in bytes.as_chunks_mut().0.iter_mut().zip(l) {
        element.write_bytes(half);
    }
    bytes[15] |= tau.word() as u8 & 0x80;
    bytes[31] |= sigma.word() as u8 & 0x80;
}

/// Puts l1 and l2 first in `p` and gives the two bits, if both elements are in range.
pub fn unpack_vartime(p: &mut Point, bytes: &[u8; 32]) -> Option<Flags> {
    for (element, half) in p.iter_mut().zip(bytes.as_chunks::<16>().0) {
        let mut half = *half;
        half[15] &= 0x7F;
        let is_canonical;
        (*element, is_canonical) = Fp127::from_bytes(&half);
        if !is_canonical.holds_vartime() {
            return None;
        }
    }
    let top_bit = |index: usize| Mask::from_bit((bytes[index] >> 7).into());
    Some(Flags { tau: top_bit(15), sigma: top_bit(31) })
}

/// A point on its way from its encoding, which lacks only a square root.
#[derive(Clone, Copy)]
pub struct Quadratic {
    point: Point,
    rest: [Fp127; 2],
    flags: Flags,
}

/// Decoding as far as the square root, which the caller may overlap with other work.
pub fn begin_decoding_vartime(bytes: &[u8; 32]) -> Option<Quadratic> {
    let (mut point, mut rest) = ([Fp127::ZERO; 4], [Fp127::ZERO; 2]);
    let flags = unpack_vartime(&mut point, bytes)?;
    begin_decompression(&mut point, &mut rest, &flags);
    Some(Quadratic { point, rest, flags })
}

impl Quadratic {
    pub fn discriminant(&self) -> Fp127 {
        self.rest[1]
    }

    /// The point, if there is one. `root` is a square root of the discriminant if that has any.
    pub fn decompress_vartime(mut self, mut root: Fp127) -> Option<Point> {
        finish_decompression_vartime(&mut self.point, &self.rest, &self.flags, &mut root)
            .then_some(self.point)
    }
}

/// Puts in `p` the point whose encoding `bytes` are, and says whether there is one.
#[inline(never)]
pub fn decode_in_place_vartime(p: &mut Point, bytes: &[u8; 32]) -> bool {
    let Some(flags) = unpack_vartime(p, bytes) else {
        return false;
    };
    let mut rest = [Fp127::ZERO; 2];
    begin_decompression(p, &mut rest, &flags);
    let mut root = rest[1];
    // The power (p + 1) / 4.
    for _ in 0..125u8 {
        root.square_in_place();
    }
    finish_decompression_vartime(p, &rest, &flags, &mut root)
}

/// Writes the encoding of `p`, which is left with another value.
#[inline(never)]
pub fn encode_in_place(p: &mut Point, bytes: &mut [u8; 32]) {
    let mut divisor = Fp127::ZERO;
    begin_compression(p, &mut divisor);
    pack(p, divisor.invert_in_place(), bytes);
}

#[inline]
pub fn encode(mut p: Point) -> [u8; 32] {
    let mut bytes = [0; 32];
    encode_in_place(&mut p, &mut bytes);
    bytes
}

/// Encodes up to [`MAX_BATCH`] points with one inversion, and leaves other values in `points`.
pub fn encode_all(points: &mut [Point], encodings: &mut [[u8; 32]]) {
    let count = points.len().min(MAX_BATCH);
    let (mut inverses, mut scratch) = ([Fp127::ZERO; MAX_BATCH], [Fp127::ZERO; MAX_BATCH]);
    for (point, divisor) in points.iter_mut().zip(&mut inverses) {
        begin_compression(point, divisor);
    }
    invert_all(&mut inverses[..count], &mut scratch[..count]);
    for ((point, inverse), encoding) in points.iter_mut().zip(&mut inverses).zip(encodings) {
        pack(point, inverse, encoding);
    }
}
