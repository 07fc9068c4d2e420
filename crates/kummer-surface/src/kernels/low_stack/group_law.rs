//! The Jacobian's [`formulas`](crate::jacobian::formulas) again, with the same names and the same
//! exceptions, ordered so that each result overwrites an operand.

use crate::jacobian::formulas::{Mumford, Projective};
use crate::jacobian::{Curve, GaudrySchostRosenhain as Jacobian, Rosenhain};
use kummer_field::fp127::Fp127;
use kummer_field::{Field, Ring};

const F2: Fp127 = Jacobian::F[2].unwrap();
const F3: Fp127 = Jacobian::F[3].unwrap();
const F4: Fp127 = Jacobian::F[4].unwrap();

#[inline(never)]
fn set_product<'a>(result: &'a mut Fp127, a: &Fp127, b: &Fp127) -> &'a mut Fp127 {
    *result = *a;
    result.mul_in_place(b)
}

#[inline(never)]
fn add_product(sum: &mut Fp127, a: &Fp127, b: &Fp127) {
    sum.add_in_place({ *a }.mul_in_place(b));
}

#[inline(never)]
fn subtract_product(sum: &mut Fp127, a: &Fp127, b: &Fp127) {
    sum.sub_in_place({ *a }.mul_in_place(b));
}

/// Replaces `base` by the numerators of the result whose u and cubic are (u1, u0, z, a, b).
#[inline(never)]
fn finish(base: &mut Mumford<Fp127>, [u1, u0, z, a, b]: [&Fp127; 5], weights: [&Fp127; 2]) {
    // These are minus e1 and e0, and so the v that they give is negated.
    let (e1, e0) = (&mut base.u1, &mut base.u0);
    e1.mul_in_place(weights[0]).sub_in_place(u1);
    e0.mul_in_place(weights[0]).sub_in_place(u0);
    add_product(base.v0.mul_in_place(weights[1]), a, e0);
    subtract_product(&mut base.v0, u0, e1);
    base.v1.mul_in_place(weights[1]).add_in_place(e0.mul_in_place(z));
    *e0 = *a;
    base.v1.add_in_place(e0.sub_in_place(u1).mul_in_place(e1)).mul_small_in_place(-1);
    base.v0.mul_small_in_place(-1);
    set_product(e1, u1, b);
    set_product(e0, u0, b);
}

/// Adds the affine `q`, which is left with another value.
#[inline(never)]
pub fn add_mixed(p: &mut Projective<Fp127>, q: &mut Mumford<Fp127>) {
    let Projective { numerators: Mumford { u1: sum_u1, u0: du0, v1: dv1, v0: c }, z } = p;
    let Mumford { u1: du1, u0: w0, v1: sum_v1, v0: dv0 } = &mut { *q };
    Ring::butterfly(sum_u1, du1.mul_in_place(z));
    du0.sub_in_place(w0.mul_in_place(z));
    Ring::butterfly(sum_v1.mul_in_place(z), dv1);
    dv0.mul_in_place(z).sub_in_place(c);
    subtract_product(sum_u1, &F4, z);

    subtract_product(set_product(c, dv1, du0), dv0, du1);
    *w0 = *du0;
    subtract_product(w0, &q.u1, du1);
    let w1 = &mut { q.u0 };
    let a = dv0.mul_in_place(w0).add_in_place(dv1.mul_in_place(w1.mul_in_place(du1)));
    let b = du0.mul_in_place(w0).add_in_place(w1.mul_in_place(du1));

    *w1 = *b;
    let (bb, bc) = (w1.square_in_place(), b.mul_in_place(c));
    let a_on_p = set_product(w0, a, z);
    let a_on_q = du1.mul_in_place(c).add_in_place(a_on_p);
    let u0 = a.mul_in_place(a_on_q).add_in_place(sum_v1.mul_in_place(bc));
    u0.add_in_place(sum_u1.mul_in_place(bb));
    let u1 = a_on_p.add_in_place(a_on_q).mul_in_place(c).sub_in_place(bb.mul_in_place(z));
    let (a, b) = (a_on_q.mul_in_place(c), bc.mul_in_place(z));
    let half_z = c.square_in_place().mul_in_place(z);
    finish(q, [u1, u0, half_z, a, b], [half_z, set_product(z, half_z, b)]);
    p.numerators = *q;
}

