import copy
import pickle
import zlib
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace
from pettingzoo import test as pettingzoo_checks

import mqcore
from mqcore.env import env
from mqcore.env.numbering import Numbering
from mqcore.env.observation import Encoder
from mqcore.env.sums import Sums
from mqcore.rules.engine.play import Decision
from mqcore.table.table import ACTIONS_IN_A_TURN
from tests.bots.games import position
from tests.wide import TWO_GOONS, WIDE

QUICK = {"players": 2, "settings": ["setup.level=10", "boss.level=1"]}


def steps(table, seed=0):
    """Random play. It stops before each step, and gives the agent and its legal actions."""
    rng = Random(seed)
    table.reset(seed=seed)
    for agent in table.agent_iter():
        legal = table.legal_actions(agent)
        yield agent, legal
        table.step(rng.choice(sorted(legal)) if legal else None)


@pytest.mark.filterwarnings("ignore:We recommend agents to be named")
@pytest.mark.parametrize("pack", ["core", "deep"])
def test_pettingzoos_own_checks_pass(pack):
    pettingzoo_checks.api_test(env(pack=pack), num_cycles=25)
    pettingzoo_checks.seed_test(lambda: env(pack=pack), num_cycles=20)


def test_an_agent_cannot_trade_for_ever():
    table = env(players=2, settings=["deal.trade=true", "setup.gold=100000"])
    table.reset(seed=7)
    pay = table.action_names.index("pay +1")
    for _ in range(ACTIONS_IN_A_TURN):
        table.step(pay)
    assert pay not in table.legal_actions("red")


@pytest.mark.parametrize(
    ("pack", "rules", "players"), [("core", "weber", 2), ("deep", "rulebook", 4), (WIDE, "weber", 3)]
)
def test_the_mask_is_the_legal_actions_and_the_episode_a_log_that_verifies(mq, pack, rules, players):
    table, stepped_in = env(pack=pack, rules=rules, players=players, max_turns=5), False
    for agent, legal in steps(table):
        assert list(np.flatnonzero(table.observe(agent)["action_mask"])) == sorted(legal)
        state = table.game.state
        if legal and table.game.actions_this_turn(agent) < ACTIONS_IN_A_TURN:
            assert [each for each in legal.values() if each] == list(mqcore.legal_actions(state, agent))
            stepped_in |= 0 in legal and len(legal) > 1
        assert legal or table.truncations[agent]
    assert stepped_in
    table.save("episode.jsonl")
    mq("verify", "episode.jsonl")
    assert mqcore.replay("episode.jsonl").turn.number == 6


def test_an_agent_sees_the_same_in_twin_games_and_is_asked_at_the_same_moments():
    table, twin = env(pack="deep", max_turns=6), env(pack="deep")
    for n, (agent, legal) in enumerate(steps(table)):
        if n % 10 == 0 and legal:
            twin.reset()
            state = table.game.state
            seen = []
            for each in (state, mqcore.sample(table.game.view(agent), Random(n))):
                twin.game.record(Decision(each, ()))
                twin.unwrapped._move_on()
                if twin.agent_selection == agent and (onward := twin.legal_actions(agent)):
                    seen.append(twin.observe(agent))
                    waits = [k for k, action in onward.items() if action.verb in ("end", "roll", "resolve")]
                    if waits:
                        twin.step(waits[0])
                        assert twin.agent_selection == state.seats_from(agent)[1]
                seen.append(twin.observe(agent))
            half = len(seen) // 2
            np.testing.assert_equal(seen[:half], seen[half:])


@pytest.mark.parametrize("pack", ["deep", WIDE])
def test_an_observation_owes_nothing_to_earlier_ones_and_is_the_callers_own(pack):
    table, handed = env(pack=pack, max_turns=4), []
    forgetful = Encoder(table.game.state.pack, table.game.state.options)
    for agent, _ in steps(table):
        seen, pending = table.last()[0], table.unwrapped._table.pending
        forgetful._sums = Sums()
        forgetful._packed.cache_clear()
        view = table.game.view(agent)
        fresh = forgetful.encode(view, view, agent, pending and pending.action)
        assert np.array_equal(seen["observation"], fresh)
        handed += [(array, array.copy()) for array in seen.values()]
        for array in table.observe(agent).values():
            array.fill(9)
    assert all(np.array_equal(array, was) for array, was in handed)


def test_last_says_so_if_it_comes_before_reset():
    with pytest.raises(AttributeError, match="before reset"):
        env().last()


def test_an_agent_sees_its_own_hand_and_counts_seats_from_itself():
    table = env()
    table.reset(seed=7)
    assert table.game.state == mqcore.Game.new(seed=7).state
    seen = dict(zip(table.observation_names, table.observe("blue")["observation"], strict=True))
    hand = [name.split()[1] for name, n in seen.items() if name.startswith("hand ") for _ in range(int(n))]
    assert hand == list(table.game.state.player("blue").hand)
    assert (seen["player 2 active"], seen["player 1 cards"], seen["player 3 playing"]) == (1, 6, 0)


