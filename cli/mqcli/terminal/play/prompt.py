"""Asks a person until they give a legal action, pass, or leave."""

from typing import Final

from mqcli.terminal.console import Styled, clip, show, wrap
from mqcli.terminal.play import lookups
from mqcli.terminal.play.display import Display
from mqcli.terminal.play.entering import typed_action, typed_overruling
from mqcli.terminal.play.labels import label
from mqcli.terminal.play.listing import draw_submenu
from mqcli.terminal.play.menu import Menu, MenuEntry, flat_menu, offered, submenu
from mqcore.bots.bot import BotFailed
from mqcore.game.logged import MovedOn
from mqcore.model.actions import Action
from mqcore.model.errors import BadInput, MqError
from mqcore.model.words import Seat
from mqcore.notation.actions import USAGE, NoSuchVerb, format_action
from mqcore.notation.keywords import split_keyword
from mqcore.notation.words import normalise, parse_number
from mqcore.rules.engine.verbs import hangs_on_hand
from mqcore.table.undo import shows_a_hand, undo_cost
from mqcore.text.names import mentions, name_of
from mqcore.text.phrases import phrase, prose
from mqcore.whatif.outcomes import backfires, imagine

_PASSES: Final = ("pass", "skip", "wait")
_WORDS: Final = ("look", "moves", *_PASSES, "always", "set", "undo", "quit", *lookups.LOOK_UPS)
_NAME_COLUMNS: Final = 20


class Prompt:
    """One question to one person: what they do, or whether they do anything ahead of `intended`."""

    def __init__(self, display: Display, seat: Seat, intended: Action | None = None) -> None:
        self.display = display
        self.seat = seat
        self.intended = intended
        self.sitting, self.terminal, self.lang = display.sitting, display.terminal, display.lang
        self.words = lookups.spellings(_WORDS, self.lang)
        self.imagined = imagine(self.sitting.state, seat)
        self.actions = offered(self.sitting.state, seat)
        self.main = self.sitting.numbering[seat].main_menu(self.actions)
        self.menu: Menu = self.main
        """What the numbers stand for just now."""

    def ask(self) -> None:
        """Return once the table has been told of an action or a pass."""
        self._open()
        name = clip(name_of(self.seat, self.sitting.state, self.lang), _NAME_COLUMNS)
        while True:
            line = self.terminal.read(f"{name}> ", self.seat, self._phrases())
            self.sitting.check()
            try:
                if self._obey("help" if normalise(line) == "?" else line):
                    return
            except (MovedOn, BotFailed):
                raise
            except MqError as error:
                if isinstance(error, NoSuchVerb):
                    error.suggest(str(error.details["word"]), [*USAGE, *self.words])
                show(lookups.draw_error(error, self.lang))

    def _open(self) -> None:
        if self.display.is_veiled(self.seat):
            self.display.hand_over(self.seat)
        self._look()

    def _obey(self, line: str) -> bool:
        """Whether the line answers the question."""
        table = self.sitting.table
        word, words = split_keyword(line, _WORDS, self.sitting.state)
        if word in _PASSES or (self.intended and not (line or self._is_in_submenu())):
            waits = word == "wait" if word else self.sitting.is_saving_cards(self.seat)
            self.sitting.enters[self.seat] = 0 if word == "pass" else self.sitting.enters[self.seat] + 1
            table.pass_(self.seat, whole_fight=word == "skip", until_turn=waits)
            return True
        if not line or word == "look":
            self._look()
        elif (number := parse_number(line)) is not None:
            return self._pick(number)
        elif word == "moves":
            self._narrow(flat_menu(self.actions))
        elif word == "always":
            is_on = table.asking[self.seat] != "always"
            table.ask(self.seat, "always" if is_on else "matters")
            show(wrap(phrase(self.lang, "play.always-on" if is_on else "play.always-off")))
        elif word == "undo":
            return self._undo(lookups.event_number(words))
        elif word == "set":
            self.sitting.game.do(typed_overruling(words, self.seat, self.sitting))
            return True
        elif word and word in lookups.LOOK_UPS:
            query = lookups.Query(self.sitting, self.seat, self.seat, words, self.lang)
            self.terminal.page(lookups.LOOK_UPS[word](query))
        else:
            return self._act(typed_action(line, self.seat, self.sitting))
        return False

    def _act(self, action: Action) -> bool:
        state, owner = self.sitting.state, action.seat
        # Whether it was refused would tell this person what another holds.
        if self.display.is_veiled(owner) and owner in self.sitting.people and hangs_on_hand(state, action):
            self.display.notice(phrase(self.lang, "play.own-hand", seat=name_of(owner, state, self.lang)))
            Prompt(self.display, owner, self.intended).ask()
            return True
        if self._is_a_slip(action):
            text = label(MenuEntry((action,)), self.imagined, self.lang, aimed=True)
            if not self.terminal.confirm(phrase(self.lang, "play.really", action=text)):
                show(wrap(phrase(self.lang, "play.not-done")))
                return False
        self.sitting.table.act(action)
        if self.intended:
            self.sitting.enters[self.seat] = 0
        return True

    def _undo(self, to: int | None) -> bool:
        """The person's own last action, with all that followed. It is free until something new was seen."""
        game, lang = self.sitting.game, self.lang
        cost = undo_cost(game.history, self.seat, to)
        sentences = [phrase(lang, "play.undo-rerolls")] * cost.rerolls
        if people := [seat for seat in cost.others if seat in self.sitting.people]:
            self.display.put_hand_away()  # They will be called to the screen.
            sentences.append(phrase(lang, "play.undo-consent", seats=mentions(people, game.state, lang)))
        elif cost.others and not sentences:
            sentences.append(phrase(lang, "play.undo-bots"))
        elif not sentences and not game.state.real:
            before = next(game.history.backwards(cost.to)).after
            if shows_a_hand(before, game.since(cost.to), self.seat):
                sentences.append(phrase(lang, "play.undo-hand"))
        if sentences and not self.terminal.confirm(
            prose([*sentences, phrase(lang, "play.undo-really")], lang)
        ):
            show(wrap(phrase(lang, "play.not-done")))
            return False
        game.undo(to=cost.to, reroll=cost.rerolls)
        return True

    def _is_a_slip(self, action: Action) -> bool:
        """Whether it turns on its own player a card that could be aimed at another."""
        entry = next((each for each in self.main.values() if action in each.actions), None)
        aimed_elsewhere = entry and any(getattr(each, "target", None) for each in entry.actions)
        return (
            bool(aimed_elsewhere) and not getattr(action, "target", None) and backfires(self.imagined, action)
        )

    def _look(self) -> None:
        self.menu = self.main
        self.display.screen(self.seat, self.imagined, self.main, self.intended)

    def _pick(self, number: int) -> bool:
        if number not in self.menu:
            raise BadInput("play.no-such-number", n=number)
        if not (entry := self.menu[number]).opens:
            return self._act(entry.actions[0])
        self._narrow(submenu(entry, self._is_a_slip))
        return False

    def _narrow(self, menu: Menu) -> None:
        self.menu = menu
        back = (Styled(phrase(self.lang, "play.back"), dim=True),)
        self.terminal.page([*draw_submenu(menu, self.imagined, self.lang), back])

    def _is_in_submenu(self) -> bool:
        return self.menu is not self.main

    def _phrases(self) -> list[str]:
        typed = (format_action(action).partition(" ")[2] for action in self.actions)
        return [*typed, *self.words, *lookups.phrases(self.sitting, self.seat, self.lang)]
