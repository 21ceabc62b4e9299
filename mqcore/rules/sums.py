"""Paths that can read the sums too: those of effects, triggers and uses, and those that people type."""

from collections.abc import Iterator, Mapping
from operator import sub
from typing import ClassVar

from mqcore.model.state import Fight, State
from mqcore.model.steps import WonFight
from mqcore.rules.applicable import monster_tags, side_tags, tags_together
from mqcore.rules.conditions import Condition, stored_condition, stored_path
from mqcore.rules.modifiers import moves_left
from mqcore.rules.paths import FIELDS, Derived, Owner, Path
from mqcore.rules.strength import PathWithBonus, monster_strength, munchkin_strength, side_total, sides


class PathWithSums(Path, frozen=True):
    reader = "effect"
    derived: ClassVar[Derived] = {
        **PathWithBonus.derived,
        ("seat", "moves"): moves_left,
        ("seat", "strength"): lambda state, player: munchkin_strength(state, player.seat).total,
        ("monster", "strength"): lambda state, monster: monster_strength(state, monster).total,
        ("fight", "munchkin-total"): lambda state, fight: side_total(sides(state)[0]),
        ("fight", "monster-total"): lambda state, fight: side_total(sides(state)[1]),
        ("fight", "margin"): lambda state, fight: sub(*map(side_total, sides(state))),
    }


def read_condition(text: str) -> Condition:
    return stored_condition(text, PathWithSums)


def read_path(text: str) -> Path:
    return stored_path(text, PathWithSums)


def all_paths(state: State) -> Iterator[Path]:
    """The listed paths of every seat, of what is on the map, of the fight and of the game."""
    subjects: Mapping[Owner, list[str]] = {
        "seat": [*state.seats],
        "monster": [monster.id for monster in state.monsters],
        "room": [room.id for room in state.dungeon.rooms],
        "fight": ["fight"],
        "game": ["game"],
    }
    for owner, fields in FIELDS.items():
        listed = [name for name, field in fields.items() if field.is_listed]
        yield from (PathWithSums(owner, subject, name) for subject in subjects[owner] for name in listed)


def changed_paths(*states: State) -> Iterator[Path]:
    """The listed paths on which the states do not all agree. The order of a list makes no difference."""
    for path in dict.fromkeys(path for state in states for path in all_paths(state)):
        values = (path.read(state) for state in states)
        if len({tuple(sorted(value)) if isinstance(value, tuple) else value for value in values}) > 1:
            yield path


def as_won(state: State, fight: Fight) -> WonFight:
    """One won by a card has had no dice, and no monster is left to count."""
    ours, theirs = fight.totals or (side_total(sides(state)[0]), 0)
    return WonFight(
        fighter=fight.fighter,
        munchkins=fight.munchkins,
        monsters=tuple([monster.id for monster in fight.killed]),
        helpers=len(fight.helpers),
        round=fight.round,
        munchkin_tags=side_tags(state, fight),
        monster_tags=tags_together(monster_tags(state, monster) for monster in fight.killed),
        munchkin_total=ours,
        monster_total=theirs,
    )
