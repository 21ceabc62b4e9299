"""Whom a card concerns, and what follows from that: their tags and their options."""

from collections import Counter
from collections.abc import Callable, Container, Iterable
from functools import partial
from typing import Any, ClassVar

from msgspec.structs import replace

from mqcore.model.cards import Card, Item, Modifying, MonsterCard
from mqcore.model.effects import Lift
from mqcore.model.state import Fight, Monster, Player, State
from mqcore.reducers.parts import with_player
from mqcore.rules.conditions import stored_condition
from mqcore.rules.paths import Derived, Path, Roles


def lifted(state: State, player: Player, lift: Lift) -> list[str]:
    """Rule cards.attach: each copy on their table that an attached card frees of this."""
    return [each.to for each in player.attached if lift in state.pack.lifts.get(each.card, ())]


def despite_drawbacks(state: State, player: Player, favour: float, holds: Callable[[Player], object]) -> bool:
    """Whether something that helps (above 0) or harms the munchkin holds.

    Where a card's drawbacks are lifted, it is as if they lacked that card, if that is better for them.
    """
    usual = bool(holds(player))
    if not (player.attached and favour and usual != (favour > 0)):
        return usual
    table = Counter(player.table) - Counter(lifted(state, player, "drawbacks"))
    return bool(holds(replace(player, table=tuple(table.elements()))))


def has_drawbacks(state: State, player: Player, card: str) -> bool:
    """False if nothing on the card itself may work against them."""
    return not player.attached or card not in lifted(state, player, "drawbacks")


def may_use(state: State, player: Player, card: Card) -> bool:
    """Rule cards.only. A race or class is on the table exactly while the player is it."""
    if player.attached and card.id in lifted(state, player, "only"):
        return True
    if type(card) is Item and card.only is not None and card.only not in player.table:
        return False
    return card.only_if is None or meets(state, player, card.only_if, card.id, OnlyIfPath, favour=1)


def is_idle(state: State, player: Player, card: Modifying | MonsterCard) -> bool:
    """An item that its owner may not use concerns nobody, and nor does an item that is attached to it.

    An ability's `only-if` limits only playing it.
    """
    if type(card) is not Item:
        return False
    hosts = [state.pack.card[each.to] for each in player.attached if each.card == card.id]
    is_wasted = bool(hosts) and not any(
        type(host) is not Item or may_use(state, player, host) for host in hosts
    )
    return is_wasted or not may_use(state, player, card)


def foes(state: State, seat: str) -> tuple[str, ...]:
    """The monsters that the munchkin is in a fight with."""
    return state.fight.monsters if state.fight and seat in state.fight.munchkins else ()


def concerning(
    state: State, player: Player, among: Container[str], monsters: Iterable[str] = ()
) -> list[str]:
    """Those of these that concern the munchkin: monsters, the room, each copy on their table, house rules.

    `monsters` count as well as those in their fight.
    """
    pack, found = state.pack, []
    for source in (*foes(state, player.seat), *monsters, player.at, *player.table, *pack.house_ids):
        if source in among and not is_idle(state, player, pack.definition[source]):
            found.append(source)
    return found


def munchkin_tags(state: State, player: Player, every_only_if: bool = False) -> tuple[str, ...]:
    """Rule cards.tags. Each is there once for each card that lends it."""
    pack, tags = state.pack, [*{*player.tags, *_boost_tags(state, player.seat)}]
    for card in map(pack.card.__getitem__, player.table):
        if every_only_if:
            lends = (
                type(card) is not Item
                or card.only in (None, *player.table)
                or card.id in lifted(state, player, "only")
            )
        else:
            lends = not is_idle(state, player, card)
        if lends:
            tags += pack.tags[card.id]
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
    """Each once for each who has it."""
    return tuple(sorted([tag for own in tags for tag in set(own)]))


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


