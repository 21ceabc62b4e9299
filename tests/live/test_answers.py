"""Twins, attached cards and the rarer questions, at the live table."""

import pytest

import mqcore
from mqcore.model import actions as act
from tests.live.tables import saved, serving
from tests.live.test_secrecy import readings
from tests.wide import TWO_GOONS


def after(folder, *script, text=TWO_GOONS, name="game.jsonl"):
    lines = "\n".join(script)
    return saved(folder, f'{text}play.script = """\n{lines}\n"""', name)


@pytest.mark.parametrize(
    ("script", "seat", "labels"),
    [
        (["red: play pickaxe"], "red", ["北", "東", "南"]),
        (["red: play raid on blue"], "red", ["先知", "手牌"]),
        (["red: flee west [2]", "red: choose none"], "blue", ["硬幣", "「推一把」", "都不要"]),
    ],
)
def test_answers_are_labelled_in_the_pages_language(tmp_path, script, seat, labels):
    with serving(after(tmp_path, *script)) as served:
        table = next(served.stream(seat, path="/page/updates?lang=zh-TW"))[2]["table"]
        assert [offer["label"] for offer in table["offers"]] == labels


def test_a_die_is_put_alike_to_one_who_can_answer_it_and_one_who_cannot(tmp_path):
    def transcript(held):
        # Red has seen both cards, so that the book does not give Blue's away.
        text = TWO_GOONS.replace('["coin"], table = ["seer"]', f'["{held}"]').replace('"raid"', '"coin"')
        log = after(tmp_path, "red: flee west [2]", text=text, name=f"{held}.jsonl")
        with serving(log, hints=True) as served:
            seen = []
            for seat in ("red", "blue"):
                assert served.act(seat, "choose none").status_code == 200
                seen += readings(served, "red")
            return seen

    assert transcript("coin") == transcript("stunt")


def test_a_twin_an_attached_card_and_an_answer_to_a_die_by_touch(phone, tmp_path):
    with serving(log := after(tmp_path, "red: play waiver", "red: choose axe", "red: play stunt")) as served:
        blue = phone(served.link("blue"))
        assert blue.page.locator("#fight .member h3 button").all_inner_texts() == ["Goon", "Goon 2"]
        assert "Stunt (all that again)" in blue.page.text_content("#fight")
        assert "Waiver to Axe" in blue.page.text_content(".sheet.red .attached")
        assert served.post("blue", "page/search", words="goon").json()["cards"] == ["goon"]
        served.act("red", "flee west")
        served.pass_("blue")
        blue.catch_up(served.act("red", "choose none").json()["seq"])
        assert f"Red's die shows {mqcore.replay(log).die.face}." in blue.text("#dock")
        assert blue.text('[data-action="blue: choose nudge"] small') == "Roll that munchkin's die again"
        blue.catch_up(blue.do(act.Choose("blue", "coin")).json()["seq"])
        blue.do(act.Choose("blue", 6))
        assert mqcore.replay(log).die.face == 6
        assert blue.accessibility_faults() == []
