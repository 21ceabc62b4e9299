"""What a person may type as an action, or as the table's decision."""

from mqcli.terminal.play.sitting import Sitting
from mqcore.game.entering import Overruling, read_overruling
from mqcore.model.actions import Action
from mqcore.model.errors import BadInput
from mqcore.model.words import Seat
from mqcore.notation.actions import parse_action, with_seat
from mqcore.notation.words import normalise


def typed_action(text: str, seat: Seat, sitting: Sitting) -> Action:
    """A person's action, with all its chance left to the seed."""
    # Before anything else is read: whether brackets fit would tell what the decks and the bots hold.
    if "[" in normalise(text):
        raise BadInput("play.no-brackets")
    known = sitting.known_to(seat)
    return parse_action(with_seat(text, seat, known), known)


def typed_overruling(text: str, seat: Seat, sitting: Sitting) -> Overruling:
    overruling = read_overruling(text, sitting.known_to(seat))
    if overruling.given:
        raise BadInput("play.no-brackets")
    # Whether it was refused would tell what the hand holds.
    if overruling.path.endswith(".hand") and overruling.path != f"{seat}.hand":
        raise BadInput("play.anothers-hand")
    return overruling
