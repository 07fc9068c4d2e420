//! Computes the tables from the lines' own constants.
//!
//! `KUMMER_WRITE_TABLES=1 cargo test -p kummer-line --lib generate` writes the files afresh.

use kummer_core::table::Row;
use kummer_core::{Kummer, Scheme};
use kummer_field::fp127i::Fp127i;
use kummer_field::pseudo_mersenne::Fp25519;
use kummer_field::{Field, Ring, to_words};
use kummer_line::internals::comb::builder::{Point, entry, root_vartime, write_blocks, x_squared};
use kummer_line::internals::comb::table::{Keyed, block_rows};
use kummer_line::qcurve::QCurve1271;
use kummer_line::{Curve25519, Kl2519, Kl2663, Kl25519};
use kummer_testkit::assert_table_file;

/// A curve -x^2 + y^2 = 1 + d x^2 y^2, its map to a line, and a point above the generator.
struct Edwards<F> {
    d: F,
    projection: [[F; 2]; 2],
    x: F,
    y: F,
}

/// Curve25519 is birational to Ed25519's curve, by u = (1 + y) / (1 - y).
fn birational() -> Edwards<Fp25519> {
    let (one, [u, _]) = (Fp25519::ONE, Curve25519::GENERATOR);
    let d = one.mul_small(-121_665) * one.mul_small(121_666).invert();
    let y = (u - one) * (u + one).invert();
    let x = root_vartime::<Curve25519>(x_squared(d, y.square())).unwrap();
    Edwards { d, projection: [[one, one], [-one, one]], x, y }
}

/// The Edwards curve that is 2-isogenous to a line with three points of order 2.
///
/// Its quotient by (0, -1) has the line w = y^2, with the identity at 1 and the points of order 2
/// at 0, infinity and -1/d. Each way to match those to `torsion` gives a d; the first under which
/// the generator lifts is taken.
fn isogenous<K: Keyed>(torsion: [K::Point; 3]) -> Edwards<K::Field> {
    let root = root_vartime::<K>;
    let cross = |p: K::Point, q: K::Point| p[0] * q[1] - p[1] * q[0];
    let orders = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 0, 1], [1, 2, 0], [2, 1, 0]];
    let lift = |order: &[usize; 3]| {
        let [zero, infinity, third] = order.map(|i| torsion[i]);
        let (for_y, for_z) = (cross(K::IDENTITY, zero), cross(K::IDENTITY, infinity));
        let w = |p| cross(p, zero) * for_z * (cross(p, infinity) * for_y).invert();
        let d = -w(third).invert();
        let (y, x) = (root(w(K::GENERATOR))?, root(x_squared(d, w(K::GENERATOR)))?);
        let projection = [0, 1].map(|i| [for_y * infinity[i], -(for_z * zero[i])]);
        Some(Edwards { d, projection, x, y })
    };
    orders.iter().find_map(lift).unwrap()
}

fn kummer_line<K: Keyed>() -> Edwards<K::Field> {
    let ([a2, b2], zero, one) = (K::IDENTITY, K::Field::ZERO, K::Field::ONE);
    isogenous::<K>([[zero, one], [one, zero], [b2, a2]])
}

fn qcurve() -> Edwards<Fp127i> {
    let (a, one) = (QCurve1271::A, Fp127i::ONE);
    let root = root_vartime::<QCurve1271>(a.square() - one.mul_small(4)).unwrap();
    let torsion = [[Fp127i::ZERO, one], [root - a, one.double()], [-root - a, one.double()]];
    assert!(torsion.iter().all(|p| QCurve1271::double(p)[1].is_zero().holds_vartime()));
    isogenous::<QCurve1271>(torsion)
}

fn check<K: Keyed>(name: &str, Edwards { d, projection, x, y }: Edwards<K::Field>) {
    let (zero, one, twice_d) = (K::Field::ZERO, K::Field::ONE, d.double());
    let identity =
        entry(&Point { x: zero, y: one, z: one, t: zero }, twice_d, one.double().invert());
    let mut rows = Vec::from_iter(identity.as_chunks().0.iter().copied().map(Row));
    for &element in [twice_d].iter().chain(projection.as_flattened()) {
        rows.push(Row(core::array::from_fn(|i| to_words(element).get(i).copied().unwrap_or(0))));
    }
    let header = rows.len();
    rows.resize(header + K::DIGITS.div_ceil(8) * block_rows::<K::Field>(), Row::default());
    write_blocks([x, y], twice_d, &mut rows[header..]);
    assert_table_file(&std::format!("../../crates/kummer-line/src/comb/tables/{name}.bin"), &rows);
}

#[test]
fn tables_are_what_their_curves_give() {
    check::<Curve25519>("curve25519", birational());
    check::<Kl2519>("kl2519", kummer_line::<Kl2519>());
    check::<Kl25519>("kl25519", kummer_line::<Kl25519>());
    check::<Kl2663>("kl2663", kummer_line::<Kl2663>());
    check::<QCurve1271>("qcurve1271", qcurve());
}
