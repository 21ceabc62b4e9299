"""The options that house rules can change, and the rulesets that name sets of them."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Annotated, Final, Literal

from msgspec import Meta
from msgspec.structs import replace

from mqcore.model import limits
from mqcore.model.value import Value
from mqcore.model.words import Amount, Count, Level

AtLeastOne = Annotated[int, Meta(ge=1, le=limits.COUNT)]


def _rule_id(field: str) -> str:
    return field.replace("_", ".", 1).replace("_", "-")


class Options(Value, frozen=True, omit_defaults=False, rename=_rule_id):
    """Each is stored under its rule ID. The defaults are the `weber` ruleset."""

    roam_refill: bool = True
    roam_entrance: Literal["stop", "pass"] = "stop"
    help_dice: Literal["each", "one"] = "each"
    fight_rounds: Literal["many", "one"] = "many"
    cards_range: Literal["anywhere", "adjacent"] = "anywhere"
    roam_stay: Literal["never", "with-owner"] = "never"
    monster_die_card: bool = False
    boss_penalty: Count = 0
    roam_wrap: bool = True
    power_roll: Literal["under", "at-most"] = "under"
    help_max: Count = 3
    search_ransacked: AtLeastOne = 2
    monster_fine: Amount = 200
    boss_level: Annotated[int, Meta(ge=1, le=limits.NUMBER)] = 20
    flee_roll: Count = 5
    level_buy: Amount = 1000
    turn_charity: Count = 5
    death_gold: Amount = 200
    setup_level: Level = 1
    setup_health: AtLeastOne = 4
    setup_moves: Count = 3
    setup_gold: Amount = 300
    setup_abilities: Count = 3
    setup_treasures: Count = 3

    def by_rule(self) -> dict[str, bool | int | str]:
        """Every option's value under its rule ID."""
        return {_rule_id(field): getattr(self, field) for field in self.__struct_fields__}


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
        ),
    }
)
