"""Little memory, a small stack, and Ctrl-C. What could end the interpreter runs in another."""

import itertools
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
import qdsa
from qdsa import InvalidSignature, KeyPair

MIB = 1 << 20
KEY = KeyPair.from_seed(bytes(32))
PUBLIC = KEY.public_key()
START = """
import mmap, qdsa, resource, sys, threading
MIB = 1 << 20
key = qdsa.KeyPair.from_seed(bytes(32))
public = key.public_key()
def limit(): resource.setrlimit(resource.RLIMIT_AS, (330 * MIB, 330 * MIB))
"""


def run(program: str, *arguments: str | Path) -> str:
    command = [sys.executable, "-c", START + program, *arguments]
    return subprocess.check_output(command, text=True).strip()


@pytest.mark.parametrize(
    ("data", "call"),
    [
        ("bytes(200 * MIB)", "public.seal(data)"),
        ("bytes(120 * MIB)", "public.seal(data)"),
        ("bytearray(200 * MIB)", "public.seal(data)"),
        ("bytes(120 * MIB)", "public.prepare_for_agreement().seal(data)"),
        ("public.seal(bytes(120 * MIB))", "key.open(data)"),
        ("bytes(200 * MIB)", "key.open(data)"),
        ("bytearray(200 * MIB)", "key.sign(data)"),
        ("bytearray(200 * MIB)", "key.sign(b'', context=data)"),
        ("bytearray(200 * MIB)", "key.sign_batch([data])"),
        ("memoryview(bytes(200 * MIB)).cast('I')", "key.sign(data)"),
        ("'#' * 200 * MIB", "qdsa.read_ring(data)"),
        ("bytes(280 * MIB)", "key.to_file_bytes(b'password')"),
    ],
)
def test_want_of_memory_is_a_memory_error(data: str, call: str) -> None:
    program = f"data = {data}\nlimit()\ntry: {call}\nexcept MemoryError: print('raised')"
    assert run(program) == "raised"


def test_a_huge_password_needs_no_copy() -> None:
    program = "data = 'é'.encode() * 90 * MIB\nlimit()\nprint(len(key.to_file_bytes(data)) > 0)"
    assert run(program) == "True"


def test_verifying_a_mapped_file_needs_no_copy(tmp_path: Path) -> None:
    with (tmp_path / "image").open("wb") as file:
        file.truncate(200 * MIB)
    program = """
signature = qdsa.Signature.from_file_bytes(sys.argv[2])
limit()
with open(sys.argv[1]) as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as image:
    public.verify(signature, image)
    qdsa.verify_batch([(public.prepare(), signature, memoryview(image).cast("Q"))])
    verifier = public.verifier(signature)
    verifier.update(image)
    verifier.finish()
print("verified")
"""
    assert run(program, tmp_path / "image", str(KEY.sign(bytes(200 * MIB)))) == "verified"


@pytest.mark.parametrize(("kib", "calls"), [("64", "single"), ("128", "all")])
def test_calls_fit_the_stack_that_the_manual_names(kib: str, calls: str) -> None:
    program = """
def work():
    for curve in qdsa.CURVES:
        key = qdsa.KeyPair.derive(bytes(32), b"", curve)
        public, peer = key.public_key(), key.public_key().prepare_for_agreement()
        key.agree(peer, b""), key.exchange(public), key.open(peer.seal(b""))
        for checking in (public, public.prepare()):
            checking.verify(key.sign(b"", hedged=True), b"")
            if sys.argv[2] == "all":
                qdsa.verify_batch((checking, made, b"") for made in key.sign_batch([b""] * 600))
    password = b"password" if sys.argv[2] == "all" else None
    qdsa.KeyPair.from_file_bytes(key.to_file_bytes(password), password)
    print("done")
threading.stack_size(int(sys.argv[1]) * 1024)
threading.Thread(target=work).start()
"""
    assert run(program, kib, calls) == "done"


@pytest.fixture
def interrupt() -> Iterator[Callable[[Callable[[], object]], float]]:
    """Gives the seconds that some work goes on after Ctrl-C's handler is due.

    Both are in this process's own time, which a busy machine does not stretch.
    """

    def lateness(work: Callable[[], object]) -> float:
        start = time.process_time()
        signal.setitimer(signal.ITIMER_PROF, 0.1)
        with pytest.raises(KeyboardInterrupt):
            work()
        return time.process_time() - start - 0.1

    before = signal.signal(signal.SIGPROF, signal.default_int_handler)
    yield lateness
    signal.setitimer(signal.ITIMER_PROF, 0)
    signal.signal(signal.SIGPROF, before)


@pytest.mark.parametrize(("length", "count"), [(0, 200_000), (MIB, 1000), (300 * MIB, 1)])
def test_ctrl_c_stops_a_batch(
    key: KeyPair, length: int, count: int, interrupt: Callable[[Callable[[], object]], float]
) -> None:
    message = bytes(length)
    item = (key.public_key(), key.sign(b""), message)
    signing = interrupt(lambda: key.sign_batch(itertools.repeat(message, count)))
    verifying = interrupt(lambda: qdsa.verify_batch(itertools.repeat(item, count)))
    print(f"stopped after {signing:.3f} s and {verifying:.3f} s")
    assert max(signing, verifying) < 0.1


def test_an_interrupted_piece_fails_the_verification(
    interrupt: Callable[[Callable[[], object]], float],
) -> None:
    verifier = PUBLIC.verifier(KEY.sign(b""))
    assert interrupt(lambda: verifier.update(bytes(300 * MIB))) < 0.1
    with pytest.raises(InvalidSignature, match="failed"):
        verifier.finish()
