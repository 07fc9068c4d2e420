"""Holds the AVX-512 loops of one program to another's, on a CPU that cannot run them.

Names change with the code, so a loop is known by the multiplications that it runs, those of the
functions that it calls included. Figures are llvm-mca's model of the loop's longest path.
"""

import re
import subprocess
from collections import defaultdict
from pathlib import Path

MULTIPLIERS = ("vpmadd52", "vpclmul")
MODELS = ("znver4", "icelake-server")
ITERATIONS = 20
# Fewer wide multiplications than this are set-up, or a lone product.
FEWEST = 16

Function = list[tuple[int, str]]
Signature = tuple[int, ...]


def disassemble(program: Path) -> dict[int, Function]:
    text = subprocess.check_output(["objdump", "-d", "--no-show-raw-insn", program], text=True)
    line = re.compile(r"^ *([0-9a-f]+):\t([^#<\n]*)", re.MULTILINE)
    bodies = ([(int(at, 16), op.strip()) for at, op in line.findall(f)] for f in text.split("\n\n"))
    return {body[0][0]: body for body in bodies if body}


def target(instruction: str, kind: str) -> int | None:
    found = re.fullmatch(rf"{kind}\s+([0-9a-f]+)", instruction)
    return int(found[1], 16) if found else None


def straight(body: Function, functions: dict[int, Function], depth: int = 0) -> list[str]:
    """The longest forward path, with vector callees in place of their calls, and without jumps."""
    paths: dict[int, list[str]] = {}
    path: list[str] = []
    for at, instruction in reversed(body):
        if re.match("jmp|ret|ud2", instruction):
            path = []
        path = max(path, paths.get(target(instruction, r"j\w+") or 0, []), key=len)
        callee = functions.get(target(instruction, "call") or 0, [])
        if depth < 3 and any("zmm" in called for _, called in callee):
            path = straight(callee, functions, depth + 1) + path
        elif not re.match(r"j|call|ret|nop|cs nop|data16|xchg +%ax|int3|ud2", instruction):
            path = [instruction, *path]
        paths[at] = path
    return path


def signature(instructions: list[str]) -> Signature:
    wide = [instruction for instruction in instructions if "zmm" in instruction]
    return tuple(sum(op.startswith(kind) for op in wide) for kind in MULTIPLIERS)


def comes_round(span: Function) -> bool:
    """Whether the first instruction leads to the last. A cold path that jumps back is no loop."""
    reached, falls = {span[0][0]}, False
    for at, op in span:
        is_reached = falls or at in reached
        if is_reached and (to := target(op, r"j\w+")):
            reached.add(to)
        falls = is_reached and not re.match("jmp|ret|ud2", op)
    return is_reached


def hot_loops(program: Path) -> dict[Signature, list[list[str]]]:
    """The innermost loops that multiply, shortest first among those of one signature."""
    functions = disassemble(program)
    found: dict[Signature, list[list[str]]] = defaultdict(list)
    for body in functions.values():
        jumps = ((target(op, r"j\w+"), at) for at, op in body)
        spans = [(start, end) for start, end in jumps if start and body[0][0] <= start < end]
        taken: list[tuple[int, int]] = []
        for start, end in sorted(spans, key=lambda span: span[1] - span[0]):
            span = [line for line in body if start <= line[0] <= end]
            loop = straight(span, functions) if span and comes_round(span) else []
            if sum(signature(loop)) >= FEWEST and all(b < start or end < a for a, b in taken):
                taken.append((start, end))
                found[signature(loop)].append(loop)
    return {key: sorted(group, key=len) for key, group in found.items()}


def figures(loop: list[str], mca: str) -> list[float]:
    """Its instructions, and its cycles on each model."""
    result = [float(len(loop))]
    for model in MODELS:
        command = [
            mca,
            f"-mcpu={model}",
            f"-iterations={ITERATIONS}",
            "-all-views=0",
            "-summary-view",
        ]
        report = subprocess.check_output(command, input="\n".join(loop), text=True)
        result.append(int(re.findall(r"Total Cycles: +(\d+)", report)[0]) / ITERATIONS)
    return result


def compare(old_program: Path, new_program: Path, mca: str, most: float) -> bool:
    """Prints each loop's figures. One is slower if its instructions and a model both say so."""
    old, new = hot_loops(old_program), hot_loops(new_program)
    assert old and new, "no AVX-512 loop was found"
    print("\nAVX-512 loops, modelled: before and now")
    print("".join(f"{name:>16}" for name in ("/".join(MULTIPLIERS), "instructions", *MODELS)))
    is_held = True
    for key in sorted(old.keys() | new.keys()):
        olds, news = old.get(key, []), new.get(key, [])
        for index in range(max(len(olds), len(news))):
            sides = [group[min(index, len(group) - 1)] if group else None for group in (olds, news)]
            before, now = (figures(loop, mca) if loop else [0.0] * 3 for loop in sides)
            count, *models = (b > most * a for a, b in zip(before, now, strict=True))
            verdict = (
                "new" if not olds else "gone" if not news else "SLOWER" * (count and any(models))
            )
            is_held &= verdict != "SLOWER"
            cells = "".join(f"{a:10.0f}{b:6.0f}" for a, b in zip(before, now, strict=True))
            print(f"{'/'.join(map(str, key)):>16}{cells}  {verdict}")
    return is_held
