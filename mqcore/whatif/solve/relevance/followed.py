"""The parts of the card language that this reasoning allows for. Beside any other, anything may matter."""

from functools import lru_cache
from typing import Final, get_args

from msgspec.structs import asdict

from mqcore.model import effects as fx
from mqcore.model.cards import Ability, CardUse, Definition, Item, Timing, effects_of
from mqcore.model.options import Options
from mqcore.whatif.reading import counts_tags

_OPTIONS: Final = (
    "setup_", "turn_", "move_", "explore_", "deal_", "search_", "roam_", "level_", "power_",
    "fight_compare", "fight_loss", "fight_rounds", "fight_items", "fight_levels", "fight_provoke",
    "flee_roll", "flee_result", "flee_die", "help_dice", "help_max", "help_give", "help_share",
    "monster_fine", "monster_die_card", "monster_bases", "death_gold", "death_abilities", "death_treasures",
    "cards_range", "cards_big", "cards_answer", "cards_races", "cards_classes", "cards_spares", "cards_belt",
    "cards_hands", "cards_reuse", "cards_timing", "boss_level", "boss_penalty", "boss_joint",
)  # fmt: skip
"""How their names begin."""
_FIXED: Final = {name: value for name, value in asdict(Options()).items() if not name.startswith(_OPTIONS)}
_WHENS: Final = (*get_args(Timing), "cursed", "caught")
_MOMENTS: Final = (
    "drawn", "turn-start", "turn-end", "enter", "explore", "search", "search-roll", "sell", "discard",
    "meet", "win", "lose", "escape", "cursed", "caught", "fight-end", "death",
)  # fmt: skip


def follows_options(options: Options) -> bool:
    return all(getattr(options, name) == value for name, value in _FIXED.items())


@lru_cache(maxsize=4096)
def follows(card: Definition) -> bool:
    played: list[Item | Ability | CardUse] = [card] if isinstance(card, Item | Ability) else []
    return (
        all(each.when in _WHENS and each.whose == "self" and not each.if_ for each in played)
        and not (card.bans or counts_tags(card))
        and not getattr(card, "safe", False)
        and not any(entry.change for entry in card.options)
        and all(use.when in get_args(Timing) and not use.per_target for use in card.uses)
        and all(trigger.on in _MOMENTS and trigger.whose == "self" for trigger in card.triggers)
        and not any(name in _FIXED for entry in card.options for name in entry.changes())
        and all(map(_follows_effect, fx.within(effects_of(card))))
    )


def _follows_effect(effect: fx.Effect) -> bool:
    if getattr(effect, "up_to", False) or fx.asks_taken(effect):
        return False
    match effect:
        case fx.Levels():
            return not effect.as_kill
        case fx.Attach() | fx.Double() | fx.Help() | fx.Relink():
            return False
        case fx.Lose() | fx.Steal():
            return effect.from_ != "any" and effect.into in ("hand", "discards") and not effect.total
        case fx.Recover():
            return effect.into == "hand" and not (effect.pick or effect.total)
        case fx.Cancel():
            return not effect.back
    return True
