//! Computes the blocks of a table, for the generator or for a key.

use super::table::{ENTRIES, Header, Keyed, block_rows, entry_rows};
use kummer_core::has_generator_order_vartime;
use kummer_core::table::Row;
use kummer_field::{Field, Ring, invert_all, to_words};

/// The point (X/Z, Y/Z), with T = XY/Z.
#[derive(Clone, Copy)]
pub struct Point<F> {
    pub x: F,
    pub y: F,
    pub z: F,
    pub t: F,
}

impl<F: Field> Point<F> {
    /// The sum, by the law as its paper prints it.
    #[inline(never)]
    pub fn add(&self, other: &Self, twice_d: &F) -> Self {
        let (a, b) =
            ((self.y - self.x) * (other.y - other.x), (self.y + self.x) * (other.y + other.x));
        let (c, d) = (self.t * *twice_d * other.t, (self.z * other.z).double());
        let (e, f, g, h) = (b - a, d - c, d + c, b + a);
        Self { x: e * f, y: g * h, z: f * g, t: e * h }
    }
}

/// A square root, if there is one. It is the one whose encoding sorts first: the tables must not
/// depend on which a field's `sqrt` gives.
pub fn root_vartime<K: Keyed>(square: K::Field) -> Option<K::Field> {
    let (root, exists) = K::SQRT(square);
    exists.holds_vartime().then(|| if root.to_bytes() < (-root).to_bytes() { root } else { -root })
}

/// The x^2 that goes with y^2 on the Edwards curve.
pub fn x_squared<F: Field>(d: F, y_squared: F) -> F {
    (y_squared - F::ONE) * (d * y_squared + F::ONE).invert()
}

/// The words of the entry of `point`, followed by zeros. `half` is 1 / 2Z.
pub fn entry<F: Field>(point: &Point<F>, twice_d: F, half: F) -> [u64; 16] {
    let elements = [point.y + point.x, point.y - point.x, twice_d * point.t];
    let mut entry = [0; 16];
    for (k, element) in elements.into_iter().enumerate() {
        let words = to_words(element * half);
        entry[4 * k..][..4].copy_from_slice(&words[..4]);
        entry[12] |= words[4] << (16 * k);
    }
    entry
}

/// Fills `blocks` with the multiples of (x, y), whose order is odd or twice an odd number.
#[inline(never)]
pub fn write_blocks<F: Field>([x, y]: [F; 2], twice_d: F, blocks: &mut [Row]) {
    let mut weight = Point { x, y, z: F::ONE, t: x * y };
    for block in blocks.chunks_exact_mut(block_rows::<F>()) {
        let mut points = [weight; 8 * ENTRIES];
        for multiples in points.as_chunks_mut::<ENTRIES>().0 {
            multiples[0] = weight;
            for i in 1..ENTRIES {
                multiples[i] = multiples[i - 1].add(&weight, &twice_d);
            }
            weight = multiples[ENTRIES - 1].add(&multiples[ENTRIES - 1], &twice_d);
        }
        let mut halves = [F::ZERO; 8 * ENTRIES];
        for index in 0..points.len() {
            halves[index] = points[index].z.double();
        }
        invert_all(&mut halves, &mut [F::ZERO; 8 * ENTRIES]);
        for (index, point) in points.iter().enumerate() {
            let rows = &mut block[index % ENTRIES * entry_rows::<F>()..][..entry_rows::<F>()];
            for (row, word) in rows.iter_mut().zip(entry(point, twice_d, halves[index])) {
                row.0[index / ENTRIES] = word;
            }
        }
    }
}

/// A point of the Edwards curve above (`key` : 1).
fn lift_vartime<K: Keyed>(key: K::Field) -> Option<[K::Field; 2]> {
    let [[a, b], [c, d]] = Header::of::<K>().projection::<K::Field>();
    let w = (d * key - b) * (a - c * key).invert();
    let y = if K::IS_ISOGENOUS { root_vartime::<K>(w)? } else { w };
    let curve_d = Header::of::<K>().twice_d::<K::Field>() * K::Field::ONE.double().invert();
    Some([root_vartime::<K>(x_squared(curve_d, y.square()))?, y])
}

/// Writes the blocks of the key (`key` : 1), if it has order N. Then no addition can fail.
pub fn write_key_table_vartime<K: Keyed>(key: &K::Field, blocks: &mut [Row]) -> bool {
    if const { K::TABLE.is_none() } {
        return false;
    }
    let can_have_one =
        blocks.len() == K::KEY_TABLE_ROWS && has_generator_order_vartime::<K>(&[*key, Field::ONE]);
    let lift = can_have_one.then(|| lift_vartime::<K>(*key)).flatten();
    lift.map(|point| write_blocks(point, Header::of::<K>().twice_d::<K::Field>(), blocks)).is_some()
}
