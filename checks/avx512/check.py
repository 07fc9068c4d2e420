"""The check of scripts/avx512."""

import re
import subprocess
import sys
from pathlib import Path

from bochs import IMAGE, Failure, build, disassembly, image, output


def faulty_image(program: Path) -> bytes:
    """Each low half of a 52-bit product is the high half instead."""
    memory = bytearray(image(program))
    for address, instruction in disassembly(program).items():
        if instruction.startswith("vpmadd52luq"):
            memory[address + 4 - IMAGE] ^= 1
    return bytes(memory)


def narrow_image(program: Path, task: str) -> bytes:
    """Each instruction on a register of over 128 bits is a trap."""
    memory = bytearray(image(program))
    for address, instruction in disassembly(program).items():
        if re.search("%[yz]mm", instruction):
            memory[address - IMAGE : address - IMAGE + 2] = b"\x0f\x0b"
    symbols = subprocess.check_output(["nm", program], text=True)
    [address] = re.findall(r"^(\w+) . TASK$", symbols, re.MULTILINE)
    memory[int(address, 16) - IMAGE] = ord(task)
    return bytes(memory)


def must_fail(program: Path, memory: bytes, fault: str, sign: str) -> None:
    try:
        output(program, memory)
    except Failure as failure:
        if sign not in str(failure):
            raise
        print(f"the control, with {fault}, is caught")
    else:
        sys.exit(f"the check missed the control with {fault}")


def check_bytes(program: Path) -> None:
    must_fail(program, faulty_image(program), "a wrong instruction", "left == right")
    count = output(program, image(program)).count("equal")
    print(f"{count} operations give the same bytes on AVX-512 and on IFMA as in portable code")


def check_width(program: Path) -> None:
    must_fail(
        program, narrow_image(program, "w"), "wide instructions", "exception with no resolution"
    )
    lines = output(program, narrow_image(program, "n"))
    control, *calls = [line.split(" ", 3)[2:] for line in lines if line.startswith("long call")]
    if not control[1].endswith("control"):
        sys.exit("the check missed the control's long call")
    for address, text in calls:
        caller = subprocess.check_output(["addr2line", "-fCe", program, address], text=True)
        print(f"{caller.splitlines()[0]} calls the C library for a copy or a fill {text}")
    if calls:
        sys.exit("the C library would use wide vectors for those")
    print(f"{lines.count('narrow') - 1} operations on IFMA run nothing wider than 128 bits")


def main() -> None:
    program = build()
    check_width(program)
    check_bytes(program)


if __name__ == "__main__":
    main()
