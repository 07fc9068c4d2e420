//! Leaks that every run must catch, before its silence about the library means anything.

use crate::cases::Case;
use crate::probe::{Reveals, secret, watch};
use kummer_field::backend::{Engine, Lanes, Lanes52};
use kummer_field::fp127::Fp127;
use kummer_field::{Backend, Field, Mask, Ring, declassify, dispatch, outline};
use std::hint::black_box;

/// Takes a word through the back end's multiplier, barrier and permutation, and names the body
/// that ran.
struct ThroughBackend(u64);

#[inline(always)]
fn through_lanes<V: Lanes>(word: V) -> u64 {
    let is_odd = word.low_bits(1).equal(word.constant(1));
    let lanes = V::load(word.cpu(), black_box(&[0, 1, 2, 3, 4, 5, 6, 7]));
    lanes.permute_by(is_odd.low_bits(1)).to_array()[0]
}

impl ThroughBackend {
    fn on<E: Engine>(self, cpu: E) -> (Backend, u64) {
        let word = outline!(cpu, {
            if const { E::HAS_52 } {
                let word = E::Lanes52::splat(cpu, self.0);
                let product = word.constant(0).madd_low(word, word.constant(black_box(1)));
                let table = E::Lanes52::load(cpu, black_box(&[0, 1, 2, 3, 4, 5, 6, 7]));
                through_lanes(table.look_up(table, product.low_bits(1)))
            } else if const { E::HAS_PAIRS } {
                let word = E::Pairs52::splat(cpu, self.0);
                through_lanes(word.constant(0).madd_low(word, word.constant(black_box(1))))
            } else if const { E::HAS_32 } {
                let word = E::Lanes32::splat(cpu, self.0);
                through_lanes(word.mul32(word.constant(black_box(1))))
            } else {
                Mask::from_bit(self.0).select(1, 0)
            }
        });
        (E::BACKEND, word)
    }
}

fn through_backend(word: u64) -> (Backend, u64) {
    if Backend::active() == Backend::Pclmul {
        return dispatch!(Carryless, |cpu| ThroughBackend(word).on(cpu));
    }
    dispatch!(WideAndLight, |cpu| ThroughBackend(word).on(cpu))
}

pub fn backend_that_runs() -> Backend {
    through_backend(0).0
}

#[inline(never)]
fn branch_on(condition: bool) {
    if condition {
        black_box(0);
    }
}

/// A debug build branches here on the secret, the same way for every value of it.
fn through_checks(word: u64) -> u64 {
    let sum = (word >> 1) + (word >> 2 & !1);
    debug_assert!(black_box(sum) < u64::MAX);
    sum
}

/// It always holds, but the secret decides how much of it runs.
fn assert_in_two_steps(word: u64) {
    debug_assert!(word & 1 == 0 || black_box(word) != 0);
}

/// A case that gives `leak` what `path` makes of a secret word.
///
/// The path by itself must be clean, or a report there would pass for a catch.
fn planted(name: &str, path: fn(u64) -> u64, leak: fn(u64)) -> [Case; 2] {
    let run = move |leak: fn(u64)| {
        let word = u64::from_le_bytes(secret(1));
        watch(Reveals::NOTHING, || leak(black_box(path(word))));
    };
    [
        Case::new(format!("the path to {name}"), move || run(drop)),
        Case::new(name, move || run(leak)),
    ]
}

/// Pairs of a harmless case, and the same with a leak at its end.
pub fn leaks(backend: Backend, method: &str) -> Vec<[Case; 2]> {
    let branch = |word| branch_on(word & 1 == 1);
    let index = |word| _ = black_box(black_box(&[0u8; 128])[(word as usize & 1) * 64]);
    let plain = |word| word;
    let in_field = |word: u64| {
        let element = Fp127::from_bytes(&u128::from(word as u32).to_le_bytes()).0;
        (element.square() + element.double()).to_bytes()[0].into()
    };
    let in_backend = |word| through_backend(word).1;
    let mut leaks = vec![
        planted("a branch", plain, branch),
        planted("an index", plain, index),
        planted("a branch behind the field's reductions", in_field, branch),
        planted(&format!("a branch behind {backend}"), in_backend, branch),
    ];
    if method != "msan" {
        let dividend = |word| _ = black_box(word / black_box(7));
        let divisor = |word| _ = black_box(black_box(7) % (word as u32 | 2));
        leaks.push(planted(&format!("a dividend behind {backend}"), in_backend, dividend));
        leaks.push(planted(&format!("a divisor behind {backend}"), in_backend, divisor));
    }
    if cfg!(debug_assertions) {
        leaks.push(planted("a branch behind checks", through_checks, branch));
        leaks.push(planted("a branch inside an assertion", plain, assert_in_two_steps));
    }
    if method == "trace" {
        let copy = |word| {
            let row = &black_box(&[[0u8; 64]; 2])[word as usize & 1];
            black_box(&mut [0; 64][..black_box(64)]).copy_from_slice(&row[..black_box(64)]);
        };
        leaks.push(planted("an index inside memcpy", plain, copy));
        leaks.push(planted("a declassified bit", plain, |word| declassify(&mut (word & 1))));
    } else {
        leaks.push(planted("a branch for one key in 2^32", plain, |w| branch_on(w as u32 == 7)));
    }
    leaks
}
