"""What each effect does. One that cannot apply does nothing (rule cards.target)."""

from typing import assert_never

from msgspec.structs import replace

from mqcore.model import effects as fx
from mqcore.model import events, limits
from mqcore.model.cards import MISFORTUNES
from mqcore.model.rule import Rule
from mqcore.model.state import Monster, Player
from mqcore.model.steps import Appear, Apply, Otherwise
from mqcore.model.words import DIRECTIONS, ENTRANCE, LINK_KINDS, one_or_more
from mqcore.rules.attaching import attach
from mqcore.rules.casting import cast, is_awaited
from mqcore.rules.effects import picking
from mqcore.rules.effects.chains import checked_under, roles_in, then_inner, why_not
from mqcore.rules.effects.numbers import amount, filled_in, size, within_limits
from mqcore.rules.effects.traits import favour_of
from mqcore.rules.engine.dice import roll_die
from mqcore.rules.engine.play import Play
from mqcore.rules.helping import press_into_helping, take_over
from mqcore.rules.modifiers import allowance, moves_left
from mqcore.rules.monsters import discard_monster, double, is_barred, kill, move_monster, rewards
from mqcore.rules.munchkins import change_gold, draw, gain_levels, heal, hurt, lose_levels, spend_move
from mqcore.rules.presence import leave_fight, move_munchkin
from mqcore.rules.sums import read_path

_OnMunchkins = (
    fx.Hurt | fx.Heal | fx.Kill | fx.Levels | fx.Gold | fx.Moves | fx.Draw | fx.Lose | fx.Steal | fx.Recover
    | fx.Forfeit | fx.Escape | fx.ChooseRow | fx.Retag | fx.Attach | fx.Help
)  # fmt: skip
_OnMonsters = fx.Enhance | fx.Banish | fx.Slay | fx.Double
_OnAnyone = fx.Boost | fx.SetDie | fx.Summon | fx.Move | fx.RollTable | fx.DiscardThis | fx.Cancel | fx.Relink


def apply(play: Play, step: Apply) -> None:
    effect = step.effect
    if (
        effect.if_
        or effect.else_
        or effect.per
        or type(getattr(effect, "n", 0)) is str
        or "card-roll" in play.state.pack.awaited
    ):
        if (settled := _settled(play, step)) is None:
            return
        # If it has to wait for a choice, nothing is checked or rolled a second time.
        play.step = step = settled
        effect = step.effect
    n = getattr(effect, "n", 0)
    seq, waiting = play.seq, len(play.agenda)
    _act(play, step, effect, n if type(n) is int else 0)
    if seq == play.seq and waiting == len(play.agenda) and type(effect) is not fx.ChooseRow:
        play.emit(events.NothingHappened, Rule.CARDS_TARGET, "cannot_apply", step.target)


def _settled(play: Play, step: Apply) -> Apply | None:
    """The step with its condition, its `else` and its formula seen to. None if it is not to act now."""
    effect, n = step.effect, getattr(step.effect, "n", 0)
    if effect.if_ and not _check(play, step, effect.if_):
        then_inner(play, step, effect.else_)
        return None
    roller = play.state.player(step.target if step.target in play.state.seats else step.by).seat
    if not step.die and _rolls(step) and is_awaited(play, "card-roll", roller):
        cast(play, "card-roll", roller, replace(step, effect=replace(effect, if_=None)))
        return None
    if effect.else_:
        play.then(
            Otherwise(step.rule, step.cause, effect.else_, step.target, step.by, play.seq, step.to, step.won)
        )
    if (effect.per or (isinstance(n, str) and not n.endswith("all"))) and not _awaits_picker(step):
        die = _roll(play, step) if n in ("d6", "-d6") else 0
        effect = replace(
            effect, n=within_limits(effect, size(effect, play.state, roles_in(step), die=die)), per=None
        )
    return replace(step, effect=replace(effect, if_=None, else_=()))


def _awaits_picker(step: Apply) -> bool:
    return getattr(step.effect, "by", None) is not None and step.picker is None


