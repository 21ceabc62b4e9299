"""Rule fight.strength: what each munchkin and monster brings to a fight, as named terms."""

from mqcore.model import limits
from mqcore.model.breakdown import Strength, Term
from mqcore.model.state import Monster, State
from mqcore.rules.modifiers import modifier_terms, modifier_total

Side = tuple[Strength, ...]


def munchkin_strength(state: State, seat: str) -> Strength:
    """Without dice."""
    player = state.player(seat)
    terms = (Term("level", player.level), *modifier_terms(state, player, "bonus"), *_boosts(state, seat))
    return Strength(seat, terms)


def monster_strength(state: State, monster: Monster) -> Strength:
    """Without dice. The level with its enhancers is at least 1."""
    level = state.options.boss_level if monster.boss else state.pack.monster[monster.id].level
    terms = [Term("level", level)]
    for enhancer in monster.enhancers:
        terms.append(Term("enhancer", enhancer.n, enhancer.source))
        level += enhancer.n
    if level < 1:
        terms.append(Term("minimum", 1 - level))
    return Strength(monster.id, (*terms, *_boosts(state, monster.id)))


def _boosts(state: State, who: str) -> list[Term]:
    if not (state.fight and state.fight.boosts):
        return []
    return [Term("boost", boost.n, boost.source) for boost in state.fight.boosts if boost.who == who]


def dice_due(state: State, who: str) -> int:
    """How many dice this munchkin or monster would roll in the fight, or in one where they stand."""
    if monster := state.monster(who):
        dice = state.pack.monster[who].dice + state.pack.room[monster.at].monster_dice
    elif state.options.help_dice == "one" and state.fight and who != state.fight.fighter:
        dice = 0
    else:
        dice = 1 + modifier_total(state, state.player(who), "dice")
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


def fighting_monsters(state: State) -> list[Monster]:
    """In joining order."""
    return [
        monster for each in (state.fight.monsters if state.fight else ()) if (monster := state.monster(each))
    ]


def beats(munchkin_total: int, monster_total: int) -> bool:
    """Rule fight.compare: a tie goes to the monsters."""
    return munchkin_total > monster_total
