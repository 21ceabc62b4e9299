"""Whatever is legal is somewhere on the page, in words that can be told apart."""

import os

import pytest

import mqcore
from mqcore.languages import LANGS
from mqweb.live.controls import controls
from mqweb.live.guard import encode
from mqweb.live.updates import beat
from tests.live.tables import Sitting

IN_A_LIST = ("go", "flee", "deal", "sell", "power", "use", "choose")


@pytest.mark.parametrize("trade", ["false", "true"])
@pytest.mark.parametrize("seed", range(12 if os.environ.get("MQ_SOAK") else 1))
def test_through_a_game_of_random_play(seed, trade):
    game = mqcore.Game.new(
        seed=seed,
        pack="deep",
        rules=("rulebook", "weber")[seed % 2],
        settings=["setup.level=5", f"deal.trade={trade}"],
    )
    sitting, verbs = Sitting(game), set()
    table = sitting.table
    for step, _ in enumerate(mqcore.Table(game, dict.fromkeys(game.state.seats, "random")).play(9)):
        table.take_stock()
        seat, lang = game.state.waiting or "red", LANGS[step % 2]
        assert encode(beat(next(game.history.backwards()), seat, lang, whole=False))
        offers = controls(table.status(), table.house, seat, lang)["offers"]
        assert tuple(offer["action"] for offer in offers) == game.moves(seat)
        under_cards = {offer["card"] for offer in offers if offer["verb"] not in IN_A_LIST}
        assert under_cards <= {None, *game.state.player(seat).cards}
        looks = [(each["cardName"], each["label"], each["face"]) for each in offers if each["verb"] != "ask"]
        assert len(set(looks)) == len(looks)
        verbs |= {offer["verb"] for offer in offers}
    assert verbs >= {"go", "play", "equip", "roll", "flee"}
