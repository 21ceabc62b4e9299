"""`mq serve` on loopback: how long an action takes to reach 4 seats and 50 onlookers."""

import asyncio
import json
import os
import shutil
import subprocess
from itertools import count
from pathlib import Path
from statistics import quantiles
from time import perf_counter
from typing import Any, Final
from urllib.parse import urlsplit

from benchmarks.fixtures import Fixtures
from benchmarks.measuring import Pair, Row, Side
from benchmarks.processes import MQ
from mqcore.game.game import Game
from mqcore.model.actions import Action
from mqcore.model.events import Acted
from mqcore.notation.actions import format_action

ONLOOKERS: Final = 50
ACTIONS: Final = 100
SHORT, LONG = 400, 40_000
LIMIT_MS: Final = 100
PAUSE_SECONDS: Final = 0.02


class _Connection:
    """Plain sockets, because a client library would take more of the machine than the server does."""

    async def open(self, url: str, token: str) -> "_Connection":
        self._place, self._token = urlsplit(url), token
        self._reader, self._writer = await asyncio.open_connection(
            self._place.hostname, self._place.port, limit=2**22
        )
        return self

    def send(self, method: str, path: str, body: str = "") -> None:
        head = (
            f"{method} {path} HTTP/1.1\r\nHost: {self._place.netloc}\r\nAuthorization: Bearer {self._token}"
        )
        self._writer.write(f"{head}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())

    async def reply(self) -> None:
        head = await self._reader.readuntil(b"\r\n\r\n")
        body = await self._reader.readexactly(int(head.partition(b"content-length: ")[2].split()[0]))
        if not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"the table answered {head + body!r}")

    async def hear(self, seq: int) -> None:
        """Until the whole update that brings this event has come."""
        await self._reader.readuntil(f"id: {seq}\n".encode())
        await self._reader.readuntil(b"\n\n")

    def close(self) -> None:
        self._writer.close()


async def _delays(ready: dict[str, Any], start: int, script: list[Acted]) -> list[float]:
    url, tokens = ready["url"], {seat: each["token"] for seat, each in ready["seats"].items()}
    hands = {seat: await _Connection().open(url, token) for seat, token in tokens.items()}
    for hand in hands.values():
        hand.send("POST", "/page/asking", '{"when": "never"}')
        await hand.reply()
    watching = [*tokens.values(), *[ready["watch"].partition("#")[2]] * ONLOOKERS]
    pages = [await _Connection().open(url, token) for token in watching]
    for page in pages:
        page.send("GET", "/page/updates")
    await asyncio.gather(*(page.hear(start) for page in pages))
    delays = []
    for event in script:
        await asyncio.sleep(PAUSE_SECONDS)
        hand, sent = hands[event.action.seat], perf_counter()
        hand.send(
            "POST", "/api/act", json.dumps({"action": format_action(event.action), "seq": event.seq - 1})
        )
        await asyncio.gather(hand.reply(), *(page.hear(event.seq + event.size - 1) for page in pages))
        delays.append((perf_counter() - sent) * 1000)
    for each in (*hands.values(), *pages):
        each.close()
    return delays


def _side(game: Game, actions: list[Action], log: Path) -> Side:
    """Each of the actions is sent by its seat."""
    game.save(log, force=True)
    start = game.state.seq
    script = [event for event in game.copy().do(*actions) if isinstance(event, Acted)]

    def side() -> float:
        served = shutil.copy(log, log.with_suffix(".served"))
        with subprocess.Popen(
            [MQ, "serve", served, "--port", "0", "--json"],
            stdout=subprocess.PIPE,
            env=os.environ | {"XDG_STATE_HOME": str(log.parent)},
        ) as server:
            try:
                assert server.stdout
                delays = asyncio.run(_delays(json.loads(server.stdout.readline()), start, script))
            finally:
                server.terminate()
        return quantiles(delays, n=20)[-1]

    return side


def _played_to(events: int) -> Game:
    """Against a Boss that cannot be beaten."""
    for seed in count():
        game = Game.new(players=4, seed=seed, pack="deep", settings=["boss.level=1000"])
        while not game.state.over and game.state.seq < events:
            game.auto(turns=1)
        if not game.copy().auto(turns=40).over:
            return game
    raise AssertionError


def _next_actions(game: Game) -> list[Action]:
    future = game.copy()
    future.auto(turns=40)
    return [event.action for event in future.since(game.state.seq) if isinstance(event, Acted)][:ACTIONS]


def _late(fixtures: Fixtures) -> Pair:
    game = _played_to(LONG)
    return _side(game, _next_actions(game), fixtures.folder / "live-late.jsonl"), lambda: LIMIT_MS


def _length(fixtures: Fixtures) -> Pair:
    """One position and the same actions, so that only the log's length differs."""
    short = _played_to(SHORT)
    long, actions = short.copy(), _next_actions(short)
    off = next(move for move in short.moves() if " unequip " in move)
    while long.state.seq < LONG:
        long.do(off, off.replace(" unequip ", " equip "))
    return _side(long, actions, fixtures.folder / "live-long.jsonl"), _side(
        short, actions, fixtures.folder / "live-short.jsonl"
    )


_DELAY: Final = f"from an action to the last of 4 seats and {ONLOOKERS} onlookers, 95th percentile"

ROWS: Final = (
    Row(
        "live-delay",
        f"{_DELAY}, in a full dungeon at event {LONG:,}",
        "the limit",
        "ms",
        _late,
        rounds=5,
    ),
    Row(
        "live-length",
        f"{_DELAY}, at event {LONG:,}",
        f"the same actions at event {SHORT}",
        "ms",
        _length,
        rounds=5,
    ),
)
