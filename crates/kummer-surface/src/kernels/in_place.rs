//! The stages of the surface's formulas, and xDBLADD, with no copy of a point.
//!
//! A 64-bit target inlines them and keeps the coordinates in registers. A smaller one calls them.

use crate::formulas::SmallSurface;
use kummer_field::{Field, Ring, unroll};

macro_rules! stages {
    ($($stage:item)*) => {$(
        #[cfg_attr(all(target_pointer_width = "64", not(unoptimised)), inline(always))]
        #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
        $stage
    )*};
}
pub(crate) use stages;

stages! {
    /// The Hadamard transform, but with the two middle coordinates exchanged.
    fn butterflies<F: Ring>([a, b, c, d]: &mut [F; 4]) {
        F::butterfly(a, b);
        F::butterfly(c, d);
        F::butterfly(a, c);
        F::butterfly(b, d);
    }

    pub fn hadamard<F: Ring>(p: &mut [F; 4]) {
        butterflies(p);
        p.swap(1, 2);
    }

    pub fn mul<F: Ring>(p: &mut [F; 4], q: &[F; 4]) {
        unroll!(4, |i| _ = p[i].mul_in_place(&q[i]));
    }

    pub fn square<F: Ring>(p: &mut [F; 4]) {
        unroll!(4, |i| _ = p[i].square_in_place());
    }

    pub fn scale<F: Ring>(p: &mut [F; 4], constants: &[i32; 4]) {
        unroll!(4, |i| _ = p[i].mul_small_in_place(constants[i]));
    }

    /// Adds `x` times a small constant to `sum`.
    pub fn add_multiple<F: Ring>(sum: &mut F, x: &F, constant: i32) {
        sum.add_in_place({ *x }.mul_small_in_place(constant));
    }
}

/// A point's first coordinate over each of the others.
pub type Ratios<F> = [F; 3];

/// The ratios of a point with no zero coordinate. Their inversion saves a product in every step.
#[inline(never)]
pub fn ratios<F: Field>([a, b, c, d]: &[F; 4]) -> Ratios<F> {
    let mut ratios = [*c, *b, *b];
    let [over_b, over_c, over_d] = &mut ratios;
    over_b.mul_in_place(d);
    over_c.mul_in_place(d);
    over_d.mul_in_place(c);
    let mut factor = *over_b;
    factor.mul_in_place(b).invert_in_place().mul_in_place(a);
    for ratio in &mut ratios {
        ratio.mul_in_place(&factor);
    }
    ratios
}

/// xDBLADD: replaces (R, S) by (\[2\]R, R + S), given the ratios of R - S.
#[inline(never)]
#[allow(dead_code, reason = "some targets have the step in assembly")]
pub fn step<S: SmallSurface>(
    r: &mut [S::Field; 4],
    s: &mut [S::Field; 4],
    ratios: &Ratios<S::Field>,
) {
    // The second transform undoes the first one's exchange.
    let exchanged = const {
        let [a, b, c, d] = S::DUAL_EPSILON;
        &[a, c, b, d]
    };
    butterflies(r);
    butterflies(s);
    mul(s, r);
    square(r);
    for point in [&mut *r, &mut *s] {
        scale(point, exchanged);
        butterflies(point);
        square(point);
    }
    scale(r, &S::EPSILON);
    unroll!(3, |i| _ = s[i + 1].mul_in_place(&ratios[i]));
}
