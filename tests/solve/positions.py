"""Small positions with small packs, in which what looks harmful or idle often decides the fight.

Each has a theme or two. A theme is something that a search might take to be irrelevant, with the effects that
change it and the conditions and formulas that read it, so that the two meet far oftener than by chance.
"""

import json
from typing import NamedTuple, get_args

from hypothesis import strategies as st

from mqcore.model import actions as act
from mqcore.model.cards import On
from mqcore.model.errors import BadInput
from mqcore.model.options import RULESETS
from mqcore.model.words import SEATS
from mqcore.notation.actions import format_action
from mqcore.rules.engine.decide import advance
from mqcore.rules.engine.legal import legal_actions
from mqcore.scenario.judge import run_under
from mqcore.scenario.load import parse_scenario
from tests.conformance.language import OPTIONS, Author


class Theme(NamedTuple):
    changes: list[dict]
    clauses: list[str]
    formulas: tuple[str, ...] = ()
    sums: tuple[str, ...] = ()
    """Clauses that only effects, triggers and uses may read."""
    goals: tuple[str, ...] = ()


def do(verb, **keys):
    return {"do": verb, **{key.strip("_").replace("_", "-"): value for key, value in keys.items()}}


THEMES = {
    "level": Theme(
        [do("levels", n=-1), do("levels", n=1), do("levels", n=-2), do("levels", to=1), do("forfeit", n=1)],
        [
            "self.level <= 2",
            "self.level == 3",
            "self.level < game.highest-level",
            "blue.level > 2",
            "self.level == game.lowest-level",
        ],
        ("self.level", "blue.level", "game.lowest-level", "game.highest-level"),
        goals=("red.level <= 2", "red.level >= 4", "red.level > blue.level", "game.lowest-level == 1"),
    ),
    "rank": Theme(
        [
            do("levels", n=-2),
            do("levels", n=2),
            do("hurt", who="highest"),
            do("kill", who="highest"),
            do("boost", who="lowest", n=3),
        ],
        ["self.level == game.highest-level"],
    ),
    "health": Theme(
        [do("hurt"), do("heal"), do("hurt", who="all"), do("forfeit", n=2), do("kill")],
        ["self.health == 1", "self.health < 3", "blue.health < 2", "fighter.health > 1"],
        ("self.health", "blue.health"),
        goals=("red.health == 1", "red.health >= 2", "blue.health < 2"),
    ),
    "gold": Theme(
        [do("gold", n=-2), do("gold", n=2), do("gold", n="-all"), do("steal", what="gold", n=2)],
        ["self.gold == 0", "self.gold >= 3", "blue.gold < 2", "blue.gold > self.gold"],
        ("self.gold", "blue.gold"),
        goals=("red.gold >= 3", "blue.gold == 0"),
    ),
    "tags": Theme(
        [
            do("tag", add="fire"),
            do("tag", remove="fire"),
            do("boost", n=-1, tags=["fire"]),
            do("enhance", n=1, tags=["fire"]),
        ],
        [
            "self.tags has fire",
            "blue.own-tags has fire",
            "fight.monster-tags has fire",
            "fight.munchkin-tags lacks fire",
            "troll.tags has fire",
            "fight.munchkin-tags.fire == 1",
        ],
        goals=("red.tags has fire",),
    ),
    "hand": Theme(
        [
            do("draw", deck="treasure"),
            do("draw", deck="ability"),
            do("lose", from_="hand"),
            do("lose", from_="hand", pick="random"),
            do("steal", from_="hand"),
            do("recover"),
        ],
        ["self.cards == 0", "self.cards >= 2", "blue.cards == 0"],
        ("self.cards", "blue.cards"),
        goals=("red.cards == 0", "red.cards >= 2"),
    ),
    "gear": Theme(
        [do("lose"), do("lose", pick="best"), do("lose", what="curse"), do("steal"), do("recover")],
        ["self.table lacks card-0", "self.tags has card-1", "self.race == none", "self.class != none"],
        ("self.bonus",),
        ("self.bonus <= 0",),
        ("red.bonus <= 0",),
    ),
    "round": Theme(
        [do("heal"), do("boost", n=-3), do("boost", n=2)],
        ["fight.round > 1", "fight.round == 2", "fight.round < 3", "fight.must-flee == true"],
        ("fight.round",),
        goals=("fight.round == 2", "fight.on == true"),
    ),
    "totals": Theme(
        [do("set-die"), do("set-die"), do("boost", n=-2), do("boost", n=2), do("enhance", n=2)],
        ["fight.on == true"],
        ("self.strength", "troll.strength", "fight.monster-total"),
        (
            "fight.munchkin-total == fight.monster-total",
            "fight.munchkin-total < fight.monster-total",
            "fight.munchkin-total == 7",
            "fight.margin > 2",
            "fight.monster-total > 7",
            "self.strength < 6",
            "troll.strength == 8",
        ),
    ),
    "twice": Theme(
        [
            do("boost", times=2),
            do("boost", times=2, who="self"),
            do("boost", dice=1, who="self"),
            do("boost", dice=-1),
            do("enhance", dice=-1, levels=1),
            do("boost", n=1, per="fight.foes"),
            do("enhance", n=-2, who="all-monsters", targets=1),
            do("lose", what="item", pick="dearest"),
            do("levels", n=-1, who="all-but-target"),
            do("hurt", who="near"),
        ],
        ["self.weapons == 0", "self.items > 0", "fight.foes > 1", "foe.level <= 3", "fight.kills > 0"],
        ("self.items", "fight.kills", "foe.level"),
    ),
    "flight": Theme(
        [
            do("boost", flee=3),
            do("boost", flee=-3),
            do("cancel", who="monsters", targets=1),
            do("move", to="here"),
            do("move", to="any"),
            do("summon"),
            do("link", to="wall", side="all"),
        ],
        ["foe.level <= 3", "foe.tags has fire", "here.tags has crypt", "target.at == here"],
        goals=("survive", "survive", "red.at == entrance"),
    ),
    "dice": Theme(
        [do("set-die"), do("set-die", to="roll"), do("set-die", n=2), do("set-die", to=1, which="any")],
        ["self.die <= 2", "target.die == 6", "self.level <= 2"],
        ("self.die",),
        goals=("survive",),
    ),
    "company": Theme(
        [
            do("double"),
            do("help"),
            do("help", instead=True),
            do("steal", what="item", from_="any", into="table"),
            do("lose", from_="hand", n=2, up_to=True),
            do("recover", pick="latest"),
        ],
        ["fight.helpers > 0", "fight.foes > 1", "fight.fighter == self"],
        ("taken.count",),
    ),
    "least": Theme(
        [do("enhance", n=-9), do("enhance", n=3), do("boost", n=-9), do("boost", n=3), do("enhance", n=-2)],
        ["fight.on == true"],
        sums=("troll.strength <= 1",),
    ),
    "monsters": Theme(
        [do("summon"), do("summon"), do("banish"), do("banish", loot=True), do("slay"), do("move")],
        ["game.monsters > 1", "fight.monsters has imp", "fight.monster-tags has fire", "troll.base == red"],
        ("game.monsters",),
        ("imp.base == blue",),
        ("game.monsters == 0", "troll.at != crypt", "imp.base == red"),
    ),
    "places": Theme(
        [do("move"), do("move", to="crypt"), do("escape"), do("hurt", who="here"), do("moves", n=1)],
        ["blue.at == crypt", "self.at != crypt", "fight.helpers == 0", "fight.fighter != self"],
        ("fight.helpers",),
        ("self.moves > 0",),
        ("red.at == entrance", "red.at != crypt", "blue.at == crypt"),
    ),
}
DECISIVE = [
    do("boost", n=3, who="self"),
    do("boost", n=2),
    do("boost", n=-2),
    do("boost", n=3, who="munchkins"),
    do("enhance", n=-3, who="monsters"),
    do("enhance", n=2),
    do("slay", who="monsters"),
    do("escape", who="self"),
    do("kill", who="self"),
    do("hurt", who="fighter"),
    do("heal", who="self"),
]
OF_FIGHTS = ["flee.roll", "flee.result", "fight.compare", "fight.loss", "fight.items", "fight.levels"]
OF_FIGHTS = 3 * OF_FIGHTS + ["flee.fail", "monster.ignores", "death.levels", "cards.equip"]
MOMENTS = [on for on in get_args(On) if on not in ("drawn", "turn-start", "sell", "explore", "search-roll")]
MOMENTS += 2 * [
    "enter",
    "discard",
    "meet",
    "win",
    "lose",
    "lose",
    "escape",
    "cursed",
    "caught",
    "fight-end",
    "heal",
    "appear",
    "death",
]


