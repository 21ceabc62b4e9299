"""The words at any prompt that only show something, and no more than the viewer may know; errors and help."""

import sys
from collections.abc import Callable, Iterable, Mapping
from typing import Final, NamedTuple

from mqcli.terminal.console import Line, Styled, pad, wrap
from mqcli.terminal.drawing.board import draw_floors, draw_monsters, draw_sheets
from mqcli.terminal.drawing.cards import draw_cards
from mqcli.terminal.drawing.document import draw_story, labelled
from mqcli.terminal.drawing.dungeon import draw_map
from mqcli.terminal.drawing.history import draw_explanation, draw_trial
from mqcli.terminal.drawing.pieces import hanging, paragraph
from mqcli.terminal.play.news import before_last_action, news_since
from mqcore import Game, MqError, Refused, State, explain, format_action, legal_actions, try_action, why
from mqcore.languages import Lang
from mqcore.model.rule import Rule
from mqcore.model.words import HIDDEN, Seat
from mqcore.notation.actions import NoSuchVerb, with_seat
from mqcore.notation.keywords import keyword_spellings
from mqcore.notation.words import number_in, parse_number
from mqcore.text.in_force import refusal_parts
from mqcore.text.phrases import phrase
from mqcore.views.state import Viewer, in_sight

Lines = Iterable[Line | str]

_HELP: Final = (
    "number", "action", "look", "moves", "map", "sheets", "hand", "hint", "story", "why", "why-action",
    "rules", "cards", "pass", "skip", "wait", "always", "set",
    "undo", "quit",
)  # fmt: skip


class Query(NamedTuple):
    game: Game
    seat: Seat
    viewer: Viewer
    """The seat, unless everyone is reading along."""
    words: str
    lang: Lang


def known_to(game: Game, viewer: Viewer) -> State:
    """The view that typed names are read against. A scenario's pack would give its hands away."""
    return in_sight(game.view(viewer))


def draw_error(error: MqError, lang: Lang, hint: str = "play.hint") -> Lines:
    """A refusal comes with the text of its rule, and an unknown verb with the hint."""
    yield from paragraph(explain(error, lang), colour="yellow", bold=True)
    if isinstance(error, Refused):
        yield from labelled(refusal_parts(error, lang))
    elif isinstance(error, NoSuchVerb):
        yield from wrap(phrase(lang, hint))


def spellings(words: Iterable[str], lang: Lang) -> list[str]:
    """Each of the prompt's words in English, and as the language shows it."""
    return list(dict.fromkeys(typed for word in words for typed in (word, keyword_spellings(word, lang)[0])))


def completions(game: Game, viewer: Viewer, lang: Lang) -> list[str]:
    """What Tab can complete after a look-up's word."""
    things = known_to(game, viewer).pack.printed.definition
    return [
        *(f"{word} {rule}" for word in spellings(["rules"], lang) for rule in Rule),
        *(f"{word} {thing}" for word in spellings(["cards"], lang) for thing in things),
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
    seen, lang = known_to(query.game, query.viewer), query.lang
    return [*draw_map(seen, lang), *draw_monsters(seen, lang), *draw_floors(seen, lang)]


def _sheets(query: Query) -> Lines:
    return draw_sheets(known_to(query.game, query.viewer), query.lang)


def _hand(query: Query) -> Lines:
    seen = known_to(query.game, query.viewer)
    player = seen.player(query.seat)
    stowed = [("play.spares", player.spares), ("play.belt", player.belt)]
    for key, cards in [
        ("sheet.table", player.table),
        *((key, cards) for key, cards in stowed if cards),
        ("sheet.hand", player.hand),
    ]:
        yield (
            Styled(phrase(query.lang, "play.holding", place=phrase(query.lang, key), n=len(cards)), "cyan"),
        )
        for card in dict.fromkeys(card for card in cards if card != HIDDEN):
            yield from draw_cards(seen.pack, card, query.lang)


def _hint(query: Query) -> Lines:
    from mqcore.analysis.review.rollouts import advice

    state, lang = query.game.state, query.lang
    legal = legal_actions(state, query.seat)
    if action := advice(state, legal) if legal else None:
        return wrap(phrase(lang, "review.hint", action=format_action(action).partition(": ")[2]))
    return wrap(phrase(lang, "review.would-pass"))


def _story(query: Query) -> Lines:
    past, start = query.game.history, parse_number(query.words)
    after = before_last_action(past, query.seat) if start is None else start - 1
    return draw_story(news_since(past, after, query.viewer), query.lang)


def _why(query: Query) -> Lines:
    game, viewer = query.game, query.viewer
    seq = parse_number(query.words) if query.words else game.state.seq
    if seq is None:
        action = with_seat(query.words, query.seat, known_to(game, viewer))
        return draw_trial(try_action(game, action, viewer=viewer), query.lang)
    return draw_explanation(why(game, seq, viewer=viewer), query.lang)


def _rules(query: Query) -> Lines:
    from mqcli.terminal.drawing.rules import draw_findings, draw_index
    from mqcore.search.examples import look_up

    return (draw_findings if query.words else draw_index)(look_up(query.words), query.lang)


def _cards(query: Query) -> Lines:
    return draw_cards(known_to(query.game, query.viewer).pack, query.words, query.lang)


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
