"""Cycles of the IFMA ladders' steps in llvm-mca's model of Ice Lake: `scripts/speed steps`.

A model is no measurement. It is close for a loop that is bound by throughput, and too low for one
that is bound by latency.
"""

import os
import re
import subprocess

from against import ROOT, TARGET

SURFACE, LINE = "kummer_surface::ladders::", "kummer_line::ladders::"
# What a kernel's demangled name must match, in lower case. The wide ones have two forms.
STEPS = {
    "The surface, 128 bits": rf"ifma::.*{SURFACE}multiply<\S*ifma>",
    "The surface, one ladder": f"{SURFACE}in_eight_lanes",
    "The surface, two": f"{SURFACE}interleaved",
    "The surface, eight": f"avx512::.*{SURFACE}one_in_each_lane",
    "Curve25519, 128 bits": "kummer_line::kernels::two_lanes::multiply<",
    "Curve25519, one ladder": rf"{LINE}multiply<\S*avx512, \S*::curve25519,.*false>::",
    "Curve25519, two": rf"{LINE}multiply_two<\S*avx512, \S*::curve25519,",
    "Curve25519, eight": rf"{LINE}in_vector<\S*::curve25519,.*zmm, false>::",
}

Function = list[tuple[int, str]]


def functions() -> dict[str, Function]:
    """The instructions of each function in the two crates that have such ladders."""
    target = TARGET / "steps"
    command = ["cargo", "build", "--quiet", "--release", "--no-default-features"]
    environment = {**os.environ, "RUSTFLAGS": "-Csymbol-mangling-version=v0"}
    packages = ["-p", "kummer-surface", "-p", "kummer-line", "--target-dir", str(target)]
    subprocess.run(command + packages, cwd=ROOT, env=environment, check=True)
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


def cycles(loop: list[str]) -> float:
    text = "\n".join(line for line in loop if not line.startswith(("j", "nop")))
    command = [
        "llvm-mca-19",
        "-mcpu=icelake-server",
        "-iterations=40",
        "-all-views=0",
        "-summary-view",
    ]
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


def main() -> None:
    found = functions()
    print("| Step | Instructions | Cycles in `llvm-mca` | Turns of the busiest port |")
    print("|---|---|---|---|")
    for name, pattern in STEPS.items():
        loops = [step(body) for title, body in found.items() if re.search(pattern, title)]
        loops = [loop for loop in loops if sum("madd52" in line for line in loop) > 40]
        # The form for Intel has the fewest 64-bit products.
        intel, *others = sorted(loops, key=lambda loop: sum("vpmullq" in line for line in loop))
        cells = []
        for measure in (len, cycles, turns_of_ports):
            figure = measure(intel)
            ratios = "".join(f" ({figure / measure(other):.2f})" for other in others)
            cells.append(f"{figure:.0f}{ratios}" if figure else "-")
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
