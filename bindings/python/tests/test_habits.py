"""What a Python programmer expects: buffers, exceptions, copies and threads."""

import array
import copy
import hashlib
import importlib.metadata
import pickle
import sys
import threading
from collections.abc import Callable
from typing import Any

import pytest
import qdsa
from qdsa import DecryptionError, InvalidSignature, KeyPair, PublicKey, Signature

MESSAGE = b"pay 10 coins"
DIGEST = hashlib.sha256(MESSAGE).digest()


def test_any_bytes_like_input() -> None:
    key = KeyPair.from_seed(bytearray(32))
    doubled = bytes(byte for byte in MESSAGE for _ in range(2))
    views: list[Any] = [memoryview(MESSAGE), memoryview(doubled)[::2], array.array("I", MESSAGE)]
    for message in [bytearray(MESSAGE), *views]:
        assert key.sign(message) == key.sign(MESSAGE)
        key.public_key().verify(bytearray(bytes(key.sign(MESSAGE))), message)
    assert key.sign(bytearray()) == key.sign(b"")
    others: list[Any] = ["text", 12, None, [1, 2]]
    for other in others:
        with pytest.raises(TypeError):
            key.sign(other)


@pytest.mark.parametrize("is_prepared", [False, True])
def test_each_form_verifies_only_its_own(key: KeyPair, is_prepared: bool) -> None:
    public = key.public_key().prepare() if is_prepared else key.public_key()
    for hedged in (False, True):
        signatures = [
            key.sign(DIGEST, hedged=hedged),
            key.sign(DIGEST, context=b"", hedged=hedged),
            key.sign_sha256(DIGEST, hedged=hedged),
        ]
        plain = [key.sign(DIGEST), key.sign(DIGEST, context=b""), key.sign_sha256(DIGEST)]
        assert len({*signatures, *plain}) == (6 if hedged else 3)
        checks: list[Callable[[Signature], None]] = [
            lambda signature: public.verify(signature, DIGEST),
            lambda signature: public.verify(signature, DIGEST, context=b""),
            lambda signature: public.verify_sha256(signature, DIGEST),
        ]
        for own, check in zip(signatures, checks, strict=True):
            check(own)
            for other in set(signatures) - {own}:
                with pytest.raises(InvalidSignature):
                    check(other)


def test_mixing_curves_names_both() -> None:
    one, other = KeyPair.generate(), KeyPair.generate("kl2519")
    with pytest.raises(InvalidSignature, match="gaudry-schost.*kl2519"):
        one.public_key().verify(other.sign(MESSAGE), MESSAGE)
    with pytest.raises(ValueError, match="gaudry-schost.*kl2519"):
        one.agree(other.public_key(), b"")


def test_a_batch_names_its_bad_items() -> None:
    keys = [KeyPair.generate(curve) for curve in qdsa.CURVES] * 12
    items: list[tuple[PublicKey | qdsa.PreparedKey, Signature | bytes, bytes]] = [
        (key.public_key(), key.sign(bytes(i), context=b"c"), bytes(i)) for i, key in enumerate(keys)
    ]
    for i in (2, 5, 9, 10):
        items[i] = (keys[i].public_key().prepare(), items[i][1], items[i][2])
    qdsa.verify_batch(iter(items), context=b"c")
    qdsa.verify_batch([])
    items[2] = (items[2][0], b"short", items[2][2])
    items[3] = (items[3][0], bytes(items[3][1]), items[3][2])
    items[9] = (items[9][0], items[9][1], b"changed")
    items[80] = (items[81][0], items[80][1], items[80][2])
    with pytest.raises(InvalidSignature) as caught:
        qdsa.verify_batch(items, context=b"c")
    assert caught.value.indices == (2, 9, 80)


def test_seal_and_open(key: KeyPair) -> None:
    sealed = key.public_key().seal(MESSAGE, info=b"i", aad=b"a")
    assert key.open(sealed, info=b"i", aad=b"a") == MESSAGE
    for bad, info, aad in [(sealed[:-1], b"i", b"a"), (b"", b"i", b"a"), (sealed, b"a", b"i")]:
        with pytest.raises(DecryptionError):
            key.open(bad, info=info, aad=aad)


def test_public_values_copy_and_print(key: KeyPair) -> None:
    public, signature = key.public_key(), key.sign_sha256(DIGEST)
    assert pickle.loads(pickle.dumps([public, signature])) == [public, signature]
    assert len({public, PublicKey.from_file_bytes(f"{public}\n")}) == 1
    assert Signature.from_file_bytes(str(signature).encode("utf-16")).is_sha256
    assert (public.curve, signature.curve) == (key.curve, key.curve)


def test_prepared_keys_and_peers_copy(key: KeyPair) -> None:
    public, stranger = key.public_key(), KeyPair.generate(key.curve).public_key()
    pair = (public.prepare(), public.prepare_for_agreement())
    pickles = [pickle.dumps(pair, protocol) for protocol in range(pickle.HIGHEST_PROTOCOL + 1)]
    for prepared, peer in [copy.deepcopy(pair), *map(pickle.loads, pickles)]:
        assert len({*pair, prepared, peer}) == 2
        assert prepared != stranger.prepare() and peer != stranger.prepare_for_agreement()
        prepared.verify(key.sign(MESSAGE), MESSAGE)
        assert key.open(peer.seal(MESSAGE, info=b"i", aad=b"a"), info=b"i", aad=b"a") == MESSAGE


