//! Addition on -x^2 + y^2 = 1 + d x^2 y^2, after Hisil, Wong, Carter and Dawson, "Twisted Edwards
//! Curves Revisited".
//!
//! The law fails only where P + Q or P - Q is a point at infinity. Those have even order and are
//! not (0, -1), so no two points of the group that (0, -1) and the odd-order points generate
//! are an exception: equal points, opposite points and the identity all go through it.

use core::borrow::Borrow;
use kummer_field::Arithmetic;

/// An affine point as the table holds it: (y + x) / 2, (y - x) / 2 and d x y.
///
/// The halves save doubling Z in each addition.
pub type Entry<A> = [<A as Arithmetic>::Factor; 3];

/// The point (e/g, h/f), as an addition leaves it.
pub struct Completed<A: Arithmetic> {
    pub h_and_e: [A::Factor; 2],
    pub g_and_f: [A::Factor; 2],
}

/// The point (X/Z, Y/Z) with T = XY/Z, as an addition takes it.
pub struct Extended<'a, A: Arithmetic> {
    /// Y + X and Y - X.
    pub transform: &'a [A::Factor; 2],
    pub t: &'a A::Loose,
    pub z: &'a mut A::Loose,
}

impl<A: Arithmetic> Extended<'_, A> {
    /// The entry to add for the point that `partner` makes of each of this one's coordinates. That
    /// point is not affine, so its Z goes into this one's: two more products.
    #[inline(always)]
    pub fn partner_entry(
        &mut self,
        twice_d: &A::Factor,
        partner: impl Fn(A::Factor) -> A::Factor,
    ) -> Entry<A> {
        let (z, t) = (A::reduce(*self.z), A::reduce(*self.t));
        let other_z = A::loosen(partner(z));
        *self.z = A::mul(&z, &A::reduce(A::add(other_z, other_z)));
        let product = A::reduce(A::mul(&partner(t), twice_d));
        [partner(self.transform[0]), partner(self.transform[1]), product]
    }
}

impl<A: Arithmetic> Completed<A> {
    /// The point of `entry`.
    #[inline(always)]
    pub fn from_entry(&[plus, minus, _]: &Entry<A>, one: A::Factor) -> Self {
        Self { h_and_e: A::hadamard(&A::loosen(plus), &A::loosen(minus)), g_and_f: [one; 2] }
    }

    /// Y and Z, up to a common factor.
    #[inline(always)]
    pub fn y_and_z(&self) -> [A::Factor; 2] {
        [self.h_and_e[0], self.g_and_f[1]]
    }

    /// Lends `next` this point and its extended form, in four products.
    ///
    /// Products stay where they were written: a copy of a vector's limbs costs a tenth of one.
    #[inline(always)]
    pub fn extend<T>(&mut self, next: impl FnOnce(&mut Self, Extended<'_, A>) -> T) -> T {
        let ([h, e], [g, f]) = (&self.h_and_e, &self.g_and_f);
        let (x, y, t, z) = (&A::mul(e, f), &A::mul(g, h), &A::mul(e, h), &mut A::mul(f, g));
        next(self, Extended { transform: &A::hadamard(y, x), t, z })
    }

    /// Becomes the sum of `point` and `entry`, in three products.
    #[inline(always)]
    pub fn set_sum(&mut self, point: Extended<'_, A>, entry: &Entry<A>) {
        let product = &A::mul(A::as_factor(point.t).borrow(), &entry[2]);
        let [plus, minus] = point.transform;
        let (plus, minus) = (&A::mul(plus, &entry[0]), &A::mul(minus, &entry[1]));
        A::write_hadamard(&mut self.g_and_f, point.z, product);
        A::write_hadamard(&mut self.h_and_e, plus, minus);
    }

    /// Adds `entry`, in seven products.
    #[inline(always)]
    pub fn add_entry(&mut self, entry: &Entry<A>) {
        self.extend(
            #[inline(always)]
            |sum, point| sum.set_sum(point, entry),
        );
    }
}
