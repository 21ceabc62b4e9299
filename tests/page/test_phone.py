"""The replay on a phone, by touch."""

import pytest

from mqcore.model import events as ev
from tests.page.games import events_of, go, run, scenario_log, seq_of, write_page
from tests.page.touching import axe_faults, in_sight, middle, settle, swipe

LONG_NAMES = """
title = "Long names"
[players.red]
name = "Bartholomew Featherstonehaugh III"
hand = ["hex"]
[players.blue]
name = "Wolfeschlegelsteinhausenbergerdorff"
[abilities.hex]
name = "The Exceedingly Long-Winded Curse of the Seven Bureaucrats"
kind = "curse"
effects = [{ do = "hurt", n = 1 }]
[play]
script = "red: play hex on blue"
"""


def test_the_first_screen_tells_the_result_and_leads_to_the_end(phone, seven):
    tab = phone(seven)
    assert tab.inner_text("#result b") == "Red and Green win the game together!"
    assert tab.inner_text("#result .how") == "They killed the Boss, 43 to 22."
    assert tab.locator("#result").bounding_box()["y"] < 12
    assert tab.inner_text("#result p") == "25 turns, 32 fights (22 won)"
    assert in_sight(tab.locator("#result"))
    tab.tap("#result button")
    assert (seq_of(tab), tab.is_hidden("#result")) == (1443, True)


def test_buttons_reach_the_ends_fights_and_deaths_and_are_a_finger_wide(phone, game, game_page):
    tab = phone(game_page, size=(360, 640))
    fights, deaths = events_of(game, ev.FightStarted), events_of(game, ev.MunchkinDied)
    for name, event in (
        ("Next fight", fights[0]),
        ("Next death", deaths[0]),
        ("End", events_of(game, ev.GameEnded)[0]),
        ("Previous fight", fights[-1]),
        ("Previous death", deaths[-1]),
    ):
        tab.tap(f'nav [aria-label="{name}"]')
        assert seq_of(tab) == event.seq
    assert tab.is_disabled("[data-do=nextDeath]")
    sizes = tab.eval_on_selector_all(
        "nav button, #seq, .tool, #paging button",
        "all => all.flatMap((e) => [e.offsetWidth, e.offsetHeight])",
    )
    assert min(sizes) >= 44


def test_a_tap_near_a_skull_lands_on_the_death_and_a_drag_goes_where_it_ends(phone, game, game_page):
    tab = phone(game_page)
    x, y = middle(tab.locator("#chart .death-sign").first)
    tab.touchscreen.tap(x + 4, y + 6)
    settle(tab)
    assert seq_of(tab) == events_of(game, ev.MunchkinDied)[0].seq
    swipe(tab, ((x, y), middle(tab.locator("#timeline"))))
    assert seq_of(tab) == pytest.approx(events_of(game, ev.GameEnded)[0].seq / 2, abs=1)


def test_swiping_up_over_the_map_and_then_the_story_reaches_the_sheets(phone, seven):
    tab = phone(seven, "#1073")
    assert tab.is_visible("#overview")
    for part in ("#viewport", "#story"):
        x, y = middle(tab.locator(part))
        swipe(tab, ((x, y + 60), (x, y - 240)))
    assert in_sight(tab.locator(".sheet.red h2"))


def test_the_story_turns_by_its_buttons(phone, seven):
    tab = phone(seven, "#1073")
    for _ in range(2):
        tab.tap("[data-do=later]")
    assert not in_sight(tab.locator(".current .line"))
    assert any(in_sight(tab.locator(f'[data-line="{seq}"]')) for seq in (1080, 1082, 1084))


def test_two_fingers_zoom_the_map_and_one_moves_it_sideways(phone, seven):
    tab = phone(seven, "#1073")
    room = tab.locator('.room[data-card="entrance"] .outline')
    before = room.bounding_box()
    swipe(tab, ((170, 300), (140, 300)), ((230, 300), (260, 300)))
    zoomed = room.bounding_box()
    assert zoomed["width"] == pytest.approx(2 * before["width"], rel=0.15)
    swipe(tab, ((250, 300), (150, 300)))
    assert room.bounding_box()["x"] == pytest.approx(zoomed["x"] - 100, abs=2)


def test_a_tapped_line_stays_under_the_finger_as_a_fight_comes_and_goes(phone, seven):
    tab = phone(seven, "#1420")
    tab.evaluate("scrollTo(0, 400)")
    for seq in (1422, 1421):
        line = tab.locator(f'[data-line="{seq}"]')
        x, y = middle(line)
        tab.touchscreen.tap(x, y)
        settle(tab)
        assert (seq_of(tab), tab.is_visible("#fight")) == (seq, seq == 1422)
        assert middle(line)[1] == pytest.approx(y, abs=2)
        assert in_sight(line)


