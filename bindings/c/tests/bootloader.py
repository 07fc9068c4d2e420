"""Runs the C bootloader under QEMU, and holds its flash and stack to the Rust one's.

usage: bootloader.py COMMAND BUILD_FOLDER CARGO_FOLDER
"""

import os
import re
import struct
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[3]
SLOT, HEADER = 32 * 1024, 256
RAM, RAM_SIZE, PAINT = 0x2000_0000, 16 * 1024, b"\xa5"
BUDGET = 1.10
# What a program that only verifies on the default curve must not hold.
UNWANTED = re.compile(r"alloc|fmt|panic|kummer_line|binary_kummer|qdsa_\w*(sign|agree|context)")


@dataclass(frozen=True)
class Core:
    cpu: str
    target: str
    board: str


CORES = (
    Core("cortex-m0", "thumbv6m-none-eabi", "microbit"),
    Core("cortex-m4", "thumbv7em-none-eabi", "mps2-an386"),
)


def run(*command: str | Path, cwd: Path | None = None, **variables: str) -> str:
    return subprocess.check_output(command, cwd=cwd, env=os.environ | variables, text=True)


def qemu(core: Core, bootloader: Path, slot: bytes, *options: str) -> list[str | Path]:
    Path("slot").write_bytes(slot)
    quiet = ["-display", "none", "-serial", "none", "-nic", "none", "-semihosting"]
    loaded = ["-kernel", str(bootloader), "-device", f"loader,file=slot,addr={SLOT}"]
    return ["qemu-system-arm", "-M", core.board, *quiet, *loaded, *options]


def boot(core: Core, bootloader: Path, slot: bytes) -> str:
    done = subprocess.run(qemu(core, bootloader, slot), capture_output=True, text=True, timeout=60)
    lines = (done.stdout + done.stderr).splitlines()
    return "\n".join(line for line in lines if not line.startswith("qemu-system-arm: warning"))


def stack(core: Core, bootloader: Path, slot: bytes) -> int:
    """How far below the top of painted RAM the bootloader writes before it starts the image."""
    Path("paint").write_bytes(PAINT * RAM_SIZE)
    Path("ram").unlink(missing_ok=True)
    painted = ("-device", f"loader,file=paint,addr={RAM}")
    subprocess.run(qemu(core, bootloader, slot, *painted), capture_output=True, timeout=60)
    ram = Path("ram").read_bytes()
    # Static RAM lies at the bottom.
    return len(ram[RAM_SIZE // 2 :].lstrip(PAINT))


def flash(program: Path) -> int:
    text, data = run("arm-none-eabi-size", program).splitlines()[1].split()[:2]
    return int(text) + int(data)


def signed(command: str, key: str, image: bytes, prehash: bool = True) -> bytes:
    Path("image").write_bytes(image)
    options = ["--key", key, "--prehash"] if prehash else ["--key", key]
    signature = bytes.fromhex(run(command, "sign", *options, "image").split()[-1])
    return (struct.pack("<I", len(image)) + signature).ljust(HEADER, b"\xff") + image


def as_image(program: Path) -> bytes:
    run("arm-none-eabi-objcopy", "-O", "binary", program, "image")
    return Path("image").read_bytes()


def flipped(slot: bytes, index: int) -> bytes:
    altered = bytearray(slot)
    altered[index] ^= 0x10
    return bytes(altered)


def example(name: str, core: Core, public: str, cargo_folder: Path) -> Path:
    """Builds one of the programs in Rust."""
    options = ("--package", name, "--target", core.target, "--target-dir", cargo_folder)
    folder = ROOT / "examples/firmware"
    run("cargo", "build", "--quiet", "--release", *options, cwd=folder, QDSA_PUBLIC_KEY=public)
    return cargo_folder / core.target / "release" / name


def link_every_function(core: Core) -> None:
    """Fails if any function needs libc, or if the library defines a name beyond the header's."""
    header = (ROOT / "bindings/c/include/qdsa.h").read_text()
    names = re.findall(r"^\w.*\b(qdsa_(?!prepare)\w+)\(", header, re.MULTILINE)
    names += re.findall(r"^extern .*\*const (qdsa_\w+);", header, re.MULTILINE)
    kept = [f"--require-defined={name}" for name in names]
    library = Path(core.cpu, "qdsa/libqdsa.a")
    defined = run("arm-none-eabi-nm", "--extern-only", "--defined-only", "-j", library).split()
    if others := set(defined) - set(names):
        sys.exit(f"{core.cpu}: the library also defines {sorted(others)}")
    run("arm-none-eabi-ld", "--gc-sections", f"--entry={names[0]}", *kept, library, "-o", "whole")


def check(core: Core, command: str, cargo_folder: Path) -> None:
    public = run(command, "public", "vendor").split()[-1]
    options = {"VENDOR_KEY": public, "CPU": core.cpu, "QDSA_RUST_TARGET": core.target}
    defined = [f"-D{name}={value}" for name, value in options.items()]
    source = ROOT / "bindings/c/bootloader"
    run("cmake", "-S", source, "-B", core.cpu, *defined, f"-DQDSA_CARGO_DIR={cargo_folder}")
    run("cmake", "--build", core.cpu, CARGO_TERM_QUIET="true")
    ours, rust = Path(core.cpu, "bootloader"), example("bootloader", core, public, cargo_folder)

    # Every Cortex-M runs the Cortex-M0's code.
    image = as_image(example("application", CORES[0], public, cargo_folder))
    good = signed(command, "vendor", image)
    # SHA-256 pads in one block or in two, by what is left over.
    padded = [image + bytes((left - len(image)) % 64) for left in (0, 55, 56, 63)]
    for slot in [good, *(signed(command, "vendor", longer) for longer in padded)]:
        if (said := boot(core, ours, slot)) != "application running":
            sys.exit(f"{core.cpu}: given a signed image, the C bootloader said {said!r}")
    # The length, the signature, and the first and last bytes of the image.
    bad = [flipped(good, index) for index in (0, 40, HEADER, -1)]
    bad += [signed(command, "stranger", image), signed(command, "vendor", image, prehash=False)]
    for slot in [*bad, b"\xff" * HEADER]:
        if (said := boot(core, ours, slot)) != "image refused":
            sys.exit(f"{core.cpu}: given a bad image, the C bootloader said {said!r}")
    symbols = run("arm-none-eabi-nm", "--demangle", ours).splitlines()
    if found := [symbol for symbol in symbols if UNWANTED.search(symbol)]:
        sys.exit(f"{core.cpu}: the C bootloader holds {found}")
    link_every_function(core)

    dump = Path(__file__).with_name("dump_ram.s")
    run("arm-none-eabi-gcc", "-nostdlib", f"-Ttext={SLOT + HEADER:#x}", dump, "-o", "dump_ram")
    dumping = signed(command, "vendor", as_image(Path("dump_ram")))
    programs = (ours, rust)
    for name, (in_c, in_rust) in {
        "flash": [flash(program) for program in programs],
        "stack": [stack(core, program, dumping) for program in programs],
    }.items():
        print(f"{core.cpu} {name}: C {in_c:,} bytes, Rust {in_rust:,}, {in_c / in_rust:.3f} times")
        if not 0 < in_c <= BUDGET * in_rust:
            sys.exit(f"that is over {BUDGET} times")


def main() -> None:
    command, folder, cargo_folder = sys.argv[1:]
    os.chdir(folder)
    for key in ("vendor", "stranger"):
        run(command, "keygen", key)
    for core in CORES:
        check(core, command, Path(cargo_folder))


if __name__ == "__main__":
    main()
