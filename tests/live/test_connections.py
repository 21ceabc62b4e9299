"""Connections that say nothing, or too much, or too slowly, keep no player out."""

import asyncio
import errno
import re
import resource
import select
import signal
import socket
from contextlib import ExitStack, suppress
from http.client import HTTPResponse
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
import uvicorn

from mqweb.live import limits, server
from tests.live.tables import fight, serving, spawned

pytestmark = pytest.mark.usefixtures("no_running_loop")


@pytest.fixture
def served(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "GRACE_SECONDS", 0)
    with serving(fight(tmp_path)) as served:
        yield served


@pytest.fixture
def connect():
    """Both ends of each connection may be in this process, which needs leave to open so many."""
    usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual, 2048), most))
    with ExitStack() as stack:

        def connect(served, source="127.0.0.1"):
            address = ("127.0.0.1", urlsplit(served.url).port)
            return stack.enter_context(socket.create_connection(address, 20, (source, 0)))

        yield connect


def head(served, role=None, path="/api/table", size=None):
    token = f"Authorization: Bearer {served.tokens[role]}\r\n" if role else ""
    text = f"GET {path} HTTP/1.1\r\nHost: localhost\r\n{token}Padding: \r\n\r\n"
    return text.replace("Padding: ", "Padding: " + "x" * ((size or 0) - len(text))).encode()


def status(connection, request=b""):
    connection.sendall(request)
    with HTTPResponse(connection) as reply:
        reply.begin()
        reply.read()
        return reply.status


def has_closed(connection, within=0):
    waiting = select.poll()
    waiting.register(connection, select.POLLIN)
    with suppress(ConnectionError):
        return bool(waiting.poll(within * 1000)) and connection.recv(1) == b""
    return True


@pytest.mark.parametrize("said", [b"", b"GET / HTTP/1.1\r\nHost: loc"])
def test_a_flood_from_the_players_own_address_leaves_them_playing(said, served, connect, monkeypatch):
    monkeypatch.setattr(limits, "HEAD_SECONDS", 3600)
    stream, slow = served.stream("blue"), connect(served, "127.0.0.2")
    next(stream)
    flood = []
    for _ in range(520):
        flood.append(connect(served))
        flood[-1].sendall(said)
    assert status(connect(served), head(served, "red")) == 200
    assert sum(not has_closed(connection) for connection in flood) <= limits.WITHOUT_TOKEN
    assert status(slow, head(served, "green")) == 200
    assert served.act("red", "ask green").status_code == 200
    assert next(stream)[2]["type"] == "action"


def test_a_request_that_queues_ahead_of_a_flood_is_answered(tmp_path, connect):
    with spawned(fight(tmp_path)) as served:
        served.process.send_signal(signal.SIGSTOP)
        (player := connect(served)).sendall(head(served, "red"))
        for _ in range(520):
            connect(served)
        served.process.send_signal(signal.SIGCONT)
        assert status(player) == 200


def test_a_proxy_may_open_a_connection_for_each_file_before_it_asks_on_any(served, connect, monkeypatch):
    monkeypatch.setattr(limits, "GRACE_SECONDS", 1.5)
    monkeypatch.setattr(limits, "WITHOUT_TOKEN", 4)
    asking = [connect(served) for _ in range(6)]
    assert not has_closed(asking[0], within=0.1)
    assert [status(connection, head(served, path="/static/live/main.js")) for connection in asking] == [
        200
    ] * 6


def test_a_file_of_the_page_is_answered_before_it_could_give_way(tmp_path, connect, monkeypatch):
    monkeypatch.setattr(limits, "GRACE_SECONDS", 0)
    monkeypatch.setattr(limits, "WITHOUT_TOKEN", 2)
    asking, admit = [], server.admit

    def once_all_have_asked(listener, *more):
        for _ in range(50):
            asking.append(connect(SimpleNamespace(url=f"//:{listener.getsockname()[1]}")))
            asking[-1].sendall(head(None, path="/static/live/main.js"))
        return admit(listener, *more)

    monkeypatch.setattr(server, "admit", once_all_have_asked)
    with serving(fight(tmp_path)):
        assert {status(connection) for connection in asking} == {200}


