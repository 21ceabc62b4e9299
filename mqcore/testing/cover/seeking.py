"""Seeks small cases that notice the changes to one card or setting."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Final, NamedTuple

from mqcore.game.entering import Overruling
from mqcore.model.errors import BadInput
from mqcore.scenario.extract.shrinking import removable, without
from mqcore.storage.packs.origins import top_key
from mqcore.storage.packs.writing import Table
from mqcore.testing.cover.moves import Improviser
from mqcore.testing.cover.parts import Part
from mqcore.testing.cover.plots import PLOTS, Plot, weights_for
from mqcore.testing.cover.positions import Arranger
from mqcore.testing.cover.props import numbers_near
from mqcore.testing.cover.sketch import Move, Sketch, Stage, Take
from mqcore.testing.rerun import Edit

TRIES: Final = 300
"""For each change. The tries are seeded by it, so what was not found once is never found."""
_VARIATIONS: Final = 200
_EVENTS: Final = 30_000
"""Or as many tries as make these, where cards set each other off at length."""
_SHORT: Final = 4
_CHECKS: Final = 3
"""How often a sketch that seems to do may fail as a file."""


class Found(NamedTuple):
    part: Part
    """The one that it was sought for."""
    plot: Plot
    take: Take
    notices: set[Edit]


def seek(
    stage: Stage, parts: Sequence[Part], noticed: set[Edit], as_file: Callable[[Take], set[Edit]]
) -> list[Found]:
    """`noticed` is what the folder's cases do. `as_file` is what a sketch notices once written and read."""
    changes = [change for part in parts for change in part.changes]
    numbers = [change.edit for change in changes if type(change.told) is int]
    found, noticed = list[Found](), set(noticed)
    for part in sorted(parts, key=lambda part: part.key == "copies"):
        for number, (_, _, edit) in enumerate(part.changes):
            if edit in noticed:
                continue
            pending = [change.edit for change in changes if change.edit not in noticed]
            tries = _tries(stage, part, number, found)
            # A changed number should be something to accept, and not leave a position impossible.
            hits = (hit for hit in tries if _can_start(stage, hit[1], [edit, *numbers]))
            for plot, take in islice(hits, _CHECKS):
                if edit in (notices := as_file(small := _smallest(stage, take, edit, pending))):
                    found.append(Found(part, plot, small, notices))
                    noticed |= notices
                    break
    return found


def _tries(stage: Stage, part: Part, number: int, found: Sequence[Found]) -> Iterator[tuple[Plot, Take]]:
    """Each that notices that change of the part's, the plainest first.

    Last come variations of the card's other cases, which already bring about much of what it takes.
    """
    rng, (_, told, edit) = Random(f"{part.subject} {part.key} {number}"), part.changes[number]
    weights = weights_for(part.context, stage.props.words)
    near = [case for case in found if top_key(case.part.key) == top_key(part.key)] or found
    events = 0
    for tried in range(TRIES + _VARIATIONS * bool(near)):
        if events > _EVENTS:
            return
        wildness = min(0.6, tried / 50) * rng.random()
        like = rng.choice(near) if tried >= TRIES else None
        plot, sequel = rng.choices(PLOTS, weights, k=2)
        plot = like.plot if like else plot
        if rng.random() < wildness:
            plot = plot._replace(steps=f"{plot.steps} {sequel.steps}")
        arranger = Arranger(stage, plot, rng, wildness, numbers_near(str(told)))
        position = arranger.variation(like.take.sketch.position) if like else arranger.position()
        with suppress(BadInput):
            take = Improviser(stage, edit, position, rng).take(plot)
            events += sum(map(len, take.results))
            if stage.notices(take, edit):
                yield plot, take


def _can_start(stage: Stage, take: Take, edits: Sequence[Edit]) -> bool:
    with suppress(BadInput):
        return all(stage.opening(take.sketch.position, edit) for edit in edits)
    return False


def _smallest(stage: Stage, take: Take, edit: Edit, pending: Sequence[Edit]) -> Take:
    """It keeps whatever else it notices, which saves other cases, unless that makes a long story of it."""
    take = _shrunk(stage, take, [other for other in pending if stage.notices(take, other)])
    is_tour = any(isinstance(move, Overruling) for move in take.sketch.moves)
    return take if is_tour or len(take.results) <= _SHORT else _shrunk(stage, take, [edit])


def _shrunk(stage: Stage, take: Take, edits: list[Edit]) -> Take:
    """Without all that it does not need to notice these."""

    def attempt(position: Table, moves: tuple[Move, ...]) -> None:
        nonlocal take
        with suppress(BadInput):
            if _size(smaller := stage.take(Sketch(position, moves))) < _size(take):
                if missed := next((edit for edit in edits if not stage.notices(smaller, edit)), None):
                    edits.insert(0, edits.pop(edits.index(missed)))  # It is likely to be missed again.
                else:
                    take = smaller

    before = None
    while take is not before:
        before = take
        for length in sorted({len(take.results) // 2, 2, 1} - {0}, reverse=True):
            for end in range(len(take.results), length - 1, -length):
                position, moves = take.sketch
                attempt(position, moves[: end - length] + moves[end:])
        options = [("options", name) for name in take.sketch.position["options"]]
        for key in [("players", "yellow"), ("players", "green"), *removable(take.sketch.position), *options]:
            with suppress(LookupError):
                attempt(without(take.sketch.position, key), take.sketch.moves)
    return take


def _size(take: Take) -> int:
    return len(str(take.sketch.position)) + sum(20 + 10 * len(move.given) for move in take.sketch.moves)
