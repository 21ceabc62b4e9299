"""What acts by itself: triggers, conditional modifiers and options."""

from typing import Final

from mqcore.model import effects as fx
from mqcore.model.cards import Definition, On, Proviso
from mqcore.model.words import TOP_LEVEL, Seat
from mqcore.rules.conditions import Clause
from mqcore.rules.sums import read_path
from mqcore.whatif.reading import clauses_in
from mqcore.whatif.solve.relevance.counting import count
from mqcore.whatif.solve.relevance.followed import follows, follows_options
from mqcore.whatif.solve.relevance.scope import ANY, HARMS, HELPS, NONE, Scope, Sway
from mqcore.whatif.solve.relevance.sway import NOT_IN_A_FIGHT, TO_OUTSIDERS, flipped, numbers, sway_of

_ON_LEAVING: Final = ("win", "escape", "fight-end", "death", "enter")
_DEADLY: Final = (fx.Hurt, fx.Kill, fx.Forfeit, fx.Move, fx.Escape, fx.Summon, fx.Double, fx.Help)
_RISING: Final = (">", ">=", "== highest-level", "!= lowest-level")
_FALLING: Final = ("<", "<=", "== lowest-level", "!= highest-level")


def has_deadly_aftermath(scope: Scope) -> bool:
    """Whether a win, or the next fight as it starts, could kill within the same action.

    The treasure is drawn before the fight ends, so what acts as it is drawn could even undo the win.
    """
    pack = scope.pack
    moments: tuple[On, ...] = (
        ("drawn", "discard") if scope.acting("ability") or scope.acting("treasure") else ()
    )
    moments += () if scope.to_win else ("win", "fight-end", "meet", "discard")
    near = {*scope.monsters, scope.fight.room, *pack.house_ids}
    near.update(*scope.tables.values(), *scope.hands.values())

    def may_come(card: str) -> bool:
        kinds = (fx.Summon, fx.Move) if card in pack.monster else (fx.Steal, fx.Recover)
        held = near.union(scope.state.dungeon.room)
        return card in near or any(not held.isdisjoint(pack.with_effect.get(kind, ())) for kind in kinds)

    return any(
        isinstance(effect, _DEADLY)
        for on in moments
        for card in pack.triggered.get(on, ())
        if (card in pack.card if on == "drawn" else on == "meet" or may_come(card))
        for trigger in pack.definition[card].triggers
        if trigger.on == on
        for effect in fx.within(trigger.effects)
    )


def look_at_what_stands(scope: Scope) -> None:
    state = scope.state
    if not state.options.fight_loss:
        scope.kept.add("round")
    scope.is_lost |= not follows_options(state.options)
    # One who is sent away may come to any room.
    held = {*state.dungeon.room, *(card for hand in scope.hands.values() for card in hand)}
    scope.is_lost |= not all(follows(scope.pack.definition[card]) for card in held)
    slack: set[tuple[str, Proviso]] = set()
    for seat in state.seats:
        is_inside = seat in scope.inside
        # Once the seat is out of the fight, a win is settled either way.
        is_late = scope.to_win and seat == scope.seat and seat in scope.fight.munchkins
        for card in scope.concerning(seat):
            scope.is_lost |= not follows(card)
            if is_inside or scope.is_watching or ("discard", seat) in scope.armed:
                _look_at_provisos(scope, card, seat, slack)
            for trigger in card.triggers:
                on = trigger.on
                is_idle = (
                    on in NOT_IN_A_FIGHT or (on == "win" and scope.to_win) or (is_late and on in _ON_LEAVING)
                )
                if not is_idle and (is_inside or on in TO_OUTSIDERS):
                    _look_at_trigger(scope, card, trigger.effects, trigger.if_, seat, on)
        for room in map(scope.pack.room.__getitem__, () if is_late else state.dungeon.room):
            if room.enter and (not is_inside or "travel" in scope.kept):
                _look_at_trigger(scope, room, room.enter, None, seat, "enter")
            if not is_inside and any(
                sway_of(scope, each.effects, seat, seat) for each in room.triggers if each.on in TO_OUTSIDERS
            ):
                scope.armed.add(("enter", seat))
    for deck, seat in [*scope.drawing]:
        for card in scope.acting(deck):
            scope.cards.add(card.id)
            scope.is_lost |= not follows(card)
            for trigger in card.triggers:
                if trigger.on == "drawn":
                    _look_at_trigger(scope, card, trigger.effects, trigger.if_, seat, "drawn")


