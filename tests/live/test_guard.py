"""Nobody gets in where they do not belong, and nobody can use the server up."""

import time

import pytest

from mqweb.live import limits
from tests.live.tables import fight, serving

ROUTES = {
    "GET": "api/table api/events page/updates page/book page/frame page/story page/why page/hint page/links "
    "page/undo page/log page/replay",
    "POST": "api/act api/pass api/undo api/consent api/seat page/notes page/why-not page/score "
    "page/asking page/hurry page/search",
}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with serving(fight(tmp_path_factory.mktemp("guard")), url="https://mq.example.org/") as served:
        yield served


def test_every_route_needs_a_whole_token_in_the_header(served):
    token = served.tokens["red"]
    for method, paths in ROUTES.items():
        for path in paths.split():
            assert served.http.request(method, f"{path}?token={token}").status_code == 401, path
    for wrong in (f"Bearer {token[:-1]}", f"Bearer {token}x", f"Basic {token}", "Bearer", b"Bearer \xff"):
        assert served.http.get("api/table", headers={"Authorization": wrong}).status_code == 401


def test_only_the_host_is_shown_the_links(served):
    assert served.get("red", "page/links").status_code == 403
    links = {each["role"]: each["link"] for each in served.get("host", "page/links").json()}
    assert links["blue"] == f"https://mq.example.org/#{served.tokens['blue']}"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:9"}, 200),
        ({"Host": "[::1]:9", "Origin": "http://[::1]:9"}, 200),
        ({"Host": "mq.example.org", "Origin": "https://mq.example.org"}, 200),
        ({"Origin": "https://mq.example.org"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "other.example", "Origin": "http://other.example"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Host": "localhost:9@other.example"}, 403),
        ({"Host": "192.168.1.20:8765"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:9"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_host_and_origin_are_checked(served, headers, status):
    for path in ("", "api/table", "static/live/main.js"):
        assert served.http.get(path, headers=served.headers("red", **headers)).status_code == status


def test_the_page_holds_nothing_of_the_game_and_may_load_nothing_from_elsewhere(served):
    page = served.http.get("")
    assert "troll" not in page.text
    assert page.headers["referrer-policy"] == "no-referrer"
    assert page.headers["content-security-policy"].startswith("default-src 'none'")
    assert served.http.get("static/%2e%2e/assets.py").status_code == 404


@pytest.mark.parametrize(
    ("wanted", "lang"), [("zh-HK,zh;q=0.9", "zh-TW"), ("ja,zh-TW;q=0.8,en;q=0.5", "zh-TW"), ("fr", "en")]
)
def test_the_page_comes_in_the_browsers_language(served, wanted, lang):
    assert f'<html lang="{lang}">' in served.http.get("", headers={"Accept-Language": wanted}).text


def test_a_body_without_a_length_is_cut_off_too(served):
    pieces = iter([b" " * limits.BODY_BYTES, b"{}"])
    assert served.http.post("api/act", content=pieces, headers=served.headers("red")).status_code == 413


def test_one_link_that_floods_is_refused_and_the_others_are_not(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS", limits.Rate(5, 0.01))
    monkeypatch.setattr(limits, "LOOK_UPS", limits.Rate(1, 0.01))
    with serving(fight(tmp_path)) as served:
        assert [served.get("watch", "api/table").status_code for _ in range(7)] == [200] * 5 + [429] * 2
        assert [served.get("red", "page/why?seq=0").status_code for _ in range(2)] == [200, 429]
        assert served.get("red", "api/table").status_code == 200


def test_streams_are_limited_and_one_that_closes_frees_its_place(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SEAT_STREAMS", 1)

    def status():
        with served.http.stream("GET", "api/events", headers=served.headers("red")) as reply:
            return reply.status_code

    with serving(fight(tmp_path)) as served:
        with served.http.stream("GET", "api/events", headers=served.headers("red")):
            assert status() == 429
            assert next(served.stream("blue"))
        assert any(status() == 200 or time.sleep(0.05) for _ in range(100))
