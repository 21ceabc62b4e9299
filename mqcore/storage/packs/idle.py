"""The parts of a definition that are allowed, but could never act in any game."""

from collections.abc import Iterator
from typing import Final, Literal, NamedTuple

from mqcore.model import effects as fx
from mqcore.model.cards import (
    ANSWERABLE,
    DIE_ROLLS,
    MISFORTUNES,
    Ability,
    Card,
    CardUse,
    Definition,
    HouseRule,
    Item,
    MonsterCard,
    RoomCard,
    timings,
)
from mqcore.model.errors import Doubt
from mqcore.model.options import rule_id
from mqcore.model.words import TOP_LEVEL
from mqcore.rules.cards import is_lasting
from mqcore.rules.conditions import ORDERINGS, Clause
from mqcore.rules.effects.traits import traits
from mqcore.rules.sums import read_condition

Idle = Iterator[tuple[Doubt, str]]
"""Each with its key."""
Target = Literal["munchkin", "monster", "room", "anyone"]

_OUTSIDE_FIGHTS: Final = frozenset(
    ("turn-start", "turn-end", "search", "search-roll", "sell", "no-fight", "deal")
)
_AFTER_LEAVING: Final = frozenset(("win", "escape", "fight-end"))
_OF_THE_FIGHT: Final = ("fighter", "munchkins", "helpers", "monsters")
_NOT_FOR_MONSTERS: Final = (
    "turn.",
    "move.",
    "explore.",
    "search.",
    "deal.",
    "level.",
    "help.give",
    "help.range",
)
"""Options that are read only for a munchkin who is in no fight."""


class _Setting(NamedTuple):
    """What is known of the moment at which effects happen."""

    card: Definition
    moments: frozenset[str]
    target: Target = "munchkin"
    is_leaver: bool = False
    """Whether the target has just left the fight, or won it."""

    @property
    def has_no_fight(self) -> bool:
        return self.moments <= _OUTSIDE_FIGHTS


def idle_parts(card: Definition, start: str) -> Idle:
    return ((doubt, f"{start}.{key}") for doubt, key in _parts(card))


def _parts(card: Definition) -> Idle:
    if type(card) is Item and card.once and not card.slot and card.works_on_table and not is_lasting(card):
        yield (
            _doubt("pack.never-on-table"),
            next(key for key in ("uses", "options", "bans", "triggers") if getattr(card, key)),
        )
    for index, trigger in enumerate(card.triggers):
        setting = _Setting(card, frozenset(trigger.moments), is_leaver=trigger.on in _AFTER_LEAVING)
        yield from _rule(setting, trigger.if_, trigger.effects, f"triggers[{index}]", "on")
    for use in card.uses:
        yield from _played(card, use, use.if_, f"uses.{use.id}.")
        yield from _effects(_Setting(card, frozenset(timings(use))), use.cost, f"uses.{use.id}.cost")
    if isinstance(card, Item | Ability):
        yield from _played(card, card, card.if_, "")
        yield from _condition(_Setting(card, frozenset(["any"])), card.only_if, "only-if")
    for deal in getattr(card, "deals", ()):
        yield from _effects(_Setting(card, frozenset(["deal"])), deal.effects, f"deals.{deal.id}.effects")
    for key in ("power", "bad", "enter"):
        setting = _Setting(card, frozenset([key]), "anyone" if key == "power" else "munchkin")
        yield from _effects(setting, getattr(card, key, ()), key)
    for key in ("conditional", "options", "bans"):
        for index, entry in enumerate(getattr(card, key)):
            yield from _condition(_Setting(card, frozenset(["any"])), entry.if_, f"{key}[{index}].if")
    for index, entry in enumerate(card.options if type(card) is MonsterCard else ()):
        for option in (name for name in map(rule_id, entry.changes()) if name.startswith(_NOT_FOR_MONSTERS)):
            instead = "help.max = 0" if option == "help.give" else None
            yield _doubt("pack.monster-option", instead, option=option), f"options[{index}].{option}"


def _played(card: Definition, played: Card | CardUse, condition: str | None, start: str) -> Idle:
    setting = _Setting(card, frozenset(timings(played)), "anyone")
    if played.whose != "self" and setting.moments.isdisjoint(ANSWERABLE):
        yield _doubt("pack.nothing-to-answer"), f"{start}whose"
    yield from _rule(setting, condition, played.effects, start.removesuffix("."), "when")


def _rule(setting: _Setting, condition: str | None, effects: fx.Effects, key: str, moment_key: str) -> Idle:
    start = key and f"{key}."
    may_ignore = moment_key == "when" and any(entry.monster_ignores for entry in setting.card.options)
    if (
        type(setting.card) is MonsterCard
        and (setting.has_no_fight or setting.moments == {"explore"})
        and not may_ignore
    ):
        yield _doubt("pack.monster-outside-fight", moment=min(setting.moments)), start + moment_key
    yield from _condition(setting, condition, f"{start}if")
    yield from _effects(setting, effects, f"{start}effects")


