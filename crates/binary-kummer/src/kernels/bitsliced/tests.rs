//! A pass leaves nothing on the stack that depends on its scalars.

use super::*;
use kummer_testkit::{Random, on_each_backend_in_hardware};
use std::fs::File;
use std::os::unix::fs::FileExt;
use std::{vec, vec::Vec};

/// More than the deepest pass takes.
const DEPTH: usize = 400 << 10;

#[inline(never)]
fn clear_stack() {
    zeroize::optimization_barrier(&core::hint::black_box([0u8; DEPTH + 4096]));
}

/// The depths at which the dead stack differs between two runs of `pass` with other scalars.
fn words_left(pass: &dyn Fn(&[[u8; 32]])) -> Vec<usize> {
    let (memory, mut random) = (File::open("/proc/self/mem").unwrap(), Random(5));
    let mut stacks = [vec![0; DEPTH], vec![0; DEPTH]];
    let top = core::ptr::from_ref(core::hint::black_box(&memory)).addr() & !7;
    // Drawn beforehand, or the generator's state would differ between the runs.
    let scalars: Vec<_> = (0..2 * 512).map(|_| random.bytes()).collect();
    for (stack, scalars) in stacks.iter_mut().zip(scalars.chunks(512)) {
        clear_stack();
        core::hint::black_box(pass)(scalars);
        memory.read_exact_at(stack, (top - DEPTH) as u64).unwrap();
    }
    // Bitsliced words look random. Addresses and counters, which may differ too, do not.
    let pairs = stacks[0].as_chunks().0.iter().zip(stacks[1].as_chunks().0);
    let differs = pairs.map(|(&a, &b)| (u64::from_le_bytes(a) ^ u64::from_le_bytes(b)) >> 48 != 0);
    differs.rev().enumerate().filter_map(|(word, differs)| differs.then_some(8 * word)).collect()
}

#[test]
fn a_pass_wipes_its_registers_and_what_it_spilled() {
    let planted = words_left(&|scalars| {
        core::hint::black_box(&[*scalars.first_chunk::<64>().unwrap(); 4]);
    });
    assert!(planted.len() > 256);
    on_each_backend_in_hardware(|_| {
        let left = words_left(&|scalars| {
            let (scalars, results) = (&|i: usize| &scalars[i], &mut vec![Gf251::ZERO; 512]);
            Batch { scalars, points: None, results }.run::<false>();
        });
        assert_eq!(left, [0; 0]);
    });
}
