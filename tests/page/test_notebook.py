"""What a game, a state, a ruling and a diff draw in Jupyter."""

import html
import re
import subprocess
import sys

import pytest
from IPython.core.formatters import DisplayFormatter

import mqcore
from mqcore import Game
from tests.history.games import save, tour_logs
from tests.history.twins import answer_twins, choice_twins, game_twins, scenario_twins
from tests.surface.describe import DISPUTE, GAME

MARKUP = "<img src=x onerror=alert(1)>"
HOSTILE = f"""
title = "{MARKUP}"
players.red = {{ name = "<b>Ann", hand = ["gift"] }}
players.blue = {{}}
items.gift.name = "{MARKUP}"
monsters.newt = {{ name = "{MARKUP}", level = 3, at = "entrance" }}
play.script = "red: fight [6 vs 1]"
"""
DOUBTED = f"""
players.red.hand = ["gift"]
players.blue = {{}}
items.gift.text = "Gain a level. {MARKUP}"
play.script = "red: play gift"
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def drawn(thing):
    """As IPython finds it."""
    formats, _ = DisplayFormatter().format(thing)
    assert formats["text/plain"] == repr(thing)
    return formats["text/html"]


def words(thing):
    return html.unescape(re.sub(r"<style>.*</style>|<[^>]+>", "", drawn(thing)))


def test_each_is_drawn_in_the_words_of_the_commands(mq):
    game = Game.load(GAME, at=39)
    assert drawn(game) == drawn(game.state)
    assert "Chance of winning this round" in words(game)
    assert "As Red saw it" in words(game.view("red"))
    assert "Red and Blue win the round, 36 to 33." in words(mqcore.judge(DISPUTE))
    assert "There is no ruling" in words(mqcore.judge(DOUBTED))
    game.save("a")
    Game.load(GAME, at=50).save("b")
    assert words(mqcore.diff(game, Game.load("b"))) == mq("diff", "a", "b", status=1).stdout


def test_it_is_in_the_computers_language(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh_TW")
    assert "紅方" in words(Game.new(seed=1))


def test_every_moment_can_be_drawn():
    for log in tour_logs():
        save(log)
        for viewer in (None, "public"):
            for _, state in mqcore.story("game.jsonl", viewer=viewer):
                assert f"after event {state.seq}<" in state._repr_html_()


@pytest.mark.parametrize("twins", [game_twins, scenario_twins, choice_twins, answer_twins])
@pytest.mark.parametrize("viewer", ["red", "public"])
def test_a_view_shows_no_secret(twins, viewer):
    def shown(log):
        save(log)
        moments = mqcore.story("game.jsonl", viewer=viewer)
        return [(repr(moment), moment.state._repr_html_()) for moment in moments], drawn(
            Game.load("game.jsonl")
        )

    (views, whole), (other_views, other_whole) = map(shown, twins(viewer))
    assert views == other_views
    assert whole != other_whole


def test_nothing_is_loaded_until_something_is_drawn():
    check = "import sys, mqcore; repr(mqcore.Game.new()); print({'mqcli', 'mqweb'} & sys.modules.keys())"
    assert subprocess.run([sys.executable, "-c", check], capture_output=True, text=True).stdout == "set()\n"


NOTEBOOK = """
<style>.output p { margin: 50px; color: magenta } .output pre { background: magenta }</style>
<body data-jp-theme-light="%s"><div id="own" class="panel red still">
<h1>A</h1><p class="aside">b</p><ul><li>c</ul><pre><span>d</span></pre><button>e</button></div>
<div class="output">
"""
STYLES = """() => [document.documentElement, document.body, ...document.querySelectorAll("#own, #own *")].map(
    node => [...getComputedStyle(node)].filter(name => !/^(block-size|height|.*-origin)$/.test(name))
        .map(name => name + getComputedStyle(node).getPropertyValue(name)).join())"""


@pytest.mark.parametrize(
    ("is_light", "ink", "paper"),
    [("true", "rgb(42, 33, 24)", "rgb(236, 227, 208)"), ("false", "rgb(239, 232, 220)", "rgb(18, 16, 20)")],
)
def test_a_drawing_and_its_notebook_keep_their_own_styles_and_text_stays_text(browser, is_light, ink, paper):
    verdict = mqcore.judge(HOSTILE)
    game = Game(verdict.state, verdict.events)
    things = [verdict, mqcore.judge(DOUBTED), mqcore.replay(game, 1), mqcore.diff(game, at_a=1)]
    with browser.new_page() as page:
        asked = []
        page.on("request", asked.append)
        page.set_content(NOTEBOOK % is_light)
        before = page.evaluate(STYLES)
        page.locator(".output").evaluate("(node, html) => node.innerHTML = html", "".join(map(drawn, things)))
        assert page.evaluate(STYLES) == before
        assert (page.locator("script, img, link, iframe").count(), asked) == (0, [])
        assert [MARKUP in text for text in page.locator(".mq-drawing").all_inner_texts()] == [True] * 4
        style = "node => [getComputedStyle(node).color, getComputedStyle(node).backgroundColor]"
        assert page.locator(".mq-drawing").first.evaluate(style) == [ink, paper]
        assert page.locator(".upshot").first.evaluate(style)[0] == ink
