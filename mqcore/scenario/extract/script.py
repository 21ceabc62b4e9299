"""A script's lines: the actions of a game with all their chance, and what came of them."""

from collections.abc import Container, Iterable, Iterator, Sequence
from typing import Final

from msgspec.structs import replace

from mqcore.model import events
from mqcore.model.actions import Action, Given, Resolve, Roll, RollAndResolve
from mqcore.model.state import State
from mqcore.model.words import UNKNOWNS
from mqcore.notation.actions import format_action
from mqcore.rules.conditions import format_value
from mqcore.rules.engine.recorded_chance import chance_in
from mqcore.rules.paths import Path
from mqcore.rules.sums import changed_paths
from mqcore.scenario.extract.stretch import Events

LINE_WIDTH: Final = 100


def action_lines(groups: Iterable[Events], picking: Container[str | None] = ()) -> list[str]:
    """A line for each group, but one for a roll that is resolved at once.

    A random pick with one possible result is not logged, yet would take the word of a later draw of the same
    card. It is given a word of its own if its source is among `picking`.
    """
    lines: list[Action | str] = []
    for head, *consequences in groups:
        given = _chance(consequences, picking)
        if isinstance(head, events.Overruled):
            brackets = f" [{' '.join(map(str, given))}]" if given else ""
            lines.append(f"set {head.path} = {format_value(head.value)}{brackets}")
        elif isinstance(head, events.Acted):
            # After the roll's `vs`, a card's die would be taken for a monster's.
            joins = isinstance(head.action, Resolve) and not any(isinstance(each, int) for each in given)
            if joins and lines and isinstance(roll := lines[-1], Roll):
                lines[-1] = RollAndResolve(roll.seat, given=roll.given + given)
            else:
                lines.append(replace(head.action, given=given))
    return [line if isinstance(line, str) else format_action(line) for line in lines]


def _chance(consequences: Sequence[events.Event], picking: Container[str | None]) -> Given:
    """From the last event back, since what an event needs said depends on what follows it."""
    given: Given = ()
    named_later = False
    for before, event in reversed([*zip((None, *consequences), consequences, strict=False)]):
        words = chance_in(event)
        if isinstance(event, events.CardDrawn | events.CardShown):
            # A card that is drawn unknown needs a word only to keep the place of one that is named.
            named_later = named_later or event.card not in UNKNOWNS
            words = words if named_later else ()
        elif isinstance(event, events.CardsDiscarded | events.CardsStolen):
            is_sure = event.cause.source in picking and not isinstance(before, events.CardPicked)
            words = event.cards if is_sure and not {*event.cards}.isdisjoint(given) else ()
        given = words + given
    return given


def expect_lines(before: State, after: State, said: Container[Path] = ()) -> list[str]:
    """What has changed, in a line or so for each seat, monster or room. If nothing has, who is to act."""
    clauses: dict[str, list[str]] = {}
    for path in changed_paths(before, after):
        if path not in said and _is_worth_saying(path, after):
            clauses.setdefault(path.subject, []).append(f"{path} == {format_value(path.read(after))}")
    lines = [line for of_one in clauses.values() for line in _joined(of_one)]
    return lines if lines or said else [f"expect game.waiting == {format_value(after.waiting)}"]


def _is_worth_saying(path: Path, state: State) -> bool:
    """A scenario numbers its own events; and of a monster or a fight that is gone, that is all to say."""
    if path.owner == "monster" and not state.monster(path.subject):
        return path.name == "at"
    if path.owner == "fight" and not state.fight:
        return path.name == "on"
    if not path.field.is_list and isinstance(path.read(state), tuple):
        return False  # Several races or classes are not one value, and the table has them.
    return str(path) != "game.seq" and path.name != "cards"


def _joined(clauses: list[str]) -> Iterator[str]:
    line = f"expect {clauses[0]}"
    for clause in clauses[1:]:
        if len(line) + len(clause) + len(" and ") > LINE_WIDTH:
            yield line
            line = f"expect {clause}"
        else:
            line += f" and {clause}"
    yield line
