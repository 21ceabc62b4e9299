import json
import shutil
from pathlib import Path

import pytest

from tests.sim.duel import ARMOURY, PACK, words

FLAGS = [*words("armed", pack=ARMOURY), "--jobs", 1]


def test_the_plots_show_the_figures_on_a_phone_with_no_script_or_network(mq, browser):
    flags = [*words("armed", pack=ARMOURY, boss=None), "--games", 60, "--jobs", 1, "--cards", "--rotate"]
    flags += ["--sweep=boss.level=10,8", "--html", "r.html", "--json"]
    cards = json.loads(mq(*flags).stdout)["rulesets"][0]["cards"]
    with browser.new_context(viewport={"width": 360, "height": 700}, java_script_enabled=False) as context:
        page, asked = context.new_page(), []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(url := Path("r.html").resolve().as_uri())
        plot = page.locator(".panel", has_text="Doom <Blade>").first

        def middles(selector):
            boxes = (each.bounding_box() for each in plot.locator(selector).all())
            return [box["x"] + box["width"] / 2 for box in boxes]

        dots, zero = middles("circle"), middles(".reference")[0]
        scale = (dots[0] - zero) / cards[0]["value"]
        assert scale > 100
        assert dots == pytest.approx([zero + scale * card["value"] for card in cards], abs=1)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert asked == [url]
        changes = page.locator("li", has=page.locator(".change")).all()
        assert {"within noise" in row.inner_text() for row in changes} == {True, False}
        for row in changes:
            places = ((".range", "x1"), (".reference", "x1"), (".range", "x2"))
            low, usual, high = (float(row.locator(line).get_attribute(end)[:-1]) for line, end in places)
            assert (low <= usual <= high) == ("within noise" in row.inner_text())
        assert page.get_by_text("could have missed a change").is_visible()
        assert "could have missed an effect" in plot.inner_text()


@pytest.mark.parametrize("more", [[1, "--cards"], [5, "--versus-pack", PACK], [5, "--lang", "zh-TW"]])
def test_the_page_can_go_to_standard_output(mq, more):
    page = mq(*FLAGS, "--games", *more, "--html", "-").stdout
    assert page.startswith("<!doctype html>")
    assert page.endswith("</html>\n")
    assert "armoury.toml" in page
    assert "<svg" in page


def test_a_run_in_which_every_game_failed_has_a_page_that_says_so(mq):
    assert "ended in an error" in mq(*words("searches"), "--games", 1, "--html", "-", status=1).stdout


def test_no_file_is_overwritten_without_force_and_no_input_with_it(mq):
    shutil.copy(PACK, "mine.toml")
    flags = [*words(pack="mine.toml"), "--jobs", 1, "--html"]
    assert "Wrote r.html" in mq(*flags, "r.html", "--games", 1).stdout
    mq(*flags, "r.html", "--games", 1, "--force")
    # With so many games, these would never end if they were refused only afterwards.
    for refused in (["r.html"], ["mine.toml", "--force"], ["nowhere/r.html"], ["-", "--json"]):
        assert mq(*flags, *refused, "--games", 10**9, status=2).stdout == ""
    assert Path("mine.toml").read_text() == PACK.read_text()
