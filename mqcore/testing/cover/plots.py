"""Makes up a position, and moves in it, in which a part of a card stands a chance of mattering."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Final, Literal, NamedTuple, TypeVar

from mqcore.game.entering import Overruling
from mqcore.model import actions
from mqcore.model.actions import Action
from mqcore.model.cards import Ability, Item
from mqcore.model.words import COLOURS, DECKS, ENTRANCE, LINK_KINDS, SEATS, TOP_LEVEL
from mqcore.rules.cards import is_identity, is_lasting
from mqcore.rules.engine.chance import Need
from mqcore.rules.engine.legal import legal_actions
from mqcore.rules.timing import is_reusable
from mqcore.storage.packs.writing import Table
from mqcore.testing.cover.sketch import Move, Result, Sketch, Stage, Take
from mqcore.testing.rerun import Edit

T = TypeVar("T")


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


_ROUND: Final = "roll resolve"
_FLIGHT: Final = "flee bad caught escape flee-roll fight-end rolled"
_PLAYED: Final = "effects uses power times when"
_DEATH: Final = "death dying kill"
_PLOTS: Final = (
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
    Plot("fight", f"ask ask ask {_ROUND}", "help helpers", table="mallet"),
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
    Plot("roam", "end", "speed roam", room="lane"),
    Plot("roam", "arrows", "arrows"),
)  # fmt: skip
_CHOICES: Final = 12


def plots_for(context: Sequence[str], words: frozenset[str]) -> list[float]:
    """A weight for each plot, by the way to the part and then by the rest of its card."""
    own = {word.partition(".")[0] for word in context}
    return [
        0.1 + 8 * len(own.intersection(hints := plot.hints.split())) ** 2 + len(words.intersection(hints))
        for plot in _PLOTS
    ]


class Improviser:
    """One try. The higher `wildness`, from 0 to 1, the more there is in it that nothing has asked for."""

    def __init__(
        self, stage: Stage, edit: Edit, weights: Sequence[float], rng: Random, wildness: float
    ) -> None:
        self._stage, self._edit, self._rng, self._wildness = stage, edit, rng, wildness
        self._props, self._pack = stage.props, stage.pack
        self._plot, sequel = rng.choices(_PLOTS, weights, k=2)
        self._steps = self._plot.steps.split() + sequel.steps.split() * self._maybe(wildness)
        named = sorted(stage.own.deck_of.keys() - {stage.card})
        self._wanted = [*self._props.wanted, *(name for name in named if "--" not in name)]
        self._draws = [
            stage.card if name == "card" else self._props[name] for name in self._plot.draws.split()
        ]
        self._moves: list[Move] = []
        self._results: list[Result] = []
        self._has_room_for_two = "what" in self._props.words and stage.card is not None and self._maybe(0.3)

    def take(self) -> Take:
        """Raises BadInput if it has made up something impossible."""
        position = self._position()
        self._state = start = self._stage.opening(position)
        self._answer()
        for step in self._steps:
            if step != "card" and self._maybe(0.7 if self._holds_card() else 0.2):
                self._step("card")
            self._step(step)
        return Take(Sketch(position, tuple(self._moves)), start, tuple(self._results))

    def _maybe(self, chance: float) -> bool:
        return self._rng.random() < chance

    def _asks(self, *words: str) -> bool:
        """Whether to vary something, which is likelier if the card speaks of it."""
        return self._maybe(self._wildness / 2 if self._props.words.isdisjoint(words) else 0.5)

    # The position

    def _position(self) -> Table:
        rng, plot, props = self._rng, self._plot, self._props
        room = self._main("rooms", plot.room)
        rooms: Table = {room: {"at": [1, 0]} if room != ENTRANCE else {}, props["yard"]: {"at": [2, 0]}}
        if plot.steps == "arrows":
            cells = ([1, 0], [0, 1], [1, 1]) if room == ENTRANCE else ([1, 0], [0, 1])
            rooms = {
                props[name]: {"at": at} for name, at in zip(("room", "yard", "attic"), cells, strict=False)
            }
            rooms[room] = {} if room == ENTRANCE else {"at": [1, 1]}
        elif room == ENTRANCE:
            rooms[props["room"]] = {"at": [1, 0]}
        elif self._maybe(self._wildness / 2) or not props.words.isdisjoint(
            ("link", "move_door", "move_wall")
        ):
            rooms[room]["links"] = {
                side: rng.choice(LINK_KINDS) for side in ("east", "west") if self._maybe(0.6)
            }
        away = ENTRANCE if room != ENTRANCE else props["attic" if plot.steps == "arrows" else "room"]
        seats = SEATS[: rng.choice((3, 4)) if self._asks("who", "by", "help_max", "helpers") else 2]
        players: Table = {
            seat: self._player(away if plot.setting == "roam" else rng.choice([*rooms, away, away]))
            for seat in seats
        }
        if "help_give" in props.words and plot.steps != "arrows" and self._maybe(0.5):
            players["blue"]["at"], room = room, props["yard"]
        players["red"]["at"] = room if plot.setting in ("fight", "calm") else away
        self._deal(players)
        players = {
            seat: {key: value for key, value in player.items() if value not in ([], ENTRANCE)}
            for seat, player in players.items()
        }
        monsters: Table = {}
        if plot.setting != "calm" or self._asks("banish", "enhance", "move", "double", "all-monsters"):
            at = props["yard"] if plot.setting == "calm" else room
            if plot.setting != "door" or self._stage.subject.startswith("monsters.") or self._maybe(0.5):
                monsters[self._main("monsters", plot.foe)] = {"at": at}
        if monsters and self._asks("foes", "kills", "monsters", "monster-tags"):
            monsters.setdefault(self._wanted_or("monster", "brute"), {"at": at})
        if "monster" in (self._pack.deck_of.get(str(name)) for name in self._draws):
            monsters.pop(str(self._stage.card), None)
        play: Table = {"discards": self._some_cards(0.6)} if self._asks("recover") else {}
        play |= (
            {"number": rng.choice([2, *(n for n in props.numbers if n > 0)])} if self._asks("turn") else {}
        )
        options: Table = {"roam.refill": False} if "roam.refill" not in self._edit.subject else {}
        options |= (
            dict.fromkeys(("cards.slots", "cards.races", "cards.classes"), 2)
            if self._has_room_for_two
            else {}
        )
        return {"options": options, "players": players, "rooms": rooms, "monsters": monsters, "play": play}

    def _main(self, section: str, usual: str) -> str:
        """The room or monster that the plot is about."""
        card, deck = self._stage.card, section.removesuffix("s")
        if card and self._stage.subject.startswith(section) and not (deck == "room" and card in self._draws):
            return card
        return self._wanted_or(deck, usual)

    def _wanted_or(self, deck: str, usual: str) -> str:
        wanted = [name for name in self._wanted if self._pack.deck_of[name] == deck]
        return self._rng.choice(wanted) if wanted and self._maybe(0.6) else self._props[usual]

    def _player(self, at: str) -> Table:
        rng, numbers = self._rng, self._props.numbers
        player: Table = {"at": at, "hand": [], "table": []}
        if self._asks(
            "level", "levels", "min_level", "max_level", "power", "power_roll", "forfeit", "highest", "lowest"
        ):
            player["level"] = self._number(numbers, 1, TOP_LEVEL)
        if self._asks("health", "heal", "hurt", "forfeit"):
            player["health"] = rng.randint(1, 4)
        if self._asks("gold", "price", "level_buy") or "buy-level" in self._steps:
            player["gold"] = rng.choice([0, 5000, 5000, 90000, self._number(numbers, 0, 10**6)])
        if self._asks("hand", "cards", "any"):
            player["hand"] = [self._props["treasure"]] * self._number(numbers, 0, 9) + self._some_cards(0.3)
        if self._props.tags and self._maybe(0.4):
            player["tags"] = [rng.choice(self._props.tags)]
        for card in self._some_cards(rng.choice((0.2, 0.6, 0.9))):
            self._give(player, card)
        for name in ("vest", "mallet", "dice", "ring", "hat", "club", "race", "class", "lasting-curse"):
            if self._maybe(self._wildness / 5) or (
                name == "vest" and "heal" in self._props.words and self._maybe(0.4)
            ):
                self._give(player, self._props[name])
        if self._props["vest"] in player["table"] and self._maybe(0.5):
            player["health"] = 10
        return player

    def _number(self, numbers: Sequence[int], least: int, most: int) -> int:
        near = [number for number in numbers if least <= number <= most]
        return self._rng.choice(near) if near and self._maybe(0.6) else self._rng.randint(least, min(most, 9))

    def _some_cards(self, chance: float) -> list[str]:
        cards = [name for name in self._wanted if name in self._pack.card and self._maybe(chance)]
        spare = [name for name in cards if name in self._props.wanted]
        return self._rng.sample(cards, len(cards)) + spare * self._rng.choice((0, 0, 0, 1, 3))

    def _deal(self, players: Table) -> None:
        """The card itself goes first, so that no prop takes its place."""
        red, props, card = players["red"], self._props, self._stage.card
        if card and card in self._pack.card and card not in self._draws:
            owner = (
                players["blue"]
                if self._maybe(self._wildness / 2 if props.words.isdisjoint(("whose", "help_give")) else 0.4)
                else red
            )
            others, owner["table"] = owner["table"], []
            for _ in range(2 if self._pack.copies(card) > 1 and self._maybe(self._wildness / 3) else 1):
                self._give(owner, card, is_held=self._maybe(0.3))
            for other in others:
                self._give(owner, other)
        red["table"] += [props[name] for name in self._plot.table.split()]
        red["hand"] += [props[name] for name in self._plot.hand.split()]
        holder = players[self._rng.choice(("red", "blue"))]
        for name in (step[1:] for step in self._steps if step.startswith("+")):
            (red if name.endswith(("race", "class")) else holder)["hand"].append(props[name])

    def _give(self, player: Table, name: str, *, is_held: bool = False) -> None:
        """On the table, if there is a place for it."""
        card, cards = self._pack.card[name], [self._pack.card[other] for other in player["table"]]
        place = _place_of(card)
        grips = sum(self._pack.grip.get(each.id, 0) for each in (card, *cards))
        is_free = place == "any" or (
            grips <= 2
            if place == "hands"
            else [*map(_place_of, cards)].count(place) <= self._has_room_for_two
        )
        player["table" if place and is_free and not is_held else "hand"].append(name)

    # The moves

    def _holds_card(self) -> bool:
        return any(self._stage.card in player.hand for player in self._state.players)

    def _step(self, step: str) -> None:
        state, card = self._state, self._stage.card
        if step == "arrows":
            for colour in COLOURS if state.monsters else ():
                self._play(actions.End(self._state.turn.active, given=(colour,)))
                self._answer()
                self._play(Overruling(f"{state.monsters[0].id}.at", state.monsters[0].at))
            return
        legal = legal_actions(state)
        if telling := self._telling(legal):
            self._play(self._rng.choice(telling))
            self._answer()
            legal = legal_actions(self._state)
        if fitting := [action for action in legal if self._fits(action, step)]:
            # Most cards wait for what is done to their owner, or with them.
            owners = [player.seat for player in state.players if card in player.cards] or ["red"]
            apt = [
                action
                for action in fitting
                if self._is_of_card(action) or (getattr(action, "target", None) or action.seat) in owners
            ]
            apt = [action for action in apt if self._is_of_card(action)] or apt
            self._play(self._rng.choice(apt if apt and self._maybe(0.7) else fitting))
            self._answer()

    def _telling(self, legal: Sequence[Action]) -> list[Action]:
        """What only one of the two packs allows."""
        if (
            self._maybe(0.3)
            or (theirs := legal_actions(self._stage.edited(self._state, self._edit))) == legal
        ):
            return []
        return [action for action in (*legal, *theirs) if (action in legal) != (action in theirs)]

    def _fits(self, action: Action, step: str) -> bool:
        if step in ("card", "wanted") or step.startswith("+"):
            cards = self._wanted if step == "wanted" else [self._props[step[1:]]]
            is_played = isinstance(action, actions.PlayCard) and action.card in cards
            return is_played or (step == "card" and self._is_of_card(action) and action.verb in _WITH_A_CARD)
        if isinstance(action, actions.Go):
            dungeon = self._state.dungeon
            is_known = dungeon.beyond(dungeon.room[self._state.player(action.seat).at], action.direction)
            return step == ("go" if is_known else "explore")
        return action.verb == step

    def _is_of_card(self, action: Action) -> bool:
        card = self._pack.definition.get(self._stage.card or "")
        if card is None:
            return False
        if isinstance(action, actions.UsePower):
            return action.card in (None, card.id) and card.id in self._state.player(action.seat).table
        own = {card.id, *(part.id for part in (*card.uses, *getattr(card, "deals", ())))}
        return not own.isdisjoint(_named_in(action))

    def _answer(self) -> None:
        for _ in range(_CHOICES):
            if not self._state.choice or not (answers := legal_actions(self._state)):
                return
            apt = [each for each in answers if self._is_of_card(each) or each.verb in ("accept", "done")]
            if self._maybe(0.3) and (telling := self._telling(answers)):
                apt = telling
            self._play(self._rng.choice(apt if apt and self._maybe(0.8) else answers))

    def _play(self, move: Move) -> None:
        self._state, move, result = self._stage.play(self._state, move, self._luck)
        self._results.append(result)
        self._moves.append(move)

    def _luck(self, need: Need) -> int | str:
        if need.kind not in DECKS:
            if need.kind == "colour" and self._maybe(0.8):
                return "red"
            return self._rng.choice([*need.odds()])
        for card in self._draws:
            if card and self._pack.deck_of.get(card) == need.kind:
                self._draws = []
                return card
        return self._stage.usual_luck(need)


_WITH_A_CARD: Final = ("play", "use", "power", "equip", "deal")


def _named_in(action: Action) -> Iterator[object]:
    yield from (getattr(action, field, None) for field in ("card", "use", "deal", "answer"))
    yield from getattr(action, "cards", ())


def _place_of(card: Item | Ability) -> str | None:
    """Which place it takes on a table, if it can lie there."""
    if isinstance(card, Item) and card.slot:
        return {"hand": "hands", "two-hands": "hands", "accessory": "any"}.get(card.slot, card.slot)
    if isinstance(card, Ability) and is_identity(card):
        return card.kind
    return "any" if is_reusable(card) or (isinstance(card, Ability) and is_lasting(card)) else None
