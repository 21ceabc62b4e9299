"""Chance as a pure function of the seed, a stream's name and how many values that stream has given."""

from hashlib import blake2b
from typing import Final

ALGORITHM: Final = "blake2b-1"
_BLANK: Final = blake2b(digest_size=8)
"""Copying it is quicker than making one."""


def pick(seed: str, stream: str, tick: int, among: int) -> int:
    """A number from 0 to `among` - 1. With 64 bits, the remainder's bias is far too small to measure."""
    hashed = _BLANK.copy()
    hashed.update(f"{stream}:{tick}:{seed}".encode())
    return int.from_bytes(hashed.digest()) % among
