"""Disputes at a live table, by touch and over HTTP."""

from tests.live.tables import fight, serving
from tests.page.touching import axe_faults

FORM = {
    "players": [{"seat": "red", "role": "fighter"}, {"seat": "blue", "role": "near"}],
    "monsters": [{"card": {"level": 3}}],
}


def test_a_dispute_is_set_up_by_touch_and_its_file_gives_the_same_ruling(phone, tmp_path, mq):
    with serving(fight(tmp_path)) as served:
        ann = phone(served.link("red"))
        ann.tap("[data-do=menu]")
        ann.tap("[data-do=dispute-form]")
        form = ann.page.locator(".dispute form")
        form.get_by_label("Name (optional)").first.fill("<b>Ann</b>")
        form.get_by_label("Part in the fight").select_option("Helps, from the next room")
        form.locator("select:has(optgroup[label=monster])").select_option("Troll")
        form.get_by_role("button", name="Add a card or power").tap()
        form.get_by_label("Bonus").select_option("-2")
        for who, face in (("<b>Ann</b>", "1"), ("Blue", "5"), ("Troll", "2")):
            form.get_by_label(f"{who} rolls").select_option(face)
        ann.tap(".dispute .primary")
        ann.page.wait_for_selector(".dispute .ruling")
        answer, other = ann.page.locator(".ruling .upshot").all_inner_texts()
        assert answer.startswith("<b>Ann</b> and Blue win the round, 6 to 4.")
        assert other.startswith("By the published rulebook, <b>Ann</b> and Blue lose the round, 1 to 4.")
        for part in (".upshot", ".citation"):
            box = ann.page.locator(f".ruling {part}").first.bounding_box()
            assert box["y"] >= 0
            assert box["y"] + box["height"] <= ann.page.viewport_size["height"]
        assert axe_faults(ann.page, "dialog[open]") == []

        with ann.page.expect_download() as download:
            ann.tap(".dispute a[download]")
        assert "win the round, 6 to 4." in mq("judge", download.value.path()).stdout
        form.get_by_label("Bonus").select_option("0")
        assert not ann.sees(".dispute .ruling")


def test_a_line_of_the_story_is_disputed(phone, tmp_path):
    with serving(fight(tmp_path, "twig")) as served:
        seq = served.table("blue")["seq"] + 1
        served.act("red", "red: roll")
        watcher = phone(served.link("watch"))
        watcher.tap("[data-tab=story]")
        watcher.tap(f'[data-line="{seq}"]')
        watcher.tap("[data-do=dispute]")
        assert watcher.text(".dispute .upshot").startswith("Red rolls")
        assert "The other rulesets agree." in watcher.text(".dispute .ruling")


def test_the_routes_need_a_token_and_refuse_what_is_past_a_limit(tmp_path):
    with serving(fight(tmp_path)) as served:
        assert served.http.post("/page/dispute/form", json=FORM).status_code == 401
        assert served.post("watch", "/page/dispute/form", **FORM).status_code == 200
        assert served.post("watch", "/page/dispute/form", **FORM, pack="mine.toml").status_code == 400
        assert served.post("watch", "/page/dispute/form", **FORM, question="?" * 40_000).status_code == 413
        assert served.post("watch", "/page/dispute/action", seq=999).status_code == 400


def test_the_form_knows_nothing_of_a_card_that_another_seat_holds(tmp_path):
    replies = []
    for held in ("rage", "twig"):
        with serving(fight(tmp_path, held)) as served:
            play = {"seat": "blue", "card": "rage", "target": 0}
            named = served.post("red", "/page/dispute/form", **FORM, plays=[play])
            replies.append((served.get("red", "/page/dispute/offer").text, named.status_code, named.text))
    assert replies[0] == replies[1]
    assert "sandwich" in replies[0][0]
