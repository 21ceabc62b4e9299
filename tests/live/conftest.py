import asyncio
from types import SimpleNamespace

import pytest

from tests.live.phones import Phone


@pytest.fixture(autouse=True)
def quick_shutdown(monkeypatch):
    """uvicorn naps twice as it stops, for longer than most tests take."""
    hasty = SimpleNamespace(**vars(asyncio) | {"sleep": lambda seconds: asyncio.sleep(seconds / 10)})
    monkeypatch.setattr("uvicorn.server.asyncio", hasty)


@pytest.fixture(scope="session")
def spare_phones():
    """A new browser context costs more than most tests, so they are passed on."""
    return []


@pytest.fixture
def phone(browser, spare_phones):
    """Opens a link. The test fails if the page does, or asks another host, or puts its token in a URL."""
    opened = []

    def phone(link, size=(360, 640)):
        each = spare_phones.pop() if spare_phones else Phone(browser)
        opened.append((each, link.partition("#")[0].partition("?")[0], link.partition("#")[2]))
        each.open(link, size)
        return each

    yield phone
    reports = [(each.put_away(), url, token) for each, url, token in opened]
    spare_phones += [each for each, *_ in opened]
    for (faults, requests), url, token in reports:
        assert faults == []
        sent = [request.removeprefix("blob:").partition("#")[0] for request in requests]
        assert [request for request in sent if not request.startswith(url) or token in request] == []


@pytest.fixture
def no_running_loop():
    """Playwright leaves its event loop set for this thread, where a test may want to run one of its own."""
    browsers = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    yield
    asyncio._set_running_loop(browsers)
