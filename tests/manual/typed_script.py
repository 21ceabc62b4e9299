"""A bot and a script as a reader of the manual would write them. test_types.py checks and runs it."""

from collections.abc import Sequence
from random import Random

import mqcore
from mqcore import Action, State, actions
from mqcore.events import Acted, LevelChanged


def worth(view: State, card: str) -> int:
    definition = view.pack.card[card]
    return definition.value if isinstance(definition, mqcore.Item) else 0


def miser(view: State, legal: Sequence[Action], rng: Random) -> Action | None:
    me = view.player(legal[0].seat)
    threats = [view.pack.monster[monster.id].level for monster in view.monsters if monster.at == me.at]
    if view.fight and view.fight.throws is None and sum(threats) > me.level + view.options.flee_roll * 2:
        for action in legal:
            if isinstance(action, actions.Flee):
                return mqcore.parse_action(f"{me.seat}: flee {action.direction}", view)
    if drops := [action for action in legal if isinstance(action, actions.Drop)]:
        return min(drops, key=lambda drop: worth(view, drop.card))
    return mqcore.find_bot()(view, legal, rng)


def gains(blame: mqcore.Blame) -> list[mqcore.Change]:
    return [change for change in blame.changes if change.new > change.old and change.taken_back is None]


game = mqcore.Game.new(players=3, seed=7, settings=["setup.gold=500"])
bots = {"red": miser}
end = game.auto(bot=bots, turns=12)
assert not end.won("red")
assert end.winners is None
assert mqcore.get(game, "red.level") + mqcore.get(end, "blue.level") > 2
assert "?" in mqcore.get(game.view("red"), "blue.hand")
if end.waiting:
    print(game.view(end.waiting).player(end.waiting).hand, game.moves(end.waiting))
for seat in end.seats:
    for change in gains(mqcore.blame(game, f"{seat}.level")):
        print(change.turn, change.event.rule or "", mqcore.describe(change.event, game))
for moment in mqcore.story(game, seat="red"):
    match moment.event:
        case LevelChanged(level=level):
            assert moment.state.player("red").level == level
        case Acted(action=action):
            print(action.verb, mqcore.format_action(action))

(first,) = mqcore.find(game, "red.level == 2").matches
print([link.event.type for link in mqcore.why(game, first.event.seq).chain])
print([(value.name, value.old, value.new) for value in mqcore.diff(game, at_a=first.event.seq).values])
if departure := mqcore.verify(game, rules="rulebook").departure:
    print(departure.seq, departure.recorded, departure.error and mqcore.explain(departure.error))
rebased = mqcore.rebase(game, "rebased.jsonl", settings=["flee.roll=2"])
print(rebased.actions, [change.kind for change in rebased.changes], rebased.stop and rebased.stop.error)
if refusal := mqcore.try_action(game, "resolve").refusal:
    print(refusal.rule)

verdict = mqcore.judge(mqcore.extract(game, start=first.event.seq).text)
print(verdict.passed, verdict.state.seq, [event.type for event in verdict.events])
print([mqcore.explain(doubt) for doubt in verdict.undecided])

names = {"green": "sensible"}
table = mqcore.Table(mqcore.Game.new(seed=7), names, asking="always")
table.act("red: end")
if table.pending:
    print(table.pending.action.verb, table.pass_(table.pending.asked[0]))
print([mqcore.explain(lapse.why) for lapse in table.lapsed.values()])
