"""Getting about: the address, keys, buttons, scrolling, and a phone."""

import pytest

from mqcore.model import events as ev
from mqcore.storage.log.reader import Log
from tests.page.games import events_of, go, seq_of

START = 200


def around(seqs):
    return max(seq for seq in seqs if seq < START), min(seq for seq in seqs if seq > START)


def stops(game):
    """Where each kind of step leads from START, back and on."""
    return {
        "event": (START - 1, START + 1),
        "action": around([head.seq + head.size - 1 for head in events_of(game, ev.Head)]),
        "turn": around([event.seq for event in events_of(game, ev.TurnStarted)]),
        "fight": around([event.seq for event in events_of(game, ev.FightStarted)]),
        "end": (0, Log(game).state().seq),
    }


def after(tab, *deeds):
    reached = []
    for deed in deeds:
        go(tab, START)
        deed()
        reached.append(seq_of(tab))
    return tuple(reached)


def test_the_address_opens_an_event_and_follows_the_steps(visit, game, game_page):
    tab = visit(game_page, "#42")
    assert seq_of(tab) == 42
    tab.keyboard.press("ArrowRight")
    tab.wait_for_url("**/game.html#43")
    assert seq_of(visit(game_page, "#99999999999999999999")) == Log(game).state().seq
    assert seq_of(visit(game_page, "#nonsense")) == 0


def test_keys_step_by_event_action_turn_and_fight(visit, game, game_page):
    tab = visit(game_page)
    keys = {
        "event": ("ArrowLeft", "ArrowRight"),
        "action": ("Shift+ArrowLeft", "Shift+ArrowRight"),
        "turn": ("PageUp", "]"),
        "fight": ("Shift+F", "f"),
        "end": ("Home", "End"),
    }
    pressed = {
        kind: after(tab, *(lambda key=key: tab.keyboard.press(key) for key in pair))
        for kind, pair in keys.items()
    }
    assert pressed == stops(game)
    tab.keyboard.press("ArrowRight")
    assert seq_of(tab) == pressed["end"][1]
    tab.keyboard.press("Shift+D")
    assert seq_of(tab) == events_of(game, ev.MunchkinDied)[-1].seq


def test_buttons_the_counter_and_the_timeline_move_the_page(visit, game, game_page):
    tab, expected = visit(game_page), stops(game)
    for kind in ("event", "action", "turn"):
        buttons = (tab.locator(f'[aria-label="{way} {kind}"]') for way in ("Previous", "Next"))
        assert after(tab, *(button.click for button in buttons)) == expected[kind]

    tab.fill("#seq", "１,000")
    tab.keyboard.press("Enter")
    assert seq_of(tab) == 1000
    tab.click("#scrubber")
    assert abs(seq_of(tab) - expected["end"][1] / 2) < 4


def test_play_goes_on_by_itself_and_stops_at_the_end(visit, game, game_page):
    last = Log(game).state().seq
    tab = visit(game_page, f"#{last - 1}")
    tab.keyboard.press(" ")
    tab.wait_for_selector(f'.current [data-line="{last}"]')
    assert tab.get_attribute("#autoplay", "aria-pressed") == "false"


def test_a_room_opens_by_keyboard_and_keys_rest_while_it_is_open(visit, game_page):
    tab = visit(game_page, "#5")
    for _ in range(3):
        tab.keyboard.press("Tab")
    tab.keyboard.press("Enter")
    assert tab.inner_text("#card h2") == "Entrance"
    tab.keyboard.press("ArrowRight")
    tab.keyboard.press("Escape")
    assert (tab.is_hidden("#card"), seq_of(tab)) == (True, 5)


def test_the_story_scrolls_without_a_gap_and_holds_few_lines(visit, game_page):
    lines = visit(game_page, "#500").evaluate(
        """async () => {
          const pane = document.querySelector("#story");
          for (let scrolls = 0; scrolls < 14; scrolls++) {
            pane.scrollTop = 0;
            await new Promise((done) => pane.addEventListener("scroll", done, { once: true }));
          }
          return [...pane.querySelectorAll(".seq")].map((each) => Number(each.textContent));
        }"""
    )
    assert lines == list(range(lines[0], lines[0] + len(lines)))
    assert lines[-1] < 500
    assert len(lines) <= 120


def test_a_phone_shows_it_all_without_scrolling_sideways(visit, game, game_page):
    tab = visit(game_page, size=(320, 640))
    tab.keyboard.press("r")
    for seq in (0, events_of(game, ev.RoundResolved)[-1].seq):
        go(tab, seq)
        assert tab.evaluate("document.documentElement.scrollWidth") == 320
        for selector in (
            "#viewport",
            "#story",
            ".sheet.green",
            "#timeline",
            "[data-do=previousTurn]",
            "#seq",
        ):
            box = tab.locator(selector).bounding_box()
            assert 0 <= box["x"] < box["x"] + box["width"] <= 320, selector
    button = tab.locator("[data-do=nextEvent]").bounding_box()
    assert button["y"] + button["height"] <= 640
    assert min(button["width"], button["height"]) >= 24


def test_the_theme_follows_the_system_until_its_button_is_pressed_and_then_is_remembered(visit, game_page):
    tab = visit(game_page)

    def brightness():
        return int(tab.evaluate("getComputedStyle(document.body).backgroundColor")[4:].partition(",")[0])

    assert brightness() > 200
    tab.emulate_media(color_scheme="dark")
    assert brightness() < 50
    tab.click("[data-do=theme]")
    tab.reload()
    assert brightness() > 200
    tab.evaluate("localStorage.clear()")
    tab.emulate_media(color_scheme="light")


def test_a_map_that_does_not_fit_can_be_dragged_and_shown_whole(visit, game_page):
    tab = visit(game_page, "#1500")
    entrance = tab.locator('.room[data-card="entrance"] .outline')
    for _ in range(3):
        tab.keyboard.press("+")
    assert tab.is_visible("#overview")

    before = entrance.bounding_box()
    tab.mouse.move(640, 280)
    tab.mouse.down()
    tab.mouse.move(600, 280)
    tab.mouse.up()
    assert entrance.bounding_box()["x"] == pytest.approx(before["x"] - 40, abs=1)
    assert tab.is_hidden("#card")

    tab.keyboard.press("0")
    assert entrance.bounding_box()["width"] < before["width"] / 2
    assert tab.is_hidden("#overview")


def test_the_number_box_stops_the_play_and_gives_the_keys_back(visit, seven):
    tab = visit(seven, "#100")
    tab.click("#autoplay")
    tab.click("#seq")
    assert tab.get_attribute("#autoplay", "aria-pressed") == "false"
    tab.keyboard.type("42")
    tab.keyboard.press("Enter")
    tab.keyboard.press("ArrowRight")
    assert seq_of(tab) == 43
    tab.click("#seq")
    tab.keyboard.type("900")
    tab.keyboard.press("Escape")
    tab.keyboard.press("ArrowRight")
    assert seq_of(tab) == 44


def test_space_plays_after_a_click_and_presses_a_button_that_tab_reached(visit, seven):
    tab = visit(seven, "#100")
    tab.click("[data-do=nextTurn]")
    tab.keyboard.press(" ")
    assert tab.get_attribute("#autoplay", "aria-pressed") == "true"
    tab.keyboard.press("Tab")
    tab.keyboard.press(" ")
    assert tab.inner_text("#sentence").startswith("Green must fight")
