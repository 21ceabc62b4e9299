"""Some events sweep away the very thing that people ask of them, as a fight's end does its round.

A path is read after the event, so there it would quietly mislead. It has to say which side it means.
"""

from collections.abc import Mapping
from typing import Final

from mqcore.model import events
from mqcore.model.errors import BadInput
from mqcore.query.event_fields import SHAPES, Shape, fixed_value
from mqcore.query.operands import OfState, Through
from mqcore.query.query import And, Comparison, Node, Not, possible_shapes
from mqcore.rules.paths import FIELDS

_FIGHT: Final = {f"fight.{name}" for name in FIELDS["fight"] if name != "on"}
_SUMS: Final = {"fight.margin", "fight.munchkin-total", "fight.monster-total"}
_MONSTER: Final = {
    *(
        f"{monster}.{name}"
        for monster in ("event.monster", "boss")
        for name in ("strength", "at", "base", "die")
    ),
    *("fight.monsters", "fight.foes", "fight.monster-tags", "fight.monster-total", "fight.margin"),
}
_SWEPT: Final[Mapping[Shape, set[str]]] = {
    events.RoundResolved: {*_SUMS, "fight.round", "die"},
    events.FightEnded: _FIGHT,
    events.GameEnded: _FIGHT,
    events.MonsterKilled: _MONSTER,
    events.MonsterDiscarded: _MONSTER,
}
"""The paths, or fields of any subject, that each event clears."""


def check_timing(node: Node, shapes: frozenset[Shape] = SHAPES) -> None:
    """`shapes` are the events at which the node matters."""
    if not isinstance(node, Comparison):
        shapes &= possible_shapes(node) if isinstance(node, And) else shapes
        for part in (node.part,) if isinstance(node, Not) else node.parts:
            check_timing(part, shapes)
        return
    shapes &= possible_shapes(node)
    for side in (node.left, node.right):
        if isinstance(side, OfState | Through) and not side.when and shapes and shapes <= _SWEPT.keys():
            names = {side.path.subject, side.path.name, f"{side.path.subject}.{side.path.name}"}
            if swept := sorted(fixed_value(shape, "type") for shape in shapes if names & _SWEPT[shape]):
                raise BadInput("query.swept", path=str(side), type=swept[0])
