import json

import pytest
from wcwidth import wcswidth

from mqcore.storage.packs.load import load_pack

PACK = """
extends = "core"

[items.test-sword]
name = { en = "Zweihänder", zh-TW = "測試巨劍" }
text = "Mind\\u001b[2J the zorble."
slot = "two-hands"
bonus = 4
copies = 2
"""


@pytest.fixture
def cards(mq, tmp_path):
    (tmp_path / "pack.toml").write_text(PACK, "utf-8")
    return lambda *words, **expected: mq("cards", "--pack", "pack.toml", *words, **expected)


@pytest.mark.parametrize(
    "words", ["test-sword", "ＴＥＳＴ-sword", "zweihänder", "測試巨劍", "巨劍", "zorbles weapon"]
)
def test_a_card_is_found_by_id_name_or_words_of_either_language(cards, words):
    assert cards(*words.split()).stdout.splitlines() == [
        "Zweihänder (test-sword), 2 copies",
        "  Two-handed weapon. Strength +4.",
        '  "Mind\\x1b[2J the zorble."',
    ]


def test_the_json_defines_the_cards_as_a_log_does(cards):
    found = json.loads(cards("test-sword", "--json", "--lang", "zh-TW").stdout)
    assert list(found) == ["rooms", "monsters", "items", "abilities"]
    assert [(each["id"], each["bonus"]) for each in found["items"]] == [("test-sword", 4)]


def test_a_misspelt_id_is_status_1_with_a_suggestion(cards):
    assert "Did you mean test-sword?" in cards("tset-sword", status=1).stderr
    assert not any(json.loads(cards("tset-sword", "--json", status=1).stdout).values())


@pytest.mark.parametrize("lang", ["en", "zh-TW"])
def test_without_words_the_whole_pack_is_listed_in_80_columns(mq, lang):
    listed = mq("cards", "--lang", lang).stdout
    assert [card for card in load_pack("core").deck_of if card not in listed] == []
    assert max(map(wcswidth, listed.splitlines())) <= 80
