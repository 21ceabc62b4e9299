"""Actions as text: `SEAT: VERB ARGUMENTS [CHANCE]`."""

import re
from collections.abc import Callable, Mapping
from itertools import groupby
from typing import Final

from msgspec.structs import replace

from mqcore.model import actions, limits
from mqcore.model.actions import Action, Given
from mqcore.model.errors import BadInput
from mqcore.model.state import State
from mqcore.model.words import COLOURS, DIRECTIONS, LINK_KINDS, SEATS, Seat
from mqcore.notation.names import Named, find_id, find_ids, matching_ids, seats_of
from mqcore.notation.words import normalise, number_in, one_of, parse_number

Parser = Callable[[State, Seat, str], Action]

USAGE: Final[Mapping[str, str]] = {
    "go": "go DIRECTION",
    "search": "search",
    "provoke": "provoke",
    "take": "take",
    "deal": "deal DEAL",
    "sell": "sell CARD",
    "buy-level": "buy-level CARD...",
    "end": "end",
    "play": "play CARD (on TARGET) (to 6)",
    "power": "power (on TARGET) (to 6)",
    "equip": "equip CARD",
    "unequip": "unequip CARD",
    "roll": "roll",
    "resolve": "resolve",
    "fight": "fight",
    "flee": "flee DIRECTION",
    "ask": "ask SEAT (treasure 1) (gold 100)",
    "accept": "accept",
    "decline": "decline",
    "choose": "choose VALUE",
    "give": "give CARD to SEAT",
    "drop": "drop CARD",
    "pay": "pay 100 to SEAT",
    "done": "done",
}


class _Misshapen(Exception):
    """The arguments do not have the verb's shape."""


def parse_action(text: str, state: State) -> Action:
    """Without `SEAT:`, it is the seat that the game waits on. Raises BadInput, and leaves legality aside."""
    line = " ".join(normalise(text).split())
    if len(line) > limits.ACTION_LENGTH:
        raise BadInput("notation.too-long", limit=limits.ACTION_LENGTH)
    parts = re.fullmatch(r"([^\[\]]*)(?:\[([^\[\]]*)\])?", line)
    if not parts:
        raise BadInput("notation.brackets", text=text.strip())
    speaker, colon, rest = parts[1].partition(":")
    if not colon or (speaker.partition(" ")[0] in USAGE and not matching_ids(speaker, seats_of(state))):
        seat, rest = state.waiting or state.turn.active, parts[1]
    else:
        seat = parse_seat(speaker, state)
    verb, _, arguments = rest.strip().partition(" ")
    if not verb:
        raise BadInput("notation.no-action")
    if verb in SEATS and not colon:
        raise BadInput("notation.no-colon", action=f"{verb}: {arguments}".strip())
    if verb not in _PARSERS:
        raise BadInput("notation.no-such-verb", word=verb).suggest(verb, _PARSERS)
    try:
        action = _PARSERS[verb](state, seat, arguments)
    except _Misshapen:
        error = BadInput("notation.usage", text=text.strip(), usage=USAGE[verb])
        if USAGE[verb] == verb and arguments[0].isdigit():
            error.suggestion = f"`{verb} [{arguments}]`"
        raise error from None
    return replace(action, given=_given(parts[2], state)) if parts[2] else action


def parse_seat(text: str, state: State) -> Seat:
    return one_of(find_id(text, seats_of(state), "notation.no-such-seat"), SEATS)


def _some(text: str) -> str:
    if not text:
        raise _Misshapen
    return text


def _card(text: str, state: State) -> str:
    return find_id(_some(text), state.pack.card, "notation.no-such-card")


def _bare(kind: Callable[[Seat], Action]) -> Parser:
    def parse(state: State, seat: Seat, arguments: str) -> Action:
        if arguments:
            raise _Misshapen
        return kind(seat)

    return parse


def _with_card(kind: Callable[[Seat, str], Action]) -> Parser:
    return lambda state, seat, arguments: kind(seat, _card(arguments, state))


def _deal(state: State, seat: Seat, arguments: str) -> Action:
    # The active player's room comes last, since rooms may give one ID different names.
    rooms = (*state.pack.rooms, state.pack.room[state.player(state.turn.active).at])
    deals = {deal.id: deal for room in rooms for deal in room.deals}
    return actions.MakeDeal(seat, find_id(_some(arguments), deals, "notation.no-such-deal"))


def _buy_level(state: State, seat: Seat, arguments: str) -> Action:
    cards = find_ids(arguments.replace(",", " ").split(), state.pack.card, "notation.no-such-card")
    return actions.BuyLevel(seat, tuple(cards))


def _play(state: State, seat: Seat, arguments: str) -> Action:
    arguments, to = _die_face(arguments)
    card, on, target = arguments.rpartition(" on ")
    # A name may hold the word "on" too.
    is_two_ids = card in state.pack.card and (target in SEATS or target in state.pack.monster)
    if not on or (not is_two_ids and matching_ids(arguments, state.pack.card)):
        return actions.PlayCard(seat, _card(arguments, state), None, to)
    return actions.PlayCard(seat, _card(card, state), _target(target, seat, state), to)


