"""The cycle counter, on sequences whose cycles can be counted by eye."""

import tempfile
from pathlib import Path

from probe import COUNTED_M0, COUNTED_M4, Failure, Machine, tool

# Before each sequence, r4 points at RAM, r5 is 3, r6 is zero and the flags say "equal".
# Each has its cycles on Cortex-M0, if it runs there, and on Cortex-M4.
SEQUENCES: tuple[tuple[str, int | None, int], ...] = (
    ("", 0, 0),
    ("adds r1, r5; muls r1, r5; mov r8, r1; uxth r1, r1", 4, 4),
    ("ldr r1, [r4]", 2, 2),
    ("ldr r1, [r4]; ldrh r2, [r4, #4]; ldrb r3, [r4, r5]", 2 + 2 + 2, 2 + 1 + 1),
    ("ldr r1, [r4]; adds r1, #1; ldr r2, [r4]", 2 + 1 + 2, 2 + 1 + 2),
    ("str r4, [r4]; ldr r1, [r4]; ldr r2, [r1]", 2 + 2 + 2, 1 + 2 + 2),
    ("adds r4, #4; ldr r1, [r4]", 1 + 2, 1 + 3),
    ("ldr r1, =0x12345678", 2, 3),
    ("str r1, [r4, #8]; str r1, [r4, r6]", 2 + 2, 1 + 2),
    ("ldm r4!, {r0-r3}; nop; stm r4!, {r0, r1}", 5 + 1 + 3, 5 + 1 + 3),
    ("push {r4-r7, lr}; pop {r0-r3}; add sp, #4", 6 + 5 + 1, 6 + 5 + 1),
    ("bne 1f; 1:", 1, 1),
    ("beq 1f; nop; 1:", 3, 4),
    ("1: subs r5, #1; bne 1b", 3 + 3 + 3 + 1, 3 + 4 + 4 + 1),
    ("bl 1f; b 2f; 1: bx lr; 2:", 4 + 3 + 3, 4 + 4 + 4),
    ("bl 1f; b 2f; 1: push {r4, lr}; pop {r4, pc}; 2:", 4 + 3 + 5 + 3, 4 + 3 + 6 + 4),
    ("umull r0, r1, r5, r5; umlal r0, r1, r5, r5; umaal r0, r1, r5, r5", None, 3),
    ("mla r1, r5, r5, r5; udiv r1, r5, r5", None, 2 + 12),
    ("ldrd r0, r1, [r4]; strd r0, r1, [r4]; ldr r2, [r4]", None, 3 + 3 + 2),
    ("str r1, [r4], #4", None, 2),
    ("ite ne; ldrne r1, [r4]; addeq r1, #1", None, 3),
    ("cbz r5, 1f; cbz r6, 1f; nop; 1:", None, 1 + 4),
    ("tbb [pc, r6]; .byte 1, 0", None, 6),
    ("uadd8 r1, r5, r5; sel r1, r5, r6; add r1, r5, r5, lsl #4", None, 3),
)

START = """.syntax unified; .thumb
    .word 0x20001000, start
    .thumb_func; start:
"""
# The count goes out as one byte, through semihosting.
MEASURE = """ldr r4, =0x20000000; movs r5, #3; movs r6, #0
    sev; {}
    sev; push {{r0}}; mov r2, sp; push {{r1-r3}}; mov r1, sp; movs r0, #5; bkpt 0xAB; add sp, #16
    b 9f; .ltorg; 9:
"""
EXIT = "movs r0, #0x18; ldr r1, =0x20026; bkpt 0xAB\n"


def count(machine: Machine, sequences: list[str]) -> bytes:
    with tempfile.TemporaryDirectory() as name:
        source, code, program = (Path(name, file) for file in ("source.s", "code.o", "program"))
        source.write_text(START + "".join(map(MEASURE.format, sequences)) + EXIT)
        tool("arm-none-eabi-as", f"-mcpu={machine.name.lower()}", "-o", code, source)
        tool("arm-none-eabi-ld", "-Ttext=0", "--entry=0", "-o", program, code)
        return machine.run(program, b"")


def check() -> str:
    for machine, expected in (
        (COUNTED_M0, {text: cycles for text, cycles, _ in SEQUENCES if cycles is not None}),
        (COUNTED_M4, {text: cycles for text, _, cycles in SEQUENCES}),
    ):
        for text, counted in zip(expected, count(machine, list(expected)), strict=True):
            if counted != expected[text]:
                raise Failure(f"{machine.name}: {text!r} took {counted}, not {expected[text]}")
    return f"cycle counter: right on {len(SEQUENCES)} sequences"
