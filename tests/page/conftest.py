import os
import shutil

import pytest

from mqcore.game.logged import auto
from mqcore.game.starting import new_game
from tests.page.games import write_page


@pytest.fixture(scope="package")
def browser():
    if not (chromium := shutil.which("chromium")):
        reason = "the replay page's tests need Chromium on PATH (Debian: apt-get install chromium)"
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture(scope="package")
def tab(browser):
    """One tab serves every test, since a new one costs more than most of them."""
    tab = browser.new_page(reduced_motion="reduce")
    tab.set_default_timeout(20_000)
    return tab


@pytest.fixture
def visit(tab):
    """Opens a page from disk. The test fails if its script does, or if it asks for anything else."""
    faults, requests, opened = [], [], []
    listeners = {
        "pageerror": lambda error: faults.append(error.stack),
        "console": lambda message: faults.append(message.text),
        "request": lambda request: requests.append(request.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)

    def visit(file, fragment="", size=(1280, 720)):
        tab.goto("about:blank")
        tab.set_viewport_size({"width": size[0], "height": size[1]})
        opened.append(file.as_uri())
        tab.goto(file.as_uri() + fragment)
        return tab

    yield visit
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert faults == []
    assert [url.partition("#")[0] for url in requests] == opened


@pytest.fixture(scope="package")
def game(tmp_path_factory):
    """The log of a whole game."""
    log = tmp_path_factory.mktemp("page") / "game.jsonl"
    new_game(log, seats="red=Ann,blue=Bo,green", seed="1")
    assert auto(log).over
    return log


@pytest.fixture(scope="package")
def game_page(game):
    return write_page(game, "game.html")
