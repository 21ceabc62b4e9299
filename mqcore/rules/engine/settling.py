"""Carries a group on until the game next waits: its steps, and the checks that no action makes by itself."""

from collections.abc import Callable, Mapping
from typing import Any, Final

from msgspec.structs import replace

from mqcore.model import events, limits, steps
from mqcore.model.actions import Choose, End
from mqcore.model.choices import Charity, Pick
from mqcore.model.effects import Picking
from mqcore.model.errors import Refusal, lacking, refusal
from mqcore.model.events import Head
from mqcore.model.pack import Pack
from mqcore.model.rule import Rule
from mqcore.model.state import Player, State
from mqcore.model.steps import Cause
from mqcore.model.words import HIDDEN
from mqcore.reducers.evolve import evolve
from mqcore.rules import (
    answering,
    attaching,
    boss,
    death,
    equipment,
    fighting,
    fleeing,
    identity,
    loops,
    monster_turn,
    monsters,
    powers,
    searching,
    sharing,
    triggers,
    turns,
)
from mqcore.rules.answers import suits
from mqcore.rules.applicable import may_use
from mqcore.rules.effects import applying, chains, targets
from mqcore.rules.effects.picking import qualifies
from mqcore.rules.engine.chance import SEED, Chance
from mqcore.rules.engine.dice import known
from mqcore.rules.engine.play import Decision, Play, open_play, within_limits
from mqcore.rules.modifiers import free_hands
from mqcore.rules.munchkins import limit_health
from mqcore.rules.presence import attackers, join_fight_here, would_join
from mqcore.rules.unknown import stand_in, which_unknown

STEPS: Final[Mapping[type[steps.BaseStep], Callable[[Play, Any], None]]] = {
    steps.Apply: applying.apply,
    steps.ApplyToEach: chains.apply_to_each,
    steps.Otherwise: chains.otherwise,
    steps.Fire: triggers.fire,
    steps.PutAway: triggers.put_away,
    steps.Befall: answering.befall,
    steps.Shed: identity.shed,
    steps.OpenSharing: sharing.open_sharing,
    steps.CheckDeaths: death.check_deaths,
    steps.Appear: monsters.appear,
    steps.ChooseBase: monsters.choose_base,
    steps.FreeHand: equipment.free_hand,
    steps.RunAway: fleeing.run_away,
    steps.Refill: monster_turn.refill,
    steps.Roam: monster_turn.roam,
    steps.Flight: fleeing.flight,
    steps.SearchRoom: searching.search_room,
    steps.TryPower: powers.try_power,
    steps.LayOut: equipment.lay_out,
    steps.AimAtMonster: targets.aim_at_monster,
}


def decide_group(
    state: State | None, head: Head, begin: Callable[[Play], None] | None = None, chance: Chance = SEED
) -> Decision:
    """A group that no seat makes: the head with its size filled in, what `begin` does, and what follows."""

    def attempt(after: State, head: Head, chance: Chance, patience: int) -> Decision:
        play = open_play(after, head.seq, chance, patience)
        if begin:
            begin(play)
        settle(play)
        return play.finish(replace(head, size=1 + len(play.events)))

    return within_limits(attempt, evolve(state, head), head, chance)


def settle(play: Play, before: tuple[Player, ...] = ()) -> None:
    """`before` holds players as the last settled state had them: one who is unchanged needs no checking."""
    head, agenda, is_steady = play.cause, play.agenda, play.state.pack.has_steady_limits
    if type(play.state.choice) is Charity:
        turns.close_charity_if_done(play)
    while (state := play.state).choice is None and state.winners is None:
        if not is_steady and state.pack.lifts and _came_loose(play):
            continue
        if play.due:
            triggers.schedule_due(play)
        if agenda:
            if play.seq > play.patience and loops.end_every_chain(play):
                continue
            play.step = step = agenda.pop(0)
            play.cause = step.cause
            STEPS[type(step)](play, step)
            play.answer = None
            continue
        play.cause = head
        if (state.players is not before or not is_steady) and _outgrown(play, before if is_steady else ()):
            continue
        before = play.state.players
        fight = state.fight
        if not (_joined(play) if fight and fight.munchkins and fight.monsters else _moved_on(play)):
            return


def _came_loose(play: Play) -> bool:
    return any(attaching.detach(play, player.seat) for player in play.state.players if player.attached)


