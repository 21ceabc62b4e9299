"""Random valid packs and options."""

from hypothesis import strategies as st

from mqcore.model import effects
from mqcore.model.cards import Ability, Arrows, Conditional, Deal, Item, MonsterCard, RoomCard
from mqcore.model.options import Options
from mqcore.model.pack import LinkWeights, Pack
from mqcore.model.words import COLOURS, DIRECTIONS

small, signed = st.integers(0, 3), st.integers(-3, 3)
who = st.sampled_from(["target", "target", "target", "self", "all"])
when = st.sampled_from(["any", "any", "any", "own-turn", "fight", "no-fight", "before-roll", "after-roll"])
losable = st.sampled_from(["head", "body", "feet", "weapon", "accessory", "item", "race", "class", "curse"])
plain = (
    effects.Kill,
    effects.SetDie,
    effects.Summon,
    effects.Banish,
    effects.Escape,
    effects.Move,
    effects.Slay,
)
effect = st.one_of(
    *(st.builds(kind, who=who) for kind in plain),
    *(st.builds(kind, n=small, who=who) for kind in (effects.Hurt, effects.Heal, effects.Forfeit)),
    *(st.builds(kind, n=signed, who=who) for kind in (effects.Levels, effects.Gold, effects.Boost)),
    st.builds(effects.Draw, deck=st.sampled_from(["ability", "treasure"]), n=small, who=who),
    st.builds(effects.Lose, what=losable, who=who),
    st.builds(effects.Enhance, n=signed, treasures=signed, who=who),
)


def tuples_of(element, most):
    return st.lists(element, max_size=most).map(tuple)


some_effects = tuples_of(effect, 3)
# A room that moves whoever enters it can make an endless chain, which has a test of its own.
entry_effects = tuples_of(effect.filter(lambda each: not isinstance(each, effects.Move)), 2)
numbers = st.dictionaries(
    st.sampled_from(["bonus", "dice", "moves", "health", "search", "flee", "extra_hands"]), signed, max_size=2
)
conditional = st.builds(
    lambda level, numbers: Conditional(min_level=level, **numbers), st.integers(1, 10), numbers
)


@st.composite
def modified(draw, build, **fields):
    drawn = {
        name: draw(value) if isinstance(value, st.SearchStrategy) else value for name, value in fields.items()
    }
    return build(conditional=draw(tuples_of(conditional, 1)), **draw(numbers), **drawn)


def room(name):
    arrows = st.builds(Arrows, **dict.fromkeys(COLOURS, st.sampled_from([None, *DIRECTIONS])))
    deal = st.builds(Deal, id=st.just("offer"), price=st.sampled_from([0, 100]), effects=some_effects)
    return modified(
        RoomCard,
        id=name,
        arrows=arrows,
        monster_dice=signed,
        buys_items=st.booleans(),
        deals=tuples_of(deal, 1),
        enter=entry_effects,
    )


def monster(name):
    return st.builds(
        MonsterCard,
        id=st.just(name),
        level=st.integers(1, 8),
        levels=small,
        treasures=small,
        dice=small,
        speed=st.sampled_from(["normal", "fast", "slow"]),
        bad=some_effects,
    )


def item(name):
    slot = st.sampled_from(["hand", "two-hands", "head", "body", "feet", "accessory"])
    common = {
        "copies": st.integers(1, 4),
        "value": st.sampled_from([0, 600]),
        "only": st.sampled_from([None, "elf"]),
    }
    return modified(Item, id=name, slot=slot, big=st.booleans(), **common) | st.builds(
        Item, id=st.just(name), effects=some_effects, once=st.booleans(), when=when, **common
    )


def ability(name):
    common = {"id": name, "copies": st.integers(1, 4), "effects": some_effects, "when": when}
    return st.one_of(
        modified(Ability, kind=st.sampled_from(["race", "curse", "special"]), **common),
        modified(Ability, kind="class", power=some_effects, power_uses=st.integers(1, 2), **common),
        st.builds(Ability, kind=st.just("special"), **common | {"id": st.just(name)}),
    )


@st.composite
def packs(draw):
    def some(kind, most):
        return tuple(draw(kind(f"{kind.__name__}-{n}")) for n in range(draw(st.integers(0, most))))

    return Pack(
        rooms=some(room, 5),
        monsters=some(monster, 5),
        items=some(item, 6),
        abilities=(*some(ability, 6), Ability(id="elf", kind="race")),
        links=LinkWeights(draw(st.integers(1, 4)), *(draw(st.integers(0, 1)) for _ in range(4))),
    )


options = st.builds(
    Options,
    roam_refill=st.booleans(),
    roam_entrance=st.sampled_from(["stop", "pass"]),
    help_dice=st.sampled_from(["each", "one"]),
    fight_rounds=st.sampled_from(["many", "one"]),
    cards_range=st.sampled_from(["anywhere", "adjacent"]),
    roam_stay=st.sampled_from(["never", "with-owner"]),
    monster_die_card=st.booleans(),
    boss_penalty=small,
    roam_wrap=st.booleans(),
    power_roll=st.sampled_from(["under", "at-most"]),
    help_max=small,
    search_ransacked=st.integers(1, 3),
    boss_level=st.integers(1, 20),
    flee_roll=st.integers(0, 7),
    level_buy=st.sampled_from([1000, 0, 300]),
    turn_charity=st.integers(0, 6),
    setup_level=st.integers(1, 10),
    setup_health=st.integers(1, 5),
    setup_moves=st.sampled_from([3, 6, 1, 0]),
    setup_abilities=st.integers(0, 5),
    setup_treasures=st.integers(0, 5),
)