#[inline(never)]
pub fn double(Projective { numerators: p, z }: &mut Projective<Fp127>) {
    let [k1, v1v1, u0z, v0z, k0_u1, k0_z, u1_with_f4, spare] =
        &mut [p.u1, p.v1, p.u0, p.v0, p.u1, p.v1, p.u1, *z];
    *k0_z = *v1v1.square_in_place();
    u0z.mul_in_place(z);
    v0z.mul_in_place(z);

    *k0_u1 = *k1.square_in_place();
    let gap = k0_u1.sub_in_place(u0z).sub_in_place(u0z);
    k1.mul_small_in_place(2).add_in_place(gap);
    subtract_product(k0_z, &F4, gap);
    subtract_product(k0_z, &F2, spare.square_in_place());
    k1.add_in_place(spare.mul_in_place(&F3));
    gap.sub_in_place(u0z).sub_in_place(u0z).add_in_place(spare);
    subtract_product(k1, set_product(spare, &F4, z), u1_with_f4.add_in_place(&p.u1));
    u1_with_f4.sub_in_place(spare);
    let minus_k0 = k0_z.mul_in_place(z).add_in_place(k0_u1.mul_in_place(&p.u1));

    let w = k0_u1;
    *w = *v0z;
    subtract_product(w, &p.u1, &p.v1);
    let a = set_product(spare, k1, u0z).mul_in_place(&p.v1);
    subtract_product(a, minus_k0, w);
    let b_over_z = w.mul_in_place(v0z).add_in_place(u0z.mul_in_place(v1v1)).mul_small_in_place(2);
    let c_over_z = k1.mul_in_place(v0z).add_in_place(minus_k0.mul_in_place(&p.v1));
    let (b, c) = (set_product(u0z, b_over_z, z), set_product(v0z, c_over_z, z));

    let ac = set_product(v1v1, a, c);
    let u0 =
        u1_with_f4.mul_in_place(b).add_in_place(set_product(k0_z, &p.v1, c)).add_in_place(k0_z);
    u0.mul_in_place(b_over_z).add_in_place(a.square_in_place());
    *k0_z = *b;
    let u1 = k0_z.square_in_place().mul_small_in_place(-1).add_in_place(ac).add_in_place(ac);
    let (weight, b) = (c_over_z.mul_in_place(c), b.mul_in_place(c));
    set_product(z, c.square_in_place(), b);
    finish(p, [u1, u0, c, ac, b], [weight, set_product(a, weight, b)]);
}

/// Writes the image on the surface of `p`, which is left with another value.
#[inline(never)]
pub fn project(image: &mut [Fp127; 4], p: &mut Projective<Fp127>) {
    let Projective { numerators: Mumford { u1, u0, v1, v0: quotient }, z } = p;
    let [gap, spare] = &mut [*u1, *u0];
    gap.square_in_place().sub_in_place(spare.mul_in_place(z));
    *quotient = *gap;
    quotient.sub_in_place(spare).mul_in_place(u1);
    subtract_product(set_product(spare, &F3, u1), &F2, z);
    subtract_product(v1.square_in_place().add_in_place(spare.mul_in_place(z)), &F4, gap);
    add_product(quotient, v1, z);

    let [lambda, mu, nu] = &Jacobian::INVARIANTS;
    let roots = [[&Fp127::ONE, mu], [lambda, nu], [&Fp127::ONE, nu], [lambda, mu]];
    for (i, (x, identity)) in image.iter_mut().zip(&Jacobian::SURFACE_IDENTITY).enumerate() {
        let ([a, b], [c, d]) = (roots[i % 4], roots[(i ^ 1) % 4]);
        *spare = *c;
        spare.add_in_place(d).mul_in_place(z).add_in_place(u1).mul_in_place(z);
        set_product(x, a, b).mul_in_place(z).sub_in_place(u0).mul_in_place(spare);
        x.sub_in_place(quotient).mul_in_place(identity);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::jacobian::formulas;
    use kummer_field::Eager;
    use kummer_testkit::Random;

    fn bytes(p: &Projective<Fp127>) -> [[u8; 16]; 5] {
        let Mumford { u1, u0, v1, v0 } = p.numerators;
        [u1, u0, v1, v0, p.z].map(Field::to_bytes)
    }

    /// Both are polynomials, so random operands off the curve compare them as well.
    #[test]
    fn each_equals_its_plain_form() {
        let mut random = Random(6);
        let mut element = || Fp127::from_u128(u128::from_le_bytes(random.bytes()));
        for _ in 0..8 {
            let [numerators, q] = [(); 2].map(|()| Mumford {
                u1: element(),
                u0: element(),
                v1: element(),
                v0: element(),
            });
            let p = Projective { numerators, z: element() };
            let (mut sum, mut twice, mut image) = (p, p, [Fp127::ZERO; 4]);
            add_mixed(&mut sum, &mut { q });
            double(&mut twice);
            project(&mut image, &mut { p });
            assert_eq!(bytes(&sum), bytes(&formulas::add_mixed::<Eager<_>, _>(&p, &q, Some(F4))));
            assert_eq!(
                bytes(&twice),
                bytes(&formulas::double::<Eager<_>, _>(&p, [F2, F3, F4].map(Some)))
            );
            let plain = formulas::project::<Eager<_>, _>(
                &p,
                &Jacobian::INVARIANTS,
                &Jacobian::SURFACE_IDENTITY,
            );
            assert_eq!(image.map(Field::to_bytes), plain.map(Field::to_bytes));
        }
    }
}
