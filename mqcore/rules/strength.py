"""Rule fight.strength: what each munchkin and monster brings to a fight, as named terms."""

from collections import Counter
from typing import ClassVar

from msgspec.structs import replace

from mqcore.model import limits
from mqcore.model.breakdown import Strength, Term
from mqcore.model.cards import MonsterConditional
from mqcore.model.state import FightBoost, Monster, Player, State
from mqcore.rules.applicable import PathWithTags, banned_by, fighting_monsters, option_and_source
from mqcore.rules.modifiers import as_condition, modifier_terms, modifier_total, times_met
from mqcore.rules.paths import Derived, Path

Side = tuple[Strength, ...]
_OF_THE_MONSTER = ("bonus", "dice", "levels", "treasures")


def munchkin_strength(state: State, seat: str) -> Strength:
    """Without dice."""
    player = state.player(seat)
    terms = [Term("level", player.level), *modifier_terms(state, player, "bonus")]
    if (
        state.pack.changing
        or state.pack.banning
        or state.options.fight_items is not True
        or not state.options.fight_levels
    ):
        terms += _ignored(state, player, terms)
    return _boosted(state, seat, terms)


def _ignored(state: State, player: Player, terms: list[Term]) -> list[Term]:
    """fight.levels, fight.items and bans. What they take back is a term, so that the sum says why."""
    levels, by = option_and_source(state, player, "fight_levels")
    ignored = [] if levels else [Term("ignored", -player.level, by, "fight.levels")]
    counting, by = option_and_source(state, player, "fight_items")
    worn = [
        (state.pack.item[term.source], term.n)
        for term in terms
        if term.source and term.source in state.pack.item
    ]
    n = sum([n for item, n in worn if counting not in (True, item.slot)])
    ignored += [Term("ignored", -n, by, "fight.items")] if n else []
    if state.pack.banning:
        left = [
            term
            for term in terms
            if counting in (True, getattr(state.pack.item.get(term.source or ""), "slot", counting))
        ]
        banned = Counter[str | None]()
        for term in left + [Term("boost", boost.n, boost.source) for boost in _boosts(state, player.seat)]:
            banned[banned_by(state, player, "bonus", term.source or "")] += max(0, term.n)
        ignored += [Term("ignored", -n, by, "cards.bans") for by, n in banned.items() if by and n]
    return ignored


def _bonus(state: State, player: Player) -> int:
    terms = munchkin_strength(state, player.seat).terms
    return sum([term.n for term in terms if term.kind != "level" and term.condition != "fight.levels"])


class PathWithBonus(Path, frozen=True):
    """As a monster's conditions read it."""

    reader = "monster"
    derived: ClassVar[Derived] = {**PathWithTags.derived, ("seat", "bonus"): _bonus}


def monster_strength(state: State, monster: Monster) -> Strength:
    """Without dice. The level with its enhancers is at least 1."""
    card = state.pack.monster[monster.id]
    level = state.options.boss_level if monster.boss else card.level
    terms = [Term("level", level)]
    for enhancer in monster.enhancers:
        if enhancer.n or not (enhancer.dice or enhancer.levels):
            terms.append(Term("enhancer", enhancer.n, enhancer.source))
        level += enhancer.n
    if level < 1:
        terms.append(Term("minimum", 1 - level))
    for entry in card.conditional and met_entries(state, monster.id):
        if entry.bonus:
            terms.append(Term("monster", entry.bonus, monster.id, as_condition(entry)))
    return _boosted(state, monster.id, terms)


def met_entries(state: State, monster: str) -> list[MonsterConditional]:
    """The entries of the monster's `conditional` that a munchkin in its fight meets, times their `per`."""
    if state.fight is None or monster not in state.fight.monsters:
        return []
    met = []
    for entry in state.pack.monster[monster].conditional:
        favour = -(entry.bonus or entry.dice) or entry.levels or entry.treasures
        players = map(state.player, state.fight.munchkins)
        times = max(
            [times_met(state, each, entry, monster, favour, PathWithBonus, monster) for each in players],
            default=0,
        )
        if times == 1:
            met.append(entry)
        elif times:
            met.append(replace(entry, **{name: getattr(entry, name) * times for name in _OF_THE_MONSTER}))
    return met


