from mqcore.game.game import Game
from mqcore.model.options import RULESETS
from mqcore.notation.actions import format_action
from mqcore.notation.seats import first_seats
from mqcore.rules.setup import start
from mqcore.scenario.load import parse_scenario
from mqcore.scenario.position import open_game
from mqcore.storage.packs.load import load_pack
from mqcore.table.table import Table


def opening(seed="7", players=3, rules="weber"):
    return start(seed, first_seats(players), rules, RULESETS[rules], load_pack())


def table_of(state, bot="sensible", history=()):
    return Table(Game(state, history), dict.fromkeys(state.seats, bot))


def position(text):
    scenario = parse_scenario(f'title = "A position"\n{text}')
    return open_game(scenario, scenario.ruleset, scenario.options).state


def said(events):
    return format_action(events[0].action)
