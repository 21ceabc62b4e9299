import json
from pathlib import Path

import pytest

import mqcore
from mqcore.storage.log.reader import Log
from mqcore.storage.packs.load import load_pack
from mqcore.testing.transcript import log_transcript
from tests.history.games import CARDS, FIGHT, save, scenario_log
from tests.log.games import PACK


def draws(log, rule=None):
    events = (each for each in Log(log).events() if each.type == "card_drawn" and rule in (None, each.rule))
    return [(each.seat, each.card) for each in events]


def pack(text):
    return save(text.encode(), "pack.toml")


def axe_of(bonus):
    return pack(f'[items.axe]\nslot = "hand"\nbonus = {bonus}')


def test_with_nothing_changed_the_new_log_has_the_same_bytes(mq, game):
    assert "Nothing came out differently" in mq("rebase", game, "-o", "new").stdout
    assert Path("new").read_bytes() == game.read_bytes()


def test_a_round_lost_by_less_is_only_a_sum(mq, fight):
    found = json.loads(mq("rebase", fight, "-o", "new", "--pack", axe_of(1), "--json").stdout)
    (change,) = found["changes"]
    assert (found["complete"], change["kind"], change["seq"]) == (True, "sum", 4)
    assert [change[side][0]["munchkin_total"] for side in ("old", "new")] == [9, 8]
    mq("verify", "new")


def test_it_tells_the_changed_outcome_and_keeps_what_comes_before_the_first_refusal(mq, fight):
    made = mqcore.rebase(fight, "new", pack=axe_of(3))
    assert (made.changes[0].kind, made.changes[0].new[0].event.won) == ("outcome", True)
    assert (made.stop.head.event.action.direction, made.actions) == ("north", 4)
    assert mqcore.replay("new") == made.state
    result = mq("rebase", fight, "-o", "other", "--pack", axe_of(3), status=1)
    assert "Red wins the round, 10 to 9." in result.stdout
    assert Path("other").read_bytes() == Path("new").read_bytes()
    mq("verify", "new")


def test_a_total_that_stays_different_is_no_news(mq):
    mqcore.new_game("old", seed="1", pack=pack(PACK), settings=["setup.abilities=18", "setup.treasures=0"])
    mqcore.do("old", "play hex on blue")
    made = mqcore.rebase("old", "new", settings=["setup.gold=500"])
    assert (made.changes, made.state.player("blue").gold) == ((), 400)


@pytest.mark.parametrize("recorded_with", ["true", "false"])
def test_a_draw_more_or_fewer_leaves_the_other_draws_with_their_seats(mq, recorded_with):
    many = pack("".join(f'[abilities.card{n}]\nkind = "special"\n' for n in range(30)))
    settings = ["roam.refill=false", "turn.charity=99", f"monster.die-card={recorded_with}"]
    mqcore.new_game("old", seed="1", players=4, pack=many, settings=settings)
    mqcore.do("old", "end [red]", "end [green]")
    other = "false" if recorded_with == "true" else "true"
    made = mqcore.rebase("old", "new", settings=[f"monster.die-card={other}"])
    assert [change.kind for change in made.changes] == ["outcome"] * 2
    assert draws("new", "turn.draw") == draws("old", "turn.draw")
    assert abs(len(draws("new")) - len(draws("old"))) == 2
    mq("verify", "new")


def test_a_die_more_for_the_fighter_leaves_the_helper_their_own(mq):
    helped = (
        FIGHT.partition("script =")[0] + 'script = """\nred: ask blue\nblue: accept\nred: roll [1 6 vs 3]"""'
    )
    axe = pack('[items.axe]\nslot = "hand"\ndice = 1')
    thrown = mqcore.rebase(save(scenario_log(helped)), "new", pack=axe).state.fight.throws
    assert [(each.who, each.dice[0], len(each.dice)) for each in thrown] == [
        ("red", 1, 2), ("blue", 6, 1), ("troll", 3, 1)
    ]  # fmt: skip


