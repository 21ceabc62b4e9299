"""Puts the screen on the terminal, and hands the keys to the controls."""

import sys
from contextlib import redirect_stdout, suppress
from functools import lru_cache, partial
from typing import Final
from unicodedata import normalize

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.app import App, ComposeResult
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Input

from mqcli.terminal.console import Line, Styled
from mqcli.terminal.step.answers import Page, Slow
from mqcli.terminal.step.controls import Controls
from mqcli.terminal.step.screen import Screen, draw_screen
from mqcore.model import limits
from mqcore.model.errors import MqError
from mqcore.notation.quoting import printable
from mqcore.text.errors import explain
from mqcore.text.phrases import phrase

_FOLLOW_SECONDS: Final = 0.3
_IDLE_SECONDS: Final = 0.01
_NOT_TYPED: Final = ("escape", "enter", "tab", "shift+tab", "up", "down", "ctrl+c")


class _Stopped(Exception):
    """Nobody waits for the slow work any more."""


class _Lines(Widget):
    strips: tuple[Strip, ...] = ()

    def render_line(self, y: int) -> Strip:
        strip = self.strips[y] if y < len(self.strips) else Strip([])
        return strip.adjust_cell_length(self.size.width, Style())


class StepApp(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = None
    CSS = """
    _Lines { height: 1fr; }
    Input, Input:focus { dock: bottom; height: 1; border: none; padding: 0 1; display: none; }
    Input > .input--cursor { color: ansi_default; background: ansi_default; text-style: reverse; }
    """

    def __init__(self, controls: Controls) -> None:
        super().__init__(ansi_color=True)
        self.controls = controls
        self.drawn = Screen([], {})
        self._terminal = sys.stdout
        self._is_stale = False
        self._lines, self._input = _Lines(), Input(max_length=limits.ACTION_LENGTH, select_on_focus=False)

    def compose(self) -> ComposeResult:
        yield self._lines
        yield self._input

    def on_mount(self) -> None:
        self.theme, self._input.cursor_blink = "ansi-dark", False
        self.set_interval(_FOLLOW_SECONDS, self._follow)
        self._idle = self.set_interval(_IDLE_SECONDS, self._while_idle)
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    async def on_event(self, event: events.Event) -> None:
        """Each key is dealt with before the next, so that what is typed ahead finds its prompt open."""
        is_typing = self.controls.prompt is not None
        if isinstance(event, events.Key) and not event.is_forwarded:
            if is_typing and event.key not in _NOT_TYPED:
                await self._edit(event)
            else:
                # An input method may be set to give full-width letters.
                self._press(normalize("NFKC", event.character or "") if event.is_printable else event.key)
        elif isinstance(event, events.Paste):
            if is_typing:
                self._input.insert_text_at_cursor(" ".join(event.text.split()))
                self._typed()
        else:
            await super().on_event(event)

    async def _edit(self, key: events.Key) -> None:
        if key.is_printable:
            self._input.insert_text_at_cursor(key.character or "")
        elif bound := self.active_bindings.get(key.key):
            await self.run_action(bound.binding.action, bound.node)
        self._typed()

    def _typed(self) -> None:
        self.controls.type(self._input.value)
        self._draw()

    def _press(self, key: str) -> None:
        controls = self.controls
        with redirect_stdout(self._terminal):
            controls.press(key)
        if controls.is_done:
            self.exit()
            return
        self._input.display = controls.prompt is not None
        self.screen.set_focus(self._input if controls.prompt else None)
        if self._input.value != (line := controls.line()):
            self._input.value, self._input.cursor_position = line, len(line)
        if slow := controls.slow:
            self.run_worker(partial(self._work, slow), thread=True)
        self._draw()

    def on_mouse_scroll_down(self) -> None:
        self._press("down")

    def on_mouse_scroll_up(self) -> None:
        self._press("up")

    def on_click(self, click: events.Click) -> None:
        if not self.controls.prompt and (seq := self.drawn.events.get(click.screen_y)) is not None:
            self.controls.debugger.track.go(seq)
            self._press("click")

    def _draw(self) -> None:
        """Once for all the keys that are waiting, so that a held key or a typed line is not drawn at each."""
        if not self._is_stale:
            self._is_stale = True
            self.call_later(self._draw_now)

    def _draw_now(self) -> None:
        self._is_stale = False
        self._idle.resume()
        # The drawings ask standard output what it can show, and Textual has put something else there.
        with redirect_stdout(self._terminal):
            self.drawn = draw_screen(self.controls, *self.size)
        self._lines.strips = tuple(map(_strip, self.drawn.lines))
        self._lines.refresh()

    def _follow(self) -> None:
        if self.controls.follow():
            self._draw()

    def _while_idle(self) -> None:
        debugger = self.controls.debugger
        if self.controls.running:
            self.controls.run_on()
            self._draw()
        elif not debugger.track.tell_more(debugger.viewer, debugger.lang):
            self._idle.pause()

    def _work(self, slow: Slow) -> None:
        """In a thread of its own."""
        lang, shown = self.controls.debugger.lang, 0

        def on_progress(done: float) -> None:
            nonlocal shown
            if self.controls.slow is not slow or not self.is_running:
                raise _Stopped
            if shown != (shown := int(done * 100)):
                self.call_from_thread(
                    self._report, slow, None, phrase(lang, "step.solving", done=shown), False
                )

        with suppress(_Stopped):
            try:
                self.call_from_thread(self._report, slow, slow(on_progress), "", True)
            except MqError as error:
                self.call_from_thread(self._report, slow, None, explain(error, lang), True)

    def _report(self, slow: Slow, page: Page | None, message: str, is_over: bool) -> None:
        controls = self.controls
        if controls.slow is slow:
            controls.page, controls.scroll, controls.message = page, 0, message
            controls.slow = None if is_over else slow
            self._draw()


def _strip(line: Line) -> Strip:
    parts = (Styled(part) if isinstance(part, str) else part for part in line)
    return Strip([Segment(printable(part.text), _style(part._replace(text=""))) for part in parts])


@lru_cache
def _style(part: Styled) -> Style:
    return Style(color=part.colour, bold=part.bold, dim=part.dim and not part.marked, reverse=part.marked)
