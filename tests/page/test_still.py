"""What can be read with no JavaScript: a replay as a phone previews it, and a ruling."""

import re
from pathlib import Path

import pytest

from mqcore.storage.log.reader import Log
from mqcore.text.names import name_of
from mqcore.text.narrator import sentence
from tests.page.games import run
from tests.page.test_safety import MARKED_UP, MARKUP
from tests.page.touching import axe_faults, in_sight

DISPUTE = Path(__file__).parents[2] / "scenarios/disputes/helper-rolls.toml"


LAYOUT = """(map) => {
  const toMap = (map.querySelector(".world") ?? map).getScreenCTM().inverse();
  return [...map.querySelectorAll("text, .ground, .creature")].map((part) => {
    const { a, e, f } = toMap.multiply(part.getScreenCTM());
    // Off the halves, which the least error would round either way.
    const spot = [100 * a, e, f].map((n) => Math.round(n + 0.123));
    return [part.getAttribute("class"), part.textContent.trim(), ...spot].join();
  }).sort();
}"""


def test_a_preview_shows_the_result_the_map_as_the_script_draws_it_and_the_whole_story(preview, phone, seven):
    tab = preview(seven)
    moments = list(Log(seven.with_name("seed-7.jsonl")).states())
    end = moments[-1][1]
    assert (
        tab.inner_text(".result") == "Red and Green win the game together!\nThey killed the Boss, 43 to 22."
    )
    assert tab.is_hidden("#replay")
    assert tab.locator(".still-map .room-name").all_text_contents() == [
        name_of(room.id, end, "en") for room in end.dungeon.rooms
    ]
    assert tab.locator(".still-map .creature").count() == len(end.monsters) == 7
    scripted = phone(seven, "#1443").eval_on_selector("#map", LAYOUT)
    assert tab.eval_on_selector(".still-map", LAYOUT) == scripted != []
    assert tab.locator(".level b").all_inner_texts() == ["10", "9", "10"]
    assert tab.locator(".sheet.blue .holding").last.inner_text() == "HandLaundry Pole"
    assert tab.locator(".told li").all_text_contents() == [sentence(*each) for each in moments]
    assert tab.locator(".still").bounding_box()["width"] == 390


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("connect-src 'none'", "script-src 'none'"),
        ("connect-src 'none'", "default-src 'none'"),
        ("(?s)<script.*</script>", ""),
    ],
    ids=["scripts blocked", "styles too", "scripts stripped"],
)
def test_the_result_is_on_the_first_screen_where_scripts_are_on_but_do_not_run(
    tabs, seven, tmp_path, old, new
):
    (page := tmp_path / "blocked.html").write_text(re.sub(old, new, seven.read_text("utf-8")), "utf-8")
    tab = tabs("phone")
    tab.set_viewport_size({"width": 390, "height": 720})
    tab.goto(page.as_uri())
    assert "They killed the Boss, 43 to 22." in tab.inner_text(".result")
    assert in_sight(tab.locator(".result"))
    assert tab.is_hidden("#replay")
    assert tab.locator(".told li").last.is_visible()


def test_a_ruling_has_its_title_question_and_each_rulesets_answer(preview, phone, tmp_path):
    run(
        "judge",
        DISPUTE,
        "--rules",
        "weber,rulebook",
        "--html",
        page := tmp_path / "ruling.html",
        "--lang",
        "en",
    )
    tab = preview(page)
    assert tab.inner_text("h1") == tab.title() == "Whether a helper rolls depends on the ruleset"
    assert tab.inner_text("blockquote") == "Does my helper roll a die too?"
    assert tab.locator("tbody td").all_inner_texts() == ["9", "5"]
    assert "help.dice" in tab.locator(".citation").first.inner_text()
    assert tab.locator("script").count() == 0
    assert axe_faults(phone(page)) == []


def test_markup_in_a_ruling_is_only_text(phone, tmp_path):
    (scenario := tmp_path / "markup.toml").write_text(MARKED_UP, encoding="utf-8")
    run("judge", scenario, "--html", page := tmp_path / "ruling.html")
    tab = phone(page, size=(360, 640))
    assert tab.text_content(".sheet.red .name") == MARKUP
    assert tab.evaluate("[document.images.length, document.scripts.length]") == [0, 0]
    assert tab.evaluate("document.documentElement.scrollWidth") == 360


def test_markup_in_a_text_that_stops_a_ruling_is_only_text(mq, phone, tmp_path):
    Path("markup.toml").write_text(MARKED_UP.replace("flavour = ", "text = "), encoding="utf-8")
    mq("judge", "markup.toml", "--html", "ruling.html", status=1)
    tab = phone(tmp_path / "ruling.html", size=(360, 640))
    assert MARKUP in tab.text_content(".citation")
    assert tab.evaluate("[document.images.length, document.scripts.length]") == [0, 0]
    assert tab.evaluate("document.documentElement.scrollWidth") == 360


def test_a_ruling_goes_to_a_new_file_or_standard_output(mq):
    assert "Outcome under weber" in mq("judge", DISPUTE, "--html", "a.html").stdout
    assert mq("judge", DISPUTE, "--html", "-").stdout_bytes == Path("a.html").read_bytes()
    assert "--force" in mq("judge", DISPUTE, "--html", "a.html", status=2).stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ((DISPUTE, "--html", "a.html"), "one scenario"),
        (("--html", "-", "--json"), "standard output"),
        (("--html", "a.html", "--log", "./a.html", "--force"), "same file"),
    ],
)
def test_a_ruling_that_has_no_place_is_refused(mq, words, cause):
    assert cause in mq("judge", DISPUTE, *words, status=2).stderr
    assert not Path("a.html").exists()


def test_a_ruling_never_overwrites_its_scenario(mq):
    Path("mine.toml").write_bytes(DISPUTE.read_bytes())
    mq("judge", "mine.toml", "--html", "mine.toml", "--force", status=2)
    assert Path("mine.toml").read_bytes() == DISPUTE.read_bytes()