class Case(NamedTuple):
    """A scenario, and what is asked of the state after its script."""

    text: str
    seat: str = "red"
    goal: str = "win"
    until: str | None = None
    allies: tuple[str, ...] = ()
    rivals: tuple[str, ...] = ()

    @property
    def state(self):
        return state_after(self.text)

    @property
    def question(self):
        return {key: getattr(self, key) for key in self._fields[1:]}

    def __repr__(self):
        return f"Case('''\n{self.text}''', **{self.question})"


def state_after(text):
    scenario = parse_scenario(text, "s.toml")
    verdict = run_under(scenario, scenario.ruleset)
    assert verdict.stop is None
    return verdict.state


def written(tables):
    """As TOML, with a line for each player, room, monster and card."""

    def inline(value):
        if isinstance(value, dict):
            return "{ " + ", ".join(f"{key} = {inline(each)}" for key, each in value.items()) + " }"
        if isinstance(value, list):
            return f"[{', '.join(map(inline, value))}]"
        return f'"""\n{value}"""' if "\n" in str(value) else json.dumps(value)

    lines = []
    for key, value in tables.items():
        parts = value.items() if isinstance(value, dict) else [(None, value)]
        lines += [f"{key}{f'.{name}' if name else ''} = {inline(part)}\n" for name, part in parts]
    return "".join(lines)


