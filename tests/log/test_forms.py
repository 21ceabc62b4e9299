"""Logs as they come back through Windows, chat programs, editors and jq."""

import codecs
import gzip
import io
import json

import pytest

from mqcore.storage.files.reading import CHUNK_BYTES, Rereadable
from mqcore.storage.log.reader import Log
from tests.log.games import records, save, small_game


def rewritten(data, **style):
    return "".join(json.dumps(each, **style) + "\n" for each in records(data)).encode()


WRITABLE = {
    "CRLF": lambda data: data.replace(b"\n", b"\r\n"),
    "a BOM": lambda data: codecs.BOM_UTF8 + data,
    "blank lines": lambda data: b"\n" + data.replace(b"\n", b"\n\n \t\n"),
    "no last newline": lambda data: data[:-1],
    "spaces for a last line": lambda data: data + b"  ",
    "reordered keys": lambda data: rewritten(data, sort_keys=True, ensure_ascii=False),
    "added spaces": lambda data: b"  " + rewritten(data, separators=(" , ", " : ")).replace(b"\n", b" \n  "),
    "everything Notepad does": lambda data: codecs.BOM_UTF8 + data.replace(b"\n", b"\r\n")[:-2],
}
READ_ONLY = {
    "UTF-16": lambda data: data.decode().replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": lambda data: codecs.BOM_UTF16_BE + data.decode().encode("utf-16-be"),
    "UTF-16 without a BOM": lambda data: data.decode().encode("utf-16-le"),
    "UTF-16 big-endian without a BOM": lambda data: data.decode().encode("utf-16-be"),
    "UTF-32": lambda data: data.decode().encode("utf-32"),
    "gzip": gzip.compress,
    "gzip padded with zeros": lambda data: gzip.compress(data) + bytes(512),
    "gzip of UTF-16": lambda data: gzip.compress(data.decode().encode("utf-16")),
}
FORMS = WRITABLE | READ_ONLY


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_result_as_a_clean_log(form, mq):
    data = FORMS[form](small_game())
    clean, other = save(small_game()), save(data, "週五 的 game.jsonl")
    assert list(Log(other).states()) == list(Log(clean).states())
    wanted = mq("moves", clean).stdout
    for result in (mq("moves", other), mq("moves", "-", input=data)):
        assert (result.stdout, result.stderr) == (wanted, "")
    mq("verify", other)


@pytest.mark.parametrize("form", WRITABLE)
def test_appending_to_a_text_form_keeps_its_bytes_and_keeps_it_valid(form, mq):
    before = WRITABLE[form](small_game(2))
    log = save(before)
    assert mq("auto", log, "--turns", 1).stderr == ""
    assert log.read_bytes().startswith(before)
    assert list(Log(log).events()) == list(Log(save(small_game(3), "clean.jsonl")).events())


@pytest.mark.parametrize(
    "form", ["CRLF", "a BOM", "blank lines", "reordered keys", "everything Notepad does"]
)
def test_a_torn_tail_is_set_aside_in_any_text_form(form, mq):
    log = save(WRITABLE[form](small_game(3)).rstrip()[:-9])
    assert "saved aside" in mq("auto", log, "--turns", 1).stderr
    assert list(Log(log).events()) == list(Log(save(small_game(3), "clean.jsonl")).events())


@pytest.mark.parametrize("form", READ_ONLY)
def test_writing_to_utf16_or_gzip_says_how_to_get_a_writable_copy(form, mq):
    before = READ_ONLY[form](small_game())
    log = save(before)
    for words in (["auto", log], ["do", log, "end"]):
        message = mq(*words, status=2).stderr
        assert f"A {form.split()[0]} log is read-only" in message
    assert log.read_bytes() == before
    mq(*message.split("`")[1].split()[1:])
    mq("auto", "copy.jsonl", "--turns", 1)


@pytest.mark.parametrize("form", ["CRLF", "a BOM", "blank lines", "no last newline", "UTF-16", "gzip"])
def test_groups_hold_the_lines_that_mq_wrote(form):
    groups = Log(save(FORMS[form](small_game()))).recorded_groups(with_texts=True)
    assert b"".join(text + b"\n" for group in groups for text in group.texts) == small_game()


def test_a_source_too_long_to_hold_in_memory_is_read_again_whole(tmp_path):
    (file := tmp_path / "long").write_bytes(data := b"".join(b"%d\n" % n for n in range(300_000)))
    source = Rereadable(file)
    first = b"".join(iter(lambda: source.read(CHUNK_BYTES), b""))
    file.write_bytes(b"changed")
    source.seek(0)
    assert first == source.read() == data
    assert not isinstance(source._copy, io.BytesIO)