def meets(
    state: State,
    player: Player,
    condition: str,
    card: str,
    kind: type[Path] = PathWithTags,
    foe: str | None = None,
    favour: float = 0,
) -> bool:
    """Whether a card's condition holds with the munchkin as `self`, who may differ from the state's."""
    holds, roles = stored_condition(condition, kind).holds, Roles(player.seat, player.seat, card, None, foe)
    if player.attached and favour:
        return despite_drawbacks(state, player, favour, lambda one: holds(supposing(state, one), roles))
    return holds(supposing(state, player), roles)


def supposing(state: State, player: Player) -> State:
    return state if state.player(player.seat) is player else with_player(state, player)


def option(state: State, player: Player, name: str) -> Any:
    """An option's value for this munchkin. The name is an attribute of `CardOptions`."""
    if name not in state.pack.changing:
        return getattr(state.options, name)
    return option_and_source(state, player, name)[0]


def option_and_source(
    state: State, player: Player, name: str, foe: str | None = None
) -> tuple[Any, str | None]:
    """Rule cards.options: the value, and the card that sets it if one does.

    With a `foe`, it is the value against that monster, in which no other has a say.
    """
    pack, usual = state.pack, getattr(state.options, name)
    sources = name in pack.changing and concerning(state, player, pack.changing[name], (foe,) if foe else ())
    if not sources:
        return usual, None
    found, steps = [], []
    for source in sources:
        if foe and source != foe and source in pack.monster:
            continue
        for entry in reversed(pack.definition[source].options):
            if getattr(entry, name) is None:
                continue
            value = entry.applied(name, usual)
            favour = entry.favour(name, usual) if player.attached else 0
            if (favour >= 0 or has_drawbacks(state, player, source)) and (
                entry.if_ is None or meets(state, player, entry.if_, source, foe=foe, favour=favour)
            ):
                if entry.change:
                    steps.append((entry.change == "less", source, entry))
                    continue
                found.append(
                    (source in pack.monster, source in pack.card, source in pack.room, source, value)
                )
                break
    *_, by, value = max(found) if found else (None, usual)
    for _, source, entry in sorted(steps, key=lambda step: step[0]):
        value, by = entry.applied(name, value), source
    return value, by


def banned_by(
    state: State, player: Player, on: str, card: str, among: Iterable[str] | None = None
) -> str | None:
    """Rule cards.bans: what bans this of the card, of all that concerns the munchkin or `among` these."""
    pack = state.pack
    if not pack.banning or card not in pack.card:
        return None
    for source in concerning(state, player, pack.banning) if among is None else among:
        for ban in (
            pack.definition[source].bans if has_drawbacks(state, player, source) or on == "target" else ()
        ):
            if (
                ban.on == on
                and card in pack.of_kind[ban.what]
                and ban.with_ in (None, *pack.tags[card])
                and ban.without not in pack.tags[card]
                and (
                    ban.if_ is None
                    or meets(state, player, ban.if_, source, favour=1 if on == "target" else -1)
                )
            ):
                return source
    return None


def immune_by(state: State, player: Player, card: str, target: str) -> str | None:
    """What keeps the player from aiming the card there. Anyone may aim at themselves."""
    if not state.pack.banning:
        return None
    if target in state.pack.monster:
        return banned_by(state, player, "target", card, (target,))
    if target not in state.seats or target == player.seat:
        return None
    victim = state.player(target)
    among = concerning(state, victim, state.pack.banning - state.pack.monster.keys())
    return banned_by(state, victim, "target", card, among)


def ignores(state: State, monster: Monster, player: Player) -> bool:
    """Option monster.ignores."""
    return not monster.boss and option_and_source(state, player, "monster_ignores", monster.id)[0]


def ignoring(state: State, player: Player) -> list[str]:
    """The monsters in the munchkin's room that ignore them, and so are in no fight with them."""
    if not (state.options.monster_ignores or "monster_ignores" in state.pack.changing):
        return []
    fought = foes(state, player.seat)
    return [
        each.id
        for each in state.monsters_in(player.at)
        if each.id not in fought and ignores(state, each, player)
    ]


def offering(state: State, player: Player, among: Container[str]) -> list[str]:
    """Those of these whose uses are the munchkin's: what concerns them, and a monster that ignores them."""
    return concerning(state, player, among, ignoring(state, player))
