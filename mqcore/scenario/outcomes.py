"""A verdict from every way that a script's open chance could fall: its outcomes, and one way to each."""

from msgspec.structs import replace

from mqcore.rules.paths import Path
from mqcore.scenario.branches import Branch, by_fact, decks_behind, merged, shares
from mqcore.scenario.open_doubts import Undecided, hangs_on_our_deck
from mqcore.scenario.playing import play_through
from mqcore.scenario.routes import telling
from mqcore.scenario.survey import Survey, survey
from mqcore.scenario.verdict import Checked, CheckedRefusal, Outcome, Played, Step, Verdict
from mqcore.storage.packs.texts import text_doubts


def over_every_way(seeded: Verdict) -> Verdict:
    """`seeded` is the script as the seed would play it."""
    try:
        found = survey(seeded.scenario, seeded.opening)
        return _verdict(seeded, found) if found.is_open else seeded
    except Undecided as undecided:
        return replace(seeded, undecided=undecided.doubts)


def _verdict(seeded: Verdict, found: Survey) -> Verdict:
    scenario, branches = seeded.scenario, found.branches
    drawn = {name for branch in branches for name in branch.unnamed if name not in scenario.pack.card}
    if doubts := text_doubts(scenario.sources, scenario.pack, sorted(drawn)):
        raise Undecided(*doubts)
    facts = by_fact([branch.facts() for branch in branches])
    behind = {name: own for name, values in facts.items() if (own := {*decks_behind(branches, values)})}
    decks = tuple(sorted(found.hangs_on.union(*behind.values())))
    untold = behind if not scenario.names_pack else {}
    # What is asked can be answered without our cards, if it is an expectation that holds whichever comes.
    if decks and not scenario.names_pack and (found.hangs_on or not found.chances):
        raise hangs_on_our_deck(scenario, max(branches, key=lambda branch: len(branch.unnamed)), decks)
    told = [values for name, values in facts.items() if name not in untold]
    places = {id(branch): at for at, branch in enumerate(branches)}
    ends = merged(branches, lambda branch: tuple([values[places[id(branch)]] for values in told]))
    ends.sort(key=lambda branch: -branch.chance)
    left_out = frozenset(name for name in untold if isinstance(name, Path))
    ways = [
        replace(_one_way(seeded, end, found), hangs_on=() if untold else decks, untold=left_out)
        for end in ends
    ]
    routes = telling([end.routes for end in ends])
    outcomes = tuple(map(Outcome, (end.chance for end in ends), ways, routes))
    feats = tuple(shares(branches).items())
    return replace(ways[0], several=outcomes if len(outcomes) > 1 else (), feats=feats)


def _one_way(seeded: Verdict, branch: Branch, found: Survey) -> Verdict:
    def over_all(step: Step) -> Step:
        if isinstance(step, Checked | CheckedRefusal):
            return replace(step, chance=found.chances[step.line])
        return replace(step, spare=found.unused[step.line]) if isinstance(step, Played) else step

    way = play_through(seeded.scenario, seeded.ruleset, seeded.options, branch.lines())
    return replace(
        way,
        steps=tuple(map(over_all, way.steps)),
        is_open=True,
        spreads=tuple(found.spreads),
        unnamed=frozenset(branch.unnamed),
    )
