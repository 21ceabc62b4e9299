"""The groups that amend a game from outside its play: a branch's, and definitions."""

from msgspec.structs import replace

from mqcore.model.choices import Pick
from mqcore.model.errors import Refusal, Refused, refusal
from mqcore.model.events import Branched, Defined, OptionsChanged, Reseeded
from mqcore.model.options import Options
from mqcore.model.pack import SECTIONS, Pack
from mqcore.model.rule import REVISION, Rule
from mqcore.model.state import State
from mqcore.rules.engine.play import Decision
from mqcore.rules.engine.settling import decide_group
from mqcore.rules.position import flaw


def mark_branch(state: State, parent: str) -> Decision:
    return decide_group(state, Branched(state.seq + 1, 1, parent, REVISION))


def change_options(state: State, ruleset: str, options: Options) -> Decision:
    """It may have consequences: a wider hand limit ends charity, say."""
    return decide_group(state, OptionsChanged(state.seq + 1, 1, ruleset, options))


def reseed(state: State, seed: str) -> Decision:
    return decide_group(state, Reseeded(state.seq + 1, 1, seed))


def define(state: State, pack: Pack) -> Decision:
    """Rule table.define: the game takes from this pack whatever its own lacks, or has otherwise."""
    known = {each.id: each for section in SECTIONS for each in getattr(state.pack, section)}
    news = {
        name: tuple([each for each in getattr(pack, name) if known.get(each.id) != each]) for name in SECTIONS
    }
    for each in (each for section in news.values() for each in section if each.id in known):
        if type(each) is not type(known[each.id]):
            raise Refused(refusal(Rule.TABLE_DEFINE, "refusal.other-kind", card=each.id), state)
        # What is still to happen was worked out from the cards as they were.
        if type(state.choice) is Pick:
            raise Refused(refusal(Rule.TABLE_DEFINE, "refusal.choice-open", seat=state.choice.seat), state)
    head = Defined(state.seq + 1, 1, replace(Pack(links=pack.links, search=pack.search), **news))
    decision = decide_group(state, head)
    found = None if decision.state.choice or decision.state.over else flaw(decision.state)
    if found and not flaw(state):
        raise Refused(Refusal(Rule.TABLE_DEFINE, found.reason, found.details), decision.state)
    return decision
