"""What the pages and the terminal both say of a state."""

from mqcore.languages import Lang
from mqcore.model.choices import Pick
from mqcore.model.state import Player, State
from mqcore.model.steps import Befall
from mqcore.text.names import mention, name_of
from mqcore.text.phrases import phrase


def at_stake(seen: State, lang: Lang) -> str:
    """The die that waits, or to whom the moment happens. The story may have told it several answers ago."""
    if seen.die:
        return phrase(lang, "play.die-shows", seat=name_of(seen.die.seat, seen, lang), n=seen.die.face)
    choice = seen.choice
    if isinstance(choice, Pick) and isinstance(step := choice.steps[0], Befall) and step.seat != choice.seat:
        return phrase(lang, "play.happens-to", seat=name_of(step.seat, seen, lang))
    return ""


def attachments(player: Player, state: State, lang: Lang) -> list[str]:
    pairs = ((mention(each.card, state, lang), mention(each.to, state, lang)) for each in player.attached)
    return [phrase(lang, "sheet.attachment", card=card, host=host) for card, host in pairs]
