"""Signing, batches and a file of 1 GiB, beside a commit's: `scripts/speed gains COMMIT`.

It builds one program on both trees, so it also times what that commit's benchmark has no case for.
"""

import shutil
import subprocess
import sys
from pathlib import Path

from against import ROOT, TARGET, checkout

RUNS = 3
MANIFEST = """\
[package]
name = "gains"
edition = "2024"

[[bin]]
name = "gains"
path = "{source}"

[dependencies]
qdsa.path = "{tree}/crates/qdsa"

[workspace]
"""


def build(tree: Path, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    source = Path(__file__).resolve().with_suffix(".rs")
    (folder / "Cargo.toml").write_text(MANIFEST.format(source=source, tree=tree))
    shutil.copy(tree / "Cargo.lock", folder)
    subprocess.run(["cargo", "build", "--release", "--target-dir", "."], cwd=folder, check=True)
    return folder / "release" / "gains"


def compare(old_tree: Path) -> None:
    folder = TARGET / "gains"
    programs = [build(old_tree, folder / old_tree.name), build(ROOT, folder / "now")]
    message = folder / "message"
    with message.open("wb") as file:
        file.truncate(1 << 30)
    least: list[dict[str, float]] = [{}, {}]
    try:
        for _ in range(RUNS):
            for program, times in zip(programs, least, strict=True):
                for line in subprocess.check_output([program, message], text=True).splitlines():
                    label, time = line.split()
                    times[label] = min(float(time), times.get(label, float("inf")))
    finally:
        message.unlink()
    print(f"{'Microseconds':<32}{'before':>14}{'now':>14}{'now/before':>12}")
    for label, before in least[0].items():
        now = least[1][label]
        print(f"{label:<32}{before / 1000:14.2f}{now / 1000:14.2f}{now / before:12.3f}")


if __name__ == "__main__":
    compare(checkout(sys.argv[1]))
