"""A rules engine for Munchkin Quest, and git for its games.

The names in `__all__` are the promise, and all else is private. `__init__.pyi` lists them, and each is loaded
when it is first used, so that a command pays only for what it needs.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from time import time_ns
from typing import Any

from mqcore.model.errors import MqError
from mqcore.model.value import Drawn

_IMPORTED_AT = time_ns()  # For `storage/cache.py`, which may itself be imported much later.


@cache
def _public() -> tuple[Callable[[str], Any], list[str]]:
    """Reading the stub takes time, and most commands import only from the modules."""
    import lazy_loader

    load, _, names = lazy_loader.attach_stub(__name__, __file__)
    names.remove("env")  # It needs an extra, so `import *` and `help()` must not load it.
    return load, names


def __getattr__(name: str) -> Any:
    load, names = _public()
    return names if name == "__all__" else load(name)


def __dir__() -> list[str]:
    return [*_public()[1]]


def _in_english(error: MqError) -> str:
    from mqcore.text.errors import explain

    return explain(error)


# The model holds no sentences and may not import them, but a traceback should show one.
MqError.wording = staticmethod(_in_english)
# Likewise the drawings, which are the commands' own. Only a notebook ever asks for one.
Drawn._as_html = lambda thing: import_module("mqcli.notebook").as_html(thing)
