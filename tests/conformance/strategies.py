"""Random valid packs and options."""

from hypothesis import strategies as st

from mqcore.model.options import Options
from tests.conformance.language import random_pack

small = st.integers(0, 3)


def packs():
    """A whole pack takes more choices than Hypothesis can keep, so it supplies the author's generator."""
    return st.randoms(use_true_random=True).map(random_pack)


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
)
