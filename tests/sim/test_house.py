"""How often each house rule acted."""

import json
from collections import Counter

import pytest

import mqcore
from mqcli.terminal.console import width
from mqcore.analysis.sim.counts import Counting
from mqcore.bots.lineup import find_bot
from mqcore.storage.log.reader import Log
from tests.scenario.sketch import sketch, verdict_of
from tests.sim.duel import PACK, words
from tests.sim.test_simulate import games_of

# Red has level 4 and the troll 5.
LOSS, TIE, WIN = (f"red: fight [{dice}]" for dice in ("1 vs 6", "4 vs 3", "6 vs 1"))
TIES_WIN = 'options = { fight.compare = "at-least" }'
MORE_GOLD = 'options = { change = "more", death.gold = 100 }'
IMP, OF_IMP = '[monsters.imp]\nlevel = 1\nat = "crypt"\nbase = "red"', 'if = "foe.level == 1"'
COIN = 'effects = [{ do = "gold", n = 1 }]'


@pytest.mark.parametrize(
    ("rule", "script", "more", "times"),
    [
        (f'triggers = [{{ on = "lose", {COIN} }}]', [LOSS, LOSS], {}, 2),
        (f'triggers = [{{ on = "lose", if = "self.health == 2", {COIN} }}]', [LOSS, LOSS, LOSS], {}, 1),
        (f"uses.boast = {{ {COIN} }}", ["red: use boast", "blue: use boast"], {}, 2),
        ("bonus = 1", [LOSS, WIN], {}, 2),
        ("conditional = [{ min-level = 5, bonus = 1 }]", [LOSS], {}, 0),
        ("dice = 1", ["red: fight [1 1 vs 6]"], {}, 1),
        ("flee = 1", [LOSS, "red: flee west [6]"], {}, 1),
        ("search = 1", [WIN, "red: search [2]"], {}, 1),
        (TIES_WIN, [LOSS, TIE], {}, 1),
        (TIES_WIN, [WIN], {}, 0),
        (TIES_WIN, [TIE], {"top": TIES_WIN}, 0),
        (TIES_WIN, [TIE], {"crypt": 'options = { fight.compare = "over" }'}, 0),
        ('options = { fight.compare = "over" }', [TIE], {"top": TIES_WIN}, 1),
        ("options = { fight.loss = 0 }", [LOSS, LOSS, WIN], {}, 2),
        # The last Health is lost either way.
        ("options = { fight.loss = 2 }", [LOSS, LOSS], {"red": "health = 3"}, 1),
        ("options = { fight.levels = false }", [LOSS], {}, 1),
        ("options = { fight.items = false }", [LOSS], {}, 0),
        ("options = { fight.items = false }", [LOSS], {"red": 'table = ["axe"]'}, 1),
        ("options = { flee.roll = 3 }", ["red: flee west [1]", "red: flee west [3]"], {}, 1),
        ("options = { flee.roll = 3 }", ["red: flee west [5]"], {}, 0),
        ('options = { flee.result = "always" }', ["red: flee west"], {}, 1),
        ("options = { death.gold = 500 }", [LOSS], {"red": "health = 1"}, 1),
        ("options = { death.gold = 200 }", [LOSS], {"red": "health = 1"}, 0),
        ("options = { death.gold = 0 }", [LOSS], {"red": "health = 1"}, 1),
        ('options = { change = "less", death.gold = 200 }', [LOSS], {"red": "health = 1"}, 1),
        (
            f"{MORE_GOLD}\n[house.theirs]\n{MORE_GOLD}",
            [LOSS],
            {"red": "health = 1"},
            1,
        ),
        ('options = { change = "more", fight.loss = 1 }', [LOSS], {}, 1),
        ('conditional = [{ bonus = 1, per = "self.level" }]', [LOSS], {}, 1),
        ('conditional = [{ bonus = 1, per = "fight.helpers" }]', [LOSS], {}, 0),
        ('bans = [{ on = "bonus", what = "weapon" }]', [LOSS], {"red": 'table = ["axe"]'}, 1),
        ('bans = [{ on = "bonus", what = "weapon" }]', [LOSS], {}, 0),
        (f'triggers = [{{ on = "lose", whose = "others", {COIN} }}]', [LOSS], {}, 1),
        (
            'uses.trip = { when = "flee-roll", whose = "others", effects = [{ do = "set-die", n = -1 }] }',
            ["red: flee west [5]", "blue: choose trip"],
            {},
            1,
        ),
        # The rule holds against the imp alone, and the troll is harder to get away from.
        (f'options = {{ {OF_IMP}, flee.result = "always" }}\n{IMP}', ["red: flee west [1]"], {}, 1),
        (f"conditional = [{{ {OF_IMP}, flee = 1 }}]\n{IMP}", ["red: flee west [4]"], {}, 1),
        (f"options = {{ {OF_IMP}, flee.roll = 2 }}\n{IMP}", ["red: flee west [2]"], {}, 1),
        (f"flee = 1\n{IMP}", ["red: flee west [4]"], {"troll": 'options = { flee.result = "never" }'}, 1),
        (
            "options = { deal.sale = 0 }\n[items.gem]\nslot = 'hand'\nvalue = 400",
            [WIN, "red: sell gem", "red: sell axe"],
            {"red": 'hand = ["gem", "axe"]', "crypt": "buys-items = true"},
            1,
        ),
    ],
)
def test_each_way_of_acting_in_a_scripted_fight(rule, script, more, times):
    more = more | {"top": f'seed = "1"\n{more.get("top", "")}'}
    verdict = verdict_of(sketch(*script, tables=f"[house.ours]\n{rule}", **more), "plain")
    assert verdict.passed
    counting = Counting()
    counting.see(verdict.events, verdict.state)
    assert counting.acted["ours"] == times


