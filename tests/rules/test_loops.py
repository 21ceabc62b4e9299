"""Rule cards.loop: an endless chain ends by a ruling, quickly, and one that would finish is left alone."""

import pytest

import mqcore
from mqcore.scenario.judge import judge
from mqcore.scenario.load import parse_scenario

MOVE = '{ do = "move" }'
HEAL_ALL = '{ do = "heal", who = "all" }'
GOLD = '{ do = "gold", n = 1 }'
DENS = {"ogre": "ping", "troll": "pong"}


def game_of(tables, at="entrance"):
    verdict = judge(parse_scenario(f'pack = "none"\n[players.red]\nat = "{at}"\n[players.blue]\n{tables}'))
    return mqcore.Game(verdict.state, verdict.events)


def rooms(cells, *effects):
    return "".join(
        f"[rooms.{room}]\nat = {at}\nenter = [{', '.join(effects)}]\n" for room, at in cells.items()
    )


def rulings(game):
    return [event.cards for event in game.events if event.type == "loop_ended"]


def size_of(game, tmp_path):
    game.save(log := tmp_path / "game.jsonl")
    assert mqcore.verify(log).departure is None
    return log.stat().st_size


@pytest.mark.parametrize(
    "effects",
    [[MOVE], [MOVE, HEAL_ALL], [MOVE] * 100, [*[HEAL_ALL] * 6000, MOVE], [MOVE, *[HEAL_ALL] * 5000]],
    ids=["plain", "trailing", "branching", "long", "swelling"],
)
def test_two_rooms_that_push_a_munchkin_back_and_forth_are_stopped(effects, tmp_path):
    game = game_of(rooms({"ping": [2, 0], "pong": [3, 0]}, *effects), at="ping")
    game.do("go east")
    assert "pong" in rulings(game)[0]
    assert game.state.choice is None
    assert len(game.events) < 1_100
    assert size_of(game, tmp_path) < 500_000


@pytest.mark.parametrize("effects", [[MOVE], [MOVE, GOLD], ['{ do = "move", who = "all" }'] * 3])
def test_a_loop_with_a_choice_at_each_link_ends_too(effects, tmp_path):
    game = game_of(rooms({"sw": [2, 0], "se": [3, 0], "nw": [2, 1], "ne": [3, 1]}, *effects), at="sw")
    game.do("go east")
    for _ in range(400):
        if game.state.choice:
            game.do(game.moves()[0])
    assert game.state.choice is None
    assert rulings(game)
    assert size_of(game, tmp_path) < 1_000_000


@pytest.mark.parametrize(
    "effects",
    [
        '{ do = "move", who = "all" }',
        '{ do = "levels", n = 1 }, { do = "heal" }, { do = "forfeit", n = 1 }, { do = "move", who = "all" }',
    ],
    ids=["stampede", "bloat"],
)
def test_bots_play_on_past_a_room_that_moves_everyone(effects, tmp_path):
    (pack := tmp_path / "pack.toml").write_text(f"[rooms.trap]\nenter = [{effects}]")
    game = mqcore.Game.new(players=4, seed=1, pack=pack)
    for move in game.moves():
        game.copy().do(move)
    game.do("go north")
    assert game.auto(turns=4).turn.number == 5
    assert set(rulings(game)) == {("trap",)}
    assert size_of(game, tmp_path) < 500_000


@pytest.mark.parametrize("effects", [[MOVE], [MOVE, GOLD]], ids=["last", "first"])
def test_a_long_slide_that_finishes_is_no_loop(effects):
    game = game_of(rooms({f"r{x}": [x, 0] for x in range(1, 81)}, *effects) + "[rooms.foot]\nat = [81, 0]")
    game.do("go east", *(f"choose r{x}" for x in range(2, 81)), "choose foot")
    assert (game.state.player("red").at, game.state.choice, rulings(game)) == ("foot", None, [])
    assert game.state.player("red").gold == 300 + 80 * (GOLD in effects)


def test_a_munchkin_may_bounce_between_two_slides_and_then_get_off():
    game = game_of(rooms({"ping": [1, 0], "pong": [2, 0]}, MOVE))
    game.do("go east", *["choose pong"] * 100, "choose entrance")
    assert (game.state.player("red").at, rulings(game)) == ("entrance", [])


def test_fights_that_summon_the_next_let_the_turn_end():
    game = game_of(
        '[house.encore]\ntriggers = [{ on = "fight-end", effects = [{ do = "summon" }] }]\n'
        '[monsters.rat]\nlevel = 1\nlevels = 0\ndice = 0\nat = "entrance"'
    )
    assert game.auto(turns=1).turn.number == 2
    assert rulings(game)[0] == ("encore",)


def test_a_fight_that_can_be_neither_won_lost_nor_fled_ends():
    game = game_of('[monsters.wall-of-fog]\nlevel = 50\nat = "entrance"\noptions = { fight.loss = 0 }')
    game.do(*["fight"] * 99)
    assert (game.state.player("red").health, rulings(game)) == (4, [])
    assert "munchkin_died" in [event.type for event in game.do("fight")]
    assert rulings(game) == [("wall-of-fog",)]


def test_a_turn_of_flights_from_fight_to_fight_ends_after_120_of_them(tmp_path):
    monsters = "".join(f'[monsters.{name}]\nlevel = 30\nat = "{room}"\n' for name, room in DENS.items())
    rooms = "[rooms.ping]\nat = [2, 0]\n[rooms.pong]\nat = [3, 0]\n"
    game = game_of(f'{rooms}{monsters}[options]\nflee.result = "always"\nroam.refill = false', at="ping")
    for _ in range(60):
        assert game.state.turn.number == 1
        game.do("red: flee east", "red: flee west")
    assert [event.rule for event in game.events if event.type == "turn_ended"] == ["cards.loop"]
    assert (game.state.turn.active, game.state.fight) == ("blue", None)
    size_of(game, tmp_path)
