"""A number for every action that a pack allows, whatever the rules and however many play.

Seats are counted from the one who acts, so that one policy can take any seat. Here red stands for that
seat, blue for the next in turn order, and so on.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Final

from msgspec.structs import replace

from mqcore.env.twins import placed_twins, twin_places, with_twin_rooms
from mqcore.model import actions as act
from mqcore.model.actions import Action
from mqcore.model.cards import ANSWERABLE, DIE_ROLLS, Card, CardUse, timings
from mqcore.model.choices import FROM_HAND
from mqcore.model.effects import Double, Relink, SetDie, Taking
from mqcore.model.options import Options
from mqcore.model.pack import Pack
from mqcore.model.state import State
from mqcore.model.words import DIRECTIONS, NONE, SEATS, TOP_LEVEL, Seat
from mqcore.notation.actions import format_action
from mqcore.rules.cards import card_aim
from mqcore.rules.effects.targets import Aim, aim_of
from mqcore.rules.engine.legal import SAMPLE_GOLD
from mqcore.rules.powers import power_aim, powered_classes
from mqcore.rules.uses import use_aim

PASS: Final = 0
_SELF, *_OTHERS = SEATS
_NAMING: Final = ("seat", "target", "helper", "to", "answer", "use")
_SEAT_NAMES: Final[dict[str, str]] = dict(zip(SEATS, ("self", "+1", "+2", "+3"), strict=True))


class Numbering:
    def __init__(self, pack: Pack, options: Options) -> None:
        actions = dict.fromkeys(_every_action(with_twin_rooms(pack), options))
        self.names = ("pass", *map(_name, actions))
        self._numbers = {action: number for number, action in enumerate(actions, PASS + 1)}

    def numbered(self, actions: Iterable[Action], state: State, seat: Seat) -> dict[int, Action]:
        """Of the seat's `legal_actions`. A free amount has only the samples that are listed there."""
        seats, twins = state.seats_from(seat), placed_twins(state)
        counted: dict[str, str] = dict(zip(seats, SEATS, strict=False))
        for twin, place in twins.items():
            own, printed = (state.pack.monster[each].uses for each in (twin, state.pack.original(twin)))
            counted[twin] = place
            counted |= {use.id: _use_of(first.id, place) for use, first in zip(own, printed, strict=True)}
        return {self._number(action, counted, state): action for action in actions}

    def _number(self, action: Action, counted: Mapping[str, str], state: State) -> int:
        fields = {
            field: counted[named]
            for field in _naming(type(action))
            if (named := getattr(action, field)) in counted
        }
        key = replace(action, **fields)
        if type(key) is act.BuyLevel:
            key = replace(key, cards=())
        elif type(key) is act.Pay:
            key = replace(key, gold=SAMPLE_GOLD)
        elif type(key) is act.UsePower and key.card is None:
            key = replace(key, card=powered_classes(state, state.player(action.seat))[0])
        return self._numbers[key]


@cache
def _naming(verb: type) -> tuple[str, ...]:
    """Its fields that may name a seat or a twin."""
    return tuple(field for field in _NAMING if hasattr(verb, field))


def _every_action(pack: Pack, options: Options) -> Iterator[Action]:
    """Those that every pack has come first."""
    yield from (verb(_SELF, side) for verb in (act.Go, act.Flee) for side in DIRECTIONS)
    yield from (verb(_SELF) for verb in (act.Search, act.Provoke, act.Take, act.BuyLevel, act.End))
    yield from (verb(_SELF) for verb in (act.Roll, act.Resolve, act.Accept, act.Decline, act.Done))
    for other in _OTHERS:
        yield from (act.Ask(_SELF, other, *offer) for offer in ((0, 0), (1, 0), (0, SAMPLE_GOLD)))
        yield act.Pay(_SELF, SAMPLE_GOLD, other)
    cards = sorted(pack.card)
    answers = (NONE, *SEATS, *range(TOP_LEVEL), *sorted(pack.room), *sorted(pack.rows), *cards)
    yield from (act.Choose(_SELF, answer) for answer in answers)
    yield from (act.MakeDeal(_SELF, deal) for deal in sorted(d.id for room in pack.rooms for d in room.deals))
    places = twin_places(pack, options)
    monsters = [*sorted(pack.monster), *places]
    for card in cards:
        yield from _with_card(pack, card, monsters)
    for name, (source, use) in sorted(pack.use.items()):
        has_twins = source in pack.monster and (pack.copies(source) > 1 or Double in pack.with_effect)
        for each in (name, *(_use_of(name, place) for place in places if has_twins)):
            yield from (act.UseCard(_SELF, each, *aim) for aim in _aims(monsters, use_aim(use)))
            if _is_answer(use):
                yield act.Choose(_SELF, each)
    yield from (act.Choose(_SELF, answer) for answer in _rarer_answers(pack, options, monsters))


def _rarer_answers(pack: Pack, options: Options, monsters: Sequence[str]) -> Iterator[int | str]:
    """Each has a number only if the pack could ask for it."""
    aims = [aim_of(each.effects) for each in pack.played if _is_answer(each)]
    if any(effect.targets for effect in pack.effects) or not all(aim.munchkins for aim in aims):
        yield from monsters
    if Relink in pack.with_effect:
        yield from DIRECTIONS
    if any(isinstance(effect, Taking) and effect.from_ == "any" for effect in pack.effects):
        yield FROM_HAND
    if SetDie in pack.with_effect and not pack.awaited.isdisjoint(DIE_ROLLS):
        yield from range(1, max(options.flee_die, options.power_die, Options().power_die) + 1)


def _is_answer(played: Card | CardUse) -> bool:
    return any(when in ANSWERABLE for when in timings(played))


def _use_of(use: str, place: str) -> str:
    return f"{use} of {place}"


def _with_card(pack: Pack, card: str, monsters: Sequence[str]) -> Iterator[Action]:
    yield from (act.Drop(_SELF, card), *(act.Give(_SELF, card, other) for other in _OTHERS))
    if card in pack.item:
        yield from (verb(_SELF, card) for verb in (act.Sell, act.Stow, act.Unstow))
    if card in pack.equipment:
        yield from (act.Equip(_SELF, card), act.Unequip(_SELF, card))
    else:
        yield from (act.PlayCard(_SELF, card, *aim) for aim in _aims(monsters, card_aim(pack.card[card])))
    if card in pack.powered:
        yield from (act.UsePower(_SELF, *aim, card) for aim in _aims(monsters, power_aim(pack.ability[card])))


def _aims(monsters: Sequence[str], aim: Aim) -> Iterator[tuple[str | None, int | None]]:
    """Each target that the aim could ever allow, with each face. None is the player."""
    targets: list[str | None] = [None]
    if not aim.only_self:
        targets = [None, *_OTHERS] if aim.munchkins else []
        targets += monsters if aim.monsters else []
    faces = range(1, 7) if aim.needs_to else (None,)
    return ((target, face) for target in targets for face in faces)


def _name(action: Action) -> str:
    if isinstance(action, act.Pay):
        return f"pay {_SEAT_NAMES[action.to]}"
    return " ".join(_SEAT_NAMES.get(word, word) for word in format_action(action).split()[1:])
