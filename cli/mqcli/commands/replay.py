from collections.abc import Iterator

import click

from mqcli import flags
from mqcli.logs import log_and_event, open_log, open_to_share, tell_of_the_rest
from mqcli.terminal.console import Line, echo_json, plain, show
from mqcore.game.arguments import event_meant
from mqcore.history.story import lead_up
from mqcore.languages import Lang
from mqcore.reducers.groups import Moment
from mqcore.views.state import Viewer


@click.command("replay")
@click.argument("log")
@flags.at
@click.option("--turn", type=flags.Number(min=0), metavar="T", help="The state as turn T ends. Setup is 0.")
@click.option(
    "--from",
    "start",
    type=flags.Number(min=0),
    metavar="N",
    help="Tell the events from N on. By default, the last few.",
)
@flags.viewer
@flags.json
@flags.markdown
@flags.lang
def command(
    log: str,
    at: int | None,
    turn: int | None,
    start: int | None,
    viewer: Viewer | None,
    as_json: bool,
    markdown: bool,
    lang: Lang,
) -> None:
    """Show the game as it stood after an event.

    First the events that led there, each beside its rule; then the map, the players, the monsters and the
    fight. On the map, @R is the red munchkin, and 2b is the list's second monster, on a blue base.
    With --markdown, a game still in play shows only what is public, unless --as says otherwise.

    \b
    Example:
      mq replay game.jsonl --to 42
      mq replay game.jsonl --from 30 --to 42 --as red
    """
    flags.check_one_form(as_json, markdown)
    log, at = log_and_event(log, at)
    opened, viewer = open_to_share(log, viewer) if markdown else (open_log(log, viewer), viewer)
    at = event_meant(opened, at, turn)
    moments = lead_up(opened, start=start, to=at, viewer=viewer)
    if as_json:
        from mqcore.output.state import snapshot

        echo_json(snapshot(moments))
    else:
        show(_text(moments, markdown, lang))
        if markdown:
            tell_of_the_rest(viewer)


def _text(moments: Iterator[Moment], markdown: bool, lang: Lang) -> Iterator[Line | str]:
    from mqcli.terminal.drawing.board import draw_state
    from mqcli.terminal.drawing.document import draw
    from mqcore.text.blocks import Code, Entries, Entry, Gap
    from mqcore.text.story import is_idle, story_entry, view_note

    entries, was_idle = list[Entry](), False
    for moment in moments:
        # An idle event goes only once another follows: the one that was asked for is told, whatever it is.
        if was_idle:
            entries.pop()
        entries.append(story_entry(moment, lang))
        was_idle = is_idle(moment)
    story, board = Entries(entries, lang), draw_state(moment.state, lang)
    if not markdown:
        return draw([story, Gap(), *board])
    from mqcore.text.markdown import to_markdown

    return to_markdown([story, Code([*map(plain, board)]), *view_note(moment.state, lang)])
