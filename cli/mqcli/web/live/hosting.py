"""From the host's flags to a table that is being served, and what the host is told."""

import json
import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from typing import NamedTuple

from msgspec.structs import replace

from mqcli.terminal.console import Line, complain, show, wrap
from mqcli.web.live import addresses
from mqcli.web.live.invitations import captions, draw_invitations, links
from mqcli.web.live.runner import Runner
from mqcli.web.live.server import Server
from mqcli.web.live.table import House, LiveTable
from mqcli.web.live.tokens import Role, find_tokens, forget_tokens, keep_tokens
from mqcore.game.game import Game
from mqcore.game.logged import LoggedGame
from mqcore.languages import Lang
from mqcore.output.table import ready_json
from mqcore.storage.log.reader import Notify
from mqcore.text.errors import explain
from mqcore.text.phrases import phrase, prose, series


class Venue(NamedTuple):
    host: str
    port: int
    url: str | None
    """That of a proxy."""


def host_teller(lang: Lang) -> Notify:
    """Unlike `logs.notify`, it needs no click context, and so works in any thread."""
    return lambda error: complain(explain(error, lang))


def host_table(log: str, game: Game, house: House, venue: Venue, greeting: str | None, lang: Lang) -> None:
    """A game that is not yet in the log is saved there. Without a greeting, the links are printed as JSON."""
    tell_host = host_teller(lang)
    url = venue.url and addresses.public_url(venue.url)
    names = addresses.names_for(venue.host)
    last_port = find_tokens(log, game).port if isinstance(game, LoggedGame) else 0
    # The port comes first, so that a command which fails leaves no log behind.
    with closing(addresses.listen(venue.host, venue.port, last_port)) as listener:
        if not isinstance(game, LoggedGame):
            forget_tokens(log)
            game.save(log)
            game = LoggedGame(log, tell_host)
        tokens = replace(find_tokens(log, game), port=listener.getsockname()[1])
        keep_tokens(log, tokens)
        url = url or addresses.url_of(names[0], tokens.port)

        def announce() -> None:
            if greeting is None:
                link = links(url, tokens)
                seats = {seat: (link[seat], tokens.roles[seat]) for seat in game.state.seats}
                print(json.dumps(ready_json(url, link["watch"], link["host"], seats)))
            else:
                named = captions(game.state, runner.status.bots, lang)
                show(_welcome(greeting, links(url, tokens), named, () if venue.url else names[1:], lang))
            sys.stdout.flush()

        runner = Runner(game, LiveTable(game, house, tell_host), tell_host)
        Server(runner, tokens, url, announce).serve_on(listener)


def _welcome(
    greeting: str, link: Mapping[Role, str], named: Mapping[Role, str], others: Sequence[str], lang: Lang
) -> Iterator[Line | str]:
    yield from (*wrap(greeting), "")
    yield from draw_invitations(link, named, shutil.get_terminal_size().columns)
    advice = [phrase(lang, "serve.own-link")]
    if addresses.is_loopback(link["host"]):
        advice.append(phrase(lang, "serve.only-here"))
    elif link["host"].startswith("http:"):
        advice.append(phrase(lang, "serve.trusted"))
    if others:
        advice.append(phrase(lang, "serve.other-addresses", addresses=series(others, lang)))
    yield from ("", *wrap(prose([*advice, phrase(lang, "serve.stop")], lang)))
