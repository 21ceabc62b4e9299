"""Whom a card concerns, and what follows from that: their tags and their options."""

from collections.abc import Iterable
from functools import partial
from typing import Any, ClassVar, Final

from mqcore.model.cards import Card, Item, Modifying, MonsterCard
from mqcore.model.state import Fight, Monster, Player, State
from mqcore.reducers.parts import with_player
from mqcore.rules.conditions import stored_condition
from mqcore.rules.paths import Derived, Path, Roles

_AMONG_MONSTERS: Final = ("always", "roll", "never")
"""The values of flee.result, each beating those before it."""


def may_use(state: State, player: Player, card: Card) -> bool:
    """Rule cards.only. A race or class is on the table exactly while the player is it."""
    if type(card) is Item and card.only is not None and card.only not in player.table:
        return False
    return card.only_if is None or meets(state, player, card.only_if, card.id, OnlyIfPath)


def is_idle(state: State, player: Player, card: Modifying | MonsterCard) -> bool:
    """An item that its owner may not use concerns nobody. An ability's `only-if` limits only playing it."""
    return type(card) is Item and not may_use(state, player, card)


def foes(state: State, seat: str) -> tuple[str, ...]:
    """The monsters that the munchkin is in a fight with."""
    return state.fight.monsters if state.fight and seat in state.fight.munchkins else ()


def concerning(state: State, player: Player, among: Iterable[str], monsters: Iterable[str] = ()) -> list[str]:
    """Those of these that concern the munchkin: monsters, the room, each copy on their table, house rules.

    `monsters` count as well as those in their fight.
    """
    pack, among = state.pack, frozenset(among)
    everything = (*foes(state, player.seat), *monsters, player.at, *player.table, *pack.house_ids)
    return [
        each for each in everything if each in among and not is_idle(state, player, pack.definition[each])
    ]


def munchkin_tags(state: State, player: Player, every_only_if: bool = False) -> tuple[str, ...]:
    """Rule cards.tags."""
    pack, tags = state.pack, {*player.tags, *_boost_tags(state, player.seat)}
    for card in map(pack.card.__getitem__, player.table):
        if every_only_if:
            lends = type(card) is not Item or card.only is None or card.only in player.table
        else:
            lends = not is_idle(state, player, card)
        if lends:
            tags |= pack.tags[card.id]
    return tuple(sorted(tags))


def monster_tags(state: State, monster: Monster) -> tuple[str, ...]:
    lent = [tag for enhancer in monster.enhancers for tag in enhancer.tags]
    return tuple(sorted(state.pack.tags[monster.id].union(lent, _boost_tags(state, monster.id))))


def _boost_tags(state: State, who: str) -> list[str]:
    return [
        tag for boost in (state.fight.boosts if state.fight else ()) if boost.who == who for tag in boost.tags
    ]


def side_tags(state: State, fight: Fight, every_only_if: bool = False) -> tuple[str, ...]:
    return tags_together(munchkin_tags(state, state.player(seat), every_only_if) for seat in fight.munchkins)


def tags_together(tags: Iterable[tuple[str, ...]]) -> tuple[str, ...]:
    return tuple(sorted({tag for own in tags for tag in own}))


def fighting_monsters(state: State) -> list[Monster]:
    """In joining order."""
    return [
        monster for name in (state.fight.monsters if state.fight else ()) if (monster := state.monster(name))
    ]


class PathWithTags(Path, frozen=True):
    """As the conditions of modifiers and options read it."""

    derived: ClassVar[Derived] = {
        ("seat", "tags"): munchkin_tags,
        ("monster", "tags"): monster_tags,
        ("fight", "munchkin-tags"): side_tags,
        ("fight", "monster-tags"): lambda state, fight: tags_together(
            monster_tags(state, monster) for monster in fighting_monsters(state)
        ),
    }


class OnlyIfPath(Path, frozen=True):
    """An `only-if` reads tags as if every `only-if` were met, so that none depends on itself."""

    derived: ClassVar[Derived] = {
        **PathWithTags.derived,
        ("seat", "tags"): partial(munchkin_tags, every_only_if=True),
        ("fight", "munchkin-tags"): partial(side_tags, every_only_if=True),
    }


def meets(state: State, player: Player, condition: str, card: str, kind: type[Path] = PathWithTags) -> bool:
    """Whether a card's condition holds with the munchkin as `self`, who may differ from the state's."""
    roles = Roles(player.seat, player.seat, card)
    return stored_condition(condition, kind).holds(supposing(state, player), roles)


def supposing(state: State, player: Player) -> State:
    return state if state.player(player.seat) is player else with_player(state, player)


def option(state: State, player: Player, name: str) -> Any:
    """An option's value for this munchkin. The name is an attribute of `CardOptions`."""
    if name not in state.pack.changing:
        return getattr(state.options, name)
    return option_and_source(state, player, name)[0]


def option_and_source(state: State, player: Player, name: str) -> tuple[Any, str | None]:
    """Rule cards.options: the value, and the card that sets it if one does."""
    pack, found = state.pack, []
    for source in concerning(state, player, pack.changing[name]) if name in pack.changing else ():
        for entry in reversed(pack.definition[source].options):
            value = getattr(entry, name)
            if value is not None and (entry.if_ is None or meets(state, player, entry.if_, source)):
                is_monster = source in pack.monster
                firmness = _AMONG_MONSTERS.index(value) if is_monster and name == "flee_result" else 0
                found.append((is_monster, source in pack.card, source in pack.room, firmness, source, value))
                break
    if not found:
        return getattr(state.options, name), None
    *_, source, value = max(found)
    return value, source
