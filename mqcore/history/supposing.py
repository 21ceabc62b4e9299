"""Other rules or cards for a whole game, in place of those that its log records."""

from collections.abc import Iterable

from msgspec.structs import replace

from mqcore.model.events import GameStarted, Head, OptionsChanged
from mqcore.model.options import Options
from mqcore.model.pack import Pack
from mqcore.notation.options import apply_settings, ruleset_options
from mqcore.reducers.evolve import evolve
from mqcore.rules.position import whereabouts
from mqcore.storage.files.reading import Source


class Supposition:
    def __init__(
        self, rules: str | None = None, settings: Iterable[str] = (), pack: Pack | Source | None = None
    ) -> None:
        """`rules` replaces all of the game's options, and each `OPTION=VALUE` then one."""
        self._ruleset = None if rules is None else ruleset_options(rules)
        self._settings = tuple(settings)
        # A mistake in a setting is bad input, and must not pass for a game that goes otherwise.
        apply_settings(Options(), self._settings)
        if pack is not None and not isinstance(pack, Pack):
            from mqcore.storage.packs.held import pack_in

            pack = pack_in(pack)
        self._pack = pack

    def head(self, head: Head) -> Head:
        """The head as it would have been."""
        if self._pack is not None and isinstance(head, GameStarted):
            head = replace(head, pack=_with_own_cards(self._pack, head) if head.position else self._pack)
        if isinstance(head, GameStarted | OptionsChanged):
            ruleset, options = self._ruleset or (head.ruleset, head.options)
            head = replace(head, ruleset=ruleset, options=apply_settings(options, self._settings))
        return head


def _with_own_cards(pack: Pack, start: GameStarted) -> Pack:
    """The pack, and whatever a scenario places or holds in reserve that it lacks."""
    state = evolve(None, start)
    own = {card for card, place in whereabouts(state) if place.kind != "deck"}
    own.update(state.dungeon.room, (monster.id for monster in state.monsters))
    own.difference_update(pack.deck_of, (room.id for room in pack.rooms))
    sections = {
        section: (*getattr(pack, section), *(each for each in getattr(start.pack, section) if each.id in own))
        for section in ("rooms", "monsters", "items", "abilities")
    }
    return replace(pack, **sections)
