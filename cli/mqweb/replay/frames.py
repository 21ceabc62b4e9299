"""What the page shows of a state, as changes from the state before. Fields are named as the paths are."""

from collections.abc import Iterable, Iterator

from mqcore.languages import Lang
from mqcore.model.dungeon import Room
from mqcore.model.state import Monster, Player, State
from mqcore.model.words import DIRECTIONS
from mqcore.rules.applicable import monster_tags
from mqcore.rules.modifiers import allowance, full_health, moves_left
from mqcore.rules.strength import monster_strength, munchkin_strength
from mqcore.text.names import tag_name
from mqcore.text.narrator import typed
from mqcore.text.rulebook import rules_of, ruleset_note
from mqweb.replay.fights import fight_frame, terms_frame
from mqweb.replay.pool import Change, Id, ids


def state_changes(before: State | None, state: State, lang: Lang) -> Iterator[Change]:
    """Whatever may have changed. It is cheaper to skip what cannot have than to work it out again."""

    def changed(*fields: str) -> bool:
        return before is None or any(getattr(before, field) != getattr(state, field) for field in fields)

    if changed("options", "ruleset", "pack"):
        yield "rules", "", _rules(state, lang)
    if changed("turn", "choice", "fight", "winners"):
        yield "game", "", _game(state)
    if changed("shown"):
        yield "shown", "", ids(state.shown)
    anyone = before is None or _bearing_on_all(before) != _bearing_on_all(state)
    for player in state.players:
        if anyone or before is None or before.player(player.seat) != player:
            yield "player", player.seat, _player(player, state, lang)
    if before is None or before.dungeon is not state.dungeon:
        known = before.dungeon.room if before else {}
        yield from (
            ("room", room.id, _room(room)) for room in state.dungeon.rooms if known.get(room.id) != room
        )
        yield from (("room", undone, None) for undone in known if undone not in state.dungeon.room)
    if anyone or changed("monsters"):
        yield from (("monster", each.id, _monster(each, state, lang)) for each in state.monsters)
        gone = (each.id for each in (before.monsters if before else ()) if not state.monster(each.id))
        yield from (("monster", monster, None) for monster in gone)
    if changed("fight") or (state.fight and (anyone or changed("players", "monsters"))):
        yield "fight", "", fight_frame(state, lang)


def _bearing_on_all(state: State) -> object:
    """What a piece's numbers depend on besides the piece itself."""
    if not state.pack.is_steady:  # A card's condition can read anything.
        return (
            state.pack,
            state.options,
            state.turn,
            state.fight,
            state.players,
            state.monsters,
            state.dungeon,
        )
    fight, pack = state.fight, state.pack
    wary = fight and any(pack.monster[each].conditional for each in fight.monsters)
    foes = (fight, state.players, state.monsters, state.dungeon, state.turn) if wary else None
    return pack, state.options, state.turn.active, state.turn.spent, fight.boosts if fight else (), foes


def _rules(state: State, lang: Lang) -> object:
    return {
        "name": rules_of(state, lang),
        "note": ruleset_note(state.ruleset, lang),
        "house": ids(state.pack.house_ids),
        "options": {str(rule): typed(value) for rule, value in state.options.by_rule().items()},
    }


def _game(state: State) -> object:
    return {
        "turn": state.turn.number,
        "active": state.turn.active,
        "waiting": state.waiting,
        "over": state.over,
        "winners": state.winners or (),
    }


def _player(player: Player, state: State, lang: Lang) -> object:
    strength = munchkin_strength(state, player.seat)
    return {
        "level": player.level,
        "health": player.health,
        "fullHealth": full_health(state, player),
        "moves": moves_left(state, player),
        "allowance": allowance(state, player),
        "gold": player.gold,
        "strength": strength.total,
        "terms": terms_frame(strength, state, lang),
        "at": Id(player.at),
        "race": state.identities(player, "race"),
        "class": state.identities(player, "class"),
        "table": ids(player.table),
        "hand": ids(player.hand),
        "spares": ids(player.spares),
        "belt": ids(player.belt),
        "tags": _tags(player.tags, state, lang),
    }


def _tags(tags: Iterable[str], state: State, lang: Lang) -> object:
    return [(tag, tag_name(tag, state.pack, lang)) for tag in tags]


def _room(room: Room) -> object:
    return {
        "id": Id(room.id),
        "at": room.at,
        "links": {side: room.link(side) for side in DIRECTIONS},
        "marker": room.marker,
        "floor": ids(room.floor),
    }


def _monster(monster: Monster, state: State, lang: Lang) -> object:
    strength = monster_strength(state, monster)
    return {
        "id": Id(monster.id),
        "at": Id(monster.at),
        "base": monster.base,
        "boss": monster.boss,
        "tags": _tags([tag for tag in monster_tags(state, monster) if tag != monster.id], state, lang),
        "cards": ids(monster.cards),
        "strength": strength.total,
        "terms": terms_frame(strength, state, lang),
    }
