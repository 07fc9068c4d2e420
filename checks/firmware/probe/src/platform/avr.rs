//! An ATmega2560 under `host/simulate_avr.c`, which watches three spare registers and measures.

const OUTPUT: *mut u8 = 0x3E as _;
const INPUT: *mut u8 = 0x4A as _;
const CONTROL: *mut u8 = 0x4B as _;

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    crate::run()
}

pub fn read_byte() -> u8 {
    // SAFETY: this is GPIOR1, which nothing else uses.
    unsafe { INPUT.read_volatile() }
}

pub fn write_byte(byte: u8) {
    // SAFETY: this is GPIOR0, which nothing else uses.
    unsafe { OUTPUT.write_volatile(byte) }
}

#[inline(always)]
fn control(command: u8) {
    // SAFETY: this is GPIOR2, which nothing else uses.
    unsafe { CONTROL.write_volatile(command) }
}

pub struct Started;

#[inline(always)]
pub fn start() -> Started {
    control(b'(');
    Started
}

#[inline(always)]
pub fn stop(_: Started) {
    control(b')');
}

/// The hook behind `kummer_field::declassify`, which `host/interpreters/avr.c` carries out.
#[cfg(kummer_taint)]
#[unsafe(no_mangle)]
extern "C" fn kummer_declassify(bytes: *mut u8, length: usize) {
    // SAFETY: the port is the control one, and the simulator changes no register and no value.
    unsafe {
        core::arch::asm!("out 0x2B, {0}", in(reg) b'd', in("r25r24") bytes, in("r23r22") length);
    }
}

pub fn exit(success: bool) -> ! {
    loop {
        control(success.into());
    }
}
