//! Addition on -x^2 + y^2 = 1 + d x^2 y^2, after Hisil, Wong, Carter and Dawson, "Twisted Edwards
//! Curves Revisited".
//!
//! The law fails only where P + Q or P - Q is a point at infinity. Those have even order and are
//! not (0, -1), so no two points of the group that (0, -1) and the odd-order points generate
//! are an exception: equal points, opposite points and the identity all go through it.

use kummer_field::{Arithmetic, array};

/// The point (X/Z, Y/Z), with T = XY/Z. Each coordinate is a term.
pub struct Extended<A: Arithmetic> {
    pub x: A::Loose,
    pub y: A::Loose,
    pub z: A::Loose,
    pub t: A::Loose,
}

impl<A: Arithmetic> Clone for Extended<A> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<A: Arithmetic> Copy for Extended<A> {}

/// An affine point as the table holds it: (y + x) / 2, (y - x) / 2 and d x y.
///
/// The halves save doubling Z in each addition.
pub type Entry<A> = [<A as Arithmetic>::Factor; 3];

impl<A: Arithmetic> Extended<A> {
    /// The point of `entry`.
    #[inline(always)]
    pub fn from_entry(&[plus, minus, _]: &Entry<A>, one: A::Factor) -> Self {
        let [y, x] = A::hadamard(&A::loosen(plus), &A::loosen(minus));
        Self { x: A::loosen(x), y: A::loosen(y), z: A::loosen(one), t: A::times(&x, &y) }
    }

    /// Y + X, Y - X and T: what an addition multiplies by an entry.
    #[inline(always)]
    pub fn factors(&self) -> Entry<A> {
        let [plus, minus] = A::hadamard(&self.y, &self.x);
        [plus, minus, A::reduce(self.t)]
    }

    /// The sum of a point, given as its factors and Z, and an entry: seven products.
    #[inline(always)]
    pub fn sum(factors: &Entry<A>, z: A::Loose, entry: &Entry<A>) -> Self {
        let [plus, minus, product] = array!(3, |i| A::times(&factors[i], &entry[i]));
        // The sum is (e/g, h/f).
        let ([h, e], [g, f]) = (&A::hadamard(&plus, &minus), &A::hadamard(&z, &product));
        Self { x: A::times(e, f), y: A::times(g, h), z: A::times(f, g), t: A::times(e, h) }
    }

    /// What to give [`sum`](Self::sum) as Z and as the entry, to add a point with the Z `z` and
    /// one with `other_factors` and `other_z`: two more products.
    #[inline(always)]
    pub fn as_entry(
        z: &A::Factor,
        [plus, minus, t]: &Entry<A>,
        other_z: A::Factor,
        twice_d: &A::Factor,
    ) -> (A::Loose, Entry<A>) {
        let other_z = A::loosen(other_z);
        let twice_z = A::reduce(A::plus(other_z, other_z));
        (A::times(z, &twice_z), [*plus, *minus, A::reduce(A::times(t, twice_d))])
    }

    /// The sum of any two points, on the curve with this 2d.
    pub fn add(&self, other: &Self, twice_d: &A::Factor) -> Self {
        let (z, entry) =
            Self::as_entry(&A::reduce(self.z), &other.factors(), A::reduce(other.z), twice_d);
        Self::sum(&self.factors(), z, &entry)
    }
}
