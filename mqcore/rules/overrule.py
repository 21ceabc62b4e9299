"""Rule table.set: the table overrules the engine, for a card that no effect describes."""

from collections import Counter
from typing import Final, NoReturn, TypeVar

from mqcore.model import events, limits
from mqcore.model.actions import Given
from mqcore.model.errors import Refusal, Refused, refusal
from mqcore.model.events import Overruled
from mqcore.model.rule import Rule
from mqcore.model.state import Monster, Place, Player, State, whereabouts
from mqcore.model.words import (
    ANY_UNKNOWN,
    DIRECTIONS,
    HIDDEN,
    HOLDINGS,
    IDENTITIES,
    LINK_KINDS,
    MARKERS,
    TOP_LEVEL,
    UNKNOWN,
    UNKNOWNS,
    Identity,
    PathValue,
)
from mqcore.rules.attaching import detach
from mqcore.rules.effects.chains import then_check_deaths
from mqcore.rules.engine.brackets import Brackets
from mqcore.rules.engine.chance import Chance
from mqcore.rules.engine.play import Decision, Play
from mqcore.rules.engine.settling import decide_group
from mqcore.rules.engine.verbs import check_game_on
from mqcore.rules.modifiers import allowance, full_health
from mqcore.rules.monsters import discard_monster, free_bases, is_barred, move_monster
from mqcore.rules.munchkins import change_gold, spend_move
from mqcore.rules.position import TooFewHands, flaw, table_flaws
from mqcore.rules.presence import join_fight_here, leave_fight
from mqcore.rules.strength import monster_strength, munchkin_strength
from mqcore.rules.unknown import identify, stand_in

RULE: Final = Rule.TABLE_SET
Word = TypeVar("Word", bound=str)


def overrule(
    state: State, path: str, value: PathValue, given: Given = (), chance: Chance | None = None
) -> Decision:
    """Make the path hold the value. Refused if it cannot be set, or if the position would be impossible."""
    try:
        return _overrule(state, path, value, given, chance or Brackets(given, state.pack))
    except Refused as refused:
        refused.state = state
        raise


def _overrule(state: State, path: str, value: PathValue, given: Given, chance: Chance) -> Decision:
    if objection := check_game_on(state):
        raise Refused(objection)
    if state.choice:
        raise Refused(refusal(RULE, "refusal.choice-open", seat=state.choice.seat))
    decision = decide_group(
        state, Overruled(state.seq + 1, 1, path, value, given), lambda play: _set(play, path, value), chance
    )
    # With a choice open or the game over, what follows from the change is not yet, or no longer, a position.
    if not decision.state.choice and not decision.state.over and (found := flaw(decision.state)):
        raise Refused(Refusal(RULE, found.reason, found.details))
    return decision


def _set(play: Play, path: str, value: PathValue) -> None:
    subject, _, field = path.rpartition(".")
    state = play.state
    if subject in state.seats:
        _set_munchkin(play, state.player(subject), field, value)
    elif subject in state.pack.monster:
        _set_monster(play, subject, field, value)
    elif subject in state.dungeon.room:
        _set_room(play, subject, field, value)
    else:
        _cannot_set()


