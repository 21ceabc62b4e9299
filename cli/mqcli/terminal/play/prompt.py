"""Asks a person until they give a legal action, pass, or leave."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final

from mqcli.terminal.console import Styled, clip, show, wrap
from mqcli.terminal.play import prompt_words
from mqcli.terminal.play.menu import Menu, Numbering, draw_submenu, flat_menu, submenu
from mqcli.terminal.play.screen import Screen, check_unmoved
from mqcore import Action, BadInput, Game, MqError, format_action, parse_action
from mqcore.bots.bot import BotFailed
from mqcore.game.entering import Overruling, read_overruling
from mqcore.game.logged import MovedOn
from mqcore.model.words import Seat
from mqcore.notation.actions import USAGE, NoSuchVerb, parse_seat, speakers, with_seat
from mqcore.notation.keywords import split_keyword
from mqcore.notation.words import normalise, parse_number
from mqcore.rules.engine.verbs import hangs_on_hand
from mqcore.table.offers import Offer, offered
from mqcore.table.stepping_in import is_urgent
from mqcore.table.undo import takeback
from mqcore.text.names import mentions, name_of
from mqcore.text.offers import typed_label
from mqcore.text.phrases import phrase, prose
from mqcore.text.prompts import what_goes
from mqcore.whatif.outcomes import imagine

_PASSES: Final = ("pass", "skip", "wait")
_WORDS: Final = ("look", "moves", *_PASSES, "always", "set", "undo", "quit", *prompt_words.LOOK_UPS)
_NAME_COLUMNS: Final = 20
_PASSES_BEFORE_WAITING: Final = 2


@dataclass
class Habits:
    """What is kept of one person from one prompt to the next."""

    numbering: Numbering = field(default_factory=Numbering)
    enters: int = 0
    """How often in a row they have passed without typing `pass`."""


class Prompt:
    """One question to one person: what they do, or whether they do anything ahead of `intended`."""

    def __init__(
        self, screen: Screen, habits: Mapping[Seat, Habits], seat: Seat, intended: Action | None = None
    ) -> None:
        self.screen = screen
        self.habits = habits
        self.seat = seat
        self.intended = intended
        self.game, self.table, self.terminal, self.lang = (
            screen.game,
            screen.table,
            screen.terminal,
            screen.lang,
        )
        self.words = prompt_words.spellings(_WORDS, self.lang)
        self.imagined = imagine(self.game.state, seat)
        self.actions = offered(self.game.state, seat)
        self.main = habits[seat].numbering.main_menu(self.actions, self.game.state)
        self.menu: Menu = self.main
        """What the numbers stand for just now."""

    def ask(self) -> None:
        """Return once the table has been told of an action or a pass."""
        self._open()
        name = clip(name_of(self.seat, self.game.state, self.lang), _NAME_COLUMNS)
        while True:
            line = self.terminal.read(f"{name}> ", self.seat, self._phrases())
            check_unmoved(self.game)
            try:
                if self._obey("help" if normalise(line) == "?" else line):
                    return
            except (MovedOn, BotFailed):
                raise
            except MqError as error:
                if isinstance(error, NoSuchVerb):
                    error.suggest(str(error.details["word"]), [*USAGE, *self.words])
                show(prompt_words.draw_error(error, self.lang))

    def _open(self) -> None:
        if self.screen.is_veiled(self.seat):
            self.screen.hand_over(self.seat)
        self._look()

    def _obey(self, line: str) -> bool:
        """Whether the line answers the question."""
        table, habits = self.table, self.habits[self.seat]
        word, words = split_keyword(line, _WORDS, self.game.state)
        if word in _PASSES or (self.intended and not (line or self._is_in_submenu())):
            waits = word == "wait" if word else self._is_saving_cards()
            habits.enters = 0 if word == "pass" else habits.enters + 1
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
            return self._undo(self.seat, prompt_words.event_number(words))
        elif word == "set":
            self.game.do(_typed_overruling(words, self.seat, self.game))
            return True
        elif word and word in prompt_words.LOOK_UPS:
            query = prompt_words.Query(self.game, self.seat, self.seat, words, self.lang)
            self.terminal.page(prompt_words.LOOK_UPS[word](query))
        else:
            for name, rest in speakers(normalise(line), self.game.state):
                if (undo := split_keyword(rest, ("undo",)))[0]:
                    return self._undo(parse_seat(name, self.game.state), prompt_words.event_number(undo[1]))
            return self._act(_typed_action(line, self.seat, self.game))
        return False

    def _act(self, action: Action) -> bool:
        state, owner = self.game.state, action.seat
        # Whether it was refused would tell this person what another holds.
        if self.screen.is_veiled(owner) and owner in self.table.people and hangs_on_hand(state, action):
            self.screen.notice(phrase(self.lang, "play.own-hand", seat=name_of(owner, state, self.lang)))
            Prompt(self.screen, self.habits, owner, self.intended).ask()
            return True
        if self._is_a_slip(action):
            text = typed_label(action, self.imagined, self.lang, aimed=True)
            if not self.terminal.confirm(phrase(self.lang, "play.really", action=text)):
                show(wrap(phrase(self.lang, "play.not-done")))
                return False
        self.table.act(action)
        if self.intended:
            self.habits[self.seat].enters = 0
        return True

    def _undo(self, seat: Seat, to: int | None) -> bool:
        """All are at one keyboard, so one yes stands for everyone who must agree."""
        if seat in self.table.bots:
            raise BadInput("table.bots-seat", seat=seat)
        plan, lang = takeback(self.game.history, seat, self.table.bots, to), self.lang
        # Whoever is named need not be the one who typed.
        must_agree = plan.must_agree if seat == self.seat else (seat, *plan.must_agree)
        if must_agree or not plan.is_free:
            actions, more = what_goes(plan, "public", lang)
            sentences = [phrase(lang, "live.undo-goes"), *actions]
            if more:
                sentences.append(phrase(lang, "live.undo-more", n=more))
            if not plan.is_free:
                sentences.append(phrase(lang, "live.undo-rerolls"))
            if must_agree:
                self.screen.call_everyone()
                sentences.append(
                    phrase(lang, "play.undo-consent", seats=mentions(must_agree, self.game.state, lang))
                )
            if not self.terminal.confirm(prose([*sentences, phrase(lang, "play.undo-really")], lang)):
                show(wrap(phrase(lang, "play.not-done")))
                if self.screen.is_veiled(self.seat):
                    self._open()
                return False
        plan.carry_out(self.game)
        return True

    def _is_a_slip(self, action: Action) -> bool:
        """Whether it turns on its own player a card that could be aimed at another."""
        alike = next((entry.actions for entry in self.main.values() if action in entry.actions), ())
        return (
            any(getattr(other, "target", None) for other in alike) and Offer(action, self.imagined).backfires
        )

    def _is_saving_cards(self) -> bool:
        """Whether the person keeps passing with Enter, and nothing much hangs on this fight.

        Enter then passes until their turn. Otherwise, to save a strong card is to be asked at every fight.
        """
        table, seat = self.table, self.seat
        is_routine = table.asking[seat] == "matters" and not is_urgent(self.game.state, seat)
        return is_routine and not table.is_shared and self.habits[seat].enters >= _PASSES_BEFORE_WAITING

    def _question(self) -> str | None:
        if not self.intended:
            return None
        asked = phrase(self.lang, "play.say", seat=name_of(self.seat, self.game.state, self.lang))
        keys = phrase(self.lang, "play.keys-again" if self._is_saving_cards() else "play.keys")
        return prose([self.screen.about_to(self.intended), asked, keys], self.lang)

    def _look(self) -> None:
        self.menu = self.main
        self.screen.show_to(self.seat, self.imagined, self.main, self._question())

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
        return [*typed, *self.words, *prompt_words.completions(self.game, self.seat, self.lang)]


def _typed_action(text: str, seat: Seat, game: Game) -> Action:
    """A person's action, with all its chance left to the seed."""
    # Before anything else is read: whether brackets fit would tell what the decks and the bots hold.
    if "[" in normalise(text):
        raise BadInput("play.no-brackets")
    known = prompt_words.known_to(game, seat)
    return parse_action(with_seat(text, seat, known), known)


def _typed_overruling(text: str, seat: Seat, game: Game) -> Overruling:
    overruling = read_overruling(text, prompt_words.known_to(game, seat))
    if overruling.given:
        raise BadInput("play.no-brackets")
    # Whether it was refused would tell what the hand holds.
    if overruling.path.endswith(".hand") and overruling.path != f"{seat}.hand":
        raise BadInput("play.anothers-hand")
    return overruling
