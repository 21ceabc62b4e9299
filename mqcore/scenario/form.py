"""A dispute as a form states it, and the scenario file that says the same.

A form holds only IDs from a pack, names and small numbers, so it can name no file and ask for little work.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from mqcore.languages import Lang, say
from mqcore.model.actions import Given
from mqcore.model.cards import WORDS, Ability, Card, Item, effects_of
from mqcore.model.effects import SetDie
from mqcore.model.errors import BadInput
from mqcore.model.events import NothingHappened
from mqcore.model.options import DEFAULT_RULESET, RULESETS
from mqcore.model.pack import Pack
from mqcore.model.state import State
from mqcore.model.words import BOSS, D6, DRAWN, ENTRANCE, OPEN, Face, Level, Seat
from mqcore.rules.cards import is_identity, is_lasting
from mqcore.rules.timing import is_reusable
from mqcore.scenario.judge import judge_under, run_under
from mqcore.scenario.load import parse_scenario, scenario_from, tags_to_declare
from mqcore.scenario.schema import NO_PACK, Scenario
from mqcore.scenario.verdict import Played, Verdict
from mqcore.storage.packs.merge import KINDS
from mqcore.storage.packs.texts import is_flavour
from mqcore.storage.packs.writing import Table, definition_table, to_toml

MOST: Final = {"players": 4, "table": 12, "monsters": 4, "plays": 8, "dice": 6, "name": 40, "question": 300}
_FACE_DOWN: Final = {"items": "some-treasure", "abilities": "some-ability"}
"""What is drawn has no part in a dispute, so it is a card that does nothing."""
_STANDS_FOR: Final[dict[object, str]] = {DRAWN[deck]: f"some-{deck}" for deck in DRAWN}
_DRAWS: Final = 50

Name = Annotated[str, Meta(max_length=MOST["name"])]
Small = Annotated[int, Meta(ge=-99, le=99)]
Few = Annotated[int, Meta(ge=0, le=10)]
Dice = Annotated[tuple[D6, ...], Meta(max_length=MOST["dice"])]


class _Part(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class TypedCard(_Part, frozen=True):
    """On a table it is equipment, and played it is a boost."""

    name: Name = ""
    bonus: Small = 0
    flee: Annotated[int, Meta(ge=-10, le=10)] = 0


class TypedMonster(_Part, frozen=True):
    name: Name = ""
    level: Annotated[int, Meta(ge=1, le=99)] = 1
    levels: Few = 1
    treasures: Few = 1
    hurts: Few = 0
    drains: Few = 0
    """Its Bad Stuff: the Health and the levels that it takes."""


class FormPlayer(_Part, frozen=True):
    seat: Seat
    role: Literal["fighter", "helper", "near", "far"]
    """`near` is in the next room, and `far` in the one beyond."""
    name: Name = ""
    level: Level = 1
    health: Annotated[int, Meta(ge=1, le=99)] | None = None
    table: Annotated[tuple[str | TypedCard, ...], Meta(max_length=MOST["table"])] = ()
    dice: Dice = ()
    flee: Face | None = None


class FormMonster(_Part, frozen=True):
    card: str | TypedMonster
    dice: Dice = ()


class FormPlay(_Part, frozen=True):
    """A card that is played, or a card on a table whose power or use is tried."""

    seat: Seat
    card: str | TypedCard
    target: Seat | int
    """A monster is its place in the form's list."""
    after: bool = False
    """Whether the dice lie rolled."""
    to: D6 | None = None
    die: Face | None = None


class Form(_Part, frozen=True):
    players: Annotated[tuple[FormPlayer, ...], Meta(min_length=2, max_length=MOST["players"])]
    monsters: Annotated[tuple[FormMonster, ...], Meta(min_length=1, max_length=MOST["monsters"])]
    course: Literal["fight", "flight", "both"] = "fight"
    plays: Annotated[tuple[FormPlay, ...], Meta(max_length=MOST["plays"])] = ()
    room: str | None = None
    question: Annotated[str, Meta(max_length=MOST["question"])] = ""


def judge_form(form: Form, game: State, lang: Lang) -> tuple[str, list[Verdict]]:
    """The scenario file, and its verdict under each ruleset. The game lends its pack and house rules.

    It is the file that is judged, so the ruling cites its lines and is what `mq judge` would give.
    """
    draft = _Draft(form, game, lang)
    rulesets = list(dict.fromkeys([draft.tables["rules"], *RULESETS]))
    try:
        # A rehearsal shows what is drawn face down. With that in brackets, the file needs no deck.
        rehearsed = draft.scenario()
        draft.give_draws([run_under(rehearsed, ruleset) for ruleset in rulesets])
        text = to_toml(draft.tables | tags_to_declare(rehearsed, game), draft.script())
        return text, judge_under(parse_scenario(text), rulesets)
    except BadInput as error:
        error.file = error.line = error.key = None  # Nobody has seen that file.
        raise


