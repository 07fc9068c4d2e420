"""Holds each operation's speed on AVX-512 to another tree's, on a CPU that cannot run it.

Bochs gives the instructions that run, and llvm-mca their cycles, as if no cache missed and no
branch were mispredicted.
"""

import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from bochs import ROOT, build, disassembly, image, output

MODELS = ("znver4", "icelake-server")
# A shorter stretch would be modelled mostly as the filling and draining of the pipeline.
SHORTEST = 300
TURNS = 6

Stretch = tuple[int, ...]
Figures = dict[str, list[float]]


def stretches(trace: Sequence[int], instructions: dict[int, str]) -> Counter[Stretch]:
    """The trace, cut where a loop turns, so that most pieces recur and are modelled once."""
    pieces: Counter[Stretch] = Counter()
    start = 0
    for time in range(SHORTEST, len(trace)):
        is_due = time - start >= SHORTEST and trace[time] < trace[time - 1]
        if is_due and instructions[trace[time - 1]].startswith("j"):
            pieces[tuple(trace[start:time])] += 1
            start = time
    pieces[tuple(trace[start:])] += 1
    return pieces


def cells(program: Path) -> Iterator[tuple[str, int, Sequence[int]]]:
    """Each cell's label, its number of items, and the addresses that it runs."""
    (lines, trace), start = output(program, image(program)), 0
    for _, label, items, end in (line.split() for line in lines if line.startswith("cell")):
        yield label, int(items), trace[start : int(end)]
        start = int(end)


def cycles(
    pieces: list[Stretch], instructions: dict[int, str], model: str, turns: int
) -> list[float]:
    """For one turn of each piece. llvm-mca has no model of calls, jumps or string instructions."""
    skipped = re.compile(r"j|call|ret|rep|std|cld|nop|cs nop|data16|xchg|notrack")
    source = []
    for piece in pieces:
        kept = (instructions[at] for at in piece if not skipped.match(instructions[at]))
        source += ["# LLVM-MCA-BEGIN", "nop", *kept, "# LLVM-MCA-END"]
    options = (f"-mcpu={model}", f"-iterations={turns}", "-all-views=0", "-summary-view")
    report = subprocess.check_output(["llvm-mca-19", *options], input="\n".join(source), text=True)
    return [int(total) / turns for total in re.findall(r"Total Cycles: +(\d+)", report)]


def figures(program: Path) -> Figures:
    """Per item: instructions, and cycles on each model. They are kept beside the program."""
    kept = program.with_suffix(".json")
    if not kept.exists() or kept.stat().st_mtime < program.stat().st_mtime:
        instructions = disassembly(program)
        runs = {name: (n, stretches(trace, instructions)) for name, n, trace in cells(program)}
        recurs = {piece for _, run in runs.values() for piece in run if run[piece] > 1}
        others = {piece for _, run in runs.values() for piece in run} - recurs
        costs = {piece: [float(len(piece))] for piece in recurs | others}
        for model in MODELS:
            for pieces, turns in ((list(recurs), TURNS), (list(others), 1)):
                modelled = cycles(pieces, instructions, model, turns)
                for piece, cost in zip(pieces, modelled, strict=True):
                    costs[piece].append(cost)
        totals = {
            name: [sum(costs[p][i] * run[p] for p in run) / n for i in range(1 + len(MODELS))]
            for name, (n, run) in runs.items()
        }
        kept.write_text(json.dumps(totals))
    result: Figures = json.loads(kept.read_text())
    return result


def subject(tree: Path) -> Path:
    """The first release has no prepared keys, and always uses half-size scalars."""
    has_features = "half-size-scalars" in (tree / "crates/qdsa/Cargo.toml").read_text()
    return build(tree, *(("prepared", "qdsa/half-size-scalars") if has_features else ()))


def compare(old: Figures, new: Figures, most: float) -> bool:
    """Prints each cell's figures. One is slower if its instructions and a model both say so."""
    print("\nAVX-512 with half-size scalars, modelled: now, and now over before")
    print(" " * 36 + "".join(f"{name:>16}" for name in ("instructions", *MODELS)))
    slower = 0
    for label, now in new.items():
        ratios = [b / a for a, b in zip(old.get(label, now), now, strict=True)]
        is_slower = ratios[0] > most and max(ratios[1:]) > most
        slower += is_slower
        shown = [f"{ratio:6.3f}" if label in old else "   new" for ratio in ratios]
        row = "".join(f"{figure:9.0f} {ratio}" for figure, ratio in zip(now, shown, strict=True))
        print(f"{label:<36}{row}{'  SLOWER' * is_slower}")
    held = len(old.keys() & new.keys()) - slower
    print(f"{held} of {len(old)} modelled cells are within {most - 1:.0%} or faster")
    return held == len(old)


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        before, after = pool.map(figures, [subject(Path(sys.argv[1])), subject(ROOT)])
    sys.exit(not compare(before, after, float(sys.argv[2])))
