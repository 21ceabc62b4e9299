"""The course of play: asks whomever the table says, and lets its bots step."""

from typing import Literal

from mqcli.terminal.play.display import Display
from mqcli.terminal.play.labels import label
from mqcli.terminal.play.menu import MenuEntry
from mqcli.terminal.play.open_question import ask_whether_to_answer, ask_who_steps_in
from mqcli.terminal.play.prompt import Prompt
from mqcli.terminal.play.sitting import Sitting
from mqcli.terminal.play.terminal import Terminal
from mqcore.game.logged import MovedOn
from mqcore.languages import Lang
from mqcore.model.actions import Choose
from mqcore.model.events import Undone
from mqcore.model.words import NONE, Seat
from mqcore.table.stepping_in import answering
from mqcore.table.table import LAST_TURN, Lapse
from mqcore.text.errors import explain
from mqcore.text.names import name_of
from mqcore.text.phrases import phrase


class Session:
    def __init__(self, sitting: Sitting, lang: Lang) -> None:
        self.sitting = sitting
        self.lang = lang
        self.display = Display(sitting, Terminal(lang), lang)
        self._told: dict[Seat, Lapse] = {}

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
                except MovedOn:
                    self.display.notice(phrase(self.lang, "play.overtaken"))
                else:
                    self._tell_lapses()
        except (EOFError, KeyboardInterrupt):
            return "left"
        self.display.ending()
        return "over"

    def _step(self) -> None:
        table, state = self.sitting.table, self.sitting.state
        pending, waiting, choice = table.pending, state.waiting, answering(state)
        if pending and table.is_shared:
            ask_who_steps_in(self.display, pending)
        elif pending:
            Prompt(self.display, pending.asked[0], pending.action).ask()
        elif not waiting or waiting in table.bots:
            table.step()
        elif self._was_just_undone():
            Prompt(self.display, waiting).ask()
        elif choice and table.is_shared:
            ask_whether_to_answer(self.display, choice)
        elif choice and choice.answers == (NONE,):  # Alone among bots, there is nobody to bluff.
            table.act(Choose(waiting, NONE))
        else:
            Prompt(self.display, waiting).ask()

    def _was_just_undone(self) -> bool:
        """Whoever has gone back to an answer needs their own prompt, to go back further."""
        game = self.sitting.game
        return any(isinstance(event, Undone) for event in game.since(game.state.seq - 1))

    def _tell_lapses(self) -> None:
        state, lang = self.sitting.state, self.lang
        for seat, lapse in self.sitting.table.lapsed.items():
            if self._told.get(seat) is not lapse:
                self._told[seat] = lapse
                action, name = label(MenuEntry((lapse.action,)), state, lang), name_of(seat, state, lang)
                why = explain(lapse.why, lang)
                self.display.notice(phrase(lang, "play.forestalled", seat=name, action=action, why=why))
