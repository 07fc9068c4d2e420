"""The checks of scripts/firmware, which prepares the tools and then runs this."""

import sys
from collections.abc import Iterator
from functools import partial

import arguments
import bootloader
import constant_time
import counter
import footprint
import instructions
import kernels
import taint
from answers import known_answers
from jobs import Job, run_all
from probe import (
    ATMEGA2560,
    CORTEX_M0,
    CORTEX_M3,
    CORTEX_M4,
    CORTEX_M33,
    COUNTED_M0,
    COUNTED_M4,
    CURVES,
    Failure,
    Machine,
    build,
    tool,
)

PAPER_CURVES = CURVES[:2]
# At opt-level 3 the seven do not fit one program.
GROUPS = (CURVES[:4], CURVES[4:])
CHIPS = (COUNTED_M0, COUNTED_M4, ATMEGA2560)
SMALL = "small-tables"
# QEMU's Cortex-M33 starts in the secure state, whose memory is at these addresses.
SECURE = tuple(
    f"-Clink-arg=--defsym={s}" for s in ("flash_start=0x10000000", "ram_start=0x30000000")
)


def check_kernels(machine: Machine, count: int) -> str:
    return kernels.check(machine, build(machine.target, [CURVES[0], "extras"]), count)


def check_cortex_m33(count: int) -> str:
    """The DSP extension is an option there, which the compiler must be told of."""
    program = build(CORTEX_M33.target, [*PAPER_CURVES, "extras"], link=SECURE, cpu="cortex-m33")
    for curve in PAPER_CURVES:
        CORTEX_M33.ask(program, curve, known_answers(curve, extras=True, most=1))
    return kernels.check(CORTEX_M33, program, count)


def check_tables_win() -> str:
    for features, expected in (([SMALL], True), ([SMALL, "tables"], False)):
        program = build(CORTEX_M0.target, [*PAPER_CURVES, *features])
        if ("small_table" in tool("nm", "--demangle", program)) != expected:
            raise Failure(f"with {features}, the small tables are {'not ' * expected}linked")
    return "with both features on, the small tables are not linked"


def check_arguments(full: bool) -> str:
    """One job, since its builds share a folder."""
    return "\n".join(
        [*map(arguments.check, arguments.builds(full)), arguments.check_refusals(full)]
    )


def check_answers(machine: Machine, curve: str) -> str:
    requests = known_answers(curve, extras=True, most=1)
    replies = machine.ask(build(machine.target, [curve, "extras"]), curve, requests)
    most: dict[str, str] = {}
    for request, reply in sorted(
        zip(requests, replies, strict=True), key=lambda pair: pair[1].time
    ):
        most[request.operation.name.lower()] = f"{reply.time:,} and {reply.stack:,} B"
    figures = "; ".join(f"{name} {most[name]}" for name in ("sign", "verify", "agree"))
    return f"{machine.name}, {curve}: right; {machine.unit} and stack: {figures}"


def check_time(machine: Machine, curves: tuple[str, ...], level: str, keys: int, *more: str) -> str:
    program = build(machine.target, [*curves, "extras", *more], level)
    level = " with ".join([level, *more])
    if machine is not COUNTED_M4:
        instructions.check(machine.target, program)
    return "\n".join(constant_time.check(machine, program, c, level, keys) for c in curves)


def check_cortex_m3(level: str) -> str:
    for curves in GROUPS:
        program = build(CORTEX_M3.target, [*curves, "extras"], level)
        instructions.check(CORTEX_M3.target, program)
        for curve in curves:
            CORTEX_M3.ask(program, curve, known_answers(curve, extras=True, most=1))
    return f"Cortex-M3, opt-level {level}: right on every curve, with no long multiply"


def avr_curves(level: str, full: bool) -> tuple[str, ...]:
    # At opt-level 3, the untuned curves come close to filling the flash.
    return CURVES if full and level == "s" else PAPER_CURVES


def footprint_jobs(full: bool) -> Iterator[Job]:
    yield counter.check
    yield from (partial(footprint.check, m, c, full) for c in PAPER_CURVES for m in CHIPS)
    yield from (partial(footprint.check, COUNTED_M0, c, full, SMALL) for c in PAPER_CURVES)
    yield partial(footprint.check, COUNTED_M4, "curve25519", full, SMALL)
    yield check_tables_win
    count = 2000 if full else 300
    yield from (partial(check_kernels, m, count) for m in (CORTEX_M0, CORTEX_M4, ATMEGA2560))
    yield from (partial(check_kernels, m, count // 30) for m in (COUNTED_M0, COUNTED_M4))
    yield partial(check_cortex_m33, count // 30)
    yield bootloader.check
    yield partial(check_arguments, full)
    if full:
        yield from (partial(check_answers, m, c) for c in CURVES for m in CHIPS)


def taint_jobs(full: bool) -> Iterator[Job]:
    for level in ("s", "3") if full else ("s",):
        for machine in (COUNTED_M0, COUNTED_M4, taint.RISCV32):
            yield partial(taint.check, machine, CURVES, level, "tables")
            if full:
                yield partial(taint.check, machine, CURVES, level)
            if full or machine is not taint.RISCV32:
                yield partial(taint.check, machine, PAPER_CURVES, level, SMALL)
                yield partial(taint.check, machine, PAPER_CURVES, level)
        for curve in avr_curves(level, full):
            yield partial(taint.check, taint.ATMEGA2560, (curve,), level)


def constant_time_jobs(full: bool) -> Iterator[Job]:
    yield from taint_jobs(full)
    for level in ("s", "3"):
        for curves in GROUPS:
            yield partial(check_time, CORTEX_M0, curves, level, 16 if full else 4)
        if full or level == "s":
            yield partial(check_time, COUNTED_M4, PAPER_CURVES, level, 16 if full else 4)
        for curve in avr_curves(level, full):
            yield partial(check_time, ATMEGA2560, (curve,), level, 6 if full else 3)
        if full:
            yield partial(check_cortex_m3, level)
            yield from (partial(check_time, CORTEX_M0, (c,), level, 16, "tables") for c in CURVES)


if __name__ == "__main__":
    chosen = constant_time_jobs if "--constant-time" in sys.argv else footprint_jobs
    run_all(chosen("--full" in sys.argv))