def _rolls(step: Apply) -> bool:
    effect = step.effect
    formulas = (getattr(effect, "n", None), effect.to if type(effect) is fx.Levels else None)
    return type(effect) is fx.RollTable or (
        not {"d6", "-d6"}.isdisjoint(formulas) and not _awaits_picker(step)
    )


def _check(play: Play, step: Apply, text: str) -> bool:
    found = why_not(play.state, text, roles_in(step), favour_of([replace(step.effect, who="target")]))
    card, by = step.cause.source or "", None if step.by == step.target else step.by
    play.emit(
        events.ConditionChecked,
        checked_under(play.state, text, roles_in(step), found),
        step.target,
        card,
        text,
        not found,
        found,
        None,
        by,
    )
    return not found


def _roll(play: Play, step: Apply, edges: list[int] | None = None, sides: int = 6) -> int:
    if step.die:
        return step.die
    die, given = roll_die(play, "card", play.state.ticks.card, sides, who=step.target, edges=edges)
    play.emit(events.DieRolled, Rule.CARDS_EFFECTS, step.target, die, given)
    return die


def _set_die(play: Play, step: Apply, effect: fx.SetDie, n: int) -> None:
    """The die whose moment it is or, with none, the target's in the round."""
    die, throw = play.state.die, play.state.throw_of(step.target)
    faces: tuple[int, ...]
    if die and die.seat == step.target:
        owner, faces, sides = str(die.seat), (die.face,), die.sides
    elif throw and not (die and die.seat == throw.who):
        owner, faces, sides = throw.who, throw.dice, 6
    else:
        return
    places = range(len(faces) if effect.which == "all" else 1)
    face = step.to or effect.to
    if effect.asks_face and not face:
        if (face := play.choose(step.by, "face", range(1, sides + 1))) is None:
            return
        play.step = replace(step, effect=replace(effect, to=face))
    if effect.which == "any":
        if (shown := play.choose(step.by, "die", sorted({*faces}))) is None:
            return
        places = range(faces.index(shown), faces.index(shown) + 1)
    face = face if effect.asks_face else effect.to
    for at in places:
        if face == fx.AGAIN:
            turned = _roll(play, replace(step, die=None), sides=sides)
        else:
            turned = faces[at] + n if face is None else amount(face, play.state, roles_in(step))
        rule = step.rule if owner == step.target else Rule.HELP_DICE
        play.emit(events.DieTurned, rule, owner, max(1, min(turned, sides)), at)
    if die and (pending := play.pending(owner)) and play.state.die != die:  # It is a new question to all.
        play.amend(pending, asked=False, others_asked=0)


def _act(play: Play, step: Apply, effect: fx.Effect, n: int) -> None:
    """`n` is the effect's number, if it has one."""
    state, who = play.state, step.target
    if isinstance(effect, _OnMunchkins):
        if who in state.seats:
            _on_munchkin(play, step, state.player(who), effect, n)
    elif isinstance(effect, _OnMonsters):
        if monster := state.monster(who):
            _on_monster(play, step, monster, effect, n)
    else:
        _on_anyone(play, step, effect, n)


def _on_anyone(play: Play, step: Apply, effect: _OnAnyone, n: int) -> None:
    state, who = play.state, step.target
    one = state.player(who) if who in state.seats else state.monster(who)
    match effect:
        case fx.Boost():
            if state.fight and state.fight.includes(who):
                play.emit(
                    events.Boosted,
                    Rule.FIGHT_LASTING,
                    who,
                    n,
                    effect.tags,
                    effect.dice,
                    effect.flee,
                    effect.times,
                )
        case fx.SetDie():
            _set_die(play, step, effect, n)
        case fx.Cancel():
            _cancel(play, step, effect)
        case fx.Relink():
            if (room := one.at if one else who) in state.dungeon.room:
                _relink(play, step, room, effect)
        case fx.Summon():
            if (room := one.at if one else who) in state.dungeon.room:
                play.then(Appear(Rule.MONSTER_APPEAR, play.cause, room))
        case fx.Move():
            to = roles_in(step).who(fx.HERE, state) if effect.to == fx.HERE else effect.to
            if isinstance(one, Player):
                _send_away(play, step, one, to)
            elif one and not one.boss:
                _shoo(play, step, one, to)
        case fx.RollTable():
            rows = {face: name for name in effect.table for face in fx.faces(name)}
            is_read = (
                filled_in(inner := sum(effect.table.values(), ()), dict.fromkeys(fx.OWN_DIE, 0)) != inner
            )
            edges = [face for face in range(2, 7) if is_read or rows.get(face) != rows.get(face - 1)]
            die = _roll(play, step, edges)
            then_inner(
                play,
                step,
                filled_in(effect.table[rows[die]], dict.fromkeys(fx.OWN_DIE, die)) if die in rows else (),
            )
        case fx.DiscardThis():
            picking.discard_this(play, step)
        case _:
            assert_never(effect)


