//! A Cortex-M under QEMU or our interpreter, with files through semihosting. Only the micro:bit has the timer.

use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use cortex_m::register::msp;
use cortex_m_semihosting::{debug, nr::open, syscall};

static INPUT: AtomicUsize = AtomicUsize::new(0);
static OUTPUT: AtomicUsize = AtomicUsize::new(0);

const IS_MICROBIT: bool = !cfg!(any(target_has_atomic = "32", kummer_taint));
const TIMER_START: *mut u32 = 0x4000_8000 as _;
const TIMER_CLEAR: *mut u32 = 0x4000_800C as _;
const TIMER_CAPTURE: *mut u32 = 0x4000_8040 as _;
const TIMER_WIDTH: *mut u32 = 0x4000_8508 as _;
const TIMER_PRESCALER: *mut u32 = 0x4000_8510 as _;
const TIMER_CAPTURED: *mut u32 = 0x4000_8540 as _;

const PAINT: u32 = 0xC5A3_1E97;

#[cortex_m_rt::entry]
fn main() -> ! {
    // SAFETY: each name ends in a zero after the given length, and the registers are TIMER0's.
    unsafe {
        INPUT.store(syscall!(OPEN, c"requests".as_ptr(), open::R_BINARY, 8), Relaxed);
        OUTPUT.store(syscall!(OPEN, c"replies".as_ptr(), open::W_TRUNC_BINARY, 7), Relaxed);
        if IS_MICROBIT {
            TIMER_WIDTH.write_volatile(3);
            TIMER_PRESCALER.write_volatile(0);
            TIMER_START.write_volatile(1);
        }
    }
    crate::run()
}

#[inline(never)]
pub fn read_byte() -> u8 {
    let mut byte = 0;
    // SAFETY: the host writes at most one byte.
    unsafe { syscall!(READ, INPUT.load(Relaxed), &raw mut byte, 1) };
    byte
}

#[inline(never)]
pub fn write_byte(byte: u8) {
    // SAFETY: the host reads one byte.
    unsafe { syscall!(WRITE, OUTPUT.load(Relaxed), &raw const byte, 1) };
}

/// The hook behind `kummer_field::declassify`, which `host/interpreters/thumb.c` carries out.
#[cfg(kummer_taint)]
#[unsafe(no_mangle)]
extern "C" fn kummer_declassify(bytes: *mut u8, length: usize) {
    // SAFETY: the interpreter changes no register and no value.
    unsafe { core::arch::asm!("bkpt 1", in("r0") bytes, in("r1") length, options(nostack)) };
}

/// The stack pointer at the start.
pub struct Started(*mut u32);

/// Paints the free stack, and clears the timer.
#[inline(always)]
pub fn start() -> Started {
    let (mut word, top) = (cortex_m_rt::heap_start(), msp::read() as *mut u32);
    // SAFETY: nothing lives between the statics and the stack pointer, and no interrupt is on.
    unsafe {
        while word < top {
            word.write_volatile(PAINT);
            word = word.add(1);
        }
        if IS_MICROBIT {
            TIMER_CLEAR.write_volatile(1);
        }
    }
    lap(0);
    Started(top)
}

/// Under the interpreter, the cycles since the last call. Under QEMU, `ticks`.
#[inline(always)]
fn lap(mut ticks: u32) -> u32 {
    // SAFETY: this is a hint, on which the interpreter changes r0 alone.
    unsafe { core::arch::asm!("sev", inout("r0") ticks, options(nostack, preserves_flags)) };
    ticks
}

/// Writes the time: cycles, or QEMU's ticks of 16 MHz, which the host turns into instructions.
#[inline(always)]
pub fn stop(Started(top): Started) {
    let (mut word, mut ticks) = (cortex_m_rt::heap_start(), 0);
    // SAFETY: as in `start`.
    unsafe {
        if IS_MICROBIT {
            TIMER_CAPTURE.write_volatile(1);
            ticks = TIMER_CAPTURED.read_volatile();
        }
        ticks = lap(ticks);
        while word < top && word.read_volatile() == PAINT {
            word = word.add(1);
        }
    }
    [ticks, top as u32 - word as u32, 0].into_iter().for_each(write_number);
}

#[inline(never)]
fn write_number(number: u32) {
    number.to_le_bytes().into_iter().for_each(write_byte);
}

pub fn exit(success: bool) -> ! {
    loop {
        debug::exit(if success { debug::EXIT_SUCCESS } else { debug::EXIT_FAILURE });
    }
}

#[cortex_m_rt::exception(trampoline = false)]
unsafe fn HardFault() -> ! {
    exit(false)
}
