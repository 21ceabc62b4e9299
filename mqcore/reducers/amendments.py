"""Reducers for what is done to a game from outside its play: branching, defining cards and undoing."""

from collections import Counter

from msgspec.structs import asdict, replace

from mqcore.model import events
from mqcore.model.choices import Pick, Plea, Sharing
from mqcore.model.dungeon import Dungeon
from mqcore.model.errors import BadInput
from mqcore.model.pack import SECTIONS, Pack
from mqcore.model.state import Pile, Piles, State
from mqcore.model.words import DECKS, HOLDINGS, Deck
from mqcore.reducers.opening import check_pack, check_whereabouts
from mqcore.reducers.parts import (
    check_cards,
    check_defined,
    check_held,
    deck_of,
    monster_of,
    player_of,
    reduces,
    room_of,
)
from mqcore.reducers.turns import check_step


@reduces(events.OptionsChanged)
def options_changed(state: State, event: events.OptionsChanged) -> State:
    return replace(state, ruleset=event.ruleset, options=event.options)


@reduces(events.Reseeded)
def reseeded(state: State, event: events.Reseeded) -> State:
    return replace(state, seed=event.seed)


@reduces(events.Defined)
def defined(state: State, event: events.Defined) -> State:
    sections = {}
    for section in SECTIONS:
        by_id = {each.id: each for pack in (state.pack, event.pack) for each in getattr(pack, section)}
        sections[section] = tuple([by_id[name] for name in sorted(by_id)])
    pack = replace(state.pack, links=event.pack.links, search=event.pack.search, **sections)
    check_pack(pack)
    # A real box that holds what its pack lacked has decks of unknown size.
    grew = state.real and pack.deck_of.keys() != state.pack.deck_of.keys()
    return replace(with_pack(state, pack), uncounted=state.uncounted or grew)


def with_pack(state: State, pack: Pack) -> State:
    """New copies go in their deck. Those that are no more leave it, or else the reserve or the discards."""
    pack = pack.knowing(*state.pack.twins)
    if state.real or pack is state.pack:
        return replace(state, pack=pack)

    def refilled(deck: Deck) -> Pile:
        if pack.decks[deck] == state.pack.decks[deck]:
            return state.pile(deck)
        pile, old, new = state.pile(deck), Counter(state.pack.decks[deck]), Counter(pack.decks[deck])
        parts, surplus = {}, old - new
        for part, more in (("left", new - old), ("reserve", Counter[str]()), ("discards", Counter[str]())):
            cards = Counter(getattr(pile, part)) + more
            parts[part], surplus = tuple(sorted((cards - surplus).elements())), surplus - cards
        return replace(pile, **parts)

    return replace(state, pack=pack, piles=Piles(*map(refilled, DECKS)))


@reduces(events.Undone)
def undone(state: State, event: events.Undone) -> State:
    parts = asdict(event.restored)
    seed = state.seed if event.seed is None else event.seed
    state = replace(state, seed=seed, dungeon=Dungeon(parts.pop("rooms")), **parts)
    if event.to >= event.seq or state.seats != tuple([player.seat for player in state.players]):
        raise BadInput("impossible.bad-undo")
    _check_parts(state)
    return state


def _check_parts(state: State) -> None:
    """A whole game has come from one line, so what other reducers check piece by piece is checked here."""
    check_whereabouts(state)
    for player in state.players:
        check_held(state, *player.hand)
        check_cards(state, *(card for holding in HOLDINGS[1:] for card in player.cards_in(holding)))
    for room in state.dungeon.rooms:
        check_held(state, *room.floor)
    fight, choice = state.fight, state.choice
    for monster in state.monsters + (fight.killed if fight else ()):
        check_cards(state, *monster.cards)
        check_defined(state, *(enhancer.source for enhancer in monster.enhancers))
    if not (
        all(room.id in state.pack.room for room in state.dungeon.rooms)
        and all(each.id in state.pack.monster for each in state.monsters + (fight.killed if fight else ()))
        and all(deck_of(state, card) == deck for deck in DECKS for card in state.pile(deck).cards)
    ):
        raise BadInput("impossible.bad-undo")
    check_defined(state, *state.shown)
    seats = [*(state.winners or ()), *(each.seat for each in (choice, state.die) if each)]
    if fight:
        room_of(state, fight.room)
        seats += [fight.fighter, *fight.munchkins, *(promise.seat for promise in fight.promises)]
        for who in fight.monsters:
            monster_of(state, who)
    if type(choice) is Sharing:
        check_held(state, *choice.loot)
        seats += [debt.seat for debt in choice.debts]
    elif type(choice) is Pick:
        for step in choice.steps:
            check_step(state, step)
    if (type(choice) is Plea and not fight) or (
        type(choice) is Pick and not (choice.steps and choice.answers)
    ):
        raise BadInput("impossible.bad-undo")
    for seat in seats:
        player_of(state, seat)