class Setter(Author):
    """Sets a problem. A share of its effects and conditions come from the whole language."""

    def __init__(self, rng):
        super().__init__(rng)
        themes = [THEMES[name] for name in rng.sample(sorted(THEMES), self.pick([1, 1, 2]))]
        self.theme = Theme(
            *([each for theme in part for each in theme] for part in zip(*themes, strict=True))
        )

    def condition(self, clauses=None):
        return super().condition() if self.maybe(0.1) else self.pick(clauses or self.theme.clauses)

    def any_condition(self):
        return self.condition(self.theme.clauses + self.theme.sums * 2)

    def effects(self, this=False, cancel=False, depth=1):
        effects = [self.effect(this, cancel, depth) for _ in range(self.pick([1, 1, 1, 2]))]
        return [do("cancel"), *effects[1:]] if cancel and self.maybe(0.7) else effects

    def effect(self, this, cancel, depth):
        if self.maybe(0.08):
            return super().effect(this, cancel, depth)
        if depth and self.maybe(0.08):
            first, second = (self.effects(this, cancel, 0) for _ in range(2))
            rolled = do("roll", table={"1-2": first, "6": second})
            return self.pick([rolled, do("choose", between={"one": first, "other": second})])
        if self.maybe(0.55):
            effect = dict(self.pick(self.theme.changes))
            if self.maybe(0.25):
                effect["who"] = self.pick(["self", "self", "others", "fighter", "monsters", "next"])
        elif self.theme.formulas and self.maybe(0.3):
            formula = self.pick(["", "-"]) + self.pick(self.theme.formulas)
            effect = do("boost", n=formula, who=self.pick(["self", "munchkins", "monsters"]))
        else:
            effect = self.pick(DECISIVE) | self.optional(0.6, if_=self.any_condition)
        if depth and self.maybe(0.15):
            effect["else"] = [self.pick(DECISIVE)]
        return effect

    def trigger(self, moments=MOMENTS, this=False):
        return super().trigger(moments, this)

    def option(self):
        name = self.pick(OF_FIGHTS)
        return {name: self.pick(OPTIONS[name]), **self.optional(0.8, if_=self.condition)}

    def conditional(self, numbers):
        number = self.pick(numbers)
        when = (
            self.pick([{"max-level": 2}, {"min-level": 4}]) if self.maybe(0.2) else {"if": self.condition()}
        )
        when |= self.optional(0.1, per=lambda: self.pick(["self.level", "fight.foes", "self.items"]))
        return {number: self.pick([-1, 1] if number in ("dice", "health") else [-4, -2, 2, 4]), **when}

    def lasting(self, chance=1.0, this=False, numbers=("bonus", "bonus", "bonus", "flee", "dice", "health")):
        """One part that works while the card is in play."""
        parts = [
            lambda: {"conditional": [self.conditional(numbers)]},
            lambda: {"conditional": [self.conditional(numbers)]},
            lambda: {"triggers": [self.trigger(this=this)]},
            lambda: {"triggers": [self.trigger(this=this)]},
            lambda: {"options": [self.option()]},
            lambda: {"uses": self.use(this)},
        ]
        return self.pick(parts)() if self.maybe(chance) else {}

    def use(self, this):
        self.uses += 1
        keys = self.optional(0.5, cost=lambda: [self.cost()]) | self.optional(if_=self.any_condition)
        return {f"use-{self.uses}": {"effects": self.effects(this), **keys}}

    def played(self):
        when = self.pick(["any"] * 6 + ["fight", "before-roll", "after-roll", "cursed", "caught"])
        when = self.pick(["rolled", "flee-roll", "lose", "dying"]) if self.maybe(0.08) else when
        keys = self.optional(0.1, only_if=self.condition) | self.optional(0.04, whose=lambda: "all")
        return {"when": when, "effects": self.effects(cancel=when in ("cursed", "caught", "dying")), **keys}

    def card(self):
        """Its section, its definition, and where its owner may have it."""
        match self.pick(["item"] * 5 + ["gear", "gear", "reusable", "curse", "curse", "lasting", "class"]):
            case "item":
                return "items", self.played(), ["hand"]
            case "reusable":
                return "items", self.played() | {"once": False}, ["hand", "table"]
            case "gear":
                keys = {"slot": self.pick(["head", "hand"]), "bonus": self.pick([-1, 0, 1, 2])}
                return "items", keys | self.lasting(0.7), ["hand", "table", "table"]
            case "curse":
                return "abilities", {"kind": "curse", "effects": self.effects()}, ["hand"]
            case "lasting":
                keys = {"kind": self.pick(["curse", "special", "race"]), "bonus": self.pick([-2, -1, 1])}
                return "abilities", keys | self.lasting(0.7), ["hand", "hand", "table"]
        return "abilities", {"kind": "class", "power": self.effects()} | self.lasting(0.3), ["hand", "table"]

    def monster(self, levels):
        """Most roll no die, which leaves the plain search six times the work for cards."""
        keys = {"level": self.rng.randint(*levels), "dice": self.pick([0, 0, 0, 1])}
        keys |= {"treasures": self.pick([0, 0, 1])} | self.optional(0.2, tags=lambda: ["fire"])
        keys |= self.optional(0.5, bad=lambda: self.pick([[do("kill")], self.effects(this=True)]))
        return keys | self.lasting(0.4, True, ["bonus", "bonus", "flee", "levels"])

    def player(self, at):
        keys = {"level": self.rng.randint(1, 5), "health": self.pick([1, 1, 2, 2, 2, 3]), "at": at}
        return keys | {"gold": self.pick([0, 2, 3])} | self.optional(0.1, tags=lambda: ["fire"])

    def tables(self):
        seats = SEATS[: self.pick([2, 2, 3])]
        rooms = {"crypt": {"at": [1, 0]} | self.lasting(0.15, True)}
        if self.maybe(0.4):
            rooms["hall"] = {"at": [2, 0]} | self.optional(enter=lambda: self.effects(this=True))
        places = ["entrance", *rooms]
        players = {seat: self.player("crypt" if seat == "red" else self.pick(places)) for seat in seats}
        troll = self.monster((1, 5))
        troll["level"] += players["red"]["level"] + 3 * (1 - troll["dice"]) - 1
        monsters = {"troll": troll | {"at": "crypt", "base": self.pick(seats)}}
        monsters["imp"], monsters["elk"] = self.monster((1, 3)), self.monster((1, 3))
        if self.maybe(0.4):
            monsters["elk"] = monsters["imp"] | self.pick([{"tags": ["fire"]}, {"bad": []}, {"levels": 2}])
        deck = self.pick([[], ["imp"], ["imp"], ["imp", "elk"]])
        if not deck and self.maybe(0.5):
            monsters["imp"]["at"] = self.pick(list(rooms))
        players["red"]["moves"] = self.pick([0, 0, 0, 1])
        if self.maybe(0.08):
            players["red"] |= {"level": 10, "at": "entrance"}
            monsters["troll"] = self.monster((4, 10)) | {"at": "entrance", "boss": True}
        elif self.maybe(0.12):
            players["red"] |= {"at": self.pick(places), "moves": self.pick([0, 1, 1])}
        tables = {
            "rules": self.pick(["weber", *RULESETS]),
            "pack": "none",
            "options": {"boss.level": 14} | self.optional(0.03, **{"fight.loss": lambda: 0}),
            "players": players,
            "rooms": rooms,
            "monsters": monsters,
            "items": {},
            "abilities": {},
            "house": {"custom": self.lasting()} if self.maybe(0.3) else {},
            "play": {"deck": deck, "discards": []},
        }
        if self.maybe(0.8):
            # Each card that can be stowed doubles the positions, and more than doubles the ways among them.
            tables["options"] |= {"cards.belt": False, "cards.spares": 0}
        self.deal(tables)
        return tables

    def deal(self, tables):
        players, play = tables["players"], tables["play"]
        held = self.pick([1, 1, 2, 2, 2, 3, 4])
        for number in range(max(2, held + self.pick([0, 0, 1, 2]))):
            section, card, holdings = self.card()
            tables[section][name := f"card-{number}"] = card
            if number < held:
                owner = players[self.pick(["red", *players])]
                owner.setdefault(self.pick(holdings), []).append(name)
            elif self.maybe(0.3):
                play["discards"].append(name)
            else:
                card["copies"] = self.pick([1, 2])
                play["deck"] += [name] * card["copies"]
                if self.maybe(0.5):
                    card["triggers"] = [self.trigger(["drawn"])]

    def opening(self, state):
        """A few actions that lead into the midst of things: a helper, dice that are down, a choice."""
        lines = []
        for _ in range(self.pick([0, 0, 0, 1, 1, 2, 3])):
            legal = [each for each in legal_actions(state) if not isinstance(each, act.End | act.Decline)]
            usual = [each for each in legal if isinstance(each, act.Roll | act.Ask | act.Accept)]
            if not legal:
                break
            action = self.pick(usual if usual and self.maybe(0.6) else legal)
            after = advance(state, action).state
            if after.over or after.turn.number != state.turn.number or after.turn.ended:
                break
            state = after
            lines.append(format_action(action))
        return "\n".join(lines)

    def question(self, seats):
        seat = self.pick(["red"] * 6 + [*seats])
        others = {other: self.pick(["ally", "rival", None]) for other in seats if other != seat}
        return {
            "seat": seat,
            "goal": self.pick(["win", "win", "survive", self.pick(self.theme.goals or ["win"])]),
            "until": self.pick([None, None, None, "round", "round", "round", "fight", "turn"]),
            "allies": tuple(other for other, side in others.items() if side == "ally"),
            "rivals": tuple(other for other, side in others.items() if side == "rival"),
        }


def possible_tables(rng, **heading):
    """With their setter and their state. A few of those that it makes are refused, and it tries again."""
    while True:
        setter = Setter(rng)
        tables = heading | setter.tables()
        try:
            state = state_after(written(tables))
        except BadInput:
            continue
        if not state.over and not state.turn.ended and state.turn.number == 1:
            return setter, tables, state


def random_case(rng):
    setter, tables, state = possible_tables(rng, seed=str(rng.randrange(1000)))
    tables["play"]["script"] = setter.opening(state)
    return Case(written(tables), **setter.question(state.seats))


def cases():
    """A case takes more choices than Hypothesis can keep, so it supplies the setter's generator."""
    return st.randoms(use_true_random=True).map(random_case)
