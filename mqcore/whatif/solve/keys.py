"""When two states are one position: they differ only in order, or in what cannot matter."""

from collections.abc import Hashable, Iterable

from msgspec.structs import astuple, replace

from mqcore.model.state import Fight, Monster, Player, State, Use
from mqcore.model.words import Seat
from mqcore.whatif.solve.relevance.plays import Relevance


def whole_key(state: State) -> Hashable:
    """Of all but the faces of the dice."""
    turn, piles = state.turn, state.piles
    return (
        state.players,
        tuple([_monster(monster) for monster in state.monsters]),
        state.dungeon.rooms,
        tuple([(pile.left, pile.discards, pile.unseen, pile.order) for pile in astuple(piles)]),
        replace(turn, used=(), searched=tuple(sorted(turn.searched))),
        _uses(turn.used),
        state.fight and _whole_fight(state.fight),
        state.choice,
        state.shown,
        state.die,
        tuple(sorted(state.fired)),
    )


def _monster(monster: Monster) -> tuple[Hashable, ...]:
    enhancers = sorted(
        [
            (each.n, each.treasures, each.min_treasures, each.tags, each.dice, each.levels)
            for each in monster.enhancers
        ]
    )
    return monster.id, monster.at, monster.base, monster.boss, tuple(enhancers), monster.cards, monster.double


def _whole_fight(fight: Fight) -> Hashable:
    rest = replace(fight, throws=None, boosts=(), used=(), asked=tuple(sorted(fight.asked)))
    return rest, _rolled(fight), _boosts(fight, with_tags=True), _uses(fight.used)


def _rolled(fight: Fight) -> Hashable:
    return fight.throws and tuple([bool(throw.dice) for throw in fight.throws])


def _boosts(fight: Fight, with_tags: bool) -> Hashable:
    if not fight.boosts:
        return ()
    order = fight.munchkins + fight.monsters
    sums = [0] * len(order)
    for boost in fight.boosts:
        sums[order.index(boost.who)] += boost.n
    tags = {(boost.who, tag) for boost in fight.boosts for tag in boost.tags} if with_tags else ()
    more = sorted(
        [
            (each.who, each.dice, each.flee, each.times)
            for each in fight.boosts
            if each.dice or each.flee or each.times > 1
        ]
    )
    return (*sums, frozenset(tags), *more) if tags or more or any(sums) else ()


def _uses(uses: Iterable[Use]) -> Hashable:
    return tuple(
        sorted(
            [
                (
                    use.seat,
                    use.card,
                    use.use or "",
                    use.target or "",
                    -1 if use.trigger is None else use.trigger,
                )
                for use in uses
            ]
        )
    )


def relevant_key(
    state: State, fight: Fight, relevance: Relevance, playing: Iterable[Seat], decks_last: bool
) -> Hashable:
    """Of a fight in which no choice is open, and again without the faces of the dice."""
    aspects, cards = relevance.aspects, relevance.cards
    has_piles = not aspects.isdisjoint(("hand", "deck", "discards")) or "hand" in relevance.watched
    has_discards = has_piles and ("discards" in aspects or not decks_last)
    is_named = not aspects.isdisjoint(("monster-tags", "flight", "spoils", "map", "discards"))
    turn, piles = state.turn, state.piles
    return (
        aspects,
        relevance.watched,
        tuple([_player(player, relevance, player.seat in playing) for player in state.players]),
        tuple([_fighting(state, monster, is_named) for monster in fight.monsters]),
        "map" in aspects
        and tuple([_monster(monster) for monster in state.monsters if monster.id in relevance.nearby]),
        "bases" in aspects and tuple([(monster.id, monster.base) for monster in state.monsters]),
        "monster" in aspects and (piles.monster.left, piles.monster.discards, len(state.monsters)),
        has_piles
        and tuple(
            [
                (pile.left, pile.unseen, has_discards and pile.discards)
                for pile in (piles.ability, piles.treasure)
            ]
        ),
        "moves" in aspects and turn.spent,
        "round" in aspects and fight.round,
        turn.ended,
        _uses([use for use in turn.used if use.card in cards]) if turn.used else (),
        _uses([use for use in fight.used if use.card in cards]) if fight.used else (),
        tuple(sorted([card for card in state.fired if card in cards])) if state.fired else (),
        fight.munchkins,
        fight.must_flee,
        tuple([monster.id for monster in fight.killed]),
        tuple([promise.seat for promise in fight.promises]),
        frozenset(fight.asked).intersection(playing),
        _rolled(fight),
        _boosts(fight, with_tags=not aspects.isdisjoint(("tags", "monster-tags"))),
    )


def _player(player: Player, relevance: Relevance, is_playing: bool) -> Hashable:
    aspects, watched = relevance.aspects, relevance.watched
    extras = "gold" in aspects and player.gold, "tags" in aspects and player.tags
    if player.seat not in relevance.inside and watched <= {"level"}:
        return bool(watched) and player.level, player.at, extras
    held: Hashable = ()
    if "hand" in aspects or "discards" in aspects or ("hand" in watched and not is_playing):
        held = player.hand, player.belt, player.spares
    elif is_playing:
        held = tuple(
            sorted([card for card in player.hand + player.belt + player.spares if card in relevance.cards])
        )
    stowed = "taking" in aspects and (player.belt, player.spares)
    return player.level, player.health, player.at, player.table, held, stowed, extras


def _fighting(state: State, name: str, is_named: bool) -> Hashable:
    monster, card = state.monster(name), state.pack.monster[name]
    assert monster
    if is_named:
        return name, _monster(monster)[3:]
    enhanced = sum([enhancer.n for enhancer in monster.enhancers])
    dice = card.dice + sum([enhancer.dice for enhancer in monster.enhancers])
    if not (card.conditional or card.triggers or card.uses or card.options):
        return monster.boss, enhanced + (0 if monster.boss else card.level), dice
    return monster.boss, enhanced, dice, name
