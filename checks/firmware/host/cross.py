"""The checks of scripts/cross, which prepares the tools and then runs this."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import paths
from answers import known_answers
from jobs import Job, run_all
from probe import (
    BUILD,
    CORTEX_M4,
    CURVES,
    HOST,
    ROOT,
    Failure,
    Machine,
    Operation,
    Request,
    build,
    tool,
)

BACKENDS = ("portable", "pclmul", "neon", "mulx", "avx2", "ifma", "avx512")


def linker(debian: str, loader: str, program: str = "rust-lld") -> list[str]:
    """The flags that link with Debian's C library for another architecture, and no C compiler."""
    lib = f"/usr/{debian}/lib"
    objects = [f"{lib}/{name}.o" for name in ("Scrt1", "crti", "crtn")]
    flags = [f"-Clink-arg={a}" for a in (*objects, f"--dynamic-linker={loader}", f"-L{lib}")]
    return [f"-Clinker={program}", *flags]


def linux(name: str, target: str, qemu: str, debian: str) -> Machine:
    return Machine(name, target, (qemu, "-L", f"/usr/{debian}"))


def x86(cpu: str) -> Machine:
    return Machine(cpu, "x86_64-unknown-linux-gnu", ("qemu-x86_64", "-cpu", cpu))


AARCH64 = linux("AArch64", "aarch64-unknown-linux-gnu", "qemu-aarch64", "aarch64-linux-gnu")
I686 = linux("i686", "i686-unknown-linux-gnu", "qemu-i386", "i686-linux-gnu")
POWERPC64 = linux("PowerPC64", "powerpc64-unknown-linux-gnu", "qemu-ppc64", "powerpc64-linux-gnu")
POWERPC = linux("PowerPC", "powerpc-unknown-linux-gnu", "qemu-ppc", "powerpc-linux-gnu")
WASM32 = Machine("wasm32", "wasm32-unknown-unknown", ("node", str(HOST / "run_wasm.mjs")))
RISCV32 = Machine("RV32IMC", "riscv32imc-unknown-none-elf", ("qemu-riscv32",))
RISCV64 = Machine("RV64GC", "riscv64gc-unknown-none-elf", ("qemu-riscv64",))

LINK = {
    AARCH64: linker("aarch64-linux-gnu", "/lib/ld-linux-aarch64.so.1"),
    I686: linker("i686-linux-gnu", "/lib/ld-linux.so.2"),
    POWERPC64: linker("powerpc64-linux-gnu", "/lib64/ld64.so.1", "powerpc64-linux-gnu-ld"),
    POWERPC: linker("powerpc-linux-gnu", "/lib/ld.so.1"),
}


def probe_for(machine: Machine, level: str, **profile: str) -> Path:
    # The tables do not fit the probe's flash.
    features = [*CURVES, "extras", *([] if machine is CORTEX_M4 else ["tables"])]
    return build(machine.target, features, level, LINK.get(machine, []), **profile)


def check(backends: dict[Machine, str], full: bool) -> str:
    """Machines that share a target, each with the back end that it must choose."""
    first, reports = next(iter(backends)), []
    if first.target.startswith("x86_64") and not full:
        # Inlined and optimised, the vector kernels take minutes to compile.
        program = probe_for(first, "1", lto="off", debug_assertions="true")
    else:
        program = probe_for(first, "3" if full else "s")
    for machine, backend in backends.items():
        [reply] = machine.ask(program, CURVES[0], [Request(Operation.BACKEND)])
        if (chosen := BACKENDS[reply.string[0]]) != backend:
            raise Failure(f"{machine.name} chose the back end {chosen}, not {backend}")
        count = sum(len(machine.ask(program, c, known_answers(c, extras=True))) for c in CURVES)
        reports.append(f"{machine.name}: {count:,} right answers on the back end {backend}")
    return "\n".join(reports)


def check_paths(machine: Machine, level: str, keys: int) -> str:
    return paths.check(machine, probe_for(machine, level), level, keys)


def check_soft_float() -> str:
    target = "x86_64-unknown-none"
    # In the checks' workspace, the library would get the features of every member.
    library = ("--manifest-path", ROOT / "Cargo.toml", "--package", "qdsa", "--no-default-features")
    options = ("--release", "--config", "profile.release.opt-level='s'", "--target", target)
    tool("cargo", "build", "--locked", *library, *options, "--target-dir", BUILD / target)
    return f"{target}: builds"


def answer_jobs(full: bool) -> Iterator[Job]:
    older = {"Nehalem": "portable", "Westmere": "pclmul", "Haswell": "avx2"}
    # The instructions are there, but the system does not save the vector registers.
    older |= {"Haswell,-xsave": "pclmul", "Broadwell,-xsave": "mulx"}
    yield partial(check, {x86(cpu): backend for cpu, backend in older.items()}, full)
    yield partial(check, {AARCH64: "pclmul"}, full)
    for machine in (CORTEX_M4, I686, POWERPC64, WASM32, *[RISCV32, RISCV64, POWERPC] * full):
        yield partial(check, {machine: "portable"}, full)
    yield check_soft_float


def constant_time_jobs(full: bool) -> Iterator[Job]:
    for level in ("s", "3") if full else ("s",):
        for machine in (AARCH64, CORTEX_M4, *[RISCV32, RISCV64, I686] * full):
            yield partial(check_paths, machine, level, 3 if full else 2)


if __name__ == "__main__":
    chosen = constant_time_jobs if "--constant-time" in sys.argv else answer_jobs
    run_all(chosen("--full" in sys.argv))
