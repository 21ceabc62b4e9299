"""From the host's flags to a table that is being served, and what the host is told."""

import json
import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, suppress
from typing import NamedTuple

from msgspec.structs import replace

from mqcli.terminal.console import Line, complain, show, wrap
from mqcore.game.game import Game
from mqcore.game.logged import LoggedGame
from mqcore.languages import Lang
from mqcore.model.errors import BadInput, MqError
from mqcore.output.table import ready_json
from mqcore.storage.log.reader import Notify
from mqcore.storage.log.rescue import LogLost
from mqcore.storage.log.writer import create_log
from mqcore.text.errors import explain
from mqcore.text.phrases import phrase, prose, series
from mqweb.live import addresses
from mqweb.live.invitations import captions, draw_invitations, links
from mqweb.live.runner import Runner
from mqweb.live.server import Server
from mqweb.live.table import House, LiveTable
from mqweb.live.tokens import Role, find_tokens, keep_tokens, new_tokens, tokens_path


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
    # A new game never takes the kept tokens: with the same seed, it would pass for the last one here.
    tokens = find_tokens(log, game) if isinstance(game, LoggedGame) else new_tokens(game)
    # The log comes last, so that a command which fails leaves none behind.
    with closing(addresses.listen(venue.host, venue.port, tokens.port)) as listener:
        tokens = replace(tokens, port=listener.getsockname()[1])
        keep_tokens(log, game, tokens)
        if not isinstance(game, LoggedGame):
            create_log(log, game.events, private=True)
            game = LoggedGame(log, tell_host)
        url = url or addresses.url_of(names[0], tokens.port)

        def announce() -> None:
            if greeting is None:
                link = links(url, tokens)
                seats = {seat: (link[seat], tokens.roles[seat]) for seat in game.state.seats}
                print(json.dumps(ready_json(url, link["watch"], link["host"], seats)))
            else:
                named = captions(game.state, runner.status.bots, lang)
                show(_welcome(greeting, links(url, tokens), named, () if venue.url else names[1:], lang))
                show([phrase(lang, "serve.kept-in"), f"  {tokens_path(log, game)}"])
            sys.stdout.flush()

        def keep_links_for(lost: LogLost) -> None:
            # Where the copy is must be told, even if its links cannot be kept.
            with suppress(BadInput):
                keep_tokens(lost.copy, game, tokens)

        def tell_trouble(error: MqError) -> None:
            tell_host(error)
            if isinstance(error, LogLost):
                keep_links_for(error)
                tell_host(MqError("serve.awaiting-log"))

        runner = Runner(game, LiveTable(game, house, tell_host), tell_trouble)
        try:
            Server(runner, tokens, url, announce).serve_on(listener)
        except LogLost as lost:
            keep_links_for(lost)
            raise


def _welcome(
    greeting: str, link: Mapping[Role, str], named: Mapping[Role, str], others: Sequence[str], lang: Lang
) -> Iterator[Line | str]:
    yield from (*wrap(greeting), "")
    yield from draw_invitations(link, named, shutil.get_terminal_size().columns, lang)
    advice = [phrase(lang, "serve.own-link")]
    if addresses.is_loopback(link["host"]):
        advice.append(phrase(lang, "serve.only-here"))
    elif link["host"].startswith("http:"):
        advice.append(phrase(lang, "serve.trusted"))
    if others:
        advice.append(phrase(lang, "serve.other-addresses", addresses=series(others, lang)))
    yield from ("", *wrap(prose([*advice, phrase(lang, "serve.stop")], lang)))