def _set_munchkin(play: Play, player: Player, field: str, value: PathValue) -> None:
    state, seat = play.state, player.seat
    match field:
        case "level":
            level = _number(value, 1, TOP_LEVEL)
            play.emit(events.LevelChanged, RULE, seat, level - player.level, level)
        case "health":
            health = _number(value, 0, full_health(state, player))
            play.emit(events.HealthChanged, RULE, seat, health - player.health, health)
            then_check_deaths(play, [])
        case "gold":
            change_gold(play, seat, _number(value, 0, limits.NUMBER) - player.gold, RULE)
        case "moves" if seat == state.turn.active:
            spend_move(
                play, RULE, allowance(state, player) - _number(value, 0, limits.COUNT) - state.turn.spent
            )
        case "strength":
            _boost_to(play, seat, munchkin_strength(state, seat).total, value)
        case "at":
            if (room := _one_of(value, tuple(state.dungeon.room))) != player.at:
                leave_fight(play, seat, RULE)
                play.emit(events.MunchkinMoved, RULE, seat, room)
        case "hand" | "table" | "spares" | "belt":
            holding = _one_of(field, HOLDINGS)
            _lay(play, Place(holding, seat), player.cards_in(holding), value)
        case "cards" if state.real:
            known = [card for card in player.hand if card not in UNKNOWNS]
            n = _number(value, len(known), limits.COUNT)
            _lay(play, Place("hand", seat), player.hand, (*known, *[HIDDEN] * (n - len(known))))
        case "race" | "class":
            _set_identity(play, player, _one_of(field, IDENTITIES), value)
        case "own-tags" | "tags" if isinstance(value, tuple):
            play.emit(events.TagsChanged, RULE, seat, tuple(sorted(set(value))))
        case _:
            _cannot_set()
    # Weapons that a `set` puts on the table must fit, whereas a hand that it takes away is lost as usual.
    detach(play, seat)
    for found in table_flaws(play.state, play.state.player(seat)):
        gained_weapon = any(
            card in state.pack.grip for card in _gained(player.table, play.state.player(seat).table)
        )
        if gained_weapon or not isinstance(found, TooFewHands):
            raise Refused(Refusal(RULE, found.reason, found.details))


def _set_identity(play: Play, player: Player, kind: Identity, value: PathValue) -> None:
    cards = tuple(card.id for card in play.state.pack.abilities if card.kind == kind)
    new = () if value is None else (_one_of(value, cards),)
    _lay(play, Place("table", player.seat), play.state.identities(player, kind), new)


def _set_monster(play: Play, monster_id: str, field: str, value: PathValue) -> None:
    monster = play.state.monster(monster_id)
    if monster and monster.boss and field != "strength":
        raise Refused(refusal(Rule.BOSS_FIGHT, "refusal.boss-stays"))
    if field == "at":
        _place_monster(play, monster_id, monster, value)
    elif monster is None:
        raise Refused(refusal(RULE, "refusal.not-on-map", who=monster_id))
    elif field == "base":
        play.emit(events.BaseTaken, RULE, monster_id, _one_of(value, play.state.seats))
    elif field == "strength":
        _boost_to(play, monster_id, monster_strength(play.state, monster).total, value)
    else:
        _cannot_set()


def _place_monster(play: Play, monster_id: str, monster: Monster | None, value: PathValue) -> None:
    state = play.state
    if value is None:
        if monster:
            discard_monster(play, monster_id, RULE)
        return
    room = _one_of(value, tuple(room for room in state.dungeon.room if not is_barred(state, room)))
    if monster:
        if monster.at != room:
            move_monster(play, monster_id, room, RULE)
        return
    # As in a scenario's position, its base is that of the first seat after the active one with one free.
    bases = [seat for seat in (state.seats_from(state.turn.active) * 2)[1:] if seat in free_bases(state)]
    if not bases:
        raise Refused(refusal(RULE, "refusal.no-base"))
    play.emit(
        events.MonsterPlaced, RULE, monster_id, _source(state, state.pack.original(monster_id), None), room
    )
    play.emit(events.BaseTaken, RULE, monster_id, bases[0])
    join_fight_here(play, monster_id)


def _set_room(play: Play, room_id: str, field: str, value: PathValue) -> None:
    room = play.state.dungeon.room[room_id]
    if field == "marker":
        marker = _one_of(value or "none", MARKERS)
        play.emit(events.RoomMarked, RULE, room_id, marker, 0 if marker == "none" else max(1, room.ransacked))
    elif field == "floor":
        _lay(play, Place("floor", room_id), room.floor, value)
    elif field in DIRECTIONS:
        play.emit(events.LinkChanged, RULE, room_id, _one_of(field, DIRECTIONS), _one_of(value, LINK_KINDS))
        fight = play.state.fight
        if fight and fight.must_flee and not play.state.dungeon.adjacent(fight.room):
            raise Refused(refusal(RULE, "refusal.no-way-out"))
    else:
        _cannot_set()


