//! The group law on divisors of degree 2, and their projection to the Kummer surface.
//!
//! Nothing here branches on a value, and everything runs on vector lanes as on one element.
//! An exceptional operand or result gives Z = 0, and Z = 0 in an operand carries to the result.
//!
//! Both sum and double pass the cubic `y = v + u (C x + A) / B` through four points of the
//! curve, and reflect the two others that it meets: see Costello and Lauter, "Group law
//! computations on Jacobians of hyperelliptic curves". A coefficient of f that is `None` is zero
//! and costs nothing. M is a product and S a square.

use kummer_field::{Ring, array};

/// The divisor (x² + u1 x + u0, v1 x + v0), unchecked.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the type's own line names the fields")]
pub struct Mumford<R> {
    pub u1: R,
    pub u0: R,
    pub v1: R,
    pub v0: R,
}

/// The divisor whose coefficients are `numerators` over `z`.
#[derive(Clone, Copy, Debug)]
pub struct Projective<R> {
    /// (U1, U0, V1, V0).
    pub numerators: Mumford<R>,
    /// The common denominator.
    pub z: R,
}

impl<R: Ring> Mumford<R> {
    /// Every coefficient times `factor`.
    #[inline(always)]
    pub fn scale(&self, factor: R) -> Self {
        let Self { u1, u0, v1, v0 } = *self;
        Self { u1: u1 * factor, u0: u0 * factor, v1: v1 * factor, v0: v0 * factor }
    }

    /// The negative.
    #[inline(always)]
    pub fn negate(&self) -> Self {
        Self { v1: -self.v1, v0: -self.v0, ..*self }
    }
}

/// A result of which u is known: u = x² + (u1 x + u0) / z. The cubic has A : B : C = a : b : z.
struct HalfDone<R> {
    u1: R,
    u0: R,
    z: R,
    a: R,
    b: R,
}

impl<R: Ring> HalfDone<R> {
    /// Finds v as minus the cubic modulo u. 12M, or 11M without a weight.
    ///
    /// The cubic is built on `base`, which `weight` brings over `self.z`; none if it is affine.
    #[inline(always)]
    fn finish(self, base: &Mumford<R>, weight: Option<R>) -> Projective<R> {
        let Self { u1, u0, z, a, b } = self;
        let new_z = z * b;
        let (u_weight, v_weight) = match weight {
            Some(weight) => (weight, weight * b),
            None => (z, new_z),
        };
        let (e1, e0) = (u1.minus_product(base.u1, u_weight), u0.minus_product(base.u0, u_weight));
        let v1 = R::dot_product([z, e0], [[a - u1, e1]], [[base.v1, v_weight]]);
        let v0 = R::dot_product([a, e0], [], [[u0, e1], [base.v0, v_weight]]);
        Projective { numerators: Mumford { u1: u1 * b, u0: u0 * b, v1, v0 }, z: new_z }
    }
}

/// The sum of `p` and `q`, both over `z`. `affine` is `q` over 1, if that is known.
#[inline(always)]
fn add_over<R: Ring>(
    z: R,
    p: &Mumford<R>,
    q: &Mumford<R>,
    affine: Option<&Mumford<R>>,
    f4: Option<R>,
) -> Projective<R> {
    // (C x + A) / B is (q.v - p.v) / p.u modulo q.u, and B is the resultant of the two u.
    let (du1, du0, dv1, dv0) = (p.u1 - q.u1, p.u0 - q.u0, q.v1 - p.v1, q.v0 - p.v0);
    let c = R::dot_product([dv1, du0], [], [[dv0, du1]]);
    let (c, w1, w0) = match affine {
        Some(q) => (c, q.u0 * du1, du0.minus_product(q.u1, du1)),
        None => (c * z, q.u0 * du1, R::dot_product([du0, z], [], [[q.u1, du1]])),
    };
    let a = R::dot_product([dv0, w0], [[dv1, w1]], []);
    let b = R::dot_product([du0, w0], [[du1, w1]], []);

    let sum_u1 = match f4 {
        Some(f4) => (p.u1 + q.u1).minus_product(f4, z),
        None => p.u1 + q.u1,
    };
    let (bb, bc, cc) = (b.square(), b * c, c.square());
    // The same cubic, built on p and on q.
    let a_on_p = a * z;
    let a_on_q = a_on_p.plus_product(du1, c);
    let half = HalfDone {
        u1: R::dot_product([a_on_p + a_on_q, c], [], [[bb, z]]),
        u0: R::dot_product([a, a_on_q], [[p.v1 + q.v1, bc], [bb, sum_u1]], []),
        z: cc * z,
        a: c * a_on_q,
        b: bc * z,
    };
    match affine {
        Some(q) => half.finish(q, None),
        None => half.finish(q, Some(cc)),
    }
}

