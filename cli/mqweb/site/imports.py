"""Which modules the site can come to import, found by reading them.

Imports inside functions are followed too, so nothing is missed for want of having been run.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import filterfalse
from typing import Final

import mqcore

_IMPORT: Final = re.compile(
    r"^[ \t]*(?:from (\.*)([\w.]*) )?import (?:\(([^)]*)\)|([\w.,* ]+))", flags=re.MULTILINE
)
_FOR_TYPES: Final = re.compile(r"^if TYPE_CHECKING:\n(?:    .*\n|\n)*", flags=re.MULTILINE)
"""These imports never run."""
_LEFT_OUT: Final = frozenset(
    """
    _pydatetime _pyio _pyrepl argparse bdb concurrent.futures.interpreter ctypes doctest email ftplib getopt
    http importlib.metadata ipaddress logging.config logging.handlers multiprocessing optparse pdb plistlib
    py_compile pydoc pyodide.console pyodide.http rlcompleter sqlite3 tarfile tomllib tracemalloc unittest
    urllib.request webbrowser xml.dom xml.sax zoneinfo
    """.split()  # noqa: SIM905 (a list would take a line for each)
)
"""Large parts of the standard library that the rest names only for a command line, a test or a network."""


def reachable(roots: Iterable[str], sources: Mapping[str, bytes]) -> set[str]:
    """The files, among `sources`, of these modules and all that they import."""
    files: set[str] = set()
    waiting = list(roots)
    while waiting:
        module = waiting.pop()
        if (file := _file_of(module, sources)) and file not in files:
            files.add(file)
            imported = list(_imported(file, sources[file].decode(errors="replace")))
            if file.startswith(("mqcore/", "mqweb/")) and (
                lacking := next(filter(_is_left_out, imported), "")
            ):
                raise SystemExit(f"{file} imports {lacking}, which the site leaves out.")
            waiting += [module.rpartition(".")[0], *filterfalse(_is_left_out, imported)]
    return files


def module_of(file: str) -> str:
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _is_left_out(module: str) -> bool:
    return any(f"{module}.".startswith(f"{name}.") for name in _LEFT_OUT)


def _file_of(module: str, sources: Mapping[str, bytes]) -> str | None:
    path = module.replace(".", "/")
    return next((file for file in (f"{path}/__init__.py", f"{path}.py") if file in sources), None)


def _imported(file: str, text: str) -> Iterator[str]:
    """Every name that may be a module's. This Python may be too old to parse Pyodide's, so none is parsed."""
    for dots, origin, listed, plain in _IMPORT.findall(_FOR_TYPES.sub("", text)):
        base = ".".join(filter(None, [*(file.split("/")[: -len(dots)] if dots else ()), origin]))
        yield base
        for name in re.findall(r"(?:^|,)\s*([\w.]+)", re.sub(r"#.*", "", listed or plain)):
            yield f"{base}.{name}" if base else name
            if base == "mqcore" and name in dir(mqcore):  # A public name is loaded on first use.
                yield getattr(getattr(mqcore, name), "__module__", "")
