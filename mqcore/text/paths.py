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
from mqcore.text.names import face_down, mention, name_of, tag_name
from mqcore.text.phrases import capital, count, if_any, phrase, series, word


def setting_words(written: str, value: PathValue, state: State, lang: Lang) -> tuple[str, str]:
    """What a `set` sets, such as `Harpy's strength`, and to what."""
    with suppress(BadInput):
        path = parse_path(written, state)
        field = messages(lang, "judge").get(f"field-{path.name}")
        if field and path.owner not in ("fight", "game"):
            owned = phrase(lang, "phrase.owned", owner=name_of(path.subject, state, lang), thing=field)
            return owned, value_words(path, value, state, lang)
    return one_line(written), one_line(format_value(value))


def path_label(path: Path, state: State, lang: Lang) -> str:
    """Such as `Red: level`, or `Munchkins' total`."""
    if path.owner == "game" and path.name == "monsters":
        return phrase(lang, "judge.monsters-on-map")
    label = _field_words(path, state, lang)
    if path.owner in ("fight", "game"):
        return label
    return phrase(lang, "judge.of", who=name_of(path.subject, state, lang), what=label)


def _field_words(path: Path, state: State, lang: Lang) -> str:
    if path.tag:
        return phrase(lang, f"judge.count-{path.name}", tag=tag_name(path.tag, state.pack, lang))
    return phrase(lang, f"judge.field-{path.name}")


def value_sentence(path: Path, value: PathValue, state: State, lang: Lang, is_still: bool = False) -> str:
    """Such as `Red's level is 5.`"""
    if path.field.kind == "truth":
        return phrase(lang, f"answering.{path.name}-{format_value(bool(value))}")
    said = value_words(path, value, state, lang)
    if value and not path.tag and if_any(lang, key := f"answering.{path.owner}-{path.name}"):
        return phrase(lang, key, value=said)
    if path.owner in ("fight", "game"):
        return phrase(lang, "answering.value-of", what=path_label(path, state, lang), value=said)
    who = mention(path.subject, state, lang)
    if path.name == "at":
        room = mention(value, state, lang) if isinstance(value, str) and value != HIDDEN else said
        key = "answering.gone" if not value else "answering.in-still" if is_still else "answering.in"
        return capital(phrase(lang, key, who=who, room=room))
    if path.name in ("cards", "hand") and path.owner == "seat":
        number = value if isinstance(value, int) else 0
        cards = said if isinstance(value, tuple) and value else count(lang, "phrase.cards", number)
        return phrase(lang, "answering.cards-still" if is_still else "answering.cards", who=who, cards=cards)
    what = phrase(lang, "phrase.owned", owner=who, thing=_field_words(path, state, lang))
    if path.field.is_list:
        return capital(phrase(lang, "answering.value-of", what=what, value=said))
    return capital(
        phrase(lang, "answering.value-still" if is_still else "answering.value", what=what, value=said)
    )


def value_words(path: Path, value: PathValue, state: State, lang: Lang) -> str:
    if isinstance(value, bool):
        return phrase(lang, "judge.yes" if value else "judge.no")
    if isinstance(value, int):
        return f"{value:,}"
    if not value:
        return phrase(lang, "judge.off-the-map") if path.name == "at" else word("none", lang)
    if isinstance(value, tuple) and path.field.kind == "tag":
        return series((tag_name(each, state.pack, lang) for each in value), lang)
    if path.field.kind in ("room", "monster") and HIDDEN in (
        parts := value if isinstance(value, tuple) else (value,)
    ):
        some = phrase(lang, f"phrase.some-{path.field.kind}")
        return series((some if part == HIDDEN else name_of(part, state, lang) for part in parts), lang)
    if isinstance(value, tuple):
        names = [name_of(each, state, lang) for each in value if each != HIDDEN]
        hidden = [face_down(HIDDEN, value.count(HIDDEN), lang)] if HIDDEN in value else []
        return series(names + hidden, lang)
    is_word = path.field.kind in ("link", "marker") or path.name == "base"
    return messages(lang, "word").get(value, one_line(value)) if is_word else name_of(value, state, lang)
