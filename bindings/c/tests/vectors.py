"""Copies the known answers to a folder, with the hashes that the C test cannot compute.

usage: vectors.py FOLDER
"""

import hashlib
import sys
from pathlib import Path

SOURCE = Path(__file__).parents[3] / "tests" / "vectors"


def added(name: str, words: list[str]) -> str:
    if name == "context.txt":
        return hashlib.sha256(bytes.fromhex(words[5].strip("-"))).hexdigest()
    if name == "dh.txt":
        start = f"qDSA derived key\0{words[0]}\0".encode() + bytes.fromhex(words[3])
        return hashlib.shake_128(start + (40).to_bytes(8, "little") + b"abc").hexdigest(40)
    if name == "sign.txt":
        start = f"qDSA derived seed\0{words[0]}\0".encode() + bytes.fromhex(words[1])
        return hashlib.shake_128(start + bytes.fromhex(words[3].strip("-"))).hexdigest(32)
    return ""


for name in ("sign.txt", "context.txt", "verdicts.txt", "dh.txt", "x25519-keys.txt"):
    lines = (SOURCE / name).read_text().splitlines()
    cases = [line for line in lines if line.strip() and not line.startswith("#")]
    if name == "x25519-keys.txt":
        cases = [f"curve25519 {case}" for case in cases]
    Path(sys.argv[1], name).write_text("".join(f"{c} {added(name, c.split())}\n" for c in cases))
