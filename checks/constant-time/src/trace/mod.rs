//! A single-step trace of the real binary: with every bit of its secrets flipped, an operation
//! must run the same instructions, on the same addresses, and divide the same numbers.
//!
//! Each run is a fork of one process, so its stack and heap are laid out alike. The second is
//! given the points and scalars that the first declassified, so that the two differ in
//! secrets alone. A declassified condition must come out the same by itself.

mod listing;
mod tape;

use crate::cases::Case;
use crate::probe::{Method, Verdict, is_condition};
use crate::{child, trap};
use listing::Listing;
use std::arch::asm;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use tape::Tape;

struct State {
    listing: Listing,
    steps: Tape,
    declassified: Tape,
}

static STATE: OnceLock<State> = OnceLock::new();
static IS_FIRST_RUN: AtomicBool = AtomicBool::new(true);
static PREVIOUS: AtomicU64 = AtomicU64::new(0);

fn state() -> &'static State {
    STATE.get().expect("a trace has been made")
}

pub struct Trace(());

impl Trace {
    pub fn new() -> Result<Self, String> {
        let listing = Listing::of_this_process()?;
        STATE.get_or_init(|| State { listing, steps: Tape::new(), declassified: Tape::new() });
        trap::handle_with(on_step);
        Ok(Self(()))
    }
}

/// Sets the CPU's trap flag, which raises SIGTRAP after each instruction. Gives its old value.
fn set_stepping(on: bool) -> bool {
    const TRAP: u64 = 0x100;
    let flags: u64;
    // SAFETY: only the trap flag changes, and its signal has a handler.
    unsafe {
        asm!("pushfq", "mov {flags}, [rsp]", "btr qword ptr [rsp], 8", "or [rsp], {trap}", "popfq",
            flags = out(reg) flags, trap = in(reg) TRAP * u64::from(on));
    }
    flags & TRAP != 0
}

/// The first run records `value`. The second tells whether it meets the same one.
fn repeats(value: u64) -> bool {
    state().steps.exchange(value, IS_FIRST_RUN.load(Relaxed)) == value
}

fn stop(status: i32, fault: &str, address: u64) -> ! {
    let listing = &state().listing;
    match listing.instructions.get(&address) {
        Some(at) => eprintln!("{fault}: `{}` in {}", at.text, listing.functions[at.function]),
        None => eprintln!("{fault}: {address:#x}"),
    }
    child::exit(status)
}

extern "C" fn on_step(_: i32, _: *mut libc::siginfo_t, context: &mut libc::ucontext_t) {
    let register = |number: usize| context.uc_mcontext.gregs[number] as u64;
    let address = register(libc::REG_RIP as usize);
    let previous = PREVIOUS.swap(address, Relaxed);
    if !repeats(address) {
        stop(child::LEAK_STATUS, "a secret steers a branch", previous);
    }
    let Some(next) = state().listing.instructions.get(&address).filter(|i| !i.is_gather) else {
        stop(1, "the trace cannot follow an instruction", address)
    };
    let watched = next.watched.iter().map(|&(number, bits)| register(number) & bits);
    if !watched.chain([register(libc::REG_RSP as usize)]).all(repeats) {
        stop(child::LEAK_STATUS, "a secret reaches an address or a division", address);
    }
}

impl Method for Trace {
    fn judge(&self, case: &Case) -> Verdict {
        let mut verdicts = [true, false].into_iter().map(|is_first| {
            IS_FIRST_RUN.store(is_first, Relaxed);
            child::run(&case.run)
        });
        verdicts.find(|&verdict| verdict != Verdict::Clean).unwrap_or(Verdict::Clean)
    }

    fn make_secret(&self, bytes: &mut [u8]) {
        if !IS_FIRST_RUN.load(Relaxed) {
            bytes.iter_mut().for_each(|byte| *byte = !*byte);
        }
    }

    fn declassify(&self, bytes: &mut [u8]) {
        let was_stepping = set_stepping(false);
        let exchange = |value| state().declassified.exchange(value, IS_FIRST_RUN.load(Relaxed));
        if exchange(bytes.len() as u64) != bytes.len() as u64 {
            stop(child::LEAK_STATUS, "a secret steers what is declassified", 0);
        }
        let must_repeat = is_condition(bytes);
        for byte in bytes {
            let first = exchange((*byte).into()) as u8;
            if must_repeat && *byte != first {
                stop(child::LEAK_STATUS, "a declassified condition depends on the secret", 0);
            }
            *byte = first;
        }
        set_stepping(was_stepping);
    }

    fn count_secret(&self, _: &[u8]) -> Option<usize> {
        None
    }

    fn watch(&self, operation: &mut dyn FnMut()) {
        set_stepping(true);
        operation();
        set_stepping(false);
    }
}
