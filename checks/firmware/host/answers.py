"""Requests whose answers are known: from tests/vectors."""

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