def flee_terms(state: State, player: Player, monster: str) -> tuple[Term, ...]:
    """What adds to the munchkin's flee roll against this monster: their own modifiers, and its."""
    terms, card = modifier_terms(state, player, "flee", monster), state.pack.monster[monster]
    if card.flee:
        terms.append(Term("monster", card.flee, monster))
    for entry in card.conditional:
        if entry.flee and (
            times := times_met(state, player, entry, monster, entry.flee, PathWithBonus, monster)
        ):
            terms.append(Term("monster", entry.flee * times, monster, as_condition(entry)))
    boosts = (*_boosts(state, player.seat), *_boosts(state, monster))
    return (*terms, *[Term("boost", boost.flee, boost.source) for boost in boosts if boost.flee])


def _boosts(state: State, who: str) -> list[FightBoost]:
    return [boost for boost in state.fight.boosts if boost.who == who] if state.fight else []


def _boosted(state: State, who: str, terms: list[Term]) -> Strength:
    """What a `set` adds has no source, and does not count again: it is what brings the sum to its value."""
    if not (state.fight and state.fight.boosts):
        return Strength(who, tuple(terms))
    boosts = _boosts(state, who)
    whole = sum([term.n for term in terms]) + sum([boost.n for boost in boosts if boost.source])
    terms += [
        Term("boost", each.n, each.source)
        for each in boosts
        if each.n or (each.dice, each.flee, each.times) == (0, 0, 1)
    ]
    terms += [Term("again", whole * (each.times - 1), each.source) for each in boosts if each.times > 1]
    return Strength(who, tuple(terms))


def dice_due(state: State, who: str) -> int:
    """How many dice this munchkin or monster would roll in the fight, or in one where they stand."""
    if monster := state.monster(who):
        dice = state.pack.monster[who].dice + state.pack.room[monster.at].monster_dice
        for entry in state.pack.monster[who].conditional and met_entries(state, who):
            dice += entry.dice
        for enhancer in monster.enhancers:
            dice += enhancer.dice
    elif state.options.help_dice == "one" and state.fight and who != state.fight.fighter:
        return 0
    else:
        dice = 1 + modifier_total(state, state.player(who), "dice")
    if state.fight and state.fight.boosts:
        dice += sum([boost.dice for boost in _boosts(state, who)])
    return min(dice, limits.COUNT) if dice > 0 else 0


def sides(state: State) -> tuple[Side, Side]:
    """The fight's munchkins and monsters, in joining order, with the dice while they lie rolled."""
    fight = state.fight
    if fight is None:
        return (), ()
    dice = {throw.who: tuple([Term("die", die) for die in throw.dice]) for throw in fight.throws or ()}
    munchkins = [munchkin_strength(state, seat) for seat in fight.munchkins]
    monsters = [monster_strength(state, monster) for monster in fighting_monsters(state)]
    return (
        tuple([Strength(each.who, each.terms + dice.get(each.who, ())) for each in munchkins]),
        tuple([Strength(each.who, each.terms + dice.get(each.who, ())) for each in monsters]),
    )


def side_total(side: Side) -> int:
    return sum([term.n for strength in side for term in strength.terms])


def lead(state: State) -> int:
    """The munchkins' total less the monsters'."""
    munchkins, monsters = sides(state)
    return side_total(munchkins) - side_total(monsters)


def beats(munchkin_total: int, monster_total: int) -> bool:
    """Rule fight.compare: a tie goes to the monsters."""
    return munchkin_total > monster_total


def ties_win(state: State) -> tuple[bool, str | None]:
    """Option fight.compare, which need hold for only one munchkin in the fight; and the card that says so."""
    for seat in state.fight.munchkins if state.fight else ():
        value, source = option_and_source(state, state.player(seat), "fight_compare")
        if value == "at-least":
            return True, source
    return False, None
