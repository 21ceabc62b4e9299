"""Many games as CSV tables, which are the same in every language."""

import csv
import io
import os
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import chain
from typing import Any, Final, NamedTuple

import msgspec
from msgspec.structs import astuple

from mqcore.history.many_logs import Shelved, Sources, log_files, on_disk, read_each, rereadable
from mqcore.history.story import seats_in
from mqcore.history.tables import FightRow, Tables, TurnRow
from mqcore.model import events as ev
from mqcore.model.errors import BadInput, Notice
from mqcore.model.value import Value
from mqcore.model.words import HIDDEN
from mqcore.output.cells import as_text
from mqcore.output.state import event_fields
from mqcore.storage.files.overwrite_guard import tracking_files
from mqcore.storage.files.reading import STDIN, Source
from mqcore.storage.files.writing import check_vacant, unwritable, write_together
from mqcore.storage.history import History
from mqcore.text.names import translated
from mqcore.text.narrator import typed
from mqcore.views.events import view_event
from mqcore.views.state import Asked, Viewer, has_secrets_to_keep

COLUMNS: Final[Mapping[str, Sequence[str]]] = {
    "games": (
        "view", "kind", "seed", "rules", "settings", "pack", "players", "outcome", "winners",
        "turns", "fights", "deaths", "actions", "events", "undos", "parent",
    ),
    "players": ("seat", "name", "position", "won", "level", "health", "gold", "deaths"),
    "turns": TurnRow.__struct_fields__,
    "fights": FightRow.__struct_fields__,
    "events": (
        "seq", "turn", "fight", "type", "rule", "verb", "seat", "seats", "card", "cards", "monster", "room",
        "cause", "source", "amount", "shared", "details",
    ),
}  # fmt: skip
"""Each table's, after `game`."""
_OF_THE_FIGHTER: Final = frozenset((ev.DiceRolled, ev.DiceVoided, ev.RoundResolved, ev.FightEnded))
_CHANGES: Final = frozenset((ev.LevelChanged, ev.HealthChanged, ev.GoldChanged))

Row = Sequence[object]


class Export(Value, frozen=True, gc=True):
    rows: Mapping[str, int]
    """By each table's path. Empty if no log could be read: then nothing is written."""
    in_play: int
    """How many games show only what is public, though nobody asked for that."""
    errors: tuple[BadInput, ...]
    """One for each log that is left out."""


class _Exported(NamedTuple):
    texts: list[bytes]
    rows: list[int]
    in_play: bool


@tracking_files()
def export(
    logs: Sources,
    folder: Source,
    *,
    viewer: Asked = None,
    force: bool = False,
    on_progress: Callable[[float], object] | None = None,
) -> Export:
    """Write the tables of these logs, and folders of logs, into the folder. A bad log gives no row.

    Without a `viewer`, a seeded game that is still in play shows only what is public. `"all"` shows all.
    """
    folder, files = os.fspath(folder), log_files(logs)
    paths = _vacant_paths(folder, force)
    errors: list[BadInput] = []
    rows, in_play = Counter[str](), 0

    def pieces() -> Iterator[list[bytes]]:
        nonlocal in_play
        work = partial(_exported, viewer, frozenset() if viewer else _seeds_in_play(files))
        for _, game, error in read_each(files, work, on_progress or (lambda _: None)):
            errors.extend([error] if error else [])
            if game:
                rows.update(dict(zip(paths, game.rows, strict=True)))
                in_play += game.in_play
                yield game.texts

    # A mistyped name must not replace good tables with empty ones.
    if first := next(rest := pieces(), None):
        most_private = min(on_disk(files), key=_others_rights, default=None)
        _write(folder, paths, chain([_headers(), first], rest), force, most_private)
    return Export(dict(rows), in_play, tuple(errors))


def _vacant_paths(folder: str, force: bool) -> list[str]:
    if folder in (STDIN, "") or (os.path.lexists(folder) and not os.path.isdir(folder)):
        raise BadInput("export.no-folder").at(folder)
    paths = [os.path.join(folder, f"{table}.csv") for table in COLUMNS]
    for path in paths:
        check_vacant(path, force)
    return paths


def _others_rights(file: str) -> int:
    return os.stat(file).st_mode & 0o066


def _write(
    folder: str, paths: list[str], pieces: Iterable[list[bytes]], force: bool, secrets_of: str | None
) -> None:
    is_new = not os.path.isdir(folder)
    try:
        os.makedirs(folder, exist_ok=True)
        write_together(paths, pieces, force, secrets_of)
    except OSError as error:
        raise unwritable(error, folder) from None
    finally:
        if is_new:
            with suppress(OSError):  # It goes only if it is empty.
                os.rmdir(folder)


def _headers() -> list[bytes]:
    """Excel needs the byte-order mark. The quotes tell DuckDB that later cells may have some."""
    return [("\ufeff" + _csv([("game", *columns)], csv.QUOTE_ALL)).encode() for columns in COLUMNS.values()]


