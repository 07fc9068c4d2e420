//! Calls every operation of the libraries that needs no allocator. It is linked and never run:
//! `host/arguments.py` examines its functions.
#![no_std]
#![no_main]

/// Makes each call, and keeps its result from the optimiser.
macro_rules! calls {
    ($($call:expr;)*) => {
        $(core::hint::black_box(&$call);)*
    };
}

mod curves;
mod fields;
mod keys;

use core::fmt::{self, Debug};
use core::hint::black_box;

/// A value of which the optimiser knows nothing.
fn any<T>() -> &'static mut T {
    black_box(None).unwrap_or_else(|| halt())
}

fn slice<T>() -> &'static mut [T] {
    any::<&mut [T]>()
}

fn bytes() -> &'static [u8] {
    slice()
}

fn debug<T: Debug + 'static>() -> fmt::Result {
    any::<T>().fmt(any::<fmt::Formatter>())
}

fn halt() -> ! {
    loop {
        black_box(());
    }
}

/// What the check must catch: 19 bytes of arguments.
#[inline(never)]
fn planted(a: u64, b: u64, c: u16, d: u8) {
    black_box(&(a, b, c, d));
}

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    planted(*any(), *any(), *any(), *any());
    fields::all();
    curves::all();
    keys::all();
    halt()
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    halt()
}
