"""Ten times the input should cost about ten times as much, or less. Start-up is left out."""

from collections.abc import Callable
from functools import partial
from typing import Final

from benchmarks.fixtures import Fixtures
from benchmarks.measuring import Pair, Row, Side, milliseconds
from benchmarks.processes import mq_here
from mqcore import Game

Work = Callable[[], None]

_PLAYERS: Final = 'title = "Scale"\nrules = "plain"\n[players.red]\n[players.blue]\n'


def _pack(fixtures: Fixtures, size: int) -> Work:
    """Load a pack, play 50 turns with it, and replay them."""
    tables = (
        f'[rooms.room-{n}]\narrows = {{ red = "east" }}\n'
        f'[monsters.monster-{n}]\nlevel = {1 + n % 9}\nbad = [{{ do = "hurt", n = 1 }}]\n'
        f'[items.item-{n}]\nvalue = 100\nslot = "hand"\nbonus = 1\n'
        f'[abilities.curse-{n}]\nkind = "curse"\neffects = [{{ do = "gold", n = -100 }}]\n'
        for n in range(size // 4)
    )
    pack, log = fixtures.write(f"pack-{size}.toml", "".join(tables)), fixtures.folder / "pack.jsonl"

    def work() -> None:
        mq_here("new", log, "--pack", pack, "--seed", 7, "--force")
        mq_here("auto", log, "--turns", 50)
        mq_here("replay", log)

    return work


def _script(fixtures: Fixtures, size: int) -> Work:
    """Judge a script of actions and expectations."""
    lines = "red: end\nexpect game.active == blue\nblue: end\nexpect game.active == red\n" * (size // 4)
    text = f'pack = "none"\n{_PLAYERS}[play]\nscript = """\n{lines}"""\n'
    return partial(mq_here, "judge", fixtures.write(f"script-{size}.toml", text))


def _map(fixtures: Fixtures, size: int) -> Work:
    """Judge a script that sends a monster through every room eleven times, and draw the map."""
    rooms = "".join(
        f'[rooms.room-{n}]\nat = [{x}, {1 + n // 20}]\narrows = {{ red = "{arrow}" }}\n'
        for n in range(size)
        for x, arrow in [_winding(n, size)]
    )
    monster = '[monsters.rat]\nlevel = 1\nat = "room-0"\n'
    lines = "red: end [red]\nblue: end [red]\nset rat.at = room-0\n" * 10
    script = (
        f"red: end [red]\nexpect rat.at == room-{size - 1}\nblue: end [blue]\nset rat.at = room-0\n{lines}"
    )
    text = f'pack = "none"\n{_PLAYERS}{rooms}{monster}[play]\nscript = """\n{script}"""\n'
    scenario, log = fixtures.write(f"map-{size}.toml", text), fixtures.folder / "map.jsonl"

    def work() -> None:
        mq_here("judge", scenario, "--log", log, "--force")
        mq_here("replay", log)

    return work


def _winding(n: int, size: int) -> tuple[int, str]:
    """The column and the arrow of a room on a path that winds north in rows of 20, and then stops."""
    row, step = divmod(n, 20)
    x, arrow = (19 - step, "west") if row % 2 else (step, "east")
    return x, "south" if n == size - 1 else "north" if step == 19 else arrow


def _late_action(fixtures: Fixtures) -> Pair:
    """Copy a game and act, at the same position after a long past and after a short one."""

    def side(events: int) -> Side:
        game = Game.new(seed=7)
        while game.state.seq < events:
            game.do("equip squeaky-shoes", "unequip squeaky-shoes")
        return milliseconds(lambda: [game.copy().do("go north") for _ in range(500)])

    return side(40_000), side(400)


def _row(name: str, make: Callable[[Fixtures, int], Work], size: int, work: str) -> Row:
    def prepare(fixtures: Fixtures) -> Pair:
        return milliseconds(make(fixtures, 10 * size)), milliseconds(make(fixtures, size))

    return Row(name, work.format(10 * size), work.format(size), "ms", prepare, rounds=3)


ROWS: Final = (
    _row("scale-pack", _pack, 600, "new, 50 turns of auto and replay, with a pack of {:,}"),
    _row("scale-script", _script, 600, "judge, with a script of {:,} lines"),
    _row("scale-map", _map, 200, "judge and replay, with a monster that roams {:,} rooms"),
    Row(
        "scale-game",
        "500 times Game.copy and do, at event 40,000",
        "at event 400",
        "ms",
        _late_action,
    ),
)
