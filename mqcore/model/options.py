"""The options that house rules and cards can change, and the rulesets that name sets of them."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Annotated, Any, Final, Literal, TypeVar

from msgspec import Meta, field
from msgspec.structs import replace

from mqcore.model import limits
from mqcore.model.value import Value
from mqcore.model.words import Amount, AtLeastOne, Count, Level, Slot

OptionValue = bool | int | str
PowerRoll = Literal["under", "at-most"]
Compare = Literal["over", "at-least"]
FleeResult = Literal["roll", "always", "never"]
Fate = Literal["lost", "kept"]
Equipping = Literal["no-fight", "any"]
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
    turn_draw: Count = 1
    move_passage: AtLeastOne = 1
    move_door: AtLeastOne = 1
    move_locked: AtLeastOne = 3
    move_hidden: AtLeastOne = 3
    move_wall: Count = 0
    explore_reward: Count = 1
    explore_monsters: Count = 1
    deal_trade: bool = False
    search_cost: Count = 1
    search_times: Count = 1
    search_looted: Literal["never", "again"] = "never"
    fight_provoke: Count = 1
    fight_together: bool = True
    flee_die: AtLeastOne = 6
    flee_fail: Count = 1
    flee_bad_stuff: bool = True
    flee_together: bool = False
    help_range: Count = 1
    help_levels: Count = 1
    help_worth: Count = 2
    help_loss: bool = True
    help_share: bool = True
    monster_bases: AtLeastOne = 3
    monster_own_fine: Amount = 0
    monster_own_cards: Count = 1
    monster_ignores: bool = False
    roam_every: Literal["turn", "round"] = "turn"
    roam_refill_below: Literal["players"] | Count = "players"
    roam_refill_count: AtLeastOne = 1
    roam_stop: bool = True
    roam_fast: AtLeastOne = 2
    roam_slow: AtLeastOne = 1
    cards_timing: Literal["any", "own-turn"] = "any"
    cards_equip: Equipping = "no-fight"
    cards_hands: Count = 2
    cards_slots: AtLeastOne = 1
    cards_big_cost: Count = 1
    cards_reuse: AtLeastOne = 1
    cards_reshuffle: bool = True
    power_die: AtLeastOne = 10
    power_times: Count = 1
    level_times: Count = 1
    death_all: bool = True
    death_table: Fate = "lost"
    death_hand: Fate = "lost"
    death_purse: Fate = "lost"
    death_levels: Count = 1
    death_room: Literal["entrance", "same"] = "entrance"
    death_abilities: Count = 2
    death_treasures: Count = 2
    death_turn: Literal["ends", "goes-on"] = "ends"
    boss_room: Literal["entrance", "anywhere"] = "entrance"
    boss_joint: bool = True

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
    change: Literal["more", "less"] | None = None
    """With it, the numbers are added to whatever else holds, or taken from that."""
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
    turn_draw: Count | None = None
    move_passage: AtLeastOne | None = None
    move_door: AtLeastOne | None = None
    move_locked: AtLeastOne | None = None
    move_hidden: AtLeastOne | None = None
    move_wall: Count | None = None
    explore_reward: Count | None = None
    search_cost: Count | None = None
    search_times: Count | None = None
    flee_fail: Count | None = None
    flee_bad_stuff: bool | None = None
    help_range: Count | None = None
    help_levels: Count | None = None
    monster_fine: Amount | None = None
    monster_ignores: bool | None = None
    cards_equip: Equipping | None = None
    cards_slots: AtLeastOne | None = None
    power_times: Count | None = None
    level_times: Count | None = None
    death_table: Fate | None = None
    death_hand: Fate | None = None
    death_purse: Fate | None = None
    death_levels: Count | None = None

    def changes(self) -> dict[str, OptionValue]:
        """By attribute name."""
        values = ((name, getattr(self, name)) for name in self.__struct_fields__[2:])
        return {name: value for name, value in values if value is not None}

    def applied(self, name: str, before: Any) -> Any:
        """The value of an option that it changes."""
        if self.change is None:
            return getattr(self, name)
        least = int(name in _NEVER_NOUGHT)
        return max(least, before + getattr(self, name) * (1 if self.change == "more" else -1))

    def favour(self, name: str, before: Any) -> float:
        """Above 0 if what it makes of the option is better for a munchkin, and below if worse."""
        return _kindness(name, self.applied(name, before)) - _kindness(name, before)


_NEVER_NOUGHT: Final = ("move_passage", "move_door", "move_locked", "move_hidden", "cards_slots")
_COSTS: Final = (
    "flee_roll", "flee_fail", "flee_bad_stuff", "fight_loss", "level_buy", "search_cost", "monster_fine",
    "move_passage", "move_door", "move_locked", "move_hidden", "death_levels",
)  # fmt: skip
_KIND_WORDS: Final = ("at-least", "at-most", "always", "any", "kept")


def _kindness(name: str, value: OptionValue) -> float:
    """Of two values of an option that cards may change, the one that is better for a munchkin has more."""
    if isinstance(value, str):
        return 1 if value in _KIND_WORDS else -1 if value == "never" else 0.5
    return -value if name in _COSTS else value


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
