//! Computes a table for public scalars: the generator's, or a key's.

use super::group::{ELEMENTS, image};
use super::public::{ENTRIES, OFFSETS, TABLE_ROWS, TEETH};
use crate::curves::Point;
use crate::jacobian::formulas::{Mumford, Projective};
use crate::jacobian::{Curve, GaudrySchostRosenhain as Jacobian, Rosenhain};
use core::array::from_fn;
use kummer_core::same_point;
use kummer_core::table::Row;
use kummer_field::fp127::Fp127;
use kummer_field::{Eager, Field, PrimeField, Ring, invert_all};

/// Writes the table of a key of order N, unless its lift or an entry is exceptional.
pub fn write_key_table_vartime(key: &Point, table: &mut [Row]) -> bool {
    table.len() == TABLE_ROWS
        && lift_vartime(key).is_some_and(|divisor| write_table_vartime(divisor, table))
}

/// Fills `table` with the multiples of `divisor`, and says whether every addition succeeded.
pub fn write_table_vartime(divisor: Mumford<Fp127>, table: &mut [Row]) -> bool {
    let mut tooth = Projective { numerators: divisor, z: Fp127::ONE };
    table.chunks_exact_mut(ENTRIES).all(|rows| {
        // Making a tooth positive adds it twice.
        let (mut entries, mut twice) = ([tooth; ENTRIES], [tooth; TEETH]);
        for (t, twice) in twice.iter_mut().enumerate() {
            if t == TEETH - 1 {
                entries[0].numerators = entries[0].numerators.negate();
            }
            if t > 0 {
                entries[0] = ELEMENTS.add(&entries[0], &tooth);
            }
            *twice = ELEMENTS.double(&tooth);
            tooth = (1..OFFSETS).fold(*twice, |p, _| ELEMENTS.double(&p));
        }
        for i in 1..ENTRIES {
            entries[i] = ELEMENTS.add(&entries[i & (i - 1)], &twice[i.trailing_zeros() as usize]);
        }
        write_entries_vartime(&entries, rows)
    })
}

/// Writes each entry in affine form, and says whether all have one. A failure on the way to an
/// entry has left it with Z = 0.
fn write_entries_vartime(entries: &[Projective<Fp127>; ENTRIES], rows: &mut [Row]) -> bool {
    let mut inverses: [Fp127; ENTRIES] = from_fn(|i| entries[i].z);
    invert_all(&mut inverses, &mut [Fp127::ZERO; ENTRIES]);
    for ((entry, inverse), row) in entries.iter().zip(&inverses).zip(rows) {
        let Mumford { u1, u0, v1, v0 } = entry.numerators.scale::<Eager<_>>(inverse);
        for (words, x) in row.0.as_chunks_mut().0.iter_mut().zip([u1, u0, v1, v0]) {
            *words = [x.to_u128() as u64, (x.to_u128() >> 64) as u64];
        }
    }
    !inverses.iter().any(|inverse| inverse.is_zero().holds_vartime())
}

/// Either divisor above `p`, if they are on the Jacobian, have degree 2, and have v1 ≠ 0.
///
/// Coordinate i of the image, over that of the identity, is k (s t + s u1 - t u0 - w), where s and
/// t are constants for i, and k and w are the same for all four. So differences of coordinates give
/// three linear equations in k, k u1 and k u0. And w is v1² plus a function of u.
pub fn lift_vartime(p: &Point) -> Option<Mumford<Fp127>> {
    let ([l, m, n], one, zero) = (Jacobian::INVARIANTS, Fp127::ONE, Fp127::ZERO);
    let mut scales = Jacobian::SURFACE_IDENTITY;
    invert_all(&mut scales, &mut [zero; 4]);
    let terms = [(m, l + n), (l * n, one + m), (n, l + m), (l * m, one + n)];
    let rows: [[Fp127; 4]; 4] = from_fn(|i| {
        let (s, t) = terms[i];
        [s * t, s, -t, p[i] * scales[i]]
    });
    // Cramer's rule: the determinant with column `replaced`, if there is one, as the right side.
    let [k, k_u1, k_u0, determinant] = [0, 1, 2, 3].map(|replaced: usize| {
        let at = |row: usize, column: usize| {
            let column = if column % 3 == replaced { 3 } else { column % 3 };
            rows[row][column] - rows[3][column]
        };
        let minor = |j: usize| at(1, j + 1) * at(2, j + 2) - at(1, j + 2) * at(2, j + 1);
        (0..3).fold(zero, |sum, j| sum + at(0, j) * minor(j))
    });
    let inverse = k.invert();
    let (u1, u0) = (k_u1 * inverse, k_u0 * inverse);
    let image_of = |v1, v0| image(&Projective { numerators: Mumford { u1, u0, v1, v0 }, z: one });
    let v1_squared = (image_of(zero, zero)[0] - p[0] * determinant * inverse) * scales[0];
    let v1 = v1_squared.sqrt().0;

    // v² = f modulo u, whose terms in x give v0.
    let f = Jacobian::F.map(|coefficient| coefficient.unwrap_or(zero));
    let [f1, f0] = f.iter().rfold([zero, one], |[r1, r0], &next| [r0 - r1 * u1, next - r1 * u0]);
    let v0 = (f1 + v1_squared * u1) * v1.double().invert();

    // Nothing above is trusted: a division by zero or a missing root shows here.
    let is_on_curve =
        (v1 * (v0.double() - v1 * u1)).equals(f1) & (v0.square() - v1.square() * u0).equals(f0);
    (is_on_curve & same_point(&image_of(v1, v0), p)).holds_vartime().then_some(Mumford {
        u1,
        u0,
        v1,
        v0,
    })
}
