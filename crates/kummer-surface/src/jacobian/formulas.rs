//! The group law on divisors of degree 2, and their projection to the Kummer surface.
//!
//! Nothing here branches on a value, and everything runs on vector lanes as on one element.
//! An exceptional operand or result gives Z = 0, and Z = 0 in an operand carries to the result.
//!
//! Both sum and double pass the cubic `y = v + u (C x + A) / B` through four points of the
//! curve, and reflect the two others that it meets: see Costello and Lauter, "Group law
//! computations on Jacobians of hyperelliptic curves". A coefficient of f that is `None` is zero
//! and costs nothing. M is a product and S a square.

use kummer_field::{Arithmetic, Ring, array};

/// The divisor (x² + u1 x + u0, v1 x + v0), unchecked.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "the type's own line names the fields")]
pub struct Mumford<R> {
    pub u1: R,
    pub u0: R,
    pub v1: R,
    pub v0: R,
}

kummer_field::impl_debug!(Mumford<R: core::fmt::Debug> { u1, u0, v1, v0 });

/// The divisor whose coefficients are `numerators` over `z`.
#[derive(Clone, Copy, Debug)]
pub struct Projective<R> {
    /// (U1, U0, V1, V0).
    pub numerators: Mumford<R>,
    /// The common denominator.
    pub z: R,
}

impl<R> Mumford<R> {
    /// Every coefficient times `factor`.
    #[doc(hidden)]
    #[inline(always)]
    pub fn scale<A: Arithmetic<Factor = R, Loose = R>>(&self, factor: &R) -> Self {
        let [u1, u0, v1, v0] =
            array!(4, |i| A::mul([&self.u1, &self.u0, &self.v1, &self.v0][i], factor));
        Self { u1, u0, v1, v0 }
    }
}

impl<R: Ring> Mumford<R> {
    /// The negative.
    #[doc(hidden)]
    #[inline(always)]
    pub fn negate(&self) -> Self {
        Self { v1: -self.v1, v0: -self.v0, ..*self }
    }
}

/// Completes a result whose u is x² + (u1 x + u0) / z, by finding v as minus the cubic modulo u.
/// 12M, or 11M without a weight.
///
/// The cubic has A : B : C = a : b : z, and `a_less_u1` is a - u1. It is built on `base`, which
/// `weight` brings over z; none if it is affine.
#[inline(always)]
fn finish<A: Arithmetic<Factor = R, Loose = R>, R>(
    [u1, u0, z, a, b, a_less_u1]: [&R; 6],
    base: &Mumford<R>,
    weight: Option<&R>,
) -> Projective<R> {
    let (new_z, u_weight) = (A::mul(z, b), weight.unwrap_or(z));
    let weighted;
    let v_weight = if let Some(weight) = weight {
        weighted = A::mul(weight, b);
        &weighted
    } else {
        &new_z
    };
    let e1 = A::dot([u1], [], [[&base.u1, u_weight]]);
    let e0 = A::dot([u0], [], [[&base.u0, u_weight]]);
    let numerators = Mumford {
        u1: A::mul(u1, b),
        u0: A::mul(u0, b),
        v1: A::dot([], [[a_less_u1, &e1], [z, &e0]], [[&base.v1, v_weight]]),
        v0: A::dot([], [[a, &e0]], [[u0, &e1], [&base.v0, v_weight]]),
    };
    Projective { numerators, z: new_z }
}

