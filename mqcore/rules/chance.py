"""Chance as a pure function of the seed, a stream's name and how many values that stream has given."""

from hashlib import blake2b
from typing import Final

ALGORITHM: Final = "blake2b-1"


def pick(seed: str, stream: str, tick: int, among: int) -> int:
    """A number from 0 to `among` - 1. With 64 bits, the remainder's bias is far too small to measure."""
    digest = blake2b(f"{stream}:{tick}:{seed}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, "big") % among
