"""Seeded random play, and what must hold after each of its actions."""

from collections import Counter

import msgspec
from msgspec import to_builtins

from mqcore.model import actions
from mqcore.model.choices import Sharing
from mqcore.model.effects import Help
from mqcore.model.errors import BadInput
from mqcore.model.events import StoredEvent
from mqcore.model.state import Snapshot, on_the_map, whereabouts
from mqcore.model.words import BOSS, COLOURS, DIRECTIONS, ENTRANCE, SEATS
from mqcore.reducers.evolve import evolve, fold
from mqcore.reducers.groups import Undos
from mqcore.rules.applicable import ignores
from mqcore.rules.attaching import loose
from mqcore.rules.engine.decide import advance, objection
from mqcore.rules.engine.legal import legal_actions
from mqcore.rules.equipment import overfull
from mqcore.rules.identity import too_many
from mqcore.rules.modifiers import free_hands, full_health
from mqcore.storage.history import Block
from mqcore.views.events import view_event
from mqcore.views.state import view
from mqcore.whatif.deciding_again import decide_again

# Left to itself, random play would mostly put equipment on and take it off again.
IDLE = (actions.Unequip, actions.Stow, actions.Unstow, actions.End, actions.Flee)


def random_play(state, rng, limit):
    """Yields (state before, its legal actions, the one picked, the decision) until the end or the limit."""
    for _ in range(limit):
        if state.over:
            return
        legal = legal_actions(state)
        action = rng.choice(legal)
        if isinstance(action, IDLE):
            action = rng.choice(legal)
        decision = advance(state, action)
        yield state, legal, action, decision
        state = decision.state


def checked_play(state, rng, limit):
    """As `random_play`, yielding the decisions, with every invariant checked after every action."""
    whole_pack = sorted(card for deck in state.pack.decks.values() for card in deck)
    for before, legal, action, decision in random_play(state, rng, limit):
        check_listing(before, legal, rng)
        check_group(before, decision)
        check_view(before, action, decision, rng.choice(state.seats))
        check_cards(decision.state, whole_pack)
        check_ranges(decision.state)
        check_fight(decision.state)
        check_snapshot(decision.state)
        yield decision


def check_listing(state, legal, rng):
    assert any(action.seat == state.waiting for action in legal), "the awaited seat cannot act"
    assert len(set(legal)) == len(legal)
    for action in legal:
        assert objection(state, action) is None, action
    for _ in range(4):
        action = any_action(state, rng)
        assert (objection(state, action) is None) == (action in legal), action


def any_action(state, rng):
    """A plausible action, legal or not. `ask` has no amounts, and `pay` and `buy-level` are not made."""
    seat = state.waiting if rng.random() < 0.6 else rng.choice(state.seats)
    player, other = state.player(seat), rng.choice(SEATS)
    card = rng.choice([*player.cards, rng.choice([*state.pack.card, "unknown"])])
    target = rng.choice(
        [None, *(each for each in SEATS if each != seat), *(each.id for each in state.monsters)]
    )
    to = rng.choice([None, None, None, 1, 6])
    deals = [deal.id for deal in state.pack.room[player.at].deals]
    bare = (actions.Search, actions.Provoke, actions.Take, actions.End, actions.Roll, actions.Resolve)
    return rng.choice(
        [
            rng.choice(bare)(seat),
            rng.choice((actions.Accept, actions.Decline, actions.Done))(seat),
            rng.choice((actions.Go, actions.Flee))(seat, rng.choice(DIRECTIONS)),
            rng.choice((actions.Sell, actions.Equip, actions.Unequip, actions.Drop))(seat, card),
            rng.choice((actions.Stow, actions.Unstow))(seat, card),
            actions.UseCard(seat, rng.choice([*state.pack.use, "unknown"]), target, to),
            actions.MakeDeal(seat, rng.choice([*deals, "unknown"])),
            actions.PlayCard(seat, card, target, to),
            actions.UsePower(seat, target, to),
            actions.Ask(seat, other),
            actions.Give(seat, card, other),
            actions.Choose(
                seat,
                rng.choice([card, 0, 1, *COLOURS, *state.dungeon.room, *sorted(state.pack.rows), "none"]),
            ),
        ]
    )


def check_group(before, decision):
    head, *consequences = decision.events
    assert head.size == len(decision.events)
    assert [event.seq for event in decision.events] == list(range(before.seq + 1, decision.state.seq + 1))
    assert all(event.cause.seq < event.seq for event in consequences)
    folded = before
    for event in decision.events:
        folded = evolve(folded, event)
    assert folded == decision.state


