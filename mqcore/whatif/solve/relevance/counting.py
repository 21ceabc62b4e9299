"""What comes to matter, once effects may happen."""

from collections.abc import Iterable
from typing import Final

from mqcore.model import effects as fx
from mqcore.model.words import DECKS, UNKNOWNS, Deck, Seat
from mqcore.rules.effects.picking import qualifies
from mqcore.whatif.reading import clauses_in, formulas_in
from mqcore.whatif.solve.relevance.scope import NOT_MONOTONE, Scope
from mqcore.whatif.solve.relevance.sway import draw_matters, may_gain, sway_of, sway_on, times_from_hands

_LOOKS: Final = {"here": "at", "near": "at", "highest": "level", "lowest": "level"}
_EVERYTHING: Final = (
    "level", "health", "gold", "moves", "hand", "table", "tags", "at", "strength", "map", "monster-tags",
)  # fmt: skip
_CHOSEN: Final = (fx.ChooseRow, fx.Lose, fx.Steal, fx.Forfeit, fx.Escape, fx.Recover)


def count(
    scope: Scope, effects: fx.Effects, by: Seat, target: str, is_once: bool = False, is_cost: bool = False
) -> None:
    """`is_once` is for a card that is spent as it is played. Of what a cost takes, there has to be enough."""
    for effect in effects:
        if not (is_cost or sway_of(scope, (effect,), by, target)):
            continue
        picker = getattr(effect, "by", None)
        scope.note([_LOOKS[word] for word in (effect.who, picker) if word in _LOOKS], is_outside=True)
        if effect.who == "all-monsters" or getattr(effect, "to", None) == fx.HERE:
            scope.note(["map", "at"], is_outside=True)
        scope.kept.update(["dice"] if getattr(effect, "dice", 0) else ())
        scope.repeated.update(() if is_once else [type(effect)])
        for who in scope.whom(effect, by, target):
            scope.look_at(clauses_in(effect.if_), by, who)
            scope.look_at_paths(formulas_in(effect), by, who)
            if picker or by != scope.seat or (who != by and who in scope.tables and type(effect) in _CHOSEN):
                scope.kept.add("others choose")
            if is_cost or sway_on(scope, effect, by, who):
                _count_on(scope, effect, by, who, is_cost)
            if sway_of(scope, effect.else_, by, who):
                # Whether the effect changes anything decides what happens instead.
                scope.note(_changed_by(effect), who in scope.tables and who not in scope.inside)
            for inner in (effect.else_, *fx.rows_of(effect).values()):
                count(scope, inner, by, who, is_once, is_cost)


def _count_on(scope: Scope, effect: fx.Effect, by: Seat, who: str, is_cost: bool) -> None:
    state, kept = scope.state, scope.kept
    is_outsider = who in scope.tables and who not in scope.inside
    scope.touched.update([who] if is_outsider else ())
    if is_cost and isinstance(effect, fx.Gold | fx.Moves):
        scope.read.update(_changed_by(effect))
    elif isinstance(effect, fx.Lose | fx.Steal) and effect.what != "gold":
        if effect.from_ == "hand":
            (scope.watched if is_outsider else kept).add("hand")
        else:
            scope.takings.add(effect)
            scope.watched.update(["table"] if is_outsider else ())
        if who in scope.tables and may_gain(scope, effect, who):
            scope.note(("hand", "table"), is_outside=True)
            _come_to_hand(scope, (card for player in state.players for card in player.cards))
    elif type(effect) is fx.Steal:
        scope.watched.add("gold")
    elif type(effect) is fx.Recover:
        kept.add("discards")
        cards = [card for player in state.players for card in player.cards]
        cards += [card for monster in state.monsters for card in monster.cards]
        cards += state.piles.ability.discards + state.piles.treasure.discards
        cards += [card.id for deck in DECKS[:2] for card in scope.acting(deck)]
        scope.watched.add("discards")
        _come_to_hand(scope, (card for card in cards if qualifies(state, card, effect)))
    elif type(effect) is fx.SetDie:
        kept.add("faces")
    elif type(effect) is fx.Draw:
        _count_draw(scope, effect.deck, [state.player(who).seat])
    elif isinstance(effect, fx.Banish | fx.Slay):
        if isinstance(effect, fx.Slay) or effect.loot:
            _count_spoils(scope, by, is_kill=type(effect) is fx.Slay)
    elif type(effect) is fx.Summon:
        _count_summons(scope)
    elif type(effect) is fx.Move and who not in scope.tables:
        kept.add("map")
        scope.repeated.update([fx.Move] if effect.to else ())
    elif isinstance(effect, fx.Move | fx.Escape):
        kept.add("travel")
        scope.watched.update(["at"] if is_outsider else ())
        scope.moved.update([who] if is_outsider else ())
    elif isinstance(effect, fx.Hurt | fx.Kill | fx.Forfeit) and who != scope.seat:
        # Whoever dies comes back to the Entrance.
        kept.add("travel")
        scope.watched.update(["health"] if is_outsider else ())
        scope.moved.update([who] if is_outsider else ())


