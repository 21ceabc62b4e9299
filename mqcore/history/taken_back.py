"""Which events of a log were later taken back."""

from collections.abc import Iterable

from mqcore.model.events import Acted, Event, Head, Overruled, Undone


class TakenBack:
    def __init__(self, undos: Iterable[Undone] = ()) -> None:
        self._spans = [(undo.to, undo.seq) for undo in undos]

    def by(self, event: Event) -> int | None:
        """The `seq` of the undo that took it back. Only actions and `set`s go, with their consequences."""
        if not self._spans or (isinstance(event, Head) and not isinstance(event, Acted | Overruled)):
            return None
        return next((undo for to, undo in self._spans if to < event.seq < undo), None)


NOTHING = TakenBack()
