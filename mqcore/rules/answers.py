"""Rule cards.answer: who is asked about a misfortune or a die, and what they are offered."""

from mqcore.model.cards import Answerable, Card, CardUse, is_whose, timings
from mqcore.model.state import Player, State
from mqcore.model.steps import WonFight
from mqcore.model.words import NONE, STATED_UNKNOWNS, Seat
from mqcore.rules.applicable import may_use, offering
from mqcore.rules.effects.costs import can_pay, costs_from_hand
from mqcore.rules.effects.targets import aim_of, monsters_for_answer
from mqcore.rules.engine.dice import known
from mqcore.rules.paths import Roles
from mqcore.rules.sums import read_condition
from mqcore.rules.timing import check_bans, check_range, ready_on_table
from mqcore.rules.uses import check_unspent


def suits(
    state: State, player: Player, answer: Card | CardUse, on: Answerable, victim: Seat, won: WonFight | None
) -> bool:
    """Whether it is for this moment, and may be played at it. No hand has a say in that."""
    if not is_whose(answer.whose, player.seat, victim) or on not in timings(answer):
        return False
    card, aim = state.pack.use[answer.id][0] if type(answer) is CardUse else answer.id, aim_of(answer.effects)
    return (
        (aim.munchkins or bool(monsters_for_answer(state, player.seat, card)))
        and not (check_range(state, player, card, aim, victim) or check_bans(state, player, card, victim))
        and (not answer.if_ or read_condition(answer.if_).holds(state, Roles(player.seat, victim, card, won)))
    )


def answers_to(
    state: State, on: Answerable, victim: Seat, seat: Seat, won: WonFight | None = None
) -> list[str]:
    """The cards and uses that the seat is offered, ending in `none`. Empty if it is not asked."""
    pack, player, answers = state.pack, state.player(seat), []
    any_suits = False
    for name in sorted(pack.answering.get(on, ())):
        if suits(state, player, card := pack.card[name], on, victim, won):
            any_suits = True
            is_held = name in known(player.hand) or name in player.belt or ready_on_table(state, player, card)
            if is_held and may_use(state, player, card):
                answers.append(name)
    # Whatever hangs on a hand is asked about, so that being asked tells nothing of it.
    if state.options.cards_answer == "all":
        may_hold = any_suits or (seat == victim and on in ("cursed", "caught"))
    else:
        may_hold = any_suits and not STATED_UNKNOWNS.isdisjoint(player.hand)
    for source in dict.fromkeys(offering(state, player, pack.usable)) if on in pack.answered else ():
        for use in pack.definition[source].uses:
            if suits(state, player, use, on, victim, won) and not check_unspent(
                state, player, use.id, victim
            ):
                if costs_from_hand(use):
                    may_hold |= bool(known(player.hand))
                answers += [use.id] * can_pay(state, player, use.cost, source)
    return [*dict.fromkeys(answers), NONE] if answers or (may_hold and player.hand) else []


def is_answered(state: State, on: Answerable, victim: Seat) -> bool:
    """Whether anyone would be asked."""
    may_be = on in state.pack.answered or state.options.cards_answer == "all"
    return may_be and any(answers_to(state, on, victim, seat) for seat in state.seats)
