"""Reads a scenario from a file, from text, or from tables that are already parsed."""

import io
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import IO, Final, TypeGuard, TypeVar

from msgspec.structs import replace

from mqcore.model.cards import MonsterCard, RoomCard
from mqcore.model.errors import BadInput, Doubt
from mqcore.model.options import DEFAULT_RULESET
from mqcore.model.pack import Pack
from mqcore.model.state import State
from mqcore.model.value import Text, Value, freeze_text
from mqcore.model.words import ENTRANCE, SEATS, Seat
from mqcore.notation.options import dotted_keys, ruleset_options, with_settings
from mqcore.notation.words import normalise
from mqcore.scenario.schema import (
    DEFAULT_SEED,
    NO_PACK,
    PLACING,
    Scenario,
    StatedMonster,
    StatedPlay,
    StatedPlayer,
    StatedRoom,
)
from mqcore.scenario.script import read_script
from mqcore.storage.files.reading import Source
from mqcore.storage.files.toml import Document, parse_toml, read_toml
from mqcore.storage.packs.doubts import Tags, own_tags, read_over, warn
from mqcore.storage.packs.load import CORE, no_cards, pack_named_in
from mqcore.storage.packs.merge import KINDS, SECTIONS, merge
from mqcore.storage.packs.shapes import MissingKey, UnknownKey, convert, fields

Stated = TypeVar("Stated", StatedRoom, StatedMonster)


class _Heading(Value, frozen=True):
    title: Text | None = None
    question: Text | None = None
    rules: str = DEFAULT_RULESET
    seed: str | None = None
    pack: str = CORE
    real: bool = False
    golden: bool = False

    def __post_init__(self) -> None:
        freeze_text(self, "title", "question")


_KEYS: Final = (*_Heading.__struct_fields__, "options", "players", *SECTIONS, "play")


def read_scenario(
    source: Source,
    pack: Pack | None = None,
    sources: Iterable[Document] = (),
    opened: IO[bytes] | None = None,
) -> Scenario:
    """The scenario in a file, or on standard input for `-`.

    A pack given here replaces the file's `pack`, and `sources` are the files that it came from.
    """
    scenario = _read_over(_scenario(read_toml(source, opened), pack, [*sources]))
    warn(notice for notice in scenario.notices if not isinstance(notice, Doubt))
    return scenario


def is_text(source: object) -> TypeGuard[str]:
    """Whether a string is a scenario, and not the name of one. On one line, its tables have to be inline."""
    return (
        isinstance(source, str) and bool(re.search(r"[\r\n]|=\s*\{", source)) and not os.path.exists(source)
    )


def given_scenario(source: Source, pack: Pack | None = None, sources: Iterable[Document] = ()) -> Scenario:
    """From a path, or from text, which is read as a file in the working folder would be."""
    if is_text(source):
        return read_scenario("<scenario>", pack, sources, io.BytesIO(source.encode(errors="surrogatepass")))
    return read_scenario(source, pack, sources)


def parse_scenario(text: str, file: str = "scenario", pack: Pack | None = None) -> Scenario:
    """`file` names the text in errors, and a pack's path starts from its folder."""
    return _read_over(_scenario(parse_toml(text, file), pack, []))


def scenario_from(tables: Mapping[str, object], file: str = "scenario", pack: Pack | None = None) -> Scenario:
    """From dicts and lists that mq has made, which are not read for doubts. Lines are numbered from 1."""
    return _scenario(Document(file, "", dict(tables)), pack, [])


def is_scenario(document: Document) -> bool:
    """Whether it is meant as one, however badly. Any other TOML, such as a pack, is not."""
    return any(
        normalise(key) in ("title", "question", "player", "players", "play") for key in document.tables
    )


