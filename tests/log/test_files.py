import errno
import gzip
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest

from mqcore.model.errors import BadInput
from mqcore.storage.files.reading import CHUNK_BYTES, read_text
from mqcore.storage.files.writing import write_new
from mqcore.text.errors import explain

TEXT = 'title = "小白 🎲"\n' * (CHUNK_BYTES // 5)


def complaint(call, *arguments):
    with pytest.raises(BadInput) as caught:
        call(*arguments)
    return explain(caught.value)


def failing(number):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    return fail


@pytest.mark.parametrize("pack", [bytes, gzip.compress], ids=["plain", "gzip"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_text_reads_the_same_in_every_form(encoding, pack):
    Path("a.toml").write_bytes(pack(TEXT.encode(encoding)))
    assert read_text("a.toml", 2**20) == TEXT


def test_gzip_files_joined_end_to_end_read_as_one():
    Path("a.gz").write_bytes(gzip.compress(b"one\n") + gzip.compress(b"two\n"))
    assert read_text("a.gz", 100) == "one\ntwo\n"


@pytest.mark.parametrize("padding", [1, 512, 2 * CHUNK_BYTES])
def test_a_gzip_file_may_be_padded_with_zeros_as_from_tar_or_dd(padding):
    Path("a.gz").write_bytes(gzip.compress(b"one\n") + bytes(padding))
    assert read_text("a.gz", 2**20) == "one\n"


NOT_UTF8 = "This is not UTF-8 text. Open the file in an editor, choose Save As"


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ('a = 1\nb = "小白"\n'.encode("big5"), f"a.toml:2: {NOT_UTF8}"),
        ('a = 1\nb = "地下城"\n'.encode("gbk"), f"a.toml:2: {NOT_UTF8}"),
        ('a = 1\n\nb = "Zoë"\n'.encode("latin-1"), f"a.toml:3: {NOT_UTF8}"),
        ('a = 1\nb = "\ud83c"\n'.encode("utf-16", "surrogatepass"), f"a.toml:2: {NOT_UTF8}"),
        ("a = 1\nb = 2\n".encode("utf-16")[:-3], "a.toml:2: The file starts as UTF-16"),
        (gzip.compress(b"a = 1\n")[:-3], "a.toml: The gzip data is damaged"),
        (b"\x1f\x8b is all that there is", "a.toml: The gzip data is damaged"),
    ],
    ids=["big5", "gbk", "latin-1", "half a character", "cut utf-16", "cut gzip", "not gzip"],
)
def test_undecodable_text_gives_the_line_and_the_cause(data, said):
    Path("a.toml").write_bytes(data)
    assert complaint(read_text, "a.toml", 100).startswith(said)


@pytest.mark.parametrize("pack", [bytes, gzip.compress], ids=["plain", "gzip"])
def test_the_limit_is_exact_and_holds_after_gunzip(pack):
    Path("a").write_bytes(pack(b"x" * 2**20))
    assert len(read_text("a", 2**20)) == 2**20
    Path("a").write_bytes(pack(b"x" * (2**20 + 1)))
    assert "over the limit of 1 MiB" in complaint(read_text, "a", 2**20)


def test_a_misspelt_file_name_gets_a_suggestion():
    Path("game.jsonl").touch()
    assert (
        complaint(read_text, "gmae.jsonl", 1) == "gmae.jsonl: There is no such file. Did you mean game.jsonl?"
    )


def test_a_folder_is_neither_read_nor_replaced():
    Path("here").mkdir()
    assert "This is a folder" in complaint(read_text, "here", 1)
    assert "This is a folder" in complaint(write_new, "here", b"x", True)


def test_a_pipe_is_not_replaced_even_by_force():
    os.mkfifo("pipe")
    assert "device or a pipe" in complaint(write_new, "pipe", b"x", True)
    assert Path("pipe").is_fifo()


def test_a_file_is_overwritten_only_by_force():
    write_new("a", b"one")
    assert "--force" in complaint(write_new, "a", b"two")
    assert Path("a").read_bytes() == b"one"
    write_new("a", [b"th", b"ree"], force=True)
    assert Path("a").read_bytes() == b"three"
    assert os.listdir() == ["a"]


def test_force_writes_through_a_symbolic_link():
    write_new("a", b"one")
    Path("link").symlink_to("a")
    write_new("link", b"two", force=True)
    assert (Path("link").is_symlink(), Path("a").read_bytes()) == (True, b"two")


@pytest.mark.parametrize("links", [True, False], ids=["with links", "as on FAT"])
def test_of_eight_writers_racing_for_a_name_one_wins(links, monkeypatch):
    if not links:
        monkeypatch.setattr(os, "link", failing(errno.EPERM))
    all_found_it_vacant = Barrier(8)

    def data(writer):
        all_found_it_vacant.wait()
        yield b"%d" % writer

    def race(writer):
        try:
            write_new("a", data(writer))
        except BadInput as error:
            return error.reason
        return "won"

    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(race, range(8)))
    assert sorted(results) == ["file.exists"] * 7 + ["won"]
    assert Path("a").read_bytes() == b"%d" % results.index("won")
    assert os.listdir() == ["a"]


def test_a_new_file_has_no_name_until_it_is_on_disk(monkeypatch):
    seen = []
    monkeypatch.setattr(os, "fsync", lambda fd: seen.append((os.fstat(fd).st_size, os.path.exists("a"))))
    write_new("a", b"whole")
    assert seen[0] == (5, False)


@pytest.mark.parametrize("force", [False, True])
def test_a_full_disk_leaves_what_was_there(force, monkeypatch):
    if force:
        write_new("a", b"old")
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    assert "no room to write" in complaint(write_new, "a", b"new", force)
    assert {each.name: each.read_bytes() for each in Path().iterdir()} == ({"a": b"old"} if force else {})


def test_an_interrupted_write_leaves_no_file():
    def data():
        yield b"half"
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_new("a", data())
    assert os.listdir() == []


def test_a_missing_folder_is_named_as_the_cause():
    assert complaint(write_new, "nowhere/a", b"x").startswith("nowhere/a: The folder for this file")
