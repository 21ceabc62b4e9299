"""Random packs from the whole card language, written as the tables that a person would type."""

from typing import get_args

from mqcore.model import effects as fx
from mqcore.model.cards import MISFORTUNES, On, Speed, When
from mqcore.model.pack import Pack
from mqcore.model.words import COLOURS, DIRECTIONS, LINK_KINDS, Slot
from mqcore.storage.packs.merge import merge

TAGS = ["fire", "undead", "big", "elf", "item-0"]
MODIFIERS = ["bonus", "dice", "moves", "health", "search", "flee", "extra-hands"]
CLAUSES = [
    "self.level >= 3",
    "self.level < game.highest-level",
    "self.health > 2",
    "self.gold >= 300",
    "self.cards > 2",
    "target.level == game.lowest-level",
    "self.tags has fire",
    "target.tags lacks undead,elf",
    "this.tags has fire",
    "this.level > 3",
    "self.race == elf",
    "self.class != none",
    "self.at == entrance",
    "fight.on == true",
    "fight.round > 1",
    "fight.helpers == 0",
    "fight.munchkins has self",
    "fight.fighter == self",
    "fight.monster-tags has undead",
    "fight.munchkin-tags lacks big",
    "game.active != self",
    "fighter.level > 2",
    "yellow.level > 1",
    "self.sales == 0",
    "foe.level <= 4",
    "foe.tags has undead",
    "here.tags lacks fire",
    "target.at == here",
    "self.die < 3",
    "self.weapons == 0",
    "self.worth >= 600",
    "fight.foes > 1",
    "target.seat != self",
    "self.tags.fire > 1",
    "fight.munchkin-tags.elf == 0",
]
SUMS = [
    "self.strength > 4",
    "self.moves > 0",
    "fight.munchkin-total < fight.monster-total",
    "self.bonus > 0",
    "fight.margin > 2",
]
OPTIONS = {
    "turn.charity": [0, 2, 7],
    "flee.roll": [1, 6],
    "flee.result": ["always", "never", "roll"],
    "help.max": [0, 1],
    "help.give": [False],
    "power.roll": ["at-most"],
    "level.buy": [0, 200],
    "death.gold": [0, 900],
    "fight.compare": ["at-least"],
    "fight.loss": [0, 2],
    "fight.items": [False, "body"],
    "fight.levels": [False],
    "cards.big": [0, 3],
    "cards.races": [0, 2],
    "cards.classes": [0, 2, 3],
    "deal.sale": [0, 250],
    "turn.draw": [0, 2],
    "move.passage": [2],
    "move.door": [2],
    "move.locked": [1],
    "move.hidden": [1],
    "move.wall": [2],
    "explore.reward": [0, 2],
    "search.cost": [0, 2],
    "search.times": [0, 2],
    "flee.fail": [0, 2],
    "flee.bad-stuff": [False],
    "help.range": [0, 3],
    "help.levels": [0, 2],
    "monster.fine": [0],
    "monster.ignores": [True, True, False],
    "cards.equip": ["any"],
    "cards.slots": [2],
    "power.times": [0, 2],
    "level.times": [0, 2],
    "death.table": ["kept"],
    "death.hand": ["kept"],
    "death.purse": ["kept"],
    "death.levels": [0, 3],
}
COUNTED = [
    "fight.helpers",
    "fight.kills",
    "self.level",
    "self.items",
    "self.die",
    "fight.monster-tags.undead",
]
FORMULAS = ["d6", "target.level", "fight.round", "this.level", "target.die", *fx.TAKEN]
VERBS = [kind.__struct_config__.tag for kind in get_args(fx.Effect)]


def random_pack(rng):
    return merge(Pack(), Author(rng).pack())


