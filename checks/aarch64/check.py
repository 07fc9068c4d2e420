"""The checks of scripts/aarch64, which builds the subject and then runs this."""

import os
import re
import struct
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from model import cycles, disassembly, ladder_step
from subject import CURVES, Failure, Subject, linux_files

PRIME_CURVES = tuple(curve for curve in CURVES if curve != "bkl251")
BACKENDS = ("portable", "neon")
SEEDS = (bytes(range(32)), bytes(range(255, 223, -1)))

# Each core's name in LLVM, and its main ID register.
CORES = {
    "neoverse-n1": 0x414FD0C1,
    "neoverse-v1": 0x411FD401,
    "neoverse-v2": 0x410FD4F0,
    "neoverse-n2": 0x410FD490,
    "cortex-a53": 0x410FD034,
    "cortex-a55": 0x412FD050,
    "cortex-a72": 0x410FD083,
}
# LLVM lends the Cortex-A76 an older core's model, though it has the N1's pipeline.
CORTEX_A76 = 0x414FD0B1
# An Apple M1, and another maker's part with the N1's number.
UNKNOWN_CORES = (0x611F0231, 0x480FD0C1)
# They get NEON even where it is slower.
MAY_LEAK = ("cortex-a53", "cortex-a55")
KRYO_SILVERS = (0x51AF8014, 0x517F803C, 0x51DF805E)
CORTEX_A78 = 0x411FD411
TARGETS = {
    "gaudry-schost": {"neoverse-n1": 325, "neoverse-v1": 160, "neoverse-v2": 138},
    "curve25519": {"neoverse-n1": 600, "neoverse-v1": 250, "neoverse-v2": 220},
}


def expect(found: str, expected: str, where: str) -> None:
    if found != expected:
        raise Failure(f"{where} ran on the back end {found}, not {expected}")


def answers(subject: Subject, name: str, cpu: str, expected: str, *arguments: str) -> str:
    with linux_files([CORES.get(cpu)]) as files:
        backend, count = subject.run(cpu, "answers", *arguments, files=files)
    expect(backend, expected, name)
    return f"{name}: {count} cases right, alone and in batches, on the back end {backend}"


def without_cryptography(subject: Subject) -> str:
    """Runs a copy in which every instruction of the extension is undefined, as on such a core."""
    image = bytearray(subject.program.read_bytes())
    (first_header,) = struct.unpack_from("<Q", image, 32)
    offset, base = struct.unpack_from("<QQ", image, first_header + 8)
    for address, text in disassembly(subject.program).items():
        if re.match(r"pmull2?\s+v\d+\.1q|aes|sha1|sha256", text):
            struct.pack_into("<I", image, address - base + offset, 0)
    copy = Subject(subject.program.with_suffix(".no-cryptography"))
    copy.program.write_bytes(image)
    copy.program.chmod(0o755)
    try:
        copy.trace("pclmul", "bkl251", ["agree"], SEEDS[0], by_instruction=False)
    except Failure:
        name = "Cortex-A72 without PMULL"
        chosen = answers(copy, name, "cortex-a72", "portable", "--no-cryptography")
        forced = answers(copy, name, "cortex-a72", "neon", "neon", "--no-cryptography")
        return f"{chosen}\n{forced}"
    raise Failure("PMULL still runs in the copy without it")


def kernels(subject: Subject) -> str:
    return f"Scalar assembly: {subject.run('max', 'kernels')[0]} cases equal to big integers"


def guard(subject: Subject) -> str:
    subject.run("max", "guard")
    return "The guard clears the vector registers, and sets and restores DIT where the CPU has it"


def paths(subject: Subject, backend: str, curves: Sequence[str]) -> str:
    blocks = 0
    for curve in curves:
        operations = ("derive", "agree", "sign", "agree-4", "sign-4")
        first, second = (subject.trace(backend, curve, operations, s, False) for s in SEEDS)
        if first != second:
            common = os.path.commonprefix([first, second])
            raise Failure(f"{backend}, {curve}: a secret steers a branch after {common[-1]:#x}")
        blocks += len(first)
    first, second = (subject.trace(backend, curves[0], ["leak"], s, False) for s in SEEDS)
    if first == second:
        raise Failure(f"{backend}: the planted leak was missed")
    return f"{backend}: 2 keys a curve run the same {blocks:,} blocks; the planted leak was caught"


