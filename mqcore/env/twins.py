"""Places for the further copies of monsters and rooms, which no pack names."""

from mqcore.model.effects import Double
from mqcore.model.options import Options
from mqcore.model.pack import Pack
from mqcore.model.state import State
from mqcore.model.words import SEATS


def with_twin_rooms(pack: Pack) -> Pack:
    """A room never leaves the map, so what its copies will be called is known."""
    names: list[str] = []
    for room in pack.decks["room"]:
        names.append(pack.free_twin(room, names) if room in names else room)
    return pack.knowing(*names)


def twin_places(pack: Pack, options: Options) -> list[str]:
    """A monster's twin may have any number, but only so many are on the map: one to a base, and the Boss."""
    most = len(SEATS) * max(options.monster_bases, Options().monster_bases) + 1
    if Double not in pack.with_effect:
        most = min(most, sum(monster.copies for monster in pack.monsters if monster.copies > 1))
    return [_place(n) for n in range(most)]


def placed_twins(state: State) -> dict[str, str]:
    """The place of each monster on the map that is a twin."""
    twins = [monster.id for monster in state.monsters if monster.id in state.pack.twins]
    return {twin: _place(n) for n, twin in enumerate(twins)}


def _place(n: int) -> str:
    """No ID can be spelt so."""
    return f"twin#{n + 1}"
