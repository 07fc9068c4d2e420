"""Copies the x86-64 program for valgrind, which reports a secret only in a branch or an address.

    rewrite.py PROGRAM COPY [--debug]

Each division becomes a trap, which src/divisions.rs sends to a stub that divides and then branches
on the quotient. COPY.divisions names the function of each stub.

With --debug, each overflow check and assertion becomes a jump to where it goes when it holds. Such
a branch sees secrets, but goes the same way for all of them. Every other instruction stays.
"""

import re
import struct
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

OVERFLOW = re.compile(r"core::panicking::panic_const::panic_const_\w+_overflow")
ASSERTION = re.compile(r"core::panicking::(panic|panic_fmt|panic_nounwind_fmt|assert_failed.*)")
# The harness's own assertions must go on working. The library's may be inlined where it is watched.
HARNESS = re.compile(r"<?constant_time::(?!planted::|probe::watch::\{)")
TRAP, NOP = b"\xcc", b"\x90"
# test $1, %al; jz over the next; nop. A division leaves the flags undefined in any case.
BRANCH_ON_QUOTIENT = b"\xa8\x01\x74\x01\x90"
# As in src/divisions.rs.
STUB_SIZE, STUBS = 32, 1024


@dataclass(slots=True)
class Instruction:
    address: int
    size: int
    mnemonic: str
    operands: str
    function: str

    @property
    def end(self) -> int:
        return self.address + self.size

    @property
    def target(self) -> int | None:
        """Of a direct jump or call."""
        return None if self.operands[0] == "*" else int(self.operands.split()[0], 16)


def tool(*command: str | Path) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


class Program:
    def __init__(self, path: Path) -> None:
        self.image = bytearray(path.read_bytes())
        self.code: dict[int, Instruction] = {}
        function = ""
        for line in tool("objdump", "-dCw", "--section=.text", path).splitlines():
            match line.split("\t"):
                case [place, encoding, text]:
                    address, (mnemonic, _, rest) = int(place[:-1], 16), text.partition(" ")
                    size = len(encoding.split())
                    self.code[address] = Instruction(
                        address, size, mnemonic, rest.strip(), function
                    )
                case [label] if label.endswith(">:"):
                    function = label[label.index("<") + 1 : -2]
        slots = re.findall(r"(\w+) +\w+ R_X86_64_RELATIVE +(\w+)", tool("readelf", "-rW", path))
        self.pointers = {int(slot, 16): int(value, 16) for slot, value in slots}
        [(start, offset)] = re.findall(r" \.text +\w+ +(\w+) (\w+)", tool("readelf", "-SW", path))
        self.shift = int(offset, 16) - int(start, 16)

    def read(self, instruction: Instruction) -> bytes:
        return bytes(self.image[instruction.address + self.shift : instruction.end + self.shift])

    def write(self, address: int, code: bytes) -> None:
        self.image[address + self.shift : address + self.shift + len(code)] = code

    def callee(self, call: Instruction, before: list[Instruction]) -> str:
        """Unoptimised code loads the function's address into a register first."""
        loads = (at for at in reversed(before) if f",{call.operands[1:]} " in f"{at.operands} ")
        slot = re.search(r"\(%rip\)\S* +# (\w+)", next(loads, call).operands)
        entry = self.code.get((self.pointers.get(int(slot[1], 16)) if slot else call.target) or 0)
        return entry.function if entry else ""

    def fails_a_check(self, address: int | None) -> bool:
        """Whether the code there goes straight to the panic of an overflow or an assertion."""
        path: list[Instruction] = []
        # Far enough to prepare any message.
        while len(path) < 200:
            at = self.code.get(address or 0)
            if at is None or at.mnemonic in ("ret", "ud2", "int3"):
                break
            if at.mnemonic.startswith("j") and at.mnemonic != "jmp":
                break
            if at.mnemonic == "call":
                callee = self.callee(at, path)
                if OVERFLOW.fullmatch(callee):
                    return True
                if ASSERTION.fullmatch(callee):
                    return not HARNESS.match(at.function)
                # Any other call may never return, and then what follows it is unrelated.
                if not callee.startswith("core::fmt::"):
                    break
            path.append(at)
            address = at.target if at.mnemonic == "jmp" else at.end
        return False


def jump(start: int, target: int) -> bytes:
    return b"\xe9" + struct.pack("<i", target - start - 5)


def pass_checks(program: Program) -> None:
    for at in program.code.values():
        if at.mnemonic.startswith("j") and at.mnemonic != "jmp" and at.target:
            match program.fails_a_check(at.target), program.fails_a_check(at.end):
                case True, False:
                    program.write(at.address, NOP * at.size)
                case False, True if at.size == 2:
                    program.write(at.address, b"\xeb")
                case False, True:
                    program.write(at.address, jump(at.address, at.target) + NOP)


def trap_divisions(program: Program) -> list[str]:
    """Gives the place of each stub, as valgrind prints it, with its division's function."""
    table = min(at.address for at in program.code.values() if at.function == "division_stubs")
    divisions = [at for at in program.code.values() if re.fullmatch("i?div[bwlq]?", at.mnemonic)]
    if len(divisions) > STUBS or any("%rip" in at.operands for at in divisions):
        sys.exit("there are too many divisions, or one that cannot be moved")
    names = []
    for number, at in enumerate(divisions):
        place = STUB_SIZE * number
        stub = struct.pack("<i", at.address - table) + program.read(at) + BRANCH_ON_QUOTIENT
        program.write(table + place, stub + jump(table + place + len(stub), at.end))
        program.write(at.address, TRAP * at.size)
        names.append(f"division_stubs+{place + len(stub) - 3} is in {at.function}\n")
    return names


def main(original: str, copy: str, *options: str) -> None:
    program = Program(Path(original))
    if "--debug" in options:
        pass_checks(program)
    Path(f"{copy}.divisions").write_text("".join(trap_divisions(program)))
    Path(copy).write_bytes(program.image)
    Path(copy).chmod(0o755)


if __name__ == "__main__":
    main(*sys.argv[1:])
