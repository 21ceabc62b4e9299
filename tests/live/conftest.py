import pytest

from tests.live.phones import Phone


@pytest.fixture
def phone(browser):
    """Opens a link. The test fails if the page does, or asks another host, or puts its token in a URL."""
    opened = []

    def phone(link, *size, **options):
        opened.append((Phone(browser, link, *size, **options), *link.split("#")))
        return opened[-1][0]

    yield phone
    for each, url, token in opened:
        each.context.close()
        assert each.faults == []
        sent = [request.removeprefix("blob:").partition("#")[0] for request in each.requests]
        assert [request for request in sent if not request.startswith(url) or token in request] == []
