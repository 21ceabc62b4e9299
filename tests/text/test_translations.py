"""Nothing that a user can read is missing from either language."""

import ast
import os
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from string import Formatter

import pytest

import mqcli
import mqcore
import mqweb
from mqcore.languages import LANGS, TOPICS, messages
from mqcore.model.options import RULESETS, Options
from mqcore.model.rule import Rule
from mqcore.model.value import Translated
from mqcore.notation.actions import USAGE
from mqcore.storage.packs.load import load_pack
from mqcore.text.rulebook import chapter_title, rule_text, ruleset_note

HAN = re.compile("[\u4e00-\u9fff]")
TAKING_A_KEY = {"say", "refusal", "phrase", "count", "BadInput", "MqError", "NotFound", "TornTail"}
TAKING_A_KEY |= {"SafeToTell", "NoSuchFile", "UnknownKey", "MissingKey"}


# The English of `help` is in the commands, and `tests/commands/test_help.py` checks it.
SENTENCES = TOPICS.keys() - {"amendments", "help", "rules", "template"}


def catalogue(lang):
    return {f"{topic}.{name}": text for topic in SENTENCES for name, text in messages(lang, topic).items()}


def placeholders(text):
    return {field for _, field, _, _ in Formatter().parse(text) if field}


@cache
def source():
    """Every node of the product's source, with its file's name."""
    files = [
        file for package in (mqcore, mqcli, mqweb) for file in Path(package.__file__).parent.rglob("*.py")
    ]
    files = [file for file in files if "languages" not in file.parts[-3:]]
    return [(file.name, node) for file in files for node in ast.walk(ast.parse(file.read_text("utf-8")))]


def page_source():
    files = (Path(mqweb.__file__).parent / "static").rglob("*.*")
    return "".join(file.read_text("utf-8") for file in files)


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def keys_in_calls():
    """Each key that a call names, with the call and its file."""
    for file, call in source():
        if isinstance(call, ast.Call):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            if name in TAKING_A_KEY:
                found = (key for arg in call.args[:2] for key in literals(arg))
                yield from ((key, call, file) for key in found if re.fullmatch(r"\w+\.[\w.-]+", key))


def patterns_in_source():
    """An f-string that begins with a topic stands for every key that it could spell."""
    for _, node in source():
        if isinstance(node, ast.JoinedStr) and node.values:
            start = "".join(literals(node.values[0]))
            if "." in start and start.partition(".")[0] in SENTENCES:
                yield "".join(
                    re.escape(literals(part)[0]) if literals(part) else ".+" for part in node.values
                )


def test_both_languages_have_the_same_messages():
    assert set(catalogue("en")) == set(catalogue("zh-TW"))


def test_a_translation_has_the_same_placeholders():
    english, chinese = catalogue("en"), catalogue("zh-TW")
    assert [key for key in english if placeholders(english[key]) != placeholders(chinese.get(key, ""))] == []


def test_no_english_sentence_is_left_as_its_own_translation():
    chinese = catalogue("zh-TW")
    sentences = [key for key, text in catalogue("en").items() if re.search("[a-z]+ [a-z]+ [a-z]+", text)]
    assert [key for key in sentences if not HAN.search(chinese.get(key, ""))] == []


def test_every_key_in_the_source_has_a_message():
    known = catalogue("en")
    assert [(file, key) for key, _, file in keys_in_calls() if key not in known] == []


def test_every_key_in_the_page_has_a_message():
    keys = re.findall(r"""(?:say\("|{{)(\w+\.[\w-]+)""", page_source())
    assert keys
    assert set(keys) - set(catalogue("en")) == set()


def test_an_error_is_given_every_detail_that_its_message_needs():
    known = catalogue("en")
    lacking = [
        (file, key)
        for key, call, file in keys_in_calls()
        if getattr(call.func, "id", None) in TAKING_A_KEY - {"count"}
        and None not in (given := {keyword.arg for keyword in call.keywords})
        and not placeholders(known.get(key, "")) <= given
    ]
    assert lacking == []


