"""The words at the prompt that only show something. Each shows no more than its viewer may know."""

import sys
from collections.abc import Callable, Iterable, Mapping
from typing import Final, NamedTuple

from mqcli.logs import open_log
from mqcli.terminal.console import Line, Styled, pad, wrap
from mqcli.terminal.drawing.dungeon import draw_map
from mqcli.terminal.drawing.pieces import hanging, paragraph
from mqcli.terminal.drawing.reference import draw_cards, labelled
from mqcli.terminal.drawing.sheets import draw_floors, draw_monsters, draw_sheets
from mqcli.terminal.drawing.story import draw_story
from mqcli.terminal.drawing.why import draw_explanation, draw_trial
from mqcli.terminal.play.sitting import Sitting
from mqcore.history.try_action import try_action
from mqcore.history.why import why
from mqcore.languages import Lang
from mqcore.model.errors import MqError, Refused
from mqcore.model.rule import Rule
from mqcore.model.words import HIDDEN, Seat
from mqcore.notation.actions import NoSuchVerb, format_action, with_seat
from mqcore.notation.keywords import keyword_spellings
from mqcore.notation.words import number_in, parse_number
from mqcore.rules.engine.legal import legal_actions
from mqcore.text.errors import explain
from mqcore.text.phrases import phrase
from mqcore.text.rulebook import rule_parts, rule_text
from mqcore.views.state import Viewer

Lines = Iterable[Line | str]

_HELP: Final = (
    "number", "action", "look", "moves", "map", "sheets", "hand", "hint", "story", "why", "why-action",
    "rules", "cards", "pass", "skip", "wait", "always", "set",
    "undo", "quit",
)  # fmt: skip


class Query(NamedTuple):
    sitting: Sitting
    seat: Seat
    viewer: Viewer
    """The seat, unless everyone is reading along."""
    words: str
    lang: Lang


def draw_error(error: MqError, lang: Lang, hint: str = "play.hint") -> Lines:
    """A refusal comes with the text of its rule, and an unknown verb with the hint."""
    yield from paragraph(explain(error, lang), colour="yellow", bold=True)
    if isinstance(error, Refused):
        text = rule_text(error.rule, lang)
        yield from labelled(rule_parts(error.rule, lang)[: bool(text.stated) + bool(text.ruling)])
    elif isinstance(error, NoSuchVerb):
        yield from wrap(phrase(lang, hint))


def spellings(words: Iterable[str], lang: Lang) -> list[str]:
    """Each of the prompt's words in English, and as the language shows it."""
    return list(dict.fromkeys(each for word in words for each in (word, keyword_spellings(word, lang)[0])))


def phrases(sitting: Sitting, viewer: Viewer, lang: Lang) -> list[str]:
    """What Tab can complete after a look-up's word."""
    things = sitting.known_to(viewer).pack.definition
    return [
        *(f"{word} {rule}" for word in spellings(["rules"], lang) for rule in Rule),
        *(f"{word} {each}" for word in spellings(["cards"], lang) for each in things),
    ]


def event_number(words: str) -> int | None:
    """None if nothing was typed."""
    return number_in(words, 0, sys.maxsize) if words else None


def draw_help(keys: Iterable[str], shared: Iterable[str], lang: Lang) -> Lines:
    """Each message is `example|what it does`."""
    for key in (*keys, *(f"play.help-{topic}" for topic in shared)):
        example, _, text = phrase(lang, key).partition("|")
        yield from hanging((Styled(pad(example + " ", 12), "cyan"),), text)
    yield from ("", *wrap(phrase(lang, "play.help-notation")))
    for examples in phrase(lang, "play.help-examples").split("|"):
        yield from wrap(examples, "  ")


def _map(query: Query) -> Lines:
    seen, lang = query.sitting.known_to(query.viewer), query.lang
    return [*draw_map(seen, lang), *draw_monsters(seen, lang), *draw_floors(seen, lang)]


def _sheets(query: Query) -> Lines:
    return draw_sheets(query.sitting.known_to(query.viewer), query.lang)


def _hand(query: Query) -> Lines:
    seen = query.sitting.known_to(query.viewer)
    player = seen.player(query.seat)
    stowed = [("play.spares", player.spares), ("play.belt", player.belt)]
    for key, cards in [
        ("sheet.table", player.table),
        *(each for each in stowed if each[1]),
        ("sheet.hand", player.hand),
    ]:
        yield (
            Styled(phrase(query.lang, "play.holding", place=phrase(query.lang, key), n=len(cards)), "cyan"),
        )
        for card in dict.fromkeys(card for card in cards if card != HIDDEN):
            yield from draw_cards(seen.pack, card, query.lang)


def _hint(query: Query) -> Lines:
    from mqcore.analysis.review.rollouts import advice

    state, lang = query.sitting.state, query.lang
    legal = legal_actions(state, query.seat)
    if action := advice(state, legal) if legal else None:
        return wrap(phrase(lang, "review.hint", action=format_action(action).partition(": ")[2]))
    return wrap(phrase(lang, "review.would-pass"))


def _story(query: Query) -> Lines:
    sitting = query.sitting
    start = parse_number(query.words)
    after = sitting.before_last_action(query.seat) if start is None else start - 1
    return draw_story(sitting.since(after, query.viewer), query.lang)


def _why(query: Query) -> Lines:
    sitting, viewer = query.sitting, query.viewer
    log = open_log(sitting.game.path, viewer)
    seq = parse_number(query.words) if query.words else sitting.state.seq
    if seq is None:
        action = with_seat(query.words, query.seat, sitting.known_to(viewer))
        return draw_trial(try_action(log, action, viewer=viewer), query.lang)
    return draw_explanation(why(log, seq, viewer=viewer), query.lang)


def _rules(query: Query) -> Lines:
    from mqcli.terminal.drawing.examples import draw_findings, draw_index
    from mqcore.scenario.examples import look_up

    return (draw_findings if query.words else draw_index)(look_up(query.words), query.lang)


def _cards(query: Query) -> Lines:
    return draw_cards(query.sitting.known_to(query.viewer).pack, query.words, query.lang)


LOOK_UPS: Final[Mapping[str, Callable[[Query], Lines]]] = {
    "help": lambda query: draw_help((), _HELP, query.lang),
    "map": _map,
    "sheets": _sheets,
    "hand": _hand,
    "hint": _hint,
    "story": _story,
    "why": _why,
    "rules": _rules,
    "cards": _cards,
}
