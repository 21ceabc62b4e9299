"""The numbers that effects have: formulas, and those that an earlier effect of the card comes to know."""

from collections.abc import Mapping

from msgspec.structs import replace

from mqcore.model import effects as fx
from mqcore.model import limits
from mqcore.model.state import State
from mqcore.model.value import FrozenDict
from mqcore.rules.effects.traits import traits
from mqcore.rules.paths import Roles, how_many
from mqcore.rules.sums import read_path


def amount(n: int | fx.Formula, state: State, roles: Roles, *, die: int = 6, whole: int = 0) -> int:
    """What `n` comes to, if `d6` shows `die` and `all` is `whole`. A path with no value counts as 0."""
    if isinstance(n, int):
        return n
    if (word := n.removeprefix("-")) in fx.TAKEN:  # It would have been filled in, had anything been taken.
        return 0
    value = die if word == "d6" else whole if word == "all" else read_path(word).read(state, roles)
    return 0 if not isinstance(value, int) else value if word == n else -value


def size(effect: fx.Effect, state: State, roles: Roles, *, die: int = 6, whole: int = 0) -> int:
    """The effect's `n`, for each of what `per` counts."""
    n = amount(getattr(effect, "n", 0) or 0, state, roles, die=die, whole=whole)
    return n * how_many(amount(effect.per, state, roles)) if effect.per else n


def within_limits(effect: fx.Effect, n: int) -> int:
    """Kept within what a pack could have written in its place."""
    most = limits.COUNT if isinstance(effect, fx.Draw | fx.Moves | fx.SetDie) else limits.NUMBER
    return max(-most if traits(effect).signed else 0, min(n, most))


def filled_in(effects: fx.Effects, values: Mapping[str, int]) -> fx.Effects:
    """With these numbers in place of their formulas. The rows of a `roll` have a die of their own."""
    return tuple([_filled_in(effect, values) for effect in effects])


def _filled_in(effect: fx.Effect, values: Mapping[str, int]) -> fx.Effect:
    changes: dict[str, object] = {"else_": filled_in(effect.else_, values)}
    for key in ("n", "to", "total"):
        if isinstance(formula := getattr(effect, key, None), str) and (word := formula.lstrip("-")) in values:
            n = within_limits(effect, values[word] if word == formula else -values[word])
            changes[key] = max(1, n) if key == "to" else n
    if effect.if_:
        words = effect.if_.split(" ")
        changes["if_"] = " ".join(
            [str(values.get(word, word)) if word in fx.TAKEN else word for word in words]
        )
    if changes.get("total") == 0:
        changes["n"] = 0
    if (
        effect.per
        and effect.per in values
        and isinstance(times := changes.get("n", getattr(effect, "n", 0)), int)
    ):
        changes |= {"per": None, "n": within_limits(effect, times * values[effect.per])}
    if rows := fx.rows_of(effect):
        is_roll = type(effect) is fx.RollTable
        known = {word: n for word, n in values.items() if not (is_roll and word in fx.OWN_DIE)}
        changes["table" if is_roll else "between"] = FrozenDict(
            {row: filled_in(rows[row], known) for row in rows}
        )
    return replace(effect, **changes)
