"""Builds the probe for a target, and talks to it under that target's emulator."""

import io
import os
import shutil
import struct
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from threading import Lock

HOST = Path(__file__).resolve().parent
FIRMWARE = HOST.parent
ROOT = FIRMWARE.parent.parent
BUILD = Path(os.environ["CARGO_TARGET_DIR"], "firmware")

CURVES = ("gaudry-schost", "curve25519", "kl2519", "kl25519", "kl2663", "bkl251", "qcurve1271")
TIME_LIMIT = 1800
# Without the second, the compiler warns that avr-gcc lacks -no-pie.
AVR_ENVIRONMENT = {"RUSTC_BOOTSTRAP": "kummer_field,probe", "RUSTC_LOG": "error"}
LOCKS: defaultdict[str, Lock] = defaultdict(Lock)


class Operation(IntEnum):
    DERIVE = 1
    SIGN = 2
    PARSE = 3
    VERIFY = 4
    AGREE = 5
    SIGN_HEDGED = 6
    SIGN_IN_PIECES = 7
    LOAD_KEY = 8
    LEAK = 9
    BACKEND = 10
    FIELD = 11
    RARE_LEAKS = 12
    STEP = 13


@dataclass(frozen=True)
class Request:
    operation: Operation
    first: bytes = b""
    second: bytes = b""
    message: bytes = b""
    expected: bytes | None = None

    def encode(self) -> bytes:
        strings = (self.first, self.second, self.message)
        return bytes([self.operation]) + b"".join(struct.pack("<H", len(s)) + s for s in strings)


def session(curve: str, requests: Sequence[Request]) -> bytes:
    """The probe's whole input."""
    return bytes([CURVES.index(curve) + 1]) + b"".join(r.encode() for r in requests) + b"\0\0"


@dataclass(frozen=True)
class Reply:
    time: int
    stack: int
    path: int
    string: bytes


class Failure(Exception):
    """A check did not pass."""


@dataclass(frozen=True)
class Machine:
    name: str
    target: str
    command: tuple[str, ...]
    unit: str = ""

    def run(self, program: Path, requests: bytes) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "requests").write_bytes(requests)
            by_file = "-semihosting" in self.command
            done = subprocess.run(
                [*self.command, str(program)],
                cwd=folder,
                input=b"" if by_file else requests,
                capture_output=True,
                timeout=TIME_LIMIT,
                check=False,
            )
            if done.returncode:
                raise Failure(f"{self.name}: status {done.returncode}: {done.stderr.decode()}")
            return Path(folder, "replies").read_bytes() if by_file else done.stdout

    def ask(self, program: Path, curve: str, requests: Sequence[Request]) -> list[Reply]:
        """The reply to each request, which is checked where an answer is expected."""
        output, replies = io.BytesIO(self.run(program, session(curve, requests))), []
        for request in requests:
            time, stack, path, length = struct.unpack("<IIIB", output.read(13))
            if self.unit == "instructions":
                time = round(time / TICKS_PER_INSTRUCTION)
            replies.append(Reply(time, stack, path, output.read(length)))
            if request.expected not in (None, replies[-1].string):
                raise Failure(f"{self.name}, {curve}: {request} gave {replies[-1].string.hex()}")
        return replies


class Interpreter(Machine):
    """One of the programs in the folder `interpreters`."""

    def follow(self, program: Path, requests: bytes, secrets: bytes) -> tuple[bytes, list[str]]:
        """The replies, and the address of each instruction that a secret steered."""
        pairs = bytes(byte for pair in zip(requests, secrets, strict=True) for byte in pair)
        command = [*self.command, str(program)]
        done = subprocess.run(
            command, input=pairs, capture_output=True, timeout=TIME_LIMIT, check=False
        )
        if done.returncode:
            raise Failure(f"{self.name}: status {done.returncode}: {done.stderr.decode()}")
        return done.stdout, done.stderr.decode().split()

    def run(self, program: Path, requests: bytes) -> bytes:
        return self.follow(program, requests, bytes(len(requests)))[0]


def tool(*command: str | Path) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


# With this shift QEMU's clock gains 256 ns an instruction, and the timer ticks at 16 MHz.
ICOUNT = ("-icount", "shift=8,sleep=off")
TICKS_PER_INSTRUCTION = 4.096


def qemu_board(board: str, *options: str) -> tuple[str, ...]:
    quiet = ("-display", "none", "-monitor", "none", "-serial", "none")
    return ("qemu-system-arm", "-M", board, *quiet, "-semihosting", *options, "-kernel")


CORTEX_M0 = Machine(
    "Cortex-M0", "thumbv6m-none-eabi", qemu_board("microbit", *ICOUNT), "instructions"
)
CORTEX_M3 = Machine("Cortex-M3", "thumbv7m-none-eabi", qemu_board("mps2-an385"))
CORTEX_M4 = Machine("Cortex-M4", "thumbv7em-none-eabi", qemu_board("mps2-an386"))
CORTEX_M33 = Machine("Cortex-M33", "thumbv8m.main-none-eabi", qemu_board("mps2-an505"))
COUNTED_M0 = Interpreter("Cortex-M0", CORTEX_M0.target, (str(BUILD / "interpret_m0"),), "cycles")
COUNTED_M4 = Interpreter("Cortex-M4", CORTEX_M4.target, (str(BUILD / "interpret_m4"),), "cycles")
ATMEGA2560 = Machine("ATmega2560", "avr-none", (str(BUILD / "simulate_avr"),), "cycles")


def cargo(
    command: str,
    target: str,
    *arguments: str,
    cfg: str = "",
    cpu: str = "",
    **environment: str,
) -> Path:
    """Builds with the profile `firmware`, and gives the folder of its products."""
    # Cortex-M targets share their procedural macros. Others build side by side.
    folder = BUILD / cfg / ("cortex-m" if target.startswith("thumb") else target)
    if target == "avr-none":
        environment |= AVR_ENVIRONMENT
    options = ["--quiet", "--locked", "--profile", "firmware"]
    options += ["--target", target, "--target-dir", str(folder)]
    if cpu:
        options += ["--config", f"target.{target}.rustflags=['-Ctarget-cpu={cpu}']"]
    if cfg:
        options += ["--config", f"target.{target}.rustflags=['--cfg={cfg}']"]
    subprocess.run(
        ["cargo", command, *options, *arguments],
        # Cargo finds the targets' flags in this folder's .cargo/config.toml.
        cwd=FIRMWARE,
        env=os.environ | environment,
        check=True,
    )
    return folder / target / "firmware"


def build(
    target: str,
    features: Sequence[str],
    level: str = "s",
    link: Sequence[str] = (),
    cfg: str = "",
    cpu: str = "",
    **profile: str,
) -> Path:
    """Builds the probe at an opt-level, and gives a copy that later builds leave alone."""
    arguments = ["--package", "probe", "--features", ",".join(features), "--", *link]
    profile["opt_level"] = level
    environment = {f"CARGO_PROFILE_FIRMWARE_{key.upper()}": text for key, text in profile.items()}
    suffix = {"avr-none": ".elf", "wasm32-unknown-unknown": ".wasm"}.get(target, "")
    with LOCKS[cfg + target]:
        folder = cargo("rustc", target, *arguments, cfg=cfg, cpu=cpu, **environment)
        copy = folder / ("+".join([level, *features]) + suffix)
        # By renaming, because an emulator may be reading the last copy.
        return Path(shutil.copy(folder / f"probe{suffix}", folder / "copy")).replace(copy)
