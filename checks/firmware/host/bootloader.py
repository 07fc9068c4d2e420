"""Signs an image with the `qdsa` command, and gives the bootloader good and altered copies."""

import struct
import subprocess
import tempfile
from pathlib import Path

from footprint import refuse_machinery, sizes
from probe import CORTEX_M0, ROOT, Failure, cargo, tool

SLOT, HEADER = 16 * 1024, 256
EXAMPLE = ROOT / "examples" / "firmware"


def qdsa(*arguments: str | Path) -> str:
    manifest = ("--manifest-path", ROOT / "Cargo.toml")
    return tool("cargo", "run", "--quiet", *manifest, "--package", "qdsa-cli", "--", *arguments)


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
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        vendor, stranger, file = folder / "vendor", folder / "stranger", folder / "image"
        qdsa("keygen", vendor)
        qdsa("keygen", stranger)
        public = qdsa("public", vendor).split()[-1]
        packages = ("--package", "bootloader", "--package", "application")
        built = cargo(
            "build", CORTEX_M0.target, *packages, workspace=EXAMPLE, QDSA_PUBLIC_KEY=public
        )
        tool("arm-none-eabi-objcopy", "-O", "binary", built / "application", file)
        image = file.read_bytes()
        signature, foreign = (
            bytes.fromhex(qdsa("sign", "--key", key, file).split()[-1])
            for key in (vendor, stranger)
        )

        trials = {
            "the signed image": (slot(image, signature), "application running"),
            "an altered first byte": (slot(flipped(image, 0), signature), "image refused"),
            "an altered last byte": (slot(flipped(image, -1), signature), "image refused"),
            "a shortened image": (slot(image[:-1], signature), "image refused"),
            "an altered signature": (slot(image, flipped(signature, 40)), "image refused"),
            "a stranger's signature": (slot(image, foreign), "image refused"),
            "an erased slot": (b"\xff" * HEADER, "image refused"),
        }
        for trial, (contents, expected) in trials.items():
            if (said := boot(built / "bootloader", contents, folder)) != expected:
                raise Failure(f"bootloader: given {trial}, it said {said!r}")
    refuse_machinery(built / "bootloader")
    flash, _ = sizes(built / "bootloader")
    return (
        f"bootloader, {flash:,} bytes: boots the signed image and refuses {len(trials) - 1} others"
    )
