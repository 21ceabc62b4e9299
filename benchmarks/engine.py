"""Reading logs and playing games, within one process."""

import json
from random import Random
from typing import Final

import msgspec

from benchmarks.fixtures import Fixtures
from benchmarks.measuring import Pair, Row, Side, per_second
from mqcore import Game
from mqcore.model.events import StoredEvent
from mqcore.rules.engine.decide import advance
from mqcore.rules.engine.legal import legal_actions
from mqcore.storage.log.reader import Log
from mqcore.storage.packs.load import load_pack
from mqcore.table.table import LAST_TURN


def _folding(fixtures: Fixtures) -> Side:
    """From the files, with every check that any command makes. The other sides start from memory."""
    games = fixtures.games
    return per_second(lambda: sum(Log(game.path).state().seq + 1 for game in games))


def _fold_and_eventsourcing(fixtures: Fixtures) -> Pair:
    from benchmarks.peers import rebuilding_aggregates

    return _folding(fixtures), per_second(rebuilding_aggregates(game.events for game in fixtures.games))


def _fold_and_json(fixtures: Fixtures) -> Pair:
    lines = [line.decode() for game in fixtures.games for line in game.path.read_bytes().splitlines()]

    def parse() -> int:
        for line in lines:
            json.loads(line)
        return len(lines)

    return _folding(fixtures), per_second(parse)


def _msgspec_and_fold(fixtures: Fixtures) -> Pair:
    decoder = msgspec.json.Decoder(StoredEvent)
    logs = [game.path.read_bytes() for game in fixtures.games]
    return per_second(lambda: sum(len(decoder.decode_lines(log)) for log in logs)), _folding(fixtures)


def random_play(games: int) -> int:
    """Play whole games of four, and count the actions. As in Catan, the seat that is waited on acts."""
    actions = 0
    for seed in range(games):
        rng, state = Random(seed), Game.new(players=4, seed=seed).state
        while (seat := state.waiting) and state.turn.number < LAST_TURN:
            state = advance(state, rng.choice(legal_actions(state, seat))).state
            actions += 1
    return actions


def _play_and_catanatron(fixtures: Fixtures) -> Pair:
    from benchmarks.peers import random_catan

    load_pack()
    # Random games last from 4 turns to 1,000, so it takes several to make a fair sample.
    return per_second(lambda: random_play(6)), per_second(lambda: random_catan(40))


ROWS: Final = (
    Row(
        "fold-eventsourcing",
        "Decode and fold real games' logs",
        "eventsourcing rebuilding aggregates from as many small events, in memory (not a game)",
        "events/s",
        _fold_and_eventsourcing,
    ),
    Row(
        "fold-json",
        "Decode and fold real games' logs",
        "json.loads of the same lines, doing nothing else",
        "events/s",
        _fold_and_json,
    ),
    Row(
        "fold-msgspec",
        "msgspec's decoding alone",
        "decoding and folding the same logs",
        "events/s",
        _msgspec_and_fold,
    ),
    Row(
        "random-play",
        "Random play: list, pick, decide, fold",
        "catanatron's random players (another game, Catan)",
        "actions/s",
        _play_and_catanatron,
    ),
)
