"""Makes up a position for a plot, in which a card stands a chance of mattering."""

from copy import deepcopy
from random import Random
from typing import Final

from mqcore.model.cards import Ability, Card, Item
from mqcore.model.words import ENTRANCE, LINK_KINDS, MARKERS, SEATS, TOP_LEVEL
from mqcore.rules.cards import is_identity, is_lasting
from mqcore.rules.timing import is_reusable
from mqcore.storage.packs.writing import Table
from mqcore.testing.cover.plots import Plot
from mqcore.testing.cover.sketch import Stage

_EXTRAS: Final = ("vest", "mallet", "dice", "ring", "hat", "club", "race", "class", "lasting-curse")
_OF_LEVELS: Final = (
    "level",
    "levels",
    "min_level",
    "max_level",
    "power",
    "power_roll",
    "forfeit",
    "highest",
    "lowest",
)


class Arranger:
    """The higher `wildness`, from 0 to 1, the more it puts in that nothing on the card has asked for."""

    def __init__(self, stage: Stage, plot: Plot, rng: Random, wildness: float, numbers: list[int]) -> None:
        """`numbers` are those on which the part at hand may turn."""
        self._numbers = numbers if numbers and rng.random() < 0.6 else stage.props.numbers
        self._stage, self._plot, self._rng, self._wildness = stage, plot, rng, wildness
        self._props, self._pack, self._card = stage.props, stage.pack, stage.card
        self._is_drawn = stage.drawn_in(plot) == stage.card
        # With all of them about, a condition would hardly ever be false.
        self._wanted = (
            stage.wanted
            if self._maybe(0.5)
            else rng.sample(stage.wanted, min(len(stage.wanted), rng.randint(1, 3)))
        )
        # Only then does "lose 2" differ from "lose 1", for a hat or a race.
        self._has_two_places = self._speaks_of("what") and self._maybe(0.3)

    def position(self) -> Table:
        """A scenario's tables. It may be impossible."""
        plot, yard = self._plot, self._props["yard"]
        room = self._main("rooms", plot.room)
        rooms = self._rooms(room)
        away = ENTRANCE if room != ENTRANCE else [*rooms][-1]
        places = [away] if plot.steps == "arrows" else [*rooms, away, away]
        seats = self._rng.choice((3, 4)) if self._varies("who", "by", "help_max", "helpers") else 2
        players: Table = {seat: self._player(self._rng.choice(places)) for seat in SEATS[:seats]}
        if self._speaks_of("help_give") and self._maybe(0.5):
            players["blue"]["at"], room = room, yard
        players["red"]["at"] = room if plot.setting in ("fight", "calm") else away
        players["red"] |= {"level": plot.level} if plot.level else {}
        self._deal(players)
        for seat, player in players.items():
            players[seat] = {key: value for key, value in player.items() if value not in ([], ENTRANCE)}
        monsters = self._monsters(yard if plot.setting == "calm" else room)
        return {
            "options": self._options(),
            "players": players,
            "rooms": rooms,
            "monsters": monsters,
            "play": self._play(),
        }

    def variation(self, position: Table) -> Table:
        """With a few things from a new position in it."""
        position, new = deepcopy(position), self.position()
        for seat, player in new["players"].items():
            ours = position["players"].setdefault(seat, {})
            for key in (key for key in player if key != "at" and self._maybe(0.4)):
                cards = (
                    [*ours.get(key, ()), self._rng.choice(player[key])]
                    if isinstance(player[key], list)
                    else None
                )
                ours[key] = cards or player[key]
        if position["monsters"] and self._card not in position["monsters"] and self._maybe(0.4):
            position["monsters"] = dict.fromkeys(new["monsters"], next(iter(position["monsters"].values())))
        return position | {"options": new["options"] | position["options"]}

    def _maybe(self, chance: float) -> bool:
        return self._rng.random() < chance

    def _speaks_of(self, *words: str) -> bool:
        return not self._props.words.isdisjoint(words)

    def _varies(self, *words: str) -> bool:
        return self._maybe(0.5 if self._speaks_of(*words) else self._wildness / 2)

    def _number(self, least: int, most: int) -> int:
        near = [number for number in self._numbers if least <= number <= most]
        return self._rng.choice(near) if near and self._maybe(0.6) else self._rng.randint(least, min(most, 9))

    def _main(self, section: str, usual: str) -> str:
        """The room or monster that the plot is about."""
        if self._card and self._stage.subject.startswith(section) and not self._is_drawn:
            return self._card
        return self._wanted_or(section.removesuffix("s"), usual)

    def _wanted_or(self, deck: str, usual: str) -> str:
        wanted = [name for name in self._wanted if self._pack.deck_of[name] == deck]
        return self._rng.choice(wanted) if wanted and self._maybe(0.5) else self._props[usual]

    def _rooms(self, room: str) -> Table:
        yard, cellar, attic = (self._props[name] for name in ("yard", "cellar", "attic"))
        if self._plot.steps == "arrows":
            # In a square of four, every direction leads somewhere, if only by wrapping round.
            return {
                yard: {"at": [1, 0]},
                cellar: {"at": [0, 1]},
                attic if room == ENTRANCE else room: {"at": [1, 1]},
            }
        if room == ENTRANCE:
            return {yard: {"at": [1, 0]}}
        if self._plot.setting == "roam":
            row = (room, self._props["alley"], yard)[: self._rng.randint(2, 3)]
            return {name: {"at": [x, 0]} for x, name in enumerate(row, 1)}
        sides = (
            ("east", "west") if self._varies("link", "move", *(f"move_{kind}" for kind in LINK_KINDS)) else ()
        )
        links = {side: self._rng.choice(LINK_KINDS) for side in sides if self._maybe(0.6)}
        stated = {
            "links": links,
            "marker": self._varies("marker", "ransacked", "looted") and self._rng.choice(MARKERS[1:]),
        }
        return {
            room: {"at": [1, 0]} | {key: value for key, value in stated.items() if value},
            yard: {"at": [2, 0]},
        }

    def _monsters(self, room: str) -> Table:
        setting, names = self._plot.setting, []
        if setting == "calm":
            is_wanted = self._varies("banish", "enhance", "move", "double", "all-monsters", "roam")
        else:
            is_wanted = setting != "door" or self._stage.subject.startswith("monsters.") or self._maybe(0.5)
        if is_wanted:
            names.append(self._main("monsters", self._plot.foe))
            if self._varies("foes", "kills", "monsters", "monster-tags", "targets"):
                names += [
                    self._wanted_or("monster", name) for name in ("brute", "giant")[: self._rng.randint(1, 2)]
                ]
        return {name: {"at": room} for name in names}

    def _options(self) -> Table:
        """A refill would bring a monster into every case that ends a turn."""
        options: Table = {} if "roam.refill" in self._stage.subject else {"roam.refill": False}
        return options | dict.fromkeys(
            ("cards.slots", "cards.races", "cards.classes") * self._has_two_places, 2
        )

    def _play(self) -> Table:
        play: Table = {"discards": self._some_cards(0.6)} if self._varies("recover", "reshuffle") else {}
        return play | ({"number": self._number(1, 1000)} if self._varies("turn") else {})

    def _player(self, at: str) -> Table:
        rng, props = self._rng, self._props
        player: Table = {"at": at, "hand": [], "table": []}
        if self._varies(*_OF_LEVELS):
            player["level"] = self._number(1, TOP_LEVEL)
        if self._varies("health", "heal", "hurt", "forfeit"):
            player["health"] = rng.randint(1, 4)
        if self._varies("gold", "price") or "buy-level" in self._plot.steps:
            player["gold"] = rng.choice([0, 5000, 90000, *[self._number(0, 10**6)] * 2])
        if self._varies("hand", "cards", "any", "charity", "turn_charity"):
            player["hand"] = [props["treasure"]] * self._number(0, 12) + self._some_cards(0.3)
        if props.tags and self._maybe(0.25):
            player["tags"] = [rng.choice(props.tags)]
        extras = [name for name in _EXTRAS if self._maybe(self._wildness / 5)]
        extras += ["vest"] * (self._speaks_of("heal", "hurt", "forfeit") and self._maybe(0.3))
        for card in (*self._some_cards(rng.choice((0.2, 0.6, 0.9))), *map(props.__getitem__, extras)):
            self._give(player, card)
        if "vest" in extras and self._maybe(0.5):
            player["health"] = 10
        return player

    def _some_cards(self, chance: float) -> list[str]:
        cards = [name for name in self._wanted if name in self._pack.card and self._maybe(chance)]
        spares = [name for name in cards if name in self._props.wanted]
        return self._rng.sample(cards, len(cards)) + spares * self._rng.choice((0, 0, 0, 1, 3))

    def _deal(self, players: Table) -> None:
        """The card itself goes on the table first, so that no prop takes its place."""
        red, props, card = players["red"], self._props, self._card
        if card and card in self._pack.card and not self._is_drawn:
            owner = players["blue"] if self._varies("whose", "help_give") else red
            others, owner["table"] = owner["table"], []
            for _ in range(2 if self._pack.copies(card) > 1 and self._maybe(self._wildness / 3) else 1):
                self._give(owner, card, is_held=self._maybe(0.3))
            only = getattr(self._pack.card[card], "only", None)
            if (
                only
                and self._maybe(0.7)
                and not any(only in player["hand"] + player["table"] for player in players.values())
            ):
                others = [only, *(other for other in others if other != only)]
            for other in others:
                self._give(owner, other)
        red["table"] += [props[name] for name in self._plot.table.split()]
        red["hand"] += [props[name] for name in self._plot.hand.split()]
        holder = players[self._rng.choice(("red", "blue"))]
        for name in (step[1:] for step in self._plot.steps.split() if step.startswith("+")):
            (red if name.endswith(("race", "class")) else holder)["hand"].append(props[name])

    def _give(self, player: Table, name: str, *, is_held: bool = False) -> None:
        """On the table, if there is a place for it."""
        place, table = _place_of(self._pack.card[name]), player["table"]
        if place == "hands":
            is_free = sum(self._pack.grip.get(card, 0) for card in (name, *table)) <= 2
        else:
            taken = sum(_place_of(self._pack.card[card]) == place for card in table)
            is_free = place == "any" or taken <= self._has_two_places
        player["table" if place and is_free and not is_held else "hand"].append(name)


def _place_of(card: Card) -> str | None:
    """Which place it takes on a table, if it can lie there."""
    if isinstance(card, Item) and card.slot:
        return {"hand": "hands", "two-hands": "hands", "accessory": "any"}.get(card.slot, card.slot)
    if isinstance(card, Ability) and is_identity(card):
        return card.kind
    return "any" if is_reusable(card) or (isinstance(card, Ability) and is_lasting(card)) else None