class Author:
    def __init__(self, rng):
        self.rng, self.pick = rng, rng.choice
        self.uses = 0

    def maybe(self, chance=0.3):
        return self.rng.random() < chance

    def some(self, make, most):
        return [make() for _ in range(self.rng.randint(0, most))]

    def optional(self, chance=0.3, /, **makers):
        return {
            key.strip("_").replace("_", "-"): make() for key, make in makers.items() if self.maybe(chance)
        }

    def small(self):
        return self.rng.randint(0, 3)

    def signed(self):
        return self.rng.randint(-3, 3)

    def tag(self):
        return self.pick(TAGS)

    def condition(self, clauses=CLAUSES):
        first = self.pick(clauses)
        return f"{first} {self.pick(['and', 'or'])} {self.pick(clauses)}" if self.maybe() else first

    def any_condition(self):
        return self.condition(CLAUSES + SUMS)

    def amount(self, signed=False, whole=False):
        if self.maybe(0.7):
            return self.signed() if signed else self.small()
        formula = self.pick([*FORMULAS, *["all"] * whole])
        return f"-{formula}" if signed and self.maybe(0.5) else formula

    def picking(self, kinds, may_total=True):
        keys = self.filters() | self.optional(0.5, what=lambda: self.pick(kinds))
        if may_total and keys.get("what") != "gold" and self.maybe(0.15):
            return keys | {"total": self.pick([600, 1000, "taken.value"])}
        return keys | self.optional(0.5, n=lambda: self.amount(whole=True))

    def filters(self):
        values = {"min_value": lambda: 300, "max_value": lambda: 300}
        return self.optional(with_=self.tag, without=self.tag, **values) if self.maybe() else {}

    def effects(self, this=False, cancel=False, depth=2):
        return self.some(lambda: self.effect(this, cancel, depth), depth + 1)

    def effect(self, this, cancel, depth):
        def inner():
            return self.effects(this, cancel, depth - 1)

        verbs = [verb for verb in VERBS if verb not in ("cancel", "attach")]
        verbs = [verb for verb in verbs if depth or verb not in ("roll", "choose")]
        verb = "cancel" if cancel and self.maybe(0.4) else self.pick(verbs)
        who = [each for each in get_args(fx.Who) if this or each != "this"]
        effect = {"do": verb, **self.optional(0.4, who=lambda: self.pick(who))}
        effect |= self.optional(0.15 if depth else 0, if_=self.any_condition, else_=inner)
        if depth and self.maybe(0.02):
            effect["if"] = "target.worth < taken.value"
        if effect.get("who", "target") not in fx.ONE:
            effect |= self.optional(targets=lambda: self.rng.randint(1, 2))
        effect |= self.own_keys(verb, inner)
        if verb in ("lose", "steal", "recover") and effect.get("pick") not in ("random", "latest"):
            effect |= self.optional(0.15, up_to=lambda: True)
        if effect.get("n") and not str(effect["n"]).endswith("all") and "total" not in effect:
            effect |= self.optional(0.1, per=lambda: self.pick(COUNTED))
        return effect

    def own_keys(self, verb, inner):
        kinds = get_args(fx.CardKind)
        match verb:
            case "hurt" | "heal" | "forfeit":
                return {"n": self.amount(whole=verb == "heal")}
            case "levels" if self.maybe():
                return {
                    "to": self.pick([4, "d6", "game.lowest-level", "this.level"]),
                    "as-kill": self.maybe(),
                }
            case "levels" | "moves" | "gold":
                return {"n": self.amount(signed=True, whole=verb == "gold")}
            case "draw":
                return {"deck": self.pick(["ability", "treasure"]), "n": self.amount()}
            case "lose" | "steal":
                return self.picking([*kinds, *["gold"] * (verb == "steal")]) | self.optional(
                    from_=lambda: self.pick(["hand", "any"]),
                    into=lambda: "floor" if verb == "lose" else "table",
                    pick=lambda: self.pick(get_args(fx.Picker)),
                    by=lambda: self.pick(get_args(fx.Munchkins)),
                )
            case "recover":
                return self.picking(kinds) | self.optional(pick=lambda: "latest", into=lambda: "table")
            case "set-die":
                way = self.pick([{}, {}, {"to": "roll"}, {"to": 6}, {"to": "self.level"}, {"n": -1}])
                return way | self.optional(which=lambda: self.pick(["any", "all"]))
            case "help":
                return self.optional(instead=lambda: True)
            case "cancel":
                return self.optional(back=lambda: True)
            case "link":
                sides = ["all", *DIRECTIONS]
                keys = self.optional(
                    side=lambda: self.pick(sides), from_=lambda: self.rng.sample(LINK_KINDS, 2)
                )
                return {"to": self.pick(LINK_KINDS), **keys}
            case "boost":
                keys = self.optional(0.2, dice=self.signed, flee=self.signed, times=lambda: 2)
                return {"n": self.amount(signed=True), **keys, **self.optional(tags=lambda: [self.tag()])}
            case "enhance":
                keys = self.optional(
                    treasures=self.signed, min_treasures=self.small, tags=lambda: [self.tag()]
                ) | self.optional(0.2, dice=self.signed, levels=self.signed)
                return {"n": self.amount(signed=True), **keys}
            case "banish":
                return {"loot": self.maybe(0.5)}
            case "move":
                return self.optional(to=lambda: self.pick(["entrance", "room-0", "here", "any"]))
            case "roll":
                return {"table": {row: inner() for row in ("1-3", "5")}}
            case "choose":
                return {"between": {row: inner() for row in ("this", "none")}}
            case "tag":
                return {self.pick(["add", "remove"]): self.tag()}
        return {}

    def cost(self):
        return self.pick(
            [
                {
                    "do": "lose",
                    "from": self.pick(["hand", "table", "any"]),
                    **self.picking(["card", "item"], False),
                },
                {"do": self.pick(["gold", "levels", "moves"]), "n": self.pick([-1, "-d6"])},
                {"do": "gold", "n": "-all"},
                {"do": "hurt"},
                {"do": "discard"},
            ]
        )

    def trigger(self, moments, this):
        on = self.pick(moments)
        keys = self.optional(if_=self.any_condition, first_only=lambda: True, times=lambda: 1)
        keys |= self.whose() if on != "drawn" else {}
        return {"on": on, "effects": self.effects_at([on], this), **keys}

    def whose(self):
        return self.optional(0.2, whose=lambda: self.pick(["others", "all"]))

    def effects_at(self, moments, this=False):
        effects = self.effects(this, cancel=any(on in MISFORTUNES for on in moments))
        if any("roll" in on for on in moments) and self.maybe(0.6):
            effects.append({"do": "set-die", **self.own_keys("set-die", None)})
        return effects

    def use(self, this):
        self.uses += 1
        keys = self.optional(if_=self.any_condition, times=self.small, per_target=lambda: True)
        keys |= self.played(this)
        cost = [{"do": "lose", "total": 600}] if self.maybe(0.05) else self.some(self.cost, 2)
        return {f"use-{self.uses}": {"cost": cost, **keys}}

    def option(self):
        name = self.pick(sorted(OPTIONS))
        keys = (
            self.optional(change=lambda: self.pick(["more", "less"])) if type(OPTIONS[name][0]) is int else {}
        )
        return {name: self.pick(OPTIONS[name]), **keys, **self.optional(if_=self.condition)}

    def ban(self):
        what = self.pick(get_args(fx.CardKind))
        keys = self.optional(with_=self.tag, without=self.tag, if_=self.condition, what=lambda: what)
        return {"on": self.pick(["bonus", "play", "target"]), **keys}

    def conditional(self, numbers):
        keys = self.optional(0.5, if_=self.condition, min_level=lambda: self.rng.randint(1, 6))
        keys |= self.optional(0.1, per=lambda: self.pick(COUNTED))
        return {self.pick(numbers): self.signed(), **keys, **self.optional(0.2, race=lambda: "elf")}

    def lasting(self, *, drawn, this=False, numbers=MODIFIERS):
        """What any definition may have."""
        moments = [on for on in get_args(On) if drawn or on != "drawn"]
        return self.optional(0.1, bans=lambda: [self.ban()]) | self.optional(
            0.4,
            tags=lambda: [self.tag()],
            triggers=lambda: self.some(lambda: self.trigger(moments, this), 3),
            uses=lambda: self.use(this),
            options=lambda: self.some(self.option, 2),
            conditional=lambda: self.some(lambda: self.conditional(numbers), 2),
        )

    def modifiers(self):
        return dict(self.some(lambda: (self.pick(MODIFIERS), self.signed()), 2))

    def played(self, this=False):
        whens = self.rng.sample(get_args(When), self.pick([1, 1, 2])) if self.maybe(0.4) else ["any"]
        keys = self.whose() | self.optional(0.1, if_=self.any_condition)
        return {"when": whens, "effects": self.effects_at(whens, this), **keys}

    def attaching(self):
        keys = self.filters() | self.optional(
            0.5, from_=lambda: "any", what=lambda: self.pick(["race", "card"])
        )
        keys |= {} if "from" in keys else self.optional(pick=lambda: "best")
        lifts = [lift for lift in get_args(fx.Lift) if self.maybe(0.6)]
        return {"effects": [{"do": "attach", "lifts": lifts, **keys}]}

    def room(self):
        keys = self.optional(
            0.4,
            copies=lambda: 2,
            monster_dice=self.signed,
            buys_items=lambda: True,
            enter=lambda: self.effects(this=True),
            deals=lambda: {"offer": {"price": self.pick([0, 100]), "effects": self.effects(this=True)}},
        )
        keys |= self.optional(0.1, safe=lambda: True)
        arrows = {colour: self.pick(DIRECTIONS) for colour in COLOURS if self.maybe(0.6)}
        return {"arrows": arrows, **keys, **self.modifiers(), **self.lasting(drawn=False, this=True)}

    def monster(self):
        keys = self.optional(
            levels=self.small, treasures=self.small, dice=self.small, flee=self.signed, copies=lambda: 3
        )
        keys |= self.lasting(drawn=True, this=True, numbers=["bonus", "dice", "flee", "levels", "treasures"])
        speed = self.pick(get_args(Speed))
        return {"level": self.rng.randint(1, 8), "speed": speed, "bad": self.effects(this=True), **keys}

    def item(self):
        keys = {"copies": self.rng.randint(1, 4), "value": self.pick([0, 600])}
        keys |= self.optional(0.2, only=lambda: "elf", only_if=self.condition, tags=lambda: [self.tag()])
        if self.maybe(0.5):
            keys |= {"slot": self.pick(get_args(Slot)), "big": self.maybe()}
            return keys | self.modifiers() | self.lasting(drawn=True)
        if self.maybe(0.15):
            return keys | self.attaching() | self.modifiers()
        if self.maybe():
            return keys | self.played() | self.lasting(drawn=True) | {"once": False, "conditional": []}
        return keys | self.played() | self.optional(triggers=lambda: [self.trigger(["drawn"], False)])

    def ability(self):
        kind = self.pick(["race", "class", "class", "curse", "curse", "special"])
        keys = {"kind": kind, "copies": self.rng.randint(1, 4), **self.optional(0.15, only_if=self.condition)}
        keys |= {"power": self.effects()} if kind == "class" else self.played()
        keys |= self.attaching() if kind in ("curse", "special") and self.maybe(0.2) else {}
        return keys | (self.modifiers() | self.lasting(drawn=True) if self.maybe(0.6) else {})

    def house(self):
        return self.modifiers() | self.lasting(drawn=False)

    def pack(self):
        def table(make, most):
            return {f"{make.__name__}-{n}": each for n, each in enumerate(self.some(make, most))}

        return {
            "rooms": {"room-0": {}} | table(self.room, 5),
            "monsters": table(self.monster, 5),
            "items": table(self.item, 7),
            "abilities": table(self.ability, 7) | {"elf": {"kind": "race"}},
            "house": table(self.house, 2),
            "links": {kind: self.rng.randint(0, 1) for kind in LINK_KINDS}
            | {"passage": self.rng.randint(1, 4)},
        }