def _csv(rows: Iterable[Row], quoting: Any = csv.QUOTE_MINIMAL) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=quoting, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _seeds_in_play(files: list[Shelved]) -> frozenset[str]:
    """Those that several logs share, if any is in play. A finished branch would give its parent away."""
    logs = rereadable(files)
    with warnings.catch_warnings(action="ignore", category=Notice):
        seeds = [seed for _, seed, _ in read_each(logs, _first_seed)]
        uses = Counter(seeds)
        related = [log for log, seed in zip(logs, seeds, strict=True) if seed and uses[seed] > 1]
        shared = [seed for seed in seeds if seed and uses[seed] > 1]
        # One whose end cannot be read may be in play.
        ends = zip(shared, read_each(related, _is_over), strict=True)
        return frozenset(seed for seed, (_, is_over, _) in ends if not is_over)


def _first_seed(log: History) -> str:
    return log.state(0).seed


def _is_over(log: History) -> bool:
    return not has_secrets_to_keep(log.state())


def _has_parent_in_play(log: History, tables: Tables) -> bool:
    """A parent is known by its name alone, so it is looked for beside the branch, above it, and here."""
    names = {
        os.path.basename(placed.event.parent) for placed in tables.events if type(placed.event) is ev.Branched
    }
    folders = (beside := os.path.dirname(log.name), os.path.join(beside, os.pardir), os.curdir)
    parents = on_disk(os.path.join(folder, name) for folder in folders for name in names)
    return bool(parents) and tables.start.seed in _seeds_in_play(log_files([log, *parents]))


def _exported(asked: Asked, seeds_in_play: frozenset[str], log: History) -> _Exported:
    viewer = None if asked == "all" else asked
    log.discreet = asked != "all"
    tables = Tables(log, viewer)
    is_secret = has_secrets_to_keep(tables.end) or tables.start.seed in seeds_in_play
    if in_play := asked is None and (is_secret or _has_parent_in_play(log, tables)):
        viewer = "public"
    game = as_text(log.name)
    plain = [_game(tables, viewer)], _players(tables), map(astuple, tables.turns), map(astuple, tables.fights)
    rows: list[list[Row]] = [[(game, *map(_cell, row)) for row in table] for table in plain]
    rows.append(list(_events(game, tables, viewer)))
    # A file's name may hold bytes that are no text.
    texts = [_csv(table).encode(errors="backslashreplace") for table in rows]
    return _Exported(texts, list(map(len, rows)), in_play)


def _cell(value: object) -> object:
    if isinstance(value, tuple):
        value = " ".join(value)
    return as_text(value) if isinstance(value, str) else value


def _game(tables: Tables, viewer: Viewer | None) -> Row:
    start, end = tables.start, tables.end
    kinds = Counter(type(placed.event) for placed in tables.events)
    return (
        viewer or "all",
        "real" if end.real else "scenario" if end.is_scenario else "seeded",
        HIDDEN if viewer else start.seed,
        end.ruleset,
        tuple(f"{rule}={typed(value)}" for rule, value in end.options.unlike(end.ruleset).items()),
        translated(end.pack.name, "en"),
        len(end.seats),
        "won" if end.winners else "monsters" if end.over else "unfinished",
        end.winners,
        len(tables.turns),
        len(tables.fights),
        tables.deaths.total(),
        kinds[ev.Acted],
        len(tables.events),
        kinds[ev.Undone],
        tables.branched and tables.branched.parent,
    )


def _players(tables: Tables) -> Iterator[Row]:
    end = tables.end
    for position, (player, name) in enumerate(zip(end.players, end.names, strict=True), 1):
        seat = player.seat
        yield (
            seat,
            name,
            position,
            end.won(seat),
            player.level,
            player.health,
            player.gold,
            tables.deaths[seat],
        )


def _events(game: str, tables: Tables, viewer: Viewer | None) -> Iterator[Row]:
    end, encode = tables.end, msgspec.json.Encoder().encode

    @cache
    def printed(thing: str | None) -> str | None:
        return thing and as_text(end.pack.original(thing))

    for event, turn, fight, fighter in tables.events:
        event = view_event(event, viewer) if viewer else event
        details = event_fields(event)
        kind, seq, rule = details.pop("type"), details.pop("seq"), details.pop("rule", None)
        details.pop("size", None)
        cause = details.pop("cause", {})
        fields = details.get("action", details)
        named, who = seats_in(event), fields.get("who")
        seat = fighter if type(event) in _OF_THE_FIGHTER else fields.get("seat", who)
        seats = [other for other in end.seats if other in named or other == seat]
        if seat not in end.seats:
            seat = seats[0] if len(seats) == 1 else None
        # There it is only what a twin is a copy of.
        card = None if type(event) in (ev.MonsterAppeared, ev.RoomExplored) else printed(fields.get("card"))
        cards = fields.get("cards")
        yield (
            game,
            seq,
            turn,
            fight,
            kind,
            rule,
            fields.get("verb"),
            seat,
            " ".join(seats),
            card,
            as_text(" ".join(cards)) if cards else card,
            printed(fields.get("monster", None if who in end.seats else who)),
            printed(fields.get("room")),
            cause.get("seq"),
            printed(cause.get("source")),
            fields.get("by" if type(event) in _CHANGES else "n", 0),
            tables.is_shared(seq),
            _json_cell(encode(details).decode()),
        )


def _json_cell(text: str) -> str:
    """It begins with a brace, so only a semicolon can start a formula. An escape keeps it the same JSON."""
    return text.replace(";", "\\u003b")
