import shutil

import pytest

from mqcli.terminal.console import Styled, plain
from mqcli.terminal.step.controls import Controls
from mqcli.terminal.step.debugger import Debugger
from mqcli.terminal.step.screen import draw_screen
from tests.surface.describe import GAME


class Person:
    """At the keys, with no terminal between."""

    def __init__(self, log, viewer=None, lang="en", at=0, force=False):
        self.debugger = Debugger(str(log), viewer, lang)
        self.debugger.main.go(at)
        self.controls = Controls(self.debugger, force)

    @property
    def at(self):
        return self.debugger.track.at

    def press(self, *keys):
        for key in keys:
            self.controls.press(key)
            while self.controls.running:
                self.controls.run_on()
        return self.at

    def ask(self, key, text):
        """Gives the message that follows, and closes a prompt that a mistake has left open."""
        self.press(key)
        if self.controls.prompt:
            self.controls.type(text)
            self.press("enter")
        message, self.controls.prompt = self.controls.message, None
        return message

    def offered(self, key, text=""):
        self.press(key)
        self.controls.type(text)
        options, self.controls.prompt = self.controls.options(), None
        return options

    def screen(self, columns=80, lines=24):
        return "\n".join(plain(line).rstrip() for line in draw_screen(self.controls, columns, lines).lines)

    def marked(self, columns=80, lines=24):
        parts = (part for line in draw_screen(self.controls, columns, lines).lines for part in line)
        return [part.text.strip() for part in parts if isinstance(part, Styled) and part.marked]


@pytest.fixture
def game(mq):
    """The manual's, of seed 7."""
    return shutil.copy(GAME, "game.jsonl")


@pytest.fixture
def person():
    return Person
