//! The two variable-time chains, AK and PRAC. Both run a binary Euclidean algorithm on (a, b).

use super::Multiscalar;
use super::{Images, QCurve1271};
use core::mem::swap;
use kummer_core::Kummer;
use kummer_field::fp127i::Fp127i;
use kummer_field::{Field, by_reference};

/// A sum \[d\]U + \[e\]V that the steps keep as it is while they shrink d and e.
struct Sum<K: Kummer> {
    d: u128,
    e: u128,
    u: K::Point,
    v: K::Point,
    /// U - V.
    difference: K::Point,
}

impl<K: Kummer> Sum<K> {
    /// Halves one coefficient, for a DBLADD. d must exceed e.
    fn halve(&mut self) {
        if (self.d ^ self.e) & 1 == 0 {
            self.d = (self.d - self.e) >> 1;
            self.v = add::<K>(&self.u, &self.v, &self.difference);
            self.u = K::double(&self.u);
        } else {
            if self.d & 1 == 1 {
                self.exchange();
            }
            self.d >>= 1;
            self.difference = add::<K>(&self.u, &self.difference, &self.v);
            self.u = K::double(&self.u);
        }
    }

    /// Takes e from d, for an ADD. d must exceed e.
    fn subtract(&mut self) {
        self.d -= self.e;
        let sum = add::<K>(&self.u, &self.v, &self.difference);
        self.difference = core::mem::replace(&mut self.v, sum);
    }

    fn exchange(&mut self) {
        swap(&mut self.d, &mut self.e);
        swap(&mut self.u, &mut self.v);
    }

    /// Applies `step` until d = e, and finishes with a ladder on U + V.
    fn evaluate(
        multiscalar: &Multiscalar,
        &[u, v, difference]: &[K::Point; 3],
        step: impl Fn(&mut Self),
    ) -> K::Point {
        let &Multiscalar { a: d, b: e } = by_reference(multiscalar);
        if d == 0 || e == 0 {
            return ladder::<K>(&(d | e), if e == 0 { &u } else { &v });
        }
        let mut sum = Self { d, e, u, v, difference };
        while sum.d != sum.e {
            if sum.d < sum.e {
                sum.exchange();
            }
            step(&mut sum);
        }
        ladder::<K>(&sum.d, &add::<K>(&sum.u, &sum.v, &sum.difference))
    }
}

/// xADD, for points of odd order. Unlike a ladder's, these differences can be the identity.
fn add<K: Kummer>(p: &K::Point, q: &K::Point, difference: &K::Point) -> K::Point {
    if difference.as_ref().iter().any(|x| x.is_zero().holds_vartime()) {
        K::double(p)
    } else {
        K::differential_add(p, q, difference)
    }
}

/// \[n\]P: a ladder for the odd part of n, and doublings for the rest.
fn ladder<K: Kummer>(n: &u128, p: &K::Point) -> K::Point {
    let n = *by_reference(n);
    if n == 0 {
        return K::IDENTITY;
    }
    let (odd, mut low) = (n >> n.trailing_zeros(), *p);
    if odd > 1 {
        let mut high = K::double(p);
        for index in (0..odd.ilog2()).rev() {
            let sum = add::<K>(&low, &high, p);
            (low, high) = if odd >> index & 1 == 1 {
                (sum, K::double(&high))
            } else {
                (K::double(&low), sum)
            };
        }
    }
    (0..n.trailing_zeros()).fold(low, |point, _| K::double(&point))
}

/// \[a\]P + \[b\]Q from P, Q and P - Q of odd order, by Azarderakhsh and Karabina's chain: every
/// step is a DBLADD, but their number varies.
pub fn ak_vartime<K: Kummer>(multiscalar: &Multiscalar, points: &[K::Point; 3]) -> K::Point {
    Sum::<K>::evaluate(multiscalar, points, Sum::halve)
}

/// \[a\]P + \[b\]Q from P, Q and P - Q of odd order, by Montgomery's PRAC without its ternary steps.
pub fn prac_vartime<K: Kummer>(multiscalar: &Multiscalar, points: &[K::Point; 3]) -> K::Point {
    Sum::<K>::evaluate(multiscalar, points, |sum| {
        // Whether d is at most 4e, which may not fit.
        if (sum.d - 1) >> 2 < sum.e { sum.subtract() } else { sum.halve() }
    })
}

impl QCurve1271 {
    /// \[a\]P + \[b\]ψ(P) by the AK chain, for a P of prime order. The multiscalar must be public.
    pub fn ak_vartime(multiscalar: &Multiscalar, p: &[Fp127i; 2]) -> [Fp127i; 2] {
        let Images { psi, difference, .. } = Self::images(p);
        ak_vartime::<Self>(multiscalar, &[*p, psi, difference])
    }

    /// \[a\]P + \[b\]ψ(P) by the PRAC chain, for a P of prime order. The multiscalar must be public.
    pub fn prac_vartime(multiscalar: &Multiscalar, p: &[Fp127i; 2]) -> [Fp127i; 2] {
        let Images { psi, difference, .. } = Self::images(p);
        prac_vartime::<Self>(multiscalar, &[*p, psi, difference])
    }
}
