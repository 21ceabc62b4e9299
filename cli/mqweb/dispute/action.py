"""The ruling on one action of the game, under each ruleset."""

from mqcore.languages import Lang
from mqcore.scenario.disputed_action import retry
from mqcore.scenario.report import retrial_report
from mqcore.storage.history import History
from mqweb.static_html.document import to_html
from mqweb.static_html.markup import element


def action_ruling(log: History, seq: int, lang: Lang) -> object:
    return {"ruling": element("div.ruling", to_html(retrial_report(retry(log, seq), lang), "h3"))}
