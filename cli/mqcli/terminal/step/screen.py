"""Lays the panes out for the size of the terminal."""

from typing import Final, NamedTuple

from mqcli.terminal.console import COLUMNS, Line, Styled, beside, clip_line, is_utf8, pane
from mqcli.terminal.drawing.board import draw_state
from mqcli.terminal.drawing.glance import draw_glance
from mqcli.terminal.drawing.pieces import Changed, flow, heading, paragraph
from mqcli.terminal.step import panes
from mqcli.terminal.step.controls import Controls
from mqcore.history.state_diff import ValueChange
from mqcore.model.state import State
from mqcore.text.errors import explain
from mqcore.text.names import turn_title
from mqcore.text.phrases import phrase

LEAST: Final = (60, 16)
"""The smallest screen, in columns and lines."""
_TWO_COLUMNS: Final = 118
_SHEET_COLUMNS: Final = 64
_WIDEST_TEXT: Final = 110
_STORY_LINES: Final = 6
"""The fewest, with its heading."""
_ROOMY: Final = 30
_TALL: Final = 44
"""Above this, the map has room for the whole of a usual dungeon."""
_OPTIONS: Final = 6


class Screen(NamedTuple):
    lines: list[Line]
    """All but the line that is being typed, if there is one."""
    events: dict[int, int]
    """Which event each line of the story tells."""


def draw_screen(controls: Controls, columns: int, height: int) -> Screen:
    debugger = controls.debugger
    if columns < LEAST[0] or height < LEAST[1]:
        with pane(max(columns, 10)):
            return Screen(
                paragraph(phrase(debugger.lang, "step.too-small", columns=LEAST[0], lines=LEAST[1])), {}
            )
    old, state = debugger.seen(debugger.track.since).state, debugger.seen().state
    changes = panes.changes_between(old, state)
    changed = panes.to_mark(old, state, changes)
    with pane(columns):
        title, foot = panes.draw_title(debugger), _foot(controls, columns)
        if not controls.page:
            watches = panes.draw_watches(debugger, old, state)[:3]
            status = (
                []
                if controls.message or controls.prompt
                else [panes.draw_changes(changes, old.seq, debugger.lang)]
            )
            rule = [(Styled(("─" if is_utf8() else "-") * columns, dim=True),)] if height >= _ROOMY else []
            foot = [*([] if controls.prompt else rule), *watches, *status, *foot]
    foot = foot[-(height - 8) :]
    room = height - 1 - len(foot) - bool(controls.prompt)
    if controls.page or controls.shows_table:
        body = Screen(_page(controls, state, changes, changed, columns, room), {})
    elif columns >= _TWO_COLUMNS:
        body = _side_by_side(controls, state, changed, columns, room, height)
    else:
        body = _stacked(controls, state, changed, columns, room, height)
    lines = [title, *body.lines, *[()] * (room - len(body.lines)), *foot]
    return Screen(
        [clip_line(line, columns) for line in lines], {row + 1: seq for row, seq in body.events.items()}
    )


