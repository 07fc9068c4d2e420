//! What an operating system would give: output, memory, a trace and an end.

use core::alloc::{GlobalAlloc, Layout};
use core::arch::{asm, global_asm};
use core::fmt::{self, Write};
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Where the firmware counts the addresses that it has traced. The heap ends there.
const TRACE: usize = 64 << 20;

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

/// Traces `operation`, and gives the number of addresses that the trace then has.
pub fn trace(operation: &dyn Fn()) -> u32 {
    // SAFETY: the firmware handles the trap that this flag asks for, and keeps every register.
    unsafe { asm!("pushfq", "bts qword ptr [rsp], 8", "popfq") };
    core::hint::black_box(operation)();
    // SAFETY: this clears the same flag.
    unsafe { asm!("pushfq", "btr qword ptr [rsp], 8", "popfq") };
    // SAFETY: the address is mapped, and only the firmware writes there.
    let count = unsafe { (TRACE as *const u32).read_volatile() };
    assert!((count as usize) < TRACE / 4, "the trace has filled its half of memory");
    count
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
        let is_room = self.0.load(Relaxed) <= TRACE;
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
