"""Valuations that depend only on a pack and a few plain values are worked out once."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Final, TypeVar, cast

from mqcore.model.pack import Pack

MOST_REMEMBERED: Final = 4096
MOST_PACKS: Final = 4
"""A worker of `mq sim` gets a new copy of the pack with each batch, and must not keep them all."""

Valuation = TypeVar("Valuation", bound=Callable[..., Any])


def remembered(valuation: Valuation) -> Valuation:
    """For a pure function whose first argument is a pack, which `lru_cache` would hash at every call."""
    memo: dict[tuple[int, tuple[Hashable, ...]], tuple[Pack, object]] = {}
    packs: set[int] = set()

    @wraps(valuation)
    def recall(pack: Pack, *details: Hashable) -> object:
        key = id(pack), details
        known = memo.get(key)
        if known is None:
            if len(memo) >= MOST_REMEMBERED or len(packs) > MOST_PACKS:
                memo.clear()
                packs.clear()
            packs.add(id(pack))
            # The pack is kept so that no other can be given its `id`.
            known = memo[key] = pack, valuation(pack, *details)
        return known[1]

    return cast(Valuation, recall)
