"""Open chance in a scenario, beside a plain count of every die."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import assume, given, note
from hypothesis import strategies as st

from mqcore.game.game import Game
from mqcore.history.verify import verify
from mqcore.model import actions as act
from mqcore.model.errors import Refused
from mqcore.model.events import CardIdentified, DiceRolled, DieCast, FleeRolled
from mqcore.notation.actions import format_action, parse_action
from mqcore.notation.conditions import parse_condition
from mqcore.rules.effects.picking import turns_on_drawn_card
from mqcore.rules.engine.decide import advance, objection
from mqcore.rules.engine.legal import legal_actions
from mqcore.scenario.branches import feats_in
from mqcore.scenario.judge import judge_under
from mqcore.scenario.load import parse_scenario
from mqcore.text.answer import Answer
from mqcore.text.verdict import VerdictWords
from tests.scenario.sketch import sketch
from tests.solve.plain import GaveUp, bare, ways
from tests.solve.positions import possible_tables, state_after, written

OF_A_FIGHT = (act.Roll, act.Resolve, act.RollAndResolve, act.Flee)
REFUSED = "expect refused"
EXPECTATIONS = [
    "fight.on == true",
    "red.health >= 2",
    "red.level >= 4",
    "red.at == entrance",
    "red.cards == 1",
    "troll.at == crypt",
    "fight.munchkin-total > fight.monster-total",
    "fight.munchkin-total >= 8",
]


def dice_of(events):
    """The munchkins' and the monsters', of a round or a flight."""
    for event in events:
        if isinstance(event, DiceRolled):
            return [
                [die for throw in side for die in throw.dice] for side in (event.munchkins, event.monsters)
            ]
        if getattr(event, "cast", False):  # An earlier event has the die as it fell.
            break
        if isinstance(event, FleeRolled) or (isinstance(event, DieCast) and event.on == "flee-roll"):
            return [[event.die], []]
    return [[], []]


def fits(brackets, events):
    """Brackets here hold only the dice of a round or a flight."""
    sides = [side.split() for side in brackets.rstrip("]").split("vs")]
    for words, dice in zip(sides, dice_of(events), strict=False):
        if len(words) > len(dice):
            raise GaveUp("the dice are not those that the brackets were written for")
        if any(word not in ("_", str(die)) for word, die in zip(words, dice, strict=False)):
            return False
    return True


def after_line(state, line, work):
    """Dice are independent, so to give one is to keep only the ways on which it falls so."""
    text, _, brackets = line.partition(" [")
    action, kept = parse_action(text, state), Counter()
    try:
        for chance, decision in ways(state, action, ends_with_turn=False):
            names_unknown = any(isinstance(event, CardIdentified) for event in decision.events)
            if not next(work, False) or names_unknown or turns_on_drawn_card(decision.state):
                raise GaveUp("too much work, or an unknown card")
            if fits(brackets, decision.events):
                kept[bare(decision.state), frozenset(feats_in(decision.events))] += chance
    except Refused:
        has_no_place = isinstance(action, act.Choose) or (isinstance(action, OF_A_FIGHT) and not state.fight)
        if state.choice or state.over or not has_no_place:
            raise GaveUp("some ways are stopped") from None
        return {(state, frozenset()): Fraction(1)}
    return {after: chance / kept.total() for after, chance in kept.items()}


def plain_chances(state, script, limit):
    """That of each expectation, and of each feat."""
    states, chances, work = {(bare(state), frozenset()): Fraction(1)}, [], iter(range(1, limit))
    for line, following in zip(script, [*script[1:], None], strict=True):
        if following == REFUSED:
            if not all(objection(now, parse_action(line, now)) for now, _ in states):
                raise GaveUp("some ways allow it")
            continue
        if line == REFUSED:
            chances.append(1)
            continue
        if line.startswith("expect "):
            if len({now.choice and now.choice.rule for now, _ in states}) > 1:
                raise GaveUp("a choice is unanswered on some ways")
            condition = parse_condition(line.removeprefix("expect "), state)
            chances.append(sum(chance for (now, _), chance in states.items() if condition.holds(now)))
            continue
        reached = Counter()
        for (now, feats), chance in states.items():
            for (after, more), further in after_line(now, line, work).items():
                reached[after, feats | more] += chance * further
        states = reached
    all_feats = {feat for _, feats in states for feat in feats}
    return chances, {feat: sum(states[way] for way in states if feat in way[1]) for feat in all_feats}


def random_script(setter, state):
    """It is legal on the way that the seed takes. Some of that way's dice are remembered."""
    script, dealt = [], {card for player in state.players for card in player.cards}
    for _ in range(setter.rng.randint(1, 5)):
        legal = [each for each in legal_actions(state) if getattr(each, "card", None) in (None, *dealt)]
        legal = [
            each for each in legal if getattr(each, "answer", None) not in state.pack.card.keys() - dealt
        ]
        if not legal:
            break
        usual = [each for each in legal if isinstance(each, (*OF_A_FIGHT, act.Accept))]
        action = setter.pick(usual if usual and setter.maybe(0.55) else legal)
        if isinstance(action, act.Roll) and setter.maybe(0.5):
            action = act.RollAndResolve(action.seat)
        decision = advance(state, action)
        line, state, (ours, theirs) = format_action(action), decision.state, dice_of(decision.events)
        if ours and setter.maybe(0.4):
            ours, theirs = ([setter.pick(["_", str(die)]) for die in side] for side in (ours, theirs))
            line += f" [{' '.join([*ours, 'vs', *theirs] if theirs else ours)}]"
        script.append(line)
        astray = setter.pick([act.Roll, act.Resolve, act.RollAndResolve, act.End])(setter.pick(state.seats))
        if setter.maybe(0.2) and objection(state, astray):
            script += [format_action(astray), REFUSED]
        if setter.maybe(0.3):
            script.append(f"expect {setter.pick(EXPECTATIONS)}")
    goals = [goal for goal in setter.theme.goals if goal != "survive"]
    return script + [f"expect {setter.pick(each)}" for each in (EXPECTATIONS, goals or EXPECTATIONS)]


