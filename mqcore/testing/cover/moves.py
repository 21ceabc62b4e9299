"""Makes up the moves of a plot, with their chance, favouring those that bring one card into it."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Final

from mqcore.game.entering import Overruling
from mqcore.model import actions
from mqcore.model.actions import Action
from mqcore.model.choices import ANSWERING
from mqcore.model.words import COLOURS, DECKS
from mqcore.rules.engine.chance import Need
from mqcore.rules.engine.legal import legal_actions
from mqcore.storage.packs.writing import Table
from mqcore.testing.cover.plots import Plot
from mqcore.testing.cover.sketch import Move, Result, Sketch, Stage, Take
from mqcore.testing.rerun import Edit

_WITH_A_CARD: Final = ("play", "use", "power", "equip", "deal")
_CHOICES: Final = 12
"""How many are answered in a row."""


class Improviser:
    def __init__(self, stage: Stage, edit: Edit, position: Table, rng: Random) -> None:
        """Raises BadInput if the position is impossible."""
        self._stage, self._edit, self._position, self._rng = stage, edit, position, rng
        self._props, self._pack = stage.props, stage.pack
        self._start = self._state = stage.opening(position)
        self._moves: list[Move] = []
        self._results: list[Result] = []

    def take(self, plot: Plot) -> Take:
        self._draw = self._stage.drawn_in(plot)
        self._answer()
        for step in plot.steps.split():
            if step != "card" and self._maybe(0.7 if self._holds_card() else 0.2):
                self._step("card")
            self._step(step)
        return Take(Sketch(self._position, tuple(self._moves)), self._start, tuple(self._results))

    def _maybe(self, chance: float) -> bool:
        return self._rng.random() < chance

    def _holds_card(self) -> bool:
        return any(self._stage.card in player.hand for player in self._state.players)

    def _step(self, step: str) -> None:
        state, card = self._state, self._stage.card
        if step == "arrows":
            for colour in COLOURS if state.monsters else ():
                self._play(actions.End(self._state.turn.active, given=(colour,)))
                self._answer()
                self._play(Overruling(f"{state.monsters[0].id}.at", state.monsters[0].at))
            return
        legal = legal_actions(state)
        if telling := self._telling(legal):
            self._play(self._rng.choice(telling))
            self._answer()
            legal = legal_actions(self._state)
        if fitting := [action for action in legal if self._fits(action, step)]:
            # Most cards wait for what is done to their owner, or with them.
            owners = [player.seat for player in state.players if card in player.cards] or ["red"]
            apt = [
                action
                for action in fitting
                if self._is_of_card(action) or (getattr(action, "target", None) or action.seat) in owners
            ]
            apt = [action for action in apt if self._is_of_card(action)] or apt
            self._play(self._rng.choice(apt if apt and self._maybe(0.7) else fitting))
            self._answer()

    def _telling(self, legal: Sequence[Action]) -> list[Action]:
        """What only one of the two packs allows."""
        theirs = legal if self._maybe(0.3) else legal_actions(self._stage.edited(self._state, self._edit))
        if theirs == legal:
            return []
        return [action for action in (*legal, *theirs) if (action in legal) != (action in theirs)]

    def _fits(self, action: Action, step: str) -> bool:
        if step in ("card", "wanted") or step.startswith("+"):
            cards = self._stage.wanted if step == "wanted" else [self._props[step[1:]]]
            is_played = isinstance(action, actions.PlayCard) and action.card in cards
            return is_played or (step == "card" and self._is_of_card(action) and action.verb in _WITH_A_CARD)
        if isinstance(action, actions.Go):
            dungeon = self._state.dungeon
            is_known = dungeon.beyond(dungeon.room[self._state.player(action.seat).at], action.direction)
            return step == ("go" if is_known else "explore")
        return action.verb == step

    def _is_of_card(self, action: Action) -> bool:
        card = self._pack.definition.get(self._stage.card or "")
        if card is None:
            return False
        if isinstance(action, actions.UsePower):
            return action.card in (None, card.id) and card.id in self._state.player(action.seat).table
        own = {card.id, *(part.id for part in (*card.uses, *getattr(card, "deals", ())))}
        return not own.isdisjoint(_named_in(action))

    def _answer(self) -> None:
        for _ in range(_CHOICES):
            if not self._state.choice or not (answers := legal_actions(self._state)):
                return
            is_asked = getattr(self._state.choice, "about", None) in ANSWERING
            apt = [
                each
                for each in answers
                if each.verb in ("accept", "done") or (is_asked and self._is_of_card(each))
            ]
            if self._maybe(0.3) and (telling := self._telling(answers)):
                apt = telling
            self._play(self._rng.choice(apt if apt and self._maybe(0.8) else answers))

    def _play(self, move: Move) -> None:
        self._state, move, result = self._stage.play(self._state, move, self._luck)
        self._results.append(result)
        self._moves.append(move)

    def _luck(self, need: Need) -> int | str:
        if need.kind not in DECKS:
            if need.kind == "colour" and self._maybe(0.8):
                return "red"
            return self._rng.choice([*need.odds()])
        if (card := self._draw) and self._pack.deck_of.get(card) == need.kind:
            self._draw = None
            return card
        return self._stage.usual_luck(need)


def _named_in(action: Action) -> Iterator[object]:
    yield from (getattr(action, field, None) for field in ("card", "use", "deal", "answer"))
    yield from getattr(action, "cards", ())
