"""What each effect does. One that cannot apply does nothing (rule cards.target)."""

from mqcore.model import effects, events
from mqcore.model.cards import Card, Item
from mqcore.model.effects import Losable
from mqcore.model.rule import Rule
from mqcore.model.state import Monster, Player
from mqcore.model.steps import Appear, Apply
from mqcore.rules.effects.targets import has_die
from mqcore.rules.engine.play import Play
from mqcore.rules.monsters import discard_monster, is_barred, kill
from mqcore.rules.munchkins import change_gold, draw, gain_levels, heal, hurt, lose_levels
from mqcore.rules.presence import join_fight_here, leave_fight, move_munchkin


def apply(play: Play, step: Apply) -> None:
    before = play.seq, len(play.agenda)
    if step.target in play.state.seats:
        _on_munchkin(play, step, play.state.player(step.target))
    elif monster := play.state.monster(step.target):
        _on_monster(play, step, monster)
    if before == (play.seq, len(play.agenda)):
        play.emit(events.NothingHappened, Rule.CARDS_TARGET, "cannot_apply", step.target)


def _on_munchkin(play: Play, step: Apply, player: Player) -> None:
    seat, rule = player.seat, step.rule
    match step.effect:
        case effects.Hurt(n=n):
            hurt(play, seat, n, rule)
        case effects.Heal(n=n):
            heal(play, seat, n, rule)
        case effects.Kill():
            play.emit(events.MunchkinDoomed, rule, seat)
        case effects.Levels(n=n) if n > 0:
            gain_levels(play, seat, n, rule)
        case effects.Levels(n=n):
            lose_levels(play, seat, -n, rule)
        case effects.Gold(n=n):
            change_gold(play, seat, n, rule)
        case effects.Draw(deck=deck, n=n):
            draw(play, seat, deck, rule, n)
        case effects.Lose(what=what):
            _lose(play, step, player, what)
        case effects.Forfeit(n=n):
            _forfeit(play, step, player, n)
        case effects.Escape() if _is_fighting(play, seat):
            _send_away(play, step, player, escaping=True)
        case effects.Move():
            _send_away(play, step, player, escaping=False)
        case _:
            _on_either(play, step, player.at)


def _on_monster(play: Play, step: Apply, monster: Monster) -> None:
    match step.effect:
        case effects.Enhance(n=n, treasures=treasures):
            play.emit(
                events.MonsterEnhanced, Rule.FIGHT_LASTING, monster.id, step.cause.source or "", n, treasures
            )
        case effects.Banish():
            discard_monster(play, monster.id, step.rule)
        case effects.Slay() if _is_fighting(play, monster.id) and play.fight.munchkins:
            kill(play, monster, step.rule)
        case effects.Move():
            _shoo(play, step, monster)
        case _:
            _on_either(play, step, monster.at)


def _on_either(play: Play, step: Apply, room: str) -> None:
    match step.effect:
        case effects.Boost(n=n) if _is_fighting(play, step.target):
            play.emit(events.Boosted, Rule.FIGHT_LASTING, step.target, n)
        case effects.SetDie() if step.to and has_die(play.state, step.target):
            play.emit(events.DieTurned, step.rule, step.target, step.to)
        case effects.Summon():
            play.then(Appear(Rule.MONSTER_APPEAR, play.cause, room))


def _is_fighting(play: Play, who: str) -> bool:
    return play.state.fight is not None and play.state.fight.includes(who)


def is_of_kind(card: Card, what: Losable) -> bool:
    """Whether a `lose` effect may take this card from a table."""
    if not isinstance(card, Item):
        return card.kind == what
    return what in ("item", card.slot) or (what == "weapon" and card.slot in ("hand", "two-hands"))


def _lose(play: Play, step: Apply, victim: Player, what: Losable) -> None:
    cards = [card for card in dict.fromkeys(victim.table) if is_of_kind(play.state.pack.card[card], what)]
    if card := play.choose(victim.seat, "lose", cards):
        play.emit(events.CardsDiscarded, step.rule, victim.seat, "table", (card,))


def _forfeit(play: Play, step: Apply, victim: Player, n: int) -> None:
    """The victim chooses how many are levels, and cannot go below level 1."""
    levels = play.choose(victim.seat, "forfeit", range(min(n, victim.level - 1) + 1))
    if levels is not None:
        lose_levels(play, victim.seat, levels, step.rule)
        hurt(play, victim.seat, n - levels, step.rule)


def _send_away(play: Play, step: Apply, player: Player, *, escaping: bool) -> None:
    """Whoever escapes chooses the room. Whoever is moved goes where the card's player says."""
    rooms = sorted(play.state.dungeon.adjacent(player.at).values())
    if room := play.choose(player.seat, "escape", rooms) if escaping else play.choose(step.by, "move", rooms):
        leave_fight(play, player.seat, step.rule)
        move_munchkin(play, player.seat, room, step.rule)


def _shoo(play: Play, step: Apply, monster: Monster) -> None:
    rooms = sorted(
        room for room in play.state.dungeon.adjacent(monster.at).values() if not is_barred(play.state, room)
    )
    if room := play.choose(step.by, "move", rooms):
        move_monster(play, monster.id, room, step.rule)


def move_monster(play: Play, monster: str, room: str, rule: Rule) -> None:
    leave_fight(play, monster, rule)
    with play.because(play.emit(events.MonsterMoved, rule, monster, room)):
        join_fight_here(play, monster, room)
