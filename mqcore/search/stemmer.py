"""Snowball's English stemmer, without the three dozen other languages that its package loads."""

import sys
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING, Any, Final

if TYPE_CHECKING:
    # For tools that follow imports, as the site's build does.
    import snowballstemmer.english_stemmer  # type: ignore[import-untyped]  # noqa: F401

_BARE: Final = "_mq_snowballstemmer"
"""The same folder under another name, with no `__init__`. Whoever else imports the package gets it whole."""


@cache
def stemmer_folder() -> str:
    spec = find_spec("snowballstemmer")
    if not (spec and spec.submodule_search_locations):
        raise ModuleNotFoundError("No module named 'snowballstemmer'", name="snowballstemmer")
    return spec.submodule_search_locations[0]


@cache
def stem_of(word: str) -> str:
    return str(_english().EnglishStemmer().stemWord(word)) if word.isascii() else word


@cache
def _english() -> Any:
    sys.modules.setdefault(_BARE, ModuleType(_BARE)).__path__ = [stemmer_folder()]
    return import_module(f"{_BARE}.english_stemmer")
