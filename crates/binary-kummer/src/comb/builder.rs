//! Computes a table, for the generator or for a key.

use super::digits::ENTRIES;
use super::group::Element;
use crate::curves::B;
use crate::formulas::half_trace;
use crate::kernels::dispatched::Dispatched;
use crate::kernels::points::{affine, normalize};
use kummer_core::table::Row;
use kummer_field::gf251::{BinaryRing, DEGREE, Gf251};
use kummer_field::{Field, Ring, array};

/// Writes the table of the point (1 : `x`), which must have odd order.
pub fn write_table(x: Gf251, table: &mut [Row]) {
    // S / x is a root of u^2 + u = (b (x + 1)^2 / x)^2.
    let ratio = Dispatched(affine(&[(x + Gf251::ONE).square().mul_word(B), x]));
    let (x, one) = (Dispatched(x), Dispatched(Gf251::ONE));
    let mut weight = Element::<_, B>::from_affine([x, x * half_trace(ratio.square(), DEGREE)], one);
    for rows in table.chunks_exact_mut(ENTRIES) {
        let (mut fractions, mut multiple) = ([[[Gf251::ZERO; 2]; 2]; ENTRIES], weight);
        for (i, fraction) in fractions.iter_mut().enumerate() {
            *fraction = [[multiple.x.0, multiple.z.0], [multiple.s.0, multiple.z.square().0]];
            // The last sum is a doubling, which gives the next digit's weight.
            multiple = multiple.add(if i + 1 < ENTRIES { weight } else { multiple });
        }
        weight = multiple;
        let mut entries = [[Gf251::ZERO; 2]; ENTRIES];
        normalize(fractions.as_flattened(), entries.as_flattened_mut());
        for (row, [x, s]) in rows.iter_mut().zip(&entries) {
            let words = [x.to_words(), s.to_words()];
            *row = Row(array!(8, |i| words[i / 4][i % 4]));
        }
    }
}
