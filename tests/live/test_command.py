"""`mq serve` as the host meets it."""

import asyncio
import json
import os
import re
import shutil
import signal
import socket
import stat
import sys
from hashlib import blake2b
from pathlib import Path

import ifaddr
import msgspec
import pytest
import segno

import mqcore
from mqcli.terminal import console
from mqcore.game.logged import LoggedGame
from mqcore.table.live_table import LiveTable
from mqweb.live import addresses
from mqweb.live.guard import TurnedAway
from mqweb.live.runner import Runner
from mqweb.live.server import Server
from mqweb.live.tokens import find_tokens
from tests.live import tables
from tests.live.tables import fight, house, spawned

pytestmark = pytest.mark.usefixtures("no_running_loop")


@pytest.fixture
def printed(mq, monkeypatch):
    """Runs the command as far as what it prints. It listens on loopback, wherever it was asked to."""
    asked_for, listen = [], addresses.listen

    def on_loopback(host, *ports):
        asked_for.append(host)
        return listen(addresses.LOOPBACK, *ports)

    for name in ("NO_COLOR", "LC_ALL", "LC_CTYPE", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(addresses, "listen", on_loopback)
    monkeypatch.setattr(Server, "serve_on", lambda server, _: server._on_ready())
    return lambda *flags: (mq("serve", "game.jsonl", "--port", 0, *flags).stdout, asked_for[-1])


def links_in(text):
    return [word for word in text.split() if word.startswith("http")]


def adapters(**named):
    return lambda: [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name) for ip in ips.split()])
        for name, ips in named.items()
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


def test_a_log_that_is_replaced_is_saved_and_the_same_links_open_the_copy(tmp_path):
    log, copy = fight(tmp_path), tmp_path / "rage.saved.jsonl"
    with spawned(log) as first:
        confirmed = first.act("red", "ask green").json()["seq"]
        played = log.read_bytes()
        mqcore.new_game(log, seed=1, force=True)
        said = first.process.communicate(timeout=20)[1]
        assert first.process.returncode == 2
    assert "Another game has replaced the log" in said
    assert said.endswith(f"{copy}\n")
    assert copy.read_bytes() == played
    with spawned(copy) as second:
        assert second.ready == first.ready
        assert second.table("red")["seq"] == confirmed


def test_a_deleted_log_is_saved_at_once_with_its_links_and_waited_for(tmp_path):
    log, copy = fight(tmp_path), tmp_path / "rage.saved.jsonl"
    with spawned(log) as served:
        log.unlink()
        assert served.process.stderr.readline().endswith(f"{copy}\n")
        assert "The table waits" in served.process.stderr.readline()
        assert find_tokens(copy, mqcore.Game.load(copy)).roles == served.tokens
        assert served.act("red", "ask green").status_code == 503
        assert served.get("red", "/page/why?seq=0").status_code == 200
        copy.rename(log)
        assert served.act("red", "ask green").status_code == 200


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_server_that_is_stopped_before_it_has_noticed_still_saves_its_copy(ending, mq, monkeypatch):
    async def stopped_at_once(runner):
        log.unlink()
        signal.raise_signal(ending)

    played = (log := fight(".")).read_bytes()
    monkeypatch.setattr(Runner, "run", stopped_at_once)
    assert "has been deleted" in mq("serve", log, "--port", 0, status=2).stderr
    assert Path("rage.saved.jsonl").read_bytes() == played


def test_the_players_are_told_nothing_of_a_lost_log_or_of_what_took_its_place(tmp_path):
    game = LoggedGame(log := fight(tmp_path))
    runner = Runner(game, LiveTable(game, house(), print), print)
    mqcore.new_game(log, seed=1, force=True)
    with pytest.raises(TurnedAway, match="The game is saved") as refusal:
        asyncio.run(runner.change(lambda table: table.act("red", "ask green", game.state.seq)))
    assert (refusal.value.status, refusal.value.file, refusal.value.details) == (503, None, {})


def test_it_listens_on_loopback_unless_told_otherwise(printed):
    text, host = printed()
    assert host == "127.0.0.1"
    assert mqcore.replay("game.jsonl").pack == mqcore.Game.new(pack="core").state.pack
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


@pytest.mark.parametrize(
    ("real", "other"),
    [
        ("wlp3s0", "vboxnet0"),
        ("wlan0", "lxdbr0"),
        ("wlan0", "eth0"),
        ("enp0s31f6", "mpqemubr0"),
        ("en0", "vmenet0"),
        ("br0", "virbr0"),
        ("Intel(R) Wi-Fi 6 AX201 160MHz", "Microsoft Wi-Fi Direct Virtual Adapter"),
        ("Realtek PCIe GbE Family Controller", "VirtualBox Host-Only Ethernet Adapter"),
    ],
)
def test_lan_puts_the_network_that_phones_are_on_first_and_leaves_out_loopback(real, other, monkeypatch):
    found = adapters(
        lo="127.0.0.1 10.255.255.254", **{other: "192.168.56.1", real: "172.20.10.2 169.254.0.9"}
    )
    monkeypatch.setattr(ifaddr, "get_adapters", found)
    assert addresses.names_for(addresses.EVERYWHERE) == ["172.20.10.2", "192.168.56.1"]


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This computer has no IPv6")
@pytest.mark.parametrize("everywhere", ["::", "::0"])
def test_every_ipv6_address_also_serves_the_ipv4_links(everywhere, tmp_path, monkeypatch):
    """One IPv4 loopback address stands in for all: only a socket that takes both kinds can be bound to it."""
    create = socket.create_server
    monkeypatch.setattr(socket, "create_server", lambda _, **how: create(("::ffff:127.0.0.2", 0), **how))
    monkeypatch.setattr(ifaddr, "get_adapters", adapters(wlan0="10.0.0.7"))
    monkeypatch.setattr(tables, "LOOPBACK", everywhere)
    monkeypatch.setattr(tables, "url_of", lambda _, port: f"http://127.0.0.2:{port}/")
    assert addresses.names_for(everywhere) == ["10.0.0.7"]
    with tables.serving(fight(tmp_path), url="http://10.0.0.7/") as served:
        assert served.get("red", "api/table").status_code == 200


