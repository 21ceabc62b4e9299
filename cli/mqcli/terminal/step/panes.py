"""The parts of the screen, each drawn to fit the room that it is given."""

from typing import Final

from mqcli.terminal.console import Line, Styled, clip, is_utf8, page_width, plain, width
from mqcli.terminal.drawing.board import draw_fight, draw_floors, draw_monsters, draw_sheets
from mqcli.terminal.drawing.document import draw_event
from mqcli.terminal.drawing.dungeon import draw_map, draw_nearby
from mqcli.terminal.drawing.pieces import Changed, flow, from_to
from mqcli.terminal.step.debugger import Debugger
from mqcore.history.state_diff import ValueChange, value_changes
from mqcore.languages import Lang
from mqcore.model.state import State
from mqcore.model.words import HOLDINGS, Seat
from mqcore.notation.quoting import one_line
from mqcore.text.names import name_of
from mqcore.text.narrator import typed
from mqcore.text.phrases import count, phrase

_BAR: Final = 20
_TOLD_LAST: Final = ("game", "fight")
_BOOKKEEPING: Final = ("used", "choice", "searched", "asked", "dice")
"""No path reads these, so they are left to `diff`."""


def changes_between(old: State, new: State) -> list[ValueChange]:
    changes = [
        change for change in value_changes(old, new) if change.name.partition(".")[2] not in _BOOKKEEPING
    ]
    return sorted(changes, key=lambda change: change.name.partition(".")[0] in _TOLD_LAST)


def to_mark(old: State, new: State, changes: list[ValueChange]) -> set[str]:
    marked = {change.name for change in changes}
    for before, after in zip(old.players, new.players, strict=True):
        for holding in HOLDINGS:
            if (had := before.cards_in(holding)) != (has := after.cards_in(holding)):
                marked.add(path := f"{after.seat}.{holding}")
                marked.update(f"{path}.{card}" for card in has if has.count(card) > had.count(card))
    rooms = old.dungeon.room
    return marked | {
        f"{room.id}.floor" for room in new.dungeon.rooms if room.floor != rooms.get(room.id, room).floor
    }