def random_scenario(rng):
    """The text, the state before its script, and the script."""
    while True:
        setter, tables, state = possible_tables(rng, seed=str(rng.randrange(1000)))
        if parse_scenario(written(tables), "s.toml").doubts or state.ticks != bare(state).ticks:
            continue
        script = random_script(setter, state)
        del tables["seed"]
        tables["play"]["script"] = "\n".join(script)
        return written(tables), state, script


def check_verdict(text, chances):
    scenario = parse_scenario(text, "s.toml")
    (verdict,) = judge_under(scenario, [scenario.ruleset])
    assert not verdict.undecided
    assert [check.chance for check in verdict.checks] == chances
    assert sum(outcome.chance for outcome in verdict.outcomes) == 1
    likeliest_first = [outcome.chance for outcome in verdict.outcomes]
    assert likeliest_first == sorted(likeliest_first, reverse=True)
    for outcome in verdict.outcomes:
        assert verify(Game(outcome.way.state, outcome.way.events)).departure is None
    return verdict


@given(st.randoms(use_true_random=True))
def test_each_expectation_has_the_chance_that_a_plain_count_gives(rng):
    text, state, script = random_scenario(rng)
    note(text)
    try:
        chances, feats = plain_chances(state, script, 1_500)
    except GaveUp:
        assume(False)
    verdict = check_verdict(text, chances)
    if verdict.is_open and not verdict.unnamed:
        assert {
            feat: chance for feat, chance in verdict.feats if "?" not in feat.monsters
        }.items() <= feats.items()


CARDS = """
[items]
loaded.effects = [{ do = "set-die" }]
filch.effects = [{ do = "lose", from = "hand", pick = "random" }]
delve.effects = [{ do = "draw", deck = "treasure", n = 2 }]
dud = { copies = 2, effects = [{ do = "heal" }] }
bomb.triggers = [{ on = "drawn", effects = [{ do = "hurt" }] }]
"""
HAND = 'hand = ["loaded", "filch", "delve"]'