def test_a_flood_leaves_files_for_the_log_where_a_program_starts_with_few(tmp_path, connect):
    usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (100, most))
    with ExitStack() as stack:
        stack.callback(resource.setrlimit, resource.RLIMIT_NOFILE, (usual, most))
        served = stack.enter_context(spawned(fight(tmp_path)))
        resource.setrlimit(resource.RLIMIT_NOFILE, (usual, most))
        for _ in range(200):
            connect(served)
        assert served.act("red", "ask green").status_code == 200
        served.process.terminate()
        assert served.process.communicate(timeout=20)[1] == ""


def test_asking_without_a_token_earns_no_place(served, connect):
    flood = []
    for _ in range(limits.WITHOUT_TOKEN + 20):
        flood.append(connect(served))
        assert status(flood[-1], head(served)) == 401
    assert [has_closed(connection) for connection in flood] == [True] * 20 + [False] * limits.WITHOUT_TOKEN


def test_a_link_that_holds_too_many_loses_its_idle_ones_and_nobody_elses(served, connect, monkeypatch):
    monkeypatch.setattr(limits, "WITH_TOKEN", 8)
    player, stream, idle = connect(served), served.stream("watch"), []
    assert status(player, head(served, "red")) == 200
    next(stream)
    for _ in range(10):
        idle.append(connect(served))
        assert status(idle[-1], head(served, "watch")) == 200
    assert [has_closed(connection) for connection in (player, *idle)] == [False] + [True] * 4 + [False] * 6
    assert served.act("red", "ask green").status_code == 200
    assert next(stream)[2]["type"] == "action"


def test_a_full_house_behind_one_proxy_is_served(served, connect):
    streams = []
    for role in ["watch"] * limits.ONLOOKER_STREAMS + ["red", "blue", "green", "host"]:
        streams.append(connect(served))
        streams[-1].sendall(head(served, role, "/api/events"))
    for _ in range(520):
        connect(served)
    assert served.act("red", "ask green").status_code == 200
    for stream in streams:
        assert any(b'"action"' in line for line in stream.makefile("rb"))


def test_a_head_must_be_whole_in_time_however_it_drips_and_a_stream_may_last(served, connect, monkeypatch):
    kept = connect(served)
    assert status(kept, head(served, "red")) == 200
    served.table("blue")  # Its connection is open before time is short.
    monkeypatch.setattr(limits, "HEAD_SECONDS", 0.2)
    next(stream := served.stream("blue"))
    assert has_closed(connect(served), within=20)
    for connection in (connect(served), kept):
        with suppress(ConnectionError):
            for byte in head(served, "red", size=400)[:-1]:
                connection.send(bytes([byte]))
                if has_closed(connection, within=0.05):
                    break
            else:
                pytest.fail("it was let drip to the end")
    monkeypatch.setattr(limits, "HEAD_SECONDS", 20)
    assert served.act("red", "ask green").status_code == 200
    assert next(stream)[2]["type"] == "action"


@pytest.mark.parametrize(("size", "wanted"), [(16_384, 200), (16_385, 431), (40_000, 431)])
def test_a_head_is_held_to_its_limit_even_if_it_arrives_at_once(size, wanted, served, connect):
    assert status(connect(served), head(served, "red", size=size)) == wanted
    (queued := connect(served)).sendall(head(served, "red") + head(served, "red", size=size))
    starts = (found[1] for line in queued.makefile("rb") if (found := re.search(rb"HTTP/1.1 (\d+)", line)))
    assert [int(next(starts)), int(next(starts))] == [200, wanted]


def test_on_windows_a_failed_accept_does_not_end_the_listening(tmp_path, monkeypatch):
    accept, failures = socket.socket.accept, [OSError(errno.ECONNRESET, "The client has gone")]

    def fail_once(listener):
        if failures:
            raise failures.pop()
        return accept(listener)

    monkeypatch.setattr(socket.socket, "accept", fail_once)
    # The loop that Python and uvicorn would choose there cannot run here, so that choosing it is the failure.
    monkeypatch.setattr(uvicorn.Config, "get_loop_factory", None, raising=False)
    monkeypatch.setattr(asyncio.events, "new_event_loop", None)
    with serving(fight(tmp_path)) as served:
        assert (served.get("red", "api/table").status_code, failures) == (200, [])