def draw_title(debugger: Debugger) -> Line:
    """Which game, whose view, and how far through it."""
    track, lang, state = debugger.track, debugger.lang, debugger.seen().state
    flags: list[Styled] = []
    if debugger.branch:
        key = "step.on-branch" if track is debugger.branch else "step.has-branch"
        colour = "yellow" if track is debugger.branch else None
        flags.append(Styled(count(lang, key, debugger.tried(), seq=debugger.fork), colour, bold=bool(colour)))
    if viewer := debugger.viewer:
        seat = "" if viewer == "public" else name_of(viewer, state, lang)
        flags.append(
            Styled(
                clip(phrase(lang, "step.as-seat" if seat else "step.as-public", seat=seat), 24), "cyan", True
            )
        )
    place = f" {track.at}/{track.timeline.last} "
    right: Line = tuple(part for flag in flags for part in (flag, "  "))
    spare = page_width() - width(plain(right)) - len(place) - 2
    length = max(min(spare - width(debugger.main.timeline.name) - 2, 2 * _BAR), min(_BAR // 2, spare // 2), 0)
    done = round(length * track.at / max(track.timeline.last, 1))
    full, empty = "━─" if is_utf8() else "=-"
    name = _end_of(one_line(debugger.main.timeline.name), spare - length - 1)
    gap = " " * (spare - length - width(name) + 1)
    bar = Styled(full * done, "cyan"), Styled(empty * (length - done), dim=True)
    return " ", Styled(name, bold=True), gap, *right, *bar, Styled(place, bold=True)


def _end_of(path: str, columns: int) -> str:
    return path if width(path) <= columns else clip(path[::-1], max(columns, 2), is_name=False)[::-1]


def draw_story(debugger: Debugger, height: int) -> list[tuple[int, Line]]:
    """Round the line in hand, with what is still to come dimmed. Each line comes with its event's number."""
    at, last = debugger.track.at, debugger.track.timeline.last
    own = _told(debugger, at, with_working=True)[: max(height, 0)]
    before: list[tuple[int, Line]] = []
    after: list[tuple[int, Line]] = []
    room = height - len(own)
    for lines, seqs in ((after, range(at + 1, last + 1)), (before, range(at - 1, -1, -1))):
        for seq in seqs:
            if len(lines) >= room:
                break
            told = _told(debugger, seq)
            lines += told if lines is after else reversed(told)
    above = min(len(before), max(room - room // 4, room - len(after)))
    return [*reversed(before[:above]), *own, *after[: room - above]]


def lines_in_hand(debugger: Debugger) -> int:
    return len(_told(debugger, debugger.track.at, with_working=True))


def _told(debugger: Debugger, seq: int, with_working: bool = False) -> list[tuple[int, Line]]:
    moment, at, mark = debugger.seen(seq), debugger.track.at, debugger.mark
    lines = draw_event(moment, debugger.lang, with_working=with_working)
    is_marked = mark is not None and min(mark, at) <= seq <= max(mark, at)
    told: list[tuple[int, Line]] = []
    for number, line in enumerate(lines):
        gutter: str | Styled = Styled("┃" if is_utf8() else "|", "yellow") if is_marked else " "
        if seq == at and number == 0:
            gutter = Styled(">", "yellow" if is_marked else None, bold=True, marked=True)
            line = (Styled(plain(line[:1]), bold=True, marked=True), *map(_bold, line[1:]))
        elif seq > at:
            line = (Styled(plain(line), dim=True),)
        told.append((seq, (gutter, *line)))
    return told


def _bold(part: str | Styled) -> Styled:
    return Styled(part, bold=True) if isinstance(part, str) else part._replace(bold=not part.dim)


def in_focus(state: State) -> Seat:
    return state.fight.fighter if state.fight else state.turn.active


def draw_dungeon(state: State, lang: Lang, height: int, changed: Changed) -> list[Line]:
    """The whole map if there is room for it, or else the rooms round whoever is acting."""
    if len(whole := draw_map(state, lang, changed)) <= height:
        return whole
    here = state.dungeon.room[state.player(in_focus(state)).at].at
    return draw_nearby(state, lang, here, page_width(), max((height - 1) // 2, 1), changed)


def draw_pieces(state: State, lang: Lang, height: int, changed: Changed) -> list[Line]:
    """The sheets, the monsters and the fight. Short of room, the onlookers' cards go first."""
    fight = draw_fight_within(state, lang, height - len(state.seats) - 2, changed)
    room = height - len(fight)
    involved = state.fight.munchkins if state.fight else (state.turn.active,)
    onlookers = [seat for seat in state.seats if seat not in involved]
    unchanged = [
        seat for seat in onlookers if not any(f"{seat}.{holding}" in changed for holding in HOLDINGS)
    ]
    rest = [*draw_monsters(state, lang, changed), *draw_floors(state, lang)]
    for brief in ((), unchanged, onlookers, state.seats):
        lines = [*draw_sheets(state, lang, changed=changed, brief=brief), *([(), *rest] if rest else ())]
        if len(lines) <= room:
            break
    return [*fit(lines, room, lang), *fight]


def draw_fight_within(state: State, lang: Lang, height: int, changed: Changed) -> list[Line]:
    """Short of room, the sums go first, and the totals and the odds last."""
    for brief in (False, True):
        if len(lines := draw_fight(state, lang, changed, brief=brief)) <= height:
            return lines
    return [lines[0], *lines[-2:]] if lines and height > 2 else []


def fit(lines: list[Line], height: int, lang: Lang) -> list[Line]:
    """Exactly so many lines. If some are left out, the last says where to see them."""
    if len(lines) > height > 0:
        return [*lines[: height - 1], (Styled("    " + phrase(lang, "step.more"), dim=True),)]
    return [*lines, *[()] * (height - len(lines))][:height]


def draw_changes(changes: list[ValueChange], since: int, lang: Lang) -> Line:
    """As many as one line holds. The whole table has them all."""
    line: Line = (Styled(phrase(lang, "step.since", seq=since), dim=True),)
    for shown, change in enumerate(changes):
        rest = "  " + phrase(lang, "step.more-changes", n=len(changes) - shown)
        longer = (*line, *draw_change(change))
        if width(plain(longer)) + width(rest) * (shown + 1 < len(changes)) > page_width():
            return *line, Styled(rest, dim=True)
        line = longer
    return line if changes else ()


def draw_change(change: ValueChange) -> Line:
    return "  ", Styled(f"{one_line(change.name)} ", dim=True), from_to(typed(change.old), typed(change.new))


def draw_watches(debugger: Debugger, old: State, new: State) -> list[Line]:
    watches: list[Line] = []
    for path in debugger.watches:
        before, now = typed(path.read(old)), typed(path.read(new))
        value = Styled(now if before == now else from_to(before, now), bold=True, marked=before != now)
        watches.append((Styled(f"{one_line(str(path))} ", "cyan"), value))
    return flow(watches, page_width(), "   ")
