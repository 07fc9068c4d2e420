"""The check of scripts/avx512."""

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


def main() -> None:
    program = build()
    try:
        output(program, faulty_image(program))
    except Failure as failure:
        if "left == right" not in str(failure):
            raise
        print("the control, with a wrong instruction, is caught")
    else:
        sys.exit("the check missed the control's wrong instruction")
    count = output(program, image(program)).count("equal")
    print(f"{count} operations give the same bytes on AVX-512 as in portable code")


if __name__ == "__main__":
    main()
