"""The course of play: asks whomever the table says, and lets its bots step."""

from contextlib import suppress
from typing import Final, Literal

from mqcli.terminal.console import show, wrap
from mqcli.terminal.play import prompt_words
from mqcli.terminal.play.keyboard import Terminal
from mqcli.terminal.play.prompt import Habits, Prompt
from mqcli.terminal.play.screen import Screen, check_unmoved
from mqcore import Action, BadInput, MqError, State, Table, explain
from mqcore.game.logged import LoggedGame, MovedOn
from mqcore.languages import LANGS, Lang, alternatives
from mqcore.model.actions import Choose
from mqcore.model.choices import Pick
from mqcore.model.events import Undone
from mqcore.model.words import NONE, Seat
from mqcore.notation.actions import parse_seat
from mqcore.notation.keywords import split_keyword
from mqcore.notation.words import normalise
from mqcore.rules.unknown import has_unknown
from mqcore.table.stepping_in import answering
from mqcore.table.table import LAST_TURN, Lapse, Pending
from mqcore.text.names import name_of
from mqcore.text.offers import typed_label
from mqcore.text.phrases import phrase, prose, series
from mqcore.text.waiting import at_stake

_PASSES: Final = ("pass", "skip")
_LOOK_UPS: Final = ("map", "sheets", "story", "why", "rules", "cards")


class Session:
    def __init__(self, game: LoggedGame, table: Table, lang: Lang) -> None:
        self.game = game
        self.table = table
        self.lang = lang
        self.screen = Screen(game, table, lang)
        self._habits = {seat: Habits() for seat in game.state.seats}
        self._told: dict[Seat, Lapse] = {}

    def run(self) -> Literal["over", "left", "gave-up"]:
        try:
            while not self.game.state.over:
                if not self.table.people:
                    self.screen.commentary()
                    if self.game.state.turn.number >= LAST_TURN:
                        return "gave-up"
                try:
                    self._step()
                except MovedOn:
                    self.screen.notice(phrase(self.lang, "play.overtaken"))
                else:
                    self._tell_lapses()
        except (EOFError, KeyboardInterrupt):
            return "left"
        self.screen.ending()
        return "over"

    def _step(self) -> None:
        table, state = self.table, self.game.state
        pending, waiting, choice = table.pending, state.waiting, answering(state)
        if pending and table.is_shared:
            self._ask_who_steps_in(pending)
        elif pending:
            self._prompt(pending.asked[0], pending.action)
        elif not waiting or waiting in table.bots:
            table.step()
        elif isinstance(next(self.game.history.events_backwards()), Undone):
            # Whoever has gone back to an answer needs their own prompt, to go back further.
            self._prompt(waiting)
        elif choice and table.is_shared:
            self._ask_whether_to_answer(choice)
        elif choice and choice.answers == (NONE,):  # Alone among bots, there is nobody to bluff.
            table.act(Choose(waiting, NONE))
        else:
            self._prompt(waiting)

    def _prompt(self, seat: Seat, intended: Action | None = None) -> None:
        Prompt(self.screen, self._habits, seat, intended).ask()

    def _ask_who_steps_in(self, pending: Pending) -> None:
        lang = self.lang
        names = series((name_of(seat, self.game.state, lang) for seat in pending.asked), lang)
        question = prose([self.screen.about_to(pending.action), phrase(lang, "play.anyone")], lang)
        people = [seat for seat in self.table.people if seat != pending.action.seat]
        seat, word = self._ask_all(question, phrase(lang, "play.anyone-keys", seats=names), people)
        if seat:
            self._prompt(seat, pending.action)
        else:
            for silent in pending.asked:
                self.table.pass_(silent, whole_fight=word == "skip")

    def _ask_whether_to_answer(self, choice: Pick) -> None:
        name, lang = name_of(choice.seat, self.game.state, self.lang), self.lang
        asked = choice.about if choice.about in ("cursed", "caught") else "any"
        what = phrase(lang, f"waiting.about-{choice.about}")
        question = phrase(lang, f"play.answer-{asked}", seat=name, what=what)
        question = prose(filter(None, [at_stake(self.game.view("public"), lang), question]), lang)
        seat, _ = self._ask_all(question, phrase(lang, "play.answer-keys", seat=name), [choice.seat])
        if seat:
            self._prompt(seat)
        else:
            self.table.act(Choose(choice.seat, NONE))

    def _ask_all(self, question: str, keys: str, seats: list[Seat]) -> tuple[Seat | None, str | None]:
        """The seat that speaks up, or else the word, if any, with which all pass.

        The question shows no hand, and is the same whatever anyone holds.
        """
        game, terminal, lang = self.game, self.screen.terminal, self.lang
        self.screen.ask_all(question, keys)
        phrases = [*seats, *prompt_words.spellings((*_PASSES, *_LOOK_UPS), lang)]
        while True:
            line = terminal.read("> ", "table", phrases)
            check_unmoved(game)
            word, words = split_keyword(line, (*_PASSES, *_LOOK_UPS), game.state)
            with suppress(BadInput):
                if (seat := parse_seat(line, game.state)) in seats:
                    return seat, None
            if not line or (word in _PASSES and not words):
                return None, word
            if word not in _LOOK_UPS:
                show(wrap(keys))
                continue
            try:
                terminal.page(
                    prompt_words.LOOK_UPS[word](prompt_words.Query(game, seats[0], "public", words, lang))
                )
            except MqError as error:
                show(prompt_words.draw_error(error, lang))

    def _tell_lapses(self) -> None:
        state, lang = self.game.state, self.lang
        for seat, lapse in self.table.lapsed.items():
            if self._told.get(seat) is not lapse:
                self._told[seat] = lapse
                action, name = typed_label(lapse.action, state, lang), name_of(seat, state, lang)
                why = explain(lapse.why, lang)
                self.screen.notice(phrase(lang, "play.forestalled", seat=name, action=action, why=why))


def ask_for_bots(state: State, lang: Lang) -> str | None:
    """Who plays each seat of a game that is resumed, since its log does not say. A pipe is not asked.

    It gives the bots' seats as `--bots` takes them, or None if the person leaves.
    """
    terminal = Terminal(lang)
    if not terminal.is_live or state.over or state.real or has_unknown(state):
        return ""
    show(wrap(phrase(lang, "play.who-plays-why")))
    try:
        return ",".join(seat for seat in state.seats if _is_bot(terminal, name_of(seat, state, lang)))
    except (EOFError, KeyboardInterrupt):
        return None


def _is_bot(terminal: Terminal, name: str) -> bool:
    """Enter asks again. A wrong guess would show a bot's hand, or have a bot play a person's."""
    while True:
        answer = normalise(terminal.answer(phrase(terminal.lang, "play.who-plays", seat=name)))
        for key, is_bot in (("play.typed-person", False), ("play.typed-bot", True)):
            if any(answer in alternatives(lang, key) for lang in LANGS):
                return is_bot