def _scenario(document: Document, pack: Pack | None, sources: list[Document]) -> Scenario:
    with document.placing_errors(), _advising():
        if not is_scenario(document):
            raise BadInput("scenario.is-pack").at(line=1)
        tables = fields(document.tables, _KEYS)
        heading = _heading(tables)
        ruleset = _ruleset(heading.rules)
        settings = tuple(dotted_keys(tables.get("options", {})))
        base = _with_entrance(named := pack or _pack(heading.pack, document.file, sources))
        own, twins = _without_twins(tables)
        play = convert(tables.get("play", {}), StatedPlay, "play")
        whole = _with_twins(_merge(base, own), twins, play.script)
        defined = {section: _in_order(own, section) for section in KINDS}
        return Scenario(
            document=document,
            title=heading.title,
            question=heading.question,
            ruleset=ruleset,
            settings=settings,
            options=with_settings(ruleset_options(ruleset, whole)[1], settings),
            seed=DEFAULT_SEED if heading.golden and heading.seed is None else heading.seed,
            real=heading.real,
            golden=heading.golden,
            base=named,
            pack=whole if ENTRANCE in defined["rooms"] else _without_entrance_arrows(whole),
            names_pack=pack is not None or "pack" in tables,
            defined=tuple(name for section in defined.values() for name in section),
            sources=(*sources, document),
            blanked=tuple(_blanked(base, defined["rooms"])),
            stripped=tuple(_stripped(base, defined["monsters"])),
            players=(players := _players(tables.get("players", {}))),
            rooms={ENTRANCE: StatedRoom()} | _placed(_in_order(tables, "rooms"), StatedRoom, "rooms"),
            monsters=_placed(_in_order(tables, "monsters"), StatedMonster, "monsters"),
            play=play,
            script=read_script(play.script, document, [each.name for each in players.values() if each.name]),
        )


def _read_over(scenario: Scenario) -> Scenario:
    document = scenario.document
    notices = read_over(scenario.sources, scenario.pack, dict(stated_tags(scenario)))
    # Whoever chose a pack knows its cards, and may well mean to place one.
    rooms = (f"rooms.{room}" for room in scenario.blanked)
    monsters = (f"monsters.{name}" for name in scenario.stripped)
    for key in (*rooms, *monsters) if scenario.names_pack else ():
        doubt = Doubt("scenario.blanked", id=(name := key.partition(".")[2]))
        doubt.add = (f'like = "{name}"',)
        notices.append(doubt.at(document.file, document.line_of(key), key))
    return replace(scenario, notices=tuple(notices))


def stated_tags(scenario: Scenario) -> Iterator[tuple[str, str]]:
    """Those that its players have, each with its key, and whatever its script may `set` them to."""
    for line in scenario.script:
        if line.kind == "set":
            value = normalise(line.body).partition("=")[2]
            yield from ((tag, "") for tag in value.replace(",", " ").split())
    for seat, player in scenario.players.items():
        yield from ((normalise(tag), f"players.{seat}.tags") for tag in player.tags)


@contextmanager
def _advising() -> Iterator[None]:
    """Some unknown keys are no typo, but a natural guess at the format. A list of keys would not help."""
    try:
        yield
    except UnknownKey as error:
        if error.file:
            raise
        match normalise(error.key or "").split("."):
            case [*_, "script"]:
                advice = BadInput("scenario.script-astray")
            case ["players", _] if not error.suggestion:
                advice = BadInput("scenario.not-a-seat")
            case ["players", _, "race" | "class" | "items" | "equipment" | "cards"]:
                advice = BadInput("scenario.cards-go-in-lists")
            case _:
                raise
        raise advice.at(key=error.key) from None


def _heading(tables: Mapping[str, object]) -> _Heading:
    written = {key: tables[key] for key in _Heading.__struct_fields__ if key in tables}
    # `seed = 7` means what `--seed 7` does.
    if type(written.get("seed")) is int:
        written["seed"] = str(written["seed"])
    return convert(written, _Heading)


def _ruleset(name: str) -> str:
    try:
        return ruleset_options(name)[0]
    except BadInput as error:
        raise error.at(key="rules") from None


def _pack(name: str, file: str, sources: list[Document]) -> Pack:
    if normalise(name) == NO_PACK:
        return no_cards()
    return pack_named_in(file, name, "pack", sources)


def named_pack(document: Document, sources: list[Document]) -> Pack:
    """That of a scenario, which may have any other fault."""
    return _pack(_heading(fields(document.tables, _KEYS)).pack, document.file, sources)


def _with_entrance(pack: Pack) -> Pack:
    """Every pack has an Entrance for `like` to start from, whether it describes one or not."""
    entrance = pack.room[ENTRANCE]
    return pack if entrance in pack.rooms else replace(pack, rooms=(*pack.rooms, entrance))


def _without_entrance_arrows(pack: Pack) -> Pack:
    rooms = (replace(room, arrows=None) if room.id == ENTRANCE else room for room in pack.rooms)
    return replace(pack, rooms=tuple(rooms))


