"""Paths and their values in words, for sentences that would otherwise quote what was typed."""

from contextlib import suppress

from mqcore.languages import Lang, messages
from mqcore.model.errors import BadInput
from mqcore.model.state import State
from mqcore.model.words import HIDDEN, PathValue
from mqcore.notation.paths import parse_path
from mqcore.notation.quoting import one_line
from mqcore.rules.conditions import format_value
from mqcore.rules.paths import Path
from mqcore.text.names import face_down, name_of, tag_name
from mqcore.text.phrases import phrase, series, word


def setting_words(written: str, value: PathValue, state: State, lang: Lang) -> tuple[str, str]:
    """What a `set` sets, such as `Harpy's strength`, and to what."""
    with suppress(BadInput):
        path = parse_path(written, state)
        field = messages(lang, "judge").get(f"field-{path.name}")
        if field and path.owner not in ("fight", "game"):
            owned = phrase(lang, "phrase.owned", owner=name_of(path.subject, state, lang), thing=field)
            return owned, value_words(path, value, state, lang)
    return one_line(written), one_line(format_value(value))


def value_words(path: Path, value: PathValue, state: State, lang: Lang) -> str:
    if isinstance(value, bool):
        return phrase(lang, "judge.yes" if value else "judge.no")
    if isinstance(value, int):
        return f"{value:,}"
    if not value:
        return phrase(lang, "judge.off-the-map") if path.name == "at" else word("none", lang)
    if isinstance(value, tuple) and path.field.kind == "tag":
        return series((tag_name(each, state.pack, lang) for each in value), lang)
    if isinstance(value, tuple):
        names = [name_of(each, state, lang) for each in value if each != HIDDEN]
        hidden = [face_down(HIDDEN, value.count(HIDDEN), lang)] if HIDDEN in value else []
        return series(names + hidden, lang)
    is_word = path.field.kind in ("link", "marker") or path.name == "base"
    return messages(lang, "word").get(value, one_line(value)) if is_word else name_of(value, state, lang)
