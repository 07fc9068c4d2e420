//! A bare RISC-V target as a process of QEMU's, through Linux's system calls. Nothing is measured.

use core::arch::asm;

const READ: usize = 63;
const WRITE: usize = 64;
const EXIT: usize = 93;

#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    crate::run()
}

fn call(number: usize, first: usize, byte: &mut u8) {
    // SAFETY: each of these calls touches at most the one byte that it is given.
    unsafe {
        asm!("ecall", in("a7") number, inout("a0") first => _, in("a1") &raw mut *byte, in("a2") 1);
    }
}

pub fn read_byte() -> u8 {
    let mut byte = 0;
    call(READ, 0, &mut byte);
    byte
}

pub fn write_byte(mut byte: u8) {
    call(WRITE, 1, &mut byte);
}

/// The hook behind `kummer_field::declassify`, which `host/interpreters/riscv.c` carries out.
#[cfg(kummer_taint)]
#[unsafe(no_mangle)]
extern "C" fn kummer_declassify(bytes: *mut u8, length: usize) {
    // SAFETY: the interpreter changes no register and no value.
    unsafe { asm!("ebreak", in("a0") bytes, in("a1") length, options(nostack)) };
}

pub fn exit(success: bool) -> ! {
    loop {
        call(EXIT, (!success).into(), &mut 0);
    }
}
