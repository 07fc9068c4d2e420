"""Equal time on Cortex-M, and equal cycles and paths on AVR, whatever the secrets."""

import hashlib
from pathlib import Path

from answers import key_file
from probe import Failure, Machine, Operation, Request

MESSAGE = b"the same message for every key"


def seeds(count: int) -> list[bytes]:
    """All zeros and all ones, whose digits differ most, then ordinary ones."""
    ordinary = [hashlib.sha256(bytes([i])).digest() for i in range(count)]
    return [bytes(32), b"\xff" * 32, *ordinary][:count]


def cases(machine: Machine, program: Path, curve: str, keys: list[bytes]) -> list[list[Request]]:
    """For each seed: parsing one peer, deriving the key, and every operation on it."""
    derivations = [Request(Operation.DERIVE, seed) for seed in [b"\x5a" * 32, *keys]]
    peer_public, *publics = (reply.string for reply in machine.ask(program, curve, derivations))
    return [
        [
            Request(Operation.PARSE, peer_public, expected=b"\1"),
            Request(Operation.DERIVE, seed, expected=public),
            Request(Operation.SIGN, message=MESSAGE),
            Request(Operation.SIGN_HEDGED, seed[::-1], message=MESSAGE),
            Request(Operation.SIGN_IN_PIECES, message=MESSAGE),
            Request(Operation.AGREE),
            Request(Operation.LOAD_KEY, message=key_file(curve, seed, public), expected=seed),
        ]
        for seed, public in zip(keys, publics, strict=True)
    ]


def check(machine: Machine, program: Path, curve: str, level: str, keys: int) -> str:
    each_key = cases(machine, program, curve, seeds(keys))
    requests = [request for case in each_key for request in (*case, Request(Operation.LEAK))]
    traces: dict[Operation, set[tuple[int, int]]] = {}
    for request, reply in zip(requests, machine.ask(program, curve, requests), strict=True):
        traces.setdefault(request.operation, set()).add((reply.time, reply.path))

    title = f"{machine.name}, {curve}, opt-level {level}"
    if len(traces.pop(Operation.LEAK)) == 1:
        raise Failure(f"{title}: the planted leak was missed")
    if varying := {op.name: sorted(seen) for op, seen in traces.items() if len(seen) > 1}:
        raise Failure(f"{title}: ({machine.unit}, path) depend on the key: {varying}")
    return f"{title}: equal {machine.unit} for {keys} keys; the planted leak was caught"
