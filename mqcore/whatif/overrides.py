"""Other rules or cards for a whole game, in place of those that its log records."""

from collections.abc import Iterable

from msgspec.structs import replace

from mqcore.game.arguments import LogOrGame, pack_of
from mqcore.model.events import Defined, GameStarted, Head, OptionsChanged
from mqcore.model.options import RULESETS, Options
from mqcore.model.pack import SECTIONS, Pack
from mqcore.model.state import whereabouts
from mqcore.notation.options import apply_settings, other_ruleset, own_options, ruleset_options
from mqcore.reducers.evolve import evolve


class Overrides:
    def __init__(
        self, rules: str | None = None, settings: Iterable[str] = (), pack: "Pack | LogOrGame | None" = None
    ) -> None:
        """`rules` and `pack` lie under what the game itself set, and each `OPTION=VALUE` over it."""
        self._ruleset = None if rules is None else ruleset_options(rules)[0]
        self._settings = tuple(settings)
        # A mistake in a setting is bad input, and must not pass for a game that goes otherwise.
        apply_settings(Options(), self._settings)
        self._pack = None if pack is None else pack_of(pack, for_new_game=True)
        self._old_pack = self._new_pack = Pack()
        self.is_empty = rules is None and not self._settings and pack is None

    def head(self, head: Head) -> Head:
        """The head as it would have been. A log's heads are given in order."""
        if isinstance(head, GameStarted):
            self._old_pack = head.pack
            if self._pack is not None:
                head = replace(head, pack=_with_own_cards(self._pack, head) if head.position else self._pack)
            self._new_pack = head.pack
        if isinstance(head, GameStarted | OptionsChanged):
            options = apply_settings(self._options(head), self._settings)
            head = replace(head, ruleset=self._ruleset or head.ruleset, options=options)
        if isinstance(head, Defined) and self._pack is not None:
            head = replace(head, pack=self._still_defined(head.pack))
        return head

    def check(self, start: GameStarted) -> None:
        """Refuses a setting that could not take effect in this game: it would pass for no difference."""
        pack = start.pack if self._pack is None else self._pack
        apply_settings(start.options, self._settings, pack, under_way=start.position is not None)

    def _still_defined(self, definitions: Pack) -> Pack:
        """What the table defined in mid-game stands, except where the new pack has news of its own."""
        old, new = self._old_pack, self._new_pack
        overtaken = {name for name, card in new.definition.items() if card != old.definition.get(name)}
        kept = {
            section: tuple(card for card in getattr(definitions, section) if card.id not in overtaken)
            for section in SECTIONS
        }
        links = definitions.links if new.links == old.links else new.links
        search = definitions.search if new.search == old.search else new.search
        return replace(definitions, links=links, search=search, **kept)

    def _options(self, head: GameStarted | OptionsChanged) -> Options:
        """One pack's `[options]` give way to the other's. What the game itself set lies over both."""
        own = own_options(head.ruleset, head.options, self._old_pack)
        if self._ruleset:
            return other_ruleset(self._ruleset, self._new_pack, own)[1]
        return replace(
            apply_settings(RULESETS.get(head.ruleset, head.options), self._new_pack.settings), **own
        )


def _with_own_cards(pack: Pack, start: GameStarted) -> Pack:
    """The pack, and whatever a scenario places, holds in reserve or has as a house rule that it lacks."""
    state = evolve(None, start)
    own = {card for card, place in whereabouts(state) if place.kind != "deck"}
    own.update(state.dungeon.room, (monster.id for monster in state.monsters))
    own = {*map(state.pack.original, own)}
    own.update(rule.id for rule in start.pack.house)
    own.difference_update(pack.deck_of, (card.id for card in (*pack.rooms, *pack.house)))
    sections = {
        section: (*getattr(pack, section), *(card for card in getattr(start.pack, section) if card.id in own))
        for section in SECTIONS
    }
    return replace(pack, **sections)
