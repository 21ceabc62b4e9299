"""Rule cards.secret, sentence by sentence."""

import pytest
from msgspec import json

from mqcore import BadInput, decide
from mqcore.model.actions import Choose
from mqcore.model.words import HIDDEN
from mqcore.scenario.judge import judge
from mqcore.scenario.load import parse_scenario
from mqcore.views.events import view_event
from mqcore.views.state import view

CHARITY = """
pack = "none"
seed = "open-sesame"
options.turn.charity = 1
players.red = { level = 2, gold = 750, hand = ["keepsake", "present", "litter", "rumour"], table = ["helm"] }
players.blue = {}
players.green = {}
items.keepsake = {}
items.present = {}
items.litter = {}
items.undrawn = {}
items.helm.slot = "head"
abilities.rumour.kind = "special"

[play]
deck = ["undrawn"]
script = '''
red: end
red: drop litter
red: give present to blue
'''
"""

SHARING = """
pack = "none"
players.red = { level = 9, at = "crypt" }
players.blue = {}
players.green = {}
rooms.crypt.at = [1, 0]
monsters.rat = { level = 1, at = "crypt", treasures = 2 }
items.keepsake = {}
items.present = {}

[play]
script = '''
red: ask blue
blue: accept
red: fight [6 6 vs 1 keepsake present]
red: give present to blue
'''
"""


def played(text):
    verdict = judge(parse_scenario(text))
    assert verdict.passed
    return verdict


def seen_by(viewer, verdict):
    """All that the viewer is shown of the game, but for the book of what cards do."""
    state = view(verdict.state, viewer)
    parts = [getattr(state, field) for field in state.__struct_fields__ if field != "pack"]
    return json.encode([parts, [view_event(event, viewer) for event in verdict.events]]).decode()


@pytest.mark.parametrize("viewer", ["red", "blue", "green", "public"])
def test_hands_undrawn_cards_and_the_seed_are_secret(viewer):
    seen = seen_by(viewer, played(CHARITY))
    assert ("keepsake" in seen) == (viewer == "red")
    assert "undrawn" not in seen
    assert "open-sesame" not in seen


def test_hand_sizes_gold_tables_floors_and_discards_are_public():
    state = view(played(CHARITY.replace("give present to blue", "drop rumour")).state, "public")
    red = state.player("red")
    assert (red.hand, red.gold, red.table) == ((HIDDEN, HIDDEN), 750, ("helm",))
    assert state.dungeon.room["entrance"].floor == ("litter",)
    assert state.piles.ability.discards == ("rumour",)


@pytest.mark.parametrize(
    ("text", "onlookers"), [(CHARITY, []), (SHARING, ["blue"])], ids=["charity", "sharing"]
)
def test_a_gift_is_seen_by_giver_and_receiver_alone_and_the_spoils_by_the_helpers(text, onlookers):
    verdict = played(text)
    seen = {viewer: seen_by(viewer, verdict) for viewer in ("red", "blue", "green", "public")}
    assert [viewer for viewer in seen if "present" in seen[viewer]] == ["red", "blue"]
    assert [viewer for viewer in seen if "keepsake" in seen[viewer]] == ["red", *onlookers]


def test_a_choice_before_the_sharing_hides_the_spoils_and_a_view_does_not_guess_them():
    trigger = '[{ on = "win", effects = [{ do = "forfeit", n = 1 }] }]'
    text = SHARING.replace("treasures = 2", f"treasures = 2, triggers = {trigger}").replace(
        "red: give present to blue", ""
    )
    verdict = played(text.replace("players.blue = {}", "players.blue = { level = 2 }"))
    assert "keepsake" not in seen_by("green", verdict)
    with pytest.raises(BadInput, match="sample"):
        decide(view(verdict.state, "green"), Choose("red", 0))
