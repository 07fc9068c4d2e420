"""Plants faults in a copy of the vector kernels, and fails unless the tests catch each one.

All of them go into one build, in which the environment picks the one that acts.
"""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

SWITCH = """
#[doc(hidden)]
pub fn planted<T>(name: &str, right: T, wrong: T) -> T {
    extern crate std;
    static CHOSEN: std::sync::OnceLock<std::string::String> = std::sync::OnceLock::new();
    if CHOSEN.get_or_init(|| std::env::var("PLANTED").unwrap()) == name { wrong } else { right }
}
"""

# A test program, and the filter that picks its tests.
Test = tuple[str, str]


@dataclass(frozen=True)
class Fault:
    name: str
    file: str
    right: str
    wrong: str
    caught_by: Test
    # For a fault that only rare inputs meet: tests that run its code, and see nothing.
    missed_by: Test | None = None


FAULTS = [
    Fault(
        "lane order in the surface's ladder",
        "kummer-surface/src/kernels/eight_lanes.rs",
        "[2, 3, 0, 1, 6, 7, 4, 5]",
        "[2, 3, 0, 1, 4, 5, 6, 7]",
        ("known_answers", "agreements::gaudry_schost"),
    ),
    Fault(
        "lane order in the surface's 128-bit ladder",
        "kummer-surface/src/kernels/two_lanes.rs",
        "[1, 0, 0, 0, 0, 0, 0, 0]",
        "[0, 1, 0, 0, 0, 0, 0, 0]",
        ("known_answers", "agreements::gaudry_schost"),
    ),
    Fault(
        "lane order in Curve25519's 128-bit ladder",
        "kummer-line/src/kernels/two_lanes.rs",
        "0b10",
        "0b01",
        ("known_answers", "agreements::curve25519"),
    ),
    Fault(
        "lane order in the prime lines' ladder",
        "kummer-line/src/kernels/eight_lanes.rs",
        "[0, 1, 2, 5, 2, 5, 6, 7]",
        "[0, 1, 2, 5, 5, 2, 6, 7]",
        ("known_answers", "agreements::kl2519"),
    ),
    Fault(
        "lane order in the two-dimensional chain",
        "kummer-line/src/qcurve/djb/eight_lanes.rs",
        "[0, 1, 3, 2, 5, 4, 6, 7]",
        "[0, 1, 3, 2, 4, 5, 6, 7]",
        ("known_answers", "agreements::qcurve1271"),
    ),
    Fault(
        "lane order in the binary line's ladder",
        "binary-kummer/src/kernels/four_lanes.rs",
        "[None, None, Some(3), Some(2)]",
        "[None, None, Some(2), Some(3)]",
        ("known_answers", "agreements::bkl251"),
    ),
    Fault(
        "wrap factor",
        "kummer-field/src/fields/pseudo_mersenne/products52.rs",
        "a[0].constant(Self::WRAP)",
        "a[0].constant(Self::WRAP + 1)",
        ("known_answers", "agreements::curve25519"),
    ),
    Fault(
        "carry that random inputs do not produce",
        "kummer-field/src/fields/fp127/lanes.rs",
        "products52::square(self, Plain).carry()",
        "{ let mut x = products52::square(self, Plain).carry();"
        " x.0[1] = x.0[1].low_bits(43); x }",
        ("arithmetic", "fp127::proof_of_every_operation"),
        missed_by=("known_answers", "gaudry_schost"),
    ),
]


def planted_sources() -> dict[Path, str]:
    library = Path("crates/kummer-field/src/lib.rs")
    sources = {library: (ROOT / library).read_text() + SWITCH}
    for fault in FAULTS:
        path = Path("crates", fault.file)
        text = sources.get(path) or (ROOT / path).read_text()
        if text.count(fault.right) != 1:
            sys.exit(f"{path} does not have `{fault.right}` exactly once")
        owner = "crate" if fault.file.startswith("kummer-field/") else "kummer_field"
        switch = f'{owner}::planted("{fault.name}", {fault.right}, {fault.wrong})'
        sources[path] = text.replace(fault.right, switch)
    return sources


def not_source(folder: str, names: list[str]) -> list[str]:
    """The copy itself is in Cargo's folder, which may be in the checkout under any name."""
    output = Path(os.environ["CARGO_TARGET_DIR"]).resolve()
    return [n for n in names if n in ("target", ".git") or Path(folder, n).resolve() == output]


def copy_tree(tree: Path) -> None:
    """A file that is as it was in the last run keeps its time, and so is not compiled again."""
    last = {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in tree.rglob("*.rs")}
    shutil.rmtree(tree, ignore_errors=True)
    shutil.copytree(ROOT, tree, ignore=not_source)
    for path, text in planted_sources().items():
        (tree / path).write_text(text)
    for path in tree.rglob("*.rs"):
        contents, time = last.get(path, (None, 0))
        if path.read_bytes() == contents:
            os.utime(path, ns=(time, time))
        else:
            path.touch()


def build(tree: Path, target: Path) -> dict[str, str]:
    """The paths of the test programs, by name."""
    command = ["cargo", "test", "--quiet", "--locked", "--no-run", "--target-dir", str(target)]
    command += ["--message-format=json-render-diagnostics", "--workspace"]
    for program in sorted({fault.caught_by[0] for fault in FAULTS}):
        command += ["--test", program]
    output = subprocess.run(command, cwd=tree, check=True, stdout=subprocess.PIPE).stdout
    built = (json.loads(line) for line in output.splitlines())
    return {each["target"]["name"]: each["executable"] for each in built if each.get("executable")}


def passes(programs: dict[str, str], test: Test, planted: str) -> bool:
    environment = {**os.environ, "PLANTED": planted}
    command = [programs[test[0]], test[1]]
    run = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if "running 0 tests" in run.stdout or "test result:" not in run.stdout:
        sys.exit(f"{' '.join(test)} gave no verdict:\n{run.stdout}{run.stderr}")
    return run.returncode == 0


def main(output: Path) -> None:
    copy_tree(output / "tree")
    programs = build(output / "tree", output / "target")
    for fault in FAULTS:
        catcher = " ".join(fault.caught_by)
        if not passes(programs, fault.caught_by, "nothing"):
            sys.exit(f"{catcher} fails with no fault planted")
        if passes(programs, fault.caught_by, fault.name):
            sys.exit(f"not caught: a wrong {fault.name}")
        if fault.missed_by and not passes(programs, fault.missed_by, fault.name):
            sys.exit(f"not rare after all: the {fault.name}")
        print(f"   {fault.name}: caught by {catcher}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