def _joined(play: Play) -> bool:
    """Let in a monster that has stopped ignoring the munchkins. True if one has."""
    if "monster_ignores" in play.state.pack.changing or play.head == play.seq:
        for monster in play.state.monsters:
            if would_join(play.state, monster):
                join_fight_here(play, monster.id)
                return True
    return False


def _outgrown(play: Play, before: tuple[Player, ...]) -> bool:
    """Bring Health, weapons, races and classes within limits that have fallen. True if more may follow."""
    state = play.state
    for index, player in enumerate(state.players):
        if before and ((was := before[index]) is player or _has_same_limits(state.pack, was, player)):
            continue
        # A condition may read Health, so a fall in it can lower another limit.
        if limit_health(play, player) < player.health and not state.pack.has_steady_limits:
            return True
        # Unless a card changes an option, the slots and the races and classes are as many as they were.
        only_hands = before and not state.pack.changing
        if free_hands(state, player) < 0 if only_hands else equipment.overfull(state, player):
            play.then(steps.FreeHand(Rule.CARDS_SLOTS, play.cause, player.seat))
            return True
        if not only_hands and (kind := identity.too_many(state, player)):
            play.then(steps.Shed(identity.LIMITS[kind], play.cause, player.seat, kind))
            return True
    return False


def _has_same_limits(pack: Pack, was: Player, player: Player) -> bool:
    """In a pack whose limits are steady."""
    if was.table is not player.table or was.level != player.level:
        return False
    return was.at == player.at or pack.limiting.isdisjoint((was.at, player.at))


def _moved_on(play: Play) -> bool:
    """End the fight, or go on to the monster turn, or start what is due. True if there is more to settle."""
    fight = play.state.fight
    if fight:
        play.cause = _latest(play, events.RoundResolved, events.FightLeft, events.MonsterDiscarded)
        fighting.end_fight(play)
    elif play.state.turn.ended:
        if play.chance.ends_with_turn:
            return False
        play.cause = _latest(play, events.TurnEnded)
        monster_turn.begin(play)
    else:
        return _start_what_is_due(play)
    return True


def _start_what_is_due(play: Play) -> bool:
    """The two checks that run whenever the game would wait on the active player. True if either acts."""
    state = play.state
    active = state.player(state.turn.active)
    boss_due = boss.is_due(state)
    if boss_due or attackers(state, active):
        play.cause = _latest(play, events.TurnStarted, events.MunchkinMoved, events.MonsterAppeared)
        if state.turn.fights >= limits.LOOP_FIGHTS:
            # Whoever cannot fail to flee could run from fight to fight for ever.
            turns.end(play, End(active.seat), Rule.CARDS_LOOP)
            return True
        if boss_due:
            boss.appear(play)
        fighting.start_fight(play, active, attackers(play.state, active))
        return True
    return False


def _latest(play: Play, *kinds: type[events.Consequence]) -> Cause:
    """A check is set off by the group's last event of these kinds, or else by the group's head."""
    for event in reversed(play.events):
        if type(event) in kinds:
            return Cause(event.seq)
    return play.cause


def check_choose(state: State, pick: Pick, action: Choose) -> Refusal | None:
    if action.answer in pick.answers or _names_unknown(state, pick, str(action.answer)):
        return None
    if pick.secret:
        return lacking(pick.rule, "refusal.not-on-offer", answer=action.answer)
    return refusal(pick.rule, "refusal.not-an-answer", answer=action.answer, answers=pick.answers)


def _names_unknown(state: State, pick: Pick, card: str) -> bool:
    """Rule cards.unknown: whether it is `?`, or a card that would do and that an unknown one could be."""
    step, offered = pick.steps[0], [str(answer) for answer in pick.answers]
    if card == HIDDEN:
        return which_unknown(offered) != HIDDEN
    if type(step) is steps.Befall:
        player = state.player(pick.seat)
        answer = state.pack.playable.get(card)
        answers = (
            answer
            and suits(state, player, answer, step.on, step.seat, step.won)
            and may_use(state, player, answer)
        )
        return bool(answers) and stand_in(state, card, player.hand) is not None
    effect = step.effect if type(step) is steps.Apply else None
    return (
        isinstance(effect, Picking)
        and bool(stand_in(state, card, offered))
        and qualifies(state, card, effect)
    )


def choose(play: Play, pick: Pick, action: Choose) -> None:
    if type(last := pick.steps[-1]) is steps.OpenSharing:
        known(last.loot)
    play.emit(events.ChoiceClosed, pick.rule, action.seat)
    play.answer = action.answer
    play.then(*pick.steps)
