"""The command, the C library and the `cryptography` package at the other end."""

import hashlib
import os
import subprocess
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import hpke, serialization
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from qdsa import CURVES, KeyPair, PublicKey, Signature


@pytest.fixture(autouse=True)
def in_a_fresh_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


def command(line: str) -> str:
    return subprocess.check_output([os.environ["QDSA_COMMAND"], *line.split()], text=True)


@pytest.mark.parametrize("curve", CURVES)
def test_a_key_from_the_command_signs_in_python_and_verifies_in_c(curve: str) -> None:
    command(f"keygen --curve {curve} key")
    signature = KeyPair.from_file_bytes(Path("key").read_bytes()).sign(b"pay 10")
    public = Path("key.pub").read_text().split()[-1]
    for message, said in [(b"pay 10", "QDSA_STATUS_OK"), (b"pay 90", "QDSA_STATUS_BAD_SIGNATURE")]:
        words = [os.environ["QDSA_C_TEST"], curve, public, message.hex(), bytes(signature).hex()]
        assert subprocess.check_output(words, text=True).strip() == said


def test_protected_files_and_signatures_go_both_ways() -> None:
    Path("password").write_text("correct horse\n")
    Path("image").write_bytes(b"an image")
    digest = hashlib.sha256(b"an image").digest()
    command("keygen --password-file password theirs")
    contents = Path("theirs").read_bytes()
    key = KeyPair.from_file_bytes(contents, b"correct horse")
    assert key.public_key() == PublicKey.from_file_bytes(contents)
    with pytest.raises(TypeError, match="password"):
        KeyPair.from_file_bytes(contents)
    with pytest.raises(ValueError, match="password"):
        KeyPair.from_file_bytes(contents, b"wrong")

    Path("image.sig").write_text(f"{key.sign_sha256(digest, context=b'v1')}\n")
    command("verify --key theirs.pub --context v1 image")

    Path("ours").touch(0o600)
    Path("ours").write_bytes(key.to_file_bytes(b"correct horse"))
    line = command("sign --key ours --password-file password --context v1 image")
    key.public_key().verify(Signature.from_file_bytes(line), b"an image", context=b"v1")


def test_hpke_and_pem_with_the_cryptography_package() -> None:
    theirs = X25519PrivateKey.generate()
    forms = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    ours = KeyPair.from_file_bytes(theirs.private_bytes(*forms, serialization.NoEncryption()))
    suite = hpke.Suite(hpke.KEM.X25519, hpke.KDF.HKDF_SHA256, hpke.AEAD.CHACHA20_POLY1305)
    assert suite.decrypt(ours.public_key().seal(b"text", info=b"i"), theirs, info=b"i") == b"text"
    assert ours.open(suite.encrypt(b"text", theirs.public_key(), info=b"i"), info=b"i") == b"text"


def test_exchange_is_the_cryptography_packages_x25519() -> None:
    # Such bytes are on the twist half of the time, and have the top bit set half of the time.
    for i in range(100):
        private, public = (hashlib.sha256(bytes([i, part])).digest() for part in range(2))
        theirs = X25519PrivateKey.from_private_bytes(private)
        expected = theirs.exchange(X25519PublicKey.from_public_bytes(public))
        key, peer = KeyPair.from_x25519_bytes(private), PublicKey.from_x25519_bytes(public)
        assert key.exchange(peer) == key.exchange(peer.prepare_for_agreement()) == expected
