"""Bounds on input, far above real use. They may rise but never fall: stored data must keep opening."""

from typing import Final

LINE_BYTES: Final = 16 * 2**20
LOG_BYTES: Final = 1024 * 2**20
TOML_BYTES: Final = 4 * 2**20
NESTING: Final = 32
CARDS: Final = 20_000
"""Cards and rooms in a pack, counting copies."""
COUNT: Final = 100
"""Copies of a card, dice for one roller, and cards that one effect or monster gives."""
NUMBER: Final = 1_000_000_000
COORDINATE: Final = 10_000
ID_LENGTH: Final = 64
SCRIPT_LINES: Final = 100_000
GROUP_EVENTS: Final = 10_000
LOOP_LAPS: Final = 100
"""Firings of one card in a turn, entries to one room in a chain, and lost rounds that cost nothing."""
LOOP_FIGHTS: Final = 120
"""In one turn. It is above LOOP_LAPS, so that a card which keeps bringing fights is stopped by name first."""
LOOP_DEPTH: Final = 12
"""Times that a room or trigger may be set off again before it has finished."""
LOOP_STEPS: Final = 200
"""Effects that may wait their turn while a card repeats."""
LOOP_EVENTS: Final = 1_000
"""Events in a chain of rooms that move munchkins on."""
WAYS: Final = 20_000
"""Times that a scenario's lines are tried, where chance is open."""
COSTS: Final = 8
ACTION_LENGTH: Final = 100_000
"""Characters in one typed action, path or condition."""

STEP_EVENTS: Final = 1_000_000
"""In a log that is held whole, with the state after each."""
COMPARISONS: Final = 10_000
"""In a condition of `find`, with `any` and `every` written out for each seat."""

SOLVE_WORK: Final = 600_000
"""To find the best play. Deciding one way of one action counts 10, and weighing a position 1."""
SOLVE_MORE_WORK: Final = 40_000
"""For the chances after the other first actions."""
SOLVE_SECOND_WORK: Final = 200_000
"""To find the best play without the cards that summon. The other first actions have a like share."""
EFFORT: Final = 100
"""Times that work. A search keeps every position, so this bounds its memory."""
