"""A state as one seat sees it.

A view has the types of the real thing, so that paths, strengths and drawing work on it. Each part that
may hold a secret is built anew from what may be seen, with HIDDEN for each card that may not.
"""

from typing import Literal, TypeVar

from msgspec.structs import replace

from mqcore.model.choices import Choice, Pick, Sharing
from mqcore.model.events import ChoiceOffered
from mqcore.model.pack import Pack
from mqcore.model.state import Fight, Pile, Piles, Player, Snapshot, State, whereabouts
from mqcore.model.steps import LayOut, OpenSharing, Promise, Step
from mqcore.model.words import HIDDEN, Seat

Viewer = Seat | Literal["public"]
Asked = Viewer | Literal["all"] | None
"""Whose view is to be passed round. None leaves that to `has_secrets_to_keep`."""
Picking = TypeVar("Picking", Pick, ChoiceOffered)


def has_secrets_to_keep(end: State) -> bool:
    """Whether it is a seeded game that is still in play. Any other may be passed round whole."""
    return not (end.is_scenario or end.real or end.over)


def hidden(cards: tuple[str, ...]) -> tuple[str, ...]:
    return (HIDDEN,) * len(cards)


def view_piles(piles: Piles) -> Piles:
    """Not even a deck's size is shown: after a scenario's start it would tell what kind a hidden card is."""
    return Piles(
        ability=Pile(left=(), discards=piles.ability.discards, order=piles.ability.order),
        treasure=Pile(left=(), discards=piles.treasure.discards, order=piles.treasure.order),
        # Whether anything is left to meet or explore is no secret: it decides which actions are legal.
        monster=Pile(left=hidden(piles.monster.left[:1]), discards=piles.monster.discards),
        room=Pile(left=hidden(piles.room.left[:1]), discards=piles.room.discards),
    )


def view_snapshot(snapshot: Snapshot, viewer: Viewer) -> Snapshot:
    return Snapshot(
        players=_view_players(snapshot.players, viewer),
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
        die=snapshot.die,
    )


def view(state: State, viewer: Viewer, earlier: tuple[State, State] | None = None) -> State:
    """The pack is kept, as the book of what cards do. Output for a viewer names only the cards it shows.

    `earlier` is any state with its view for this viewer. What the states share, the views will too.
    """
    old, seen = earlier if earlier and earlier[1].viewer == viewer else (None, state)
    return State(
        seq=state.seq,
        seed=HIDDEN,
        ruleset=state.ruleset,
        options=state.options,
        pack=state.pack,
        is_scenario=state.is_scenario,
        seats=state.seats,
        names=state.names,
        players=seen.players
        if old and old.players is state.players
        else _view_players(state.players, viewer),
        dungeon=state.dungeon,
        monsters=state.monsters,
        piles=seen.piles if old and old.piles is state.piles else view_piles(state.piles),
        ticks=state.ticks,
        turn=state.turn,
        fight=state.fight and _view_fight(state.fight, viewer),
        choice=state.choice and _view_choice(state.choice, viewer),
        winners=state.winners,
        shown=state.shown,
        fired=state.fired,
        real=state.real,
        uncounted=state.uncounted,
        viewer=viewer,
        die=state.die,
    )


def _view_players(players: tuple[Player, ...], viewer: Viewer) -> tuple[Player, ...]:
    return tuple([view_player(player, viewer) for player in players])


def view_player(player: Player, viewer: Viewer) -> Player:
    if player.seat == viewer:
        return player
    return Player(
        seat=player.seat,
        level=player.level,
        health=player.health,
        gold=player.gold,
        at=player.at,
        hand=hidden(player.hand),
        table=player.table,
        doomed=player.doomed,
        tags=player.tags,
        spares=player.spares,
        belt=player.belt,
        attached=player.attached,
    )


def _view_fight(fight: Fight, viewer: Viewer) -> Fight:
    if fight.fighter == viewer:
        return fight
    return Fight(
        room=fight.room,
        fighter=fight.fighter,
        munchkins=fight.munchkins,
        monsters=fight.monsters,
        round=fight.round,
        throws=fight.throws,
        boosts=fight.boosts,
        asked=fight.asked,
        promises=fight.promises,
        used=fight.used,
        killed=fight.killed,
        loot=hidden(fight.loot),
        must_flee=fight.must_flee,
        totals=fight.totals,
    )


def _view_choice(choice: Choice, viewer: Viewer) -> Choice:
    """Every other choice is among things that lie face up."""
    if type(choice) is Sharing and not shares(choice.seat, choice.debts, viewer):
        return Sharing(seat=choice.seat, rule=choice.rule, loot=hidden(choice.loot), debts=choice.debts)
    return view_pick(choice, viewer) if type(choice) is Pick else choice


def shares(fighter: Seat, debts: tuple[Promise, ...], viewer: Viewer) -> bool:
    """Rule help.share: the helpers see the treasure that is being shared."""
    return viewer == fighter or any(debt.seat == viewer for debt in debts)


def view_pick(pick: Picking, viewer: Viewer) -> Picking:
    """Not even the number of a secret choice's answers is shown."""
    answers = (HIDDEN,) if pick.secret and pick.seat != viewer else pick.answers
    return replace(pick, answers=answers, steps=tuple([_view_step(step, viewer) for step in pick.steps]))


def _view_step(step: Step, viewer: Viewer) -> Step:
    if type(step) is OpenSharing and step.seat != viewer:
        return replace(step, loot=hidden(step.loot))
    return replace(step, card=HIDDEN) if type(step) is LayOut and step.seat != viewer else step


def in_sight(seen: State) -> State:
    """What a viewer types is read against this: in a scenario, the view with a pack of only what it shows.

    A scenario defines its secret cards, so even the names in its pack are secret until they are seen.
    """
    if not seen.is_scenario:
        return seen
    ids = {card for card, _ in whereabouts(seen)}
    ids.update(seen.dungeon.room, (monster.id for monster in seen.monsters))
    twins = tuple([name for name in seen.pack.twins if name in ids])
    ids.update(map(seen.pack.original, twins))
    pack = Pack(
        twins=twins,
        search=seen.pack.search,
        rooms=tuple(room for room in seen.pack.rooms if room.id in ids),
        monsters=tuple(monster for monster in seen.pack.monsters if monster.id in ids),
        items=tuple(item for item in seen.pack.items if item.id in ids),
        abilities=tuple(ability for ability in seen.pack.abilities if ability.id in ids),
        house=seen.pack.house,
    )
    return replace(seen, pack=pack)