def test_numbers_depend_on_the_pack_alone():
    names = env().action_names
    assert env(players=4, rules="rulebook").action_names == names
    assert len(set(names)) == len(names)
    assert names[:2] == ("pass", "go north")
    state = mqcore.Game.new().state
    ask = mqcore.parse_action("green: ask red", state)
    numbering = Numbering(state.pack, state.options)
    numbered = numbering.numbered([ask, replace(ask, helper="blue")], state, ask.seat)
    assert [names[number] for number in numbered] == ["ask +1", "ask +2"]


def test_winners_share_one_reward_and_a_bots_seat_is_no_agent():
    table = env(**QUICK)
    rewards = {agent: table.last()[1] for agent, legal in steps(table) if not legal}
    winners = table.game.state.winners
    assert rewards == {seat: (seat in winners) / len(winners) for seat in ("red", "blue")}
    table = env(bots={"red": "sensible"}, max_turns=3)
    assert {agent for agent, _ in steps(table)} == {"blue", "green"}


@pytest.mark.parametrize("action", [0, -1, 10**6, None, 1.0, "end"])
def test_an_action_outside_the_mask_changes_nothing(action):
    table = env()
    table.reset(seed=1)
    before = table.game.state
    with pytest.raises(mqcore.BadInput, match="action mask"):
        table.step(action)
    assert table.game.state is before


def test_resets_without_a_seed_follow_from_the_last_seed():
    def seeds(table):
        table.reset(seed=1)
        return [table.reset() or table.game.state.seed for _ in range(2)]

    first, second = seeds(env())
    assert seeds(env()) == [first, second] != [first, first]


def test_rendering_tells_what_is_new_and_no_secret():
    table = env(render_mode="ansi")
    table.reset(seed=1)
    assert "Red draws a treasure." in table.render()
    assert table.render() == ""


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_keeps_the_action_that_waits_and_goes_its_own_way(duplicate):
    table = env(players=2)
    table.reset(seed=7)
    table.step(table.action_names.index("end"))
    seen, twin = table.observe("blue"), duplicate(table)
    np.testing.assert_equal(twin.observe("blue"), seen)
    twin.step(0)
    np.testing.assert_equal(table.observe("blue"), seen)
    assert twin.game.state.seq > table.game.state.seq
    table.step(0)
    assert twin.game.events == table.game.events


def test_all_are_asked_for_answers_unless_the_settings_say_otherwise():
    tables = [env(pack="deep"), env(pack="deep", settings=["cards.answer=holders"])]
    for table in tables:
        table.reset(seed=1)
    assert [table.game.state.options.cards_answer for table in tables] == ["all", "holders"]


@pytest.mark.parametrize(
    ("pack", "actions", "features"),
    [("core", (2550, 1130335828), (3547, 4221113230)), ("deep", (4655, 2879984456), (5435, 2003840016))],
)
def test_a_policy_trained_on_a_built_in_pack_still_fits(pack, actions, features):
    table = env(pack=pack)
    named = (table.action_names, table.observation_names)
    assert [(len(names), zlib.crc32("\n".join(names).encode())) for names in named] == [actions, features]


@pytest.mark.parametrize(
    ("script", "names", "features"),
    [
        ([], {"use bribe", "use bribe of twin#1"}, {"copy twin#1 goon": 1, "monster twin#1 strength": 2}),
        (["play pickaxe"], {"choose north"}, {"choice side": 1, "room cave-2 east": 1}),
        (["play raid on blue"], {"choose hand", "choose seer"}, {"choice steal": 1}),
        (["play waiver", "choose axe"], {"roll"}, {"attached 0 axe": 1, "attached 0 waiver": 1}),
        (
            ["flee west [2]", "choose none"],
            {"choose coin", "choose nudge"},
            {"choice flee-roll": 1, "moment 1": 1, "moment die": 2},
        ),
        (
            ["flee west [2]", "choose none", "blue: choose none"],
            {"choose beg", "choose beg of twin#1"},
            {"choice caught": 1, "moment 0": 1},
        ),
        (["blue: power [4]", "blue: choose coin"], {"choose 10"}, {"choice face": 1}),
    ],
)
def test_twins_and_the_rarer_answers_have_numbers_and_features(script, names, features):
    table, game = env(pack=WIDE, players=2), mqcore.Game(position(TWO_GOONS))
    table.reset(seed=1)
    game.do(*script)
    table.game.record(Decision(game.state, ()))
    table.unwrapped._move_on()
    agent = table.agent_selection
    assert {table.action_names[n] for n in table.legal_actions(agent)} >= names
    seen = dict(zip(table.observation_names, table.observe(agent)["observation"], strict=True))
    assert {name: seen[name] for name in features} == features
