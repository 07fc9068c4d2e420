"""Requests whose answers are known: from tests/vectors, and from Python's integers."""

import random
import struct

from probe import ROOT, Operation, Request


def cases(file: str, curve: str) -> list[list[str]]:
    lines = (ROOT / "tests" / "vectors" / file).read_text().splitlines()
    found = [words[1:] for words in map(str.split, lines) if words[:1] == [curve]]
    assert found, f"{file} has no case for {curve}"
    return found


def unhex(word: str) -> bytes:
    return b"" if word == "-" else bytes.fromhex(word)


def key_file(curve: str, seed: bytes, public: bytes) -> bytes:
    return f"qdsa-secret-key {curve} {seed.hex()} {public.hex()}\n".encode()


def known_answers(curve: str, extras: bool, most: int | None = None) -> list[Request]:
    """The last `most` signatures and agreements, and all verdicts or one of each kind."""
    requests, start = [], -most if most else 0
    for case in cases("sign.txt", curve)[start:]:
        seed, public, message, signature, randomness, hedged = map(unhex, case)
        requests += [
            Request(Operation.DERIVE, seed, expected=public),
            Request(Operation.SIGN, message=message, expected=signature),
        ]
        if extras:
            requests += [
                Request(Operation.SIGN_HEDGED, randomness, message=message, expected=hedged),
                Request(Operation.SIGN_IN_PIECES, message=message, expected=signature),
                Request(Operation.LOAD_KEY, message=key_file(curve, seed, public), expected=seed),
            ]
    for case in cases("dh.txt", curve)[start:]:
        seed, peer, shared = map(unhex, case[:3])
        requests += [
            Request(Operation.DERIVE, seed),
            Request(Operation.PARSE, peer, expected=b"\1"),
            Request(Operation.AGREE, expected=shared),
        ]
    verdicts = cases("verdicts.txt", curve)
    if most:
        verdicts = list({case[3]: case for case in reversed(verdicts)}.values())
    for case in verdicts:
        (public, message, signature), verdict = map(unhex, case[:3]), case[3]
        requests += [
            Request(Operation.PARSE, public, signature, expected=bytes([verdict != "bad-key"])),
            Request(Operation.VERIFY, message=message, expected=bytes([verdict == "valid"])),
        ]
    return requests


KERNELS = (
    "add",
    "subtract",
    "multiply",
    "square",
    "scale",
    "butterfly",
    "swap",
    "canonical",
    "word",
)
PRIMES = {16: 2**127 - 1, 32: 2**255 - 19}
CONSTANTS = (0, 1, 255, 256, 65535, 65536, 121666, 2**24 - 1)


def operand(rng: random.Random, length: int) -> int:
    """Long runs of ones and zeros, which carry furthest, and values next to a multiple of p."""
    if rng.random() < 0.25:
        return (rng.randrange(3) * PRIMES[length] + rng.randrange(-40, 41)) % 256**length
    run, wild = rng.choice((1, 2, 4, 8, 16)), rng.choice((0, 0.1, 1))
    ends = [rng.choice((0, 255, 255)) for _ in range(length // run)]
    data = [rng.randrange(256) if rng.random() < wild else ends[i // run] for i in range(length)]
    data[-1] ^= rng.choice((0, 0, 1, 0x7F, 0x80, 0x81))
    return int.from_bytes(bytes(data), "little")


def kernel_requests(count: int) -> list[Request]:
    """`count` pairs of operands for each kernel of each in-place field; more for the products."""
    rng, requests = random.Random(9), []
    for length in PRIMES:
        for kernel, name in enumerate(KERNELS):
            for _ in range(count * (8 if name in ("multiply", "square") else 1)):
                a, b = (operand(rng, length).to_bytes(length, "little") for _ in "ab")
                constant = rng.choice(CONSTANTS) * rng.choice((1, -1)) if kernel == 4 else 0
                requests.append(
                    Request(Operation.FIELD, a, b, struct.pack("<Bi", kernel, constant))
                )
    return requests


def kernel_is_right(request: Request, string: bytes) -> bool:
    length, (kernel, constant) = len(request.first), struct.unpack("<Bi", request.message)
    strings = (request.first, request.second, string[:length], string[length:])
    (a, b, x, y), p = (int.from_bytes(s, "little") for s in strings), PRIMES[length]
    match KERNELS[kernel]:
        case "swap":
            return (x, y) == ((b, a) if b & 1 else (a, b))
        case "canonical":
            return x == a % p
        case "butterfly":
            return (x - a - b) % p == 0 and (y - a + b) % p == 0
        case "word":
            top, word = 8 * length - 32, 2**32
            return x % word**2 == a % word * (a >> top) + b % word + (b >> top)
    return (x - (a + b, a - b, a * b, a * a, a * constant)[kernel]) % p == 0 and y == b
