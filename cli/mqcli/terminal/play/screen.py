"""What people see: it keeps each up to date, and keeps one's hand out of sight while another is asked."""

from typing import Final, get_args

from mqcli.terminal.console import Line, Styled, show, wrap
from mqcli.terminal.drawing.board import draw_fight, draw_floors, draw_monsters, draw_sheets
from mqcli.terminal.drawing.dungeon import draw_map
from mqcli.terminal.drawing.glance import draw_glance, draw_own_figures
from mqcli.terminal.drawing.pieces import BETWEEN_NAMES, COLOURS, hanging, heading, paragraph
from mqcli.terminal.play.keyboard import Terminal
from mqcli.terminal.play.menu import Detail, Menu, draw_menu
from mqcli.terminal.play.news import before_last_action, draw_digest, draw_recap, news_since
from mqcore import Action, State, Table
from mqcore.game.logged import LoggedGame, MovedOn
from mqcore.languages import Lang
from mqcore.model.words import TOP_LEVEL, Seat
from mqcore.reducers.groups import Moment
from mqcore.rules.boss import winners
from mqcore.text.descriptions import facts
from mqcore.text.names import mentions, name_of, turn_title
from mqcore.text.offers import death_warning
from mqcore.text.phrases import phrase, prose, series
from mqcore.text.waiting import at_stake, waiting
from mqcore.views.state import Viewer, view

_ROWS_OF_ROOMS: Final = (7, 5, 4, 3)


def check_unmoved(game: LoggedGame) -> None:
    """Raise MovedOn if the game is no longer the one that was shown."""
    if game.refresh():
        raise MovedOn("play.overtaken")


class Screen:
    def __init__(self, game: LoggedGame, table: Table, lang: Lang) -> None:
        self.game = game
        self.table = table
        self.terminal = Terminal(lang)
        self.lang = lang
        self.holder: Viewer | None = None
        """Whose hand was shown last, or `public` if everyone has been called to the screen since."""
        self._told: dict[Viewer, int] = {"public": game.state.seq}
        """The last event that each reader has been told. A person starts from their last action."""
        self._opened = game.history
        self._mapped: object = None
        self._notices: list[Line] = []

    def notice(self, text: str) -> None:
        """Say this after the next story."""
        self._notices += paragraph(text, colour="yellow")

    def is_veiled(self, seat: Seat) -> bool:
        """Whether someone else may be at the screen, so that this seat's hand must wait to be asked for."""
        return self.terminal.is_live and self.table.is_shared and self.holder != seat

    def hand_over(self, seat: Seat) -> None:
        self._put_hand_away()
        self.terminal.page(self._news(seat, "public"))
        self.terminal.wait(phrase(self.lang, "play.hand-over", seat=self._name(seat)))

    def call_everyone(self) -> None:
        """No hand is shown again until its owner asks."""
        self._put_hand_away()
        self.holder = "public"

    def ask_all(self, question: str, keys: str) -> None:
        """Show only what everyone may see, so that passing needs no change of places."""
        self.call_everyone()
        lines = draw_fight(view(self.game.state, "public"), self.lang)
        lines += paragraph(question, bold=True) + paragraph(keys)
        # Only what is new to the screen. Each person is told the rest with their own hand.
        self._told["public"] = max(self._told.values())
        self.terminal.page(self._news("public", "public"), followed_by=len(lines))
        show(lines)

    def about_to(self, intended: Action) -> str:
        return phrase(self.lang, f"play.about-to-{intended.verb}", seat=self._name(intended.seat))

    def show_to(self, seat: Seat, imagined: State, menu: Menu, question: str | None) -> None:
        """What has happened, the table, and the menu with the hand. `question` is whether to step in."""
        state, height, lang = self.game.state, self.terminal.height, self.lang
        is_first, self.holder = self.holder is None, seat
        moments, notices = self._unread(seat, seat)
        title = heading(turn_title(state, lang))
        tables = _Tables(view(state, seat), seat, lang)
        full, brief, terse = (
            self._menu(seat, imagined, menu, question, detail) for detail in get_args(Detail)
        )
        place = (seat, state.turn.number, state.player(seat).at)
        is_mapped = bool(question) or (place == self._mapped and bool(moments))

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
        state, people = self.game.state, self.table.people
        viewer: Viewer = people[0] if len(people) == 1 else "public"
        show(self._news(self.holder or viewer, viewer))
        show([heading(turn_title(state, self.lang)), *draw_sheets(view(state, viewer), self.lang), ()])
        show(paragraph(waiting(state, self.lang), bold=True))

    def _news(self, reader: Viewer, viewer: Viewer) -> list[Line]:
        moments, notices = self._unread(reader, viewer)
        return (
            draw_digest(moments, reader, self.lang, in_prose=True)
            if self.table.people
            else draw_recap(moments, self.lang)
        ) + notices

    def _unread(self, reader: Viewer, viewer: Viewer) -> tuple[list[Moment], list[Line]]:
        """What the reader has not been told yet, as the viewer may know it, and the notices."""
        if reader != "public" and reader not in self._told:
            self._told[reader] = before_last_action(self._opened, reader)
        moments = news_since(self.game.history, self._told[reader], viewer)
        self._told[reader] = self.game.state.seq
        notices, self._notices = self._notices, []
        return moments, notices

    def _menu(self, seat: Seat, state: State, menu: Menu, question: str | None, detail: Detail) -> list[Line]:
        lines = draw_menu(menu, state, self.lang, state.player(seat).hand, detail)
        lines += _warnings(state, seat, self.lang)
        if question:
            return lines + paragraph(question, colour=COLOURS[seat], bold=True)
        if state.choice or (state.fight and state.fight.must_flee):
            asked = prose(filter(None, [at_stake(state, self.lang), waiting(state, self.lang)]), self.lang)
            return paragraph(asked, colour=COLOURS[seat], bold=True) + lines
        return lines

    def _put_hand_away(self) -> None:
        if self.holder not in (None, "public"):
            self.terminal.wipe()

    def _name(self, seat: Seat) -> str:
        return name_of(seat, self.game.state, self.lang)