def as_a_camera_sees(drawn, *, is_light, has_wide_blocks):
    """Whether each spot is dark. A spot is one column wide and half a line high, and so is square."""
    spots = []
    for line in drawn:
        upper, lower = [], []
        for codes, text in re.findall(r"((?:\x1b\[[\d;]*m)*)([^\x1b]*)", line):
            ink = "38;5;16m" in codes or (is_light and "38;5;231m" not in codes)
            paper = "48;5;16m" in codes or (not is_light and "48;5;231m" not in codes)
            for character in text:
                columns = 2 if has_wide_blocks and character != " " else 1
                upper += [ink if character in "█▀" else paper] * columns
                lower += [ink if character in "█▄" else paper] * columns
        spots += [upper, lower]
    return spots


@pytest.mark.parametrize("is_light", [False, True])
@pytest.mark.parametrize("chinese", [None, "language", "locale", "console"])
def test_a_code_is_dark_on_light_and_square_on_any_terminal(is_light, chinese, printed, monkeypatch):
    monkeypatch.setattr(console, "takes_escape_codes", lambda _: True)
    monkeypatch.setattr(console, "has_wide_strokes", lambda _: chinese == "console", raising=False)
    monkeypatch.setenv("LANG", "zh_TW.UTF-8" if chinese == "locale" else "C.UTF-8")
    monkeypatch.setenv("COLUMNS", "68")
    text = printed("--seats", "red=Ann,blue", "--lang", "zh-TW" if chinese == "language" else "en")[0]
    link, drawn = (
        re.search(r"http\S+", text)[0],
        text.partition("Ann")[2].partition("\n\n")[0].split("\n")[1:],
    )
    code = segno.make_qr(link, error="l").matrix_iter(scale=2 if chinese else 1, border=2)
    wanted = [list(map(bool, row)) for row in code]
    assert as_a_camera_sees(drawn, is_light=is_light, has_wide_blocks=bool(chinese))[: len(wanted)] == wanted


def test_a_window_too_narrow_for_a_code_gets_the_links_alone(printed, monkeypatch):
    monkeypatch.setenv("COLUMNS", "30")
    text = printed()[0]
    assert ("█" in text, len(links_in(text))) == (False, 5)


@pytest.fixture
def tokens(printed):
    return lambda *flags: {link.partition("#")[2] for link in links_in(printed(*flags)[0])}


def kept_in(text):
    return Path(text.splitlines()[-1].strip())


def test_only_the_log_lies_in_the_folder_and_nothing_is_for_others_to_read(printed, state_home, monkeypatch):
    modes, fsync = set(), os.fsync

    def note_the_mode(descriptor):
        if stat.S_ISREG(mode := os.fstat(descriptor).st_mode):
            modes.add(stat.S_IMODE(mode))
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", note_the_mode)
    kept = kept_in(printed()[0])
    assert (os.listdir(), kept.parent) == (["game.jsonl"], state_home / "mq")
    kept.chmod(0o644)
    printed()
    assert modes == {0o600}
    assert [stat.S_IMODE(os.stat(file).st_mode) for file in ("game.jsonl", kept, kept.parent)] == [
        0o600,
        0o600,
        0o700,
    ]


def test_the_links_last_as_long_as_their_game_and_their_file(tokens, printed):
    first = tokens("--seed", 7)
    assert tokens() == first
    kept_in(printed()[0]).unlink()
    second = tokens()
    os.unlink("game.jsonl")
    third = tokens("--seed", 7)
    mqcore.new_game("game.jsonl", seed=8, force=True)
    assert len(first | second | third | tokens()) == 20


def test_a_copy_of_a_log_has_its_own_links_and_a_symbolic_link_has_the_same(tokens, tmp_path, monkeypatch):
    first, found = tokens(), []
    for folder, put in (("copied", shutil.copy), ("linked", os.symlink)):
        (tmp_path / folder).mkdir()
        monkeypatch.chdir(tmp_path / folder)
        put(tmp_path / "game.jsonl", "game.jsonl")
        found.append(tokens() & first)
    assert found == [set(), first]


def test_tokens_beside_a_log_let_nobody_in_and_are_left_alone(tokens):
    start = mqcore.Game.new(seed=7, players=2)
    start.save("game.jsonl")
    game = blake2b(msgspec.json.encode(("7", start.events[0].seats)), digest_size=16).hexdigest()
    roles = {role: role * 8 for role in ("red", "blue", "watch", "host")}
    Path("game.jsonl.tokens").write_text(old := json.dumps({"game": game, "port": 0, "roles": roles}))
    assert tokens().isdisjoint(roles.values())
    assert Path("game.jsonl.tokens").read_text() == old


def test_a_damaged_file_of_tokens_is_named(printed, mq):
    (kept := kept_in(printed()[0])).write_text("{")
    assert f"{kept}: This is not a file of tokens" in mq("serve", "game.jsonl", "--port", 0, status=2).stderr


def test_a_state_folder_that_cannot_be_made_is_named_and_no_log_is_left(mq, tmp_path, monkeypatch):
    (blocked := tmp_path / "state").touch()
    monkeypatch.setenv("XDG_STATE_HOME", str(blocked))
    assert mq("serve", "game.jsonl", "--port", 0, status=2).stderr.startswith(f"mq: {blocked}")
    assert os.listdir() == ["state"]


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
