"""Runs the subject under QEMU, and reads what it executed from QEMU's log."""

import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

CURVES = ("gaudry-schost", "curve25519", "kl2519", "kl25519", "kl2663", "bkl251", "qcurve1271")
# The address of each block between the marks. One that QEMU stopped before is logged again.
BETWEEN_MARKS = """
    /^Stopped/ { last = "" }
    /^Trace/ {
        printf "%s", last
        if ($5 == "trace_ends") on = 0
        split($4, fields, "/")
        last = on ? fields[2] "\\n" : ""
        if ($5 == "trace_begins") on = 1
    }
"""


class Failure(Exception):
    """A check did not pass."""


def output(*command: str | Path, given: str = "") -> str:
    done = subprocess.run(command, input=given, capture_output=True, text=True, check=False)
    if done.returncode:
        raise Failure(f"{' '.join(map(str, command))}: {done.stderr}")
    return done.stdout


@contextmanager
def linux_files(main_ids: Sequence[int | None]) -> Iterator[str]:
    """A folder with what Linux says about such cores. It says nothing of one that is offline."""
    with tempfile.TemporaryDirectory() as root:
        cores = Path(root, "sys/devices/system/cpu")
        cores.mkdir(parents=True)
        (cores / "present").write_text(f"0-{len(main_ids) - 1}\n")
        for number, main_id in enumerate(main_ids):
            file = cores / f"cpu{number}/regs/identification/midr_el1"
            file.parent.mkdir(parents=True)
            # For a file that is missing QEMU would open the host's.
            file.write_text("" if main_id is None else f"{main_id:#018x}\n")
        yield root


@dataclass(frozen=True)
class Subject:
    program: Path

    def run(self, cpu: str, *arguments: str, files: str = "/") -> list[str]:
        """The words that it prints. It finds those in the folder `files` in place of the host's."""
        return output("qemu-aarch64", "-L", files, "-cpu", cpu, self.program, *arguments).split()

    def trace(
        self, backend: str, curve: str, operations: Sequence[str], seed: bytes, by_instruction: bool
    ) -> list[int]:
        """The address of each block, or of each instruction, that the operations run."""
        qemu = ["qemu-aarch64", "-cpu", "neoverse-n1", "-d", "exec,nochain"]
        if by_instruction:
            is_new = "one-insn-per-tb" in output("qemu-aarch64", "-h")
            qemu.append("-one-insn-per-tb" if is_new else "-singlestep")
        command = [*qemu, str(self.program), "trace", backend, curve, seed.hex(), *operations]
        script = f"\"$@\" 2>&1 | awk '{BETWEEN_MARKS}'"
        addresses = output("bash", "-o", "pipefail", "-c", script, "-", *command).split()
        if not addresses:
            raise Failure(f"nothing ran between the marks of {' '.join(command)}")
        return [int(address, 16) for address in addresses]
