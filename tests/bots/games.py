from mqcore.bots.lookup import find_bot
from mqcore.bots.table import Table
from mqcore.model.options import RULESETS
from mqcore.notation.actions import format_action
from mqcore.notation.seats import first_seats
from mqcore.rules.setup import start
from mqcore.scenario.load import parse_scenario
from mqcore.scenario.position import open_game
from mqcore.storage.packs.load import load_pack


def opening(seed="7", players=3, rules="weber"):
    return start(seed, first_seats(players), rules, RULESETS[rules], load_pack())


def table_of(state, bot="sensible", history=()):
    return Table(state, dict.fromkeys(state.seats, find_bot(bot) if isinstance(bot, str) else bot), history)


def position(text):
    scenario = parse_scenario(f'title = "A position"\n{text}')
    return open_game(scenario, scenario.ruleset, scenario.options).state


def said(decision):
    return format_action(decision.events[0].action)