def test_the_small_plan_shows_each_munchkin_and_never_covers_the_room_in_play(phone, seven):
    tab = phone(seven, "#1073")
    spots = [middle(each) for each in tab.locator("#plan circle").all()]
    assert len({(round(x / 5), round(y / 5)) for x, y in spots}) == 3
    covered = tab.evaluate(
        """() => {
          const covered = [], sides = new Set(), scrubber = document.querySelector("#scrubber");
          for (let seq = 600; seq <= 1443; seq += 11) {
            scrubber.value = seq;
            scrubber.dispatchEvent(new Event("input"));
            const [plan, room] = ["#overview", "#battle rect"].map((each) =>
              document.querySelector(each)?.getBoundingClientRect());
            if (!room || !plan.width) continue;
            sides.add(plan.left);
            if (plan.left < room.right && room.left < plan.right && room.top < plan.bottom) covered.push(seq);
          }
          return [covered, sides.size];
        }"""
    )
    assert covered == [[], 2]


def test_on_its_side_a_phone_shows_the_map_and_the_buttons_together(phone, seven):
    tab = phone(seven, "#1073", size=(844, 390))
    assert all(in_sight(tab.locator(part)) for part in ("#viewport", "#autoplay", "#seq", "#sentence"))
    assert tab.locator("#viewport").bounding_box()["height"] > 260
    swipe(tab, ((680, 190), (680, 20)))
    assert in_sight(tab.locator(".sheet.red h2"))


@pytest.mark.parametrize("size", [(390, 720), (1280, 800)])
def test_long_names_do_not_cut_the_caption(phone, tmp_path, size):
    log = scenario_log(tmp_path, "long", LONG_NAMES)
    tab = phone(write_page(log, "long.html"), f"#{events_of(log, ev.CardPlayed)[0].seq}", size)
    for part in (tab.locator("#action"), tab.locator("#sentence")):
        assert "Seven Bureaucrats" in part.inner_text()
        assert part.evaluate("(e) => e.scrollHeight <= e.clientHeight + 2 && e.scrollWidth <= e.clientWidth")
        assert in_sight(part)


def test_lost_fights_and_a_branch_have_signs_of_their_own(visit, seven):
    log = seven.with_name("seed-7.jsonl")
    run("branch", log, "--at", 1072, "-o", branch := log.with_name("branch.jsonl"))
    tab = visit(write_page(branch, "branch.html"))
    tab.wait_for_selector(".branch-sign", state="attached")
    signs = tab.eval_on_selector_all(
        ".fight-sign", "all => all.map(({ dataset }) => [dataset.seq, dataset.art])"
    )
    fights = zip(events_of(branch, ev.FightStarted), events_of(branch, ev.FightEnded), strict=True)
    lost = [start.seq for start, end in fights if end.outcome == "no_munchkin"]
    assert [int(seq) for seq, art in signs if art == "flag"] == lost != []
    tab.mouse.click(*middle(tab.locator(".branch-sign")))
    assert seq_of(tab) == events_of(branch, ev.Branched)[0].seq


@pytest.mark.parametrize(
    ("device", "size", "theme"), [("phone", (390, 3000), "light"), ("visit", (1280, 800), "dark")]
)
def test_axe_finds_no_fault(request, seven, device, size, theme):
    """The phone is tall, or a name that is scrolled half under the buttons would count as too small."""
    tab = request.getfixturevalue(device)(seven, "#1439", size)
    tab.evaluate("(theme) => { document.documentElement.dataset.theme = theme; }", theme)
    go(tab, 1440)
    tab.keyboard.press("r")
    assert axe_faults(tab) == []


def test_the_header_names_what_the_game_changes_in_its_ruleset(mq, phone, preview, tmp_path):
    mq("new", "game.jsonl", "--seed", 1, "--pack", "deep", "--set", "flee.roll=4")
    page = write_page(tmp_path / "game.jsonl", "game.html")
    tab = phone(page)
    told = tab.inner_text("#ruleset")
    assert all(change in told for change in ("weber (with ", "flee.roll=4", "power.roll=", "Sympathy Vote"))
    assert tab.eval_on_selector("#about", "(line) => line.scrollHeight <= line.clientHeight")
    assert told in preview(page).inner_text(".still")