def _effects(setting: _Setting, effects: fx.Effects, key: str) -> Idle:
    for index, effect in enumerate(effects):
        here, who = f"{key}[{index}]", effect.who
        is_leaver = setting.is_leaver and who == "target"
        inner = setting._replace(target=_target_of(setting, who), is_leaver=is_leaver)
        if found := _why_idle(inner, effect):
            yield found[0], f"{here}.{found[1]}"
        yield from _condition(inner, effect.if_, f"{here}.if")
        yield from _effects(inner, effect.else_, f"{here}.else")
        rows = "table" if type(effect) is fx.RollTable else "between"
        for row, each in fx.rows_of(effect).items():
            yield from _effects(inner, each, f"{here}.{rows}.{row}")


def _target_of(setting: _Setting, who: fx.Who) -> Target:
    if who == "this":
        return "monster" if type(setting.card) is MonsterCard else "room"
    return setting.target if who == "target" else "monster" if who in fx.MONSTERS else "munchkin"


def _why_idle(setting: _Setting, effect: fx.Effect) -> tuple[Doubt, str] | None:
    """`setting` has the one whom the effect acts on as its target."""
    card, moments, target, is_leaver = setting
    kind, do, moment = traits(effect), effect.__struct_config__.tag, min(moments)
    if effect.who == "this" and not isinstance(card, MonsterCard | RoomCard):
        return _doubt("pack.no-this"), "who"
    if setting.has_no_fight and effect.who in _OF_THE_FIGHT:
        instead = "all-monsters" if effect.who == "monsters" else "self"
        return _doubt("pack.nobody-fights", f'who = "{instead}"', moment=moment, who=effect.who), "who"
    if type(effect) is fx.Cancel:
        return (_doubt("pack.nothing-to-cancel"), "do") if moments.isdisjoint(MISFORTUNES) else None
    if type(effect) is fx.DiscardThis:
        instead = '{ do = "banish", who = "this" }' if type(card) is MonsterCard else ""
        return (
            (_doubt("pack.no-card", instead), "do")
            if isinstance(card, MonsterCard | RoomCard | HouseRule)
            else None
        )
    if effect.else_:  # That it cannot apply may be just what is meant.
        return None
    if kind.suits == "monsters" and target in ("munchkin", "room"):
        instead = (
            "all-monsters" if setting.has_no_fight else "this" if type(card) is MonsterCard else "monsters"
        )
        return _doubt("pack.needs-monster", f'who = "{instead}"', do=do), "do"
    if kind.suits == "munchkins" and target in ("monster", "room"):
        return _doubt("pack.needs-munchkin", 'who = "self"', do=do), "do"
    needs_fight = kind.needs_fight or isinstance(effect, fx.Slay | fx.Help)
    if needs_fight and not (kind.turns_die and not moments.isdisjoint(DIE_ROLLS)):
        if setting.has_no_fight or moments == {"win"}:
            return _doubt(
                "pack.needs-fight", 'on = "meet"' if moment != "no-fight" else None, moment=moment, do=do
            ), "do"
        if is_leaver:
            return _doubt("pack.has-left", moment=moment, do=do), "do"
    if moments == {"win"} and kind.suits == "monsters" and effect.who in ("monsters", "this", "target"):
        return _doubt("pack.monsters-dead", 'who = "all-monsters"'), "who"
    if type(effect) is fx.Moves and moments == {"turn-end"}:
        return _doubt("pack.turn-is-over", 'on = "turn-start"'), "do"
    return None


def _condition(setting: _Setting, text: str | None, key: str) -> Idle:
    alternatives = read_condition(text).alternatives if text else ()
    if alternatives and setting.has_no_fight and all(any(map(_needs_fight, each)) for each in alternatives):
        yield _doubt("pack.if-needs-fight", moment=min(setting.moments)), key
    elif alternatives and not any(map(_has_a_level, alternatives)):
        yield _doubt("pack.no-such-level"), key


def _needs_fight(clause: Clause) -> bool:
    """With no fight on, its paths hold nothing, and `fight.on` and `fight.must-flee` are false."""
    if clause.path.owner != "fight" and clause.path.subject != "fighter":
        return False
    if clause.operator in ("==", "!=") and not clause.other:
        is_nothing = clause.value is False or clause.value is None or clause.value == ()
        return is_nothing == (clause.operator == "!=")
    return clause.operator in (*ORDERINGS, "has")


def _has_a_level(clauses: tuple[Clause, ...]) -> bool:
    """Whether a munchkin could be at a level that meets them all."""
    tests = [
        (ORDERINGS.get(clause.operator, int.__eq__ if clause.operator == "==" else int.__ne__), clause.value)
        for clause in clauses
        if str(clause.path) == "self.level" and isinstance(clause.value, int)
    ]
    return any(all(test(level, value) for test, value in tests) for level in range(1, TOP_LEVEL + 1))


def _doubt(reason: str, instead: str | None = None, **details: object) -> Doubt:
    doubt = Doubt(reason, **details)
    doubt.suggestion = instead or None
    return doubt
