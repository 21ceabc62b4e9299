import pickle
from collections import Counter
from operator import attrgetter

import pytest
from msgspec.structs import replace

from mqcore.bots.bot import BotFailed, rng_for
from mqcore.game.game import Game
from mqcore.languages import LANGS
from mqcore.model.actions import Ask, End, Equip, Go, Resolve, Roll, RollAndResolve, Search, Unequip
from mqcore.model.words import HIDDEN
from mqcore.reducers.evolve import fold
from mqcore.table.table import ACTIONS_IN_A_TURN, LAST_TURN, Table
from mqcore.text.errors import explain
from tests.bots.games import opening, position, said, table_of

FIGHT = """
players.red = { at = "crypt", level = 9 }
players.blue.hand = ["slipper"]
players.green.hand = ["baguette"]
rooms.crypt.at = [1, 0]
monsters.rat = { level = 1, at = "crypt" }
"""
QUIET = "players.red.hand = ['slipper']\nplayers.blue.hand = ['baguette']"


def first_of(*kinds):
    def bot(view, legal, rng):
        return next((action for action in legal if isinstance(action, kinds)), None)

    return bot


fidget = first_of(Equip, Unequip)


@pytest.mark.parametrize(("bot", "turns"), [("sensible", 8), ("random", 4)])
def test_a_game_resumed_after_every_action_is_the_unbroken_game(bot, turns):
    start = opening()
    state, history = start.state, list(start.events)
    unbroken = table_of(state, bot)
    for events in unbroken.play(turns):
        assert table_of(state, bot, history).step() == events
        state = unbroken.game.state
        history += events
    assert state.turn.number == 1 + turns


def test_the_cap_on_actions_also_survives_a_resumption():
    state = position(QUIET)
    unbroken = list(table_of(state, fidget).play(1))
    history = [event for events in unbroken[:60] for event in events]
    assert list(table_of(fold(history, state), fidget, history).play(1)) == unbroken[60:]


def test_bots_that_never_move_the_game_on_are_capped_in_each_turn():
    table = table_of(position(QUIET), fidget)
    for active in ("red", "blue"):
        actions = [events[0].action for events in table.play(1)]
        fidgets = Counter(action.seat for action in actions if isinstance(action, Equip | Unequip))
        assert fidgets == {"red": ACTIONS_IN_A_TURN, "blue": ACTIONS_IN_A_TURN}
        assert actions[-1] == End(active)


def test_the_others_have_their_say_in_turn_order_and_again_after_anyone_takes_it():
    asked = []

    def bot(view, legal, rng):
        asked.append(legal[0].seat)
        return first_of(Roll, Resolve, Equip)(view, legal, rng)

    table = table_of(position(FIGHT), bot)
    steps = [said(table.step()) for _ in range(4)]
    assert steps == ["blue: equip slipper", "green: equip baguette", "red: roll", "red: resolve"]
    assert asked == ["red", "blue", *["red", "blue", "green"] * 3]


def test_nobody_has_a_say_before_an_ordinary_action():
    table = Table(Game(position(QUIET)), {"red": first_of(Go), "blue": fidget})
    assert said(table.step()) == "red: go north"


def test_bots_have_their_say_before_a_persons_action():
    table = Table(Game(position(FIGHT)), {"green": fidget})
    assert table.step() == ()
    assert said(table.act("red: fight")) == "green: equip baguette"


def test_play_says_why_it_stopped():
    table = Table(Game(position(QUIET)), {"red": first_of(End)})
    assert ([said(each) for each in table.play()], table.stop) == (["red: end"], "waiting")
    late = position(f"play.number = {LAST_TURN - 1}\n{QUIET}")
    table = table_of(late, first_of(End))
    assert (len(list(table.play())), table.stop, table.game.state.turn.number) == (1, "gave-up", LAST_TURN)
    assert (len(list(table.play(2))), table.stop, table.game.state.turn.number) == (2, "turns", LAST_TURN + 2)


def test_a_bot_sees_neither_the_seed_nor_other_hands_nor_the_decks():
    seen = []

    def spy(view, legal, rng):
        seen.append((view.seed, view.player("red").hand, view.player("blue").hand, view.piles.treasure.left))
        return End("red")

    Table(Game(position(QUIET)), {"red": spy}).step()
    assert seen == [(HIDDEN, ("slipper",), (HIDDEN,), ())]


def test_a_bots_chance_depends_on_seed_seat_and_seq_alone():
    state = position(QUIET)
    others = [(replace(state, seed="b"), "red"), (replace(state, seq=99), "red"), (state, "blue")]
    assert len({rng_for(*each).random() for each in [(state, "red"), *others]}) == 4
    assert rng_for(replace(state, players=()), "red").random() == rng_for(state, "red").random()


def test_a_bot_may_name_an_amount_that_is_not_listed():
    table = Table(Game(position(FIGHT)), {"red": lambda view, legal, rng: Ask("red", "blue", gold=237)})
    assert said(table.step()) == "red: ask blue gold 237"


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (None, "bot.passed"),
        ("end", "bot.not-an-action"),
        (Go("red", "up"), "bot.not-an-action"),
        (Ask("red", "blue", gold=-1), "bot.not-an-action"),
        (RollAndResolve("red"), "bot.not-an-action"),
        (Equip("blue", "slipper"), "bot.cheated"),
        (Roll("red", given=(6,)), "bot.cheated"),
        (Search("red"), "bot.illegal"),
    ],
)
def test_a_bad_answer_is_reported_and_changes_nothing(answer, reason):
    state = position(FIGHT)
    table = Table(Game(state), {"red": lambda view, legal, rng: answer})
    with pytest.raises(BotFailed) as caught:
        table.step()
    assert (caught.value.reason, table.game.state) == (reason, state)
    assert all("red" in explain(pickle.loads(pickle.dumps(caught.value)), lang) for lang in LANGS)


def test_a_bot_that_raises_is_reported_with_its_own_line():
    def clumsy(view, legal, rng):
        return view.player("nobody")

    with pytest.raises(BotFailed) as caught:
        Table(Game(position(QUIET)), {"red": clumsy}).step()
    assert (caught.value.file, caught.value.line) == (__file__, clumsy.__code__.co_firstlineno + 1)
    assert "red's bot clumsy raised ValueError" in explain(caught.value)


def test_a_view_has_every_field_that_the_manual_promises_to_bots():
    game = Game(position(FIGHT))
    game.do(Roll("red", given=(6, 1)))
    seen = game.view("blue")
    promised = [
        (seen, "seq seats waiting players pack.card pack.monster pack.room options.flee_roll"),
        (seen.turn, "number active"),
        (seen.player("red"), "seat level health gold at hand table"),
        (seen.monsters[0], "id at base boss enhancers"),
        (seen.dungeon.rooms[0], "id at marker floor links.north links.east links.south links.west"),
        (seen.fight, "room fighter munchkins monsters throws"),
        (seen.fight.throws[0], "who dice"),
    ]
    assert all(None not in attrgetter(*names.split())(part) for part, names in promised)
