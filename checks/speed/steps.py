"""Cycles of the IFMA ladders' steps in llvm-mca's models: `scripts/speed steps [COMMIT]`.

A model is no measurement. It is close for a loop that is bound by throughput, and too low for one
that is bound by latency.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

from against import ROOT, TARGET, checkout

CORES = ("icelake-server", "znver4")
SURFACE, X25519 = "kummer_surface::ladders", "kummer_line::ladders"
# What a kernel's demangled name must match, in lower case.
STEPS = {
    "surface, 128 bits": rf"ifma.*{SURFACE}::multiply<\S*ifma>",
    "surface, one": rf"avx512.*{SURFACE}::(multiply<|multiply as |in_eight_lanes)",
    "surface, two": rf"avx512.*{SURFACE}::(multiply_?two|interleaved)",
    "surface, batch": rf"avx512.*{SURFACE}::one_in_each_lane",
    "curve25519, 128 bits": "kummer_line::kernels::two_lanes::multiply<",
    **{
        f"{line}, {shape}": rf"avx512.*{X25519}::({function})<(\S*avx512, )?\S*::{line},(?! [^>]*>, true>)"
        for line in ("curve25519",)
        for shape, function in (
            ("one", "multiply|one"),
            ("two", "multiply_two|two"),
            ("batch", "in_vector"),
        )
    },
}

Function = list[tuple[int, str]]


def functions(tree: Path) -> dict[str, Function]:
    """The instructions of each function in the two crates that have such ladders."""
    target = TARGET / "steps" / tree.name
    command = ["cargo", "build", "--quiet", "--release", "--no-default-features"]
    environment = {**os.environ, "RUSTFLAGS": "-Csymbol-mangling-version=v0"}
    packages = ["-p", "kummer-surface", "-p", "kummer-line", "--target-dir", str(target)]
    subprocess.run(command + packages, cwd=tree, env=environment, check=True)
    archives = [target / "release" / f"libkummer_{name}.rlib" for name in ("surface", "line")]
    dump = ["llvm-objdump-19", "--disassemble", "--demangle", "--no-show-raw-insn"]
    listing = subprocess.check_output([*dump, *archives], text=True)
    found = {}
    for name, body in re.findall(r"^0+ <(.*)>:\n((?: .*\n)*)", listing, re.MULTILINE):
        lines = re.findall(r"^ *([0-9a-f]+): *\t([^#<\n]*)", body, re.MULTILINE)
        found[name.lower()] = [(int(address, 16), text.strip()) for address, text in lines]
    return found


def step(function: Function) -> list[str]:
    """The shortest of the loops that have the most 52-bit products."""
    loops: list[list[str]] = [[]]
    for end, text in function:
        if jump := re.match(r"j\w+\s+0x([0-9a-f]+)", text):
            loops.append([line for at, line in function if int(jump[1], 16) <= at <= end])
    return max(loops, key=lambda loop: (sum("madd52" in line for line in loop), -len(loop)))


def cycles(loop: list[str], core: str) -> float:
    text = "\n".join(line for line in loop if not line.startswith(("j", "nop")))
    command = ["llvm-mca-19", f"-mcpu={core}", "-iterations=40", "-all-views=0", "-summary-view"]
    report = subprocess.check_output(command, input=text, text=True)
    return int(re.findall(r"Total Cycles: *(\d+)", report)[0]) / 40


def turns_of_ports(loop: list[str]) -> float:
    """A bound for 512-bit code on Ice Lake, where two ports have vectors and one of those has IFMA
    and the shifts. llvm-mca gives it three and two."""
    names = [line.split()[0] for line in loop if line.startswith("vp") and "%zmm" in line]
    work = [name for name in names if not name.startswith(("vpxor", "vpbroadcast"))]
    extra = 2 * work.count("vpmullq")
    on_one = sum(name.startswith(("vpmadd52", "vpmul", "vpsl", "vpsr")) for name in work)
    return max(on_one - work.count("vpmultishiftqb") + extra, (len(work) + extra) / 2)


def model(tree: Path) -> dict[str, list[float]]:
    """Each step's instructions, and its cycles on each core."""
    found, figures = functions(tree), {}
    for name, pattern in STEPS.items():
        loops = [step(body) for title, body in found.items() if re.search(pattern, title)]
        if loop := max(loops, key=len, default=[]):
            figures[name] = [len(loop), *(cycles(loop, core) for core in CORES), turns_of_ports(loop)]
    return figures


def main() -> None:
    before = model(checkout(sys.argv[1])) if len(sys.argv) > 1 else {}
    print(f"| Step | Instructions | {' | '.join(CORES)} | Ice Lake's ports |\n|---|---|---|---|---|")
    for name, figures in model(ROOT).items():
        cells = [f"{figure:.0f}" if figure else "-" for figure in figures]
        for i, old in enumerate(before.get(name, [])):
            cells[i] += f" ({figures[i] / old:.2f})"
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
