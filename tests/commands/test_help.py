"""Help and bad usage in other languages. A failure here names the key that the topic `help` needs."""

import re

import click
import pytest

from mqcli import flags
from mqcli.main import COMMANDS, main
from mqcli.terminal.console import width
from mqcli.terminal.help import flag_key
from mqcore.languages import LANGS, messages

TRANSLATIONS = LANGS[1:]


def english_help(name, lang):
    """Each key that the command needs, with the English that it translates."""
    command = main if name == "mq" else main.get_command(None, name)
    yield name, re.sub(r"\x08\n(.+\n)+", "", command.help)
    for flag in command.get_params(click.Context(command, **main.context_settings)):
        if isinstance(flag, click.Option) and not flag.hidden:
            key = flag_key(command, flag, lang)
            is_shared = flag.help in shared_help() or key in ("--help", "--version")
            yield key if is_shared or " " in key else f"{name} {key}", flag.help or ""


def shared_help():
    decorators = [
        each for each in vars(flags).values() if getattr(each, "__module__", "") == "click.decorators"
    ]
    return {decorate(lambda: None).__click_params__[0].help for decorate in decorators}


@pytest.mark.parametrize("lang", TRANSLATIONS)
@pytest.mark.parametrize("name", ["mq", *COMMANDS])
def test_every_command_and_flag_is_translated(name, lang):
    translated, english = messages(lang, "help"), dict(english_help(name, lang))
    assert [key for key in english if key not in translated] == []

    def facts(text):
        return set(re.findall(r"--[a-z-]+|\b\d\d+\b", text))

    # A flag or a figure that only the English names shows that the translation has fallen behind.
    assert [key for key in english if facts(english[key]) - facts(translated[key])] == []


@pytest.mark.parametrize("lang", TRANSLATIONS)
def test_no_translation_is_left_over(lang):
    needed = {key for name in ("mq", *COMMANDS) for key, _ in english_help(name, lang)}
    assert set(messages(lang, "help")) - needed == set()


@pytest.mark.parametrize("name", [None, *COMMANDS])
def test_help_in_chinese_fits_the_terminal_and_keeps_the_examples(mq, name):
    words = [name, "--help"] if name else ["--help"]
    english, chinese = mq(*words).stdout, mq(*words, "--lang", "zh-TW").stdout
    examples = re.findall(r"^    mq .*", english, re.MULTILINE)
    assert all(example in chinese for example in examples)
    prose = [line for line in chinese.splitlines() if line not in examples]
    assert max(map(width, prose)) <= 80
    assert not re.search(r"Usage|Options|Example|\b(the|By default)\b", "\n".join(prose))


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("new", "少了參數 'LOG'。"),
        ("view game.jsonl", "少了選項"),
        ("new a b", "有多餘的參數（b）。"),
        ("new a --forc", "這個選項。是不是要輸入"),
        ("new a --see", "這個選項。是不是要輸入其中之一"),
        ("new a --players x", "'--players' 的值不正確：'x' 不是整數。"),
        ("new a --players", "選項 '--players' 後面需要一個值。"),
        ("new a --force=1", "選項 '--force' 後面不能有值。"),
        ("replay a --at -1", "-1 不在 x>=0 的範圍內。"),
        ("replay a --as 黑方", "'黑方' 不在可用的值之中"),
    ],
)
def test_bad_usage_is_explained_in_chinese(mq, line, said):
    command, *words = line.split()
    error = mq(command, "--lang=zh-TW", *words, status=2).stderr
    assert said in error
    assert error.startswith("用法：mq ")


def test_help_follows_the_locale(mq, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh_TW")
    assert "在新的紀錄檔開一場遊戲。" in mq("-h").stdout
    assert "Start a game" in mq("new", "-h", "--lang", "en").stdout


def test_each_command_is_listed_by_the_first_paragraph_of_its_own_help():
    own = {name: main.get_command(None, name).help.partition("\n\n")[0] for name in COMMANDS}
    assert own == COMMANDS


@pytest.mark.parametrize("columns", [50, 80])
def test_the_list_of_commands_is_laid_out_as_click_would(columns):
    ours, usual = click.HelpFormatter(width=columns), click.HelpFormatter(width=columns)
    main.format_commands(click.Context(main), ours)
    click.Group.format_commands(main, click.Context(main), usual)
    assert ours.getvalue() == usual.getvalue()
