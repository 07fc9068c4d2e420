"""Each assembly routine on extreme operands, against Python's integers."""

import math
import random
import struct
from pathlib import Path

from probe import CURVES, Failure, Machine, Operation, Request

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
        return (rng.randrange(3) * PRIMES[length] + rng.randrange(-40, 41)) % (1 << 8 * length)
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


def step_requests(count: int) -> list[Request]:
    """`count` ladder steps of the surface, and of Curve25519 on a wide x and on the generator's."""
    rng = random.Random(10)

    def elements(length: int, number: int) -> bytes:
        # Equal coordinates take a transform's sums and differences to their ends.
        pool = [operand(rng, length) for _ in range(rng.choice((1, 2, 16)))]
        return b"".join(rng.choice(pool).to_bytes(length, "little") for _ in range(number))

    return [
        Request(Operation.STEP, elements(size, 128 // size), elements(size, number), bytes([i % 2]))
        for size, number in ((16, 3), (32, 1), (32, 0))
        for i in range(count)
    ]


def hadamard(point: list[int]) -> list[int]:
    a, b, c, d = point
    return [a + b + c + d, a + b - c - d, a - b + c - d, a - b - c + d]


def times(*points: list[int]) -> list[int]:
    return [math.prod(coordinates) for coordinates in zip(*points, strict=True)]


def surface_step(r: list[int], s: list[int], ratios: list[int]) -> list[int]:
    r, s = hadamard(r), hadamard(s)
    double, total = (hadamard(times(r, other, [-833, 2499, 1617, 561])) for other in (r, s))
    return times(double, double, [-114, 57, 66, 418]) + times(total, total, [1, *ratios])


def montgomery_step(r: list[int], s: list[int], base: list[int]) -> list[int]:
    (x, z), (u, w), [difference] = r, s, base or [9]
    double = [(x * x - z * z) ** 2, 4 * x * z * (x * x + 486662 * x * z + z * z)]
    return [*double, 4 * (x * u - z * w) ** 2, 4 * difference * (x * w - z * u) ** 2]


def step_is_right(request: Request, string: bytes) -> bool:
    size, step = (16, surface_step) if len(request.second) == 48 else (32, montgomery_step)

    def integers(data: bytes) -> list[int]:
        words = (data[i : i + size] for i in range(0, len(data), size))
        return [int.from_bytes(word, "little") % PRIMES[size] for word in words]

    r, s = integers(request.first[:64]), integers(request.first[64:])
    if request.message[0]:
        r, s = s, r
    return integers(string) == [x % PRIMES[size] for x in step(r, s, integers(request.second))]


def requests_for(machine: Machine, count: int) -> list[Request]:
    has_steps = machine.target.startswith(("thumbv7em", "thumbv8m.main"))
    return kernel_requests(count) + step_requests(4 * count * has_steps)


def check(machine: Machine, program: Path, count: int) -> str:
    requests = requests_for(machine, count)
    times_taken: dict[tuple[int, bytes], int] = {}
    for request, reply in zip(requests, machine.ask(program, CURVES[0], requests), strict=True):
        is_step = request.operation is Operation.STEP
        name = f"{machine.name}, {'ladder step' if is_step else KERNELS[request.message[0]]}"
        if not (step_is_right if is_step else kernel_is_right)(request, reply.string):
            raise Failure(f"{name}: {request} gave {reply.string.hex()}")
        kind = len(request.second), b"" if is_step else request.message
        if times_taken.setdefault(kind, reply.time) != reply.time:
            raise Failure(f"{name}: the time depends on the operands")
    level = f", in equal {machine.unit}" if machine.unit else ""
    return f"{machine.name}: {len(requests):,} kernel calls on extreme operands are right{level}"