def test_it_never_replaces_its_log_or_its_pack(mq, game):
    before = game.read_bytes(), pack(PACK).read_bytes()
    for new in (game, "pack.toml"):
        with pytest.raises(mqcore.BadInput, match="will not replace"):
            mqcore.rebase(game, new, pack="pack.toml", force=True)
    assert (game.read_bytes(), Path("pack.toml").read_bytes()) == before


@pytest.mark.parametrize("words", [("rebase", "-o", "new"), ("verify",)], ids=lambda words: words[0])
def test_a_misspelt_option_is_bad_usage(mq, game, words):
    assert "flee.roll" in mq(*words, game, "--set", "flee.rol=4", status=2).stderr
    assert not Path("new").exists()


def test_verify_finds_where_one_option_first_matters(mq, fight):
    assert "with --set flee.roll=6, the game first differs at event 14" in (
        mq("verify", fight, "--set", "flee.roll=6", status=1).stdout
    )
    mq("verify", fight, "--set", "boss.level=30")


def test_a_log_gives_its_pack_also_from_standard_input(mq, game):
    wanted = mq("cards", "--pack", pack(PACK), "--json").stdout
    assert mq("cards", "--pack", game, "--json").stdout == wanted
    assert mq("cards", "--pack", "-", "--json", input=game.read_bytes()).stdout == wanted
    assert mq("cards", "--pack", "-", "--json", input=PACK).stdout == wanted


def test_a_card_added_to_the_pack_changes_nothing_and_diff_says_so(mq):
    mqcore.new_game("old", seed="7", pack=pack(PACK), players=2)
    mqcore.auto("old", turns=2)
    bigger = pack(PACK + "[items.apple]\n[abilities.bard]\nkind = 'class'")
    mq("verify", "old", "--pack", bigger, status=1)
    made = mqcore.rebase("old", "new", pack=bigger)
    assert (made.changes, made.stop, draws("new")) == ((), None, draws("old"))
    mq("verify", "new")
    assert "Play is the same throughout." in mq("diff", "old", "new", status=1).stdout
    assert log_transcript("old", pack=load_pack(bigger)) == log_transcript("old")
    assert "axe" in mq("log", "new", "--to", 0, "--json").stdout
    assert "axe" not in mq("log", "new", "--as", "public", "--to", 0, "--json").stdout


def test_a_card_taken_out_of_the_pack_is_replaced_and_the_other_draws_stay(mq):
    mqcore.new_game("old", seed="7", pack=pack(PACK), players=2)
    made = mqcore.rebase("old", "new", pack=pack(PACK.replace("abilities.hex", "abilities.jinx")))
    assert [change.kind for change in made.changes] == ["outcome"]
    pairs = list(zip(draws("old"), draws("new"), strict=True))
    assert all((old == new) == (old[1] != "hex") for old, new in pairs)
    mq("verify", "new")


def test_a_packs_options_give_way_to_the_new_packs_and_the_games_own_stay(mq):
    old = pack(PACK + "[options]\nflee.roll = 2\nhelp.max = 1")
    mqcore.new_game("old", pack=old, settings=["boss.level=9"])
    new = pack(PACK + "[options]\nflee.roll = 3\nboss.level = 8")
    options = mqcore.rebase("old", "new", pack=new).state.options
    assert (options.flee_roll, options.help_max, options.boss_level) == (3, 3, 9)
    options = mqcore.rebase("old", "plain", rules="plain").state.options
    assert (options.flee_roll, options.help_max, options.boss_level) == (2, 1, 9)


def test_a_cards_own_die_is_kept_when_a_house_rule_rolls_before_it(mq):
    log = save(scenario_log(CARDS.partition("red: use")[0] + "go east\nplay gamble\n'''"))
    tithe = pack('[house.tithe]\ntriggers = [{ on = "enter", effects = [{ do = "gold", n = "-d6" }] }]')
    made = mqcore.rebase(log, "new", pack=tithe)
    assert [(each.kind, each.head.event.action.direction) for each in made.changes] == [("outcome", "east")]
    assert "red: play gamble [" in mq("verify", "new").stdout
    assert "The packs differ in: tithe." in mq("diff", log, "new", status=1).stdout


