"""The checks of scripts/firmware, which prepares the tools and then runs this."""

import sys
from collections.abc import Iterator
from functools import partial

import bootloader
import constant_time
import counter
import footprint
import instructions
import taint
from answers import KERNELS, kernel_is_right, kernel_requests, known_answers
from jobs import Job, run_all
from probe import (
    ATMEGA2560,
    CORTEX_M0,
    CORTEX_M3,
    COUNTED_M0,
    COUNTED_M4,
    CURVES,
    Failure,
    Machine,
    build,
)

PAPER_CURVES = CURVES[:2]
# At opt-level 3 the seven do not fit one program.
GROUPS = (CURVES[:4], CURVES[4:])
CHIPS = (COUNTED_M0, COUNTED_M4, ATMEGA2560)


def check_kernels(machine: Machine, count: int) -> str:
    program, requests = build(machine.target, [CURVES[0], "extras"]), kernel_requests(count)
    times: dict[tuple[int, bytes], int] = {}
    for request, reply in zip(requests, machine.ask(program, CURVES[0], requests), strict=True):
        name = f"{machine.name}, kernel {KERNELS[request.message[0]]}"
        if not kernel_is_right(request, reply.string):
            raise Failure(f"{name}: {request} gave {reply.string.hex()}")
        if times.setdefault((len(request.first), request.message), reply.time) != reply.time:
            raise Failure(f"{name}: the time depends on the operands")
    return f"{machine.name}: {len(requests):,} kernel calls on extreme operands, right and level"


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
    yield from (partial(check_kernels, m, 2000 if full else 300) for m in CHIPS)
    yield bootloader.check
    if full:
        yield from (partial(check_answers, m, c) for c in CURVES for m in CHIPS)


def taint_jobs(full: bool) -> Iterator[Job]:
    for level in ("s", "3") if full else ("s",):
        for machine in (COUNTED_M0, COUNTED_M4, taint.RISCV32):
            yield partial(taint.check, machine, CURVES, level, "tables")
            if full:
                yield partial(taint.check, machine, CURVES, level)
        for curve in avr_curves(level, full):
            yield partial(taint.check, taint.ATMEGA2560, (curve,), level)


def constant_time_jobs(full: bool) -> Iterator[Job]:
    yield from taint_jobs(full)
    for level in ("s", "3"):
        for curves in GROUPS:
            yield partial(check_time, CORTEX_M0, curves, level, 16 if full else 4)
        for curve in avr_curves(level, full):
            yield partial(check_time, ATMEGA2560, (curve,), level, 6 if full else 3)
        if full:
            yield partial(check_cortex_m3, level)
            yield from (partial(check_time, CORTEX_M0, (c,), level, 16, "tables") for c in CURVES)


if __name__ == "__main__":
    chosen = constant_time_jobs if "--constant-time" in sys.argv else footprint_jobs
    run_all(chosen("--full" in sys.argv))