def _power(state: State, seat: Seat, arguments: str) -> Action:
    arguments, to = _die_face(arguments)
    if arguments and not arguments.startswith("on "):
        raise _Misshapen
    return actions.UsePower(seat, _target(arguments[3:], seat, state) if arguments else None, to)


def _die_face(arguments: str) -> tuple[str, int | None]:
    before, to, face = f" {arguments}".rpartition(" to ")
    if to and parse_number(face) is not None:
        return before.strip(), number_in(face, 1, 6)
    return arguments, None


def _target(text: str, seat: Seat, state: State) -> str | None:
    """None for the player, so that an action has one spelling."""
    target = find_id(text, {**seats_of(state), **state.pack.monster}, "notation.no-such-target")
    return None if target == seat else target


def _ask(state: State, seat: Seat, arguments: str) -> Action:
    words, promise = arguments.split(), {}
    while len(words) > 2 and parse_number(words[-1]) is not None:
        what = one_of(words[-2].removesuffix("s"), ("treasure", "gold"))
        if what in promise:
            raise _Misshapen
        promise[what] = number_in(words[-1], 0, limits.NUMBER)
        words = words[:-2]
    if {"treasure", "gold"} & set(words[1:]):
        raise _Misshapen
    helper = parse_seat(_some(" ".join(words)), state)
    return actions.Ask(seat, helper, promise.get("treasure", 0), promise.get("gold", 0))


def _choose(state: State, seat: Seat, arguments: str) -> Action:
    if (number := parse_number(_some(arguments))) is not None:
        return actions.Choose(seat, number)
    known: dict[str, Named] = {**dict.fromkeys(COLOURS), **seats_of(state), **state.pack.definition}
    return actions.Choose(seat, find_id(arguments, known))


def _give(state: State, seat: Seat, arguments: str) -> Action:
    card, _, receiver = arguments.rpartition(" to ")
    return actions.Give(seat, _card(card, state), parse_seat(receiver, state))


def _pay(state: State, seat: Seat, arguments: str) -> Action:
    gold, _, receiver = arguments.partition(" to ")
    to = parse_seat(_some(receiver), state)
    return actions.Pay(seat, number_in(gold, 0, limits.NUMBER), to)


_PARSERS: Final[Mapping[str, Parser]] = {
    "go": lambda state, seat, arguments: actions.Go(seat, one_of(_some(arguments), DIRECTIONS)),
    "search": _bare(actions.Search),
    "provoke": _bare(actions.Provoke),
    "take": _bare(actions.Take),
    "deal": _deal,
    "sell": _with_card(actions.Sell),
    "buy-level": _buy_level,
    "end": _bare(actions.End),
    "play": _play,
    "power": _power,
    "equip": _with_card(actions.Equip),
    "unequip": _with_card(actions.Unequip),
    "roll": _bare(actions.Roll),
    "resolve": _bare(actions.Resolve),
    "fight": _bare(actions.RollAndResolve),
    "flee": lambda state, seat, arguments: actions.Flee(seat, one_of(_some(arguments), DIRECTIONS)),
    "ask": _ask,
    "accept": _bare(actions.Accept),
    "decline": _bare(actions.Decline),
    "choose": _choose,
    "give": _give,
    "drop": _with_card(actions.Drop),
    "pay": _pay,
    "done": _bare(actions.Done),
}


def _given(text: str, state: State) -> Given:
    """Whether a value is possible, or used, is for the rules to find: a refused action's are ignored."""
    known: dict[str, Named] = {**dict.fromkeys((*COLOURS, *LINK_KINDS, "vs")), **state.pack.definition}
    given: list[int | str] = []
    for is_number, run in groupby(
        text.replace(",", " ").split(), lambda word: parse_number(word) is not None
    ):
        words = list(run)
        given += map(int, words) if is_number else find_ids(words, known, "notation.not-chance")
    return tuple(given)


def format_action(action: Action) -> str:
    """The action as `parse_action` reads it."""
    words = [f"{action.seat}:", action.verb, *_arguments(action)]
    if action.given:
        words.append(f"[{' '.join(map(str, action.given))}]")
    return " ".join(map(str, words))


def _arguments(action: Action) -> tuple[object, ...]:
    match action:
        case actions.Go() | actions.Flee():
            return (action.direction,)
        case actions.MakeDeal():
            return (action.deal,)
        case actions.Sell() | actions.Equip() | actions.Unequip() | actions.Drop():
            return (action.card,)
        case actions.BuyLevel():
            return action.cards
        case actions.PlayCard():
            return (action.card, *_marked("on", action.target), *_marked("to", action.to))
        case actions.UsePower():
            return (*_marked("on", action.target), *_marked("to", action.to))
        case actions.Ask():
            return (action.helper, *_marked("treasure", action.treasures), *_marked("gold", action.gold))
        case actions.Choose():
            return (action.answer,)
        case actions.Give():
            return (action.card, "to", action.to)
        case actions.Pay():
            return (action.gold, "to", action.to)
        case _:
            return ()


def _marked(word: str, value: object) -> tuple[object, ...]:
    return (word, value) if value else ()
