"""The project's known answers, and the example on the manual's page."""

import hashlib
import re
from pathlib import Path

import pytest
from qdsa import InvalidSignature, KeyPair, PublicKey, Signature

ROOT = Path(__file__).parents[3]


def cases(name: str) -> list[list[str]]:
    lines = (ROOT / "tests" / "vectors" / name).read_text().splitlines()
    found = [line.split() for line in lines if line.strip() and not line.startswith("#")]
    assert found
    return found


def unhex(word: str) -> bytes:
    return b"" if word == "-" else bytes.fromhex(word)


def test_signatures() -> None:
    for curve, *words in cases("sign.txt"):
        seed, public, message, plain, _, hedged = map(unhex, words)
        key = KeyPair.from_seed(seed, curve)
        assert (key.curve, bytes(key.public_key())) == (curve, public)
        assert bytes(key.sign(message)) == plain
        assert key.sign_batch([message]) == [Signature.from_bytes(plain, curve)]
        PublicKey.from_bytes(public, curve).verify(hedged, message)


def test_contexts_and_digests() -> None:
    for curve, *words in cases("context.txt"):
        seed, _, fingerprint, context, message, in_context, prehashed = map(unhex, words)
        key, digest = KeyPair.from_seed(seed, curve), hashlib.sha256(message).digest()
        assert key.public_key().fingerprint() == fingerprint.hex()
        assert bytes(key.sign(message, context=context)) == in_context
        assert bytes(key.sign_batch([message], context=context)[0]) == in_context
        assert bytes(key.sign_sha256(digest, context=context)) == prehashed
        key.public_key().verify(in_context, message, context=context)
        key.public_key().verify_sha256(prehashed, digest, context=context)


def test_agreement() -> None:
    for curve, seed, peer, shared, _ in cases("dh.txt"):
        label = f"qDSA derived key\0{curve}\0".encode()
        hashed = hashlib.shake_128(label + unhex(shared) + (40).to_bytes(8, "little") + b"abc")
        key, public = (
            KeyPair.from_seed(unhex(seed), curve),
            PublicKey.from_bytes(unhex(peer), curve),
        )
        assert key.agree(public, b"abc", 40) == hashed.digest(40)
        prepared = public.prepare_for_agreement()
        assert key.agree(prepared, b"abc", 40) == hashed.digest(40)
        assert key.exchange(public) == key.exchange(prepared) == unhex(shared)


def test_derived_keys(key: KeyPair) -> None:
    master = bytes(range(32))
    seed = hashlib.shake_128(f"qDSA derived seed\0{key.curve}\0".encode() + master + b"label")
    assert KeyPair.derive(master, b"label", key.curve) == KeyPair.from_seed(
        seed.digest(32), key.curve
    )
    assert KeyPair.derive(master, b"").curve == "gaudry-schost"


def test_verdicts() -> None:
    for curve, *words, verdict, _ in cases("verdicts.txt"):
        public, message, signature = map(unhex, words)
        if verdict == "bad-key":
            with pytest.raises(ValueError):
                PublicKey.from_bytes(public, curve)
            continue
        key = PublicKey.from_bytes(public, curve)
        if verdict != "valid":
            with pytest.raises(InvalidSignature):
                key.verify(signature, message)
        if verdict != "invalid":
            key.verify(Signature.from_bytes(signature, curve, normalize=verdict == "twin"), message)


def test_x25519_keys() -> None:
    for words in cases("x25519-keys.txt"):
        private, public, message, signature = map(unhex, words)
        key = KeyPair.from_x25519_bytes(private)
        assert key.public_key() == PublicKey.from_x25519_bytes(public)
        assert bytes(key.sign(message)) == signature


def test_the_manual_runs() -> None:
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S)
    exec(example, {})
