//! A bitsliced pass leaves nothing on the stack that depends on its scalars.

use binary_kummer::{Bkl251, LeftToRightScalar, bitsliced};
use kummer_field::{Field, gf251::Gf251};
use kummer_testkit::{Random, on_each_backend_in_hardware};
use std::fs::File;
use std::os::unix::fs::FileExt;

/// More than the deepest pass takes.
const DEPTH: usize = 400 << 10;

/// Clears the stack below the caller's frame, and gives the address at which that ends.
#[inline(never)]
fn clear_stack() -> usize {
    core::hint::black_box(&mut [0u8; DEPTH]).as_ptr_range().end.addr() & !7
}

/// The depths at which the dead stack differs between two runs of `pass` with other scalars.
fn words_left(pass: &dyn Fn(&[LeftToRightScalar])) -> Vec<usize> {
    let (memory, mut random) = (File::open("/proc/self/mem").unwrap(), Random(5));
    let mut stacks = [vec![0; DEPTH], vec![0; DEPTH]];
    // Drawn beforehand, or the generator's state would differ between the runs.
    let scalars: Vec<_> = (0..2 * 512).map(|_| LeftToRightScalar::clamp(random.bytes())).collect();
    for (stack, scalars) in stacks.iter_mut().zip(scalars.chunks(512)) {
        let top = clear_stack();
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
        core::hint::black_box(&[core::array::from_fn::<_, 64, _>(|i| *scalars[i].as_bytes()); 4]);
    });
    assert!(planted.len() > 256);
    assert_eq!(words_left(&|_| ()), [0; 0], "the search finds its own words");
    on_each_backend_in_hardware(|_| {
        let left = words_left(&|scalars| {
            bitsliced::multiply_fixed::<Bkl251, _>(scalars, &mut vec![Gf251::ZERO; 512]).unwrap();
        });
        assert_eq!(left, [0; 0]);
    });
}
