"""The pages on the format and its limits are complete and true."""

import re
from hashlib import blake2b
from pathlib import Path
from typing import get_args

import msgspec

from mqcore.model import limits
from mqcore.model.actions import StoredAction
from mqcore.model.effects import BaseEffect
from mqcore.model.events import EVENT_TYPES, Consequence, Head, StoredEvent
from mqcore.model.steps import Step
from mqcore.rules.engine.chance import ALGORITHM, pick
from mqcore.storage.log.codec import decode, encode
from mqcore.storage.packs.merge import PACK_BYTES
from mqcore.table import table

DOCS = Path(__file__).parents[2] / "docs" / "programmers"
FORMAT_PAGE = (DOCS / "log-format.md").read_text(encoding="utf-8")


def tables(page, first_column):
    """The rows of the tables with this first column, as cells without backticks."""
    found = re.findall(rf"^\| {first_column} \|.*\n\|---.*\n((?:\|.*\n)+)", page, re.MULTILINE)
    return [
        [[cell.strip() for cell in row.replace("`", "").split("|")[1:-1]] for row in each.splitlines()]
        for each in found
    ]


def documented(rows):
    return {name: row[1].split() for row in rows for name in row[0].split()}


def fields(kind, *shared):
    own = (field for field in msgspec.structs.fields(kind) if field.name not in shared)
    return [field.encode_name + ("" if field.required else "?") for field in own]


def by_tag(kinds, *shared):
    return {kind.__struct_config__.tag: fields(kind, *shared) for kind in kinds}


def test_every_event_type_is_listed_with_its_fields():
    for rows, base in zip(tables(FORMAT_PAGE, "Type"), (Head, Consequence), strict=True):
        kinds = [kind for kind in EVENT_TYPES.values() if issubclass(kind, base)]
        assert documented(rows) == by_tag(kinds, *base.__struct_fields__)


def test_every_verb_and_step_is_listed_with_its_fields():
    assert documented(*tables(FORMAT_PAGE, "Verbs")) == by_tag(get_args(StoredAction), "seat", "given")
    assert documented(*tables(FORMAT_PAGE, "Step")) == by_tag(get_args(Step), "rule", "cause")


def test_every_part_of_an_event_is_listed_with_its_fields():
    parts = {}

    def visit(kind):
        if isinstance(kind, msgspec.inspect.StructType):
            # Packs, effects and options have pages of their own.
            if kind.cls.__name__ in ("Pack", "Options") or issubclass(kind.cls, BaseEffect):
                return
            if kind.tag is None:
                parts[re.sub("(?<=.)([A-Z])", r"_\1", kind.cls.__name__).lower()] = fields(kind.cls)
            for field in kind.fields:
                visit(field.type)
        for inner in (*getattr(kind, "types", ()), getattr(kind, "item_type", None)):
            if inner is not None:
                visit(inner)

    visit(msgspec.inspect.type_info(StoredEvent))
    assert documented(*tables(FORMAT_PAGE, "Part")) == parts


def test_the_sample_lines_are_as_mq_writes_them():
    sample = re.search(r"```text\n(.*?)```", FORMAT_PAGE, re.DOTALL)[1].encode()
    assert encode(decode(sample.splitlines())) == sample


def test_chance_gives_the_test_vectors():
    (vectors,) = tables(FORMAT_PAGE, "Seed")
    assert f"`{ALGORITHM}`" in FORMAT_PAGE
    for seed, stream, tick, digest, among, picked in vectors:
        assert blake2b(f"{stream}:{tick}:{seed}".encode(), digest_size=8).hexdigest() == digest
        assert pick(seed, stream, int(tick), int(among)) == int(digest, 16) % int(among) == int(picked)


def test_every_limit_is_stated_once():
    rows = [row for each in tables((DOCS / "limits.md").read_text(encoding="utf-8"), "What") for row in each]
    stated = [int(row[1].split()[0].replace(",", "")) * (2**20 if "MiB" in row[1] else 1) for row in rows]
    enforced = [value for name, value in vars(limits).items() if name.isupper()]
    of_bots = [table.LAST_TURN, table.ACTIONS_IN_A_TURN, table.ENDLESS_TURN]
    assert sorted(stated) == sorted([*enforced, PACK_BYTES, *of_bots])
