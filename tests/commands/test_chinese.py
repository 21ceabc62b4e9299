"""Commands read Chinese whatever `--lang` is, and write the same log."""

from pathlib import Path


def test_a_game_typed_in_chinese_has_the_same_log(mq):
    mq("new", "en.jsonl", "--seats", "red=Ann,blue", "--seed", 7)
    mq("new", "zh.jsonl", "--seats", "紅方＝Ann；藍方", "--seed", 7)
    mq("do", "en.jsonl", "red: go east [door wall passage blue]")
    mq("do", "zh.jsonl", "紅方: 往東 [門 牆 走道 藍色]")
    mq("auto", "en.jsonl", "--turns", 1, "--seats", "red,blue", "--bot", "blue=random")
    mq("auto", "zh.jsonl", "--turns", 1, "--seats", "紅方 藍方", "--bot", "藍方=random")
    assert Path("zh.jsonl").read_bytes() == Path("en.jsonl").read_bytes()
    assert mq("replay", "zh.jsonl", "--as", "藍方").stdout == mq("replay", "en.jsonl", "--as", "blue").stdout


def test_a_full_width_seed_is_kept_and_announced(mq):
    assert "`７` is kept as typed" in mq("new", "wide.jsonl", "--seed", "７").stderr
    assert mq("new", "plain.jsonl", "--seed", "7").stderr == ""
    assert mq("get", "wide.jsonl", "red.hand").stdout != mq("get", "plain.jsonl", "red.hand").stdout


def test_a_script_is_read_in_chinese_and_a_players_name_wins_over_its_keywords(mq):
    scenario = """
[players.red]
name = "設定狂"
at = "den"
hand = ["banana-peel"]
[players.blue]
[rooms.den]
at = [1, 0]
[monsters.scooter-orcs]
like = "scooter-orcs"
at = "den"
[play]
script = '''
設定 blue.level = 3
設定狂：play banana-peel on Orcs on a Scooter
預期【weber】scooter-orcs.strength == 4
藍方搜索
預期不允許 fight.locked
預期 blue.level == 3
'''
"""
    assert "3 expectations hold" in mq("judge", "-", input=scenario).stdout
