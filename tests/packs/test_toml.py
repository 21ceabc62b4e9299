import gzip
import io
import sys

import pytest

from mqcore.model import limits
from mqcore.storage.files.toml import parse_toml
from mqcore.storage.packs.load import load_pack

PACK = """\
[monsters."巨魔"]
name = "“Big” 巨魔"
text = '''
two
lines'''
level = 5
"""


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(PACK.replace("\n", "\r\n").encode(), id="CRLF"),
        pytest.param(PACK.encode("utf-8-sig"), id="BOM"),
        pytest.param(PACK.encode("utf-16"), id="UTF-16"),
        pytest.param(gzip.compress(PACK.encode(), mtime=0), id="gzip"),
        pytest.param(f"\n\n{PACK.rstrip()}".encode(), id="blank lines and no last newline"),
    ],
)
def test_a_file_gives_the_same_pack_however_it_was_saved(load, saved):
    assert load(saved) == load(PACK)
    assert load(saved).monster["巨魔"].text == "two\nlines"


def test_a_dash_reads_standard_input(load, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(PACK.encode())))
    assert load_pack("-") == load(PACK)


@pytest.mark.parametrize(
    ("content", "reason", "line"),
    [
        ("", "toml.empty", 1),
        ("# only a comment\n", "toml.empty", 1),
        ('{"type":"game_started","seq":0}\n', "toml.is-log", 1),
        ('\n{"monsters": {}}', "toml.is-json", 2),
        ('text = "“fine”"\nname = “x”', "toml.curly-quote", 2),
        ('name = "x”\ntext = "y"', "toml.curly-quote", 1),
        ("name = 「x」", "toml.curly-quote", 1),
        ('name = "a"\nname = "b"', "toml.duplicate", 2),
        ("[items.a]\n[items.b]\n[items.a]", "toml.duplicate", 3),
        ("[items.a]\nname = { en = 'a', en = 'b' }", "toml.duplicate", 2),
        ("[items.a]\nvalue＝1", "toml.full-width", 2),
        ("[items.a]\n\u3000value = 1", "toml.full-width", 2),
        ("```toml\n[items.a]\n```", "toml.fence", 1),
        ("[items.a]\nname =\u00a0'a'", "toml.invisible", 2),
        ("[items.a]\n\u200bvalue = 1", "toml.invisible", 2),
        ("[items.a]\nvalue = 1,000", "toml.thousands", 2),
        ("[items.斧頭]", "toml.bare-key", 1),
        ('name = "x\ntext = "y"', "toml.open-string", 1),
        ("name = 'x\n\n[links]", "toml.open-string", 1),
        ('\nname = """x\n\n[links]', "toml.open-string", 2),
        ("[items.a]\neffects = [{ do = 'kill' }", "toml.open-array", 2),
        ("name = { en = 'a'\n}", "toml.open-table", 1),
        ('extends = "C:\\packs"', "toml.backslash", 1),
        ("extends = core", "toml.value", 1),
        ("name 'a'", "toml.syntax", 1),
        pytest.param("\na = " + "9" * 5000, "toml.long-number", 2, id="long number"),
        pytest.param("a = " + "[" * 100_000, "toml.too-deep", 1, id="deep arrays"),
        pytest.param("a = " + "{b=" * 100_000, "toml.too-deep", 1, id="deep tables"),
        pytest.param("a." * 100_000 + "a = 1", "toml.too-deep", 1, id="deep key"),
        pytest.param('\nname = "地下城的怪物"'.encode("big5"), "file.big5", 2, id="Big5"),
        pytest.param("#" * (limits.TOML_BYTES + 1), "file.too-large", None, id="too large"),
    ],
)
def test_unreadable_toml_names_its_line_and_actual_cause(fault, content, reason, line):
    error = fault(content)
    assert (error.reason, error.file, error.line) == (reason, "pack.toml", line)


LAYOUT = '''\
title = """
[decoy]
x = 1 # "
"""
[options]
power.roll = "under"  # [not.this]
"flee.roll" = 4
[Monsters.troll]
bad = [
  { do = "hurt", n = 1 },
  { do = "kill" },
]
[[items.a.effects]]
do = "kill"
[[items.a.effects]]
do = "heal"
'''


@pytest.mark.parametrize(
    ("key", "line"),
    [
        ("title", 1),
        ("decoy.x", None),
        ("options.power.roll", 6),
        ("options.flee.roll", 7),
        ("monsters.troll.level", 8),
        ("monsters.troll.bad[0].n", 10),
        ("monsters.troll.bad[1].do", 11),
        ("items.a.effects[1].do", 16),
    ],
)
def test_a_key_is_found_on_its_line_or_on_that_of_its_table(key, line):
    assert parse_toml(LAYOUT, "file").line_of(key) == line
