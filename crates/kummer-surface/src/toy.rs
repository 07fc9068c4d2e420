//! The real ladder, Check and compression on surfaces small enough to try everything.

extern crate std;

use crate::compression::*;
use crate::formulas::{SmallSurface, hadamard};
use crate::jacobian::Divisor;
use crate::jacobian::toy::{Split, divisors, tuples};
use crate::kernels::check::check_vartime;
use crate::{GaudrySchost, Squared, Surface};
use kummer_core::{Kummer, plain_ladder, same_point};
use kummer_field::{Field, Mask, PrimeField};
use kummer_testkit::Toy;
use std::vec::Vec;

type Point<const P: u32> = [Toy<P>; 4];

const fn point<const P: u32>([a, b, c, d]: [i32; 4]) -> Point<P> {
    [Toy::new(a as i64), Toy::new(b as i64), Toy::new(c as i64), Toy::new(d as i64)]
}

/// The representative whose first nonzero coordinate is 1.
fn scaled<const P: u32>(p: Point<P>) -> Point<P> {
    let inverse = p.iter().find(|&&x| x != Toy::ZERO).expect("a point").invert();
    p.map(|x| x * inverse)
}

impl SmallSurface for Split {
    const SMALL_MU: [i32; 4] = [1, 3, 6, 1];
}

/// One divisor above each point that the Jacobian gives.
fn divisors_by_image() -> Vec<(Point<13>, Divisor<Split>)> {
    let mut images = Vec::from_iter(
        divisors::<Split, 13>().into_iter().map(|d| (scaled(d.project_vartime()), d)),
    );
    let all = images.clone();
    images.retain(|(p, d)| all.iter().find(|(first, _)| first == p).is_some_and(|(_, e)| e == d));
    assert_eq!(images.len(), 16 + (16 * 11 - 16) / 2);
    images
}

/// Whether, after the Hadamard transform, R is one of the sums with zeros put where the other has
/// them. See [`check_vartime`].
fn is_spliced(r: &Point<13>, sums: &[Point<13>; 2]) -> bool {
    let (r, [s, d]) = (hadamard(*r), sums.map(hadamard));
    [(s, d), (d, s)].into_iter().any(|(kept, other)| {
        let is_cleared = |i: usize| r[i] == Toy::ZERO && other[i] == Toy::ZERO;
        let spliced: Point<13> =
            core::array::from_fn(|i| if is_cleared(i) { Toy::ZERO } else { kept[i] });
        same_point(&spliced, &r).holds_vartime()
    })
}

#[test]
fn check_is_the_group_law_on_every_triple() {
    let all = divisors_by_image();
    for (p, above_p) in &all {
        let zeros = &[Toy::ZERO; 4];
        let triples = [[zeros, p, p], [p, zeros, p], [p, p, zeros]];
        assert!(!triples.iter().any(|[p, q, r]| check_vartime::<Split>(p, q, r)));
        for &(ref q, above_q) in &all {
            let sums =
                [above_q, -above_q].map(|q| scaled(above_p.add_vartime(&q).project_vartime()));
            for (r, _) in &all {
                let holds = check_vartime::<Split>(p, q, r);
                let is_excused = holds && is_spliced(r, &sums);
                assert!(holds == sums.contains(r) || is_excused, "{p:?} {q:?} {r:?}");
                assert_eq!(crate::formulas::check_vartime::<Split>(p, q, r), holds);
            }
        }
    }
}

#[test]
fn the_plain_check_refuses_what_is_no_point() {
    let (check, identity) = (Squared::<Split>::check_vartime, &Split::MU);
    let mut points = 0;
    for p in tuples::<13, 4>() {
        let is_point = Squared::<Split>::contains(&p).holds_vartime();
        assert_eq!([check(&p, identity, &p), check(identity, &p, &p)], [is_point; 2]);
        points += usize::from(is_point);
    }
    assert!((12 * 96..13 * 13 * 13 * 2).contains(&points));
    assert!(!check(identity, identity, &[Toy::ZERO; 4]));
}

#[test]
fn ladders_are_the_group_law_for_every_scalar() {
    let usable =
        Vec::from_iter(divisors_by_image().into_iter().filter(|(p, _)| !p.contains(&Toy::ZERO)));
    assert!(usable.len() > 48);
    for (p, divisor) in usable {
        let mut multiple = Divisor::IDENTITY;
        for n in 0..=u8::MAX {
            for found in
                [Squared::<Split>::multiply(&[n], &p), plain_ladder::<Squared<Split>>(&[n], 8, &p)]
            {
                assert!(
                    same_point(&found, &multiple.project_vartime()).holds_vartime(),
                    "{n} times {p:?}"
                );
            }
            multiple = multiple.add_vartime(&divisor);
        }
    }
}

/// The Gaudry-Schost constants are integers, so they give a surface modulo most primes.
#[derive(Clone, Copy)]
struct Reduced<const P: u32>;

impl<const P: u32> Surface for Reduced<P> {
    type Field = Toy<P>;
    type Constant = i32;
    const MU: Point<P> = point(GaudrySchost::SMALL_MU);
    const EPSILON: [i32; 4] = GaudrySchost::EPSILON;
    const DUAL_EPSILON: [i32; 4] = GaudrySchost::DUAL_EPSILON;
    const TORSION: u8 = 2;
}

/// (l1, l2, τ, σ).
type Compressed<const P: u32> = (Toy<P>, Toy<P>, bool, bool);

fn compress<const P: u32>(mut p: Point<P>) -> Compressed<P> {
    let mut divisor = Toy::ZERO;
    begin_compression(&mut p, &mut divisor);
    let flags = finish_compression(&mut p, &mut divisor.invert());
    (p[0], p[1], flags.tau.holds_vartime(), flags.sigma.holds_vartime())
}

fn decompress<const P: u32>((l1, l2, tau, sigma): Compressed<P>) -> Option<Point<P>> {
    let flags = Flags { tau: Mask::from_bit(tau.into()), sigma: Mask::from_bit(sigma.into()) };
    let (mut p, mut rest) = ([l1, l2, Toy::ZERO, Toy::ZERO], [Toy::ZERO; 2]);
    begin_decompression(&mut p, &mut rest, &flags);
    finish_decompression_vartime(&mut p, &rest, &flags, &mut rest[1].sqrt().0).then(|| scaled(p))
}

fn compression_is_a_bijection<const P: u32>() {
    let is_scaled = |p: &Point<P>| p.iter().find(|&&x| x != Toy::ZERO) == Some(&Toy::ONE);
    let points = tuples::<P, 4>()
        .filter(is_scaled)
        .filter(|p| Squared::<Reduced<P>>::contains(p).holds_vartime());
    let points = Vec::from_iter(points);
    assert!(points.len() > (P * P / 2) as usize);
    for &p in &points {
        assert_eq!(decompress(compress(p.map(|x| x * Toy::new(5)))), Some(p));
    }
    let pairs = Toy::<P>::all().flat_map(|l1| Toy::all().map(move |l2| (l1, l2)));
    for compressed in
        pairs.flat_map(|(l1, l2)| [0, 1, 2, 3].map(|bits| (l1, l2, bits & 1 == 1, bits > 1)))
    {
        if let Some(p) = decompress(compressed) {
            assert!(points.contains(&p));
            assert_eq!(compress(p), compressed);
        }
    }
}

#[test]
fn every_point_has_one_compressed_form() {
    compression_is_a_bijection::<29>();
    compression_is_a_bijection::<31>();
}
