"""A scenario defines its secret cards, so even the names in its pack are secret until they are seen."""

from msgspec.structs import replace

from mqcore.model.pack import Pack
from mqcore.model.state import State
from mqcore.rules.position import whereabouts


def in_sight(seen: State) -> State:
    """What a viewer types is read against this: in a scenario, the view with a pack of only what it shows."""
    if not seen.is_scenario:
        return seen
    ids = {card for card, _ in whereabouts(seen)}
    ids.update(seen.dungeon.room, (monster.id for monster in seen.monsters))
    pack = Pack(
        rooms=tuple(each for each in seen.pack.rooms if each.id in ids),
        monsters=tuple(each for each in seen.pack.monsters if each.id in ids),
        items=tuple(each for each in seen.pack.items if each.id in ids),
        abilities=tuple(each for each in seen.pack.abilities if each.id in ids),
        house=seen.pack.house,
    )
    return replace(seen, pack=pack)