def wants_a_monster(verdict: Verdict) -> bool:
    """Whether a card called for one, which the form's scenario has no deck to give."""
    return any(
        isinstance(event, NothingHappened) and event.reason == "no_monster" for event in verdict.events
    )


def ways_to_use(card: Card) -> list[str]:
    """What a form may do with the card, and what it must then ask for."""
    equipment = isinstance(card, Item) and card.slot is not None
    ways = {
        "table": equipment or is_identity(card) or is_lasting(card) or is_reusable(card),
        "play": not equipment or bool(card.uses),
        "turns-die": any(isinstance(effect, SetDie) for effect in effects_of(card)),
        "rolls": _verb_from_table(card) == "power",
    }
    return [way for way, possible in ways.items() if possible]


class _Draft:
    def __init__(self, form: Form, game: State, lang: Lang) -> None:
        self._pack, self._lang = game.pack, lang
        self._script: list[tuple[str, Given]] = []
        self._used: Counter[str] = Counter()
        self.tables: Table = {
            "title": say(lang, f"dispute.title-{'flight' if form.course == 'flight' else 'fight'}"),
            **({"question": form.question} if form.question.strip() else {}),
            "rules": game.ruleset if game.ruleset in RULESETS else DEFAULT_RULESET,
            "pack": NO_PACK,
            **({"options": options} if (options := game.options.unlike(game.ruleset)) else {}),
            **{section: {} for section in ("players", *KINDS)},
        }
        fighters = sorted(
            (player for player in form.players if player.role in ("fighter", "helper")),
            key=lambda player: player.role != "fighter",
        )
        _check(form)
        room = self._room(form.room)
        self._monsters = [self._monster(monster, room) for monster in form.monsters]
        for player in form.players:
            self._player(player, room)
        self.tables["play"] = {"turn": fighters[0].seat}
        self._fight(form, fighters)
        self._define()

    def script(self) -> list[str]:
        return [f"{line} [{' '.join(map(str, given))}]" if given else line for line, given in self._script]

    def scenario(self) -> Scenario:
        play = self.tables["play"] | {"script": "\n".join(self.script())}
        return scenario_from(self.tables | {"play": play})

    def give_draws(self, verdicts: list[Verdict]) -> None:
        lines = verdicts[0].scenario.script
        draws = {line: Counter[str]() for line in lines}
        ways = (outcome.way for verdict in verdicts for outcome in verdict.outcomes)
        for step in (step for way in ways for step in way.steps if isinstance(step, Played)):
            draws[step.line] |= Counter(_STANDS_FOR[drawn] for drawn in step.open if drawn in _STANDS_FOR)
        self._script = [
            (text, (*given, *draws[line].elements()))
            for (text, given), line in zip(self._script, lines, strict=True)
        ]
        del self.tables["play"]["deck"]
        for section, card in _FACE_DOWN.items():
            self.tables[section][card]["copies"] = copies = sum(drawn[card] for drawn in draws.values())
            if not copies:
                del self.tables[section][card]

    def _room(self, chosen: str | None) -> str:
        if chosen is None:
            return self._typed("rooms", "room", {"name": say(self._lang, "dispute.the-room"), "at": [1, 0]})
        if chosen not in self._pack.room or chosen == ENTRANCE:
            raise BadInput("dispute.not-in-pack", name=chosen)
        self._used[chosen] += 1
        self.tables["rooms"][chosen] = {"at": [1, 0]}
        return chosen

    def _monster(self, monster: FormMonster, room: str) -> str:
        card = monster.card
        if isinstance(card, TypedMonster):
            bad = [{"do": "hurt", "n": card.hurts}] if card.hurts else []
            bad += [{"do": "levels", "n": -card.drains}] if card.drains else []
            table = {"name": card.name.strip() or None, "level": card.level, "levels": card.levels}
            table |= {"treasures": card.treasures, "dice": len(monster.dice) or 1}
            return self._typed("monsters", "monster", {**table, "bad": bad or None, "at": room})
        if self._pack.deck_of.get(card) != "monster":
            raise BadInput("dispute.not-in-pack", name=card)
        if self._used[card]:
            raise BadInput("dispute.monster-twice")
        self._used[card] += 1
        self.tables["monsters"][card] = {"at": room}
        return card

    def _player(self, player: FormPlayer, room: str) -> None:
        at = room if player.role == "fighter" else None
        if player.role == "far":
            at = next((name for name in self.tables["rooms"] if name != room), None) or self._typed(
                "rooms", "far", {"name": say(self._lang, "dispute.far-room"), "at": [-1, 0]}
            )
        table = [self._card(card, equipped=True) for card in player.table]
        stated = {"name": player.name.strip(), "level": player.level, "health": player.health, "at": at}
        self.tables["players"][player.seat] = {
            key: value for key, value in (stated | {"table": table}).items() if value
        }

    def _card(self, card: str | TypedCard, *, equipped: bool) -> str:
        if isinstance(card, TypedCard):
            does = (
                {"slot": "accessory", "bonus": card.bonus, "flee": card.flee or None}
                if equipped
                else {"effects": [{"do": "boost", "n": card.bonus}]}
            )
            return self._typed("items", "card", {"name": card.name.strip() or None, **does})
        if card not in self._pack.card:
            raise BadInput("dispute.not-in-pack", name=card)
        self._used[card] += 1
        return card

    def _typed(self, section: str, stem: str, table: Table) -> str:
        taken = self._pack.definition.keys() | self.tables[section].keys()
        name = next(free for n in range(1, len(taken) + 2) if (free := f"{stem}-{n}") not in taken)
        self.tables[section][name] = {key: value for key, value in table.items() if value is not None}
        return name

    def _fight(self, form: Form, fighters: list[FormPlayer]) -> None:
        first, *helpers = (player.seat for player in fighters)
        for helper in helpers:
            self._script += [(f"{first}: ask {helper}", ()), (f"{helper}: accept", ())]
        rolls = form.course != "flight"
        self._script += [self._play(play) for play in form.plays if not (rolls and play.after)]
        if rolls:
            ours, theirs = (_dice(side) for side in (fighters, form.monsters))
            self._script.append((f"{first}: roll", (*ours, "vs", *theirs) if ours or theirs else ()))
            self._script += [self._play(play) for play in form.plays if play.after]
            self._script.append((f"{first}: resolve", ()))
        if form.course != "fight":
            self._script += [
                (f"{player.seat}: flee west", (player.flee,) if player.flee else ())
                for player in fighters
                if player.flee or player.seat == first
            ]

    def _play(self, play: FormPlay) -> tuple[str, Given]:
        player = self.tables["players"][play.seat]
        card = self._pack.card.get(play.card) if isinstance(play.card, str) else None
        verb = _verb_from_table(card) if card else None
        if card and (verb or is_reusable(card)):
            if card.id not in player.setdefault("table", []):
                player["table"].append(self._card(card.id, equipped=True))
            verb = verb or f"play {card.id}"
        else:
            player.setdefault("hand", []).append(name := self._card(play.card, equipped=False))
            verb = f"play {name}"
        target = self._monsters[play.target] if isinstance(play.target, int) else play.target
        face = f" to {play.to}" if play.to else ""
        return f"{play.seat}: {verb} on {target}{face}", (play.die,) if play.die else ()

    def _define(self) -> None:
        """The file carries its cards, so that it can be judged anywhere."""
        for name in sorted(_with_named({*self._used, *self._pack.house_ids}, self._pack)):
            definition = self._pack.definition[name]
            section = next(section for section, kind in KINDS.items() if isinstance(definition, kind))
            table = definition_table(definition)
            if is_flavour(definition.text or ""):
                table.pop("text", None)
            if name in self._pack.card:
                table.pop("copies", None)
                table |= {"copies": self._used[name]} if self._used[name] > 1 else {}
            self.tables[section][name] = table | self.tables[section].get(name, {})
        for section, card in _FACE_DOWN.items():
            name = say(self._lang, f"dispute.{card}")
            kind = {"kind": "special"} if section == "abilities" else {}
            self.tables[section][card] = {"name": name, **kind, "copies": _DRAWS}
        self.tables["play"]["deck"] = [*_FACE_DOWN.values()] * _DRAWS