def _boost_to(play: Play, who: str, strength: int, value: PathValue) -> None:
    """A strength is a sum, so it is set by a boost that lasts until the fight ends."""
    if not (play.state.fight and play.state.fight.includes(who)):
        raise Refused(refusal(RULE, "refusal.not-fighting", who=who))
    play.emit(events.Boosted, RULE, who, _number(value, -limits.NUMBER, limits.NUMBER) - strength)


def _lay(play: Play, place: Place, held: tuple[str, ...], value: PathValue) -> None:
    """Cards that go are discarded. Those that come are taken from wherever they are."""
    wanted = value if isinstance(value, tuple) else () if value is None else (str(value),)
    going, coming = _gained(wanted, held), _gained(held, wanted)
    if place.kind in ("hand", "floor") and (play.state.real or play.state.is_scenario):
        coming = _renamed(play, place, going, coming)
    for card in going:
        play.emit(events.CardPlaced, RULE, card, place, Place("discards"))
    for card in coming:
        if (
            card in UNKNOWNS
            and place.kind in ("hand", "floor")
            and (play.state.real or play.state.is_scenario)
        ):
            play.emit(events.CardPlaced, RULE, card, Place("deck"), place)
            continue
        if card not in play.state.pack.card:
            raise Refused(refusal(RULE, "refusal.no-copy", card=card))
        play.emit(events.CardPlaced, RULE, card, _source(play.state, card, place), place)


def _renamed(play: Play, place: Place, going: list[str], coming: list[str]) -> list[str]:
    """An unknown card that goes as another comes, or the reverse, is the same one. Returns what is new."""
    new = []
    for card in sorted(coming, key=HIDDEN.__eq__):
        if card == HIDDEN:
            was = min(going, key=lambda each: each not in UNKNOWNS, default=None)
            card = UNKNOWN["treasure"] if place.kind == "floor" else ANY_UNKNOWN
            card = card if was is None else was if was in UNKNOWNS else UNKNOWN[play.state.pack.deck_of[was]]
        else:
            was = stand_in(play.state, card, going) or next(
                (each for each in going if stand_in(play.state, each, [card])), None
            )
        if was is None:
            new.append(card)
            continue
        going.remove(was)
        if was != card:
            identify(play, card, was, place)
    return new


def _gained(before: tuple[str, ...], after: tuple[str, ...]) -> list[str]:
    return sorted((Counter(after) - Counter(before)).elements())


def _source(state: State, card: str, destination: Place | None) -> Place:
    """Where a copy of the card is: with the same player if one is, and otherwise out of play if one is."""
    places = [
        place
        for each, place in whereabouts(state)
        if each == card and place != destination and place.kind != "monster"
    ]
    if state.real:  # The box may hold any number of copies, so nobody else's is taken.
        places = [
            each for each in places if each.kind == "discards" or (destination and each.of == destination.of)
        ]
        places.append(Place("deck"))
    if not places:
        raise Refused(refusal(RULE, "refusal.no-copy", card=card))
    return next((place for place in places if destination and place.of == destination.of), places[0])


def _number(value: PathValue, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
        raise Refused(refusal(RULE, "refusal.out-of-range", least=least, most=most))
    return value


def _one_of(value: PathValue, allowed: tuple[Word, ...]) -> Word:
    if value not in allowed:
        raise Refused(refusal(RULE, "refusal.not-an-answer", answer=value or "none", answers=allowed))
    return allowed[allowed.index(value)]


def _cannot_set() -> NoReturn:
    raise Refused(refusal(RULE, "refusal.cannot-set"))