def _stacked(
    controls: Controls, state: State, changed: Changed, columns: int, room: int, height: int
) -> Screen:
    lang, rows = controls.debugger.lang, min(max((height - 18) // 2, 2), 3 + max(height - 24, 0) // 4)
    with pane(columns):
        top = draw_glance(state, panes.in_focus(state), lang, rows, changed, more="step.more-monsters")
        top = (top + [()] * (2 * rows + 1 - len(top)))[: max(room - 3, 0)]
        spare = room - len(top) - max(_STORY_LINES, panes.lines_in_hand(controls.debugger) + 2)
        fight = panes.draw_fight_within(state, lang, spare, changed)
    return _with_story(controls, state, [*top, *fight], columns, room)


def _side_by_side(
    controls: Controls, state: State, changed: Changed, columns: int, room: int, height: int
) -> Screen:
    lang, right = controls.debugger.lang, min(max(_SHEET_COLUMNS, columns - COLUMNS - 3), COLUMNS)
    left = columns - right - 3
    # By the screen's height, so that the story does not jump as prompts open. A plan's height is odd.
    share = (height - 4) * (3 if height > _TALL else 2) // 5 | 1
    lines = min(share, max(room - _STORY_LINES, 3))
    with pane(left):
        top = panes.fit(panes.draw_dungeon(state, lang, lines, changed), lines, lang)
    with pane(right):
        pieces = panes.draw_pieces(state, lang, room, changed)
    west, rule = _with_story(controls, state, top, left, room), Styled("│ " if is_utf8() else "| ", dim=True)
    return Screen(
        beside([clip_line(line, left) for line in west.lines], [(rule, *line) for line in pieces], left + 1),
        west.events,
    )


def _with_story(controls: Controls, state: State, top: list[Line], columns: int, room: int) -> Screen:
    with pane(columns):
        top = [*top, heading(turn_title(state, controls.debugger.lang))]
    with pane(min(columns, _WIDEST_TEXT) - 2):
        story = panes.draw_story(controls.debugger, room - len(top))
    events = {row: seq for row, (seq, _) in enumerate(story, len(top))}
    return Screen([*top, *(line for _, line in story)][:room], events)


def _page(
    controls: Controls, state: State, changes: list[ValueChange], changed: Changed, columns: int, room: int
) -> list[Line]:
    """An answer, or the whole table under the line in hand. Either scrolls."""
    debugger, top = controls.debugger, list[Line]()
    with pane(min(columns, _WIDEST_TEXT) - 1):
        if controls.page:
            lines = [(line,) if isinstance(line, str) else line for line in controls.page()]
        else:
            top = [line for _, line in panes.draw_story(debugger, 2)]
            lines = draw_state(state, debugger.lang, changed=changed)
            if changes:
                lines += [
                    (),
                    heading(phrase(debugger.lang, "step.since", seq=debugger.track.since).rstrip(":：")),
                    *map(panes.draw_change, changes),
                ]
    room -= len(top)
    controls.scroll = first = max(min(controls.scroll, len(lines) - room), 0)
    controls.page_lines = max(room - 2, 1)
    shown = lines[first : first + room]
    if (rest := len(lines) - first - room) > 0:
        shown[-1] = (Styled(phrase(debugger.lang, "step.more-lines", n=rest + 1), "cyan"),)
    return [*top, *shown]


def _foot(controls: Controls, columns: int) -> list[Line]:
    """A message, and the keys; or what could be typed."""
    lines, debugger = paragraph(controls.message, colour="yellow", bold=True)[:4], controls.debugger
    if not (prompt := controls.prompt):
        trouble = explain(debugger.trouble, debugger.lang) if debugger.trouble else ""
        return [
            *paragraph(trouble, colour="red", bold=True)[:3],
            *lines,
            *_keys(controls.key_hints(), columns)[:2],
        ]
    options, chosen = controls.options(), prompt.chosen
    first = max((chosen or 0) - _OPTIONS + 1, 0)
    listed: list[Line] = [
        ("  ", Styled(option, marked=place == chosen))
        for place, option in enumerate(options[first : first + _OPTIONS], first)
    ]
    if (rest := len(options) - first - _OPTIONS) > 0:
        listed.append((Styled("  " + phrase(controls.debugger.lang, "step.more-options", n=rest), dim=True),))
    return [
        heading(prompt.title),
        *listed,
        *(lines or paragraph(prompt.warning, colour="yellow", bold=True) or paragraph(prompt.hint, dim=True)),
    ]


def _keys(hints: list[tuple[str, str]], columns: int) -> list[Line]:
    words = ((Styled(key, "cyan", bold=True), f" {meaning}") for key, meaning in hints)
    return [(" ", *line) for line in flow(words, columns - 1, "  ")]
