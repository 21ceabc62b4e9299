"""Made-up values of the model's types, so that a new event, effect or field is tried without being listed."""

from msgspec import inspect

from mqcore.model.effects import Attach, BaseEffect, Heal, Hurt, Recover, Relink, SetDie
from mqcore.model.options import Options
from mqcore.model.pack import Pack
from mqcore.model.rule import Rule
from mqcore.model.words import HIDDEN

CONDITIONS = ["self.class == brawler", "fight.monster-tags has undead or target.level < self.level"]
NESTED = {
    "else_": [(), (Hurt(),), (Hurt(), Heal())],
    "table": [{"1-3": (Hurt(),)}, {"1-3": (Hurt(),), "6": (Heal(),)}],
    "between": [{"pain": (Hurt(),)}, {"pain": (Hurt(),), "pass": ()}],
    "from_": ["table", "hand", "any"],
    "pick": [None, "random", "best", "dearest"],
    "by": [None, "others", "next", "highest"],
    "if_": [None, *CONDITIONS],
    "per": [None, "fight.helpers", "self.level"],
    "targets": [None],
    "total": [0, 600, "taken.value"],
    "condition": [*CONDITIONS, "damaged"],
}
"""The values of the fields that hold effects or conditions, or in which some values mean the same."""
OWN = {
    Relink: {"from_": [(), "wall", ("door", "locked")]},
    Attach: {"from_": ["table", "any"], "n": [1], "total": [0], "up_to": [False], "per": [None]},
    Recover: {"pick": [None, "latest"]},
    SetDie: {"to": [None, 6, "roll", "self.level"], "n": [None, 1, -1]},
}


def samples(kind):
    """Values of a type: for a Struct, one for each value of each field that could change its wording."""
    match kind:
        case inspect.LiteralType():
            return list(kind.values)
        case inspect.BoolType():
            return [False, True]
        case inspect.IntType():
            if kind.le and kind.le < 12:
                return list(range(kind.ge, kind.le + 1))
            return [2, 1, -1 if kind.ge is None or kind.ge < 0 else kind.ge]
        case inspect.StrType():
            return ["crypt", "blue", "axe", HIDDEN]
        case inspect.EnumType():
            return [Rule.ROAM_FOLLOW, Rule.ROAM_WRAP, Rule.ROAM_FAST, Rule.ROAM_ENTRANCE]
        case inspect.NoneType():
            return [None]
        case inspect.UnionType():
            return [each for member in kind.types for each in samples(member)]
        case inspect.TupleType():
            return [tuple(samples(member)[0] for member in kind.item_types)]
        case inspect.VarTupleType():
            items = samples(kind.item_type)
            return [tuple(items[:2]), *((each,) for each in items), *([] if kind.min_length else [()])]
        case inspect.StructType(cls=cls) if cls in (Pack, Options):
            return [cls()]
    fields = (field for field in kind.fields if field.name != "position")
    special = (
        NESTED if issubclass(kind.cls, BaseEffect) else {key: NESTED[key] for key in ("if_", "condition")}
    )
    special = special | OWN.get(kind.cls, {})
    values = {field.name: special.get(field.name) or samples(field.type) for field in fields}
    usual = {name: each[0] for name, each in values.items()}
    return [kind.cls(**usual | {name: value}) for name, each in values.items() for value in each] or [
        kind.cls()
    ]
