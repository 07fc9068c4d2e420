"""No function may take an argument on the stack of a large AVR, where LLVM would misread it.

A call on a chip with over 128 KiB of flash pushes three bytes, and LLVM allows for two. Arguments
go on the stack once they pass 18 bytes. LLVM's own account of each frame tells where that happens.
"""

import os
import re
import subprocess
from dataclasses import dataclass

from probe import AVR_ENVIRONMENT, BUILD, FIRMWARE, Failure, tool

PLANTED = "whole_api::planted"
# Routines for 128-bit integers, which come compiled and so give no account.
WIDE_ROUTINE = re.compile(r"__\w+ti[34]")
# The program is too large for any chip.
ROOM = "-Clink-arg=-Wl,--defsym=__TEXT_REGION_LENGTH__=8M,--defsym=__DATA_REGION_LENGTH__=0xFE00"
FOLDER = BUILD / "arguments"
REFUSED = ("fp128", "montgomery-friendly", "small-prime")
# Nothing is inlined unless it must be, so each function meets the optimiser with its own arguments.
NO_INLINING = tuple(f"-Cllvm-args=-{kind}-threshold=-100000" for kind in ("inline", "inlinehint"))


@dataclass(frozen=True)
class Build:
    level: str
    lto: str
    inlines: bool = True
    has_checks: bool = False

    def __str__(self) -> str:
        more = ", no inlining" * (not self.inlines) + ", debug checks" * self.has_checks
        return f"opt-level {self.level}, LTO {self.lto}{more}"

    def run(self, *features: str, cpu: str = "atmega2560") -> subprocess.CompletedProcess[str]:
        flags = [f"-Ctarget-cpu={cpu}", "-Cremark=stack-frame-layout", ROOM]
        flags += () if self.inlines else NO_INLINING
        # No smaller chip has room for it.
        flags += () if cpu == "atmega2560" else ["-Clinker=true"]
        # Else the names of source files overflow the RAM.
        flags += ["-Zlocation-detail=none"] if self.level == "0" else ()
        profile = {
            "OPT_LEVEL": self.level,
            "LTO": self.lto,
            "CODEGEN_UNITS": "1" if self.lto == "fat" else "16",
            "DEBUG_ASSERTIONS": str(self.has_checks).lower(),
            "OVERFLOW_CHECKS": str(self.has_checks).lower(),
        }
        settings = {f"CARGO_PROFILE_FIRMWARE_{key}": value for key, value in profile.items()}
        command = ["cargo", "build", "--locked", "--profile", "firmware", "--package", "whole-api"]
        command += ["--target", "avr-none"]
        if self.level == "0":
            # Without link-time optimisation, only its own build gives an account of `core`.
            command.append("-Zbuild-std=core")
            settings["RUSTC_BOOTSTRAP"] = "1"
        return subprocess.run(
            [*command, "--target-dir", FOLDER, "--features", ",".join(features)],
            cwd=FIRMWARE,
            env=os.environ | AVR_ENVIRONMENT | settings | {"RUSTFLAGS": " ".join(flags)},
            capture_output=True,
            text=True,
            check=False,
        )


# Level 0 has every function as it is declared. Level 3 and link-time optimisation also pass by
# value what is declared as a reference.
SHORT = (Build("0", "off", has_checks=True), Build("3", "fat", inlines=False), Build("s", "fat"))
LONG = (
    *(Build(level, lto) for level in "123sz" for lto in ("off", "fat")),
    *(Build(level, "fat", inlines=False, has_checks=True) for level in "3sz"),
    Build("s", "thin"),
)


def builds(full: bool) -> list[Build]:
    return list(dict.fromkeys(SHORT + LONG * full))


def errors(done: subprocess.CompletedProcess[str]) -> str:
    return "\n".join(re.findall(r"^error.*(?:\n .*)*", done.stderr, re.MULTILINE))


def check(build: Build) -> str:
    done = build.run()
    if done.returncode:
        raise Failure(f"{build}: {errors(done)}")
    symbols = tool("nm", "--just-symbols", FOLDER / "avr-none/firmware/whole-api.elf").split()
    linked = set(symbols)
    accounts = re.findall(r"Function: (\S+)((?:\n +Offset.*)*)", done.stderr)
    frames = [(name, slots) for name, slots in accounts if name in linked]
    found = [name for name, slots in frames if "Type: Fixed" in slots]
    found += filter(WIDE_ROUTINE.fullmatch, symbols)
    names = sorted(tool("c++filt", "--no-verbose", *found).splitlines()) if found else []
    if PLANTED not in names or not any("kummer_field" in name for name, _ in frames):
        raise Failure(f"{build}: the planted function, or the libraries' frames, went unseen")
    names.remove(PLANTED)
    if names:
        raise Failure("\n  ".join([f"{build}: these take arguments on the stack:", *names]))
    return f"ATmega2560, {build}: of {len(frames):,} frames only the planted one has arguments"


def check_refusals(full: bool) -> str:
    for feature in REFUSED:
        if "over 128 KiB of flash" not in errors(SHORT[0].run(feature)):
            raise Failure(f"the ATmega2560 does not refuse the field {feature}")
    if full and (done := SHORT[0].run(*REFUSED, cpu="atmega1284p")).returncode:
        raise Failure(f"the ATmega1284P refuses a field: {errors(done)}")
    return f"ATmega2560: refuses the {len(REFUSED)} fields whose element is one number"
