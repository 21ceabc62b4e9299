"""Goes round what acts by itself and what may be played, until nothing more is found to matter."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from mqcore.model import actions as act
from mqcore.model import effects as fx
from mqcore.model.actions import Action
from mqcore.model.cards import Ability, Card, CardUse, Item
from mqcore.model.state import State
from mqcore.model.words import Seat
from mqcore.rules.cards import card_aim, is_identity, is_lasting
from mqcore.rules.effects.targets import Aim
from mqcore.rules.powers import power_aim
from mqcore.rules.timing import is_reusable
from mqcore.rules.uses import use_aim
from mqcore.whatif.reading import clauses_in, formulas_in
from mqcore.whatif.solve.dice import Faces
from mqcore.whatif.solve.question import Question
from mqcore.whatif.solve.relevance.counting import count
from mqcore.whatif.solve.relevance.scope import ANY, FAR, HARMS, HELPS, NEARBY, NONE, Scope, Sway
from mqcore.whatif.solve.relevance.standing import has_deadly_aftermath, look_at_what_stands
from mqcore.whatif.solve.relevance.sway import of_laying, sway_of, times_from_hands

Play = tuple[type[Action], str, str, str]
"""A verb, its seat, the card or use, and the target."""

_CAUGHT: Final = fx.Hurt()
"""What a failed flight costs besides the Bad Stuff."""


class Relevance(NamedTuple):
    aspects: frozenset[str]
    """What has to be kept track of, beyond the fight itself and the numbers and tables of those in it."""
    inside: frozenset[Seat]
    watched: frozenset[str]
    """What has to be kept track of in the munchkins who are not `inside`."""
    nearby: frozenset[str]
    """The monsters outside the fight that matter."""
    cards: frozenset[str]
    """Those that are worth playing or using, or whose triggers matter."""
    plays: frozenset[Play]
    direct: frozenset[Play]
    """Those of the plays whose use is plain at first sight."""
    faces: Faces
    rolls_first: bool
    """Whether every play can wait until the dice are seen."""
    heals: frozenset[Play]
    """The plays that do nothing but heal their target."""

    def play_of(self, action: Action, state: State) -> Play:
        verb, seat, source, target = _play_of(action, state)
        is_outside = target not in state.seats and not (state.fight and target in state.fight.monsters)
        return verb, seat, source, (NEARBY if target in self.nearby else FAR) if is_outside else target

    def allows_for(self, action: Action, state: State) -> bool:
        """Whether all that the action could touch is kept track of."""
        verb = type(action)
        return verb in (act.Roll, act.Resolve) or (
            verb is not act.Flee and self.play_of(action, state) in self.plays
        )


def relevance(
    state: State, question: Question, decks_last: bool, taken: Action | None = None
) -> Relevance | None:
    """For a fight with no open choice. None if anything may matter. `taken` counts whatever it does."""
    scope = Scope(state, question, decks_last)
    if has_deadly_aftermath(scope):
        return None
    return _Plays(scope, _play_of(taken, state) if taken else None).run()


def _play_of(action: Action, state: State) -> Play:
    target = getattr(action, "target", None) or getattr(action, "helper", action.seat)
    if type(action) is act.UsePower:
        table = state.player(action.seat).table
        source = action.card or next(card for card in table if card in state.pack.powered)
    else:
        source = getattr(action, "card", None) or getattr(action, "use", "")
    return type(action), action.seat, source, target


class _Plays:
    def __init__(self, scope: Scope, taken: Play | None) -> None:
        self._scope, self._taken = scope, taken
        self._plays: set[Play] = set()
        self._heals: set[Play] = set()
        self._is_urgent = False
        """Whether some play might not do the same after the roll."""
        self._turns_alike = True
        """Whether whatever turns a die could turn any, and does nothing else to its roller."""

    def run(self) -> Relevance | None:
        scope, size, direct = self._scope, None, None
        while size != (size := scope.size()):
            scope.sways.clear()
            look_at_what_stands(scope)
            self._look_at_map()
            for seat in scope.question.playing:
                self._look_at_plays(seat)
            direct = frozenset(self._plays) if direct is None else direct
            self._look_at_flights()
            if scope.is_lost:
                return None
        is_monotone = "totals" not in scope.read
        can_wait = scope.is_alone and is_monotone and not scope.has("others choose") and not scope.is_watching
        flees = any(verb is act.Flee for verb, *_ in self._plays)
        return Relevance(
            frozenset(scope.read | scope.kept | ({"taking"} if scope.takings else set())),
            frozenset(scope.inside),
            frozenset(scope.watched),
            frozenset(scope.nearby),
            frozenset(scope.cards),
            frozenset(self._plays),
            direct or frozenset(),
            "none" if "faces" not in scope.kept else "gains" if is_monotone and self._turns_alike else "all",
            can_wait and not (flees or self._is_urgent or scope.has("dice")),
            frozenset(self._heals),
        )

    def _look_at_map(self) -> None:
        scope, state = self._scope, self._scope.state
        if not scope.has("map"):
            return
        rooms = {scope.fight.room}
        if "map" in scope.read or "monster" in scope.kept or fx.Move in scope.repeated:
            rooms.update(state.dungeon.room)
        for _ in range(times_from_hands(scope, fx.Move, scope.cards)):
            rooms.update([beside for room in rooms for beside in state.dungeon.adjacent(room).values()])
        scope.nearby.update(each.id for each in state.monsters if each.at in rooms - {scope.fight.room})
        if "map" in scope.kept:
            scope.monsters |= scope.nearby

    def _look_at_flights(self) -> None:
        scope = self._scope
        monsters, question = scope.pack.monster, scope.question
        for seat in scope.fighters:
            if seat not in question.playing and scope.state.options.fight_rounds != "one":
                continue
            play: Play = act.Flee, seat, "", seat
            worth_it = [*scope.monsters]
            if seat == scope.seat and scope.to_win and play != self._taken and not self._answers_caught(seat):
                # Only the Bad Stuff could make a flight the way to win.
                worth_it = [
                    each
                    for each in worth_it
                    if sway_of(scope, (*monsters[each].bad, _CAUGHT), seat, seat) & HELPS
                ]
            if worth_it:
                self._plays.update([play] if not {*worth_it}.isdisjoint(scope.fight.monsters) else ())
                scope.kept.update(("flight", "travel"))
                for monster in [*scope.monsters]:
                    count(scope, (*monsters[monster].bad, _CAUGHT), seat, seat)

    def _answers_caught(self, seat: Seat) -> bool:
        scope = self._scope
        return ("caught", seat) in scope.armed or any(
            card.when == "caught" and _does_more_than_cancel(card)
            for card in map(scope.pack.card.__getitem__, scope.hands[seat] | scope.tables[seat])
        )

    def _look_at_plays(self, seat: Seat) -> None:
        scope = self._scope
        pack, question, options = scope.pack, scope.question, scope.state.options
        for name in scope.hands[seat] | scope.tables[seat]:
            card = pack.card[name]
            if name in pack.equipment:
                self._look_at_outfit(seat, pack.item[name])
            elif card.when != "no-fight" and (name in scope.hands[seat] or is_reusable(card)):
                self._look_at_card(seat, card)
            if isinstance(card, Ability) and card.power and name in scope.tables[seat]:
                for target in self._targets(seat, power_aim(card)):
                    self._weigh((act.UsePower, seat, name, target), name, card.power, "any")
            if (name in pack.item and (scope.takings or "hand" in scope.kept)) or "hand" in scope.read:
                self._plays.update((verb, seat, name, seat) for verb in (act.Stow, act.Unstow))
                scope.kept.update(["hand"] if options.cards_belt or options.cards_spares else ())
        for source in scope.concerning(seat):
            for use in source.uses:
                self._look_at_use(seat, source.id, use)
        if seat == scope.fight.fighter:
            side = (other for other in question.playing if question.is_for(other) == question.is_for(seat))
            self._plays.update((act.Ask, seat, "", other) for other in side)
            if scope.fighters - {*scope.fight.munchkins}:
                scope.kept.add("travel")

    def _look_at_use(self, seat: Seat, source: str, use: CardUse) -> None:
        scope = self._scope
        for target in self._targets(seat, use_aim(use)) if use.when != "no-fight" else ():
            play: Play = act.UseCard, seat, use.id, target
            if self._weigh(play, source, use.effects, use.when, sway_of(scope, use.cost, seat, seat)):
                self._turns_alike &= not (use.if_ and use_aim(use).needs_to)
                scope.look_at(clauses_in(use.if_), seat, target)
                count(scope, use.cost, seat, seat, is_cost=True)

    def _look_at_card(self, seat: Seat, card: Card) -> None:
        scope = self._scope
        if scope.question.holds_back(seat, card.id):
            return
        is_moved = "hand" in scope.read or "discards" in scope.kept
        lies = is_identity(card) or is_lasting(card) or is_reusable(card)
        is_curse = getattr(card, "kind", None) == "curse"
        for target in self._targets(seat, card_aim(card)):
            owner = target if is_lasting(card) else seat
            sway = ANY if is_moved else of_laying(scope, card, owner) if lies else NONE
            if card.when in ("cursed", "caught") or (is_curse and self._is_answered(target)):
                sway = ANY
            play: Play = act.PlayCard, seat, card.id, target
            if not self._weigh(play, card.id, card.effects, card.when, sway, is_once=not is_reusable(card)):
                continue
            scope.look_at(clauses_in(card.only_if), seat)
            scope.touched.update([target] if target in scope.tables and (is_curse or lies) else ())
            self._turns_alike &= not (card_aim(card).needs_to and (is_curse or is_lasting(card)))
            if lies:
                scope.tables[scope.state.player(owner).seat].add(card.id)
                scope.watched.update(["table"] if owner not in scope.inside else ())

    def _is_answered(self, target: str) -> bool:
        """Whether a curse on them could set off anything more than its own cancelling."""
        scope = self._scope
        if target not in scope.tables:
            return False
        seat = scope.state.player(target).seat
        held = map(scope.pack.card.__getitem__, scope.hands.get(seat, set()) | scope.tables[seat])
        is_seen = scope.has("hand", "discards") or len(scope.question.playing) > 1
        return ("cursed", seat) in scope.armed or any(
            card.when == "cursed" and (is_seen or _does_more_than_cancel(card)) for card in held
        )

    def _look_at_outfit(self, seat: Seat, item: Item) -> None:
        scope = self._scope
        if seat in scope.fight.munchkins and (scope.is_alone or not scope.has("travel")):
            return
        is_plain = not (item.triggers or item.options or item.uses or item.conditional or item.extra_hands)
        is_seen = scope.has("hand", "table", "tags", "moves") or scope.takings or not is_plain
        if is_seen or item.health or seat in scope.fighters or self._is_taken(seat, item.id):
            scope.kept.add("outfits")
        # A weapon may have to make room for a better one, and taking anything off puts it in the hand.
        if "outfits" in scope.kept:
            self._plays.update((verb, seat, item.id, seat) for verb in (act.Equip, act.Unequip))
            scope.tables[seat].add(item.id)
            scope.cards.add(item.id)

    def _targets(self, seat: Seat, aim: Aim) -> Iterator[str]:
        scope = self._scope
        if aim.only_self:
            yield seat
            return
        if aim.munchkins:
            yield from scope.fighters if aim.in_fight else scope.state.seats
        if aim.monsters:
            yield from scope.fight.monsters
            yield from () if aim.in_fight else (NEARBY, FAR) if scope.has("map") else (FAR,)

    def _weigh(
        self,
        play: Play,
        card: str,
        effects: fx.Effects,
        when: object,
        sway: Sway = NONE,
        is_once: bool = False,
    ) -> bool:
        """Whether it could serve its player. If so, what it looks at is counted."""
        scope, (_, name, source, target) = self._scope, play
        seat = scope.state.player(name).seat
        wanted = HELPS if scope.question.is_for(seat) else HARMS
        is_wanted = (sway | sway_of(scope, effects, seat, target)) & wanted
        if not is_wanted and not self._is_taken(seat, source, target):
            return False
        self._plays.add(play)
        scope.cards.add(card)
        count(scope, effects, seat, target, is_once)
        is_heal = all(type(each) is fx.Heal and each.who == "target" and not each.else_ for each in effects)
        (self._heals.add if is_heal and not sway else self._heals.discard)(play)
        turning = [effect for effect in fx.within(effects) if type(effect) is fx.SetDie]
        self._is_urgent |= when == "before-roll" or any(effect not in effects for effect in turning)
        if turning:
            aimed = [effect for effect in effects if effect.who == "target"]
            is_plain = not any(effect.if_ or [*formulas_in(effect)] for effect in effects)
            self._turns_alike &= turning == aimed == [fx.SetDie()] and is_plain
        return True

    def _is_taken(self, seat: Seat, source: str, target: str | None = None) -> bool:
        taken = self._taken
        return taken is not None and taken[1:3] == (seat, source) and target in (taken[3], NEARBY, FAR, None)


def _does_more_than_cancel(card: Card) -> bool:
    return any(type(effect) is not fx.Cancel for effect in card.effects)
