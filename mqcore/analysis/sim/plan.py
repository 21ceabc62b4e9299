"""All that decides a run's games. A worker needs nothing else, and opens no file."""

from hashlib import blake2b
from typing import Literal

from mqcore.analysis.sim.origin import Origin
from mqcore.bots.bot import Bot
from mqcore.model.cards import HouseRule
from mqcore.model.options import Options
from mqcore.model.pack import Pack
from mqcore.model.text import Text
from mqcore.model.value import Value
from mqcore.model.words import Seat

Comparison = Literal["rules", "packs", "sweep"]


class Variant(Value, frozen=True):
    """A ruleset and a pack, with any options changed."""

    name: str
    """As it was asked for, such as `weber+flee.roll=4`. Where packs are compared, it is the pack's file."""
    ruleset: str
    options: Options
    usual: Options
    """What `mq new`, or `mq branch` of the log that is played on, gives with this ruleset and no `--set`."""
    pack: str | None = None
    """As it was asked for. None for the pack that a log holds."""
    pack_name: Text | None = None
    house: tuple[HouseRule, ...] = ()

    @property
    def settings(self) -> tuple[str, ...]:
        """Each `OPTION=VALUE` that makes these options out of the usual ones."""
        usual = self.usual.by_rule()
        changed = ((rule, value) for rule, value in self.options.by_rule().items() if value != usual[rule])
        return tuple(f"{rule}={str(value).lower()}" for rule, value in changed)


class Plan(Value, frozen=True):
    seed: str
    seats: tuple[Seat, ...]
    bots: tuple[str, ...]
    """A name for each seat, as they sit in the first game."""
    functions: dict[str, Bot]
    """The bots that were given as functions, by the names made for them."""
    variants: tuple[Variant, ...]
    packs: tuple[Pack, ...]
    """For each variant."""
    compares: Comparison | None
    origin: Origin | None
    rotate: bool
    cards: bool

    @property
    def seats_are_alike(self) -> bool:
        """Whether they differ in their order alone, and not by their bots or by a position."""
        return self.origin is None and (self.rotate or len(set(self.bots)) == 1)

    def seating(self, number: int) -> tuple[str, ...]:
        """Each seat's bot in this game. With `rotate`, all move on by one seat after each game."""
        first = (1 - number) % len(self.bots) if self.rotate else 0
        return self.bots[first:] + self.bots[:first]


def game_seed(seed: str, number: int) -> str:
    """The letter in front keeps a spreadsheet from reading it as a number."""
    digest = blake2b(f"{number} {seed}".encode(errors="surrogatepass"), digest_size=8, person=b"mq sim")
    return f"g{digest.hexdigest()}"
