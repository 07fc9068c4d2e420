//! The verifier in Table 14 of Karati and Sarkar, "Kummer for Genus One over Prime Order Fields",
//! written out on big integers. It shares no code with the library.

use crate::support::{key, shake};
use num_bigint::BigInt;
use qdsa::{Curve, Kl2519, Kl2663, Kl25519};

type Point = [BigInt; 2];

struct Line {
    p: BigInt,
    a2: BigInt,
    b2: BigInt,
    /// The paper's base point is [base : 1].
    base: u32,
    /// The paper's b: the bytes in a scalar.
    width: usize,
    clamp: fn(&mut [u8]) -> BigInt,
}

fn integer(bytes: &[u8]) -> BigInt {
    BigInt::from_bytes_le(num_bigint::Sign::Plus, bytes)
}

fn clamp_for_cofactor_8(bytes: &mut [u8]) -> BigInt {
    bytes[0] &= 0b1111_1000;
    bytes[31] = bytes[31] & 0b11 | 0b100;
    integer(bytes)
}

fn clamp_for_cofactor_12(bytes: &mut [u8]) -> BigInt {
    let last = bytes.last_mut().unwrap();
    *last = *last & 0b11 | 0b1_0000;
    integer(bytes) * 12
}

impl Line {
    fn differential_add(&self, [x1, z1]: &Point, [x2, z2]: &Point, [x, z]: &Point) -> Point {
        let s = (&self.a2 - &self.b2) * (x1 + z1) * (x2 + z2);
        let t = (&self.a2 + &self.b2) * (x1 - z1) * (x2 - z2);
        [z * (&s + &t).pow(2) % &self.p, x * (s - t).pow(2) % &self.p]
    }

    fn scalar_mult_proj(&self, point: &Point, n: &BigInt) -> Point {
        let identity = [self.a2.clone(), self.b2.clone()];
        let double = |q: &Point| self.differential_add(q, q, &identity);
        let (mut s, mut r) = (point.clone(), double(point));
        for bit in (0..n.bits() - 1).rev() {
            let sum = self.differential_add(&s, &r, point);
            (s, r) = if n.bit(bit) { (sum, double(&r)) } else { (double(&s), sum) };
        }
        s
    }

    /// Equation (12).
    fn mu(&self) -> BigInt {
        self.a2.pow(2) * (self.a2.pow(2) - self.b2.pow(2)).modinv(&self.p).unwrap()
    }

    /// Equation (13).
    fn psi(&self, [x, z]: &Point) -> Point {
        [&self.a2 * x, &self.a2 * x - &self.b2 * z]
    }

    /// The sum with T = [μ : 0 : 1], from section 2.7.
    fn plus_t(&self, [x, z]: &Point) -> Point {
        [self.mu() * (x - z), x - self.mu() * z]
    }

    /// Equations (24) and (25).
    fn check(&self, [xp, zp]: &Point, [xq, zq]: &Point, [xr, zr]: &Point) -> bool {
        let mu = self.mu();
        let alpha0 = (xp * zq - zp * xq).pow(2);
        let alpha1 =
            (xp * zq + xq * zp) * (xp * xq + &mu * zp * zq) - (&mu + 1) * 2 * xp * xq * zp * zq;
        let alpha2 = (xp * xq - mu * zp * zq).pow(2);
        (alpha0 * xr * xr - alpha1 * 2 * xr * zr + alpha2 * zr * zr) % &self.p == BigInt::ZERO
    }

    fn verify(&self, xq: &[u8], message: &[u8], signature: &[u8]) -> bool {
        let (xr, s) = signature.split_at(xq.len());
        let (q, r, s) = ([integer(xq), 1.into()], [integer(xr), 1.into()], integer(s));
        let h = (self.clamp)(&mut shake::<64>(&[xr, xq, message])[..self.width]);
        let t0 = self.scalar_mult_proj(&[self.base.into(), 1.into()], &s);
        let t1 = self.scalar_mult_proj(&q, &h);
        // T' = ((s + 1) mod 2) T.
        let r = if s.bit(0) { self.psi(&r) } else { self.plus_t(&self.psi(&r)) };
        self.check(&self.psi(&t0), &self.psi(&t1), &r)
    }
}

fn accepts_our_signatures<C: Curve>(
    [bits, c, a2, b2, base]: [u32; 5],
    clamp: fn(&mut [u8]) -> BigInt,
) {
    let (p, width) = (BigInt::from(2).pow(bits) - c, C::SIGNATURE_LEN - C::PUBLIC_KEY_LEN);
    let line = Line { p, a2: a2.into(), b2: b2.into(), base, width, clamp };
    for i in 0..16 {
        let (key, message) = (key::<C>(i), vec![7; 11 * i as usize]);
        let (public, signature) = (key.public_key().as_bytes(), key.sign(&message));
        assert!(line.verify(public, &message, signature.as_bytes()));
        assert!(!line.verify(public, b"another", signature.as_bytes()));
    }
}

#[test]
fn kl2519() {
    accepts_our_signatures::<Kl2519>([251, 9, 81, 20, 64], clamp_for_cofactor_8);
}

#[test]
fn kl25519() {
    accepts_our_signatures::<Kl25519>([255, 19, 82, 77, 31], clamp_for_cofactor_12);
}

#[test]
fn kl2663() {
    accepts_our_signatures::<Kl2663>([266, 3, 260, 139, 2], clamp_for_cofactor_12);
}