def _on_munchkin(play: Play, step: Apply, player: Player, effect: _OnMunchkins, n: int) -> None:
    seat, rule = player.seat, step.rule
    match effect:
        case fx.Hurt():
            hurt(play, seat, n, rule)
        case fx.Heal():
            heal(play, seat, limits.NUMBER if effect.n == "all" else n, rule)
        case fx.Kill():
            play.emit(events.MunchkinDoomed, rule, seat)
        case fx.Levels():
            n = n if effect.to is None else _levels_to(play, step, player, effect.to)
            if n > 0:
                gain_levels(play, seat, n, rule, by_kill=effect.as_kill)
            else:
                lose_levels(play, seat, -n, rule)
        case fx.Gold():
            n = (
                n
                if type(effect.n) is int
                else amount(effect.n, play.state, roles_in(step), whole=player.gold)
            )
            change_gold(play, seat, n, rule)
        case fx.Moves():
            _change_moves(play, player, n, rule)
        case fx.Draw():
            draw(play, seat, effect.deck, rule, n)
        case fx.Lose() | fx.Steal():
            picking.take(play, step, player, effect)
        case fx.Recover():
            picking.recover(play, step, seat, effect)
        case fx.Forfeit():
            _forfeit(play, step, player, n)
        case fx.Escape():
            if play.state.fight and seat in play.state.fight.munchkins:
                _send_away(play, step, player, None)
        case fx.ChooseRow():
            if row := play.choose(seat, "row", sorted(effect.between)):
                then_inner(play, step, effect.between[row])
        case fx.Retag():
            tags = tuple(sorted(filter(None, {*player.tags} - {effect.remove} | {effect.add})))
            if tags != player.tags:
                play.emit(events.TagsChanged, Rule.CARDS_TAGS, seat, tags)
        case fx.Attach():
            attach(play, step, player, effect)
        case fx.Help():
            (take_over if effect.instead else press_into_helping)(play, player)
        case _:
            assert_never(effect)


def _on_monster(play: Play, step: Apply, monster: Monster, effect: _OnMonsters, n: int) -> None:
    match effect:
        case fx.Enhance(treasures=treasures, min_treasures=least, tags=tags):
            card = step.cause.source or ""
            play.emit(
                events.MonsterEnhanced,
                Rule.FIGHT_LASTING,
                monster.id,
                card,
                n,
                treasures,
                least,
                tags,
                effect.dice,
                effect.levels,
            )
        case fx.Double():
            if not monster.boss:
                double(play, monster)
        case fx.Banish():
            if not monster.boss:
                treasures = rewards(play.state, monster)[1] if effect.loot else 0
                discard_monster(play, monster.id, step.rule)
                draw(play, step.by, "treasure", step.rule, treasures)
        case fx.Slay():
            fight = play.state.fight
            if not monster.boss and fight and fight.munchkins and monster.id in fight.monsters:
                kill(play, [monster], step.rule)
        case _:
            assert_never(effect)


def _levels_to(play: Play, step: Apply, player: Player, to: int | str) -> int:
    if isinstance(to, int):
        return to - player.level
    if to != "d6" and read_path(to).read(play.state, roles_in(step)) is None:
        return 0
    level = amount(to, play.state, roles_in(step), die=_roll(play, step) if to == "d6" else 0)
    return within_limits(step.effect, level) - player.level


