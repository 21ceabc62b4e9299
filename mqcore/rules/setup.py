"""A game's first group."""

from msgspec.structs import replace

from mqcore.model.actions import Given
from mqcore.model.errors import BadInput
from mqcore.model.events import FORMAT, GameStarted, Seated
from mqcore.model.options import Options
from mqcore.model.pack import Pack
from mqcore.model.rule import REVISION, Rule
from mqcore.model.state import Position
from mqcore.model.words import SEATS
from mqcore.reducers.evolve import evolve
from mqcore.rules.engine.brackets import Brackets
from mqcore.rules.engine.chance import ALGORITHM, Chance
from mqcore.rules.engine.play import Decision, Play
from mqcore.rules.engine.settling import decide_group
from mqcore.rules.munchkins import draw
from mqcore.rules.position import flaw
from mqcore.rules.turns import start_turn


def opening_options(options: Options, pack: Pack) -> Options:
    """For a new seeded game. To ask only those who hold an answer would tell on them."""
    is_chosen = any(setting.startswith(f"{Rule.CARDS_ANSWER}=") for setting in pack.settings)
    return replace(options, cards_answer="all") if pack.answering and not is_chosen else options


def start(
    seed: str,
    seats: tuple[Seated, ...],
    ruleset: str,
    options: Options,
    pack: Pack,
    position: Position | None = None,
    real: bool = False,
    given: Given = (),
) -> Decision:
    """Set a game up and open its first turn or, given a position, start whatever is due there."""
    return set_up(
        GameStarted(
            0, 1, FORMAT, REVISION, ALGORITHM, seed, seats, ruleset, options, pack, position, given, real
        )
    )


def set_up(head: GameStarted, chance: Chance | None = None) -> Decision:
    chance = chance or Brackets(head.given, head.pack)
    if not 2 <= len(head.seats) <= len(SEATS):
        raise BadInput("notation.player-count", n=len(head.seats))
    if head.position is None:
        return decide_group(None, head, _deal, chance)
    if found := flaw(evolve(None, head)):
        raise BadInput(found.reason, **found.details).at(key=found.key)
    return decide_group(None, head, chance=chance)


def _deal(play: Play) -> None:
    for seat in play.state.seats:
        draw(play, seat, "ability", Rule.SETUP_START, play.options.setup_abilities)
        draw(play, seat, "treasure", Rule.SETUP_START, play.options.setup_treasures)
    start_turn(play, play.state.seats[0])
