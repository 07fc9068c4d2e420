"""Compares the working tree's speed with a commit's: `scripts/speed --against COMMIT`."""

import shutil
import subprocess
import sys
from pathlib import Path

import loops

ROOT = Path(__file__).resolve().parents[2]
MOST = 1.05
SUBJECTS = "gaudry-schost curve25519 kl2519 kl25519 kl2663 bkl251 qcurve1271 x25519".split()
# Load only ever slows a case, so one that looks too slow is timed again, on both sides.
MOST_RUNS = 4

Times = dict[str, float]


def checkout(commit: str) -> Path:
    name = subprocess.check_output(
        ["git", "rev-parse", "--short", f"{commit}^{{commit}}"], cwd=ROOT
    )
    tree = ROOT / "target" / "against" / name.decode().strip()
    if not (tree / "Cargo.toml").exists():
        tree.mkdir(parents=True, exist_ok=True)
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", tree], input=archive, check=True)
    return tree


def build(tree: Path) -> Path:
    command = "cargo build --release -p kummer-benches --no-default-features --features dalek,api"
    target = tree / "target"
    arguments = [*command.split(), "--bin", "kummer-benches", "--target-dir", str(target)]
    subprocess.run(arguments, cwd=tree, check=True)
    return target / "release" / "kummer-benches"


def measure(program: Path, word: str, least: Times) -> None:
    """Lowers `least` to the ratios of the cases whose labels hold `word`."""
    printed = subprocess.run([program, word], check=True, capture_output=True, text=True).stdout
    (_, unit, *_), *cases = map(str.split, printed.splitlines())
    for label, nanoseconds, *_ in cases:
        least[label] = min(least.get(label, float("inf")), float(nanoseconds) / float(unit))


def compare(old_program: Path, new_program: Path) -> bool:
    old: Times = {}
    new: Times = {}
    words = [f"qdsa/{subject}/" for subject in SUBJECTS]
    for _ in range(MOST_RUNS):
        for word in words:
            measure(old_program, word, old)
            measure(new_program, word, new)
        slower = [label for label in old if new.get(label, float("inf")) > MOST * old[label]]
        words = [label for label in slower if label in new]
    print(f"{'Ratio to X25519':<44}{'before':>8}{'now':>8}{'now/before':>12}")
    for label, before in old.items():
        now, mark = new.get(label, float("nan")), "  SLOWER" * (label in slower)
        print(f"{label:<44}{before:8.3f}{now:8.3f}{now / before:12.3f}{mark}")
    print(f"{len(old) - len(slower)} of {len(old)} cells are within {MOST - 1:.0%} or faster")
    is_held = not slower
    if not any(label.endswith("/avx512") for label in new):
        mca = shutil.which("llvm-mca-19") or shutil.which("llvm-mca")
        if mca is None or shutil.which("objdump") is None:
            sys.exit("this CPU lacks AVX-512: install binutils and llvm-mca 19 to model its loops")
        is_held &= loops.compare(old_program, new_program, mca, MOST)
    return is_held


if __name__ == "__main__":
    sys.exit(not compare(build(checkout(sys.argv[1])), build(ROOT)))
