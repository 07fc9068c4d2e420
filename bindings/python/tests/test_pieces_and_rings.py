"""Long messages, messages in pieces, batches of many rounds, and files of several keys."""

import random
from typing import Any

import pytest
import qdsa
from qdsa import InvalidSignature, KeyPair

LONG = random.Random(1).randbytes(9 << 20)


@pytest.mark.parametrize("context", [None, b"", b"v1"])
def test_pieces(key: KeyPair, context: bytes | None) -> None:
    signature = key.sign(b"pay 10 coins", context=context)
    for public in (key.public_key(), key.public_key().prepare()):
        good, short = (public.verifier(bytes(signature), context=context) for _ in range(2))
        elsewhere = public.verifier(signature, context=b"v2")
        for verifier in (good, short, elsewhere):
            verifier.update(b"pay ")
            verifier.update(b"")
            verifier.update(bytearray(b"10"))
        for verifier in (good, elsewhere):
            verifier.update(memoryview(b" coins"))
        good.finish()
        for verifier in (good, short, elsewhere):
            with pytest.raises(InvalidSignature):
                verifier.finish()


def test_a_failed_piece_fails_the_verification() -> None:
    key = KeyPair.generate()
    verifier = key.public_key().verifier(key.sign(b"pay 10"))
    verifier.update(b"pay 10")
    text: Any = "000"
    with pytest.raises(TypeError, match="^data "):
        verifier.update(text)
    with pytest.raises(InvalidSignature):
        verifier.finish()
    with pytest.raises(InvalidSignature, match="gaudry-schost.*kl2519"):
        key.public_key().verifier(KeyPair.generate("kl2519").sign(b""))


def test_long_buffers_of_any_shape() -> None:
    key, view = KeyPair.generate(), memoryview(LONG)
    grid = view.cast("B", (9 << 10, 1 << 10))
    for message in (bytearray(LONG), view.cast("I")[::2], view[::-1], grid, grid[::2]):
        signature = key.sign(bytes(message), context=b"c")
        key.public_key().verify(signature, message, context=b"c")
        with pytest.raises(InvalidSignature):
            key.public_key().verify(signature, LONG[1:], context=b"c")


def test_a_batch_keeps_its_order_across_rounds() -> None:
    key = KeyPair.generate()
    messages = [LONG if i in (5, 700) else str(i).encode() for i in range(3000)]
    signatures = key.sign_batch(iter(messages), context=b"c")
    assert signatures == [key.sign(message, context=b"c") for message in messages]
    claimed: list[qdsa.Signature | bytes] = [*signatures]
    claimed[3], claimed[700], claimed[701], claimed[2999] = claimed[4], claimed[4], b"", claimed[4]
    with pytest.raises(InvalidSignature, match="4 of 3000") as caught:
        qdsa.verify_batch(
            zip([key.public_key()] * 3000, claimed, messages, strict=True), context=b"c"
        )
    assert caught.value.indices == (3, 700, 701, 2999)


def test_rings() -> None:
    keys = [KeyPair.generate(curve).public_key() for curve in qdsa.CURVES]
    contents = "# our keys\n" + "".join(f"{key}\n\n" for key in [*keys, keys[0]])
    assert qdsa.read_ring(contents) == qdsa.read_ring(contents.encode()) == keys
    assert qdsa.read_ring(str(keys[0])) == keys[:1]
    with pytest.raises(ValueError, match="line 18"):
        qdsa.read_ring(contents.encode() + KeyPair.generate().to_file_bytes())