/// P + Q in 42M + 2S, and 1M for `f4`, the coefficient of x⁴.
///
/// Z = 0 if the two u share a root, as when P = ±Q, or if the sum has degree under 2.
#[inline(always)]
pub fn add<R: Ring>(p: &Projective<R>, q: &Projective<R>, f4: Option<R>) -> Projective<R> {
    add_over(p.z * q.z, &p.numerators.scale(q.z), &q.numerators.scale(p.z), None, f4)
}

/// P + Q for an affine Q, in 34M + 2S, and 1M for `f4`. The exceptions are those of [`add`].
#[inline(always)]
pub fn add_mixed<R: Ring>(p: &Projective<R>, q: &Mumford<R>, f4: Option<R>) -> Projective<R> {
    add_over(p.z, &p.numerators, &q.scale(p.z), Some(q), f4)
}

/// \[2\]P in 32M + 5S; 2M + 1S more for `f2` and `f3`, and 3M for `f4`.
///
/// Z = 0 if u and v share a root, or if the double has degree under 2.
#[inline(always)]
pub fn double<R: Ring>(p: &Projective<R>, [f2, f3, f4]: [Option<R>; 3]) -> Projective<R> {
    let (Mumford { u1, u0, v1, v0 }, z) = (p.numerators, p.z);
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
    let half = HalfDone {
        u1: ac.double() - b.square(),
        u0: a.square() + b_over_z * (v1.double() * c + u1_with_f4 * b),
        z: c.square(),
        a: ac,
        b: b * c,
    };
    half.finish(&p.numerators, Some(c_over_z * c))
}

/// The image of P on the squared Kummer surface with the given `identity`, in 25M + 2S.
///
/// P lies on y² = x (x - 1) (x - λ) (x - μ) (x - ν), and `invariants` are (λ, μ, ν). Every
/// divisor of degree 2 has its right image; the result of an addition that failed gives all zeros.
#[inline(always)]
pub fn project<R: Ring>(p: &Projective<R>, invariants: &[R; 3], identity: &[R; 4]) -> [R; 4] {
    let (Mumford { u1, u0, v1, .. }, z) = (p.numerators, p.z);
    let [lambda, mu, nu] = *invariants;
    // Each of these has a factor z.
    let (l, m, n) = (lambda * z, mu * z, nu * z);
    let (lm, ln) = (l * mu, l * nu);
    let (singles, pairs) = (l + m + n, lm + ln + m * nu);
    let (minus_f4, f3, minus_f2) = (z + singles, singles + pairs, pairs + lm * nu);

    // v0² / u0, by way of v² = f modulo u, so that u0 = 0 is no exception.
    let u0z = u0 * z;
    let gap = u1.square() - u0z;
    let quotient = u1 * (gap - u0z) + minus_f4 * gap + z * (v1.square() + f3 * u1 + minus_f2 * z);

    let terms = [(m, l + n), (ln, z + m), (n, l + m), (lm, z + n)];
    array!(|i| identity[i] * (z * (terms[i].0 - u0) * (terms[i].1 + u1) - quotient))
}
