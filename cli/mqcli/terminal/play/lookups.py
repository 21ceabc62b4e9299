"""The words at the prompt that only show something. Each shows no more than its viewer may know."""

from collections.abc import Callable, Iterable, Mapping
from typing import Final, NamedTuple

from mqcli.logs import open_log
from mqcli.terminal.console import Line, Styled, pad, wrap
from mqcli.terminal.drawing.dungeon import draw_map
from mqcli.terminal.drawing.pieces import hanging
from mqcli.terminal.drawing.reference import draw_cards, labelled
from mqcli.terminal.drawing.sheets import draw_floors, draw_monsters, draw_sheets
from mqcli.terminal.drawing.story import draw_story
from mqcli.terminal.drawing.why import draw_explanation, draw_trial
from mqcli.terminal.play.entering import with_seat
from mqcli.terminal.play.sitting import Sitting
from mqcore.history.trial import try_action
from mqcore.history.why import why
from mqcore.model.errors import MqError, Refused
from mqcore.model.rule import Rule
from mqcore.model.words import HIDDEN, Seat
from mqcore.notation.words import parse_number
from mqcore.text.catalogue import Lang
from mqcore.text.errors import explain
from mqcore.text.phrases import phrase
from mqcore.text.rulebook import rule_parts, rule_text
from mqcore.views.state import Viewer

Lines = Iterable[Line | str]

_HELP: Final = {
    "number": "3",
    "action": "go north",
    "look": "look",
    "moves": "moves",
    "map": "map",
    "sheets": "sheets",
    "hand": "hand",
    "story": "story",
    "why": "why 42",
    "why-action": "why search",
    "rules": "rules flee",
    "cards": "cards soup",
    "pass": "pass, skip",
    "always": "always",
    "quit": "quit",
}
_EXAMPLES: Final = (
    "go north, search, provoke, take, deal DEAL, sell CARD, buy-level CARD..., end",
    "play CARD on TARGET to 6, power on TARGET, equip CARD, unequip CARD",
    "fight, roll, resolve, flee west, ask blue treasure 1 gold 100",
    "accept, decline, choose X, give CARD to blue, drop CARD, pay 100 to blue, done",
)


class Query(NamedTuple):
    sitting: Sitting
    seat: Seat
    viewer: Viewer
    """The seat, unless its hand has not been asked for yet."""
    words: str
    lang: Lang


def draw_error(error: MqError, lang: Lang) -> Lines:
    """A refusal comes with the text of its rule."""
    yield from ((Styled(line, "yellow", bold=True),) for line in wrap(explain(error, lang)))
    if isinstance(error, Refused):
        text = rule_text(error.rule, lang)
        yield from labelled(rule_parts(error.rule, lang)[: bool(text.stated) + bool(text.ruling)])
    elif error.reason == "notation.no-such-verb":
        yield from wrap(phrase(lang, "play.hint"))


def phrases(sitting: Sitting, viewer: Viewer) -> list[str]:
    """What Tab can complete."""
    things = sitting.known_to(viewer).pack.definition
    return [*LOOK_UPS, *(f"rules {rule}" for rule in Rule), *(f"cards {thing}" for thing in things)]


def _help(query: Query) -> Lines:
    for topic, example in _HELP.items():
        yield from hanging((Styled(pad(example, 12), "cyan"),), phrase(query.lang, f"play.help-{topic}"))
    yield from ("", *wrap(phrase(query.lang, "play.help-notation")), *(f"  {each}" for each in _EXAMPLES))


def _map(query: Query) -> Lines:
    seen, lang = query.sitting.known_to(query.viewer), query.lang
    return [*draw_map(seen, lang), *draw_monsters(seen, lang), *draw_floors(seen, lang)]


def _sheets(query: Query) -> Lines:
    return draw_sheets(query.sitting.known_to(query.viewer), query.lang)


def _hand(query: Query) -> Lines:
    seen = query.sitting.known_to(query.viewer)
    player = seen.player(query.seat)
    for key, cards in (("sheet.table", player.table), ("sheet.hand", player.hand)):
        yield (
            Styled(phrase(query.lang, "play.holding", place=phrase(query.lang, key), n=len(cards)), "cyan"),
        )
        for card in dict.fromkeys(card for card in cards if card != HIDDEN):
            yield from draw_cards(seen.pack, card, query.lang)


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
        return draw_trial(try_action(log, with_seat(query.words, query.seat), viewer=viewer), query.lang)
    return draw_explanation(why(log, seq, viewer=viewer), query.lang)


def _rules(query: Query) -> Lines:
    from mqcli.terminal.drawing.examples import draw_findings, draw_index
    from mqcore.scenario.examples import look_up

    return (draw_findings if query.words else draw_index)(look_up(query.words), query.lang)


def _cards(query: Query) -> Lines:
    return draw_cards(query.sitting.known_to(query.viewer).pack, query.words, query.lang)


LOOK_UPS: Final[Mapping[str, Callable[[Query], Lines]]] = {
    "help": _help,
    "map": _map,
    "sheets": _sheets,
    "hand": _hand,
    "story": _story,
    "why": _why,
    "rules": _rules,
    "cards": _cards,
}
