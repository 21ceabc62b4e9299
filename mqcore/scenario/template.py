"""The commented scenario that a dispute starts from."""

import pkgutil

from mqcore.storage.files.reading import Source
from mqcore.storage.files.writing import write_new
from mqcore.text.catalogue import PACKAGES, Lang


def template(lang: Lang = "en") -> str:
    return (pkgutil.get_data(PACKAGES[lang], "dispute.toml") or b"").decode()


def write_template(path: Source, lang: Lang = "en", force: bool = False) -> None:
    write_new(path, template(lang).encode(), force)
