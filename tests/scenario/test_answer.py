"""A ruling opens with the question, the answer and the rule that decided it."""

import re
from pathlib import Path

import pytest

from mqcore.editor import TypedCard
from mqcore.languages import LANGS
from mqcore.scenario.form.judging import judge_form
from mqcore.scenario.form.shape import Form, FormMonster, FormPlayer
from mqcore.scenario.judge import judge_under
from mqcore.scenario.load import parse_scenario
from mqcore.storage.packs.load import load_pack
from mqcore.text.answer import Answer
from mqcore.text.names import title
from mqcore.text.verdict import VerdictWords
from mqweb.static_html.document import ruling_page
from tests.scenario.sketch import sketch, verdict_of
from tests.scenario.test_open_chance import dispute, roaming

DISPUTES = Path(__file__).parents[2] / "scenarios" / "disputes"
ANSWERS = {
    "adding-to-a-finished-fight": ("No: Blue may not play Cheer on Red", "cards.target"),
    "answering-a-card": ("No: Blue may not play Smuggle", "turn.waiting"),
    "beat-one-run-from-the-other": ("That counts Dragon and Rat as one.", "fight.together"),
    "card-from-the-monster-die": ("shows red. Red still holds 0 cards.", "monster.die-card"),
    "colour-that-nobody-plays": ("Red must choose whose base", "monster.base"),
    "dropping-instead-of-giving": ("Red leaves Gem on the floor", "turn.floor"),
    "help-after-the-dice": ("No: Red may not ask Blue for help", "help.ask"),
    "helper-rolls": ("Blue rolls 4", "help.dice"),
    "losing-to-the-boss": ("Red loses 1 Health, and has 3 left. Red's level is still 10.", "boss.penalty"),
    "monster-in-the-entrance": ("Troll roams from Crypt to the Entrance.", "roam.entrance"),
    "monster-walks-in": ("No fight starts.", "fight.start"),
    "move-for-fighting": ("Red's Move is still 2.", "flee.roll"),
    "no-longer-that-race": ("Axe did nothing for Red", "cards.only"),
    "potion-from-afar": ("Green may play Tonic on Troll", "cards.range"),
    "running-before-the-dice": ("Blue may try to flee west", "fight.rounds"),
    "the-opening-story": ("win the game together!", "roam.entrance"),
}
TOO_LATE = sketch("red: roll [3 vs 2]", "red: ask blue", "expect refused help.ask", top='question = "Now?"')


def first_screen(result):
    return " ".join(" ".join(result.stdout.splitlines()[:12]).split())


def flat(result):
    return " ".join(result.stdout.split())


@pytest.mark.parametrize("path", sorted(DISPUTES.glob("*.toml")), ids=lambda path: path.stem)
def test_each_shipped_dispute_has_its_answer_and_rule_in_the_first_twelve_lines(mq, path):
    answer, rule = ANSWERS[path.stem]
    assert answer in first_screen(mq("judge", path))
    question = parse_scenario(path.read_text("utf-8")).question
    for lang in LANGS:
        shown = first_screen(mq("judge", path, "--lang", lang))
        assert rule in shown
        assert question[lang].replace(" ", "") in shown.replace(" ", "")


def test_an_expected_refusal_is_the_answer_in_every_form(mq):
    page = ruling_page([verdict_of(TOO_LATE)], "en").decode().partition("<main")[2]
    for said in (flat(mq("judge", "-", *flags, input=TOO_LATE)) for flags in ([], ["--markdown"])):
        assert re.search(r"Now\?.*No: Red may not ask Blue for help.*help\.ask.*The expectation holds", said)
    assert re.search(
        r"Now\?.*No: Red may not ask Blue for help.*help\.ask.*The expectation holds", page, re.S
    )
    assert "不行：紅方不能請藍方當幫手" in first_screen(mq("judge", "-", "--lang", "zh-TW", input=TOO_LATE))


def test_a_long_question_leaves_room_for_the_answer_and_is_given_whole_below(mq):
    question = "We argued for a long while. " * 30 + "Can I still ask?"
    result = mq("judge", "-", input=TOO_LATE.replace("Now?", question))
    assert re.search(r"Can I still ask\? No: .* help\.ask", first_screen(result))
    assert question in flat(result)


def test_another_ruleset_appears_only_where_it_differs_and_in_words(mq):
    result = mq("judge", "-", "--rules", "weber,plain,rulebook", input=sketch("red: fight [1 vs 6]"))
    assert "By the published rulebook, Red must now flee." in first_screen(result)
    assert "plain" not in result.stdout.partition("rulebook is partial")[0]