def test_every_message_is_used():
    written = {text for _, node in source() if isinstance(node, ast.Constant) for text in literals(node)}
    written |= {f"verb.{verb}" for verb in USAGE}
    written |= {key for key in catalogue("en") if key.startswith("usage.click-")}
    page = page_source()
    written |= set(re.findall(r"""(?:"|{{)(\w+\.[\w-]+)""", page))
    in_scripts = [re.escape(start) + ".+" for start in re.findall(r"`(\w+\.[\w-]*)\$\{", page)]
    spelt = re.compile("|".join([*patterns_in_source(), *in_scripts]))
    assert [key for key in catalogue("en") if key not in written and not spelt.fullmatch(key)] == []


@pytest.mark.parametrize("lang", LANGS)
def test_the_text_has_every_rule_and_no_other(lang):
    assert list(messages(lang, "rules")) == list(Rule)


def test_every_rule_has_the_same_parts_in_both_languages():
    options = Options().by_rule()
    for rule in Rule:
        english, chinese = rule_text(rule, "en"), rule_text(rule, "zh-TW")
        assert english.stated or english.ruling, rule
        assert (english.option is not None) == (chinese.option is not None) == (rule in options), rule
        pairs = [(getattr(english, part), getattr(chinese, part)) for part in ("title", "stated", "ruling")]
        pairs.append((chapter_title(rule, "en"), chapter_title(rule, "zh-TW")))
        if english.option:
            pairs.append((english.option.meaning, chinese.option.meaning))
            pairs.append((english.option.evidence, chinese.option.evidence))
        assert all(bool(ours) == bool(HAN.search(theirs)) for ours, theirs in pairs), rule


def test_each_difference_of_rulebook_has_its_evidence():
    weber, rulebook = RULESETS["weber"].by_rule(), RULESETS["rulebook"].by_rule()
    differing = {rule for rule in weber if weber[rule] != rulebook[rule]}
    assert {rule for rule in weber if rule_text(rule).option.evidence} == differing
    assert "partial" in ruleset_note("rulebook")
    assert all(HAN.search(ruleset_note(name, "zh-TW")) for name in RULESETS)


def test_every_card_room_and_deal_of_the_core_pack_is_in_both_languages():
    def in_both(text):
        return isinstance(text, Translated) and text.en and HAN.search(text.zh_tw or "")

    pack = load_pack("core")
    things = (*pack.rooms, *pack.monsters, *pack.items, *pack.abilities)
    things += tuple(deal for room in pack.rooms for deal in room.deals)
    assert [
        each.id for each in things if not in_both(each.name) or (each.text and not in_both(each.text))
    ] == []


def test_a_third_language_is_one_new_folder(tmp_path):
    shutil.copytree(Path(mqcore.__file__).parent, tmp_path / "mqcore")
    (french := tmp_path / "mqcore/languages/fr").mkdir()
    (french / "story.py").write_text(
        'ACTION = {"go": "{seat} va vers {direction}."}\nWORD = {"north": "le nord", "seat-red": "Rouge"}\n'
    )
    (french / "notation.py").write_text('VERB = {"go": "aller vers {direction}"}\n')
    (tmp_path / "pack.toml").write_text('[rooms.cave]\nname = { en = "Cellar", fr = "Cave à vin" }', "utf-8")

    def run(*words):
        environment = {**os.environ, "LANGUAGE": "fr_FR", "PYTHONUTF8": "1"}
        command = [sys.executable, "-m", "mqcli", *words]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, encoding="utf-8")

    run("new", "game.jsonl", "--pack", "pack.toml")
    told = run("do", "game.jsonl", "Rouge: aller vers le nord")
    assert "Rouge va vers le nord." in told
    assert "Rouge enters Cave à vin." in told
