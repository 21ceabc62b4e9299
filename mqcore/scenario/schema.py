"""A scenario as its file states it. The field names of the `Stated` tables are keys of the format."""

from collections.abc import Mapping
from typing import Annotated, Final

from msgspec import Meta

from mqcore.model import limits
from mqcore.model.errors import Doubt, Notice
from mqcore.model.options import Options
from mqcore.model.pack import Pack
from mqcore.model.state import Attachment
from mqcore.model.value import Text, Value
from mqcore.model.words import Amount, Cell, Count, Level, LinkKind, Marker, Seat, Signed, SignedCount
from mqcore.scenario.script import Line
from mqcore.storage.files.toml import Document
from mqcore.storage.packs.shapes import keys_of

DEFAULT_SEED: Final = "scenario"
"""What the log of a scenario with no `seed` holds, for whoever plays on from it."""
NO_PACK: Final = "none"


class StatedPlayer(Value, frozen=True):
    """None is the starting value, which depends on the options."""

    name: str | None = None
    level: Level | None = None
    health: Amount | None = None
    gold: Amount | None = None
    at: str | None = None
    hand: tuple[str, ...] = ()
    table: tuple[str, ...] = ()
    spares: tuple[str, ...] = ()
    belt: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    sales: Amount = 0
    moves: Amount | None = None
    spent: Signed | None = None
    used: tuple[str, ...] = ()
    fired: tuple[str, ...] = ()
    attached: tuple[Attachment, ...] = ()


class StatedLinks(Value, frozen=True):
    north: LinkKind | None = None
    east: LinkKind | None = None
    south: LinkKind | None = None
    west: LinkKind | None = None


class StatedRoom(Value, frozen=True):
    """The keys of a room's table that place it, rather than define it."""

    at: Cell | None = None
    links: StatedLinks = StatedLinks()
    marker: Marker | None = None
    ransacked: Amount | None = None
    floor: tuple[str, ...] = ()
    searched: bool | Count = False
    copy: bool = False


class StatedEnhancer(Value, frozen=True, rename="kebab"):
    """What a monster has been given, where naming a card would not say how much."""

    source: str
    n: Signed = 0
    treasures: SignedCount = 0
    min_treasures: Count = 0
    tags: tuple[str, ...] = ()
    dice: SignedCount = 0
    levels: SignedCount = 0


class StatedMonster(Value, frozen=True):
    """The keys of a monster's table that place it, rather than define it."""

    at: str | None = None
    base: Seat | None = None
    enhancers: tuple[str | StatedEnhancer, ...] = ()
    cards: tuple[str, ...] = ()
    boss: bool = False
    copy: bool = False
    double: bool = False


PLACING: Final = {"rooms": keys_of(StatedRoom), "monsters": keys_of(StatedMonster)}
"""By section, the keys that place a thing."""


class StatedPlay(Value, frozen=True):
    turn: str | None = None
    number: Annotated[int, Meta(ge=1, le=limits.NUMBER)] = 1
    discards: tuple[str, ...] = ()
    deck: tuple[str, ...] = ()
    script: str = ""


class Scenario(Value, frozen=True, kw_only=True, gc=True):
    """All that does not depend on the ruleset. Tables keep the file's order."""

    document: Document
    title: Text | None
    question: Text | None
    ruleset: str
    settings: tuple[tuple[str, object], ...]
    """The `[options]`, which lie over any ruleset that the scenario is judged by."""
    options: Options
    """Its own ruleset with its settings."""
    seed: str | None
    """With none, the chance that brackets do not give is open."""
    real: bool
    golden: bool
    """It is only there to be recorded, so whatever a change of cards makes of its script is a fact."""
    base: Pack
    """The pack that it names."""
    pack: Pack
    names_pack: bool
    """Whether somebody chose it. If not, its cards are ours, and no part of anyone's dispute."""
    defined: tuple[str, ...]
    """The IDs that the file defines."""
    sources: tuple[Document, ...]
    """The user's files that its pack came from, and last its own."""
    notices: tuple[Notice, ...] = ()
    blanked: tuple[str, ...]
    """The pack's rooms that a table which only places them has replaced with bare ones."""
    stripped: tuple[str, ...]
    """Likewise its monsters, where the table adds only a level and rewards."""
    players: Mapping[Seat, StatedPlayer]
    rooms: Mapping[str, StatedRoom]
    monsters: Mapping[str, StatedMonster]
    play: StatedPlay
    script: tuple[Line, ...]

    @property
    def file(self) -> str:
        return self.document.file

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        return tuple(notice for notice in self.notices if isinstance(notice, Doubt))

    @property
    def rulesets(self) -> tuple[str, ...]:
        """Those that it has an answer for: its own, and each that an expectation names."""
        return tuple(dict.fromkeys([self.ruleset, *(name for line in self.script for name in line.rulesets)]))
