"""Keeps each person up to date, and keeps one person's hand off the screen while another is asked."""

from typing import get_args

from mqcli.terminal.console import Line, show
from mqcli.terminal.drawing.pieces import COLOURS, heading, paragraph
from mqcli.terminal.drawing.sheets import draw_sheets
from mqcli.terminal.play.digest import draw_digest
from mqcli.terminal.play.listing import Detail, draw_menu
from mqcli.terminal.play.menu import Menu
from mqcli.terminal.play.recap import draw_recap
from mqcli.terminal.play.screen import Tables, draw_odds, draw_warnings
from mqcli.terminal.play.sitting import Sitting
from mqcli.terminal.play.terminal import Terminal
from mqcore.languages import Lang
from mqcore.model.actions import Action
from mqcore.model.state import State
from mqcore.model.words import Seat
from mqcore.reducers.groups import Moment
from mqcore.text.names import name_of, turn_title
from mqcore.text.phrases import phrase, prose
from mqcore.text.waiting import waiting
from mqcore.views.state import Viewer, view


class Display:
    def __init__(self, sitting: Sitting, terminal: Terminal, lang: Lang) -> None:
        self.sitting = sitting
        self.terminal = terminal
        self.lang = lang
        self.holder: Viewer | None = None
        """Whose hand was shown last, or `public` if everyone has been called to the screen since."""
        self._told: dict[Viewer, int] = {seat: sitting.before_last_action(seat) for seat in sitting.people}
        self._told["public"] = sitting.state.seq
        self._mapped: object = None
        self._notices: list[Line] = []

    def notice(self, text: str) -> None:
        """Say this after the next story."""
        self._notices += paragraph(text, colour="yellow")

    def is_veiled(self, seat: Seat) -> bool:
        """Whether someone else may be at the screen, so that this seat's hand must wait to be asked for."""
        return self.terminal.is_live and self.sitting.table.is_shared and self.holder != seat

    def hand_over(self, seat: Seat) -> None:
        self.put_hand_away()
        self.terminal.page(self._news(seat, "public"))
        self.terminal.wait(phrase(self.lang, "play.hand-over", seat=self._name(seat)))

    def ask_all(self, question: str, keys: str) -> None:
        """Show only what everyone may see, so that passing needs no change of places."""
        self.put_hand_away()
        self.holder = "public"
        lines = draw_odds(view(self.sitting.state, "public"), self.lang)
        lines += paragraph(question, bold=True) + paragraph(keys)
        # Only what is new to the screen. Each person is told the rest with their own hand.
        self._told["public"] = max(self._told.values())
        self.terminal.page(self._news("public", "public"), followed_by=len(lines))
        show(lines)

    def about_to(self, intended: Action) -> str:
        return phrase(self.lang, f"play.about-to-{intended.verb}", seat=self._name(intended.seat))

    def screen(self, seat: Seat, imagined: State, menu: Menu, intended: Action | None) -> None:
        """What has happened, the table, and the menu with the hand. `intended` is another's next action."""
        state, height, lang = self.sitting.state, self.terminal.height, self.lang
        is_first, self.holder = self.holder is None, seat
        moments, notices = self._unread(seat, seat)
        title = heading(turn_title(state, lang))
        tables = Tables(view(state, seat), seat, lang)
        full, brief, terse = (self._menu(seat, imagined, menu, intended, each) for each in get_args(Detail))
        place = (seat, state.turn.number, state.player(seat).at)
        is_mapped = bool(intended) or (place == self._mapped and bool(moments))

        # The story shares the screen if all can shrink enough, and otherwise has it first.
        for in_prose, menus, may_omit_map in (
            (False, [full, brief], is_mapped),
            (True, [full, brief], is_mapped),
            (True, [terse], False),
            (True, [brief, terse], True),
        ):
            news = draw_digest(moments, seat, lang, in_prose=in_prose) + notices
            top = [] if title in news else [title]
            if lines := _fitting(tables.by_height(top, may_omit_map), menus, height - len(news)):
                break
        else:
            alone = tables.by_height([title], may_omit_map=False)
            lines = _fitting(alone, [full, brief, terse], height) or alone[-1] + terse
        if is_first or len(news) <= 1:
            show(news)
        else:
            self.terminal.page(news, followed_by=len(lines))
        show(lines)
        if not state.fight:
            self._mapped = place

    def commentary(self) -> None:
        """For onlookers, when only bots play."""
        show(draw_recap(self._unread("public", "public")[0], self.lang))

    def ending(self) -> None:
        state, people = self.sitting.state, self.sitting.people
        viewer: Viewer = people[0] if len(people) == 1 else "public"
        show(self._news(self.holder or viewer, viewer))
        show([heading(turn_title(state, self.lang)), *draw_sheets(view(state, viewer), self.lang), ()])
        show(paragraph(waiting(state, self.lang), bold=True))

    def _news(self, reader: Viewer, viewer: Viewer) -> list[Line]:
        moments, notices = self._unread(reader, viewer)
        return (
            draw_digest(moments, reader, self.lang, in_prose=True)
            if self.sitting.people
            else draw_recap(moments, self.lang)
        ) + notices

    def _unread(self, reader: Viewer, viewer: Viewer) -> tuple[list[Moment], list[Line]]:
        """What the reader has not been told yet, as the viewer may know it, and the notices."""
        moments = self.sitting.since(self._told.get(reader, -1), viewer)
        self._told[reader] = self.sitting.state.seq
        notices, self._notices = self._notices, []
        return moments, notices

    def _menu(
        self, seat: Seat, state: State, menu: Menu, intended: Action | None, detail: Detail
    ) -> list[Line]:
        lines = draw_menu(menu, state, self.lang, state.player(seat).hand, detail)
        lines += draw_warnings(state, seat, self.lang)
        if intended:
            return lines + self._question(seat, intended)
        if state.choice or (state.fight and state.fight.must_flee):
            return paragraph(waiting(state, self.lang), colour=COLOURS[seat], bold=True) + lines
        return lines

    def _question(self, seat: Seat, intended: Action) -> list[Line]:
        keys = "play.keys-again" if self.sitting.is_saving_cards(seat) else "play.keys"
        asked = phrase(self.lang, "play.say", seat=self._name(seat))
        sentences = [self.about_to(intended), asked, phrase(self.lang, keys)]
        return paragraph(prose(sentences, self.lang), colour=COLOURS[seat], bold=True)

    def put_hand_away(self) -> None:
        if self.holder not in (None, "public"):
            self.terminal.wipe()

    def _name(self, seat: Seat) -> str:
        return name_of(seat, self.sitting.state, self.lang)


def _fitting(tables: list[list[Line]], menus: list[list[Line]], height: int) -> list[Line] | None:
    """The table shrinks before the menu does."""
    return next((table + menu for menu in menus for table in tables if len(table + menu) <= height), None)
