"""Code, stack and time beside the figures of Renes and Smith, and the budgets that they set."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from answers import known_answers
from probe import ATMEGA2560, CORTEX_M0, Failure, Machine, Operation, Request

# Signing's cycles and stack, verification's cycles and stack, and code.
PAPER = {
    (CORTEX_M0, "gaudry-schost"): (2_908_215, 580, 5_694_414, 808, 18_064),
    (CORTEX_M0, "curve25519"): (3_889_116, 660, 6_793_695, 788, 18_443),
    (ATMEGA2560, "gaudry-schost"): (10_477_347, 417, 20_423_937, 609, 17_880),
    (ATMEGA2560, "curve25519"): (14_067_995, 512, 25_355_140, 644, 21_347),
}
STACK_BUDGET = 1024
TIME_BUDGET = {CORTEX_M0: 1.5, ATMEGA2560: 3}

UNWANTED = re.compile(r"alloc|fmt|panic|unwind")


@dataclass(frozen=True)
class Row:
    label: str
    ours: int
    paper: int | None = None
    budget: float | None = None

    def __str__(self) -> str:
        beside = f"{self.paper:>12,}{self.ours / self.paper:7.2f}" if self.paper else ""
        return f"  {self.label:28}{self.ours:>12,}{beside}{'  OVER BUDGET' * self.is_over()}"

    def is_over(self) -> bool:
        return self.budget is not None and self.ours > self.budget


def tool(*command: str | Path) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def sizes(program: Path) -> tuple[int, int]:
    """The bytes of flash, and of static RAM."""
    text, data, bss = map(int, tool("size", program).splitlines()[1].split()[:3])
    return text + data, data + bss


def refuse_machinery(program: Path) -> None:
    symbols = tool("nm", "--demangle", program).splitlines()
    if not any("qdsa" in symbol or "kummer" in symbol for symbol in symbols):
        raise Failure(f"{program} has no symbols to examine")
    if found := [symbol for symbol in symbols if UNWANTED.search(symbol)]:
        raise Failure(f"{program} links an allocator, formatting or panics: {found}")


def measure(machine: Machine, program: Path, curve: str) -> list[Row]:
    seed, message = bytes(range(32)), bytes(32)
    first = [Request(Operation.DERIVE, seed), Request(Operation.SIGN, message=message)]
    derive, sign = machine.ask(program, curve, first)
    *_, parse, verify, agree = machine.ask(
        program,
        curve,
        [
            first[0],
            Request(Operation.PARSE, derive.string, sign.string, expected=b"\1"),
            Request(Operation.VERIFY, message=message, expected=b"\1"),
            Request(Operation.AGREE),
        ],
    )
    sign_time, sign_stack, verify_time, verify_stack, code = PAPER[machine, curve]
    (flash, ram), unit, slack = sizes(program), machine.unit, TIME_BUDGET[machine]
    # The paper's verification starts from bytes.
    verifying = parse.time + verify.time, max(parse.stack, verify.stack)
    return [
        Row(f"sign, {unit}", sign.time, sign_time, slack * sign_time),
        Row("sign, stack", sign.stack, sign_stack, STACK_BUDGET),
        Row(f"verify, {unit}", verifying[0], verify_time, slack * verify_time),
        Row("verify, stack", verifying[1], verify_stack, STACK_BUDGET),
        Row("code", flash, code, code if machine is CORTEX_M0 else None),
        Row("static RAM", ram),
        Row(f"derive a key, {unit}", derive.time),
        Row("derive a key, stack", derive.stack, budget=STACK_BUDGET),
        Row(f"agree, {unit}", agree.time),
        Row("agree, stack", agree.stack, budget=STACK_BUDGET),
    ]


def check(machine: Machine, program: Path, curve: str, full: bool) -> str:
    most = None if full or machine is CORTEX_M0 else 2
    machine.ask(program, curve, known_answers(curve, extras=False, most=most))
    rows, title = measure(machine, program, curve), f"{machine.name}, {curve}"
    report = "\n".join([f"{title:30}{'ours':>12}{'paper':>12}{'ratio':>7}", *map(str, rows)])
    if any(row.is_over() for row in rows):
        raise Failure(report)
    refuse_machinery(program)
    return report