def _count_summons(scope: Scope) -> None:
    state = scope.state
    scope.kept.add("monster")
    pile = state.piles.monster
    # The discards come only once the deck is used up, and any monster on the map may be among them by then.
    lasts = (
        fx.Summon not in scope.repeated and times_from_hands(scope, fx.Summon, scope.cards) == 1 and pile.left
    )
    monsters = pile.left if lasts else (*pile.left, *pile.discards, *(each.id for each in state.monsters))
    scope.monsters.update(scope.pack.monster.keys() & monsters)
    _count_draw(scope, "monster", [state.turn.active])
    if state.options.monster_die_card and draw_matters(scope, "ability"):
        scope.kept.add("bases")
        _count_draw(scope, "ability", state.seats)


def _count_spoils(scope: Scope, by: Seat, is_kill: bool) -> None:
    """A monster goes with its treasure, and the fight may go on."""
    if is_kill and scope.question.goal not in ("win", "survive"):
        # A kill may bring back level 10, for which a round is better not won just yet.
        scope.read.update(NOT_MONOTONE)
    if is_kill and len(scope.monsters) == 1:
        return
    scope.kept.update(["spoils"] if len(scope.monsters) > 1 else ())
    _count_draw(scope, "treasure", scope.fighters if is_kill else [by])
    if is_kill:
        _count_draw(scope, "ability", scope.fighters)
        scope.kept.update(["bases"] if "gold" in scope.read or draw_matters(scope, "ability") else ())


def _count_draw(scope: Scope, deck: Deck, seats: Iterable[Seat]) -> None:
    """Only noted here, since a card that acts may draw again."""
    if scope.acting(deck):
        scope.kept.update(() if deck == "monster" else ["deck"] if scope.decks_last else ["deck", "discards"])
        scope.drawing.update((deck, seat) for seat in seats)
        scope.touched.update(seats)


def _come_to_hand(scope: Scope, cards: Iterable[str]) -> None:
    scope.repeated.update((fx.Summon, fx.Move))
    known = set(cards) - UNKNOWNS
    for hand in scope.hands.values():
        hand |= known


def _changed_by(effect: fx.Effect) -> tuple[str, ...]:
    """What tells whether it changes anything."""
    match effect:
        case fx.Hurt() | fx.Heal():
            return ("health", "table")
        case fx.Levels():
            return ("level",)
        case fx.Gold():
            return ("gold",)
        case fx.Moves():
            return ("moves",)
        case fx.Lose() | fx.Steal():
            return ("gold",) if effect.what == "gold" else ("hand",) if effect.from_ == "hand" else ("table",)
        case fx.Boost() | fx.Enhance() | fx.Kill() | fx.SetDie():
            return ()
    return _EVERYTHING