def test_lines_that_tell_nothing_are_left_to_the_log(mq):
    script = ("red: ask blue", "blue: decline", "red: flee west [1]")
    bad = 'bad = [{ do = "hurt", n = 9 }, { do = "hurt" }]'
    said = flat(mq("judge", "-", "--log", "g.jsonl", input=sketch(*script, troll=bad, top='seed = "1"')))
    assert "Red dies" in said
    for idle in ("choice is settled", "the effect cannot apply"):
        assert idle not in said
        assert idle not in flat(mq("replay", "g.jsonl", "--from", 0))
        assert idle in flat(mq("log", "g.jsonl"))


# Open chance


@pytest.mark.parametrize(
    ("troll", "won", "lost"),
    [
        (
            4,
            "5 times in 12 (41.7%), if Red's die beats Troll's die",
            "Troll's die matches or beats Red's die",
        ),
        (
            6,
            "(16.7%), if Red's die beats Troll's die by 3 or more",
            "Red's die fails to beat Troll's die by 3",
        ),
        (3, "(58.3%), if Red's die matches or beats Troll's die", "Troll's die beats Red's die Red"),
        (
            1,
            "(83.3%), if Troll's die fails to beat Red's die by 3",
            "Troll's die beats Red's die by 3 or more",
        ),
    ],
)
def test_each_outcome_has_its_chance_and_what_brings_it(mq, troll, won, lost):
    said = flat(mq("judge", "-", input=dispute("red: fight", troll=f"level = {troll}")))
    assert f"{won} Red: level 5" in said
    assert f", if {lost}" in said
    assert "one way to the likeliest outcome" in said


def test_the_chances_of_death_and_escape_are_in_the_answer(mq):
    text = dispute("red: fight", "red: flee west", red="level = 4\nhealth = 2")
    said = first_screen(mq("judge", "-", input=text))
    assert "Red dies 7 times in 18" in said
    assert "Red escapes 7 times in 36" in said
    assert "Red wins the round 5 times in 12" in said


@pytest.mark.parametrize(
    "text",
    [dispute("red: fight"), roaming("red: go north", top='pack = "core"')],
    ids=["a reward", "a room and a monster"],
)
def test_no_card_that_chance_drew_is_named(mq, text):
    (verdict,) = judge_under(parse_scenario(text), ["weber"])
    assert verdict.is_open
    ours = [thing for thing in load_pack().definition.values() if thing.id not in ("entrance", "troll")]
    for lang in LANGS:
        said = mq("judge", "-", "--markdown", "--lang", lang, input=text).stdout
        working = said.rpartition("###")[0]  # The rules' own words come last.
        assert [thing.id for thing in ours if title(thing, lang) in working] == []


def test_with_one_outcome_it_is_an_ordinary_ruling(mq):
    said = flat(mq("judge", "-", input=dispute("red: fight", red="level = 9", troll="level = 3")))
    assert "Red wins the round, however the dice fall." in said
    assert "Outcome under weber" in said
    assert "hand gains a treasure" in said
    assert "%" not in said


def test_what_is_so_however_a_die_falls_cites_its_own_rule_and_not_the_dies(mq):
    Path("allowance.toml").write_text(
        'players.red = {}\nplayers.blue = { gold = 0 }\nplay.script = "red: end\\nexpect blue.gold == 100"\n'
        'house.allowance.triggers = [{ on = "turn-start", effects = [{ do = "gold", n = 100 }] }]'
    )
    answer, rule, *_ = filter(None, mq("judge", "allowance.toml").stdout.splitlines()[1:])
    assert answer == "Blue's gold is 100. That is so however chance falls."
    assert rule.startswith("cards.trigger")


def test_no_ruling_says_why_and_what_to_write_on_the_first_screen(mq):
    shown = first_screen(mq("judge", "-", input=roaming("red: end [green]"), status=1))
    assert "There is no ruling" in shown
    assert "green would go to its base" in shown
    assert "[options] roam.refill = false" in shown


def test_a_die_that_the_form_leaves_out_is_not_taken_from_the_next_roller():
    players = (FormPlayer("red", "fighter", level=3), FormPlayer("blue", "helper", dice=(6,)))
    form = Form(players, (FormMonster(TypedCard("monster", numbers={"level": 6}), dice=(2,)),))
    _, text, ((_, weber), _, (_, rulebook)) = judge_form(form, verdict_of(sketch()).state, "en")
    assert "roll [_ 6 vs 2]" in text
    assert "win the round, however the dice fall" in Answer(VerdictWords(weber)).text
    assert "win the round 1 time in 3" in Answer(VerdictWords(rulebook)).text
