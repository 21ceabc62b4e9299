"""`mq serve` as the host meets it."""

import signal
import socket
import stat
import sys
from types import SimpleNamespace

import ifaddr
import pytest
import segno

import mqcore
from mqcli.web.live import addresses
from mqcli.web.live.server import Server
from tests.live.tables import fight, spawned


@pytest.fixture
def printed(mq, monkeypatch):
    """Runs the command as far as what it prints. It listens on loopback, wherever it was asked to."""
    asked_for, listen = [], addresses.listen

    def on_loopback(host, *ports):
        asked_for.append(host)
        return listen(addresses.LOOPBACK, *ports)

    monkeypatch.setattr(addresses, "listen", on_loopback)
    monkeypatch.setattr(Server, "serve_on", lambda server, _: server._on_ready())
    return lambda *flags: (mq("serve", "game.jsonl", "--port", 0, *flags).stdout, asked_for[-1])


def links_in(text):
    return [word for word in text.split() if word.startswith("http")]


def adapters(**each):
    return lambda: [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in each.items()
    ]


def test_after_a_kill_the_same_command_and_links_go_on(tmp_path):
    log = fight(tmp_path)
    with spawned(log) as first:
        first.act("red", "ask green")
        confirmed = first.act("green", "decline").json()["seq"]
        assert first.act("red", "roll").status_code == 202
    with spawned(log) as second:
        assert second.ready == first.ready
        assert list(second.ready) == ["url", "watch", "host", "seats"]
        table = second.table("red")
        assert (table["seq"], table["pending"], table["asked"]) == (confirmed, None, "act")
        next(second.stream("watch"))
        second.process.send_signal(signal.SIGINT)
        assert second.process.communicate(timeout=20) == ("", "")
        assert second.process.returncode == 0
    assert not any(token in log.read_text("utf-8") for token in first.tokens.values())


def test_it_stops_rather_than_show_another_game_to_these_links(tmp_path):
    log = fight(tmp_path)
    with spawned(log) as served:
        mqcore.new_game(log, seed=1, force=True)
        assert "Another game has replaced the log" in served.process.communicate(timeout=20)[1]
        assert served.process.returncode == 2


def test_it_listens_on_loopback_unless_told_otherwise(printed):
    text, host = printed()
    assert host == "127.0.0.1"
    assert mqcore.replay("game.jsonl").pack == mqcore.Game.new(pack="deep").state.pack
    assert "add --lan" in " ".join(text.split())


def test_lan_prints_a_link_and_a_code_for_each_seat_and_for_onlookers(printed, monkeypatch):
    monkeypatch.setattr(
        ifaddr, "get_adapters", adapters(lo="127.0.0.1", docker0="192.168.0.1", wlan0="10.0.0.7")
    )
    monkeypatch.setenv("COLUMNS", "40")
    text, host = printed("--lan", "--seats", "red=Ann,blue")
    links = links_in(text)
    assert host == "0.0.0.0"
    assert len(set(links)) == 4
    assert all(link.startswith("http://10.0.0.7:") for link in links)
    for caption, link in zip(("Ann", "Blue", "Onlookers"), links, strict=False):
        drawn = text.partition(f"\n{caption}\n")[2].partition("\n\n")[0].split("\n")
        dark = [[each not in light for each in line] for line in drawn for light in ("█▀", "█▄")]
        wanted = [list(map(bool, row)) for row in segno.make_qr(link, error="l").matrix_iter(border=2)]
        assert dark[: len(wanted)] == wanted


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
def test_the_tokens_are_private_and_last_as_long_as_their_game(printed, tmp_path):
    def tokens(*flags):
        return {link.partition("#")[2] for link in links_in(printed(*flags)[0])}

    first, file = tokens("--seed", 7), tmp_path / "game.jsonl.tokens"
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    file.chmod(0o644)
    assert tokens() == first
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    (tmp_path / "game.jsonl").unlink()
    second = tokens("--seed", 7)
    mqcore.new_game("game.jsonl", seed=8, force=True)
    assert len(first | second | tokens()) == 15


def test_a_file_that_is_not_tokens_is_left_alone(mq, tmp_path):
    (tmp_path / "game.jsonl.tokens").write_text("my notes")
    assert "not a file of tokens" in mq("serve", "game.jsonl", "--port", 0, status=2).stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ["my notes"]


def test_a_mistake_is_explained_and_leaves_no_log(mq, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        mistakes = {
            ("--port", taken.getsockname()[1]): "is in use",
            ("--lan", "--host", "127.0.0.1"): "not both",
            ("--url", "mq.example.org"): "--url wants",
            ("--players", 2, "--bots", "green"): "green",
        }
        for flags, cause in mistakes.items():
            assert cause in mq("serve", "game.jsonl", *flags, status=2).stderr
    assert list(tmp_path.iterdir()) == []


def test_without_the_extra_it_says_what_to_install(mq, monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert 'pip install ".[serve]"' in mq("serve", "game.jsonl", status=2).stderr
