//! What an operating system would give: output, memory and an end.

use core::alloc::{GlobalAlloc, Layout};
use core::arch::{asm, global_asm};
use core::fmt::{self, Write};
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The size of the emulated memory, where the heap ends.
const MEMORY: usize = 64 << 20;

/// The emulator's standard output.
pub struct Console;

impl Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            // SAFETY: the program has the machine to itself, and this port touches no memory.
            unsafe { asm!("out 0xE9, al", in("al") byte, options(nomem, nostack)) };
        }
        Ok(())
    }
}

/// Stops in the emulator's debugger.
pub fn stop() -> ! {
    // SAFETY: neither instruction changes a register or memory.
    unsafe { asm!("xchg bx, bx", "ud2", options(noreturn)) }
}

#[panic_handler]
fn panic(information: &core::panic::PanicInfo<'_>) -> ! {
    let _ = writeln!(Console, "subject: failed: {information}");
    stop()
}

/// The next free address. Nothing is given back, and the stack is below.
struct Heap(AtomicUsize);

#[global_allocator]
static HEAP: Heap = Heap(AtomicUsize::new(32 << 20));

// SAFETY: the blocks are aligned, do not overlap, and lie in memory that nothing else uses.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let first = self.0.fetch_add(layout.size() + layout.align(), Relaxed);
        let is_room = self.0.load(Relaxed) <= MEMORY;
        (if is_room { first.next_multiple_of(layout.align()) } else { 0 }) as *mut u8
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}

/// How many calls of `memcpy` and its kin were for 32 bytes or more.
static LONG_CALLS: AtomicUsize = AtomicUsize::new(0);
/// The return address and the length of the last of them.
static LAST: [[AtomicUsize; 2]; 64] = [const { [const { AtomicUsize::new(0) }; 2] }; 64];

/// Reports the long calls since the last report.
pub fn long_calls(report: &mut dyn FnMut(usize, usize)) {
    for [caller, length] in LAST.iter().take(LONG_CALLS.load(Relaxed)) {
        report(caller.load(Relaxed), length.load(Relaxed));
    }
    LONG_CALLS.store(0, Relaxed);
}

// The C library's functions that compiled code calls. A copy or a fill is one instruction.
global_asm!(
    ".globl memcpy, memmove, memset, memcmp, bcmp, rust_eh_personality, _Unwind_Resume",
    "note: cmp rdx, 32; jb 2f",
    "mov rax, [rip + {count}]; inc qword ptr [rip + {count}]; and eax, 63; shl eax, 4",
    "lea rcx, [rip + {last}]; mov r8, [rsp + 8]; mov [rcx + rax], r8; mov [rcx + rax + 8], rdx",
    "2: ret",
    "memmove: cmp rdi, rsi; jbe memcpy; call note",
    "mov rax, rdi; mov rcx, rdx; lea rdi, [rdi + rdx - 1]; lea rsi, [rsi + rdx - 1]",
    "std; rep movsb; cld; ret",
    "memcpy: call note; mov rax, rdi; mov rcx, rdx; rep movsb; ret",
    "memset: call note; mov eax, esi; mov rsi, rdi; mov rcx, rdx; rep stosb; mov rax, rsi; ret",
    "memcmp: bcmp: call note; mov rcx, rdx; xor eax, eax; repe cmpsb; seta al; sbb eax, 0; ret",
    "rust_eh_personality: _Unwind_Resume: ud2",
    count = sym LONG_CALLS,
    last = sym LAST,
);
