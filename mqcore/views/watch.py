"""Whose sums may differ from one state or view to the next, so that whatever shows them can keep the rest.

The sums are a munchkin's strength, dice, allowance of Move and full Health, a monster's strength and dice,
and what each brings to a fight's chance. When in doubt, they may differ.
"""

from collections.abc import Iterator, Mapping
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

_Scope = Literal["self", "levels", "fight", "anything"]
"""What a condition reads: the munchkin whom it concerns, everyone's levels, what needs a fight, or more."""
_WATCHED: Final = ("self.level", "self.at", "self.table", "self.race", "self.class")
"""These change only with `_OF_A_MUNCHKIN`, and so need no scope."""
_SCOPES: Final[Mapping[str, _Scope]] = {
    **dict.fromkeys(("self.health", "self.gold", "self.cards", "self.own-tags", "self.tags"), "self"),
    **dict.fromkeys(("game.lowest-level", "game.highest-level"), "levels"),
}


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
        changed: set[_Scope] = {"anything"}
        altered = set[str]()
        if before.players is not state.players:
            for was, player in zip(before.players, state.players, strict=True):
                if was != player:
                    altered.add(player.seat)
                    if _OF_A_MUNCHKIN(was) != _OF_A_MUNCHKIN(player):
                        found.add(player.seat)
                    if was.level != player.level:
                        changed.add("levels")
        reading = self._reading(state) if self._scopes else {}
        for who, read in reading.items():
            if not changed.isdisjoint(read) or (who in altered and "self" in read):
                found.add(who)
        # This comes last, since the tags in a fight hang on the conditions of its munchkins' items.
        fight = state.fight
        if before.fight != fight or (fight and any(map(fight.includes, found | altered))):
            found.update([who for who, read in reading.items() if "fight" in read])
            found.update(
                [each for each in (fight.monsters if fight else ()) if pack.monster[each].conditional]
            )
        return found

    def _reading(self, state: State) -> dict[str, set[_Scope]]:
        """What is read by the conditions that concern each munchkin, and each monster in the fight."""
        scopes, monsters = self._scopes, state.fight.monsters if state.fight else ()
        reading = {monster: scopes[monster] for monster in monsters if monster in scopes}
        for player in state.players:
            concerning = (player.at, *player.table, *state.pack.house_ids, *foes(state, player.seat))
            reading[player.seat] = set().union(*filter(None, map(scopes.get, concerning)))
        return reading


def _touched_by_fight(old: Fight | None, state: State) -> set[str]:
    if (old and _OF_A_FIGHT(old)) == (state.fight and _OF_A_FIGHT(state.fight)):
        return set()
    # If only the fighter rolls, then even those outside the fight lose their dice.
    found: set[str] = {*state.seats} if state.options.help_dice == "one" else set()
    for fight in filter(None, (old, state.fight)):
        found.update(fight.munchkins, fight.monsters, [boost.who for boost in fight.boosts])
    return found


def _read(card: Definition) -> Iterator[_Scope]:
    texts = [card.only_if if type(card) is Item else None]
    texts += [text for entry in card.conditional for text in (entry.if_, entry.per)]
    texts += [entry.if_ for entry in card.options] + [ban.if_ for ban in card.bans]
    for word in " ".join(filter(None, texts)).split():
        if word.startswith("fight."):
            yield "fight"
        elif ("." in word or word in ROLES) and word not in _WATCHED:
            yield _SCOPES.get(word, "anything")
