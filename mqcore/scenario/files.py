"""Scenario files: the template that one starts from, and finding them in folders."""

import os
from collections.abc import Iterable, Iterator

from mqcore.languages import Lang, messages
from mqcore.model.errors import BadInput
from mqcore.scenario.load import is_scenario
from mqcore.storage.files.reading import Source, files_in
from mqcore.storage.files.toml import read_toml
from mqcore.storage.files.writing import write_new


def template(lang: Lang = "en") -> str:
    return messages(lang, "template")["scenario"]


def write_template(path: Source, lang: Lang = "en", force: bool = False) -> None:
    write_new(path, template(lang).encode(), force)


def scenario_files(paths: Iterable[str]) -> Iterator[str]:
    """Each file as it is named, and the scenarios in each folder and its subfolders, sorted."""
    for path in paths:
        if not os.path.isdir(path):
            yield path
        elif found := [file for file in files_in(path) if holds_scenario(file)]:
            yield from found
        else:
            raise BadInput("judge.empty-folder").at(path)


def holds_scenario(file: str) -> bool:
    """Packs may lie beside scenarios. A TOML file that cannot be read counts, so that its fault is told."""
    if not file.lower().endswith((".toml", ".toml.gz")) or not os.path.isfile(file):
        return False
    try:
        return is_scenario(read_toml(file))
    except BadInput:
        return True
