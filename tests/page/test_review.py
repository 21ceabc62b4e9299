"""`view --review` shows what `mq review` says."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import Page

from tests.page.games import data_in, run, scenario_log, seq_of, write_page
from tests.page.touching import axe_faults, in_sight, middle, settle

BLUNDER = """
seed = "scenario"
rules = "plain"
players.red = { level = 8, hand = ["demotion"], table = ["mail"] }
players.blue = { level = 5 }
items.mail = { slot = "body", bonus = 12 }
abilities.demotion = { kind = "curse", effects = [{ do = "levels", n = -6 }, { do = "lose", what = "item" }] }
play.script = '''
red: end
blue: end
red: play demotion on red
red: end
'''
"""

TWO = """
seed = "7"
rules = "plain"
rooms.crypt.at = [1, 0]
players.red = { at = "crypt", level = 10, table = ["mail"] }
players.blue = { level = 5, hand = ["demotion"] }
items.mail = { slot = "body", bonus = 18 }
abilities.demotion = { kind = "curse", effects = [{ do = "levels", n = -1 }] }
play.script = '''
red: end
blue: play demotion
'''
"""


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    return scenario_log(tmp_path_factory.mktemp("review"), "blunder", BLUNDER)


@pytest.fixture(scope="module")
def page(log):
    return write_page(log, "reviewed.html", "--review")


def test_mistakes_are_marked_explained_and_listed_over_the_chances(phone, log, page):
    said = json.loads(run("review", log, "--json"))
    worst = said["mistakes"][0]
    assert worst["played"] == "red: play demotion"
    tab = phone(page)
    tab.touchscreen.tap(*middle(tab.locator(f'.mistake-sign[data-seq="{worst["seq"]}"]')))
    settle(tab)
    assert seq_of(tab) == worst["seq"]
    played, better = (f"{worst[key]:.1%}" for key in ("played_chance", "better_chance"))
    assert f"about {played} to win the game, against {better}" in tab.inner_text(".current .mistake")
    assert f"Red's chance of winning the game\t~{played}\t~{better}" in tab.inner_text("#note")
    assert in_sight(tab.locator("#note"))

    bottom, top = (float(each.get_attribute("y")) for each in tab.locator("#chart .axis").all()[::2])
    points = tab.get_attribute("#chart > .levels.red", "d")[1:].split("L")
    drawn = [(bottom - float(point.split()[1])) / (bottom - top) for point in points]
    assert drawn == pytest.approx([each["red"] for each in said["chances"]], abs=0.01)

    tab.tap("[aria-label=Review]")
    assert tab.locator("#review li").count() == len(said["mistakes"])
    assert axe_faults(tab, "#review") == []
    tab.locator("#review li button").last.tap()
    assert seq_of(tab) == said["mistakes"][-1]["seq"]


@pytest.fixture(scope="module")
def two_mistakes(tmp_path_factory):
    return write_page(scenario_log(tmp_path_factory.mktemp("review"), "two", TWO), "two.html", "--review")


@pytest.mark.parametrize("back", [Page.go_back, lambda tab: tab.tap("text=Back to the list")])
def test_the_mistakes_are_gone_through_by_touch_and_back_returns_to_the_list(phone, two_mistakes, back):
    first, second = (note["seq"] for note in data_in(two_mistakes)["review"]["mistakes"])
    tab = phone(two_mistakes, size=(360, 640))
    tab.tap("[aria-label=Review]")
    tab.locator("#review li button").first.tap()
    assert (seq_of(tab), tab.inner_text("#note .better")) == (first, "Better Red goes west.")
    assert in_sight(tab.locator("#note"))
    way, footer = (tab.locator(part).bounding_box() for part in (".better-way", "#replay > footer"))
    assert 0 < way["y"] < way["y"] + way["height"] < footer["y"]
    assert axe_faults(tab, "#note") == []

    tab.tap("text=Next mistake")
    assert (seq_of(tab), tab.inner_text("#note h2")) == (second, "Mistake 2 of 2")
    assert in_sight(tab.locator("#note"))
    assert tab.is_disabled("text=Next mistake")
    marks = "(all) => all.map(({ dataset }) => dataset.who ?? dataset.card)"
    assert tab.eval_on_selector_all(".better-mark, .better-way", marks) == ["red", "demotion"]

    back(tab)
    tab.wait_for_selector("#review[open]")
    assert tab.url.startswith(two_mistakes.as_uri())
    tab.wait_for_selector("#note", state="hidden")
    assert tab.locator(".better-mark").count() == 0


def test_a_link_to_a_mistake_shows_its_note_and_leads_to_the_list(phone, two_mistakes):
    tab = phone(two_mistakes, f"#{data_in(two_mistakes)['review']['mistakes'][0]['seq']}")
    assert in_sight(tab.locator("#note"))
    tab.tap("text=Back to the list")
    assert tab.locator("#review[open] li").count() == 2


def test_a_preview_lists_the_mistakes(preview, page):
    listed = preview(page).inner_text(".told >> nth=0")
    assert "Red plays Demotion. A mistake in turn 3" in listed
    assert "Red's level\t~2\t~8" in listed


def test_a_seats_page_has_the_review_as_that_seat_and_standard_input_serves(mq):
    mq("new", "game.jsonl", "--players", 2, "--seed", 1)
    mq("auto", "game.jsonl", "--turns", 1)
    mq("view", "-", "-o", "blue.html", "--review", "--as", "blue", input=Path("game.jsonl").read_bytes())
    drawn = [{"seq": seq, **chances} for seq, chances in data_in(Path("blue.html"))["review"]["chances"]]
    seen, whole = (
        json.loads(mq("review", "game.jsonl", "--json", *flags).stdout) for flags in (("--as", "blue"), ())
    )
    assert drawn == seen["chances"] != whole["chances"]


@pytest.mark.parametrize(
    ("viewer", "told"),
    [
        ("public", "No choices were judged. Not judged: Red and Blue, whose cards this view hides."),
        ("red", "Not judged: Blue, whose cards this view hides."),
    ],
)
def test_the_page_says_whose_choices_were_not_judged(mq, phone, preview, viewer, told):
    mq("new", "game.jsonl", "--players", 2, "--seed", 1)
    mq("do", "game.jsonl", "red: end")
    page = write_page(Path("game.jsonl").resolve(), "game.html", "--review", "--as", viewer)
    (tab := phone(page)).tap("[aria-label=Review]")
    for shown in (tab.inner_text("#review"), preview(page).inner_text(".still")):
        assert told in shown
        assert "No choice was" not in shown