def choice(subject: Subject, *main_ids: int | None, model: str = "neoverse-n1") -> str:
    """On a system of those cores, of which the last asks. None stands for one that is offline."""
    with linux_files(main_ids) as files:
        return subject.run(f"{model},midr={main_ids[-1]:#x}", "backend", files=files)[0]


def systems(subject: Subject) -> str:
    a53, a55, a72 = (CORES[f"cortex-{name}"] for name in ("a53", "a55", "a72"))
    expected: dict[tuple[int | None, ...], str] = {
        (a53,): "neon",
        (a53, a72): "neon",
        (CORTEX_A78, a55, CORTEX_A78): "neon",
        (None, a72): "neon",
        (CORTEX_A76,): "neon",
        (a72, CORTEX_A78): "pclmul",
        **{(silver, CORTEX_A78): "neon" for silver in KRYO_SILVERS},
        **{(unknown,): "pclmul" for unknown in UNKNOWN_CORES},
    }
    for cores, backend in expected.items():
        expect(choice(subject, *cores), backend, f"the system {[c and hex(c) for c in cores]}")
    expect(choice(subject, None, a72, model="max"), "pclmul", "Armv8.3 with an offline core")
    return f"{len(expected) + 1} systems choose NEON if a core may leak, and else what is faster"


def instructions(subject: Subject, backend: str, curve: str, operation: str) -> list[int]:
    return subject.trace(backend, curve, [operation], SEEDS[0], by_instruction=True)


def steps(subject: Subject) -> str:
    """A core must choose NEON if, and only if, it may leak or NEON wins on both curves."""
    text, bodies = disassembly(subject.program), {}
    lines = ["Modelled cycles for a ladder step; * marks the back end that the core chooses"]
    for curve in TARGETS:
        for backend in BACKENDS:
            step = ladder_step(instructions(subject, backend, curve, "agree"))
            bodies[curve, backend] = [text[address] for address in step]
            lines.append(f"  {curve} on {backend}: {len(step)} instructions")
    lines.append(" " * 14 + "".join(f"{curve:>15}{'neon':>7}{'target':>15}" for curve in TARGETS))
    for core, main_id in CORES.items():
        chosen = "neon" if choice(subject, main_id) == "neon" else "portable"
        found = {key: cycles(body, core) for key, body in bodies.items()}
        wins = all(found[curve, "neon"] < found[curve, "portable"] for curve in TARGETS)
        expect(chosen, BACKENDS[wins or core in MAY_LEAK], f"{core}, whose figures are {found},")
        line = f"  {core:12}"
        for curve, targets in TARGETS.items():
            scalar, neon = (f"{'*' * (b == chosen)}{found[curve, b]}" for b in BACKENDS)
            is_missed = core in targets and found[curve, chosen] > targets[core]
            line += f"{scalar:>15}{neon:>7}{'MISSED ' * is_missed + str(targets.get(core, '')):>15}"
        lines.append(line.rstrip())
    return "\n".join(lines)


def whole_operations(subject: Subject, curve: str) -> str:
    text, cores = disassembly(subject.program), list(CORES)[:3]
    lines = [f"{curve}: thousands of modelled cycles, portable / neon, on {', '.join(cores)}"]
    for operation in ("agree", "sign", "verify", "agree-4"):
        ran = [[text[a] for a in instructions(subject, b, curve, operation)] for b in BACKENDS]
        cells = (" / ".join(f"{cycles(r, core, 1) / 1000:.0f}" for r in ran) for core in cores)
        lines.append(f"  {operation:8}" + "".join(f"{cell:>14}" for cell in cells))
    return "\n".join(lines)


def jobs(subject: Subject, full: bool) -> Iterator[Callable[[], str]]:
    yield partial(answers, subject, "Neoverse N1", "neoverse-n1", "neon")
    yield partial(without_cryptography, subject)
    yield partial(answers, subject, "An unknown core", "max", "pclmul")
    yield partial(kernels, subject)
    yield partial(guard, subject)
    yield partial(systems, subject)
    for backend in BACKENDS:
        yield partial(paths, subject, backend, PRIME_CURVES)
    yield partial(steps, subject)
    for curve in PRIME_CURVES * full:
        yield partial(whole_operations, subject, curve)


def attempt(job: Callable[[], str]) -> bool:
    try:
        print(job(), flush=True)
    except Failure as failure:
        print(f"FAILED: {failure}", flush=True)
        return False
    return True


if __name__ == "__main__":
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(pool.map(attempt, jobs(Subject(Path(sys.argv[1])), "--full" in sys.argv)))
    sys.exit(0 if all(passed) else f"{passed.count(False)} checks failed")
