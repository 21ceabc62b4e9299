from itertools import chain

import click

from mqcli import flags
from mqcli.logs import open_log, open_to_share, tell_of_the_rest
from mqcli.terminal.console import complain, echo_json_list, show
from mqcli.terminal.drawing.document import draw_story
from mqcore.history.story import story
from mqcore.languages import Lang, say
from mqcore.model.words import SEATS, Seat
from mqcore.notation.words import normalise
from mqcore.output.state import event_entry
from mqcore.text.story import story_blocks, view_note
from mqcore.views.state import Viewer

NUMBER = flags.Number(min=0)


@click.command("log")
@click.argument("log")
@click.option("--from", "start", type=NUMBER, default=0, metavar="N", help="Begin at event N.")
@click.option("--to", "--at", "to", type=NUMBER, metavar="N", help="End at event N.")
@click.option("--turn", type=NUMBER, metavar="T", help="Only this turn and its monster turn. Setup is 0.")
@click.option("--seat", type=flags.Word(SEATS), help="Only what involves this seat.")
@click.option(
    "--type", "types", multiple=True, metavar="TYPE", help="Only this type of event. May be repeated."
)
@click.option(
    "--rule", "rules", multiple=True, metavar="ID", help="Only what this rule did. May be repeated."
)
@flags.viewer
@flags.json
@flags.markdown
@flags.lang
def command(
    log: str,
    start: int,
    to: int | None,
    turn: int | None,
    seat: Seat | None,
    types: tuple[str, ...],
    rules: tuple[str, ...],
    viewer: Viewer | None,
    as_json: bool,
    markdown: bool,
    lang: Lang,
) -> None:
    """Tell the game's story, turn by turn.

    Each event has its number, and each consequence its rule. An event must pass every filter. The status
    is 1 if none does. With --markdown, a game still in play shows only what is public, unless --as says
    otherwise.

    \b
    Example:
      mq log game.jsonl --turn 3
      mq log game.jsonl --seat red --type level_changed
    """
    flags.check_one_form(as_json, markdown)
    opened, viewer = open_to_share(log, viewer) if markdown else (open_log(log, viewer), viewer)
    moments = story(
        opened,
        start=start,
        to=to,
        turn=turn,
        seat=seat,
        types=[*map(normalise, types)],
        rules=[*map(normalise, rules)],
        viewer=viewer,
    )
    first = next(moments, None)
    found = chain([first] if first else [], moments)
    if as_json:
        echo_json_list("events", map(event_entry, found))
    elif markdown:
        from mqcore.text.markdown import to_markdown

        show(to_markdown(chain(story_blocks(found, lang), view_note(first.state, lang) if first else ())))
    else:
        show(draw_story(found, lang))
    if first is None:
        complain(say(lang, "story.nothing"))
        raise click.exceptions.Exit(1)
    tell_of_the_rest(viewer)
