"""Runs the recipe of docs/embedded.md, and gives its bootloader altered copies of the image."""

import os
import shutil
import struct
import subprocess
from pathlib import Path

from footprint import refuse_machinery, sizes
from probe import BUILD, CORTEX_M0, ROOT, TIME_LIMIT, Failure

SLOT, HEADER = 32 * 1024, 256
EXAMPLE = ROOT / "examples" / "firmware"
KEYS = ("vendor", "stranger", "device", "host")
MADE = (*KEYS, *(f"{key}.pub" for key in KEYS), "image.sig", "signature", "keys")


def shell(script: str, folder: Path) -> str:
    """What a script prints, with the `qdsa` command of this checkout."""
    # The tests' build compiles in a fraction of the time. scripts/bindings shares the build.
    qdsa = """qdsa() {
        cargo run --quiet --manifest-path "$ROOT/Cargo.toml" \\
            --target-dir "$CARGO_TARGET_DIR/command" -p qdsa-cli-tests -- "$@"
    }"""
    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", f"{qdsa}\n{script}"],
        cwd=folder,
        env=os.environ | {"ROOT": str(ROOT), "CARGO_TERM_QUIET": "true"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=TIME_LIMIT,
        check=True,
    )
    return done.stdout + done.stderr


def recipe(heading: str) -> str:
    section = (ROOT / "docs" / "embedded.md").read_text().split(f"## {heading}")[1]
    return section.split("```sh\n")[1].split("```")[0]


def copy_of_example(name: str) -> Path:
    """A fresh copy that depends on this checkout's library, with the last run's build."""
    folder = BUILD.parent / name
    for stale in MADE:
        (folder / stale).unlink(missing_ok=True)
    shutil.copytree(
        EXAMPLE, folder, ignore=shutil.ignore_patterns("target", *MADE), dirs_exist_ok=True
    )
    manifest = folder / "Cargo.toml"
    manifest.write_text(manifest.read_text().replace('"../../', f'"{ROOT}/'))
    return folder


def slot(image: bytes, signature: bytes) -> bytes:
    return (struct.pack("<I", len(image)) + signature).ljust(HEADER, b"\xff") + image


def flipped(data: bytes, index: int) -> bytes:
    altered = bytearray(data)
    altered[index] ^= 0x10
    return bytes(altered)


def boot(bootloader: Path, contents: bytes, folder: Path) -> str:
    (folder / "slot").write_bytes(contents)
    command = [*CORTEX_M0.command, str(bootloader), "-device", f"loader,file=slot,addr={SLOT}"]
    done = subprocess.run(command, cwd=folder, capture_output=True, timeout=60, check=False)
    return (done.stdout + done.stderr).decode().strip()


def check() -> str:
    folder = copy_of_example("bootloader")
    if "application running" not in (said := shell(recipe("A bootloader"), folder)):
        raise Failure(f"bootloader: the recipe printed {said!r}")
    bootloader = folder / "target" / CORTEX_M0.target / "release" / "bootloader"
    image, signature = (folder / "image").read_bytes(), (folder / "slot").read_bytes()[4:68]
    foreign, plain = (
        bytes.fromhex(shell(script, folder).split()[-1])
        for script in (
            "qdsa keygen stranger; qdsa sign --key stranger --prehash image",
            "qdsa sign --key vendor image",
        )
    )

    trials = {
        "the signed image": (slot(image, signature), "application running"),
        "an altered first byte": (slot(flipped(image, 0), signature), "image refused"),
        "an altered last byte": (slot(flipped(image, -1), signature), "image refused"),
        "a shortened image": (slot(image[:-1], signature), "image refused"),
        "an altered signature": (slot(image, flipped(signature, 40)), "image refused"),
        "a stranger's signature": (slot(image, foreign), "image refused"),
        "a signature that is not on the digest": (slot(image, plain), "image refused"),
        "an erased slot": (b"\xff" * HEADER, "image refused"),
    }
    for trial, (contents, expected) in trials.items():
        if (said := boot(bootloader, contents, folder)) != expected:
            raise Failure(f"bootloader: given {trial}, it said {said!r}")
    refuse_machinery(bootloader)
    flash, _ = sizes(bootloader)
    return (
        f"bootloader, {flash:,} bytes: boots the signed image and refuses {len(trials) - 1} others"
    )
