"""Random valid packs and options."""

from hypothesis import strategies as st

from mqcore.model.options import Options
from tests.conformance.language import random_pack

small = st.integers(0, 3)


def packs():
    """A whole pack takes more choices than Hypothesis can keep, so it supplies the author's generator."""
    return st.randoms(use_true_random=True).map(random_pack)


TUNED = {
    **dict.fromkeys(("move_passage", "move_door", "move_locked", "move_hidden"), (2,)),
    **dict.fromkeys(
        ("turn_draw", "explore_reward", "explore_monsters", "search_cost", "search_times"), (0, 2)
    ),
    **dict.fromkeys(("fight_provoke", "flee_fail", "help_range", "help_levels", "monster_own_cards"), (0, 2)),
    **dict.fromkeys(("cards_big_cost", "power_times", "level_times", "death_levels"), (0, 2)),
    **dict.fromkeys(("help_worth", "cards_hands", "death_abilities", "death_treasures"), (0, 3)),
    **dict.fromkeys(("roam_refill_count", "roam_slow", "cards_slots", "cards_reuse"), (2,)),
    **dict.fromkeys(("deal_trade", "flee_together", "monster_ignores"), (True,)),
    **dict.fromkeys(("fight_together", "flee_bad_stuff", "help_loss", "help_share", "roam_stop"), (False,)),
    **dict.fromkeys(("cards_reshuffle", "death_all", "boss_joint"), (False,)),
    **dict.fromkeys(("death_table", "death_hand", "death_purse"), ("kept",)),
    **dict.fromkeys(("flee_die", "power_die"), (4, 20)),
    "search_looted": ("again",),
    "monster_bases": (1, 4),
    "monster_own_fine": (100,),
    "roam_every": ("round",),
    "roam_refill_below": (0, 6),
    "roam_fast": (1, 3),
    "cards_timing": ("own-turn",),
    "cards_equip": ("any",),
    "death_room": ("same",),
    "death_turn": ("goes-on",),
    "boss_room": ("anywhere",),
}
"""Other values for the source's numbers and its yes-or-no rules."""

options = st.builds(
    Options,
    roam_refill=st.booleans(),
    roam_entrance=st.sampled_from(["stop", "pass"]),
    help_dice=st.sampled_from(["each", "one"]),
    fight_rounds=st.sampled_from(["many", "one"]),
    cards_range=st.sampled_from(["anywhere", "adjacent"]),
    roam_stay=st.sampled_from(["never", "with-owner"]),
    monster_die_card=st.booleans(),
    boss_penalty=small,
    roam_wrap=st.booleans(),
    power_roll=st.sampled_from(["under", "at-most"]),
    help_max=small,
    search_ransacked=st.integers(1, 3),
    boss_level=st.integers(1, 20),
    flee_roll=st.integers(0, 7),
    level_buy=st.sampled_from([1000, 0, 300]),
    turn_charity=st.integers(0, 6),
    setup_level=st.integers(1, 10),
    setup_health=st.integers(1, 5),
    setup_moves=st.sampled_from([3, 6, 1, 0]),
    setup_abilities=st.integers(0, 5),
    setup_treasures=st.integers(0, 5),
    fight_compare=st.sampled_from(["over", "at-least"]),
    fight_loss=st.sampled_from([1, 1, 0, 2]),
    cards_answer=st.sampled_from(["holders", "all"]),
    cards_classes=st.integers(1, 2),
    cards_spares=st.sampled_from([None, 2]),
    cards_belt=st.booleans(),
    **{name: st.sampled_from([getattr(Options(), name), *values]) for name, values in TUNED.items()},
)