def _without_twins(tables: Mapping[str, object]) -> tuple[dict[str, object], list[tuple[str, str]]]:
    """A table with `copy` or `double` only places. Each is returned apart, as its section and ID."""
    own, twins = dict(tables), []
    for section, keys in PLACING.items():
        if isinstance(written := tables.get(section), dict):
            own[section] = defining = {}
            for name, table in written.items():
                flags = (
                    {normalise(key): value for key, value in table.items()} if isinstance(table, dict) else {}
                )
                if any(
                    convert(flags[flag], bool, f"{section}.{name}.{flag}")
                    for flag in flags.keys() & {"copy", "double"}
                ):
                    fields(table, keys, f"{section}.{name}")
                    twins.append((section, normalise(name)))
                else:
                    defining[name] = table
    return own, twins


def _with_twins(pack: Pack, placed: list[tuple[str, str]], script: str) -> Pack:
    """The script may name one that comes only in some ways, or not yet."""
    for section, name in placed:
        if pack.original(name) == name or f"{pack.deck_of[pack.original(name)]}s" != section:
            raise BadInput("scenario.not-a-twin").at(key=f"{section}.{name}")
    return pack.knowing(*(name for _, name in placed), *re.findall(r"(?<![\w-])[\w-]+\d", normalise(script)))


def _merge(base: Pack, tables: Mapping[str, object]) -> Pack:
    try:
        return merge(base, tables, PLACING)
    except MissingKey as error:
        section, _, name = (error.key or "").partition(".")
        if section == "monsters" and name in base.monster:
            raise BadInput("scenario.needs-like", id=name).at(key=error.key) from None
        raise


def _in_order(tables: Mapping[str, object], section: str) -> dict[str, dict[str, object]]:
    """A section's tables in the file's order, with keys and IDs normalised. `merge` has checked them."""
    written = tables.get(section, {})
    assert isinstance(written, dict)
    return {
        normalise(name): {normalise(key): value for key, value in table.items()}
        for name, table in written.items()
    }


def _blanked(base: Pack, rooms: Mapping[str, Mapping[str, object]]) -> Iterator[str]:
    for name, table in rooms.items():
        old = base.room.get(name)
        bare = name != ENTRANCE and all(key in PLACING["rooms"] for key in table)
        if old and bare and replace(old, name=None, text=None, flavour=None) != RoomCard(id=name):
            yield name


def _stripped(base: Pack, monsters: Mapping[str, Mapping[str, object]]) -> Iterator[str]:
    for name, table in monsters.items():
        old = base.monster.get(name)
        bare = all(key in (*PLACING["monsters"], "level", "levels", "treasures") for key in table)
        numbers = old and MonsterCard(id=name, level=old.level, levels=old.levels, treasures=old.treasures)
        if old and bare and replace(old, name=None, flavour=None) != numbers:
            yield name


def _players(table: object) -> dict[Seat, StatedPlayer]:
    players = {
        SEATS[SEATS.index(seat)]: convert(player, StatedPlayer, f"players.{seat}")
        for seat, player in fields(table, SEATS, "players").items()
    }
    if len(players) < 2:
        raise BadInput("scenario.too-few-players").at(key="players")
    return players


def _placed(
    tables: Mapping[str, Mapping[str, object]], kind: type[Stated], section: str
) -> dict[str, Stated]:
    """Those of a section's rooms or monsters that are on the map."""
    placed = {}
    for name, table in tables.items():
        placing = {key: value for key, value in table.items() if key in PLACING[section]}
        stated = convert(placing, kind, f"{section}.{name}")
        if stated.at is not None or name == ENTRANCE:
            placed[name] = stated
        elif placing:
            key = next(iter(placing))
            raise BadInput("scenario.nowhere", id=name, name=key).at(key=f"{section}.{name}.{key}")
    return placed


def tags_to_declare(scenario: Scenario, game: State) -> dict[str, list[str]]:
    """Those that look like slips only because the scenario leaves some of the game's cards out."""
    slips = dict(Tags(scenario.pack, dict(stated_tags(scenario))).slips())
    sound = slips.keys() - dict(Tags(game.pack, own_tags(game)).slips() if slips else ())
    return {"tags": sorted(sound)} if sound else {}
