"""A state as one seat sees it.

A view has the types of the real thing, so that paths, strengths and drawing work on it. Each part that
may hold a secret is built anew from what may be seen, with HIDDEN for each card that may not.
"""

from typing import Literal, TypeVar

from msgspec.structs import replace

from mqcore.model.choices import Choice, Pick, Sharing
from mqcore.model.events import ChoiceOffered
from mqcore.model.pack import Pack
from mqcore.model.state import Fight, Pile, Piles, Player, Snapshot, State
from mqcore.model.steps import OpenSharing, Promise, Step
from mqcore.model.words import HIDDEN, Seat
from mqcore.rules.position import whereabouts

Viewer = Seat | Literal["public"]
Picking = TypeVar("Picking", Pick, ChoiceOffered)


def hidden(cards: tuple[str, ...]) -> tuple[str, ...]:
    return (HIDDEN,) * len(cards)


def view_piles(piles: Piles) -> Piles:
    """Not even a deck's size is shown: after a scenario's start it would tell what kind a hidden card is."""
    return Piles(
        Pile((), piles.ability.discards),
        Pile((), piles.treasure.discards),
        # Whether anything is left to meet or explore is no secret: it decides which actions are legal.
        Pile((HIDDEN,) if piles.monster.left else (), piles.monster.discards),
        Pile((HIDDEN,) if piles.room.left else (), piles.room.discards),
    )


def view_snapshot(snapshot: Snapshot, viewer: Viewer) -> Snapshot:
    return Snapshot(
        players=tuple([view_player(player, viewer) for player in snapshot.players]),
        rooms=snapshot.rooms,
        piles=view_piles(snapshot.piles),
        ticks=snapshot.ticks,
        turn=snapshot.turn,
        monsters=snapshot.monsters,
        fight=snapshot.fight and _view_fight(snapshot.fight, viewer),
        choice=snapshot.choice and _view_choice(snapshot.choice, viewer),
        winners=snapshot.winners,
        shown=snapshot.shown,
        fired=snapshot.fired,
    )


def view(state: State, viewer: Viewer) -> State:
    """The pack is kept, as the book of what cards do. Output for a viewer names only the cards it shows."""
    # Here and below, fields go by position: a bot is shown a view for every say, and keywords are slow.
    return State(
        state.seq,
        HIDDEN,  # The seed.
        state.ruleset,
        state.options,
        state.pack,
        state.is_scenario,
        state.seats,
        state.names,
        tuple([view_player(player, viewer) for player in state.players]),
        state.dungeon,
        state.monsters,
        view_piles(state.piles),
        state.ticks,
        state.turn,
        state.fight and _view_fight(state.fight, viewer),
        state.choice and _view_choice(state.choice, viewer),
        state.winners,
        state.shown,
        state.fired,
        state.real,
        state.uncounted,
        viewer,
    )


def view_player(player: Player, viewer: Viewer) -> Player:
    if player.seat == viewer:
        return player
    return Player(
        player.seat,
        player.level,
        player.health,
        player.gold,
        player.at,
        (HIDDEN,) * len(player.hand),
        player.table,
        player.doomed,
        player.tags,
        player.spares,
        player.belt,
    )


def _view_fight(fight: Fight, viewer: Viewer) -> Fight:
    if fight.fighter == viewer:
        return fight
    return Fight(
        fight.room,
        fight.fighter,
        fight.munchkins,
        fight.monsters,
        fight.round,
        fight.throws,
        fight.boosts,
        fight.asked,
        fight.promises,
        fight.used,
        fight.killed,
        hidden(fight.loot),
        fight.must_flee,
        fight.totals,
    )


def _view_choice(choice: Choice, viewer: Viewer) -> Choice:
    """Every other choice is among things that lie face up."""
    if type(choice) is Sharing and not shares(choice.seat, choice.debts, viewer):
        return Sharing(choice.seat, choice.rule, hidden(choice.loot), choice.debts)
    return view_pick(choice, viewer) if type(choice) is Pick else choice


def shares(fighter: Seat, debts: tuple[Promise, ...], viewer: Viewer) -> bool:
    """Rule help.share: the helpers see the treasure that is being shared."""
    return viewer == fighter or any(debt.seat == viewer for debt in debts)


def view_pick(pick: Picking, viewer: Viewer) -> Picking:
    """Not even the number of a secret choice's answers is shown."""
    answers = (HIDDEN,) if pick.secret and pick.seat != viewer else pick.answers
    return replace(pick, answers=answers, steps=tuple([_view_step(step, viewer) for step in pick.steps]))


def _view_step(step: Step, viewer: Viewer) -> Step:
    return (
        replace(step, loot=hidden(step.loot)) if type(step) is OpenSharing and step.seat != viewer else step
    )


def in_sight(seen: State) -> State:
    """What a viewer types is read against this: in a scenario, the view with a pack of only what it shows.

    A scenario defines its secret cards, so even the names in its pack are secret until they are seen.
    """
    if not seen.is_scenario:
        return seen
    ids = {card for card, _ in whereabouts(seen)}
    ids.update(seen.dungeon.room, (monster.id for monster in seen.monsters))
    pack = Pack(
        rooms=tuple(each for each in seen.pack.rooms if each.id in ids),
        monsters=tuple(each for each in seen.pack.monsters if each.id in ids),
        items=tuple(each for each in seen.pack.items if each.id in ids),
        abilities=tuple(each for each in seen.pack.abilities if each.id in ids),
        house=seen.pack.house,
    )
    return replace(seen, pack=pack)
