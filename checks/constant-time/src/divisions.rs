//! Sends each division that `rewrite.py` has made a trap to its stub, where valgrind sees a secret
//! in it.

use crate::{child, trap};

const STUBS: usize = 1024;

/// They stand in the order of their divisions, and the unused ones last.
#[repr(C)]
struct Stub {
    /// From the first stub to this one's division.
    distance: i32,
    code: [u8; 28],
}

std::arch::global_asm!(
    ".pushsection .text",
    ".balign 32",
    ".globl division_stubs",
    ".type division_stubs, @function",
    "division_stubs: .fill {words}, 4, 0x7FFFFFFF",
    ".size division_stubs, . - division_stubs",
    ".popsection",
    words = const STUBS * size_of::<Stub>() / 4,
);

// SAFETY: it is defined above with this size, and never changes while the program runs.
unsafe extern "C" {
    #[link_name = "division_stubs"]
    safe static TABLE: [Stub; STUBS];
}

// SAFETY: the C library calls each function in this section before `main`, and this one needs
// nothing of Rust's runtime, whose own start divides.
#[unsafe(link_section = ".init_array")]
#[used]
static AT_START: extern "C" fn() = handle_traps;

extern "C" fn handle_traps() {
    trap::handle_with(on_trap);
}

/// It must not divide.
extern "C" fn on_trap(_: i32, _: *mut libc::siginfo_t, context: &mut libc::ucontext_t) {
    let next = &mut context.uc_mcontext.gregs[libc::REG_RIP as usize];
    let distance = (*next - 1 - TABLE.as_ptr() as i64) as i32;
    match TABLE.binary_search_by_key(&distance, |stub| stub.distance) {
        Ok(number) => *next = TABLE[number].code.as_ptr() as i64,
        Err(_) => child::exit(1),
    }
}
