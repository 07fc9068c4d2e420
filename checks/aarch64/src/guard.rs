//! The guard round a secret operation: it sets DIT, restores it, and clears the registers.

use qdsa::rand_core::{Infallible, TryCryptoRng, TryRng, utils::next_word_via_fill};
use qdsa::{GaudrySchost, KeyPair};
use std::arch::asm;

const DIT: u64 = 1 << 24;
const MARK: u64 = 0x5EC2_E75E_C2E7_5EC2;

fn has_dit_set() -> bool {
    let mode: u64;
    // SAFETY: this runs only on a CPU that has the register.
    unsafe { asm!("mrs {}, s3_3_c4_c2_5", out(reg) mode) };
    mode & DIT != 0
}

/// A generator runs inside the guard. This one notes the mode there.
struct Witness(bool);

impl TryRng for Witness {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0 = has_dit_set();
        bytes.fill(7);
        Ok(())
    }
}

impl TryCryptoRng for Witness {}

/// Whether the mode is set before, during and after the making of a key.
fn modes() -> [bool; 3] {
    let (before, mut witness) = (has_dit_set(), Witness(false));
    let Ok(_) = KeyPair::<GaudrySchost>::try_from_rng(&mut witness);
    [before, witness.0, has_dit_set()]
}

/// How many halves of vector registers keep a mark that was put in them by `run`'s operation.
fn marks_left(run: fn(fn())) -> usize {
    fn mark() {
        // SAFETY: it writes only registers that it declares.
        unsafe {
            asm!(
                ".irp n, 1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
                r"dup v\n\().2d, x0",
                ".endr",
                in("x0") MARK,
                clobber_abi("C"),
            );
        }
    }
    let mut registers = [0_u64; 64];
    run(mark);
    // SAFETY: the array has room for the 32 registers.
    unsafe {
        asm!(
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
            r"str q\n, [{0}], 16",
            ".endr",
            inout(reg) registers.as_mut_ptr() => _,
        );
    }
    registers.iter().filter(|&&half| half == MARK).count()
}

/// It needs a CPU with DIT. On one without, the known answers show that the guard leaves it alone.
pub fn check() {
    crate::hidden::show_dit();
    assert!(marks_left(|operation| operation()) >= 32, "the planted marks were missed");
    assert_eq!(marks_left(qdsa::for_bindings::guarded), 0);

    assert_eq!(modes(), [false, true, false]);
    // SAFETY: the CPU has the register, and the mode changes only how long instructions take.
    unsafe { asm!("msr s3_3_c4_c2_5, {}", in(reg) DIT) };
    assert_eq!(modes(), [true; 3]);
}
