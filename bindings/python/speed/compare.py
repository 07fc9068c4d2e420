"""Times calls from Python beside the same calls in Rust, and beside two other packages.

usage: compare.py TIMER, the program that timer.rs builds
"""

import subprocess
import sys
import timeit
from collections.abc import Callable
from functools import partial

import nacl.bindings
import nacl.signing
import qdsa
from cryptography.hazmat.primitives.asymmetric import ed25519, x25519

ROUNDS, CALLS = 400, 50
SEED, MESSAGE = bytes([1] * 32), bytes(32)
OPERATIONS = ("sign", "verify", "agree")

Calls = tuple[Callable[[], object], ...]


def ours() -> Calls:
    key = qdsa.KeyPair.from_seed(SEED)
    public = key.public_key()
    verify = partial(public.verify, key.sign(MESSAGE), MESSAGE)
    return partial(key.sign, MESSAGE), verify, partial(key.agree, public, b"c")


def of_cryptography() -> Calls:
    key = ed25519.Ed25519PrivateKey.from_private_bytes(SEED)
    secret = x25519.X25519PrivateKey.from_private_bytes(SEED)
    verify = partial(key.public_key().verify, key.sign(MESSAGE), MESSAGE)
    return partial(key.sign, MESSAGE), verify, partial(secret.exchange, secret.public_key())


def of_pynacl() -> Calls:
    key, peer = nacl.signing.SigningKey(SEED), nacl.bindings.crypto_scalarmult_base(SEED)
    verify = partial(key.verify_key.verify, MESSAGE, key.sign(MESSAGE).signature)
    return partial(key.sign, MESSAGE), verify, partial(nacl.bindings.crypto_scalarmult, SEED, peer)


def in_rust(timer: "subprocess.Popen[str]", operation: str) -> float:
    assert timer.stdin and timer.stdout
    print(operation, CALLS, file=timer.stdin, flush=True)
    return int(timer.stdout.readline()) / 1e9


def main() -> None:
    packages = {
        "qdsa from Python": ours(),
        "cryptography": of_cryptography(),
        "PyNaCl": of_pynacl(),
    }
    best = {name: [float("inf")] * len(OPERATIONS) for name in ("qdsa in Rust", *packages)}
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.argv[1]], stdin=pipe, stdout=pipe, text=True) as timer:
        # Short interleaved rounds, of which the fastest is the least disturbed.
        for _ in range(ROUNDS):
            for i, operation in enumerate(OPERATIONS):
                seconds = {
                    n: timeit.timeit(calls[i], number=CALLS) for n, calls in packages.items()
                }
                for name, taken in {"qdsa in Rust": in_rust(timer, operation), **seconds}.items():
                    best[name][i] = min(best[name][i], taken * 1e6 / CALLS)
    pairs = zip(best["qdsa from Python"], best["qdsa in Rust"], strict=True)
    best["Python less Rust"] = [python - rust for python, rust in pairs]
    print(f"{'microseconds':18}", *(f"{operation:>8}" for operation in OPERATIONS))
    for name, row in best.items():
        print(f"{name:18}", *(f"{figure:8.2f}" for figure in row))


if __name__ == "__main__":
    main()
