//! Check for small constants, in few products and little stack.

use super::in_place::{add_multiple, hadamard, mul, scale, square};
use crate::formulas::SmallSurface;
use kummer_field::{Field, Ring, unroll};

/// Two coordinates i and j, with the constants of their quadric.
#[derive(Clone, Copy)]
struct Indices {
    i: u8,
    j: u8,
    /// μ̂i μ̂j.
    product: i32,
    /// That times the second of the [`CHECK_FACTORS`](SmallSurface::CHECK_FACTORS).
    scaled: i32,
}

impl Indices {
    /// The three ways to split the coordinates in two.
    const fn splits<S: SmallSurface>() -> [[Self; 2]; 3] {
        const fn pair<S: SmallSurface>(i: u8, j: u8) -> Indices {
            let product = S::DUAL_MU[i as usize] * S::DUAL_MU[j as usize];
            Indices { i, j, product, scaled: product * S::CHECK_FACTORS[1] }
        }
        [
            [pair::<S>(0, 1), pair::<S>(2, 3)],
            [pair::<S>(0, 2), pair::<S>(1, 3)],
            [pair::<S>(0, 3), pair::<S>(1, 2)],
        ]
    }

    #[inline(always)]
    fn of<'a, F>(&self, point: &'a [F; 4]) -> (&'a F, &'a F) {
        (&point[usize::from(self.i % 4)], &point[usize::from(self.j % 4)])
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline)]
    fn mul<F: Ring>(&self, product: &mut F, point: &[F; 4]) {
        let (first, second) = self.of(point);
        *product = *first;
        product.mul_in_place(second);
    }
}

/// `Iterator::all`, unrolled on a 64-bit target so that the constants of each item fold.
#[inline(always)]
fn all<T, const N: usize>(items: &[T; N], mut holds: impl FnMut(&T) -> bool) -> bool {
    if !cfg!(target_pointer_width = "64") {
        return items.iter().all(holds);
    }
    let mut so_far = true;
    unroll!(N, |i| so_far = so_far && holds(&items[i]));
    so_far
}

/// Whether the six quadrics that cut out P + Q and P - Q all vanish at R. Each of the three must
/// be on the surface, or all zeros, which is refused.
///
/// They also vanish at one sum with a transformed coordinate cleared, if the other sum has a zero
/// there and the result lies on the surface. That leaves a few candidates for the sum once R is
/// fixed, so a forger gains nothing.
pub fn check_vartime<S: SmallSurface>(
    p: &[S::Field; 4],
    q: &[S::Field; 4],
    r: &[S::Field; 4],
) -> bool {
    check_in_place_vartime::<S>(&mut { *p }, &mut { *q }, &mut { *r })
}

/// Takes `p` to its Hadamard transform, and says whether it is more than zeros, at which every
/// quadric would vanish.
#[inline(never)]
fn transform_point_vartime<F: Field>(p: &mut [F; 4]) -> bool {
    hadamard(p);
    p.iter_mut().any(|x| !x.is_zero_in_place().holds_vartime())
}

/// [`check_vartime`], which leaves other values in the points.
#[inline(never)]
pub fn check_in_place_vartime<S: SmallSurface>(
    p: &mut [S::Field; 4],
    q: &mut [S::Field; 4],
    r: &mut [S::Field; 4],
) -> bool {
    if !(transform_point_vartime(p) && transform_point_vartime(q) && transform_point_vartime(r)) {
        return false;
    }

    // The paper's sums over κ and F are convolutions, which the transform turns into products.
    let (mut diagonal, mut scratch) = (*p, *q);
    for point in [&mut diagonal, &mut scratch] {
        square(point);
        scale(point, &S::DUAL_EPSILON);
        hadamard(point);
    }
    mul(&mut diagonal, &scratch);
    scale(&mut diagonal, &S::EPSILON);
    hadamard(&mut diagonal);
    scale(&mut diagonal, &S::DUAL_MU);

    all(
        const { &Indices::splits::<S>() },
        #[inline(always)]
        |[ij, kl]| {
            let [shared, pq_ij, pq_kl, spare] = &mut scratch;
            ij.mul(pq_ij, p);
            kl.mul(pq_kl, p);
            *shared = *pq_ij;
            shared.sub_in_place(pq_kl);
            let mut q_kl = *spare;
            ij.mul(spare, q);
            kl.mul(&mut q_kl, q);
            pq_ij.mul_in_place(spare);
            pq_kl.mul_in_place(&q_kl);
            shared.mul_in_place(spare.sub_in_place(&q_kl));

            all(
                &[0u8, 1],
                #[inline(always)]
                |&turn| {
                    let (own, other, form) =
                        if turn == 0 { (ij, kl, &mut *pq_kl) } else { (kl, ij, &mut *pq_ij) };
                    let delta = own.product - other.product;
                    let ((r_i, r_j), (diagonal_i, diagonal_j)) = (own.of(r), own.of(&diagonal));
                    add_multiple(form.mul_small_in_place(delta), shared, other.product);
                    form.mul_small_in_place(own.scaled).mul_small_in_place(-S::CHECK_FACTORS[0]);
                    *spare = *diagonal_j;
                    form.mul_in_place(r_j)
                        .add_in_place(spare.mul_in_place(r_i).mul_small_in_place(delta));
                    *spare = *r_j;
                    spare.square_in_place().mul_in_place(diagonal_i).mul_small_in_place(delta);
                    form.mul_in_place(r_i).add_in_place(spare).is_zero_in_place().holds_vartime()
                },
            )
        },
    )
}
