//! The endomorphism and the chains, exhaustively, on curves small enough to enumerate.

use super::std::vec::Vec;
use crate::formulas::montgomery::{check, differential_add, double};
use crate::formulas::mul_by;
use crate::qcurve::Multiscalar;
use crate::qcurve::djb::chain::{Chain, Differences};
use crate::qcurve::djb::element_or_batch::Triple;
use crate::qcurve::euclidean::{ak_vartime, prac_vartime};
use crate::qcurve::psi::images;
use crate::{Line, LineConstants, Model};
use kummer_core::{plain_ladder, same_point};
use kummer_field::fp127i::Complex;
use kummer_field::{Eager, Field, Ring};
use kummer_testkit::Toy;

type Base = Toy<31>;
type Extension = Complex<Base>;

fn is_zero(x: Extension) -> bool {
    x.real == Base::ZERO && x.imaginary == Base::ZERO
}

/// On each curve of the family over 2^5 - 1, at every x: ψ^2 is ±2, and so (ψ + 1)(ψ - 1) is -3
/// on the curve and 1 on the twist.
#[test]
fn images_obey_the_characteristic_polynomial() {
    let all = || {
        Base::all().flat_map(|real| Base::all().map(move |imaginary| Complex { real, imaginary }))
    };
    let one = Complex { real: Base::ONE, imaginary: Base::ZERO };
    let is_square = |x: Extension| Base::all().any(|root| root.square() == x.norm());
    // The paper's equation (5): 8/A^2 has the real part 1.
    let in_family = |a: &Extension| a.square().norm() == a.square().real.mul_small(8);
    let (mut on_curve, mut on_twist) = (0, 0);
    for a in all().filter(in_family).filter(|&a| !is_square(a)) {
        let a24 = mul_by((a + one.double()).scale(Base::new(4).invert()));
        let same = |p: [Extension; 2], q: [Extension; 2]| {
            !p.iter().all(|&x| is_zero(x)) && is_zero(p[0] * q[1] - p[1] * q[0])
        };
        // Where the formula holds: off the kernels of ψ and of ψ ± 1, and the points of order 2.
        let regular = |p: [Extension; 2]| {
            let found = images(a, 5, &p);
            (!is_zero(found.root) && !is_zero(found.sum[1])).then_some(found)
        };
        for x in all() {
            let p = [x, one];
            let Some(found) = regular(p) else { continue };
            let twice = double(&p, a24);
            assert!(same(images(a, 5, &found.psi).psi, twice));
            assert!(is_zero(check(&found.psi, &p, &found.sum, a24)));
            assert!(is_zero(check(&found.psi, &p, &found.difference, a24)));

            let is_on_twist = !is_square(x * (x.square() + a * x + one));
            assert_eq!(found.root.imaginary == Base::ZERO, is_on_twist);
            let Some(again) = regular(found.sum) else { continue };
            let thrice = differential_add(&twice, &p, &p);
            assert!(same(again.difference, if is_on_twist { p } else { thrice }));
            *(if is_on_twist { &mut on_twist } else { &mut on_curve }) += 1;
        }
    }
    assert!(on_curve > 1000 && on_twist > 1000);
}

type F = Toy<101>;

/// A Montgomery x-line over [`F`] whose curve has 4 * 23 points.
#[derive(Clone, Copy)]
struct Constants;

const A24: i32 = 27;
const ORDER: u128 = 23;
const GENERATOR: [F; 2] = [F::new(14), F::ONE];

impl LineConstants for Constants {
    type Field = F;
    const MODEL: Model<F> = Model::Montgomery { a24: F::new(A24 as i64) };
    const TORSION: u8 = 4;
}

/// With Q each multiple of P in turn, and every pair of residues at both ends of a multiscalar.
#[test]
fn chains_give_every_combination_of_every_pair_of_points() {
    let multiples: Vec<[F; 2]> =
        (0..=ORDER as u8).map(|n| plain_ladder::<Line<Constants>>(&[n], 8, &GENERATOR)).collect();
    assert_eq!(multiples[ORDER as usize][1], F::ZERO);
    let multiple = |n: u128| multiples[(n % ORDER) as usize];
    let affine = |n: u128| multiple(n)[0] * multiple(n)[1].invert();
    for k in 2..ORDER - 1 {
        let differences = Differences {
            p: affine(1),
            q: affine(k),
            sum: affine(k + 1),
            difference: affine(k - 1),
        };
        let points = [multiple(1), multiple(k), multiple(k - 1)];
        for (i, j) in (0..32).flat_map(|i| (0..32).map(move |j| (i, j))) {
            // Odd k tries the bits at the top as well.
            let pair = Multiscalar { a: i | ((i * (k & 1)) << 123), b: j | ((j * (k & 1)) << 123) };
            let chain = Chain::new(&pair);
            for result in [
                Triple::<Eager<F>>::multiply(
                    chain.rows(),
                    &differences,
                    &[0, 1, A24].map(|x| F::new(x.into())),
                ),
                ak_vartime::<Line<Constants>>(&pair, &points),
                prac_vartime::<Line<Constants>>(&pair, &points),
            ] {
                let expected = multiple(pair.a % ORDER + pair.b % ORDER * k);
                assert!(same_point(&result, &expected).holds_vartime(), "{k} {i} {j}");
            }
        }
    }
}
