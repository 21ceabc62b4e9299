"""Whatever is done to a pack, the result is a pack that a log can hold, or an error that can be worded."""

from importlib.resources import files

import msgspec
import tomli
from hypothesis import given
from hypothesis import strategies as st

from mqcore.languages import LANGS
from mqcore.model.errors import BadInput
from mqcore.model.pack import Pack
from mqcore.storage.files.toml import parse_toml
from mqcore.storage.packs.load import load_pack
from mqcore.storage.packs.merge import merge
from mqcore.text.errors import explain

TABLES = [
    table
    for section in ("rooms", "monsters", "items", "abilities")
    for table in files("mqcore.storage.packs")
    .joinpath(f"core/{section}.toml")
    .read_text("utf-8")
    .split("\n\n")
    if table.startswith("[")
]
WORDS = st.sampled_from(
    ["like", "do", "n", "slot", "only", "quack", "hand", "kill", "deals", "id", "1,000", ""]
)
VALUES = st.recursive(
    WORDS | st.text(max_size=4) | st.integers() | st.booleans() | st.floats() | st.dates(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=3,
)


def loads_or_explains(read_tables):
    try:
        pack = merge(load_pack(), read_tables())
    except BadInput as error:
        fault = error
    else:
        assert msgspec.json.decode(msgspec.json.encode(pack), type=Pack) == pack
        return
    assert fault.line or fault.key
    assert all(explain(fault, lang) for lang in LANGS)


@given(st.sampled_from(TABLES), st.data())
def test_a_pack_with_mistyped_text_loads_or_is_explained(text, data):
    start = data.draw(st.integers(0, len(text)))
    typed = data.draw(st.text("[]{}=,.\"'#\\\n\r -09a“，\0", max_size=3))
    text = text[:start] + typed + text[start + data.draw(st.integers(0, 5)) :]
    loads_or_explains(lambda: parse_toml(text, "pack.toml").tables)


@given(st.sampled_from(TABLES).map(tomli.loads), st.data())
def test_a_pack_with_any_value_under_any_key_loads_or_is_explained(tables, data):
    table = data.draw(st.sampled_from(list(tables_in(tables))))
    table[data.draw(st.sampled_from(list(table)) | WORDS)] = data.draw(VALUES)
    loads_or_explains(lambda: tables)


def tables_in(value):
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from tables_in(each)
