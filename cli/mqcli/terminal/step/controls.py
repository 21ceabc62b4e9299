"""What each key does, and what is asked for before it can."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import Final

from mqcli.terminal.step import answers, completion
from mqcli.terminal.step.answers import Page, Slow
from mqcli.terminal.step.debugger import Debugger
from mqcli.terminal.step.keys import SECRET_KEYS, draw_help, hints
from mqcli.terminal.step.track import STRIDE, Finder, Track, Unit
from mqcore.game.arguments import span_of_turn
from mqcore.model.errors import BadInput, MqError
from mqcore.notation.keywords import split_keyword
from mqcore.notation.quoting import one_line
from mqcore.notation.words import normalise, parse_number
from mqcore.text.errors import explain
from mqcore.text.phrases import phrase, prose
from mqcore.views.state import Viewer

_MOMENT_SECONDS: Final = 0.03
_STEPS: Final[dict[str, tuple[Unit, int]]] = {
    "down": ("event", 1), "up": ("event", -1), "j": ("event", 1), "k": ("event", -1),
    "right": ("action", 1), "left": ("action", -1), "l": ("action", 1), "h": ("action", -1),
    "]": ("turn", 1), "[": ("turn", -1), "pagedown": ("turn", 1), "pageup": ("turn", -1),
    "f": ("fight", 1), "F": ("fight", -1),
}  # fmt: skip
_SCROLLS: Final = {"down": 1, "j": 1, "up": -1, "k": -1, "pagedown": None, " ": None, "pageup": None}
_RECALLED: Final = ("search", "until", "back-until", "solve")


@dataclass
class Prompt:
    title: str
    hint: str
    then: Callable[[str], None]
    complete: Callable[[str], list[str]]
    earlier: list[str]
    """What has been entered here before, the latest first."""
    warning: str = ""
    typed: str = ""
    chosen: int | None = None
    """Which of the completions is in hand."""


class Controls:
    def __init__(self, debugger: Debugger, force: bool = False) -> None:
        self.debugger, self._force = debugger, force
        self.message = ""
        self.prompt: Prompt | None = None
        self.page: Page | None = None
        self.shows_table = False
        self.scroll, self.page_lines = 0, 1
        self.slow: Slow | None = None
        """Work that the screen is to do aside, for as long as this is it."""
        self.running: Iterator[None] | None = None
        """A search that `run_on` has yet to finish."""
        self.is_done = False
        self._sought: tuple[str, Callable[[Track], Finder]] | None = None
        self._last_key = ""
        self._entered: dict[str, list[str]] = {}

    def _say(self, key: str, /, **details: object) -> str:
        return phrase(self.debugger.lang, f"step.{key}", **details)

    def press(self, key: str) -> None:
        """A letter, or the name of another key. What is typed at a prompt goes to `type`."""
        self.message, is_repeat, self._last_key = "", key == self._last_key, key
        was_working, self.slow, self.running = bool(self.slow or self.running), None, None
        if self.prompt:
            self._in_prompt(self.prompt, key)
        elif (self.page or self.shows_table) and key in _SCROLLS:
            self.scroll += _SCROLLS[key] or self.page_lines * (-1 if key == "pageup" else 1)
        elif key == "escape" or (key in ("q", "enter") and (self.page or was_working)):
            self.shows_table &= bool(self.page or was_working)
            self.page, self.scroll = None, 0
        elif key in ("q", "ctrl+c"):
            self.is_done = self.debugger.is_saved or is_repeat
            self.message = self._say("unsaved")
        elif key == "x" and not (self.debugger.is_saved or is_repeat):
            self.message = self._say("unsaved")
        else:
            self.scroll, self.page = 0 if self.page else self.scroll, None
            self._safely(partial(self._command, key))

    def key_hints(self) -> list[tuple[str, str]]:
        return hints(
            self.debugger, has_page=bool(self.page), has_table=self.shows_table, has_sought=bool(self._sought)
        )

    def follow(self) -> bool:
        """Not while a question is open, since that was put to the place as it stood."""
        return not (self.prompt or self.page or self.slow or self.running) and self.debugger.follow()

    def _safely(self, work: Callable[[], None]) -> bool:
        try:
            work()
        except MqError as error:
            self.message = explain(error, self.debugger.lang)
            return False
        return True

    def _command(self, key: str) -> None:
        debugger, way = self.debugger, -1 if key.isupper() else 1
        track = debugger.track
        if debugger.is_locked and key in SECRET_KEYS:
            raise BadInput("step.locked")
        if key in ("d", "b", "S", "x") and not debugger.branch:
            raise BadInput("step.no-branch")
        match key:
            case _ if key in _STEPS:
                unit, way = _STEPS[key]
                if not track.step(unit, way):
                    self.message = self._say(
                        f"no-{'later' if way > 0 else 'earlier'}", what=self._say(f"key-{unit}")
                    )
            case "home" | "end" | "G":
                track.go(0 if key == "home" else track.timeline.last)
            case "g":
                self._ask("go", self._go, last=track.timeline.last)
            case "/":
                self._ask("search", self._search)
            case "u" | "U":
                self._ask(
                    "until" if way > 0 else "back-until",
                    partial(self._until, way),
                    completion.conditions(debugger),
                )
            case "n" | "N":
                self._seek(way)
            case "w":
                self._ask("watch", self._watch, completion.paths(debugger))
            case "c" | "C":
                self._to_change(way)
            case "y" | "enter":
                self.page, self.scroll = answers.why(debugger), 0
            case "s":
                self._ask("solve", self._solve, completion.goals(debugger), seq=debugger.pause().seq)
            case "v":
                viewers: list[Viewer | None] = [None, *track.timeline.state(0).seats, "public"]
                debugger.viewer = viewers[(viewers.index(debugger.viewer) + 1) % len(viewers)]
            case "tab":
                self.shows_table, self.scroll = not self.shows_table, 0
            case "t":
                self._ask_action()
            case "d":
                self.page, self.scroll = answers.difference(debugger), 0
            case "b":
                debugger.switch(
                    debugger.branch if track is debugger.main and debugger.branch else debugger.main
                )
            case "S":
                self._ask("save", self._save)
            case "x":
                debugger.drop()
                self.message = self._say("dropped")
            case "m":
                debugger.mark = track.at if debugger.mark is None else None
                self.message = "" if debugger.mark is None else self._say("marked", seq=track.at)
            case "e":
                if debugger.mark is None:
                    raise BadInput("step.no-mark")
                first, last = sorted((debugger.mark, track.at))
                self._ask("extract", partial(self._extract, first, last), first=first, last=last)
            case "?" | "f1":
                self.page, self.scroll = partial(draw_help, debugger), 0
            case _ if len(key) == 1:
                self.message = self._say("no-key", key=one_line(key))

    # Prompts

    def _ask(
        self,
        name: str,
        then: Callable[[str], None],
        complete: Callable[[str], list[str]] = lambda _: [],
        **details: object,
    ) -> Prompt:
        earlier = self._entered.setdefault(name.removeprefix("back-"), []) if name in _RECALLED else []
        self.prompt = Prompt(
            self._say(f"ask-{name}", **details), self._say(f"hint-{name}"), then, complete, earlier
        )
        return self.prompt

    def _ask_action(self) -> None:
        debugger, seq = self.debugger, self.debugger.pause().seq
        if debugger.pause().over:
            raise BadInput("step.game-over")
        prompt = self._ask(
            "legal" if debugger.is_locked else "try", self._try, completion.actions(debugger), seq=seq
        )
        if not debugger.is_saved and (debugger.track is debugger.main or seq < debugger.track.timeline.last):
            prompt.warning = self._say("replaces")

    def options(self) -> list[str]:
        if (prompt := self.prompt) is None:
            return []
        return [*dict.fromkeys([*(() if prompt.typed else prompt.earlier), *prompt.complete(prompt.typed)])]

    def type(self, text: str) -> None:
        if self.prompt and text != self.line():
            self.prompt.typed, self.prompt.chosen, self.message = text, None, ""

    def line(self) -> str:
        """What stands on the prompt's line."""
        if self.prompt is None:
            return ""
        return self.prompt.typed if self.prompt.chosen is None else self.options()[self.prompt.chosen]

    def _in_prompt(self, prompt: Prompt, key: str) -> None:
        if key in ("escape", "ctrl+c"):
            self.prompt, self._last_key = None, ""
        elif key == "enter":
            # After a mistake the line stays, to be mended.
            if self._safely(partial(prompt.then, line := self.line().strip())):
                prompt.earlier[:0] = [line] if line else []
                self.prompt = None
        elif key in ("tab", "down", "shift+tab", "up") and (n := len(self.options())):
            way = 1 if key in ("tab", "down") else -1
            # At first, up too gives the latest entry, as in a shell.
            first = 0 if prompt.earlier and not prompt.typed else min(way, 0)
            prompt.chosen = (first if prompt.chosen is None else prompt.chosen + way) % n

    def _go(self, text: str) -> None:
        track, turn = self.debugger.track, re.fullmatch(self._say("turn-pattern"), normalise(text))
        if (number := parse_number(turn["n"] if turn else text.lstrip("@"))) is None:
            raise BadInput("step.not-a-place", text=text)
        if turn:
            track.go(span_of_turn(track.timeline, number)[0])
        else:
            track.go(track.timeline.state(number).seq)

    def _search(self, words: str) -> None:
        debugger = self.debugger
        if words:
            self._sought = words, lambda track: track.telling(words, debugger.viewer, debugger.lang)
        self._seek(1)

    def _until(self, way: int, text: str) -> None:
        debugger = self.debugger
        query = debugger.read_query(text) if text else None
        if query:
            # It is read again for each search, since the view may have changed.
            self._sought = (
                query.text,
                lambda track: track.coming_true(debugger.read_query(text), debugger.viewer),
            )
        self._seek(way, phrase(debugger.lang, "query.loose") if query and query.is_loose else "")

    def _seek(self, way: int, note: str = "") -> None:
        if self._sought is None:
            raise BadInput("step.nothing-sought")
        (sought, finder), debugger = self._sought, self.debugger
        key = "not-after" if way > 0 else "not-before"
        said = [self._say(key, sought=one_line(sought), seq=debugger.track.at)]
        said += [self._say("in-this-view")] if debugger.viewer else []
        self._run(finder(debugger.track), way, prose(said, debugger.lang), note)

    def _run(self, finder: Finder, way: int, otherwise: str, note: str = "") -> None:
        def run(track: Track) -> Iterator[None]:
            for strides, found in enumerate(track.seek(finder, way, track.at), 1):
                if found is not None:
                    track.go(found)
                    self.message = note
                    return
                self.message = self._say("running", seq=track.at + way * strides * STRIDE)
                yield
            self.message = prose(filter(None, (otherwise, note)), self.debugger.lang)

        self.running = run(self.debugger.track)
        self.run_on()

    def run_on(self) -> None:
        """For a moment. A long search thus leaves the screen alive, and a key can stop it."""
        end = monotonic() + _MOMENT_SECONDS
        if self.running and not any(monotonic() > end for _ in self.running):
            self.running = None

    def _watch(self, text: str) -> None:
        watches = self.debugger.watches
        if not text:
            watches.clear()
        elif re.search("[=<>]", text):
            raise BadInput("step.watch-a-path")
        elif (path := self.debugger.read_path(text)) in watches:
            watches.remove(path)
        else:
            watches.append(path)

    def _to_change(self, way: int) -> None:
        if not (paths := [*filter(self.debugger.shows, self.debugger.watches)]):
            raise BadInput("step.no-watch")
        otherwise = self._say(f"no-{'later' if way > 0 else 'earlier'}", what=self._say("a-change"))
        self._run(self.debugger.track.changing(paths), way, otherwise)

    def _solve(self, text: str) -> None:
        self.slow = answers.best_play(self.debugger, text)
        self.message = self._say("solving", done=0)

    def _try(self, text: str) -> None:
        if self.debugger.is_locked and split_keyword(text, ("set",))[0]:
            raise BadInput("step.locked")
        if self.debugger.is_locked:
            self.page, self.scroll = answers.legality(self.debugger, text), 0
        else:
            self.debugger.attempt(text)

    def _save(self, name: str) -> None:
        answers.save_branch(self.debugger, file := _file_named(name, ".jsonl"), self._force)
        self.message = self._say("saved", file=one_line(file))

    def _extract(self, first: int, last: int, name: str) -> None:
        self.message = answers.extract(self.debugger, first, last, _file_named(name, ".toml"), self._force)
        self.debugger.mark = None


def _file_named(name: str, ending: str) -> str:
    """Windows copies a path with quotes round it."""
    if (name := name.strip('"')) in ("", "-"):
        raise BadInput("step.no-name")
    return os.path.expanduser(name if "." in os.path.basename(name) else name + ending)