@pytest.mark.parametrize("seed", [1, 3, 4])
def test_leaving_out_an_undo_changes_nothing_where_a_choice_holds_up_an_else(mq, seed):
    game = mqcore.Game.new(players=3, seed=seed, pack="deep")
    game.do("set red.gold = 5")
    game.undo()
    game.auto(turns=14)
    assert any(
        step.__class__.__name__ == "Otherwise"
        for event in game.events
        for step in getattr(event, "steps", ())
    )
    game.save("game.jsonl")
    assert mqcore.rebase("game.jsonl", "new.jsonl").changes == ()


def test_a_dry_run_says_the_same_and_writes_nothing(mq, fight):
    words = ("rebase", fight, "--pack", axe_of(3), "--json", "-o", "new")
    would = mq(*words, "--dry-run", status=1).stdout
    assert not Path("new").exists()
    assert would == mq(*words, status=1).stdout
    assert "It would stop after 4 actions" in mq(*words[:4], "--dry-run", status=1).stdout
    assert "--dry-run" in mq(*words[:4], status=2).stderr


def test_bots_finish_a_game_that_is_cut_and_leave_alone_one_that_is_not(mq):
    mqcore.new_game("old", seed="7", players=3)
    mqcore.auto("old", turns=12)
    cut = mqcore.rebase("old", "cut", settings=["fight.compare=at-least", "setup.moves=2"])
    words = (
        "rebase",
        "old",
        "--set",
        "fight.compare=at-least",
        "--set",
        "setup.moves=2",
        "--finish",
        "--json",
    )
    found = json.loads(mq(*words, "-o", "whole").stdout)
    assert (found["complete"], found["actions"], found["finished"] > 0) == (False, cut.actions, True)
    assert Path("whole").read_bytes().startswith(Path("cut").read_bytes())
    assert mqcore.replay("whole").over
    mq("verify", "whole")
    mq("rebase", "old", "-o", "same", "--finish")
    assert Path("same").read_bytes() == Path("old").read_bytes()
    assert "nobody" in mq("rebase", "old", "--dry-run", "--bot", "nobody", status=2).stderr


def test_several_logs_keep_their_names_and_a_bad_one_stops_no_other(mq, fight):
    Path("games/old").mkdir(parents=True)
    save(fight.read_bytes(), "games/old/a.jsonl")
    save(b"{", "games/bad.jsonl")
    found = json.loads(mq("rebase", "games", fight, "-o", "new", "--json", status=2).stdout)
    assert [log["new"] for log in found["logs"]] == [
        str(Path("new/old/a.jsonl")),
        str(Path("new/fight.jsonl")),
    ]
    assert [error["file"] for error in found["errors"]] == [str(Path("games/bad.jsonl"))]
    assert Path("new/old/a.jsonl").read_bytes() == fight.read_bytes()
    told = mq("rebase", "games/old", fight, "--pack", axe_of(3), "--dry-run", status=1).stdout
    assert told.endswith("0 of 2 logs go to their end.\n")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["a", "b", "-o", "new"], "would both be written here"),
        (["a", "fight.jsonl", "-o", "b"], "exists"),
        (["fight.jsonl", "a", "-o", "a", "--force"], "reads"),
        (["a", "-", "-o", "new"], "A pipe has no name"),
    ],
)
def test_of_several_logs_none_is_written_unless_all_can_be(mq, fight, words, said):
    for folder in "ab":
        Path(folder).mkdir()
        save(fight.read_bytes(), f"{folder}/game.jsonl")
    before = sorted(Path().rglob("*"))
    assert said in mq("rebase", *words, status=2).stderr
    assert sorted(Path().rglob("*")) == before
