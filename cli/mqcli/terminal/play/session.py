"""The course of play: whose say it is, among people as well as bots."""

from typing import Literal

from mqcli.terminal.play.display import Display
from mqcli.terminal.play.prompt import Prompt
from mqcli.terminal.play.reactions import Attention, stakes
from mqcli.terminal.play.sitting import Overtaken, Sitting
from mqcli.terminal.play.terminal import Terminal
from mqcore.bots.table import LAST_TURN, invites_say
from mqcore.model.actions import Action, Resolve, Roll, RollAndResolve
from mqcore.rules.engine.decide import objection
from mqcore.text.catalogue import Lang
from mqcore.text.names import name_of
from mqcore.text.phrases import phrase


class Session:
    def __init__(self, sitting: Sitting, lang: Lang) -> None:
        self.sitting = sitting
        self.lang = lang
        self.display = Display(sitting, Terminal(lang), lang)
        self.attention = Attention()

    def run(self) -> Literal["over", "left", "gave-up"]:
        sitting = self.sitting
        try:
            while not sitting.state.over:
                if not sitting.people:
                    self.display.commentary()
                    if sitting.state.turn.number >= LAST_TURN:
                        return "gave-up"
                try:
                    self._step()
                except Overtaken:
                    self.display.notice(phrase(self.lang, "play.overtaken"))
        except (EOFError, KeyboardInterrupt):
            return "left"
        self.display.ending()
        return "over"

    def _step(self) -> None:
        if intended := self.sitting.table.intention():
            if not self._is_forestalled(intended):
                self.sitting.act(intended)
        elif (seat := self.sitting.state.waiting) and (
            action := Prompt(self.display, self.attention, seat).answer()
        ):
            self._carry_out(action)

    def _carry_out(self, action: Action) -> None:
        """A person's action. It survives what others do first, unless that touches them or the fight."""
        sitting, seat = self.sitting, action.seat
        for part in (Roll(seat), Resolve(seat)) if isinstance(action, RollAndResolve) else (action,):
            at_stake = stakes(sitting.state, seat)
            while self._is_forestalled(part):
                if stakes(sitting.state, seat) != at_stake or objection(sitting.state, part):
                    if not sitting.state.over:
                        name = name_of(seat, sitting.state, self.lang)
                        self.display.notice(phrase(self.lang, "play.forestalled", seat=name))
                    return
            sitting.act(part)

    def _is_forestalled(self, intended: Action) -> bool:
        """Offer the others their say, bots first so that people see what they did. True if one took it."""
        if action := self.sitting.table.interjection(intended):
            self.sitting.act(action)
            return True
        state = self.sitting.state
        for seat in state.seats_from(intended.seat)[1:] if invites_say(intended) else ():
            is_asked = seat in self.sitting.people and self.attention.is_wanted(state, seat, intended)
            if is_asked and (action := Prompt(self.display, self.attention, seat, intended).answer()):
                self._carry_out(action)
                return True
        return False
