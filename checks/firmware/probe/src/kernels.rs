//! The small cores' kernels, on raw words.

use crate::platform::{exit, measure};
use crate::{array, reply};
use kummer_field::mcu::Compact;
use kummer_field::{Field, Mask, Ring};

const FIELD: u8 = 11;
const STEP: u8 = 13;

pub fn serve(operation: u8, first: &[u8], second: &[u8], message: &[u8]) {
    match operation {
        FIELD if first.len() == 16 => field::<4, 1>(first, second, array(message)),
        FIELD => field::<8, 19>(first, second, array(message)),
        STEP => step(first, second, array(message)),
        _ => exit(false),
    }
}

fn elements<const N: usize, const C: u8, const COUNT: usize>(
    bytes: &[u8],
) -> [Compact<N, C>; COUNT] {
    let word = |index: usize| u32::from_le_bytes(bytes.as_chunks().0[index]);
    core::array::from_fn(|i| Compact(core::array::from_fn(|j| word(N * i + j))))
}

/// A ladder step in assembly, on raw words. The length of the difference tells the curve. Where
/// there is no such step, the reply is empty.
#[inline(never)]
#[allow(unused_variables, reason = "only some targets have the steps")]
fn step(points: &[u8], difference: &[u8], [swap]: &[u8; 1]) {
    kummer_field::if_assembly_steps!({
        let ((r, s), swap) = (points.split_at(64), Mask::from_bit((*swap).into()).word());
        let mut words = [0; 32];
        if difference.len() == 48 {
            let (mut r, mut s, ratios) = (elements(r), elements(s), elements(difference));
            measure(|| kummer_field::mcu::surface_step(&mut r, &mut s, &ratios, swap));
            words.copy_from_slice([r, s].map(|p| p.map(|x| x.0)).as_flattened().as_flattened());
        } else {
            let (mut r, mut s) = (elements(r), elements(s));
            let base = (!difference.is_empty()).then(|| elements::<8, 19, 1>(difference)[0]);
            measure(|| kummer_field::mcu::montgomery_step(&mut r, &mut s, base.as_ref(), swap));
            words.copy_from_slice([r, s].map(|p| p.map(|x| x.0)).as_flattened().as_flattened());
        }
        reply(words.map(u32::to_le_bytes).as_flattened());
    } else {
        measure(|| ());
        reply(&[]);
    })
}

/// One kernel on raw words. The request is its number and a constant.
#[inline(never)]
fn field<const N: usize, const C: u8>(a: &[u8], b: &[u8], [kernel, constant @ ..]: &[u8; 5])
where
    Compact<N, C>: Field,
{
    let ([mut a], [mut b]) = (elements::<N, C, 1>(a), elements(b));
    let constant = i32::from_le_bytes(*constant);
    measure(|| match kernel {
        0 => _ = a.add_in_place(&b),
        1 => _ = a.sub_in_place(&b),
        2 => _ = a.mul_in_place(&b),
        3 => _ = a.square_in_place(),
        4 => _ = a.mul_small_in_place(constant),
        5 => Ring::butterfly(&mut a, &mut b),
        6 => Field::swap(Mask::from_bit(b.0[0] as _), &mut a, &mut b),
        7 => _ = a.is_zero_in_place(),
        _ => {
            let [w, x, y, z] = [a.0[0], a.0[N - 1], b.0[0], b.0[N - 1]].map(|word| word as _);
            let (low, high) = kummer_field::word::multiply_add(w, x, y, z);
            (a.0[0], a.0[1]) = (low as _, high as _);
        }
    });
    reply([a, b].map(|x| x.0.map(u32::to_le_bytes)).as_flattened().as_flattened());
}
