"""No branch or address on a small core depends on a secret, however rare the key that shows it."""

from collections.abc import Sequence
from pathlib import Path

import kernels
from answers import known_answers
from constant_time import cases
from probe import (
    BUILD,
    COUNTED_M0,
    COUNTED_M4,
    Failure,
    Interpreter,
    Operation,
    Request,
    build,
    session,
    tool,
)

RISCV32 = Interpreter("RV32IM", "riscv32im-unknown-none-elf", (str(BUILD / "interpret_riscv"),))
ATMEGA2560 = Interpreter("ATmega2560", "avr-none", (str(BUILD / "interpret_avr"),))

# The interpreter has room for every curve and table.
ROOM = ("-Clink-arg=--defsym=flash_length=4M", "-Clink-arg=--defsym=ram_length=64K")
LINK = {COUNTED_M0: ROOM, COUNTED_M4: ROOM}


def secret_bits(request: Request) -> bytes:
    """The mask of the request's seed, randomness, or operands."""
    encoded, secret = request.encode(), b""
    if request.operation in (Operation.DERIVE, Operation.SIGN_HEDGED):
        secret = request.first
    elif request.operation in (Operation.FIELD, Operation.STEP):
        # A kernel's number and constant are public, and a step's swap is not.
        is_step = request.operation is Operation.STEP
        masks = [b"\xff" * len(request.first), b"\xff" * len(request.second)]
        masks.append(bytes([255 * is_step]) * len(request.message))
        return b"\0" + b"".join(b"\0\0" + mask for mask in masks)
    return (bytes(encoded.index(secret)) + b"\xff" * len(secret)).ljust(len(encoded), b"\0")


def leaks(
    machine: Interpreter, program: Path, curve: str, requests: Sequence[Request]
) -> list[str]:
    secrets = b"\0" + b"".join(map(secret_bits, requests)) + b"\0\0"
    addresses = machine.follow(program, session(curve, requests), secrets)[1]
    return [f"{a} in {tool('addr2line', '-fCe', program, a).splitlines()[0]}" for a in addresses]


def check(machine: Interpreter, curves: Sequence[str], level: str, *more: str) -> str:
    link = LINK.get(machine, ())
    program = build(machine.target, [*curves, "extras", *more], level, link, cfg="kummer_taint")
    subject = curves[0] if len(curves) == 1 else f"{len(curves)} curves"
    title, found = f"{machine.name}, {subject}, opt-level {' with '.join([level, *more])}", []
    for curve in curves:
        # These test the interpreter.
        machine.ask(program, curve, known_answers(curve, extras=False, most=1)[:4])
        [requests] = cases(machine, program, curve, [bytes(range(32))])
        # The reader compares digits with its separators, so its paths are compared instead.
        requests = [r for r in requests if r.operation is not Operation.LOAD_KEY]
        found += [f"{curve}: {leak}" for leak in leaks(machine, program, curve, requests)]
    found += leaks(machine, program, curve, kernels.requests_for(machine, 1))
    if found:
        raise Failure("\n  ".join([f"{title}: a secret steers a branch or an address", *found]))
    if len(leaks(machine, program, curve, [*requests[:2], Request(Operation.RARE_LEAKS)])) != 2:
        raise Failure(f"{title}: the planted branch and index were not both caught")
    return f"{title}: no taint reaches a branch or an address; the planted leaks were caught"
