"""Builds the subject, and runs it on Bochs's Tiger Lake, which has all of our AVX-512."""

import os
import re
import struct
import subprocess
import tempfile
from functools import cache
from itertools import pairwise
from pathlib import Path

HERE = Path(__file__).resolve().parent
# Where the page tables are loaded, and the program after them.
IMAGE, BASE = 0x100000, 0x103000
LINKING = ("-nostartfiles", "-nostdlib", "-static", f"-Wl,-Ttext-segment={BASE:#x}", "-fuse-ld=bfd")
CONFIGURATION = f"""
megs: 64
cpu: model=tigerlake, reset_on_triple_fault=0, ips=100000000
romimage: file=rom.bin
vgaromimage: file=rom.bin
optramimage1: file=image.bin, address={IMAGE:#x}
display_library: term
sound: driver=dummy
speaker: enabled=0
port_e9_hack: enabled=1
magic_break: enabled=1
log: log.txt
panic: action=fatal
"""


class Failure(Exception):
    """The subject did not reach its end."""


def run(*command: str | Path, folder: Path) -> None:
    subprocess.run(command, cwd=folder, check=True)


def build() -> Path:
    target = Path(os.environ["CARGO_TARGET_DIR"], "avx512")
    command = ("cargo", "rustc", "--quiet", "--locked", "--package", "avx512-subject")
    options = ("--profile", "bare", "--target-dir", target)
    flags = ("-Crelocation-model=static", *(f"-Clink-arg={flag}" for flag in LINKING))
    run(*command, *options, "--", *flags, folder=HERE)
    return target / "bare" / "avx512-subject"


@cache
def disassembly(program: Path) -> dict[int, str]:
    text = subprocess.check_output(["objdump", "-d", "--no-show-raw-insn", program], text=True)
    lines = re.findall(r"^ *([0-9a-f]+):\t([^#<\n]*)", text, re.MULTILINE)
    return {int(address, 16): instruction.strip() for address, instruction in lines}


def image(program: Path) -> bytes:
    """Memory from IMAGE on. Pages of 2 MiB map the first GiB to itself."""
    memory = bytearray(struct.pack("<Q4088xQ4088x", IMAGE + 0x1003, IMAGE + 0x2003))
    memory += struct.pack("<512Q", *(page << 21 | 0x83 for page in range(512)))
    elf = program.read_bytes()
    (first,), (count,) = struct.unpack_from("<Q", elf, 32), struct.unpack_from("<H", elf, 56)
    for kind, offset, at, stored, size in struct.iter_unpack(
        "<I4xQQ8xQQ8x", elf[first:][: 56 * count]
    ):
        if kind == 1:
            memory += bytes(at - IMAGE - len(memory)) + elf[offset:][:stored].ljust(size, b"\0")
    # Bochs 2.7 complements this instruction's result. Its last byte, which it adds, undoes that.
    if "Emulator 2.7" in subprocess.getoutput("bochs --help"):
        for (_, instruction), (end, _) in pairwise(disassembly(program).items()):
            if instruction.startswith("vgf2p8affineqb"):
                memory[end - 1 - IMAGE] ^= 0xFF
    return bytes(memory)


def output(program: Path, memory: bytes) -> list[str]:
    """The lines that the subject prints."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (entry,) = struct.unpack_from("<Q", program.read_bytes(), 24)
        symbols = {"ENTRY": entry, "IMAGE": IMAGE}
        defined = (f"--defsym={symbol}={value}" for symbol, value in symbols.items())
        run("as", *defined, HERE / "rom.s", "-o", "rom.o", folder=folder)
        run("objcopy", "-Obinary", "-j.text", "rom.o", "rom.bin", folder=folder)
        (folder / "image.bin").write_bytes(memory)
        (folder / "bochsrc").write_text(CONFIGURATION)
        (folder / "commands").write_text("c\nquit\n")
        printed = subprocess.run(
            ("bochs", "-q", "-f", "bochsrc", "-rc", "commands"),
            cwd=folder,
            env={**os.environ, "TERM": "dumb"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        lines = re.findall(r"^subject: (.*)", printed.stdout, re.MULTILINE)
        if lines[-1:] != ["done"]:
            raise Failure(printed.stderr[-500:] + printed.stdout[-2000:])
        return lines
