import click

from mqcli import flags
from mqcli.console import echo
from mqcore.scenario.judge import judge_under
from mqcore.scenario.load import read_scenario
from mqcore.scenario.verdict import Checked, Stopped
from mqcore.text.catalogue import Lang
from mqcore.text.errors import explain
from mqcore.text.narrator import sentence


@click.command("judge")
@click.argument("files", nargs=-1, required=True)
@click.option("--rules", metavar="A,B")
@flags.lang
@click.pass_context
def command(context: click.Context, files: tuple[str, ...], rules: str | None, lang: Lang) -> None:
    """Run scenarios and give the ruling.

    \b
    Example:
      mq judge dispute.toml
    """
    passed = True
    for file in files:
        scenario = read_scenario(file)
        for verdict in judge_under(scenario, (rules or scenario.ruleset).split(",")):
            for event, state in verdict.moments() if len(files) == 1 else ():
                echo(sentence(event, state, lang))
            for step in verdict.steps:
                if isinstance(step, Stopped):
                    echo(f"{step.line.number}: {explain(step.error, lang)}")
                elif isinstance(step, Checked):
                    for miss in step.misses:
                        echo(f"{step.line.number}: {miss.clause}: {miss.actual}")
            echo(f"{file} {verdict.ruleset}: {verdict.passed}")
            passed &= verdict.passed
    context.exit(0 if passed else 1)
