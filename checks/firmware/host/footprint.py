"""Code, stack and time beside the figures of Renes and Smith, and their budgets."""

import re
from dataclasses import dataclass
from pathlib import Path

from answers import known_answers
from probe import (
    ATMEGA2560,
    CORTEX_M0,
    CORTEX_M4,
    COUNTED_M0,
    COUNTED_M4,
    Failure,
    Machine,
    Operation,
    Request,
    build,
    tool,
)

PAPER_ROWS = ("sign, cycles", "sign, stack", "verify, cycles", "verify, stack", "code")
PAPER = {
    (COUNTED_M0, "gaudry-schost"): (2_908_215, 580, 5_694_414, 808, 18_064),
    (COUNTED_M0, "curve25519"): (3_889_116, 660, 6_793_695, 788, 18_443),
    (ATMEGA2560, "gaudry-schost"): (10_477_347, 417, 20_423_937, 609, 17_880),
    (ATMEGA2560, "curve25519"): (14_067_995, 512, 25_355_140, 644, 21_347),
}
STACK_BUDGET = 1024
AGREEMENT_BUDGET: dict[tuple[Machine, str], int] = {
    (COUNTED_M4, "gaudry-schost"): 450_000,
    (COUNTED_M4, "curve25519"): 600_000,
}
# The one figure that is over the paper's. It must not grow.
CODE_CEILING = {(ATMEGA2560, "gaudry-schost"): 20_600}
SMALL_TABLES_BUDGET = {
    "sign, cycles": 1_700_000,
    **{f"{operation}, stack": 2048 for operation in ("sign", "verify", "derive a key", "agree")},
}

# QEMU runs each program that the interpreter counts, and the two must agree.
EMULATORS: dict[Machine, Machine] = {COUNTED_M0: CORTEX_M0, COUNTED_M4: CORTEX_M4}

UNWANTED = re.compile(r"alloc|fmt|panic|unwind")


@dataclass(frozen=True)
class Row:
    label: str
    ours: int
    paper: int | None = None
    budget: int | None = None

    def __str__(self) -> str:
        beside = f"{self.paper:>12,}{self.ours / self.paper:7.2f}" if self.paper else ""
        return f"  {self.label:28}{self.ours:>12,}{beside}{'  OVER BUDGET' * self.is_over()}"

    def is_over(self) -> bool:
        return self.budget is not None and self.ours > self.budget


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


def measure(machine: Machine, program: Path, curve: str) -> dict[str, int]:
    seed, message = bytes(range(32)), bytes(32)
    requests = [Request(Operation.DERIVE, seed), Request(Operation.SIGN, message=message)]
    derive, sign = machine.ask(program, curve, requests)
    requests += [
        Request(Operation.PARSE, derive.string, sign.string, expected=b"\1"),
        Request(Operation.VERIFY, message=message, expected=b"\1"),
        Request(Operation.AGREE),
    ]
    *_, parse, verify, agree = replies = machine.ask(program, curve, requests)
    if machine in EMULATORS:
        emulated = EMULATORS[machine].ask(program, curve, requests)
        if [(r.string, r.stack) for r in emulated] != [(r.string, r.stack) for r in replies]:
            raise Failure(f"{machine.name}, {curve}: QEMU gave {emulated}, not {replies}")
    flash, ram = sizes(program)
    return {
        "sign, cycles": sign.time,
        "sign, stack": sign.stack,
        # The paper's verification starts from bytes.
        "verify, cycles": parse.time + verify.time,
        "verify, stack": max(parse.stack, verify.stack),
        "code": flash,
        "static RAM": ram,
        "derive a key, cycles": derive.time,
        "derive a key, stack": derive.stack,
        "agree, cycles": agree.time,
        "agree, stack": agree.stack,
    }


def rows(machine: Machine, curve: str, figures: dict[str, int], has_tables: bool) -> list[Row]:
    paper = dict(zip(PAPER_ROWS, PAPER.get((machine, curve), ()), strict=False))
    budgets = {label: STACK_BUDGET for label in figures if label.endswith("stack")}
    budgets |= {label: figure - 1 for label, figure in paper.items()}
    if (machine, curve) in CODE_CEILING:
        budgets["code"] = CODE_CEILING[machine, curve]
    if (machine, curve) in AGREEMENT_BUDGET:
        budgets["agree, cycles"] = AGREEMENT_BUDGET[machine, curve]
    if has_tables:
        paper, budgets = {}, SMALL_TABLES_BUDGET
    return [Row(name, ours, paper.get(name), budgets.get(name)) for name, ours in figures.items()]


def check(machine: Machine, curve: str, full: bool, *features: str) -> str:
    program = build(machine.target, [curve, *features])
    most = None if full or machine in EMULATORS else 2
    EMULATORS.get(machine, machine).ask(program, curve, known_answers(curve, False, most))
    table = rows(machine, curve, measure(machine, program, curve), "small-tables" in features)
    title = ", ".join([machine.name, curve, *features])
    heading = f"{title:30}{'ours':>{max(42 - max(len(title), 30), 5)}}{'paper':>12}{'ratio':>7}"
    report = "\n".join([heading, *map(str, table)])
    if any(row.is_over() for row in table):
        raise Failure(report)
    refuse_machinery(program)
    return report
