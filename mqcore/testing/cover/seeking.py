"""Seeks small cases that notice the changes to one card or setting."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Final, NamedTuple

from mqcore.model.errors import BadInput
from mqcore.scenario.extract.shrinking import removable, without
from mqcore.testing.cover.parts import Part
from mqcore.testing.cover.plots import Improviser, plots_for
from mqcore.testing.cover.sketch import Sketch, Stage, Take
from mqcore.testing.rerun import Edit

TRIES: Final = 300
"""For each change. The tries are seeded by it, so what was not found once is never found."""
_CHECKS: Final = 3
"""How often a sketch that seems to do may fail as a file."""


class Found(NamedTuple):
    part: Part
    """The one that it was sought for."""
    sketch: Sketch
    notices: set[Edit]


def seek(
    stage: Stage, parts: Sequence[Part], noticed: set[Edit], as_file: Callable[[Sketch], set[Edit]]
) -> list[Found]:
    """`noticed` is what the folder's cases do. `as_file` is what a sketch notices once written and read."""
    changes = [change for part in parts for change in part.changes]
    numbers = [change.edit for change in changes if type(change.told) is int]
    found, noticed, idle = list[Found](), set(noticed), list[Part]()
    for part in sorted(parts, key=lambda part: part.key == "copies"):
        for number, (_, _, edit) in enumerate(part.changes):
            if edit in noticed or any(map(part.is_within, idle)):
                continue
            pending = [change.edit for change in changes if change.edit not in noticed]
            # A changed number should be something to accept, and not leave a position impossible.
            takes = (
                take for take in _takes(stage, part, number) if _can_start(stage, take, [edit, *numbers])
            )
            for take in islice(takes, _CHECKS):
                sketch = _shrunk(stage, take, [other for other in pending if stage.notices(take, other)])
                if edit in (notices := as_file(sketch)):
                    found.append(Found(part, sketch, notices))
                    noticed |= notices
                    break
        # What could be taken out unnoticed holds nothing that could be exercised.
        if any(change.how == "gone" and change.edit not in noticed for change in part.changes):
            idle.append(part)
    return found


def _takes(stage: Stage, part: Part, number: int) -> Iterator[Take]:
    """Each that notices that change of the part's, the plainest first."""
    rng, edit = Random(f"{part.subject} {part.key} {number}"), part.changes[number].edit
    weights = plots_for(part.context, stage.props.words)
    for tried in range(TRIES):
        with suppress(BadInput):
            take = Improviser(stage, edit, weights, rng, min(0.6, tried / 50) * rng.random()).take()
            if stage.notices(take, edit):
                yield take


def _can_start(stage: Stage, take: Take, edits: Sequence[Edit]) -> bool:
    with suppress(BadInput):
        return all(stage.opening(take.sketch.position, edit) for edit in edits)
    return False


def _shrunk(stage: Stage, take: Take, edits: Sequence[Edit]) -> Sketch:
    """Without all that it does not need to notice these."""
    sketch, edits = take.sketch, [*edits]

    def accepts(smaller: Sketch) -> bool:
        nonlocal sketch
        with suppress(BadInput):
            if _size((take := stage.take(smaller)).sketch) < _size(sketch):
                missed = next((edit for edit in edits if not stage.notices(take, edit)), None)
                if missed is None:
                    sketch = take.sketch
                    return True
                edits.insert(0, edits.pop(edits.index(missed)))  # It is likely to be missed again.
        return False

    def fewer_moves() -> bool:
        before = sketch
        for length in sorted({len(sketch.moves) // 2, 2, 1} - {0}, reverse=True):
            for end in range(len(sketch.moves), length - 1, -length):
                accepts(sketch._replace(moves=sketch.moves[: end - length] + sketch.moves[end:]))
        return sketch is not before

    def barer_position() -> bool:
        before, options = sketch, [("options", name) for name in sketch.position["options"]]
        for key in [("players", "yellow"), ("players", "green"), *removable(sketch.position), *options]:
            with suppress(LookupError):
                accepts(sketch._replace(position=without(sketch.position, key)))
        return sketch is not before

    fewer_moves()
    while barer_position() and fewer_moves():
        pass
    return sketch


def _size(sketch: Sketch) -> int:
    return len(str(sketch.position)) + sum(20 + 10 * len(move.given) for move in sketch.moves)