@pytest.mark.parametrize(
    ("script", "deck", "chance"),
    [
        # Red has level 4 against 5, and so must roll 2 more than the troll.
        (["red: fight", "expect red.level == 5"], [], "5/18"),
        (["red: fight [_ vs 2]", "expect red.level == 5"], [], "1/2"),
        (["red: fight", "red: fight", "expect red.level == 5"], [], "155/324"),
        (["red: roll", "red: play loaded to 6", "red: resolve", "expect red.level == 5"], [], "2/3"),
        (["red: roll", "red: play loaded on troll to 3", "red: resolve", "expect red.level == 5"], [], "1/3"),
        (["red: flee west", "red: flee west", "expect red.at == entrance"], [], "5/9"),
        (["red: play filch", "expect red.hand has loaded"], [], "1/2"),
        (["red: play delve", "expect red.health == 3"], ["bomb", "dud", "dud"], "2/3"),
        # The second card is the discarded delve itself.
        (["red: play delve", "expect red.cards == 4"], ["dud"], "1"),
    ],
)
def test_chances_that_are_worked_out_by_hand(script, deck, chance):
    def text(*lines):
        return sketch(*lines, tables=CARDS, red=HAND, play=f"deck = {deck}")

    assert plain_chances(state_after(text()), script, 5_000)[0] == [Fraction(chance)]
    check_verdict(text(*script), [Fraction(chance)])


def test_the_answer_counts_the_ways_and_not_the_outcomes_that_they_share():
    """A round that is won ends alike whether or not the power worked."""
    monk = '[abilities]\nmonk = { kind = "class", power = [{ do = "boost", n = 3 }] }'
    for fights in (1, 2):
        script = ("red: power", *["red: fight"] * fights, "expect red.level == 5")
        scenario = parse_scenario(sketch(*script, tables=monk, red='table = ["monk"]'), "s.toml")
        answer = Answer(VerdictWords(judge_under(scenario, ["weber"])[0])).text
        assert answer.startswith("That Red's level is 5 comes true ")
        assert "Red's power works 3 times in 10 (30%)" in answer


def test_equal_lines_on_one_line_of_the_file_each_have_their_own_chance():
    script = "\\n".join(["red: fight", "expect red.level == 5"] * 2)
    check_verdict(sketch(script), [Fraction(5, 18), Fraction(155, 324)])


@pytest.mark.parametrize(("card", "chance"), [("tonic", "13/18"), ("loaded to 6", "2/3")])
def test_a_refused_resolve_leaves_the_dice_as_they_lie(card, chance):
    script = (
        "red: roll",
        "blue: resolve",
        REFUSED,
        f"red: play {card}",
        "red: resolve",
        "expect red.level == 5",
    )
    check_verdict(sketch(*script, tables=CARDS, red='hand = ["tonic", "loaded"]'), [1, Fraction(chance)])


@pytest.mark.parametrize(("answer", "chance"), [("none", Fraction(1, 3)), ("coin", Fraction(5, 9))])
def test_each_face_of_a_die_that_waits_for_an_answer_is_a_way_of_its_own(answer, chance):
    """The coin rolls a miss again, and leaves a hit alone."""
    text = f"""
        pack = "none"
        players = {{ red = {{ at = "crypt", hand = ["coin"] }}, blue = {{}} }}
        rooms.crypt.at = [1, 0]
        monsters.troll = {{ level = 9, at = "crypt" }}
        items.coin = {{ when = "rolled", effects = [{{ do = "set-die", to = "roll", if = "self.die < 5" }}] }}
        play.script = "red: flee west\\nred: choose {answer}\\nexpect red.at == entrance"
        """
    check_verdict(text, [chance])


@pytest.mark.parametrize(
    ("keys", "answer"),
    [
        ('bad = [{ do = "link", to = "wall" }, { do = "gold", n = 1 }]', "north"),
        ('bad = [{ do = "steal", from = "any", by = "next" }, { do = "gold", n = 1 }]', "hand"),
        ('uses.beg = { when = "caught", effects = [{ do = "gold", n = 1 }] }', "beg"),
    ],
)
def test_any_kind_of_answer_is_skipped_on_the_ways_where_nobody_is_asked(keys, answer):
    text = f"""
        pack = "none"
        players = {{ red = {{ at = "crypt", hand = ["coin"], table = ["cap"] }}, blue = {{}} }}
        rooms.crypt.at = [1, 0]
        monsters.troll = {{ level = 9, at = "crypt", {keys} }}
        items = {{ coin = {{}}, cap.slot = "head" }}
        play.script = "red: flee west\\nchoose {answer}\\nexpect red.gold == 301"
        """
    check_verdict(text, [Fraction(2, 3)])