def recount(path):
    """What the five built-in rules and the refill did, from what each is said to do."""
    found, cruel_rounds, before = Counter(), set(), None
    for event, state in Log(path).states():
        if event.type == "round_resolved":
            found["ties-win"] += event.won and event.munchkin_total == event.monster_total
            levels = {player.seat: player.level for player in state.players}
            lowest, highest = min(levels.values()), max(levels.values())
            found["underdog"] += any(levels[each.who] == lowest < highest for each in event.munchkins)
        elif event.type == "fight_ended" and event.outcome == "won" and event.rule != "boss.fight":
            found["bounty"] += len(set(before.fight.munchkins) - {before.fight.fighter})
        elif event.type == "health_changed" and event.rule == "fight.loss" and event.by == -2:
            cruel_rounds.add(event.cause.seq)
        elif event.type == "action":
            found["second-wind"] += getattr(event.action, "use", None) == "rest"
        elif event.type == "monster_appeared":
            found["roam.refill"] += state.turn.ended
        before = state
    found["no-mercy"] = len(cruel_rounds)
    return found


def rests(view, legal, rng):
    """`sensible` does not care to."""
    rest = next((action for action in legal if getattr(action, "use", None) == "rest"), None)
    is_hurt = view.player(legal[0].seat).health == 1
    return rest if rest and is_hurt else find_bot("sensible")(view, legal, rng)


@pytest.mark.parametrize("pack", ["ties-win", "underdog", "bounty", "no-mercy", "second-wind"])
def test_a_built_in_rule_acted_as_often_as_its_logs_show(pack, tmp_path):
    run, trials = games_of(3, pack=pack, bot=rests, seed=1, jobs=1)
    total = Counter()
    for (game,) in trials:
        again = mqcore.Game.new(players=3, pack=pack, seed=game.seed)
        again.auto(bot=rests)
        again.save(tmp_path / "g.jsonl", force=True)
        total += recount(tmp_path / "g.jsonl")
    found = {rule: (acts.value, acts.uncounted) for rule, acts in run.rulesets[0].acted.items()}
    assert found == {rule: (total[rule] / 3, ()) for rule in ("roam.refill", pack)}
    assert total[pack] > 0 < total["roam.refill"]


def test_from_a_position_the_earlier_acts_count_too(mq):
    mq("new", "g.jsonl", "--seed=3", "--pack=underdog")
    mq("auto", "g.jsonl", "--turns", 20)
    _, [(game,)] = games_of(1, from_="g.jsonl", seed=1)
    mq("branch", "g.jsonl", "-o", "on.jsonl", "--seed", game.seed)
    mq("auto", "on.jsonl")
    assert game.acted == {rule: recount("on.jsonl")[rule] for rule in ("roam.refill", "underdog")}
    assert game.acted["underdog"] > recount("g.jsonl")["underdog"] > 0


@pytest.fixture
def flags(tmp_path):
    (tmp_path / "ours.toml").write_text(
        f"""{PACK.read_text()}
[house.fleet]
moves = 1
options = {{ help.max = 1 }}
bans = [{{ on = "play", what = "weapon" }}]

[house.heroic]
bonus = 1
conditional = [{{ min-level = 3, extra-hands = 1 }}]

[house.idle]
search = 1
"""
    )
    return [*words(), "--games", 10, "--jobs", 1, "--versus-pack", "ours.toml"]


def test_what_is_not_counted_is_not_given_as_0(mq, flags):
    without, ours = json.loads(mq(*flags, "--json").stdout)["rulesets"]
    assert without["acted"] == {}
    fleet, heroic, idle = (ours["acted"][rule] for rule in ("fleet", "heroic", "idle"))
    assert fleet == {
        "value": None,
        "low": None,
        "high": None,
        "uncounted": ["bans.play", "help.max", "moves"],
    }
    assert (heroic["value"] >= 1, heroic["uncounted"]) == (True, ["extra-hands"])
    assert (idle["value"], idle["uncounted"]) == (0, [])


@pytest.mark.parametrize("lang", ["en", "zh-TW"])
def test_the_report_and_the_page_say_what_is_not_counted(mq, flags, snapshot, lang):
    printed = mq(*flags, "--lang", lang).stdout
    (section,) = (part for part in printed.split("\n\n") if "help.max" in part)
    assert section == snapshot
    assert max(map(width, printed.splitlines())) <= 80
    page = mq(*flags, "--lang", lang, "--html", "-").stdout
    assert all(sentence in page for sentence in section.splitlines()[-2:])
    assert {"en": "<b>not counted</b>", "zh-TW": "<b>未計入</b>"}[lang] in page
