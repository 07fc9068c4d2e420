"""Diffie-Hellman and qDSA signatures from one key pair, on Kummer varieties."""

from .qdsa import *  # noqa: F403
from .qdsa import __all__ as __all__
