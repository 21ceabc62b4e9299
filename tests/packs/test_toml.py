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
        ('name = "a"\nname = "b"', "toml.duplicate", 2),
        ("[items.a]\n[items.b]\n[items.a]", "toml.duplicate", 3),
        ("[items.a]\nname = { en = 'a', en = 'b' }", "toml.duplicate", 2),
        ("[items.a]\n<<<<<<< HEAD\nvalue = 1", "toml.conflict", 2),
        ("[items.a]\nvalue = 1,000", "toml.thousands", 2),
        ("[items.斧頭]", "toml.not-ascii", 1),
        ('name = "x\ntext = "y"', "toml.open-string", 1),
        ("name = 'x\n\n[links]", "toml.open-string", 1),
        ('\nname = """x\n\n[links]', "toml.open-string", 2),
        ("[items.a]\neffects = [{ do = 'kill' }", "toml.open-array", 2),
        ("name = { en = 'a'  # Short.\n\n# Next.\n[items.a]", "toml.open-table", 1),
        ("name = {\n  en = 'a'\n  zh-TW = 'b'\n}", "toml.open-table", 2),
        ("name = {\n  en = 'a',\n  en = 'b',\n}", "toml.duplicate", 3),
        ("name = {\n  en = 'a',\n\n# The end.\n", "toml.syntax", 2),
        ('extends = "C:\\packs"', "toml.backslash", 1),
        ("extends = core", "toml.value", 1),
        ("name 'a'", "toml.syntax", 1),
        pytest.param("\na = " + "9" * 5000, "toml.long-number", 2, id="long number"),
        pytest.param("a = " + "[" * 100_000, "toml.too-deep", 1, id="deep arrays"),
        pytest.param("a = " + "{b=" * 100_000, "toml.too-deep", 1, id="deep tables"),
        pytest.param("a." * 100_000 + "a = 1", "toml.too-deep", 1, id="deep key"),
        pytest.param('\nname = "地下城的怪物"'.encode("big5"), "file.not-utf8", 2, id="Big5"),
        pytest.param("#" * (limits.TOML_BYTES + 1), "file.too-large", None, id="too large"),
    ],
)
def test_unreadable_toml_names_its_line_and_actual_cause(fault, content, reason, line):
    error = fault(content)
    assert (error.reason, error.file, error.line) == (reason, "pack.toml", line)


@pytest.mark.parametrize(
    ("content", "line", "said"),
    [
        ('text = "“fine”"\nname = “x”', 2, "`name = →“x”`. Type plain, half-width"),
        ('name = "x”\ntext = "y"', 1, 'never closed by a straight one of its kind: `name = →"x”`'),
        ("[items.a]\nvalue＝1", 2, "`value→＝1`. Type plain, half-width"),
        ("[items.a]\n\u3000value = 1", 2, "`→<U+3000>value = 1`"),
        ("[items.a]\nname =\u00a0'a'", 2, "`name =→<U+00A0>'a'`"),
        ("[items.a]\n\tval\u200bue = 1", 2, "`val→<U+200B>ue = 1`"),
        ("```toml\n[items.a]\n```", 1, "→```toml"),
        ("[code]\n[items.a]\n[/code]", 3, "`[→/code]`"),
        ("> [items.a]\n> value = 1", 1, "`→> [items.a]`"),
        ("tags = ['a'  # One.\n\n'b']", 1, "`tags = ['a'→  # One.`"),
        (f"text = '{'a' * 99}' {'b' * 99}", 1, f"`...{'a' * 28}' →{'b' * 30}...`"),
    ],
)
def test_a_line_that_does_not_parse_is_quoted_where_it_goes_wrong(fault, content, line, said):
    error = fault(content)
    assert error.line == line
    assert said in str(error)


SPREAD_OUT = """\
[monsters.troll]
name = {
    en = "Tr\\x6fll",  # With an escape.
    zh-TW = "巨魔",
}
level = 5
bad = [{
    do = "hurt",
    n = 2,
}, { do = "kill", }]
"""


def test_an_inline_table_may_have_several_lines_comments_and_a_last_comma(load):
    assert load(SPREAD_OUT) == load(
        '[monsters.troll]\nname = { en = "Troll", zh-TW = "巨魔" }\nlevel = 5\n'
        'bad = [{ do = "hurt", n = 2 }, { do = "kill" }]'
    )


@pytest.mark.parametrize(
    ("right", "wrong", "line"),
    [('"巨魔"', "1", 4), ("level", "levle", 6), ("n = 2", "m = 2", 9), ("kill", "kil", 10)],
)
def test_a_slip_in_or_after_such_a_table_is_found_on_its_own_line(fault, right, wrong, line):
    assert fault(SPREAD_OUT.replace(right, wrong)).line == line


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
