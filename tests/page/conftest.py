from contextlib import contextmanager

import pytest

from tests.page.games import PHONE, unpacked, write_page


@pytest.fixture(scope="package")
def tabs(browser):
    """One tab of each kind serves every test, since a new one costs more than most of them."""
    kinds = {
        "desk": {},
        "phone": {"has_touch": True, "is_mobile": True},
        "preview": {"java_script_enabled": False},
    }
    opened = {}

    def tab_of(kind):
        if kind not in opened:
            opened[kind] = browser.new_page(reduced_motion="reduce", **kinds[kind])
            opened[kind].set_default_timeout(20_000)
        return opened[kind]

    return tab_of


@contextmanager
def visiting(tab, usual_size):
    """Opens pages from disk. The test fails if their script does, or if they ask for anything else."""
    faults, requests, opened = [], [], set()
    listeners = {
        "pageerror": lambda error: faults.append(error.stack),
        "console": lambda message: faults.append(message.text),
        "request": lambda request: requests.append(request.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)

    def visit(file, fragment="", size=usual_size):
        tab.goto("about:blank")
        tab.set_viewport_size({"width": size[0], "height": size[1]})
        opened.add(file.as_uri())
        tab.goto(file.as_uri() + fragment)
        return tab

    yield visit
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert faults == []
    assert {url.partition("#")[0] for url in requests} == opened


@pytest.fixture
def visit(tabs):
    with visiting(tabs("desk"), (1280, 720)) as visit:
        yield visit


@pytest.fixture
def phone(tabs):
    with visiting(tabs("phone"), PHONE) as visit:
        yield visit


@pytest.fixture
def preview(tabs):
    with visiting(tabs("preview"), PHONE) as visit:
        yield visit


@pytest.fixture(scope="package")
def game(tmp_path_factory):
    """The log of a whole game, with names and deaths."""
    return unpacked("seed-1", tmp_path_factory.mktemp("page"))


@pytest.fixture(scope="package")
def game_page(game):
    return write_page(game, "game.html")


@pytest.fixture(scope="package")
def seven(tmp_path_factory):
    """The page of another game, which tests know by its events' numbers."""
    return write_page(unpacked("seed-7", tmp_path_factory.mktemp("page")), "seven.html")