def _look_at_trigger(
    scope: Scope, card: Definition, effects: fx.Effects, condition: str | None, seat: Seat, on: On
) -> None:
    """That of a munchkin outside counts only once something acts on them."""
    # Whether a drawn card acts decides whether it goes to the discards.
    if not (sway_of(scope, effects, seat, seat) or (on == "drawn" and scope.has("hand", "discards"))):
        return
    scope.armed.add((on, seat))
    if _takes_only_spare_cards(scope, effects, condition, seat):
        return
    if seat in (scope.moved | scope.inside if on == "enter" else scope.touched) or (
        on == "discard" and _may_lose_hands(scope, seat)
    ):
        count(scope, effects, seat, seat)
        scope.look_at(clauses_in(condition), seat)
        scope.cards.add(card.id)
        if seat not in scope.inside and on != "drawn":
            scope.watched.update(("triggers", "table", "at"))


def _takes_only_spare_cards(scope: Scope, effects: fx.Effects, condition: str | None, seat: Seat) -> bool:
    """Whether it has its victim drop a card only from a hand so large that one is sure to be of no use."""
    if (
        effects != (fx.Lose(from_="hand"),)
        or seat not in scope.hands
        or len(clauses := [*clauses_in(condition)]) != 1
    ):
        return False
    if scope.has("hand", "discards") or ("discard", seat) in scope.armed or "hand" in scope.watched:
        return False
    useful = sum(card in scope.cards for card in scope.state.player(seat).cards)
    (clause,) = clauses
    return (
        (str(clause.path), clause.operator) == ("self.cards", ">=")
        and type(clause.value) is int
        and clause.value > useful
    )


def _may_lose_hands(scope: Scope, seat: Seat) -> bool:
    """Or room for a race or class, by a condition on what happens to others."""
    return any(
        any(entry.if_ and getattr(entry, "extra_hands", 0) for entry in card.conditional)
        or any(entry.if_ and (entry.cards_races or entry.cards_classes) for entry in card.options)
        or (getattr(card, "only_if", None) and (card.options or getattr(card, "extra_hands", 0)))
        for card in scope.concerning(seat)
    )


def _look_at_provisos(scope: Scope, card: Definition, seat: Seat, slack: set[tuple[str, Proviso]]) -> None:
    """`slack` gathers the entries that give one point back for a level."""
    table = scope.tables[seat]
    is_room = card.id in scope.pack.room
    is_fighting = "strength" in scope.read or (
        seat in scope.fighters and (card.id == scope.fight.room or not is_room)
    )
    for entry in card.conditional:
        if {entry.race, entry.class_} - {None} - table:
            continue
        if not (sway := numbers(scope, card, entry)):
            continue
        if not is_fighting and not any(
            getattr(entry, name, 0) for name in ("health", "extra_hands", "moves")
        ):
            continue
        scope.kept.update(["dice"] if entry.dice else ())
        scope.look_at_paths([read_path(entry.per)] if entry.per else [], seat, None)
        slope = (HELPS if entry.min_level > 1 else NONE) | (HARMS if entry.max_level < TOP_LEVEL else NONE)
        for clause in clauses_in(entry.if_):
            if not (scope.is_alone and seat == scope.seat and (own := _slope(clause))):
                scope.look_at([clause], seat)
                continue
            slope |= own
            if clause.other:
                scope.watched.add("level")
                scope.rank |= sway if own == HARMS else flipped(sway)
        if slope and not (scope.is_alone and seat == scope.seat and slope == sway != ANY):
            slack.add((card.id, entry))
            if not (
                scope.is_alone and seat == scope.seat and len(slack) == 1 and _is_slight(scope, card, entry)
            ):
                scope.note(["level"], is_outside=seat not in scope.inside)
    for options in card.options:
        scope.look_at(clauses_in(options.if_), seat)
        scope.kept.update(["round"] if options.fight_loss == 0 else ())
    if getattr(card, "dice", 0) and card.id in scope.pack.card:
        scope.kept.add("dice")
    scope.look_at(clauses_in(getattr(card, "only_if", None)), seat)


def _slope(clause: Clause) -> Sway:
    """HELPS if a level more can only make it true, and HARMS if only false. NONE is for any other clause."""
    path, other = clause.path, clause.other
    if (path.subject, path.name) != ("self", "level") or (other and not other.name.endswith("est-level")):
        return NONE
    words = {clause.operator, f"{clause.operator} {other and other.name}"}
    return HELPS if words & {*_RISING} else HARMS if words & {*_FALLING} else NONE


def _is_slight(scope: Scope, card: Definition, entry: Proviso) -> bool:
    """Whether it is worth no more than the level that it may hang on."""
    counts_levels = scope.state.options.fight_levels and not any(
        each.fight_levels is False for other in scope.concerning(scope.seat) for each in other.options
    )
    others = ("dice", "flee", "health", "extra_hands", "moves", "levels", "treasures")
    is_single = card.id not in scope.pack.card and not any(getattr(entry, name, 0) for name in others)
    return counts_levels and is_single and not entry.per and abs(getattr(entry, "bonus", 0)) == 1