/// The sum of `p` and `q`, both over `z`. `affine` is `q` over 1, if that is known.
///
/// No product needs the one just before it, so that each overlaps that one's carries.
#[inline(always)]
fn add_over<A: Arithmetic<Factor = R, Loose = R>, R: Copy>(
    z: &R,
    [p, q]: [&Mumford<R>; 2],
    affine: Option<&Mumford<R>>,
    f4: Option<&R>,
) -> Projective<R> {
    // (C x + A) / B is (q.v - p.v) / p.u modulo q.u, and B is the resultant of the two u.
    let (du1, du0) = (&A::sub(p.u1, q.u1), &A::sub(p.u0, q.u0));
    let (w1, w0) = &match affine {
        Some(q) => (A::mul(&q.u0, du1), A::dot([du0], [], [[&q.u1, du1]])),
        None => (A::mul(&q.u0, du1), A::dot([], [[du0, z]], [[&q.u1, du1]])),
    };
    let (dv1, dv0) = (&A::sub(q.v1, p.v1), &A::sub(q.v0, p.v0));
    let mut c = A::dot([], [[dv1, du0]], [[dv0, du1]]);
    let b = &A::dot([], [[du0, w0], [du1, w1]], []);
    if affine.is_none() {
        c = A::mul(&c, z);
    }
    let (a, c) = (&A::dot([], [[dv0, w0], [dv1, w1]], []), &c);
    let (cc, bb, bc) = (&A::square(c), &A::square(b), &A::mul(b, c));

    // The same cubic, built on q.
    let a_on_q = &A::dot([], [[a, z], [du1, c]], []);
    let mut sum_u1 = A::add(p.u1, q.u1);
    if let Some(f4) = f4 {
        sum_u1 = A::dot([&sum_u1], [], [[f4, z]]);
    }
    let rest = &A::dot([], [[du1, cc], [bb, z]], []);
    let ac = &A::mul(c, a_on_q);
    let (new_z, new_b) = (&A::mul(cc, z), &A::mul(bc, z));
    let u0 = &A::dot([], [[a, a_on_q], [&A::add(p.v1, q.v1), bc], [bb, &sum_u1]], []);
    let half_done = [&A::sub(A::add(*ac, *ac), *rest), u0, new_z, ac, new_b, &A::sub(*rest, *ac)];
    match affine {
        Some(q) => finish::<A, R>(half_done, q, None),
        None => finish::<A, R>(half_done, q, Some(cc)),
    }
}

/// P + Q in 42M + 2S, and 1M for `f4`, the coefficient of x⁴.
///
/// Z = 0 if the two u share a root, as when P = ±Q, or if the sum has degree under 2.
#[inline(always)]
pub fn add<A: Arithmetic<Factor = R, Loose = R>, R: Copy>(
    p: &Projective<R>,
    q: &Projective<R>,
    f4: Option<R>,
) -> Projective<R> {
    let scaled = [&p.numerators.scale::<A>(&q.z), &q.numerators.scale::<A>(&p.z)];
    add_over::<A, R>(&A::mul(&p.z, &q.z), scaled, None, f4.as_ref())
}

/// P + Q for an affine Q, in 34M + 2S, and 1M for `f4`. The exceptions are those of [`add`].
#[inline(always)]
pub fn add_mixed<A: Arithmetic<Factor = R, Loose = R>, R: Copy>(
    p: &Projective<R>,
    q: &Mumford<R>,
    f4: Option<R>,
) -> Projective<R> {
    add_over::<A, R>(&p.z, [&p.numerators, &q.scale::<A>(&p.z)], Some(q), f4.as_ref())
}

/// \[2\]P in 32M + 5S; 2M + 1S more for `f2` and `f3`, and 3M for `f4`.
///
/// Z = 0 if u and v share a root, or if the double has degree under 2.
#[inline(always)]
pub fn double<A: Arithmetic<Factor = R, Loose = R>, R: Copy>(
    p: &Projective<R>,
    [f2, f3, f4]: [Option<R>; 3],
) -> Projective<R> {
    let (Mumford { u1, u0, v1, v0 }, z) = (p.numerators, Term::<A>(p.z));
    let (u1, u0, v1, v0) = (Term::<A>(u1), Term::<A>(u0), Term::<A>(v1), Term::<A>(v0));
    let (f2, f3, f4) = (f2.map(Term::<A>), f3.map(Term::<A>), f4.map(Term::<A>));
    let (u1u1, v1v1, u0z, v0z) = (u1.square(), v1.square(), u0 * z, v0 * z);

    // k1 x + k0 is (f - v²) / u modulo u, where k0 = -(z k0_z + u1 k0_u1).
    let twice_u0z = u0z.double();
    let gap = u1u1 - twice_u0z;
    let (mut k1, mut k0_z, mut k0_u1) = (gap + u1u1.double(), v1v1, gap - twice_u0z);
    let mut u1_with_f4 = u1.double();
    let zz = if f2.is_some() || f3.is_some() { z.square() } else { z };
    if let Some(f2) = f2 {
        k0_z = k0_z - f2 * zz;
    }
    if let Some(f3) = f3 {
        let f3zz = f3 * zz;
        (k1, k0_u1) = (k1 + f3zz, k0_u1 + f3zz);
    }
    if let Some(f4) = f4 {
        let f4z = f4 * z;
        (k1, k0_z, u1_with_f4) = (k1 - f4z * u1_with_f4, k0_z - f4 * gap, u1_with_f4 - f4z);
    }
    let minus_k0 = z * k0_z + u1 * k0_u1;

    // (C x + A) / B is k / 2v modulo u. B and C have a factor z, which spares dividing by it.
    let w = v0z - u1 * v1;
    let a = k1 * (u0z * v1) - minus_k0 * w;
    let b_over_z = (v0z * w + u0z * v1v1).double();
    let c_over_z = k1 * v0z + minus_k0 * v1;
    let (b, c) = (b_over_z * z, c_over_z * z);

    let ac = a * c;
    let new_u1 = ac.double() - b.square();
    let new_u0 = a.square() + b_over_z * (v1.double() * c + u1_with_f4 * b);
    let half_done = [new_u1, new_u0, c.square(), ac, b * c, ac - new_u1];
    finish::<A, R>(array!(6, |i| &half_done[i].0), &p.numerators, Some(&(c_over_z * c).0))
}

