"""What the page shows of a fight: both sides term by term, and the odds."""

from fractions import Fraction
from typing import Final

from mqcore.languages import Lang
from mqcore.model.breakdown import Strength
from mqcore.model.events import RoundResolved
from mqcore.model.state import State
from mqcore.rules.odds import winning_chance
from mqcore.rules.strength import Side, dice_due, side_total, sides
from mqcore.text.breakdown import term_name
from mqcore.text.names import mention
from mqcore.text.narrator import sentence
from mqcore.text.phrases import phrase
from mqweb.replay.pool import Id

_PER_MILLE: Final = 1000


def fight_frame(state: State, lang: Lang) -> object:
    """The fight as it stands, or None."""
    if (fight := state.fight) is None:
        return None
    munchkins, monsters = sides(state)
    to_roll = fight.throws is None and not fight.must_flee and bool(munchkins and monsters)
    return {
        "title": _title(fight.room, fight.round, state, lang),
        "room": Id(fight.room),
        "munchkins": _side(munchkins, state, lang, to_roll=to_roll),
        "monsters": _side(monsters, state, lang, to_roll=to_roll),
        "chance": _per_mille(winning_chance(state)) if to_roll else None,
    }


def round_frame(event: RoundResolved, before: State, state: State, lang: Lang) -> object:
    """A round as it was resolved, with the dice that the state no longer holds."""
    return before.fight and {
        "title": _title(before.fight.room, before.fight.round, state, lang),
        "munchkins": _side(event.munchkins, state, lang),
        "monsters": _side(event.monsters, state, lang),
        "won": event.won,
        "verdict": sentence(event, state, lang),
    }


def terms_frame(strength: Strength, state: State, lang: Lang) -> object:
    """Every term but the dice."""
    return [
        {
            "name": term_name(term, state, lang, strength.who),
            "n": term.n,
            "source": term.source and Id(term.source),
        }
        for term in strength.terms
        if term.kind != "die"
    ]


def _title(room: str, number: int, state: State, lang: Lang) -> str:
    return phrase(lang, "sheet.fight", room=mention(room, state, lang), round=number)


def _side(side: Side, state: State, lang: Lang, *, to_roll: bool = False) -> object:
    members = [
        {
            "who": Id(strength.who),
            "terms": terms_frame(strength, state, lang),
            "dice": [term.n for term in strength.terms if term.kind == "die"],
            "due": dice_due(state, strength.who) if to_roll else 0,
            "total": strength.total,
        }
        for strength in side
    ]
    return {"members": members, "total": side_total(side)}


def _per_mille(chance: Fraction) -> int:
    """Rounded, but never to a certainty that it is not."""
    rounded = round(chance * _PER_MILLE)
    return rounded if chance in (0, 1) else min(max(rounded, 1), _PER_MILLE - 1)
