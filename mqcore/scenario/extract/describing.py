"""A game as a scenario says it: a state as tables with no defaults, and actions as a script's lines."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence

from msgspec.structs import asdict, replace

from mqcore.game.entering import Overruling
from mqcore.model import events
from mqcore.model.actions import Action, Given, Resolve, Roll, RollAndResolve
from mqcore.model.dungeon import Room
from mqcore.model.options import DEFAULT_RULESET, RULESETS
from mqcore.model.pack import Pack
from mqcore.model.state import Monster, Player, State
from mqcore.model.words import DIRECTIONS, ENTRANCE, HOLDINGS, STATED_UNKNOWNS
from mqcore.notation.actions import format_action
from mqcore.notation.options import ruleset_options
from mqcore.rules.conditions import format_value
from mqcore.rules.engine.recorded_chance import chance_in
from mqcore.rules.modifiers import allowance, full_health
from mqcore.rules.paths import Path
from mqcore.rules.sums import changed_paths
from mqcore.scenario.extract.stretch import Events
from mqcore.scenario.position import BUY_LEVEL, USE, listing
from mqcore.storage.packs.writing import LINE_WIDTH, Table


def rules_tables(state: State, base: Pack) -> Table:
    ruleset = state.ruleset if state.ruleset in RULESETS else DEFAULT_RULESET
    usual = ruleset_options(ruleset, base)[1].by_rule()
    options = {name: value for name, value in state.options.by_rule().items() if value != usual[name]}
    return _stated(rules=ruleset != DEFAULT_RULESET and ruleset, real=state.real, options=options)


def player_table(state: State, player: Player) -> Table:
    options = state.options
    table = _stated(name=state.name(player.seat))
    for key, usual in (
        ("level", options.setup_level),
        # A limit that hangs on a condition may be another before the scenario's fight starts.
        ("health", min(options.setup_health, full_health(state, player)) if state.pack.is_steady else None),
        ("gold", options.setup_gold),
        ("at", ENTRANCE),
    ):
        if getattr(player, key) != usual:
            table[key] = getattr(player, key)
    table |= _stated(tags=list(player.tags), **{each: list(player.cards_in(each)) for each in HOLDINGS})
    uses = [use for use in state.turn.used if use.seat == player.seat]
    used = [
        " on ".join(filter(None, (f"{USE} {use.use}", use.target))) if use.use else use.card
        for use in uses
        if use.trigger is None
    ]
    fired = [f"{use.card} {use.trigger + 1}" for use in uses if use.trigger is not None]
    if player.seat == state.turn.active:
        table |= _moves(state, player) | _stated(sales=state.turn.sales)
        used += [BUY_LEVEL] * state.turn.levels_bought
    return table | _stated(used=used, fired=fired, attached=[asdict(each) for each in player.attached])


def _moves(state: State, player: Player) -> Table:
    """Move left does not say how much was spent if the allowance has since fallen, or hangs on an `if`."""
    spent, full = state.turn.spent, allowance(state, player)
    if 0 < spent <= full and state.pack.is_steady:
        return {"moves": full - spent}
    return _stated(spent=spent)


def room_table(state: State, room: Room) -> Table:
    """A link between two rooms is stated once, by the one to the south or west."""
    sides = [side for side in DIRECTIONS if side in ("north", "east") or not state.dungeon.beyond(room, side)]
    return _stated(
        at=room.id != ENTRANCE and list(room.at),
        links={side: room.link(side) for side in sides if room.link(side) != "passage"},
        marker=room.marker != "none" and room.marker,
        ransacked=not room.looted and room.ransacked > 1 and room.ransacked,
        floor=list(room.floor),
        copy=room.id in state.pack.twins,
        searched=times if (times := state.turn.searched.count(room.id)) > 1 else bool(times),
    )


def monster_table(state: State, monster: Monster) -> Table:
    table = _stated(at=monster.at, base=monster.base, boss=monster.boss, double=monster.double)
    table |= _stated(copy=monster.id in state.pack.twins and not monster.double)
    if (cards := listing(monster, state.pack)) is not None:
        return table | _stated(enhancers=cards)
    enhancers = [
        {"source": each.source, "n": each.n}
        | _stated(
            treasures=each.treasures,
            dice=each.dice,
            levels=each.levels,
            tags=list(each.tags),
            **{"min-treasures": each.min_treasures},
        )
        for each in monster.enhancers
    ]
    return table | _stated(enhancers=enhancers, cards=list(monster.cards))


def play_table(state: State) -> Table:
    piles = state.piles
    return _stated(
        turn=state.turn.active != state.seats[0] and state.turn.active,
        number=state.turn.number > 1 and state.turn.number,
        discards=[
            card
            for pile in (piles.ability, piles.treasure, piles.monster)
            for card in (*(Counter(pile.discards) - Counter(pile.order)).elements(), *pile.order)
        ],
    )


def _stated(**keys: object) -> Table:
    return {key: value for key, value in keys.items() if value}


def action_lines(groups: Iterable[Events], picking: Container[str | None] = ()) -> list[str]:
    """A line for each group, but one for a roll that is resolved at once.

    A random pick with one possible result is not logged, yet would take the word of a later draw of the same
    card. It is given a word of its own if its source is among `picking`.
    """
    moves: list[Action | Overruling] = []
    for head, *consequences in groups:
        given = _chance(consequences, picking)
        if isinstance(head, events.Overruled):
            moves.append(Overruling(head.path, head.value, given))
        elif isinstance(head, events.Acted):
            moves.append(replace(head.action, given=given))
    return script_lines(moves)


def script_lines(moves: Iterable[Action | Overruling]) -> list[str]:
    lines: list[Action | str] = []
    for move in moves:
        # After the roll's `vs`, a card's die would be taken for a monster's.
        joins = isinstance(move, Resolve) and not any(isinstance(each, int) for each in move.given)
        if isinstance(move, Overruling):
            brackets = f" [{' '.join(map(str, move.given))}]" if move.given else ""
            lines.append(f"set {move.path} = {format_value(move.value)}{brackets}")
        elif joins and lines and isinstance(roll := lines[-1], Roll):
            lines[-1] = RollAndResolve(roll.seat, given=roll.given + move.given)
        else:
            lines.append(move)
    return [line if isinstance(line, str) else format_action(line) for line in lines]


def _chance(consequences: Sequence[events.Event], picking: Container[str | None]) -> Given:
    """From the last event back, since what an event needs said depends on what follows it."""
    given: Given = ()
    named_later = False
    for before, event in reversed([*zip((None, *consequences), consequences, strict=False)]):
        words = chance_in(event)
        if isinstance(event, events.CardDrawn | events.CardShown):
            # A card that is drawn unknown at a real table needs a word only to keep a later one's place.
            named_later = named_later or event.card not in STATED_UNKNOWNS
            words = words if named_later else ()
        elif isinstance(event, events.CardsDiscarded | events.CardsStolen):
            is_sure = event.cause.source in picking and not isinstance(before, events.CardPicked)
            words = event.cards if is_sure and not {*event.cards}.isdisjoint(given) else ()
        elif "vs" in words:
            # A die that a card rolls afterwards stands with the munchkins', or it would be a monster's.
            at, later = words.index("vs"), tuple(each for each in given if isinstance(each, int))
            words, given = words[:at] + later + words[at:], tuple(each for each in given if each not in later)
        given = words + given
    return given


def expect_lines(before: State, after: State, said: Container[Path] = ()) -> list[str]:
    """What has changed, in a line or so for each seat, monster or room. If nothing has, who is to act."""
    clauses: dict[str, list[str]] = {}
    for path in changed_paths(before, after):
        if path not in said and _is_worth_saying(path, after):
            clauses.setdefault(path.subject, []).append(f"{path} == {format_value(path.read(after))}")
    lines = [line for of_one in clauses.values() for line in _joined(of_one)]
    return lines if lines or said else [f"expect game.waiting == {format_value(after.waiting)}"]


def _is_worth_saying(path: Path, state: State) -> bool:
    """A scenario numbers its own events; and of a monster or a fight that is gone, that is all to say."""
    if path.owner == "monster" and not state.monster(path.subject):
        return path.name == "at"
    if path.owner == "fight" and not state.fight:
        return path.name == "on"
    if not path.field.is_list and isinstance(path.read(state), tuple):
        return False  # Several races or classes are not one value, and the table has them.
    return str(path) != "game.seq" and path.name != "cards"


def _joined(clauses: list[str]) -> Iterator[str]:
    line = f"expect {clauses[0]}"
    for clause in clauses[1:]:
        if len(line) + len(clause) + len(" and ") > LINE_WIDTH:
            yield line
            line = f"expect {clause}"
        else:
            line += f" and {clause}"
    yield line
