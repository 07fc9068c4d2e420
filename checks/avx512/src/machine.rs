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

// The C library's functions that compiled code calls. A copy or a fill is one instruction.
global_asm!(
    ".globl memcpy, memmove, memset, memcmp, bcmp, rust_eh_personality, _Unwind_Resume",
    "memmove: cmp rdi, rsi; jbe memcpy",
    "mov rax, rdi; mov rcx, rdx; lea rdi, [rdi + rdx - 1]; lea rsi, [rsi + rdx - 1]",
    "std; rep movsb; cld; ret",
    "memcpy: mov rax, rdi; mov rcx, rdx; rep movsb; ret",
    "memset: mov eax, esi; mov rsi, rdi; mov rcx, rdx; rep stosb; mov rax, rsi; ret",
    "memcmp: bcmp: mov rcx, rdx; xor eax, eax; repe cmpsb; seta al; sbb eax, 0; ret",
    "rust_eh_personality: _Unwind_Resume: ud2",
);
