"""All that has so far been found to matter, or to be possible. It only ever grows."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Final

from mqcore.model import effects as fx
from mqcore.model.cards import Definition, On
from mqcore.model.state import State
from mqcore.model.words import UNKNOWNS, Deck, Seat
from mqcore.reducers.parts import fight_of
from mqcore.rules.conditions import Clause
from mqcore.rules.paths import Path
from mqcore.whatif.reading import TOTALS, paths_in
from mqcore.whatif.solve.question import Question

Sway = int
"""What something may do for the goal. These are bits, and `enum.IntFlag` would double the time."""
NONE, HELPS, HARMS, ANY = range(4)

NEARBY: Final = "+"
"""As a target, any monster outside the fight that could be brought into it."""
FAR: Final = "*"
"""Any other outside it."""

_ASPECTS: Final[Mapping[str, tuple[str, ...]]] = {
    **{
        name: (name,) for name in ("level", "health", "gold", "at", "round", "monster-tags", "table", "moves")
    },
    **dict.fromkeys(("lowest-level", "highest-level"), ("level",)),
    **dict.fromkeys(("hand", "cards", "spares", "belt"), ("hand",)),
    **dict.fromkeys(("own-tags", "munchkin-tags"), ("tags", "table")),
    **dict.fromkeys(("strength", "bonus"), ("strength", "level", "table")),
    **dict.fromkeys(TOTALS, ("totals", "strength", "level", "table")),
    **dict.fromkeys(("race", "class"), ("table",)),
    "tags": ("tags", "table", "monster-tags"),
    **dict.fromkeys(("weapons", "headgear", "armour", "footwear", "curses", "races", "classes"), ("table",)),
    **dict.fromkeys(("worth", "items"), ("table", "hand")),
    "foes": ("map",),
    "base": ("bases",),
    "monsters": ("map", "monster-tags"),
}
"""By the name of a path, what it looks at. The other paths stay as they are, or are always kept track of."""
_OF_TAGS: Final = ("tags", "own-tags", "munchkin-tags", "monster-tags", "table")
NOT_MONOTONE: Final = ("totals", "strength", "level", "table", "health")
"""Where it may be better to lose a round than to win it."""


class Scope:
    def __init__(self, state: State, question: Question, decks_last: bool) -> None:
        self.decks_last = decks_last
        """Whether no deck of cards is taken to run out, so that discards never come back by a shuffle."""
        self.sways: dict[tuple[int, Seat, str], Sway] = {}
        """Of effects, by their `id`. Each time round starts afresh."""
        self.is_lost = False
        """Whether something has come up that this cannot follow, so that anything may matter."""
        self.state, self.pack, self.question = state, state.pack, question
        self.fight = fight = fight_of(state)
        self.seat, self.to_win = question.seat, question.needs_win
        side = [seat for seat in question.playing if question.is_for(seat) == question.is_for(fight.fighter)]
        self.fighters = {*fight.munchkins, *(side if fight.fighter in question.playing else ())}
        """Those in the fight, or who may come into it."""
        self.inside = {*self.fighters, *question.playing, fight.fighter}
        self.is_alone = self.inside == {self.seat} == {*fight.munchkins}
        self.read = set() if self.seat in fight.munchkins else {*NOT_MONOTONE}
        """What something looks at, so that more of it may be worse."""
        self.sought: set[str] = set()
        """The tags and cards that something asks for by name."""
        self.kept: set[str] = set()
        """What else has to be kept track of, or may happen."""
        self.watched: set[str] = set()
        """What is looked at in the munchkins outside."""
        self.rank = NONE
        """What it does if one of those goes up a level."""
        self.cards: set[str] = set()
        """Those that are worth playing or using, or whose triggers matter."""
        self.armed: set[tuple[On, str]] = set()
        """Each moment at which a trigger matters, and for whom."""
        self.touched: set[str] = set(self.inside)
        """The munchkins on whom something acts."""
        self.moved: set[str] = set()
        """Those outside who may be sent to another room."""
        self.takings: set[fx.Lose | fx.Steal] = set()
        """What may take cards from a table."""
        self.repeated: set[type[fx.Effect]] = set()
        """The effects that may come otherwise than once from a card in a hand."""
        self.drawing: set[tuple[Deck, Seat]] = set()
        """Who may draw from each deck that holds a card that acts."""
        self.nearby: set[str] = set()
        self.monsters = set(fight.monsters)
        self.tables = {player.seat: set(player.table) for player in state.players}
        self.hands = {
            seat: {*player.hand, *player.belt, *player.spares} - UNKNOWNS
            for seat in question.playing
            for player in [state.player(seat)]
        }
        """With the tables and the monsters, these grow by whatever may come to be there."""

    def size(self) -> int:
        own = [each for each in vars(self).values() if type(each) is set]
        return self.rank + sum(map(len, (*own, *self.tables.values(), *self.hands.values())))

    def has(self, *aspects: str) -> bool:
        return not (self.read.isdisjoint(aspects) and self.kept.isdisjoint(aspects))

    @property
    def is_watching(self) -> bool:
        """Whether more than the levels of those outside matters. Some house rules look at just those."""
        return len(self.watched) > ("level" in self.watched)

    def concerning(self, seat: Seat) -> Iterator[Definition]:
        state = self.state
        travels = "travel" in self.kept if seat in self.inside else seat in self.moved
        rooms = state.dungeon.room if travels else (state.player(seat).at,)
        fighting = (*self.monsters, self.fight.room) if seat in self.fighters else ()
        names = {*self.tables[seat], *rooms, *fighting, *self.pack.house_ids}
        return map(self.pack.definition.__getitem__, names)

    def acting(self, deck: Deck) -> list[Definition]:
        """The cards that may act as they are drawn from it."""
        acting = self.pack.triggered.get("drawn", ())
        return [self.pack.definition[card] for card in acting if self.pack.deck_of.get(card) == deck]

    def whom(self, effect: fx.Effect, by: Seat, target: str) -> Iterable[str]:
        """All whom it could act on. The first monster stands for any in the fight."""
        match effect.who:
            case "target":
                return (target,)
            case "self":
                return (by,)
            case "fighter":
                return (self.fight.fighter,)
            case "munchkins" | "helpers":
                return self.fighters
            case "monsters":
                return self.fight.monsters[:1]
            case "all-monsters":
                return (self.fight.monsters[0], NEARBY, FAR)
            case "this":
                return (self.fight.monsters[0], NEARBY)
            case "others":
                return self.state.seats_from(by)[1:]
        return self.state.seats

    def look_at(self, clauses: Iterable[Clause], seat: Seat, target: str | None = None) -> None:
        for clause in clauses:
            path, value = clause.path, clause.value
            if fx.HERE in (path.subject, *(value if type(value) is tuple else [value])):
                self.note(["at"], seat not in self.inside)
            if path.name in _OF_TAGS and clause.operator in ("has", "lacks") and not clause.other:
                self.sought.update(map(str, value if type(value) is tuple else [value]))
                self.kept.update(("tags", "monster-tags") if path.name == "monster-tags" else ("tags",))
                self.watched.update(["table"] if self._is_of_outsider(path, seat, target) else ())
                self._look_at_monster(path, target)
            else:
                self.look_at_paths(paths_in([clause]), seat, target)

    def look_at_paths(self, paths: Iterable[Path], seat: Seat, target: str | None) -> None:
        for path in paths:
            self.is_lost |= path.subject == fx.HERE and path.name != "tags"
            aspects, is_outside = _ASPECTS.get(path.name, ()), self._is_of_outsider(path, seat, target)
            if aspects == ("hand",) and is_outside:
                self.watched.add("hand")
            else:
                self.note(aspects, is_outside)
                self._look_at_monster(path, target)

    def note(self, aspects: Collection[str], is_outside: bool) -> None:
        self.read.update(aspects)
        if is_outside:
            self.watched.update(aspects)
            self.rank |= ANY if "level" in aspects else NONE

    def _is_of_outsider(self, path: Path, seat: Seat, target: str | None) -> bool:
        who = {"self": seat, "target": target or seat}.get(path.subject, path.subject)
        return path.owner == "game" or (who in self.tables and who not in self.inside)

    def _look_at_monster(self, path: Path, target: str | None) -> None:
        is_target = path.subject == "target" and target is not None and target not in self.tables
        if is_target or path.subject in ("this", "foe") or path.owner == "monster":
            self.kept.add("monster-tags")
            is_far = path.owner == "monster" or (is_target and target in (NEARBY, FAR))
            self.read.update(["map"] if is_far or path.name in ("at", "base") else ())