def _fitting(tables: list[list[Line]], menus: list[list[Line]], height: int) -> list[Line] | None:
    """The table shrinks before the menu does."""
    return next((table + menu for menu in menus for table in tables if len(table + menu) <= height), None)


class _Tables:
    """The ways to show the table above a menu. They are drawn from a view."""

    def __init__(self, seen: State, seat: Seat, lang: Lang) -> None:
        self._whole = [*draw_map(seen, lang), (), *draw_sheets(seen, lang, hands=False)]
        self._whole += draw_monsters(seen, lang) + draw_floors(seen, lang)
        self._glances = [draw_glance(seen, seat, lang, rows) for rows in _ROWS_OF_ROOMS]
        self._own = [draw_own_figures(seen, seat, lang)]
        self._fight, self._foes = draw_fight(seen, lang), _foes(seen, lang)
        self._room, self._cards = _room(seen, seat, lang), _table(seen, seat, lang)

    def by_height(self, title: list[Line], may_omit_map: bool) -> list[list[Line]]:
        """From the fullest to the barest. A fight's sums matter more than the map."""
        fight, foes, room, own = self._fight, self._foes, self._room, self._own
        tables = [[*title, *self._whole, (), *room, *fight, *foes]]
        tables += [title + glance + (fight + foes or room + self._cards) for glance in self._glances]
        if fight:
            return [*tables, fight + foes + own, fight + own]
        tables += [title + self._glances[-1] + room, title + self._glances[-1]]
        return [*tables, title + own + room] if may_omit_map else tables


def _warnings(imagined: State, seat: Seat, lang: Lang) -> list[Line]:
    """Of a round that could kill the seat, and of a rival who is about to win."""
    sentences = [deadly] if (deadly := death_warning(imagined, seat, lang)) else []
    leaders = [player.seat for player in imagined.players if player.level == TOP_LEVEL]
    if (winning := winners(imagined)) and seat not in winning:
        sentences.append(phrase(lang, "play.warn-winning", seats=mentions(winning, imagined, lang)))
    elif rivals := [leader for leader in leaders if leader != seat]:
        sentences.append(phrase(lang, "play.warn-leader", seats=mentions(rivals, imagined, lang)))
    return [line for text in sentences for line in paragraph(text, colour="bright_red", bold=True)]


def _foes(seen: State, lang: Lang) -> list[Line]:
    """What each monster in the fight is worth, unless it is worth the game, and its Bad Stuff."""
    lines: list[Line] = []
    for monster in seen.fight.monsters if seen.fight else ():
        _, *stakes = facts(seen.pack.monster[monster], seen.pack, lang)
        is_boss = any(foe.boss for foe in seen.monsters if foe.id == monster)
        lines += _about(name_of(monster, seen, lang), stakes[-1:] if is_boss else stakes, lang)
    return lines


def _room(seen: State, seat: Seat, lang: Lang) -> list[Line]:
    room = seen.player(seat).at
    _, *rules, _arrows = facts(seen.pack.room[room], seen.pack, lang)
    if not rules:
        return []
    return _about(name_of(room, seen, lang), rules, lang)


def _table(seen: State, seat: Seat, lang: Lang) -> list[Line]:
    player = seen.player(seat)
    names = series((name_of(card, seen, lang) for card in player.table + player.spares + player.belt), lang)
    margin = Styled(phrase(lang, "play.your-table"), dim=True)
    return hanging((margin,), names, at=BETWEEN_NAMES) if names else []


def _about(name: str, sentences: list[str], lang: Lang) -> list[Line]:
    text = phrase(lang, "play.about", name=name, text=prose(sentences, lang))
    return [(Styled(line, dim=True),) for line in wrap(text, "", "  ")]
