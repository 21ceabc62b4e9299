"""The part of a pack that can act in a search, so that a card which stays in the box costs nothing."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from mqcore.model import effects as fx
from mqcore.model.cards import Definition, effects_of
from mqcore.model.pack import Pack
from mqcore.model.state import State, whereabouts
from mqcore.rules.sums import read_condition
from mqcore.whatif.solve.question import Question

D = TypeVar("D", bound=Definition)


def within_reach(state: State, question: Question) -> Pack:
    """Only for asking what cards look at. The rules are always given the whole pack."""
    pack, fight = state.pack, state.fight
    if state.choice:  # Its steps may be of a card that has already gone.
        return pack
    monsters = (*state.monsters, *(fight.killed if fight else ()))
    # Any other card that is drawn is unknown, and is not played.
    names = {card for card, place in whereabouts(state) if place.kind not in ("deck", "reserve", "discards")}
    names.update(pack.card.keys() & pack.triggered.get("drawn", ()), pack.house_ids)
    names.update(map(pack.original, (*state.dungeon.room, *(each.id for each in monsters))))
    if not fight or question.until == "turn":
        names.update(pack.room, pack.monster)
    discards = state.piles.ability.discards + state.piles.treasure.discards
    for _ in range(2):  # Either may bring the other.
        for kind, brought in ((fx.Recover, discards), (fx.Summon, pack.monster)):
            names.update(() if names.isdisjoint(pack.with_effect.get(kind, ())) else brought)

    tags = {tag for each in pack.tags.values() for tag in each}
    tags.update(*(player.tags for player in state.players))
    tags.update(*(each.tags for monster in monsters for each in monster.enhancers))
    tags.update(*(boost.tags for boost in (fight.boosts if fight else ())))
    for name in pack.definition.keys() & names:
        for effect in fx.within(effects_of(pack.definition[name])):
            tags.update(getattr(effect, "tags", ()), [effect.add or ""] if type(effect) is fx.Retag else ())

    def may_hold(condition: str | None) -> bool:
        """It cannot if it asks for a tag that nothing here has or gives."""
        return not condition or any(
            all(
                pack.original(str(tag)) in tags
                for clause in clauses
                if clause.path.field.kind == "tag" and clause.operator == "has" and not clause.other
                for tag in (clause.value if isinstance(clause.value, tuple) else [clause.value])
            )
            for clauses in read_condition(condition).alternatives
        )

    def kept(cards: Iterable[D]) -> tuple[D, ...]:
        return tuple(
            replace(card, triggers=tuple(each for each in card.triggers if may_hold(each.if_)))
            for card in cards
            if card.id in names
        )

    return Pack(
        rooms=kept(pack.rooms),
        monsters=kept(pack.monsters),
        items=kept(pack.items),
        abilities=kept(pack.abilities),
        house=kept(pack.house),
    )
