import click

from mqcli import flags
from mqcli.terminal.console import complain, echo_json, show
from mqcli.terminal.drawing.document import draw
from mqcli.terminal.progress import progress
from mqcore.game.arguments import split_moment
from mqcore.languages import Lang, say
from mqcore.model import limits
from mqcore.scenario.solve import solve
from mqcore.text.markdown import to_markdown
from mqcore.text.solution import solution_blocks
from mqcore.views.state import Viewer
from mqcore.whatif.solve.question import UNTILS, Until


@click.command("solve")
@click.argument("file", metavar="FILE[@N]")
@click.option("--seat", metavar="SEAT", help="Whose goal it is. By default, the seat that is waited on.")
@click.option(
    "--goal",
    default="win",
    metavar="GOAL",
    help="win (the default), survive, or a condition such as 'game.winners has red'.",
)
@click.option(
    "--until",
    type=flags.Word(UNTILS),
    help="How far to look. By default, fight in a fight, and otherwise turn.",
)
@click.option(
    "--with", "allies", default="", metavar="SEATS", help="These seats do all to help, with open hands."
)
@click.option(
    "--against", "rivals", default="", metavar="SEATS", help="These seats do all to stop it, with open hands."
)
@click.option(
    "--effort", type=flags.Number(1, limits.EFFORT), default=1, metavar="N", help="Allow N times the work."
)
@click.option("--rules", metavar="NAME", help=f"For a scenario, another ruleset: {flags.RULESET_NAMES}.")
@flags.settings
@flags.viewer
@flags.markdown
@flags.json
@flags.lang
def command(
    file: str,
    seat: str | None,
    goal: str,
    until: Until | None,
    allies: str,
    rivals: str,
    effort: int,
    rules: str | None,
    settings: tuple[str, ...],
    viewer: Viewer | None,
    markdown: bool,
    as_json: bool,
    lang: Lang,
) -> None:
    """Find the best play for a goal, and its exact chance.

    FILE is a log or a scenario. FILE@N is the moment after event N, and a scenario's @0 is before its
    script. Dice and cards are open: the seed is never read. The status is 1 if the chance is 0, or there
    is no ruling.

    \b
    Example:
      mq solve dispute.toml
      mq solve game.jsonl@42 --goal survive
      mq solve game.jsonl@42 --with blue --against green
    """
    flags.check_one_form(as_json, markdown)
    source, at = split_moment(file)
    with progress(say(lang, "solve.working")) as on_progress:
        solution = solve(
            source, at, seat=seat, goal=goal, until=until, effort=effort, viewer=viewer,
            rules=rules, settings=settings, on_progress=on_progress,
            allies=allies, rivals=rivals,
        )  # fmt: skip
    if at and at != solution.state.seq and not solution.undecided:
        complain(say(lang, "solve.moved", n=at, seq=solution.state.seq))
    if as_json:
        from mqcore.output.solution import solution_record

        echo_json(solution_record(solution))
    else:
        blocks = solution_blocks(solution, lang)
        show(to_markdown(blocks) if markdown else draw(blocks))
    raise click.exceptions.Exit(1 if solution.undecided or not solution.high else 0)
