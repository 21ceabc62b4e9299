"""From what a scenario states to its game's first group. What the rules forbid, `rules.position` finds."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Final

from msgspec.structs import astuple, replace

from mqcore.model.actions import Given
from mqcore.model.cards import Ability, Card
from mqcore.model.dungeon import OPPOSITE, Links, Room, cell_beyond
from mqcore.model.effects import Enhance
from mqcore.model.errors import BadInput
from mqcore.model.events import FORMAT, GameStarted, Seated
from mqcore.model.options import Options
from mqcore.model.pack import Pack
from mqcore.model.rule import REVISION
from mqcore.model.state import Attachment, Enhancer, Monster, Player, Position, State, Turn, Use
from mqcore.model.words import (
    ANY_UNKNOWN,
    DIRECTIONS,
    ENTRANCE,
    HIDDEN,
    SEATS,
    UNKNOWN,
    Cell,
    Seat,
)
from mqcore.notation.names import Named, find_id, with_unknowns
from mqcore.notation.paths import parse_tag
from mqcore.notation.words import normalise
from mqcore.reducers.evolve import evolve
from mqcore.rules import boss
from mqcore.rules.cards import is_identity
from mqcore.rules.engine.chance import ALGORITHM
from mqcore.rules.engine.play import Decision
from mqcore.rules.modifiers import allowance, full_health
from mqcore.rules.setup import start
from mqcore.rules.timing import is_reusable
from mqcore.scenario.schema import DEFAULT_SEED, Scenario, StatedEnhancer, StatedMonster, StatedRoom

POWER: Final = "power"
BUY_LEVEL: Final = "buy-level"
USE: Final = "use"


def open_game(scenario: Scenario, ruleset: str, options: Options, given: Given = ()) -> Decision:
    """The position, and whatever is due there. An error names its file, line and key."""
    seed = DEFAULT_SEED if scenario.seed is None else scenario.seed
    seats = tuple(Seated(seat, player.name or None) for seat, player in scenario.players.items())
    with scenario.document.placing_errors():
        draft = _draft(scenario, options)
        # Full Health and Move depend on cards and rooms, so they are read off a first state.
        head = GameStarted(
            0,
            1,
            FORMAT,
            REVISION,
            ALGORITHM,
            "",
            seats,
            ruleset,
            options,
            scenario.pack,
            draft,
            real=scenario.real,
        )
        state = evolve(None, head)
        _check_boss(state)
        players = tuple(_within_health(scenario, state, player) for player in state.players)
        position = replace(draft, players=players, turn=_turn_so_far(scenario, state))
        return start(seed, seats, ruleset, options, scenario.pack, position, scenario.real, given)


def _draft(scenario: Scenario, options: Options) -> Position:
    play, pack = scenario.play, scenario.pack
    active = _active(scenario)
    players = tuple(_player(scenario, seat, options) for seat in scenario.players)
    rooms, monsters = tuple(_rooms(scenario)), _monsters(scenario, active, options.monster_bases)
    discardable = {**pack.card, **{monster.id: monster for monster in pack.monsters}}
    discards = _face_down(play.discards, discardable, "play.discards", UNKNOWN["treasure"])
    placed = Counter(
        [
            *discards,
            *(
                pack.original(each.id)
                for part in (rooms, monsters)
                for each in part
                if not getattr(each, "double", False)
            ),
        ]
    )
    placed.update(card for player in players for card in player.cards)
    placed.update(card for room in rooms for card in room.floor)
    placed.update(card for monster in monsters for card in monster.cards)
    turn = Turn(play.number, active)
    return Position(
        players,
        rooms,
        turn,
        monsters,
        tuple(discards if pack.keeps_order else sorted(discards)),
        _reserve(scenario, placed),
    )


def _reserve(scenario: Scenario, placed: Counter[str]) -> tuple[str, ...]:
    """What the file defines, and neither places nor puts in its deck. A real box holds back nothing."""
    pack = scenario.pack
    drawable = {each: pack.definition[each] for each in pack.deck_of}
    for card in _find_all(scenario.play.deck, drawable, "scenario.no-such-card", "play.deck"):
        placed[card] += 1
        if placed[card] > (copies := pack.copies(card)):
            raise BadInput("position.too-many-copies", card=card, copies=copies).at(key="play.deck")
    copies_of = Counter({each: pack.copies(each) for each in scenario.defined if each in pack.deck_of})
    return () if scenario.real else tuple(sorted((copies_of - placed).elements()))


# Players


def _active(scenario: Scenario) -> Seat:
    if scenario.play.turn is None:
        return next(iter(scenario.players))
    names: dict[str, Named] = dict.fromkeys(SEATS)
    names.update((seat, player.name) for seat, player in scenario.players.items())
    seat = _find(scenario.play.turn, names, "notation.no-such-seat", "play.turn")
    return _playing(scenario, seat, "play.turn")


def _playing(scenario: Scenario, seat: str, key: str) -> Seat:
    if seat not in scenario.players:
        raise BadInput("notation.not-playing", seat=seat, seats=tuple(scenario.players)).at(key=key)
    return SEATS[SEATS.index(seat)]


def _player(scenario: Scenario, seat: Seat, options: Options) -> Player:
    stated, key = scenario.players[seat], f"players.{seat}"
    hand = _face_down(stated.hand, scenario.pack.card, f"{key}.hand", ANY_UNKNOWN)
    spares, belt = (
        _cards(scenario.pack, getattr(stated, each), f"{key}.{each}") for each in ("spares", "belt")
    )
    # So that one file can be judged by several rulesets: with nowhere to stow a card, it is in the hand.
    if not options.cards_spares:
        hand, spares = hand + spares, []
    if not options.cards_belt:
        hand, belt = hand + belt, []
    return Player(
        seat,
        level=options.setup_level if stated.level is None else stated.level,
        health=options.setup_health if stated.health is None else stated.health,
        gold=options.setup_gold if stated.gold is None else stated.gold,
        at=ENTRANCE if stated.at is None else _room_on_map(scenario, stated.at, f"{key}.at"),
        hand=tuple(sorted(hand)),
        table=tuple(sorted(_cards(scenario.pack, stated.table, f"{key}.table"))),
        tags=tuple(sorted({*_tags(stated.tags, f"{key}.tags")})),
        spares=tuple(sorted(spares)),
        belt=tuple(sorted(belt)),
        attached=tuple(sorted(_attached(scenario.pack, stated.attached, f"{key}.attached"), key=astuple)),
    )


def _attached(pack: Pack, stated: tuple[Attachment, ...], key: str) -> Iterator[Attachment]:
    for index, each in enumerate(stated):
        card, host = (
            _find(word, pack.card, "scenario.no-such-card", f"{key}[{index}]") for word in astuple(each)
        )
        if card not in pack.lifts:
            raise BadInput("scenario.does-not-attach", card=card).at(key=f"{key}[{index}]")
        yield Attachment(card, host)


def _within_health(scenario: Scenario, state: State, player: Player) -> Player:
    """The starting Health is too much for a munchkin whose cards or room lower the limit."""
    if scenario.players[player.seat].health is not None:
        return player
    return replace(player, health=min(player.health, full_health(state, player)))


# The turn so far


def _turn_so_far(scenario: Scenario, state: State) -> Turn:
    active = state.turn.active
    for seat, stated in scenario.players.items():
        # Off turn, Move left is the full allowance, and to say so is no mistake.
        if seat != active and (
            stated.spent or stated.moves not in (None, allowance(state, state.player(seat)))
        ):
            key = "spent" if stated.spent else "moves"
            raise BadInput("scenario.off-turn", seat=seat, active=active).at(key=f"players.{seat}.{key}")
    used = [use for player in state.players for use in _uses(scenario, state, player)]
    used += [use for seat in state.seats for use in _fired(scenario, seat)]
    bought = [*map(normalise, scenario.players[active].used)].count(BUY_LEVEL)
    return replace(
        state.turn,
        spent=_spent(scenario, state),
        searched=tuple(room for room, stated in scenario.rooms.items() for _ in range(stated.searched)),
        used=tuple(used),
        sales=scenario.players[active].sales,
        bought_level=bought > 0,
        more_levels=max(0, bought - 1),
    )


def _spent(scenario: Scenario, state: State) -> int:
    seat = state.turn.active
    stated, full = scenario.players[seat], allowance(state, state.player(seat))
    if stated.moves is None:
        return stated.spent or 0
    if stated.spent is not None:
        raise BadInput("scenario.moves-and-spent").at(key=f"players.{seat}.spent")
    if stated.moves > full:
        raise BadInput("scenario.too-many-moves", seat=seat, full=full).at(key=f"players.{seat}.moves")
    return full - stated.moves


def _uses(scenario: Scenario, state: State, player: Player) -> Iterator[Use]:
    seat, pack = player.seat, state.pack
    for index, word in enumerate(scenario.players[seat].used):
        key = f"players.{seat}.used[{index}]"
        uses = {name: use for name, (_, use) in pack.use.items()}
        verb, _, rest = normalise(word).partition(" ")
        name, _, target = rest.partition(" on ")
        if verb == USE and name in uses:
            yield Use(seat, pack.use[name][0], name, target=target or None)
            continue
        name = _find(word, {POWER: None, BUY_LEVEL: None, **uses, **pack.card}, "scenario.no-such-card", key)
        if name in uses and name not in pack.reusable and name not in pack.powered:
            yield Use(seat, pack.use[name][0], name)
        elif name == BUY_LEVEL:
            if seat != state.turn.active:
                raise BadInput("scenario.off-turn", seat=seat, active=state.turn.active).at(key=key)
        elif name not in pack.card:
            if (card := state.identity(player, "class")) is None:
                raise BadInput("scenario.no-class", seat=seat).at(key=key)
            yield Use(seat, card)
        elif is_reusable(pack.card[name]) or (name in pack.ability and pack.ability[name].kind == "class"):
            yield Use(seat, name)
        else:
            raise BadInput("scenario.not-reusable", card=name).at(key=key)


def _fired(scenario: Scenario, seat: Seat) -> Iterator[Use]:
    """Each is `CARD`, for its first trigger that has `times`, or `CARD 2` for the second of its triggers."""
    for index, word in enumerate(scenario.players[seat].fired):
        key = f"players.{seat}.fired[{index}]"
        name, _, number = normalise(word).rpartition(" ")
        if not (name and number.isdecimal()):
            name, number = word, ""
        card = scenario.pack.definition[_find(name, scenario.pack.definition, "scenario.no-such-card", key)]
        limited = [at for at, each in enumerate(card.triggers) if each.times and number in ("", str(at + 1))]
        if not limited:
            raise BadInput("scenario.not-limited", card=card.id).at(key=key)
        yield Use(seat, card.id, trigger=limited[0])


# Rooms


def _rooms(scenario: Scenario) -> Iterator[Room]:
    cells = {stated.at or (0, 0): stated for stated in scenario.rooms.values()}
    for name, stated in scenario.rooms.items():
        key, at = f"rooms.{name}", stated.at or (0, 0)
        if name == ENTRANCE and stated.searched:
            raise BadInput("scenario.entrance-searched").at(key=f"{key}.searched")
        ransacked = int(stated.marker == "ransacked") if stated.ransacked is None else stated.ransacked
        floor = tuple(
            sorted(_face_down(stated.floor, scenario.pack.card, f"{key}.floor", UNKNOWN["treasure"]))
        )
        room = Room(name, at, _links(stated, at, cells), ransacked, stated.marker == "looted", floor)
        if stated.marker not in (None, room.marker):
            error = BadInput("scenario.marker-disagrees", marker=stated.marker, n=ransacked)
            raise error.at(key=f"{key}.ransacked")
        yield room


def _links(stated: StatedRoom, at: Cell, cells: Mapping[Cell, StatedRoom]) -> Links:
    """A side that neither neighbour names is a passage."""
    kinds = []
    for side in DIRECTIONS:
        beyond = cells.get(cell_beyond(at, side))
        kinds.append(getattr(stated.links, side) or (beyond and getattr(beyond.links, OPPOSITE[side])))
    return Links(*(kind or "passage" for kind in kinds))


def _room_on_map(scenario: Scenario, word: str, key: str) -> str:
    if (room := normalise(word)) in scenario.rooms:
        return room
    if room in scenario.pack.room:
        raise BadInput("scenario.off-the-map", room=room).at(key=key)
    on_map = {room: scenario.pack.room[room] for room in scenario.rooms}
    return _find(word, on_map, "scenario.no-such-room", key)


# Monsters


def _monsters(scenario: Scenario, active: Seat, bases: int) -> tuple[Monster, ...]:
    seats = list(scenario.players)
    after = seats.index(active) + 1
    taken = Counter(stated.base for stated in scenario.monsters.values())
    monsters = []
    for name, stated in scenario.monsters.items():
        key, base = f"monsters.{name}", stated.base
        if base is None and not stated.boss:
            base = next((seat for seat in seats[after:] + seats[:after] if taken[seat] < bases), None)
            taken[base] += 1
        at = _room_on_map(scenario, stated.at or "", f"{key}.at")
        monster = Monster(
            name, at, base and _playing(scenario, base, f"{key}.base"), stated.boss, double=stated.double
        )
        monsters.append(_enhanced(monster, stated, scenario.pack))
    return tuple(sorted(monsters, key=lambda monster: monster.id))


def _enhanced(monster: Monster, stated: StatedMonster, pack: Pack) -> Monster:
    enhancers, cards = [], _cards(pack, stated.cards, f"monsters.{monster.id}.cards")
    for index, each in enumerate(stated.enhancers):
        key = f"monsters.{monster.id}.enhancers[{index}]"
        if isinstance(each, StatedEnhancer):
            source = _find(each.source, pack.definition, "scenario.no-such-card", f"{key}.source")
            tags = _tags(each.tags, f"{key}.tags")
            enhancers.append(
                Enhancer(source, each.n, each.treasures, each.min_treasures, tags, each.dice, each.levels)
            )
            continue
        card = pack.card[_find(each, pack.card, "scenario.no-such-card", key)]
        if not enhancers_of(card):
            raise BadInput("scenario.not-an-enhancer", card=card.id).at(key=key)
        enhancers += enhancers_of(card)
        cards += [card.id] * lies_on_monster(card)
    return replace(monster, enhancers=tuple(enhancers), cards=tuple(sorted(cards)))


def _check_boss(state: State) -> None:
    """A Boss is on the map only while it is being fought."""
    is_due, room = boss.is_due(state), state.player(state.turn.active).at
    for index, monster in enumerate(each for each in state.monsters if each.boss):
        if index or not is_due or monster.at != room or monster.base:
            raise BadInput("scenario.no-boss").at(key=f"monsters.{monster.id}.boss")


# Names


def _cards(pack: Pack, words: tuple[str, ...], key: str) -> list[str]:
    return _find_all(words, pack.card, "scenario.no-such-card", key)


def _face_down(words: tuple[str, ...], known: Mapping[str, Named], key: str, usual: str) -> list[str]:
    """Cards of which some may be unknown. A bare `?` is the `usual` one."""
    cards = _find_all(words, with_unknowns(normalise(" ".join(words)), known), "scenario.no-such-card", key)
    return [usual if card == HIDDEN else card for card in cards]


def _tags(words: tuple[str, ...], key: str) -> tuple[str, ...]:
    try:
        return tuple([parse_tag(tag) for tag in words])
    except BadInput as error:
        raise error.at(key=key) from None


def _find_all(words: tuple[str, ...], known: Mapping[str, Named], missing: str, key: str) -> list[str]:
    return [_find(word, known, missing, f"{key}[{index}]") for index, word in enumerate(words)]


def _find(word: str, known: Mapping[str, Named], missing: str, key: str) -> str:
    try:
        return find_id(word, known, missing)
    except BadInput as error:
        raise error.at(key=key) from None


def enhancers_of(card: Card) -> list[Enhancer]:
    """What one use of the card, or of a class's power, gives its target."""
    effects = card.power if isinstance(card, Ability) and is_identity(card) else card.effects
    aimed = (each for each in effects if isinstance(each, Enhance) and each.who == "target")
    return [
        Enhancer(card.id, each.n, each.treasures, each.min_treasures, each.tags, each.dice, each.levels)
        for each in aimed
        if isinstance(each.n, int) and not each.per
    ]


def lies_on_monster(card: Card) -> bool:
    """A single-use card stays on the monster. A power or a reusable item enhances without leaving one."""
    return not (is_identity(card) or is_reusable(card))


def listing(monster: Monster, pack: Pack) -> list[str] | None:
    """The cards that say it all, each once for each use, however many times that one use enhances.

    None if a room, a trigger or a die had a say, or a card did only part of its work.
    """
    cards: list[Card] = []
    given: list[Enhancer] = []
    while len(given) < len(monster.enhancers):
        card = pack.card.get(monster.enhancers[len(given)].source)
        if card is None or not enhancers_of(card):
            return None
        cards.append(card)
        given += enhancers_of(card)
    lying = sorted(card.id for card in cards if lies_on_monster(card))
    return [card.id for card in cards] if (given, lying) == ([*monster.enhancers], [*monster.cards]) else None
