"""What a person may type as an action."""

from mqcli.terminal.play.sitting import Sitting
from mqcore.model.actions import Action
from mqcore.model.errors import BadInput
from mqcore.model.words import Seat
from mqcore.notation.actions import USAGE, parse_action
from mqcore.notation.words import normalise


def typed_action(text: str, seat: Seat, sitting: Sitting) -> Action:
    """A person's action, with all its chance left to the seed."""
    # Before anything else is read: whether brackets fit would tell what the decks and the bots hold.
    if "[" in normalise(text):
        raise BadInput("play.no-brackets")
    return parse_action(with_seat(text, seat), sitting.known_to(seat))


def with_seat(text: str, seat: Seat) -> str:
    """An action that names no seat is that of whoever is asked, who need not be the one waited on."""
    speaker, colon, _ = normalise(text).partition(":")
    return text if colon and speaker.partition(" ")[0] not in USAGE else f"{seat}: {text}"
