"""Compares the working tree's speed with a commit's: `scripts/speed --against COMMIT`."""

import os
import platform
import statistics
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TARGET = Path(os.environ["CARGO_TARGET_DIR"])
MOST = 1.05
SUBJECTS = "gaudry-schost curve25519 kl2519 kl25519 kl2663 bkl251 qcurve1271 x25519".split()
# Load slows a case or the unit, so a cell is the median of its runs. One that looks too slow is
# timed again on both sides, and alone: the two commits' other cases differ, and evict its tables.
FEWEST_RUNS, MOST_RUNS = 3, 7

Runs = dict[str, list[float]]


def checkout(commit: str) -> Path:
    name = subprocess.check_output(
        ["git", "rev-parse", "--short", f"{commit}^{{commit}}"], cwd=ROOT
    )
    tree = TARGET / "against" / name.decode().strip()
    if not (tree / "Cargo.toml").exists():
        tree.mkdir(parents=True, exist_ok=True)
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", tree], input=archive, check=True)
    return tree


def build(tree: Path, target: Path) -> Path:
    command = "cargo build --release -p kummer-benches --no-default-features --features dalek,api"
    arguments = [*command.split(), "--bin", "kummer-benches", "--target-dir", str(target)]
    # A tree without this feature always does what it turns on.
    if "half-size-scalars" in (tree / "crates" / "qdsa" / "Cargo.toml").read_text():
        arguments += ["--features", "qdsa/half-size-scalars"]
    subprocess.run(arguments, cwd=tree, check=True)
    return target / "release" / "kummer-benches"


def measure(program: Path, words: tuple[str, ...], runs: Runs) -> None:
    """Adds to `runs` the ratios of the cases whose labels hold all of `words`."""
    printed = subprocess.run([program, *words], check=True, capture_output=True, text=True).stdout
    (_, unit, *_), *cases = map(str.split, printed.splitlines())
    for label, nanoseconds, *_ in cases:
        runs.setdefault(label, []).append(float(nanoseconds) / float(unit))


def medians(runs: Runs) -> dict[str, float]:
    return {label: statistics.median(ratios) for label, ratios in runs.items()}


def compare(old_tree: Path) -> bool:
    old_program, new_program = build(old_tree, old_tree / "target"), build(ROOT, TARGET)
    old_runs: Runs = {}
    new_runs: Runs = {}
    searches: set[tuple[str, ...]] = {(f"qdsa/{subject}/",) for subject in SUBJECTS}
    for run in range(1, MOST_RUNS + 1):
        for words in sorted(searches):
            measure(old_program, words, old_runs)
            measure(new_program, words, new_runs)
        old, new = medians(old_runs), medians(new_runs)
        slower = [label for label in old if new.get(label, float("inf")) > MOST * old[label]]
        if run >= FEWEST_RUNS:
            searches = {(label,) for label in slower if label in new}
    print(f"{'Ratio to X25519':<44}{'before':>8}{'now':>8}{'now/before':>12}")
    for label, before in old.items():
        now, mark = new.get(label, float("nan")), "  SLOWER" * (label in slower)
        print(f"{label:<44}{before:8.3f}{now:8.3f}{now / before:12.3f}{mark}")
    print(f"{len(old) - len(slower)} of {len(old)} cells are within {MOST - 1:.0%} or faster")
    if platform.machine() == "x86_64" and not any(label.endswith("/avx512") for label in new):
        print("This CPU cannot run the AVX-512 kernels, so they were not compared")
    return not slower


if __name__ == "__main__":
    sys.exit(not compare(checkout(sys.argv[1])))
