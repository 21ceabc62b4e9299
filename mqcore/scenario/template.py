"""The commented scenario that a dispute starts from."""

from mqcore.languages import Lang, messages
from mqcore.storage.files.reading import Source
from mqcore.storage.files.writing import write_new


def template(lang: Lang = "en") -> str:
    return messages(lang, "template")["scenario"]


def write_template(path: Source, lang: Lang = "en", force: bool = False) -> None:
    write_new(path, template(lang).encode(), force)
