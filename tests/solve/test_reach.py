"""Each face of a round is kept apart only if a card that can come to act looks at it."""

import pytest

from mqcore.whatif.reading import reads_faces
from mqcore.whatif.solve.question import question_of
from mqcore.whatif.solve.reach import within_reach
from tests.solve.comparing import check_against
from tests.solve.plain import Search
from tests.solve.test_traps import HOLDS, card, trap

TURNS = '[{ do = "set-die", n = 2 }]'
DRUNK = f"""
house.drink.triggers = [{{ on = "rolled", if = "self.tags has drunk", effects = {TURNS} }}]
items.ale.effects = [{{ do = "tag", add = "drunk" }}]
"""
NUDGE = f"items.nudge.effects = {TURNS}\n"
DISCARDED = NUDGE + 'play.discards = ["nudge"]\n'
IMP = f"""
monsters.imp = {{ level = 1, dice = 0, treasures = 0, triggers = [{{ on = "rolled", effects = {TURNS} }}] }}
play.deck = ["imp"]
"""
TRAP = f"""
items.nudge.triggers = [{{ on = "drawn", effects = {TURNS} }}]
play.deck = ["nudge"]
"""
CASES = {
    "a card in the deck": (False, trap("1/3", NUDGE + 'play.deck = ["nudge"]')),
    "a card that acts as it is drawn": (
        True,
        trap("2/3", TRAP + card('do = "draw", deck = "treasure"'), HOLDS),
    ),
    "a discard": (False, trap("1/3", DISCARDED)),
    "a discard that can be recovered": (True, trap("2/3", DISCARDED + card('do = "recover"'), HOLDS)),
    "a monster in the deck": (False, trap("1/3", IMP)),
    # It voids a losing roll, and the next wins on a 4 or more: 1/3 + (2/3)(1/2).
    "a monster that can be summoned": (True, trap("2/3", IMP + card('do = "summon"'), HOLDS)),
    "a trigger for a tag that nothing here gives": (False, trap("1/3", DRUNK)),
    "a trigger for a tag that a card gives": (True, trap("2/3", DRUNK, 'hand = ["ale"]')),
    "a trigger for a tag that a boost lends": (
        True,
        trap("5/6", DRUNK + card('do = "boost", n = 1, tags = ["drunk"]'), HOLDS),
    ),
    "a trigger for a tag that a player has": (True, trap("2/3", DRUNK, 'tags = ["drunk"]')),
}


@pytest.mark.parametrize(("matters", "position"), CASES.values(), ids=CASES)
def test_faces_matter_only_within_reach(matters, position):
    case, chance = position
    question = question_of(case.state, "red", "win", None, (), ())
    assert reads_faces(within_reach(case.state, question)) == matters
    search = Search(case.state, **case.question)
    assert search.chance() == chance
    check_against(search, case)