/// A value that is a term again after every operation, so that it needs no bounds.
struct Term<A: Arithmetic>(A::Loose);

impl<A: Arithmetic> Copy for Term<A> {}

impl<A: Arithmetic> Clone for Term<A> {
    fn clone(&self) -> Self {
        *self
    }
}

kummer_field::impl_operators! {
    #[inline(always)] [A: Arithmetic<Factor = R, Loose = R>, R] Term<A>:
    Add::add(self, other) => Self(A::loosen(A::add(self.0, other.0)));
    Sub::sub(self, other) => Self(A::loosen(A::sub(self.0, other.0)));
    Mul::mul(self, other) => Self(A::mul(&self.0, &other.0));
}

impl<A: Arithmetic<Factor = R, Loose = R>, R> Term<A> {
    #[inline(always)]
    fn double(self) -> Self {
        self + self
    }

    #[inline(always)]
    fn square(self) -> Self {
        Self(A::square(&self.0))
    }
}

/// The image of P on the squared Kummer surface with the given `identity`, in 25M + 2S.
///
/// P lies on y² = x (x - 1) (x - λ) (x - μ) (x - ν), and `invariants` are (λ, μ, ν). Every
/// divisor of degree 2 has its right image; the result of an addition that failed gives all zeros.
#[inline(always)]
pub fn project<A: Arithmetic<Factor = R, Loose = R>, R: Copy>(
    p: &Projective<R>,
    invariants: &[R; 3],
    identity: &[R; 4],
) -> [R; 4] {
    let (Mumford { u1, u0, v1, .. }, z) = (&p.numerators, &p.z);
    let [lambda, mu, nu] = invariants;
    // Each of these has a factor z.
    let (l, m, n) = (&A::mul(lambda, z), &A::mul(mu, z), &A::mul(nu, z));
    let (lm, ln) = (&A::mul(l, mu), &A::mul(l, nu));
    let (singles, pairs) = (A::add(A::add(*l, *m), *n), A::dot([&A::add(*lm, *ln)], [[m, nu]], []));
    let (minus_f4, f3) = (&A::add(*z, singles), &A::add(singles, pairs));
    let minus_f2 = &A::dot([&pairs], [[lm, nu]], []);

    // v0² / u0, by way of v² = f modulo u, so that u0 = 0 is no exception.
    let u0z = A::mul(u0, z);
    let gap = &A::sub(A::square(u1), u0z);
    let rest = &A::add(A::dot([], [[f3, u1], [minus_f2, z]], []), A::square(v1));
    let quotient = A::dot([], [[u1, &A::sub(*gap, u0z)], [minus_f4, gap], [z, rest]], []);

    let terms = [(m, [l, n]), (ln, [z, m]), (n, [l, m]), (lm, [z, n])];
    array!(4, |i| {
        let (product, [first, second]) = terms[i];
        let both =
            A::mul(&A::mul(z, &A::sub(*product, *u0)), &A::add(A::add(*first, *second), *u1));
        A::mul(&identity[i], &A::sub(both, quotient))
    })
}
