"""The grammar that sentences share: filling a message, counting, listing, and the game's fixed words."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache, reduce
from string import Formatter

from mqcore.languages import Lang, messages
from mqcore.text.second_person import You, turned


def phrase(lang: Lang, key: str, /, **details: object) -> str:
    """As `say`, for details in any script: Chinese sets Latin words and numbers off by a space."""
    return _fill(_template(lang, key), details)


def if_any(lang: Lang, key: str) -> str | None:
    """The message, if the catalogue has one so particular."""
    topic, _, name = key.partition(".")
    return messages(lang, topic).get(name)


def count(lang: Lang, key: str, n: int, /, **details: object) -> str:
    """So many of a thing. The message is `singular|plural` in a language that tells them apart."""
    forms = _template(lang, key).split("|")
    return _fill(forms[0] if abs(n) == 1 else forms[-1], {"n": f"{n:,}", **details})


@cache
def placeholders(lang: Lang, key: str) -> tuple[str, ...]:
    return tuple(field for _, field in _parts(_template(lang, key)) if field)


@cache
def word(name: str, lang: Lang) -> str:
    """A word of the fixed vocabulary: a colour, direction, marker, speed, deck, or kind of link or card."""
    return phrase(lang, f"word.{name}")


def listing(items: Iterable[str], lang: Lang, *, either: bool = False) -> str:
    """`A, B and C`, or `A, B or C`."""
    *first, last = [*items] or [word("none", lang)]
    if not first:
        return last
    return phrase(lang, "phrase.or" if either else "phrase.and", first=series(first, lang), last=last)


def series(items: Iterable[str], lang: Lang) -> str:
    """`A, B, C`."""
    return _template(lang, "phrase.comma").join(items)


def clauses(items: Iterable[str], lang: Lang) -> str:
    """`This; that`."""
    return _template(lang, "phrase.semicolon").join(items)


def joined(statements: Iterable[str], lang: Lang, key: str) -> str:
    """With a word between each two, by a message that has `first` and `last`."""
    return reduce(lambda first, last: phrase(lang, key, first=first, last=last), [*statements] or [""])


def prose(sentences: Iterable[str], lang: Lang) -> str:
    """Whole sentences, run on."""
    return _template(lang, "phrase.space").join(sentences)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


@cache
def _template(lang: Lang, key: str) -> str:
    topic, _, name = key.partition(".")
    return messages(lang, topic)[name]


@cache
def _parts(template: str) -> tuple[tuple[str, str | None], ...]:
    return tuple((literal, field) for literal, field, _, _ in Formatter().parse(template))


def _fill(template: str, details: Mapping[str, object]) -> str:
    if You in map(type, details.values()):
        readers = {field: name.lang for field, name in details.items() if isinstance(name, You)}
        template = turned(template, tuple(readers), next(iter(readers.values())))
    if template.isascii():
        return template.format_map(details)
    text = ""
    for literal, field in _parts(template):
        for piece in (literal, str(details[field]) if field else ""):
            text += " " + piece if _need_space(text[-1:], piece[:1]) else piece
    return text


@lru_cache(maxsize=4096)
def _need_space(left: str, right: str) -> bool:
    """Whether two words meet, and not both of them are Chinese."""
    return left.isalnum() and (right.isalnum() or right in ("+", "-")) and min(left, right) < "\u3000"


def gains_words(boost: object, strength: str, lang: Lang) -> str:
    """All that a boost or an enhancer gives, or its event tells of. `strength` is its `n` in words."""
    numbers = ((name, getattr(boost, name, 0)) for name in ("dice", "flee", "levels"))
    more = [phrase(lang, f"effect.gains-{name}", n=f"{n:+}") for name, n in numbers if n]
    if (times := getattr(boost, "times", 1)) > 1:
        more.append(phrase(lang, "effect.gains-times", n=times))
    own = [phrase(lang, "effect.gains-strength", n=strength)] if getattr(boost, "n", 0) or not more else []
    return listing([*own, *more], lang)
