"""Cycles by llvm-mca's models, for the instructions that really ran."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from subject import Failure, output

# Every ladder has about this many steps.
STEPS = range(240, 270)
ITERATIONS = 20


@cache
def disassembly(program: Path) -> dict[int, str]:
    """Each instruction in a form that llvm-mca reads. Calls, which it cannot model, are jumps."""
    listing = output("llvm-objdump-19", "--disassemble", "--no-show-raw-insn", program)
    instructions = {}
    for address, text in re.findall(r"^ *([0-9a-f]+): *\t(.*)$", listing, re.MULTILINE):
        text = re.sub(r"0x[0-9a-f]+ <.*", ".", text)
        instructions[int(address, 16)] = re.sub(r"^(bl|blr|br|ret)\b.*", "b .", text)
    return instructions


def ladder_step(trace: Sequence[int]) -> Sequence[int]:
    """One turn, from the middle, of the longest loop that turns once for each bit of a scalar."""
    counts = Counter(trace)
    turns: dict[int, list[int]] = {a: [] for a, count in counts.items() if count in STEPS}
    for time, address in enumerate(trace):
        if address in turns:
            turns[address].append(time)
    if not turns:
        raise Failure("no ladder ran")
    # The first to run is the head of its loop. Other code may run as often, but not as regularly.
    regular = [t for t in turns.values() if t[101] - t[100] == t[102] - t[101] == t[103] - t[102]]
    times = max(regular, key=lambda times: times[101] - times[100])
    return trace[times[100] : times[101]]


def cycles(instructions: Sequence[str], core: str, iterations: int = ITERATIONS) -> int:
    """For one pass over the instructions, on the core of that name in LLVM."""
    options = (f"-mcpu={core}", "-mattr=+aes,+lse", f"-iterations={iterations}", "-all-views=0")
    command = ("llvm-mca-19", "-mtriple=aarch64", *options, "-summary-view")
    report = output(*command, given="\n".join(instructions))
    return round(int(re.findall(r"Total Cycles: *(\d+)", report)[0]) / iterations)