@pytest.mark.parametrize("kind", [PublicKey, Signature])
def test_bare_bytes_need_their_curve(kind: type) -> None:
    with pytest.raises(TypeError, match="curve"):
        vars(kind)["from_bytes"](bytes(32))


def test_an_empty_password_is_refused(key: KeyPair) -> None:
    with pytest.raises(ValueError, match="password"):
        key.to_file_bytes(password=b"")


def test_an_error_names_its_argument() -> None:
    key = KeyPair.generate()
    public, signature = key.public_key(), key.sign(b"")
    calls: list[tuple[Callable[..., object], dict[str, object]]] = [
        (KeyPair.from_seed, {"seed": DIGEST}),
        (KeyPair.derive, {"master": DIGEST, "label": b""}),
        (KeyPair.from_x25519_bytes, {"private_key": DIGEST}),
        (PublicKey.from_bytes, {"data": b""}),
        (key.to_file_bytes, {"password": b""}),
        (key.sign, {"message": b"", "context": b""}),
        (key.sign_sha256, {"digest": DIGEST, "context": b""}),
        (key.agree, {"peer": public, "context": b""}),
        (key.open, {"sealed": b"", "info": b"", "aad": b""}),
        (public.seal, {"plaintext": b"", "info": b"", "aad": b""}),
        (public.verify, {"signature": signature, "message": b"", "context": b""}),
        (public.verifier, {"signature": signature, "context": b""}),
    ]
    for call, good in calls:
        curve = {"curve": key.curve} if "data" in good else {}
        for name in good:
            with pytest.raises(TypeError) as caught:
                call(**(good | curve | {name: "a"}))
            assert str(caught.value).startswith(f"{name} must be ")
            assert str(caught.value).endswith(", not str")
    with pytest.raises(ValueError, match="^master must have 32 bytes, not 1"):
        KeyPair.derive(b"a", b"")


def test_version() -> None:
    assert qdsa.__version__ == importlib.metadata.version("qdsa")


def test_nothing_but_the_file_holds_the_secret(key: KeyPair) -> None:
    assert repr(key) == str(key) == f"<qdsa.KeyPair {key.curve} {key.public_key().fingerprint()}>"
    assert copy.deepcopy(key) == copy.copy(key) == KeyPair.from_file_bytes(key.to_file_bytes())
    assert key != KeyPair.generate(key.curve)
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        with pytest.raises(TypeError):
            pickle.dumps(key, protocol)

    line = key.to_file_bytes().decode()
    digits: Any = line.split()[2]
    seed = bytes.fromhex(digits)
    mistakes: list[Callable[[], object]] = [
        lambda: KeyPair.from_file_bytes(line[:-9]),
        lambda: KeyPair.from_file_bytes(line + "\ud800"),
        lambda: KeyPair.from_file_bytes(line, seed),
        lambda: KeyPair.from_seed(digits),
        lambda: KeyPair.from_seed(seed + b"0"),
        lambda: KeyPair.generate(digits),
        lambda: PublicKey.from_file_bytes(line),
        lambda: Signature.from_file_bytes(line),
    ]
    for mistake in mistakes:
        with pytest.raises((TypeError, ValueError)) as caught:
            mistake()
        error = caught.value
        said = repr((error, error.args, vars(error), error.__cause__, error.__context__))
        assert digits[:12] not in said and repr(seed[:4])[2:-1] not in said


KEY, LONG = KeyPair.generate(), bytes(1 << 22)
SIGNED, SEALED = KEY.sign(LONG), KEY.public_key().seal(LONG)
ITEMS = [(KEY.public_key(), KEY.sign(b""), b"")] * 500


@pytest.mark.parametrize(
    ("work", "releases"),
    [
        (lambda: KEY.sign(b"short"), False),
        (lambda: KEY.sign(LONG), True),
        (lambda: KEY.public_key().verify(SIGNED, LONG), True),
        (lambda: KEY.public_key().seal(LONG), True),
        (lambda: KEY.open(SEALED), True),
        (lambda: KEY.sign_batch([b""] * 500), True),
        (lambda: KEY.public_key().prepare(), True),
        (lambda: qdsa.verify_batch(ITEMS), True),
        (lambda: KEY.to_file_bytes(b"password"), True),
    ],
)
def test_long_work_releases_the_lock(work: Callable[[], object], releases: bool) -> None:
    """With no switch forced, the other thread runs only if the work lets go of the lock."""
    begun, ran = threading.Event(), threading.Event()

    def wait_and_run() -> None:
        begun.wait()
        ran.set()

    other = threading.Thread(target=wait_and_run)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        other.start()
        begun.set()
        for _ in range(200):
            work()
            if ran.is_set():
                break
        assert ran.is_set() == releases
    finally:
        sys.setswitchinterval(interval)
        other.join()
