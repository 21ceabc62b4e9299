"""On a `--real` log the page is the scorekeeper."""

import pytest

import mqcore
from tests.live.tables import fight, serving


@pytest.fixture
def log(tmp_path):
    mqcore.Game.new(players=2, pack="core", real=True).save(path := tmp_path / "box.jsonl")
    return path


def test_any_link_but_an_onlookers_records_what_anyone_did(log):
    with serving(log) as served:
        assert served.act("watch", "set red.level = 3").status_code == 403
        assert served.act("blue", "set red.level = 3").status_code == 200
        assert served.act("red", "end", seq=0).status_code == 409
        assert served.act("red", "search").status_code == 422
        assert served.act("blue", "red: end").status_code == 200
        assert served.act("host", "drop ?ability").status_code == 200
        assert served.act("red", "go east").status_code == 422
        assert served.post("host", "/api/seat", seat="red", bot=True).status_code == 400
        assert [served.post(role, "/api/undo").status_code for role in ("watch", "host", "blue")] == [
            403,
            200,
            200,
        ]
        assert served.act("red", "go east").status_code == 400
    assert (mqcore.get(log, "red.level"), mqcore.get(log, "red.cards")) == (3, 7)


def test_a_refusal_gives_its_rule_by_the_cards_of_whoever_acted_not_of_who_recorded_it(tmp_path):
    mqcore.Game.new(players=2, pack="deep", real=True).save(log := tmp_path / "box.jsonl")
    with serving(log) as served:
        assert served.act("blue", "set red.table = loyalty-card").status_code == 200
        entry = {"line": "red: buy-level", "seq": served.table("blue")["seq"], "answers": []}
        objection = served.post("blue", "/page/score", **entry).json()["objection"]
        assert objection["byCards"].startswith("Because of Loyalty Card: ")


def test_a_seeded_game_has_no_scorekeeper(tmp_path):
    with serving(fight(tmp_path)) as served:
        entry = {"line": "set red.level = 10", "seq": served.table("red")["seq"], "answers": []}
        assert served.post("red", "/page/score", **entry).status_code == 403


def test_a_turn_is_recorded_by_touch_with_a_monster_that_the_pack_lacks(phone, log):
    with serving(log) as served:
        host = phone(served.link("host"))

        def answer(question, text, typed=False):
            host.page.wait_for_selector(f"#question:has-text('{question}')")
            if typed:
                host.page.fill("input[name=answer]", text)
            host.tap("#drawer .search button" if typed else f'[data-answer="{text}"]')

        host.tap('.exit[data-action="red: go east"] .glow')
        host.page.fill("input[name=answer]", "pawn")
        answer("Which room", "pawnshop")
        for side, link in (("north", "wall"), ("east", "wall"), ("south", "door")):
            answer(side, link)
        answer("Which monster", "Xylophone Yeti", typed=True)
        for question, text in (("What level", "3"), ("Levels", ""), ("Treasures", "2")):
            answer(question, text, typed=True)
        for question, text in (("Speed", "normal"), ("Bad Stuff", "other"), ("base", "blue")):
            answer(question, text)
        host.tap('[data-action="red: roll"]')
        answer("Red rolls", "1")
        host.tap("[data-do=back]")
        answer("Red rolls", "6")
        assert host.accessibility_faults() == []
        answer("Yeti rolls", "2")
        host.tap('[data-action="red: resolve"]')
        host.page.wait_for_selector('[data-action="red: end"]')
        assert (mqcore.get(log, "red.level"), mqcore.get(log, "pawnshop.south")) == (2, "door")

        host.tap("[data-form=name]")
        host.page.select_option("select[name=verb]", "equip")
        host.page.fill("input[name=answer]", "squeaky")
        host.tap('[data-answer="Squeaky Shoes"]')
        host.tap("#drawer .primary")
        host.page.wait_for_selector("#sentences:has-text('Squeaky')")
        host.tap("[data-form=correct]")
        host.page.select_option("select[name=field]", "gold")
        host.page.fill("input[name=value]", "50")
        host.tap("#drawer .primary")
        host.page.wait_for_selector("#figures .gold b:text-is('50')")
    assert mqcore.get(log, "red.table") == ("squeaky-shoes",)
    assert mqcore.verify(log).departure is None
