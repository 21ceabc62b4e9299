"""The other commands, put to the line in hand. Each is loaded when it is first asked for."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from mqcli.terminal.console import Line
from mqcli.terminal.drawing.document import draw
from mqcli.terminal.step.debugger import Debugger
from mqcore.languages import say
from mqcore.model.errors import BadInput
from mqcore.notation.quoting import one_line
from mqcore.notation.words import normalise, one_of

Page = Callable[[], Iterable[Line | str]]
"""Draws an answer, for whatever width the screen has by then."""
Slow = Callable[[Callable[[float], None]], Page]
"""Is given a function to tell of its progress, which may stop it by raising."""

_SOLVE_FLAGS = {"seat": "seat", "with": "allies", "against": "rivals", "until": "until", "effort": "effort"}


def why(debugger: Debugger) -> Page:
    from mqcli.terminal.drawing.history import draw_explanation
    from mqcore.history.why import why

    explanation = why(debugger.track.timeline, debugger.track.at, viewer=debugger.viewer)
    return lambda: draw_explanation(explanation, debugger.lang)


def legality(debugger: Debugger, action: str) -> Page:
    from mqcli.terminal.drawing.history import draw_trial
    from mqcore.history.try_action import try_in

    trial = try_in(debugger.pause(), action, debugger.viewer)
    return lambda: draw_trial(trial, debugger.lang)


def best_play(debugger: Debugger, question: str) -> Slow:
    """The question is a goal, with any of the flags of `mq solve` after it."""
    from mqcore.model import limits
    from mqcore.notation.words import number_in
    from mqcore.scenario.solve import solve
    from mqcore.text.blocks import Heading
    from mqcore.text.solution import solution_blocks
    from mqcore.whatif.solve.question import UNTILS

    goal, *flags = re.split(r"(?:^|\s)--", normalise(question))
    asked: dict[str, Any] = {}
    for flag in flags:
        name, _, value = flag.replace("=", " ", 1).partition(" ")
        if (keyword := _SOLVE_FLAGS[one_of(name, _SOLVE_FLAGS)]) in asked:
            raise BadInput("usage.repeated", flag=f"--{name}")
        if not value.strip():
            raise BadInput("step.no-value", flag=f"--{name}")
        asked[keyword] = value.strip()
    if "until" in asked:
        asked["until"] = one_of(asked["until"], UNTILS)
    asked["effort"] = number_in(asked.get("effort", "1"), 1, limits.EFFORT)
    state, viewer = debugger.pause(), debugger.viewer

    def work(on_progress: Callable[[float], None]) -> Page:
        solution = solve(state, goal=goal.strip() or "win", viewer=viewer, on_progress=on_progress, **asked)
        since = Heading(say(debugger.lang, "step.solved-from", seq=state.seq))
        blocks = [since, *solution_blocks(solution, debugger.lang)]
        return lambda: draw(blocks)

    return work


def difference(debugger: Debugger) -> Page:
    from mqcli.terminal.drawing.comparing import draw_diff
    from mqcore.history.diff import diff

    main, branch = debugger.main, debugger.branch
    assert branch is not None
    if debugger.viewer:
        raise BadInput("step.diff-has-secrets")
    found = diff(main.timeline, branch.timeline, at_a=main.at, at_b=branch.at)
    return lambda: draw_diff(found, debugger.lang)


def save_branch(debugger: Debugger, file: str, force: bool) -> None:
    from mqcore.storage.files.writing import would_overwrite
    from mqcore.storage.log.writer import create_log

    assert debugger.branch is not None
    if would_overwrite(file, debugger.source):
        raise BadInput("step.onto-log").at(file)
    create_log(file, debugger.branch.timeline.events(), force, secrets_of=debugger.source)
    debugger.is_saved = True


def extract(debugger: Debugger, first: int, last: int, file: str, force: bool) -> str:
    """Says what was written."""
    from mqcore.scenario.extract.extract import extract
    from mqcore.storage.files.writing import would_overwrite

    if would_overwrite(file, debugger.source):
        raise BadInput("step.onto-log").at(file)
    made = extract(debugger.track.timeline, file, start=first, to=last, force=force, lang=debugger.lang)
    details = {"file": file, "start": made.start, "end": made.end, "lines": made.text.count("\n")}
    return one_line(say(debugger.lang, "extract.written", **details))
