"""What a command leaves unimported, and what it keeps for the next. No test here is timed."""

import os
import subprocess
import sys
import time

import pytest

import mqcore
from mqcore.search import examples, lookup, ranking
from mqcore.storage import cache
from mqcore.storage.packs.load import built_in_name, built_in_pack, built_in_packs
from mqcore.storage.packs.resolving import resolve_built_in


@pytest.fixture
def package(tmp_path, monkeypatch):
    """Stands in for an install."""
    (package := tmp_path / "package").mkdir()
    (package / "packs").mkdir()
    (package / "packs" / "a.toml").write_text("one")
    monkeypatch.setattr(cache, "_PACKAGE", str(package))
    monkeypatch.setattr("platformdirs.user_cache_dir", lambda *_, **__: str(tmp_path / "user"))
    yield package
    cache._stamp.cache_clear()


@pytest.fixture
def start(package, monkeypatch):
    """As if a new command began, so many seconds from now."""

    def start(seconds=60):
        monkeypatch.setattr(mqcore, "_IMPORTED_AT", time.time_ns() + seconds * 10**9)
        cache._stamp.cache_clear()

    return start


@pytest.fixture
def ask(start):
    """Gives what is cached, or else the word."""

    def ask(word, *folders, seconds=60):
        start(seconds)
        return cache.cached("word", str, lambda: word, *map(str, folders))

    return ask


def test_a_result_is_kept_beside_the_byte_code(package, ask):
    assert [ask("first"), ask("second")] == ["first", "first"]
    assert os.listdir(package / "__pycache__") == ["word.msgpack"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems take only Unicode names")
def test_a_name_that_is_not_unicode_does_no_harm(package, ask):
    (package / os.fsdecode(b"caf\xe9")).touch()
    assert [ask("first"), ask("second")] == ["first", "first"]


def same_size(file):
    later = file.stat().st_mtime_ns + 10**9
    file.write_text("two")
    os.utime(file, ns=(later, later))


@pytest.mark.parametrize(
    "change",
    [
        same_size,
        lambda file: file.unlink(),
        lambda file: file.rename(file.with_name("b.toml")),
        lambda file: file.with_name("code.py").touch(),
    ],
)
def test_any_change_to_the_package_drops_it(package, ask, change):
    ask("first")
    change(package / "packs" / "a.toml")
    assert [ask("second"), ask("third")] == ["second", "second"]


def test_so_does_a_change_to_another_folder_that_it_names(tmp_path, ask):
    (disputes := tmp_path / "disputes").mkdir()
    assert [ask("first", disputes), ask("second", disputes)] == ["first", "first"]
    (disputes / "new.toml").touch()
    assert ask("third", disputes) == "third"


@pytest.mark.parametrize("seconds", [-60, 0])
def test_a_process_that_may_have_older_code_than_the_files_neither_reads_nor_writes(ask, seconds):
    assert [ask("old", seconds=seconds), ask("new"), ask("old", seconds=seconds)] == ["old", "new", "old"]


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-2], lambda data: data[:-5] + b"\xff" * 5]
)
def test_a_damaged_file_is_made_again(package, ask, damage):
    ask("first")
    file = package / "__pycache__" / "word.msgpack"
    file.write_bytes(damage(file.read_bytes()))
    assert [ask("second"), ask("third")] == ["second", "second"]


def test_an_install_that_cannot_be_written_uses_the_users_folder(package, tmp_path, ask):
    (package / "__pycache__").touch()  # Unlike a folder's mode, this stops root too.
    assert [ask("first"), ask("second")] == ["first", "first"]
    assert os.listdir(tmp_path / "user") == ["word.msgpack"]


def test_with_nowhere_to_write_it_is_worked_out_each_time(package, tmp_path, ask):
    (package / "__pycache__").touch()
    (tmp_path / "user").touch()
    assert [ask("first"), ask("second")] == ["first", "second"]


@pytest.mark.parametrize("name", built_in_packs())
def test_a_built_in_pack_comes_back_as_it_was_resolved(name, start):
    start()
    fresh = cache.cached(name, mqcore.Pack, lambda: resolve_built_in(name))
    assert cache.cached(name, mqcore.Pack, pytest.fail) == fresh == built_in_pack(name)
    assert (built_in_name(built_in_pack(name)), built_in_name(fresh)) == (name, None)


def test_a_search_finds_the_same_from_the_cache(package, start):
    def search():
        start()
        for kept in (lookup._rule_index, lookup._about_rules, ranking._synonyms):
            kept.cache_clear()
        found = [
            examples.look_up(words) for words in ("may a frend in another room throw potions", "幫手擲骰")
        ]
        return found, lookup.find_cards(built_in_pack("core"), "fast monster")

    fresh = search()
    assert {"rule-index", "question-index", "card-texts-core"} <= {
        file.stem for file in (package / "__pycache__").iterdir()
    }
    assert search() == fresh


@pytest.mark.parametrize(
    ("line", "unused"),
    [
        ("--help", {"mqcli.commands.new", "mqcore.model.state", "lazy_loader"}),
        ("do game.jsonl end", {"tomli", "pathlib", "mqcore.storage.packs.shapes"}),
        ("rules what happens when I die", {"mqcore.scenario.judge"}),
    ],
)
def test_a_command_starts_without_what_it_does_not_use(mq, line, unused):
    mq("new", "game.jsonl", "--seed", 7)
    program = (
        "import sys; old = {*sys.modules}; from mqcli.main import main;"
        "print(main(standalone_mode=False) or 0, *sys.modules.keys() - old)"
    )
    said = subprocess.run([sys.executable, "-c", program, *line.split()], capture_output=True, check=True)
    status, *loaded = said.stdout.splitlines()[-1].decode().split()
    assert (status, "click" in loaded, unused.intersection(loaded)) == ("0", True, set())
