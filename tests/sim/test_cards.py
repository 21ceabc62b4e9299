import json
from random import Random
from statistics import mean

import pytest

from mqcli.terminal.console import width
from mqcore.analysis.sim.counts import WHOLE_WIN, DrawWatcher
from mqcore.analysis.sim.intervals import Sums
from mqcore.analysis.sim.simulation import simulate
from mqcore.analysis.sim.tally import card_effects
from mqcore.game.game import Game
from mqcore.model.cards import Item
from mqcore.model.pack import Pack
from tests.sim.duel import ARMED, ARMOURY, SETTINGS, armed, words


def test_a_planted_weapon_ranks_first_and_twins_do_not_differ():
    cards = simulate(300, **ARMED, cards=True).rulesets[0].cards
    assert [each.value for each in cards] == sorted((each.value for each in cards), reverse=True)
    assert (cards[0].card, cards[0].stands_out) == ("doom", True)
    first, second = (each for each in cards if each.card.startswith("twin"))
    assert first.low < second.high


def test_cards_that_only_those_behind_draw_are_not_taken_for_weak(tmp_path):
    """After the deal, only a munchkin who has died draws. None of these cards does anything."""
    pack = tmp_path / "idle.toml"
    idle = "".join(f'items.idle-{n} = {{ slot = "accessory", copies = 3 }}\n' for n in range(8))
    pack.write_text(f"extends = '{ARMOURY.with_name('duel.toml')}'\n{idle}")
    trials = []
    settings = (*SETTINGS, "setup.treasures=0", "turn.charity=20")
    run = simulate(600, **ARMED | {"pack": pack, "settings": settings}, cards=True, on_game=trials.append)
    draws = [each for (game,) in trials for each in game.cards.values()]
    assert sum(each.draws_won for each in draws) / sum(each.draws for each in draws) < 0.46
    cards = run.rulesets[0].cards
    assert len(cards) == 8
    assert all(each.low < 0 < each.high for each in cards)
    assert abs(sum(each.value for each in cards) / 8) < 0.01


def test_each_draw_is_a_ticket_for_every_card_that_was_left():
    game = Game.new(players=2, pack=ARMOURY, seed="a")
    (first,), (second,) = (player.hand for player in game.state.players)
    assert "doom" not in (first, second)
    watcher = DrawWatcher(None)
    watcher.see(game.events, game.state)
    doom, drawn = (watcher.cards(["red"])[card] for card in ("doom", first))
    assert doom.chances_won / doom.chances == pytest.approx((1 / 15) / (1 / 15 + 1 / 14))
    assert (doom.draws, drawn.draws_won) == (0, WHOLE_WIN)
    assert watcher.cards(["red", "blue"])[first].draws_won * 2 == drawn.draws


def test_every_draw_is_counted_face_up_or_down():
    trials = []
    simulate(30, **ARMED, cards=True, on_game=trials.append)
    shown = 0
    for (result,) in trials:
        game = Game.new(players=2, pack=ARMOURY, rules="plain", settings=SETTINGS, seed=result.seed)
        game.auto(bot=armed)
        drawn = [each.card for each in game.events if each.type in ("card_drawn", "card_shown")]
        shown += sum(each.type == "card_shown" for each in game.events)
        counted = [card for card, each in result.cards.items() for _ in range(each.draws // WHOLE_WIN)]
        assert sorted(counted) == sorted(drawn)
    assert shown


def effects(rows):
    sums = {}
    for card, row in rows:
        sums[card] = sums.get(card, Sums.empty(2)).plus(row)
    return card_effects(Pack(items=tuple(Item(id=card) for card in sums)), 2, sums, 0.05)


def test_one_lucky_game_does_not_put_a_rare_card_first():
    good = [("good", (1, 2, WHOLE_WIN * (n % 10 < 7), WHOLE_WIN)) for n in range(200)]
    first, rare = effects([("rare", (1, 2, WHOLE_WIN, WHOLE_WIN)), *good, ("undrawn", (1, 2, 0, 0))])
    assert (first.card, first.stands_out) == ("good", True)
    assert rare.low < 0 < rare.high


def test_the_intervals_cover_although_a_games_draws_share_its_outcome():
    rng = Random(1)
    rows = [
        (f"c{n}", (1, 2, 5 * WHOLE_WIN * (rng.random() < 0.5), 5 * WHOLE_WIN))
        for n in range(100)
        for _ in range(60)
    ]
    cards = effects(rows)
    assert sum(each.low < 0 < each.high for each in cards) >= 95
    assert not any(each.stands_out for each in cards)


@pytest.mark.parametrize("draws", [8, 25])
def test_one_broken_card_among_many_ordinary_ones_is_not_taken_for_luck(draws):
    rng = Random(draws)

    def drawn(card, chance):
        return [(card, (1, 2, WHOLE_WIN * (rng.random() < chance), WHOLE_WIN)) for _ in range(draws)]

    ordinary = [row for n in range(30) for row in drawn(f"c{n}", 0.5)]
    runs = (effects(ordinary + drawn("broken", 0.75)) for _ in range(40))
    broken = [card for cards in runs for card in cards if card.card == "broken"]
    assert all(card.low < 0.25 < card.high for card in broken)
    assert all(card.could_miss > 0.25 for card in broken if not card.stands_out)
    assert mean(card.value for card in broken) == pytest.approx(0.25, abs=0.08)


FLAGS = [*words("armed", pack=ARMOURY), "--cards", "--games", 100]


def test_the_cards_are_the_same_for_any_number_of_jobs(mq):
    alone = mq(*FLAGS, "--jobs", 1, "--json").stdout
    assert mq(*FLAGS, "--jobs", 2, "--json").stdout == alone
    assert list(json.loads(alone)["rulesets"][0]["cards"][0])[:4] == ["card", "value", "low", "high"]


@pytest.mark.parametrize("lang", ["en", "zh-TW"])
def test_the_report_of_cards(mq, snapshot, lang):
    lines = mq(*FLAGS, "--jobs", 1, "--lang", lang).stdout.splitlines()
    assert max(map(width, lines)) <= 80
    last_heading = max(n for n, line in enumerate(lines) if line.startswith("──"))
    assert "\n".join([lines[1], *lines[last_heading:]]) == snapshot
