"""Runs the sensor of docs/embedded.md with its host in QEMU, and counts what a session costs."""

import os
import shlex
import subprocess
from pathlib import Path

from bootloader import copy_of_example, recipe, shell
from footprint import sizes
from probe import COUNTED_M0, COUNTED_M4, ROOT, Failure, Machine

BOARDS: dict[Machine, str] = {COUNTED_M0: "microbit", COUNTED_M4: "mps2-an386"}
# The curve of the keys, and the options of the build.
BUILDS = {
    "The surface, session and signature": ("gaudry-schost", ""),
    "The surface, session alone": ("gaudry-schost", "--no-default-features"),
    "clatter's X25519, session alone": ("curve25519", "--features clatter-x25519"),
}
GENERATOR = b"/dev/urandom"


def enrol(curve: str, folder: Path) -> None:
    kind = "seed" if curve == "gaudry-schost" else "x25519-secret"
    script = f"""rm -f {{device,host,stranger}}{{,.pub}}
        for name in device host stranger; do qdsa keygen --curve {curve} $name; done
        qdsa export --kind {kind} --format raw --output - device > keys
        qdsa export --format raw host.pub >> keys"""
    shell(script, folder)


def converse(folder: Path, board: str, key: str = "host", device: str = "device.pub") -> str:
    """What the host prints. The files `sent` and `received` get the device's traffic."""
    host = Path(os.environ["CARGO_TARGET_DIR"], "debug", "examples", "sensor_host")
    qemu = f"qemu-system-arm -M {board} -display none -serial none -monitor none -semihosting"
    # The shell gives up its own output, so that the host sees the line close when the device stops.
    script = f"tee received | {qemu} -kernel program | tee sent & exec >&-; wait"
    command = [str(host), key, device, "bash", "-c", f"exec 3<&0; <&3 {script}"]
    done = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, timeout=120, check=False
    )
    return done.stdout + done.stderr


def measure(machine: Machine, options: str, folder: Path) -> str:
    build = ["cargo", "build", "--quiet", "--release", "--target", machine.target, "-p", "sensor"]
    subprocess.run(
        [*build, "--target-dir", "target", *shlex.split(options)], cwd=folder, check=True
    )
    # With a file in the generator's place, the interpreter can repeat QEMU's session.
    program = (folder / "target" / machine.target / "release" / "sensor").read_bytes()
    (folder / "program").write_bytes(program.replace(GENERATOR, b"fixed-random"))
    (folder / "fixed-random").write_bytes(bytes(range(32)))
    said = converse(folder, BOARDS[machine])
    if not said.startswith(f"21.5 C, {'with no signature' if options else 'signed'}"):
        raise Failure(f"sensor, {machine.name}, {options}: the host said {said!r}")

    inputs = b"".join((folder / name).read_bytes() for name in ("keys", "fixed-random", "received"))
    done = subprocess.run(
        [*machine.command, folder / "program"],
        input=bytes(byte for value in inputs for byte in (value, 0)),
        env={"TOTALS": "1"},
        capture_output=True,
        check=False,
    )
    if done.returncode or done.stdout != (folder / "sent").read_bytes():
        raise Failure(f"sensor, {machine.name}: the interpreter differs from QEMU: {done.stderr!r}")
    cycles, stack = map(int, done.stderr.split())
    return f"{sizes(folder / 'program')[0]:,} B | {stack:,} B | {cycles:,}"


def main() -> None:
    folder = copy_of_example("sensor")
    text = recipe("A sensor").replace("../../adapters", f"{ROOT}/adapters")
    if "21.5 C, signed by" not in (said := shell(text, folder)):
        raise Failure(f"sensor: the recipe printed {said!r}")
    print("| Core | Build | Flash | Stack | Cycles |\n|---|---|---|---|---|")
    for machine, board in BOARDS.items():
        for name, (curve, options) in BUILDS.items():
            enrol(curve, folder)
            print(f"| {machine.name} | {name} | {measure(machine, options, folder)} |", flush=True)
            refusals = {
                "Decrypt": converse(folder, board, key="stranger"),
                "not the one that was enrolled": converse(folder, board, device="stranger.pub"),
            }
            if any(cause not in said for cause, said in refusals.items()):
                raise Failure(f"sensor, {machine.name}: with a stranger, the host said {refusals}")


if __name__ == "__main__":
    main()
