"""One question to everyone at a shared keyboard. It shows no hand, and is the same whatever they hold."""

from typing import Final

from mqcli.terminal.console import show, wrap
from mqcli.terminal.play import lookups
from mqcli.terminal.play.display import Display
from mqcli.terminal.play.prompt import Prompt
from mqcore.model.actions import Choose
from mqcore.model.choices import Pick
from mqcore.model.errors import BadInput, MqError
from mqcore.model.words import NONE, Seat
from mqcore.notation.actions import parse_seat
from mqcore.notation.keywords import split_keyword
from mqcore.table.table import Pending
from mqcore.text.names import name_of
from mqcore.text.phrases import phrase, prose, series

_PASSES: Final = ("pass", "skip")
_LOOK_UPS: Final = ("map", "sheets", "story", "why", "rules", "cards")


def ask_who_steps_in(display: Display, pending: Pending) -> None:
    table, state, lang = display.sitting.table, display.sitting.state, display.lang
    names = series((name_of(seat, state, lang) for seat in pending.asked), lang)
    question = prose([display.about_to(pending.action), phrase(lang, "play.anyone")], lang)
    people = [seat for seat in display.sitting.people if seat != pending.action.seat]
    seat, word = _ask(display, question, phrase(lang, "play.anyone-keys", seats=names), people)
    if seat:
        Prompt(display, seat, pending.action).ask()
    else:
        for silent in pending.asked:
            table.pass_(silent, whole_fight=word == "skip")


def ask_whether_to_answer(display: Display, choice: Pick) -> None:
    name, lang = name_of(choice.seat, display.sitting.state, display.lang), display.lang
    question = phrase(lang, f"play.answer-{choice.about}", seat=name)
    seat, _ = _ask(display, question, phrase(lang, "play.answer-keys", seat=name), [choice.seat])
    if seat:
        Prompt(display, seat).ask()
    else:
        display.sitting.table.act(Choose(choice.seat, NONE))


def _ask(display: Display, question: str, keys: str, seats: list[Seat]) -> tuple[Seat | None, str | None]:
    """The seat that speaks up, or else the word, if any, with which all pass."""
    sitting, terminal, lang = display.sitting, display.terminal, display.lang
    display.ask_all(question, keys)
    phrases = [*seats, *lookups.spellings((*_PASSES, *_LOOK_UPS), lang)]
    while True:
        line = terminal.read("> ", "table", phrases)
        sitting.check()
        word, words = split_keyword(line, (*_PASSES, *_LOOK_UPS), sitting.state)
        if seat := _named(line, display, seats):
            return seat, None
        if not line or (word in _PASSES and not words):
            return None, word
        if word not in _LOOK_UPS:
            show(wrap(keys))
            continue
        try:
            terminal.page(lookups.LOOK_UPS[word](lookups.Query(sitting, seats[0], "public", words, lang)))
        except MqError as error:
            show(lookups.draw_error(error, lang))


def _named(line: str, display: Display, seats: list[Seat]) -> Seat | None:
    try:
        seat = parse_seat(line, display.sitting.state)
    except BadInput:
        return None
    return seat if seat in seats else None
