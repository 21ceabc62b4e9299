"""Whose sums may differ from one state or view to the next, so that whatever shows them can keep the rest.

The sums are a munchkin's strength, dice, allowance of Move and full Health, a monster's strength and dice,
and what each brings to a fight's chance. When in doubt, they may differ.
"""

from collections.abc import Iterator
from operator import attrgetter
from typing import Final, Literal

from mqcore.model.cards import Definition, Item
from mqcore.model.state import Fight, State
from mqcore.rules.applicable import foes
from mqcore.rules.conditions import ROLES

_IN_PLAY: Final = attrgetter("turn", "fight", "players", "monsters", "dungeon", "die", "winners")
"""All that a card's condition can read."""
# All that a sum reads of these two, unless a card has a condition.
_OF_A_MUNCHKIN: Final = attrgetter("level", "at", "table", "attached")
_OF_A_FIGHT: Final = attrgetter("fighter", "munchkins", "monsters", "boosts")
_LEVEL: Final = attrgetter("level")

_Scope = Literal["self", "levels", "fight", "anything"]
"""What a condition reads: the munchkin whom it concerns, everyone's levels, what needs a fight, or more."""
_OWN_PATHS: Final = ("level", "health", "gold", "at", "race", "class", "table", "cards", "own-tags", "tags")


class SumWatch:
    """It is shown states of one game, in any order."""

    def __init__(self) -> None:
        self._last: State | None = None
        self._scopes: dict[str, set[_Scope]] = {}
        """Of each card that has a condition."""

    def stale(self, state: State) -> set[str]:
        """The seats and monsters whose sums may not be those of the last state that it was shown."""
        before, self._last, pack = self._last, state, state.pack
        if before is None or before.pack != pack or before.options != state.options:
            self._scopes = {name: read for name, card in pack.definition.items() if (read := {*_read(card)})}
            monsters = (*state.monsters, *(before.monsters if before else ()))
            return {*state.seats, *[monster.id for monster in monsters]}
        if _IN_PLAY(before) == _IN_PLAY(state):
            return set()
        found = set() if before.fight is state.fight else _touched_by_fight(before.fight, state)
        if before.monsters is not state.monsters:
            found.update([monster.id for monster in {*before.monsters} ^ {*state.monsters}])
        if state.fight:
            found.update([monster for monster in state.fight.monsters if pack.monster[monster].conditional])
        if before.players is not state.players:
            for was, player in zip(before.players, state.players, strict=True):
                if _OF_A_MUNCHKIN(was) != _OF_A_MUNCHKIN(player):
                    found.add(player.seat)
        if self._scopes:
            found.update(self._touched_by_conditions(before, state))
        return found

    def _touched_by_conditions(self, before: State, state: State) -> Iterator[str]:
        changed: set[_Scope] = {"anything", "fight"} if state.fight else {"anything"}
        if [*map(_LEVEL, before.players)] != [*map(_LEVEL, state.players)]:
            changed.add("levels")
        for was, player in zip(before.players, state.players, strict=True):
            concerning = (player.at, *player.table, *state.pack.house_ids, *foes(state, player.seat))
            for read in filter(None, map(self._scopes.get, concerning)):
                if not changed.isdisjoint(read) or ("self" in read and was != player):
                    yield player.seat


def _touched_by_fight(old: Fight | None, state: State) -> set[str]:
    """Every munchkin, since what counts in a fight can change the dice and conditions of those outside it."""
    if (old and _OF_A_FIGHT(old)) == (state.fight and _OF_A_FIGHT(state.fight)):
        return set()
    fights = [each for each in (old, state.fight) if each]
    boosted = [boost.who for fight in fights for boost in fight.boosts]
    return {*state.seats, *boosted, *[monster for fight in fights for monster in fight.monsters]}


def _read(card: Definition) -> Iterator[_Scope]:
    texts = [card.only_if if type(card) is Item else None]
    texts += [text for entry in card.conditional for text in (entry.if_, entry.per)]
    texts += [entry.if_ for entry in card.options] + [ban.if_ for ban in card.bans]
    for word in " ".join(filter(None, texts)).split():
        subject, *names = word.split(".")
        if names and subject == "self" and names[0] in _OWN_PATHS:
            yield "self"
        elif word in ("game.lowest-level", "game.highest-level"):
            yield "levels"
        elif names or subject in ROLES:
            yield "fight" if subject == "fight" else "anything"
