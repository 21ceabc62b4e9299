"""The places that a script can have reached by one line, and what they agree on."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Final, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from mqcore.model import events as ev
from mqcore.model.actions import Given
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.words import HIDDEN, Deck, PathValue
from mqcore.rules.odds import winning_chance
from mqcore.rules.paths import Owner, Path
from mqcore.rules.sums import PathWithSums
from mqcore.scenario.routes import Routes, simplified
from mqcore.scenario.script import Line
from mqcore.scenario.verdict import Feat

Found = TypeVar("Found", bound=Hashable)

CARED_ABOUT: Final[Mapping[Owner, tuple[str, ...]]] = {
    "seat": ("level", "health", "gold", "moves", "at", "hand", "table", "spares", "belt", "own-tags"),
    "monster": ("at",),
    "room": ("marker", "floor"),
    "fight": ("on", "munchkins", "must-flee"),
    "game": ("active", "waiting", "over", "winners"),
}


class Filled(Struct, frozen=True):
    """What one way gives a line that left chance open."""

    line: Line | None
    """None for the position, where a Boss may be drawn."""
    given: Given | None
    """Its whole brackets. None if the line is skipped."""
    open: Given = ()
    before: "Filled | None" = None


class Branch(Struct):
    """All the ways that have come to the same."""

    chance: Fraction
    state: State
    filled: Filled | None = None
    """The likeliest of them."""
    routes: Routes = None
    unnamed: tuple[str, ...] = ()
    """The monsters, rooms and face-down cards that open chance has drawn, in order."""
    refusal: str | None = None
    """The rule that refused the last action, if one did."""
    has_fought: bool = False
    """Whether a fight has been on, and nothing has happened since that could bring another."""
    feats: Mapping[Feat, Fraction] = {}
    """The share of these ways on which each has happened."""

    def lines(self) -> dict[Line | None, Filled]:
        found, filled = [], self.filled
        while filled:
            found.append(filled)
            filled = filled.before
        return {filled.line: filled for filled in reversed(found)}

    def read(self, path: Path) -> PathValue:
        return without_names(path.read(self.state), self.unnamed)

    def facts(self) -> dict[Path | str, Hashable]:
        """All that a player would care about, and nothing of what is unnamed but that it came."""
        state, fight = self.state, self.state.fight
        subjects: Mapping[Owner, Iterable[str]] = {
            "seat": state.seats,
            "monster": [monster.id for monster in state.monsters],
            "room": state.dungeon.room,
            "fight": ["fight"],
            "game": ["game"],
        }
        paths = (
            PathWithSums(owner, subject, name)
            for owner, names in CARED_ABOUT.items()
            for subject in subjects[owner]
            if subject not in self.unnamed
            for name in names
        )
        is_known = fight and (fight.throws is not None or set(fight.monsters).isdisjoint(self.unnamed))
        return {
            **{path: self.read(path) for path in paths},
            "monsters": len(state.monsters),
            "choice": state.choice and state.choice.rule,
            "die": state.die,
            "odds": winning_chance(state) if is_known else None,
        }


def without_names(value: PathValue, unnamed: Collection[str]) -> PathValue:
    if not isinstance(value, tuple):
        return HIDDEN if value in unnamed else value
    named = tuple([part for part in value if part not in unnamed])
    return (HIDDEN,) * (len(value) - len(named)) + named


def merged(branches: Iterable[Branch], key: Callable[[Branch], Hashable]) -> list[Branch]:
    """One branch for all that have the same key, in the order of the first."""
    alike: dict[Hashable, list[Branch]] = defaultdict(list)
    for branch in branches:
        alike[key(branch)].append(branch)
    return [_as_one(group) if len(group) > 1 else group[0] for group in alike.values()]


def _as_one(group: list[Branch]) -> Branch:
    likeliest = max(group, key=lambda branch: branch.chance)
    is_kept = all(branch.routes is not None for branch in group)
    routes = simplified(route for branch in group for route in branch.routes or ()) if is_kept else None
    has_fought = all(branch.has_fought for branch in group)
    return replace(likeliest, chance=total(group), routes=routes, has_fought=has_fought, feats=shares(group))


def shares(branches: Sequence[Branch]) -> dict[Feat, Fraction]:
    """Of all their ways, those on which each feat has happened."""
    if all(branch.feats == branches[0].feats for branch in branches):
        return dict(branches[0].feats)
    found: dict[Feat, Fraction] = defaultdict(Fraction)
    for branch in branches:
        for feat, share in branch.feats.items():
            found[feat] += branch.chance * share
    whole = total(branches)
    return {feat: part / whole for feat, part in found.items()}


def feats_in(events: Iterable[ev.Event], unnamed: Collection[str] = ()) -> Iterator[Feat]:
    for event in events:
        if type(event) is ev.RoundResolved:
            side = tuple([strength.who for strength in event.munchkins])
            foes = tuple([HIDDEN if foe.who in unnamed else foe.who for foe in event.monsters])
            yield Feat("round", side, event.won, event.rule, foes)
        elif type(event) is ev.FleeRolled or type(event) is ev.FleeDecided:
            yield Feat("flight", (event.seat,), event.escaped, Rule.FLEE_ROLL)
        elif type(event) is ev.PowerRolled and event.works:
            yield Feat("power", (event.seat,), True, event.rule)
        elif type(event) is ev.MunchkinDied:
            yield Feat("death", (event.seat,), True, event.rule)
        elif type(event) is ev.GameEnded:
            yield Feat("ending", event.winners, True, event.rule)


def total(branches: Iterable[Branch]) -> Fraction:
    return sum((branch.chance for branch in branches), Fraction(0))


def spread(branches: Sequence[Branch], values: Iterable[Found]) -> tuple[tuple[Found, Fraction], ...]:
    """Each value that the branches have, with its chance among them. The likeliest comes first."""
    chances: dict[Found, Fraction] = defaultdict(Fraction)
    for branch, value in zip(branches, values, strict=True):
        chances[value] += branch.chance
    whole = sum(chances.values())
    return tuple(
        sorted(((value, part / whole) for value, part in chances.items()), key=lambda pair: -pair[1])
    )


def decks_behind(branches: Sequence[Branch], values: Sequence[Hashable]) -> Iterator[Deck]:
    """The deck of each draw of a monster or room that changes how likely the branches' values are."""
    if len(Counter(values)) < 2:
        return
    deck_of = branches[0].state.pack.deck_of
    draws: dict[tuple[tuple[str, ...], Deck], dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for index, branch in enumerate(branches):
        drawn = [name for name in branch.unnamed if deck_of[name] in ("monster", "room")]
        for at, name in enumerate(drawn):
            draws[tuple(drawn[:at]), deck_of[name]][name].append(index)
    for (_, deck), by_name in draws.items():
        spreads = (
            frozenset(spread([branches[at] for at in places], [values[at] for at in places]))
            for places in by_name.values()
        )
        if len(set(spreads)) > 1:
            yield deck


def by_fact(facts: Sequence[Mapping[Path | str, Hashable]]) -> dict[Path | str, list[PathValue]]:
    """Those on which the branches do not all agree, each with its value in each."""
    names = dict.fromkeys(name for own in facts for name in own)
    columns = {name: cast("list[PathValue]", [own.get(name) for own in facts]) for name in names}
    return {name: values for name, values in columns.items() if len(set(values)) > 1}
