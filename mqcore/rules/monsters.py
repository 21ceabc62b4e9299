"""How monsters come and go: appearing, bases, and what a kill brings."""

from mqcore.model import events
from mqcore.model.actions import Given
from mqcore.model.errors import Refusal, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import Monster, State
from mqcore.model.steps import Appear, ChooseBase
from mqcore.model.words import ENTRANCE, Colour, Seat
from mqcore.rules.applicable import option
from mqcore.rules.engine.dice import can_draw, draw_from, roll_colour
from mqcore.rules.engine.play import Play
from mqcore.rules.munchkins import change_gold, draw, gain_levels
from mqcore.rules.presence import arrive, leave_fight, void_dice
from mqcore.rules.strength import met_entries
from mqcore.rules.triggers import schedule_due, shows, trigger_steps


def free_bases(state: State) -> list[Seat]:
    """The seats with a base free (rule monster.limit)."""
    taken = [monster.base for monster in state.monsters]
    return [seat for seat in state.seats if taken.count(seat) < state.options.monster_bases]


def is_barred(state: State, room: str) -> bool:
    """Whether monsters other than the Boss are kept out of the room (roam.entrance and room.safe)."""
    return (room == ENTRANCE and state.options.roam_entrance == "pass") or state.pack.room[room].safe


def check_monster_could_appear(state: State, given: Given) -> Refusal | None:
    if not free_bases(state):
        return refusal(Rule.FIGHT_PROVOKE, "refusal.no-base")
    if not can_draw(state, "monster", given):
        return refusal(Rule.FIGHT_PROVOKE, "refusal.no-monster")
    return None


def appear(play: Play, step: Appear) -> None:
    """The card is drawn first, and then the monster die picks its base."""
    if play.state.pack.room[step.room].safe:
        play.emit(events.NothingHappened, Rule.ROOM_SAFE, "safe")
    elif is_barred(play.state, step.room):
        play.emit(events.NothingHappened, Rule.ROAM_ENTRANCE, "entrance")
    elif not free_bases(play.state):
        play.emit(events.NothingHappened, Rule.MONSTER_LIMIT, "no_base")
    elif not (drawn := draw_from(play, "monster", step.rule)):
        play.emit(events.NothingHappened, Rule.MONSTER_LIMIT, "no_monster")
    else:
        card, given = drawn
        if shows(play, play.state.turn.active, "monster", card, given):
            return
        monster, copy_of = name_on_map(play.state, card)
        with play.because(
            play.emit(events.MonsterAppeared, step.rule, monster, step.room, False, given, copy_of)
        ):
            _announce(play, monster)
            arrive(play, monster)
            _roll_for_base(play, monster)


def _announce(play: Play, monster: str) -> None:
    """The moment `appear`, which is the active player's, and no other monster's."""
    state = play.state
    if (waiting := state.pack.triggered.get("appear")) is not None:
        among = waiting - (state.pack.monster.keys() - {monster})
        play.due += tuple(
            trigger_steps(state, "appear", (state.turn.active,), play.seq, among=among, monsters=(monster,))
        )


def double(play: Play, monster: Monster) -> None:
    """Rule monster.double. It needs a base as any monster does, and no card."""
    state = play.state
    if not free_bases(state):
        play.emit(events.NothingHappened, Rule.MONSTER_LIMIT, "no_base")
        return
    twin = state.pack.free_twin(state.pack.original(monster.id), _names_in_use(state))
    with play.because(play.emit(events.MonsterDoubled, Rule.MONSTER_DOUBLE, monster.id, twin)):
        arrive(play, twin)
        _roll_for_base(play, twin)


def name_on_map(state: State, card: str) -> tuple[str, str | None]:
    """Rule monster.copies: the ID that a drawn monster or room goes by, and the card if that is another."""
    if not (card in state.dungeon.room or state.monster(card)):
        return card, None
    return state.pack.free_twin(card, _names_in_use(state)), card


def _names_in_use(state: State) -> list[str]:
    """One that has died in this fight has its triggers still to come."""
    monsters = state.monsters + (state.fight.killed if state.fight else ())
    return [*state.dungeon.room, *(monster.id for monster in monsters)]