def check_view(state, action, decision, seat):
    """A seat's view lists its actions as the game does, and decides as the game does or not at all."""
    seen = view(state, seat)
    assert legal_actions(seen, seat) == legal_actions(state, seat)
    try:
        events = advance(seen, action).events
    except BadInput as error:
        assert error.reason == "chance.view"  # noqa: PT017
    else:
        assert [view_event(each, seat) for each in events] == [
            view_event(each, seat) for each in decision.events
        ]


def check_secrecy(events, seat):
    """No event or view names a card before the seat has seen it face up, in their hand or in the spoils."""
    state, seen = None, set()
    for group in events:
        named = set()
        for event in group:
            state = evolve(state, event)
            places = whereabouts(state)
            seen.update(
                card
                for card, place in places
                if place.kind != "deck" and (place.kind != "hand" or place.of == seat)
            )
            if isinstance(state.choice, Sharing) and seat in [debt.seat for debt in state.choice.debts]:
                seen.update(state.choice.loot)
            shown = view(state, seat)
            named.update(
                words_in(to_builtins([view_event(event, seat), shown.players, shown.fight, shown.choice]))
            )
        assert named.intersection(state.pack.card) <= seen, group


def words_in(value):
    """What a card's own text names is no secret, and a tag may be spelt like a card."""
    if isinstance(value, dict):
        value = [
            each for key, each in value.items() if key not in ("effect", "effects", "tags", "found", "won")
        ]
    if isinstance(value, list | tuple):
        for each in value:
            yield from words_in(each)
    else:
        yield value


def check_cards(state, whole_pack):
    """Every card is in exactly one place."""
    found = [state.pack.original(name) for _, name in on_the_map(state) if name not in (ENTRANCE, BOSS)]
    piles = state.piles
    places = [room.floor for room in state.dungeon.rooms] + [monster.cards for monster in state.monsters]
    places += [state.shown, *(player.cards for player in state.players)]
    for pile in (piles.ability, piles.treasure, piles.monster, piles.room):
        places += [pile.left, pile.discards, pile.reserve]
    for cards in places:
        found += cards
    assert sorted(found) == whole_pack


def check_ranges(state):
    settled = state.choice is None and not state.over
    for player in state.players:
        assert 1 <= player.level <= 10
        assert player.gold >= 0
        assert player.health >= 0
        assert player.at in state.dungeon.room
        if settled:
            assert 1 <= player.health <= full_health(state, player)
            assert free_hands(state, player) >= 0
            assert too_many(state, player) is None
            assert not overfull(state, player)
            assert not loose(player)
            assert not player.doomed
    assert not (settled and (state.shown or state.die))
    assert len({monster.id for monster in state.monsters}) == len(state.monsters)
    for pile in (state.piles.ability, state.piles.treasure):
        assert sorted(pile.order) == (sorted(pile.discards) if state.pack.keeps_order else [])
    bases = Counter(monster.base for monster in state.monsters if not monster.boss)
    assert all(bases[seat] <= state.options.monster_bases for seat in state.seats)
    assert set(bases) <= {*state.seats} or (not settled and bases[None] == 1)
    if state.over:
        assert legal_actions(state) == ()


def check_fight(state):
    if state.choice or state.over:
        return
    fight, active = state.fight, state.player(state.turn.active)
    if fight is None:
        assert not state.turn.ended
        assert all(ignores(state, monster, active) for monster in state.monsters_in(active.at))
        assert not any(monster.boss for monster in state.monsters)
        return
    assert fight.munchkins
    assert fight.fighter == active.seat or Help in state.pack.with_effect
    assert all(state.player(seat).at == fight.room for seat in fight.munchkins)
    present = [monster.id for monster in state.monsters_in(fight.room)]
    assert set() < {*fight.monsters} <= {*present}
    for monster in state.monsters_in(fight.room) if state.options.fight_together else ():
        is_idle = all(ignores(state, monster, state.player(seat)) for seat in fight.munchkins)
        assert monster.id in fight.monsters or is_idle
    if fight.throws is not None:
        assert tuple(throw.who for throw in fight.throws) == fight.munchkins + fight.monsters


def check_snapshot(state):
    """An undo stores the position in the log, so any position must survive that."""
    snapshot = Snapshot.of(state)
    assert msgspec.json.decode(msgspec.json.encode(snapshot), type=Snapshot) == snapshot


def check_groups(decisions):
    """The events survive being stored, fold to the same game, and come out the same when decided again."""
    decode = msgspec.json.Decoder(StoredEvent).decode
    stored = [[decode(msgspec.json.encode(event)) for event in each.events] for each in decisions]
    assert fold(event for group in stored for event in group) == decisions[-1].state
    undos = Undos().add_earlier([event for group in stored for event in group])
    again = decide_again((Block(group, ()) for group in stored), lambda head: head, undos)
    assert [list(decided.events) for _, decided in again] == stored
    return stored
