"""Asks a person until they give a legal action, pass, or leave."""

from typing import Final

from mqcli.terminal.console import Styled, clip, show, wrap
from mqcli.terminal.play import lookups
from mqcli.terminal.play.display import Display
from mqcli.terminal.play.entering import typed_action
from mqcli.terminal.play.listing import draw_submenu
from mqcli.terminal.play.menu import Menu, flat_menu, main_menu, offered, submenu
from mqcore.bots.bot import BotFailed
from mqcore.game.logged import MovedOn
from mqcore.model.actions import Action
from mqcore.model.errors import BadInput, MqError
from mqcore.model.words import Seat
from mqcore.notation.actions import USAGE, format_action
from mqcore.notation.words import normalise, parse_number
from mqcore.text.names import name_of
from mqcore.text.phrases import phrase
from mqcore.views.state import Viewer

_WORDS: Final = ("look", "moves", "pass", "skip", "always", "quit")
_ALSO: Final = {
    "?": "help",
    "sheet": "sheets",
    "rule": "rules",
    "card": "cards",
    "log": "story",
}
_NAME_COLUMNS: Final = 20


class Prompt:
    """One question to one person: what they do, or whether they do anything ahead of `intended`."""

    def __init__(self, display: Display, seat: Seat, intended: Action | None = None) -> None:
        self.display = display
        self.seat = seat
        self.intended = intended
        self.sitting, self.terminal, self.lang = display.sitting, display.terminal, display.lang
        self.actions = offered(self.sitting.state, seat)
        self.main = main_menu(self.actions)
        self.menu: Menu = ()
        """What the numbers stand for just now."""
        self.viewer: Viewer = "public"

    def ask(self) -> None:
        """Return once the table has been told of an action or a pass."""
        self._open()
        name = clip(name_of(self.seat, self.sitting.state, self.lang), _NAME_COLUMNS)
        while True:
            line = self.terminal.read(f"{name}> ", self.seat, self._phrases())
            word, _, words = " ".join(normalise(line).split()).partition(" ")
            word = _ALSO.get(word, word)
            self.sitting.check()
            try:
                if word in ("pass", "skip") or (self.intended and not (word or self._is_in_submenu())):
                    self.sitting.table.pass_(self.seat, whole_fight=word == "skip")
                    return
                if action := self._obey(line, word, words):
                    self.sitting.table.act(action)
                    return
            except (MovedOn, BotFailed):
                raise
            except MqError as error:
                if error.reason == "notation.no-such-verb":
                    error.suggest(word, [*USAGE, *lookups.LOOK_UPS, *_WORDS])
                show(lookups.draw_error(error, self.lang))

    def _open(self) -> None:
        if self.display.is_veiled(self.seat):
            if self.intended:
                self.display.veiled_offer(self.seat, self.intended)
                return
            self.display.hand_over(self.seat)
        self._look()

    def _obey(self, line: str, word: str, words: str) -> Action | None:
        if word in ("", "look") or (word in ("hand", "moves") and self.viewer == "public"):
            self._look()
        elif (number := parse_number(line)) is not None:
            return self._pick(number)
        elif word == "moves":
            self._narrow(flat_menu(self.actions))
        elif word == "always":
            is_on = self.sitting.table.asking[self.seat] != "always"
            self.sitting.table.ask(self.seat, "always" if is_on else "matters")
            show(wrap(phrase(self.lang, "play.always-on" if is_on else "play.always-off")))
        elif word in lookups.LOOK_UPS:
            query = lookups.Query(self.sitting, self.seat, self.viewer, words, self.lang)
            self.terminal.page(lookups.LOOK_UPS[word](query))
        else:
            return typed_action(line, self.seat, self.sitting)
        return None

    def _look(self) -> None:
        self.menu, self.viewer = self.main, self.seat
        self.display.screen(self.seat, self.main, self.intended)

    def _pick(self, number: int) -> Action | None:
        if self.viewer == "public":
            self._look()
        elif not 1 <= number <= len(self.menu):
            raise BadInput("play.no-such-number", n=number, last=len(self.menu))
        elif not (entry := self.menu[number - 1]).opens:
            return entry.actions[0]
        else:
            self._narrow(submenu(entry))
        return None

    def _narrow(self, menu: Menu) -> None:
        self.menu = menu
        back = (Styled(phrase(self.lang, "play.back"), dim=True),)
        self.terminal.page([*draw_submenu(menu, self.sitting.state, self.lang), back])

    def _is_in_submenu(self) -> bool:
        return bool(self.menu) and self.menu is not self.main

    def _phrases(self) -> list[str]:
        actions = self.actions if self.viewer == self.seat else ()
        typed = (format_action(action).partition(" ")[2] for action in actions)
        return [*typed, *_WORDS, *lookups.phrases(self.sitting, self.viewer)]
