"""Looks through a program for the instructions and library routines whose time varies."""

import re
from pathlib import Path

from probe import Failure, tool

# Long multiplies end early on Cortex-M3, and the compiler's routines for wide products promise
# nothing. Division, and AVR's 32-bit product, are left to the comparison of counts and paths.
VARIABLE_TIME = re.compile(r"\t([us]mull|[us]mlal)\w*\t|<(__aeabi_lmul|__u?mul(si)?[dt]i3)>")


def check(target: str, program: Path) -> None:
    objdump = "avr-objdump" if target == "avr-none" else "arm-none-eabi-objdump"
    listing, function, found = tool(objdump, "--disassemble", "--demangle", program), "", set()
    if "\tmul" not in listing:
        raise Failure(f"{program} has no code to examine")
    for line in listing.splitlines():
        if line.endswith(">:"):
            function = line.split(maxsplit=1)[1]
        elif match := VARIABLE_TIME.search(line):
            found.add(f"{function} {match[0].strip()}")
    if found:
        raise Failure("\n  ".join([f"{program.name} on {target} has:", *sorted(found)]))