def _dice(rollers: Sequence[FormPlayer | FormMonster]) -> list[int | str]:
    """A forgotten die keeps its place, or the next roller's would be taken for it."""
    dice: list[int | str] = [die for roller in rollers for die in roller.dice or (OPEN,)]
    while dice and dice[-1] == OPEN:
        dice.pop()
    return dice


def _with_named(things: set[str], pack: Pack) -> set[str]:
    """These, and whatever their rules name, such as the class that an item is only for."""
    found, fresh = set[str](), things
    while fresh:
        found |= fresh
        tables = (definition_table(pack.definition[name]) for name in fresh)
        rules = [value for table in tables for key, value in table.items() if key not in WORDS]
        fresh = (set(re.findall(r"[\w-]+", str(rules))) & pack.definition.keys()) - found - {BOSS}
    return found


def _verb_from_table(card: Card) -> str | None:
    if isinstance(card, Ability) and card.power:
        return "power"
    return f"use {card.uses[0].id}" if card.uses else None


def _check(form: Form) -> None:
    seats = {player.seat for player in form.players}
    if len(seats) < len(form.players) or sum(player.role == "fighter" for player in form.players) != 1:
        raise BadInput("dispute.one-fighter")
    targets = {*seats, *range(len(form.monsters))}
    if any(play.seat not in seats or play.target not in targets for play in form.plays):
        raise BadInput("dispute.no-target")
