"""The options that house rules and cards can change, and the rulesets that name sets of them."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Annotated, Final, Literal, TypeVar

from msgspec import Meta, field
from msgspec.structs import replace

from mqcore.model import limits
from mqcore.model.value import Value
from mqcore.model.words import Amount, Count, Level, Slot

AtLeastOne = Annotated[int, Meta(ge=1, le=limits.COUNT)]
OptionValue = bool | int | str
PowerRoll = Literal["under", "at-most"]
Compare = Literal["over", "at-least"]
FleeResult = Literal["roll", "always", "never"]
T = TypeVar("T")


def rule_id(name: str) -> str:
    return name.replace("_", ".", 1).replace("_", "-")


def _written(value: T) -> T:
    """A default that logs spell out, as they always have. Other defaults are left out."""
    return field(default_factory=lambda: value)


class Options(Value, frozen=True, rename=rule_id):
    """Each is stored under its rule ID. The defaults are the `weber` ruleset."""

    roam_refill: bool = _written(True)
    roam_entrance: Literal["stop", "pass"] = _written("stop")
    help_dice: Literal["each", "one"] = _written("each")
    fight_rounds: Literal["many", "one"] = _written("many")
    cards_range: Literal["anywhere", "adjacent"] = _written("anywhere")
    roam_stay: Literal["never", "with-owner"] = _written("never")
    monster_die_card: bool = _written(False)
    boss_penalty: Count = _written(0)
    roam_wrap: bool = _written(True)
    power_roll: PowerRoll = _written("under")
    help_max: Count = _written(3)
    search_ransacked: AtLeastOne = _written(2)
    monster_fine: Amount = _written(200)
    boss_level: Annotated[int, Meta(ge=1, le=limits.NUMBER)] = _written(20)
    flee_roll: Count = _written(5)
    level_buy: Amount = _written(1000)
    turn_charity: Count = _written(5)
    death_gold: Amount = _written(200)
    setup_level: Level = _written(1)
    setup_health: AtLeastOne = _written(4)
    setup_moves: Count = _written(3)
    setup_gold: Amount = _written(300)
    setup_abilities: Count = _written(3)
    setup_treasures: Count = _written(3)
    fight_compare: Compare = "over"
    fight_loss: Count = 1
    fight_items: bool | Slot = True
    fight_levels: bool = True
    flee_result: FleeResult = "roll"
    help_give: bool = True
    cards_big: Count = 1
    cards_answer: Literal["holders", "all"] = "holders"
    cards_races: Count = 1
    cards_classes: Count = 1
    deal_sale: Amount = 100
    # None is off too. It tells a `rulebook` log from before these two from one that turned them off.
    cards_spares: Count | None = None
    cards_belt: bool | None = None

    def by_rule(self) -> dict[str, OptionValue]:
        """Every option's value under its rule ID."""
        values = {rule_id(name): getattr(self, name) for name in self.__struct_fields__}
        return values | {"cards.spares": self.cards_spares or 0, "cards.belt": bool(self.cards_belt)}

    def unlike(self, ruleset: str) -> dict[str, OptionValue]:
        """The options that depart from the ruleset. One that the log is too old to have does not."""
        usual = RULESETS.get(ruleset, RULESETS[DEFAULT_RULESET]).by_rule()
        values = ((rule_id(name), getattr(self, name)) for name in self.__struct_fields__)
        return {rule: value for rule, value in values if value not in (None, usual[rule])}


class CardOptions(Value, frozen=True, rename=rule_id):
    """The options that a card may change for whomever it concerns. None leaves one as it is."""

    if_: str | None = field(default=None, name="if")
    turn_charity: Count | None = None
    flee_roll: Count | None = None
    flee_result: FleeResult | None = None
    help_max: Count | None = None
    help_give: bool | None = None
    power_roll: PowerRoll | None = None
    level_buy: Amount | None = None
    death_gold: Amount | None = None
    fight_compare: Compare | None = None
    fight_loss: Count | None = None
    fight_items: bool | Slot | None = None
    fight_levels: bool | None = None
    cards_big: Count | None = None
    cards_races: Count | None = None
    cards_classes: Count | None = None
    deal_sale: Amount | None = None

    def changes(self) -> dict[str, OptionValue]:
        """By attribute name."""
        values = ((name, getattr(self, name)) for name in self.__struct_fields__[1:])
        return {name: value for name, value in values if value is not None}


_PLAIN = Options(roam_refill=False)

DEFAULT_RULESET: Final = "weber"
RULESETS: Final[Mapping[str, Options]] = MappingProxyType(
    {
        "weber": Options(),
        "plain": _PLAIN,
        "rulebook": replace(
            _PLAIN,
            roam_entrance="pass",
            help_dice="one",
            fight_rounds="one",
            cards_range="adjacent",
            roam_stay="with-owner",
            monster_die_card=True,
            boss_penalty=1,
            cards_spares=2,
            cards_belt=True,
        ),
    }
)
