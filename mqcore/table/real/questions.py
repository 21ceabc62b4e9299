"""A question to the table, and how its answer is read."""

from collections.abc import Iterable, Mapping

from mqcore.languages import LANGS, alternatives
from mqcore.model import limits
from mqcore.model.errors import BadInput
from mqcore.model.value import Value
from mqcore.notation.words import bare, meaning, number_in, parse_number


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
    spelt = {option: [bare(name) for name in (option, *_spellings(option))] for option in options}
    exact = meaning(text, options) or next((option for option in options if typed in spelt[option]), None)
    begun = [option for option in options if any(name.startswith(typed) for name in spelt[option])]
    if exact or len(begun) == 1:
        return exact or begun[0]
    raise BadInput("real.not-an-option", word=text.strip())


def _spellings(option: str) -> list[str]:
    keys = (f"real.option-{option}", f"word.{option}")
    return [name for lang in LANGS for key in keys for name in alternatives(lang, key)]
