"""What was taken back, what was corrected, and what nobody knows."""

import pytest

import mqcore
from mqcore.model import events as ev
from mqcore.rules.engine.amendments import define
from mqcore.storage.log.reader import Log
from mqcore.storage.packs.merge import merge
from mqweb.disputes import action_ruling
from mqweb.static_html.markup import rendered
from tests.page.games import events_of, go, seq_of, write_page
from tests.page.test_showing import check_against_get
from tests.page.touching import middle
from tests.rules.test_unknown import EXPLORE, record


@pytest.fixture(scope="module")
def amended(tmp_path_factory):
    """At a real table, a fight is won and taken back, and then Red's axe turns out to be better."""
    game = record("equip axe")
    before = game.state.seq
    game.do(EXPLORE, "fight [6 vs 1]")
    game.undo(to=before)
    axe = {"name": "Great Axe", "slot": "hand", "bonus": 5}
    game.record(define(game.state, merge(game.state.pack, {"items": {"axe": axe}})))
    game.save(log := tmp_path_factory.mktemp("amended") / "game.jsonl")
    return log


@pytest.fixture(scope="module")
def page(amended):
    return write_page(amended, "game.html")


def taken_back(log):
    (undone,) = events_of(log, ev.Undone)
    return list(range(undone.to + 1, undone.seq))


def test_what_was_taken_back_is_struck_out_and_leads_to_its_undo(visit, amended, page):
    seqs = taken_back(amended)
    tab = visit(page, f"#{seqs[len(seqs) // 2]}", size=(1280, 1200))
    assert [int(seq) for seq in tab.locator(".undone .seq").all_inner_texts()] == seqs
    assert tab.is_visible("#taken-back")
    tab.click(".details a")
    tab.wait_for_selector("#taken-back", state="hidden")
    assert seq_of(tab) == seqs[-1] + 1
    assert (tab.locator("#map .room").count(), tab.locator("#map .path").count()) == (1, 0)
    go(tab, 0)
    assert tab.inner_text("#result p") == "1 turn"
    tab.mouse.click(*middle(tab.locator("#chart .undo-sign")))
    assert seq_of(tab) == seqs[-1] + 1


def test_a_preview_strikes_out_the_same_lines(preview, amended, page):
    struck = [bool(line.locator("s").count()) for line in preview(page).locator(".told li").all()]
    assert [seq for seq, is_struck in enumerate(struck) if is_struck] == taken_back(amended)


def test_unknown_cards_and_corrected_ones_are_shown_as_they_were_at_the_time(visit, amended, page):
    tab, last = visit(page), Log(amended).state().seq
    for seq, name in ((last, "Great Axe"), (taken_back(amended)[-1], "Big Axe"), (last, "Great Axe")):
        check_against_get(tab, amended, Log(amended).state(seq))
        assert tab.inner_text('[data-path="red.table"]') == name
    assert tab.locator('.sheet.blue [aria-label="An unknown treasure"]').count() == 3


def test_a_corrected_room_is_drawn_as_it_was_at_the_time(visit, tmp_path):
    game = record("equip axe")
    game.record(define(game.state, merge(game.state.pack, {"rooms": {"entrance": {"name": "Porch"}}})))
    game.save(log := tmp_path / "game.jsonl")
    tab, (defined,) = visit(write_page(log, "game.html")), events_of(log, ev.Defined)
    for seq, name in ((defined.seq, "Porch"), (defined.seq - 1, "Entrance")):
        go(tab, seq)
        assert tab.text_content("#map .room-name") == name


def test_an_action_at_a_real_table_can_be_disputed(amended):
    for head in events_of(amended, ev.Acted):
        told = rendered(action_ruling(Log(amended), head.seq, "en")["ruling"])
        assert "As it was played, under plain" in told
        assert "weber" not in told
        assert "the default rules" not in told


def test_taking_back_a_turn_gives_the_story_its_heading_again(tmp_path):
    game = mqcore.Game.new(seed=1, rules="plain", settings=["turn.charity=20"])
    game.do("end")
    game.undo(reroll=True)
    game.save(log := tmp_path / "game.jsonl")
    assert write_page(log, "game.html").read_text("utf-8").count(">Turn 1: Red</h3>") == 2