def _change_moves(play: Play, player: Player, n: int, rule: Rule) -> None:
    """Move left changes by `n`, even where more has been spent than the present allowance."""
    state, left = play.state, moves_left(play.state, player)
    if player.seat == state.turn.active and not state.turn.ended and (n := max(n, -left)):
        spend_move(play, rule, allowance(state, player) - state.turn.spent - (left + n))


def _forfeit(play: Play, step: Apply, victim: Player, n: int) -> None:
    """The victim chooses how many are levels, and cannot go below level 1."""
    levels = play.choose(victim.seat, "forfeit", range(min(n, victim.level - 1) + 1))
    if levels is not None:
        lose_levels(play, victim.seat, levels, step.rule)
        hurt(play, victim.seat, n - levels, step.rule)


def _cancel(play: Play, step: Apply, effect: fx.Cancel) -> None:
    """A monster that is the target, or whose own card this is, lets go alone."""
    who, source, fight = step.target, step.cause.source, play.state.fight
    pending = play.pending(who if who in play.state.seats else None)
    if pending is None or pending.cancelled or pending.on not in MISFORTUNES:
        return
    catching = (
        [each for each in fight.monsters if each not in pending.eluded]
        if fight and pending.on == "caught"
        else []
    )
    monster = who if who not in play.state.seats else source if source in catching else None
    if monster and monster not in catching:
        return
    if monster and len(catching) > 1:
        play.amend(pending, eluded=(*pending.eluded, monster))
        play.emit(events.MonsterEluded, Rule.FLEE_CHASE, pending.seat, monster)
        return
    back = effect.back and pending.on == "cursed" and pending.by != pending.seat
    if back:  # Nobody answers it a second time.
        play.amend(pending, seat=pending.by, by=pending.seat, asked=True, others_asked=len(play.state.seats))
    else:
        play.amend(pending, cancelled=True)
    play.emit(events.Cancelled, Rule.CARDS_ANSWER, pending.seat, pending.on, back)


def _relink(play: Play, step: Apply, name: str, effect: fx.Relink) -> None:
    """The Entrance keeps its links, and those who must flee keep their ways out."""
    dungeon, fight = play.state.dungeon, play.state.fight
    room, fixed = (
        dungeon.room[name],
        {ENTRANCE, fight.room if fight and fight.must_flee and effect.to == "wall" else ENTRANCE},
    )
    sides = [
        side
        for side in DIRECTIONS
        if effect.side in (None, "all", side)
        and effect.to != room.link(side) in (one_or_more(effect.from_) or LINK_KINDS)
        and fixed.isdisjoint((name, (dungeon.beyond(room, side) or room).id))
    ]
    for side in sides if effect.side else filter(None, [play.choose(step.by, "side", sides)]):
        play.emit(events.LinkChanged, step.rule, name, side, effect.to)


def _destinations(play: Play, origin: str, to: str | None) -> list[str]:
    dungeon = play.state.dungeon
    if to is None:
        return sorted(dungeon.adjacent(origin).values())
    if to == fx.ANYWHERE and to not in play.state.pack.room:
        return sorted(dungeon.room.keys() - {origin})
    return [to] if to in dungeon.room and to != origin else []


def _send_away(play: Play, step: Apply, player: Player, to: str | None) -> None:
    """Whoever escapes chooses the room. Whoever is moved goes where the card's player says."""
    rooms, escaping = _destinations(play, player.at, to), type(step.effect) is fx.Escape
    if room := play.choose(player.seat, "escape", rooms) if escaping else play.choose(step.by, "move", rooms):
        leave_fight(play, player.seat, step.rule)
        move_munchkin(play, player.seat, room, step.rule)


def _shoo(play: Play, step: Apply, monster: Monster, to: str | None) -> None:
    rooms = [room for room in _destinations(play, monster.at, to) if not is_barred(play.state, room)]
    if room := play.choose(step.by, "move", rooms):
        move_monster(play, monster.id, room, step.rule)
