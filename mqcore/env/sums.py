"""The numbers in an observation that the rules have to work out, each kept for as long as it holds."""

from mqcore.model.state import Monster, Player, State
from mqcore.rules.modifiers import full_health, moves_left
from mqcore.rules.odds import winning_chance
from mqcore.rules.strength import dice_due, monster_strength, munchkin_strength, side_total, sides
from mqcore.views.watch import SumWatch


class Sums:
    """No card can read a secret, so they are worked out once for all seats, from the public's view."""

    _view: State

    def __init__(self) -> None:
        self._watch = SumWatch()
        self._pieces: dict[str, tuple[int, ...]] = {}
        self._moves: dict[str, dict[int, int]] = {}
        self._fight: tuple[object, tuple[int, int, float]] | None = None

    def move_to(self, view: State) -> None:
        self._view = view
        for who in self._watch.stale(view):
            self._pieces.pop(who, None)
            self._moves.pop(who, None)
            if view.fight is None or view.fight.includes(who):
                self._fight = None

    def moves_left(self) -> int:
        """Those of the seat whose turn it is."""
        view, turn = self._view, self._view.turn
        by_spent = self._moves.setdefault(turn.active, {})
        if turn.spent not in by_spent:
            by_spent[turn.spent] = moves_left(view, view.player(turn.active))
        return by_spent[turn.spent]

    def of_seat(self, player: Player) -> tuple[int, ...]:
        """Full Health, strength and dice."""
        view, seat = self._view, player.seat
        if seat not in self._pieces:
            strength = munchkin_strength(view, seat).total
            self._pieces[seat] = full_health(view, player), strength, dice_due(view, seat)
        return self._pieces[seat]

    def of_monster(self, monster: Monster) -> tuple[int, ...]:
        """Strength and dice."""
        if monster.id not in self._pieces:
            view = self._view
            self._pieces[monster.id] = monster_strength(view, monster).total, dice_due(view, monster.id)
        return self._pieces[monster.id]

    def of_fight(self) -> tuple[int, int, float]:
        """Both totals, and the munchkins' chance."""
        view = self._view
        assert view.fight
        if self._fight is None or self._fight[0] != view.fight:
            ours, theirs = map(side_total, sides(view))
            self._fight = (
                view.fight,
                (ours, theirs, float(winning_chance(view)) if view.fight.munchkins else 0),
            )
        return self._fight[1]
