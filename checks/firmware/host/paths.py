"""Equal paths whatever the secrets, from QEMU's log of each block of code that it runs."""

import os
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from constant_time import cases, seeds
from probe import CURVES, Failure, Machine, Operation, Request, session

LOG = ("-d", "exec,nochain")
# Each block's address and function. One that QEMU stopped before is logged again when it runs.
BLOCKS = (
    '/^Stopped/ { last = "" } /^Trace/ { printf "%s", last; last = $4 " " $5 "\\n" }'
    ' END { printf "%s", last }'
)
CHUNK = 1 << 20


@contextmanager
def trace(machine: Machine, program: Path, requests: bytes) -> Iterator[IO[bytes]]:
    """The blocks that one session runs, a line each."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "requests").write_bytes(requests)
        qemu, *options = machine.command
        script = f"\"$@\" <requests 2>&1 >output | awk '{BLOCKS}'"
        command = ["bash", "-o", "pipefail", "-c", script, "-", qemu, *LOG, *options, str(program)]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as process:
            assert process.stdout
            yield process.stdout


def parting(machine: Machine, program: Path, sessions: Sequence[bytes]) -> tuple[int, str | None]:
    """How many blocks the sessions have in common, and the last of those if they then part."""
    with ExitStack() as stack:
        traces = [stack.enter_context(trace(machine, program, each)) for each in sessions]
        count, common = 0, b""
        while any(chunks := [each.read(CHUNK) for each in traces]):
            if len(set(chunks)) > 1:
                common += os.path.commonprefix(chunks) or b""
                return count, common.rsplit(b"\n", 2)[-2].decode()
            count, common = count + chunks[0].count(b"\n"), chunks[0]
        return count, None


def check(machine: Machine, program: Path, level: str, keys: int) -> str:
    title, blocks = f"{machine.name}, opt-level {level}", 0
    for curve in CURVES:
        each_key = cases(machine, program, curve, seeds(keys))
        # The answers are checked without the log, which shows that each session runs to its end.
        for requests in each_key:
            machine.ask(program, curve, requests)
        count, place = parting(machine, program, [session(curve, r) for r in each_key])
        if place:
            raise Failure(f"{title}, {curve}: a secret steers a branch at the end of {place}")
        blocks += count
    leaky = [session(curve, [*requests[:2], Request(Operation.LEAK)]) for requests in each_key]
    if not parting(machine, program, leaky)[1]:
        raise Failure(f"{title}: the planted leak was missed")
    return (
        f"{title}: {keys} keys a curve run the same {blocks:,} blocks; the planted leak was caught"
    )
