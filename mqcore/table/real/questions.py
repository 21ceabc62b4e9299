"""A question to the table, and how its answer is read."""

from collections.abc import Iterable, Mapping

from mqcore.languages import LANGS, Lang, alternatives
from mqcore.model import limits
from mqcore.model.cards import Definition
from mqcore.model.errors import BadInput
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import HIDDEN, NONE
from mqcore.notation.words import bare, meaning, number_in, parse_number
from mqcore.text.names import mention, name_of, title
from mqcore.text.phrases import phrase


class Question(Value, frozen=True):
    key: str
    """Of its message, in the topic `real`."""
    names: Mapping[str, str] = {}
    """The message's details that are seats, cards or the game's words."""
    details: Mapping[str, object] = {}
    options: tuple[str, ...] = ()
    """Answers to offer as buttons, or to complete."""
    is_closed: bool = False
    """Whether the options are all the answers that there are."""
    default: str | None = None
    """What an empty answer means, if anything."""

    def text(self, state: State, lang: Lang) -> str:
        names = {field: _called(each, state, lang, in_sentence=True) for field, each in self.names.items()}
        details = {
            field: title(each, lang) if isinstance(each, Definition) else each
            for field, each in self.details.items()
        }
        return phrase(lang, f"real.{self.key}", **names, **details)

    def labels(self, state: State, lang: Lang) -> dict[str, str]:
        """Each option as it is shown, which is also how it may be typed."""
        return {each: _called(each, state, lang) for each in self.options}

    def default_label(self, state: State, lang: Lang) -> str | None:
        """The default as it is shown, unless it is no more than the lack of an answer."""
        if self.default in (None, NONE, HIDDEN):
            return None
        return " ".join(_called(word, state, lang) for word in str(self.default).split())


class Unanswered(Exception):
    """The table has to be asked this before anything more can be done."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Dialogue:
    """Meets each question with the next of the answers so far. One that will not do raises BadInput."""

    def __init__(self, answers: Iterable[str]) -> None:
        self._answers = iter(answers)

    def ask(self, question: Question) -> str:
        if (typed := next(self._answers, None)) is None:
            raise Unanswered(question)
        if (answer := typed.strip() or question.default) is None:
            raise BadInput("real.no-answer")
        return answer

    def number(self, key: str, least: int, most: int, default: int | None = None, **details: object) -> int:
        answer = self.ask(Question(key, details=details, default=None if default is None else str(default)))
        return number_in(answer, least, most)

    def signed(self, key: str, default: int | None, **details: object) -> int:
        return self.number(key, -limits.NUMBER, limits.NUMBER, default, **details)

    def option(
        self, key: str, options: tuple[str, ...], default: str | None = None, **details: object
    ) -> str:
        answer = self.ask(Question(key, details=details, options=options, is_closed=True, default=default))
        return option_meant(answer, options)


def option_meant(text: str, options: tuple[str, ...]) -> str:
    """By its word in any language, its place in the list, or a start that no other has."""
    if (place := parse_number(text)) is not None:
        return options[number_in(str(place), 1, len(options)) - 1]
    typed = bare(text)
    spelt = {each: [bare(name) for name in (each, *_spellings(each))] for each in options}
    exact = meaning(text, options) or next((each for each in options if typed in spelt[each]), None)
    begun = [each for each in options if any(name.startswith(typed) for name in spelt[each])]
    if exact or len(begun) == 1:
        return exact or begun[0]
    raise BadInput("real.not-an-option", word=text.strip())


def _spellings(option: str) -> list[str]:
    keys = (f"real.option-{option}", f"word.{option}")
    return [each for lang in LANGS for key in keys for each in alternatives(lang, key)]


def _called(thing: str, state: State, lang: Lang, in_sentence: bool = False) -> str:
    if in_sentence and (thing in state.seats or thing in state.pack.definition):
        return mention(thing, state, lang)
    if own := alternatives(lang, f"real.option-{thing}") or alternatives(lang, f"word.{thing}"):
        return own[0]
    return name_of(thing, state, lang) if thing in state.pack.definition else thing
