"""The kinds of thing that can happen in a case, and which of them suit a part of a card."""

from collections.abc import Sequence
from typing import Final, Literal, NamedTuple

from mqcore.model.words import TOP_LEVEL


class Plot(NamedTuple):
    setting: Literal["fight", "calm", "door", "roam"]
    """Red is in a room with a monster; or alone in it; or beside it. Or else only the monster is there."""
    steps: str
    """Verbs, `card` for any action with the card itself, and `+PROP` for playing that."""
    hints: str
    """The words on a card for which it is tried first. Of an option, the first word will do."""
    table: str = ""
    hand: str = ""
    foe: str = "monster"
    room: str = "room"
    draws: str = ""
    """What comes first from its deck: `card`, or a prop."""
    level: int = 0


_ROUND: Final = "roll resolve"
_FLIGHT: Final = "flee bad caught escape flee-roll fight-end rolled"
_PLAYED: Final = "effects uses power times when"
_DEATH: Final = "death dying kill"
PLOTS: Final = (
    Plot("calm", "card " * 4, f"{_PLAYED} deals power-uses once only only-if copies slot"),
    Plot("fight", "card " * 4, f"{_PLAYED} boost enhance slay banish escape fight before-roll"),
    Plot("fight", f"card {_ROUND}", "effects uses power boost enhance tags lifts", table="mallet"),
    Plot("fight", f"{_ROUND} card", "round", foe="giant"),
    Plot("fight", "card flee", "boost flee", foe="giant"),
    Plot("fight", "roll card resolve", "set-die after-roll rolled fight-roll"),
    Plot("fight", _ROUND, "bonus dice level monster-dice conditional tags fight bans"),
    Plot("fight", _ROUND, "fight", foe="brute"),
    Plot("fight", _ROUND, "win levels treasures level-up fight-end monster", table="mallet"),
    Plot("fight", f"+potion {_ROUND}", "win levels treasures bans"),
    Plot("fight", f"{_ROUND} {_ROUND} {_ROUND}", "lose hurt fight round", foe="giant"),
    Plot("fight", f"ask {_ROUND}", "help helpers win lose fighter munchkins first-only", foe="brute"),
    Plot("fight", f"ask ask ask {_ROUND}", "help helpers", table="mallet", foe="brute"),
    Plot("fight", f"+enhancer {_ROUND}", "bans double"),
    Plot("fight", "flee", _FLIGHT, foe="giant"),
    Plot("fight", f"{_ROUND} flee", f"{_FLIGHT} round", foe="giant"),
    Plot("fight", "ask flee flee", f"{_FLIGHT} helpers", foe="giant"),
    Plot("fight", "equip equip", "cards", hand="club hat"),
    Plot("door", "go roll resolve", "enter meet ignored monster"),
    Plot("door", "go go go go go go", "enter moves move big times"),
    Plot("door", "go", "ignored", foe="idler"),
    Plot("calm", "go go go go go go", "moves move big cards", table="log log arms"),
    Plot("calm", "equip equip go go go go", "big cards moves", table="log log arms", hand="log log"),
    Plot("calm", "explore roll resolve", "explore appear enter", draws="card"),
    Plot("calm", "explore", "explore appear"),
    Plot("calm", "search search search", "search search-roll rolled"),
    Plot("calm", "search", "search", table="lamp"),
    Plot("calm", "search", "search", table="lamp lamp"),
    Plot("calm", "sell sell sell", "value sell sales deal buys-items", hand="treasure treasure", room="shop"),
    Plot("calm", "deal deal", "deals price"),
    Plot("calm", "buy-level buy-level buy-level", "level level-up"),
    Plot("calm", "provoke", "drawn appear meet safe fight", draws="card"),
    Plot("calm", "provoke", "trapped", draws="trap"),
    Plot("calm", "search end", "drawn", table="lamp", draws="card"),
    Plot("calm", "end", "drawn", draws="card"),
    Plot("calm", "end end end", "curse-drawn", draws="drawn-curse"),
    Plot("calm", "end end end", "turn turn-start turn-end roam"),
    Plot("calm", "end", "turn", hand="treasure " * 9),
    Plot("calm", "+curse +curse +curse", "cursed hurt bans"),
    Plot("calm", "+death end end", _DEATH, table="hat", hand="treasure"),
    Plot("calm", "+curse +curse +curse +curse", _DEATH),
    Plot("calm", "+tonic +tonic", "health heal"),
    Plot("calm", "+curse +tonic", "health heal"),
    Plot("calm", "+theft +theft +theft", "discard", table="ring ring ring"),
    Plot("calm", "+level +level", "level-up"),
    Plot("calm", "+gamble", "card-roll rolled"),
    Plot("calm", "power power power", "power power-roll rolled", table="class"),
    Plot("calm", "equip " * 5, "extra-hands cards slot", hand="club " * 5),
    Plot("calm", "equip " * 6, "slot cards", hand="hat hat coat coat boots boots"),
    Plot("calm", "+race +other-race +race +class +other-class +class", "cards kind"),
    Plot("calm", "wanted wanted", "tags"),
    Plot("calm", "+fan +fan +fan", "cards"),
    Plot("calm", f"go ask {_ROUND} flee", "boss", foe="giant", level=TOP_LEVEL),
    Plot("calm", f"go ask {_ROUND}", "boss", table="mallet", level=TOP_LEVEL),
    Plot("roam", "end", "speed roam", room="lane"),
    Plot("roam", "end", "roam", room="lane", foe="runner"),
    Plot("roam", "end", "roam", room="lane", foe="crawler"),
    Plot("roam", "arrows", "arrows"),
)  # fmt: skip


def weights_for(context: Sequence[str], words: frozenset[str]) -> list[float]:
    """One for each plot, by the way to the part and then by the rest of its card. None is ruled out."""
    own = {word.partition(".")[0] for word in context}
    return [
        0.1 + 8 * len(own.intersection(hints := plot.hints.split())) ** 2 + len(words.intersection(hints))
        for plot in PLOTS
    ]
