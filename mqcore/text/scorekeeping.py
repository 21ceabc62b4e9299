"""The scorekeeper in words: its questions to a real table, and a `set` that it suggests."""

from mqcore.game.entering import Overruling
from mqcore.languages import Lang, alternatives
from mqcore.model.cards import Definition
from mqcore.model.state import State
from mqcore.model.words import HIDDEN, NONE, UNKNOWN
from mqcore.notation.keywords import keyword_spellings
from mqcore.table.real.scorekeeper import Asked
from mqcore.text.names import mention, name_of, title
from mqcore.text.narrator import typed
from mqcore.text.paths import setting_words
from mqcore.text.phrases import phrase, word


def question_text(asked: Asked, lang: Lang) -> str:
    question, state = asked.question, asked.state
    names = {field: _called(thing, state, lang, in_sentence=True) for field, thing in question.names.items()}
    details = {
        field: title(detail, lang) if isinstance(detail, Definition) else detail
        for field, detail in question.details.items()
    }
    return phrase(lang, f"real.{question.key}", **names, **details)


def option_labels(asked: Asked, lang: Lang) -> dict[str, str]:
    """Each option as it is shown, which is also how it may be typed."""
    return {option: _called(option, asked.state, lang) for option in asked.question.options}


def default_label(asked: Asked, lang: Lang) -> str | None:
    """The default as it is shown, unless it is no more than the lack of an answer."""
    if (default := asked.question.default) in (None, NONE, HIDDEN):
        return None
    return " ".join(_called(part, asked.state, lang) for part in str(default).split())


def as_typed(overruling: Overruling, state: State, lang: Lang) -> str:
    """The line that would set it, in the language's own notation if it has one."""
    keyword, path, value = keyword_spellings("set", lang)[0], overruling.path, typed(overruling.value)
    if keyword != "set":
        path, value = setting_words(path, overruling.value, state, lang)
        if isinstance(overruling.value, tuple):
            value = ",".join(_card_as_typed(card, state, lang) for card in overruling.value)
    return f"{keyword} {path} = {value}"


def _card_as_typed(card: str, state: State, lang: Lang) -> str:
    deck = next((deck for deck, unknown in UNKNOWN.items() if unknown == card), None)
    return f"?{word(deck, lang)}" if deck else name_of(card, state, lang) if card in state.pack.card else card


def _called(thing: str, state: State, lang: Lang, in_sentence: bool = False) -> str:
    if in_sentence and (thing in state.seats or thing in state.pack.definition):
        return mention(thing, state, lang)
    if own := alternatives(lang, f"real.option-{thing}") or alternatives(lang, f"word.{thing}"):
        return own[0]
    return name_of(thing, state, lang) if thing in state.pack.definition else thing