def _roll_for_base(play: Play, monster: str) -> None:
    colour, rolled = roll_monster_die(play, Rule.MONSTER_BASE)
    with play.because(rolled):
        for base in free_bases(play.state):
            if base == colour:
                play.emit(events.BaseTaken, Rule.MONSTER_BASE, monster, base)
                return
        schedule_due(play)  # It has its base before any trigger can touch it.
        play.then(ChooseBase(Rule.MONSTER_BASE, play.cause, monster))


def choose_base(play: Play, step: ChooseBase) -> None:
    if base := play.choose(play.state.turn.active, "base", free_bases(play.state)):
        play.emit(events.BaseTaken, step.rule, step.monster, base)


def roll_monster_die(play: Play, rule: Rule) -> tuple[Colour, int]:
    """The colour, and the `seq` of its event."""
    colour, given = roll_colour(play, rule)
    rolled = play.emit(events.MonsterDieRolled, rule, colour, given)
    if play.options.monster_die_card and colour in play.state.seats:
        with play.because(rolled):
            draw(play, play.state.player(colour).seat, "ability", Rule.MONSTER_DIE_CARD)
    return colour, rolled


def rewards(state: State, monster: Monster) -> tuple[int, int]:
    """The levels and treasures that the monster is worth, as things stand."""
    card = state.pack.monster[monster.id]
    levels, treasures, least = card.levels, card.treasures, 0
    for entry in card.conditional and met_entries(state, monster.id):
        levels, treasures = levels + entry.levels, treasures + entry.treasures
    for enhancer in monster.enhancers:
        levels, treasures = levels + enhancer.levels, treasures + enhancer.treasures
        least = max(least, enhancer.min_treasures)
    return max(0, levels), max(least, treasures)


def kill(play: Play, monsters: list[Monster], rule: Rule) -> None:
    """They die together, so the rewards of one do not change what another is worth."""
    for monster, worth in [(monster, rewards(play.state, monster)) for monster in monsters]:
        _reward(play, monster, *worth, rule)


def _reward(play: Play, monster: Monster, levels: int, treasures: int, rule: Rule) -> None:
    """Rule fight.reward: levels to the fighter, and treasure to the first munchkin still in the fight."""
    fight, before = play.fight, play.state
    with play.because(play.emit(events.MonsterKilled, rule, monster.id, levels, treasures), monster.id):
        void_dice(play)
        for seat in fight.munchkins:
            if seat == fight.fighter:
                gain_levels(play, seat, levels, Rule.FIGHT_REWARD, by_kill=True)
            elif levels >= play.options.help_worth:
                n = option(before, before.player(seat), "help_levels")
                gain_levels(play, seat, n, Rule.HELP_LEVELS, by_kill=True)
        if fight.fighter in fight.munchkins:
            draw(play, fight.fighter, "treasure", Rule.FIGHT_REWARD, treasures, loot=True)
        else:
            draw(play, fight.munchkins[0], "treasure", Rule.HELP_ALONE, treasures)
        settle_fine(play, monster, fight.munchkins)


def settle_fine(play: Play, monster: Monster, killers: tuple[Seat, ...]) -> None:
    """The base's owner pays for a dead monster, unless they helped to kill it."""
    if monster.base is None:
        return
    if monster.base in killers:
        change_gold(play, monster.base, -play.options.monster_own_fine, Rule.MONSTER_OWN_FINE)
        draw(play, monster.base, "ability", Rule.MONSTER_FINE, play.options.monster_own_cards)
    else:
        fine = option(play.state, play.state.player(monster.base), "monster_fine")
        change_gold(play, monster.base, -fine, Rule.MONSTER_FINE)


def discard_monster(play: Play, monster: str, rule: Rule) -> None:
    """A monster that leaves alive gives nothing."""
    was_fighting = play.state.fight is not None and monster in play.state.fight.monsters
    with play.because(play.emit(events.MonsterDiscarded, rule, monster)):
        if was_fighting:
            void_dice(play)


def move_monster(play: Play, monster: str, room: str, rule: Rule) -> None:
    leave_fight(play, monster, rule)
    with play.because(play.emit(events.MonsterMoved, rule, monster, room)):
        arrive(play, monster)
