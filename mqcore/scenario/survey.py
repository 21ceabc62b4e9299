"""Takes a script through every way that its open chance could fall."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Final, NamedTuple

from msgspec.structs import replace

from mqcore.game.entering import Overruling, enter, read_overruling
from mqcore.model import actions as act
from mqcore.model import events as ev
from mqcore.model import limits
from mqcore.model.actions import Action, Given
from mqcore.model.choices import Charity, Pick
from mqcore.model.errors import BadInput, MqError, Refused
from mqcore.model.rule import Rule
from mqcore.model.state import Snapshot, State, Ticks
from mqcore.model.words import AS_UNKNOWN, COLOURS, DIRECTIONS, OPEN, UNKNOWNS, Deck, Seat
from mqcore.notation.actions import parse_action
from mqcore.notation.conditions import parse_condition
from mqcore.reducers.parts import deck_of
from mqcore.rules.conditions import Clause, Condition
from mqcore.rules.effects.picking import turns_on_drawn_card
from mqcore.rules.engine.brackets import Brackets
from mqcore.rules.engine.chance import Need
from mqcore.rules.engine.decide import objection
from mqcore.rules.engine.legal import legal_actions
from mqcore.rules.engine.play import Decision
from mqcore.rules.engine.verbs import ANSWERS, FREE, IN_A_FIGHT
from mqcore.rules.paths import Path
from mqcore.rules.setup import set_up
from mqcore.rules.strength import lead
from mqcore.scenario import open_doubts
from mqcore.scenario.branches import Branch, Filled, decks_behind, feats_in, merged, spread, total
from mqcore.scenario.routes import route_of
from mqcore.scenario.schema import Scenario
from mqcore.scenario.script import KEY, Line, expects_refusal
from mqcore.scenario.verdict import ACCEPTED, IMPOSSIBLE, SKIPPED, SURE, Spread
from mqcore.whatif.reading import TOTALS, paths_in, reads_faces, reads_totals
from mqcore.whatif.ways import Fallen, Throws, Way, every_way, margin_of, open_odds, pooled

_FIGHTING: Final = (*IN_A_FIGHT, act.RollAndResolve)
_ANSWERING: Final = tuple(verb for verbs in ANSWERS.values() for verb in verbs)


class LinksMatter(Exception):
    """Something looks at a link that was drawn as if it made no difference."""


class Tried(NamedTuple):
    """What a line came to, on some of the ways."""

    branch: Branch
    error: Refused | BadInput | None = None
    before: State | None = None
    events: tuple[ev.Event, ...] = ()


_NO_TICKS: Final = Ticks()


class Survey:
    """Ways that come to the same state are joined after each line, so the work grows only with the states."""

    def __init__(self, scenario: Scenario, start: ev.GameStarted, state: State, every_link: bool) -> None:
        """Without `every_link`, one kind stands for all until something looks. Most scripts never do."""
        self._scenario, self._start, self._every_link = scenario, start, every_link
        self.branches: list[Branch] = []
        self.chances: dict[Line, Fraction] = {}
        """Of each expectation."""
        self.spreads: list[tuple[Line, Path | None, Spread]] = []
        self.unused: dict[Line, Given] = {}
        """What no way takes from a line's brackets."""
        self.hangs_on: set[Deck] = set()
        """The decks on whose draws an expectation hangs."""
        self.is_open = False
        self._work = 0
        self._skimmed_links = self._has_open_dice = False
        self._fighters: set[str] = set()
        self._entries = {line: entry for line in scenario.script if (entry := _read(line, state))}
        self._conditions = {
            line: parse_condition(line.body, state) for line in scenario.script if line.kind == "expect"
        }
        read = {path.name for condition in self._conditions.values() for path in paths_in(condition.clauses)}
        self._reads_seq = "seq" in read
        self._by_face = "die" in read or reads_faces(state.pack)
        self._by_side = self._by_face or not read.isdisjoint(TOTALS) or reads_totals(state.pack)

    def run(self) -> None:
        """Raises Undecided where there is no ruling."""
        scenario, pack = self._scenario, self._start.pack
        for way, opened in every_way(partial(set_up, self._start), self._odds, Brackets((), pack)):
            self.branches.append(self._after(Branch(SURE, opened.state, None, [()]), None, way, opened))
        for index, line in enumerate(scenario.script):
            try:
                if line.kind == "expect":
                    self._expect(line, self._conditions[line])
                elif line.kind == "refused":
                    rules = [branch.refusal for branch in self.branches]
                    self._note(line, [rule is not None and line.body in ("", rule) for rule in rules])
                elif line.kind != "comment" and not self._act(index):
                    return
            except BadInput as error:
                raise error.at(scenario.file, line.number, KEY) from None

    # Expectations

    def _expect(self, line: Line, condition: Condition) -> None:
        branches = self.branches
        self._look_at_links(any(path.name in DIRECTIONS for path in paths_in(condition.clauses)))
        for path in dict.fromkeys(clause.path for clause in condition.clauses):
            self._spread(line, path, [branch.read(path) for branch in branches])
        if not line.applies_under(self._start.ruleset):
            return
        held = [condition.holds(branch.state) for branch in branches]
        waiting = [branch for branch in branches if isinstance(branch.state.choice, Pick | Charity)]
        for branch in branches:
            if any(_could_be_drawn(clause, branch.state) for clause in condition.clauses):
                raise open_doubts.turns_on_unknown_card(self._scenario, line, branch)
        for branch in waiting if len(waiting) < len(branches) else ():
            if not self._is_settled(line, condition, branch, branch.state):
                raise open_doubts.choice_is_unanswered(self._scenario, line, branch.state, total(waiting))
        self._note(line, held)

    def _is_settled(self, line: Line, condition: Condition, branch: Branch, state: State) -> bool:
        """Whether no answer to the open choice can change what the expectation finds."""
        if condition.holds(state) != condition.holds(branch.state):
            return False
        if not isinstance(state.choice, Pick | Charity):
            return True
        for answer in legal_actions(state, state.choice.seat):
            for _, after in every_way(partial(enter, state, answer), self._odds):
                self._work += 1
                if self._work > limits.WAYS or not self._is_settled(line, condition, branch, after.state):
                    return False
        return True

    def _note(self, line: Line, held: Sequence[bool]) -> None:
        if line.applies_under(self._start.ruleset):
            self.chances[line] = total(
                branch for branch, holds in zip(self.branches, held, strict=True) if holds
            )
            self.hangs_on.update(decks_behind(self.branches, held))

    def _spread(self, line: Line, path: Path | None, values: Sequence[Hashable]) -> None:
        if len(found := spread(self.branches, values)) > 1:
            self.spreads.append((line, path, found))  # type: ignore[arg-type]

    # Actions

    def _act(self, index: int) -> bool:
        """False if the script stops here."""
        line = self._scenario.script[index]
        is_refusal_expected = expects_refusal(self._scenario.script, index, self._start.ruleset)
        for branch in self.branches:
            self._fighters.update(branch.state.fight.munchkins if branch.state.fight else ())
        entry = self._entries.get(line)
        if type(entry) is act.Resolve and not self._by_side:
            self.branches = merged(self.branches, partial(self._by_result, entry))
        tried = [found for branch in self.branches for found in self._try(index, branch)]
        accepted = [found for found in tried if not found.error]
        stopped, fates = list[Tried](), list[str]()
        fighting = {found.before.fight.fighter for found in accepted if found.before and found.before.fight}
        for found in tried:
            branch, error = found.branch, found.error
            branch.refusal = error.rule.value if isinstance(error, Refused) else None
            fates.append(branch.refusal or (IMPOSSIBLE if error else ACCEPTED))
            if error is None or (branch.refusal and is_refusal_expected):
                continue
            if branch.refusal and self._has_no_place(entry, branch, bool(accepted), fighting):
                branch.filled, branch.refusal, fates[-1] = (
                    Filled(line, None, (), branch.filled),
                    None,
                    SKIPPED,
                )
            else:
                stopped.append(found)
        self.branches = [found.branch for found in tried]
        self._spread(line, None, fates)
        if stopped and len(stopped) < len(tried):
            raise self._why_no_ruling(line, stopped, bool(accepted))
        self._check_colour(index, accepted)
        self.branches = merged(self.branches, self._key)
        return not stopped

    def _try(self, index: int, branch: Branch) -> Iterator[Tried]:
        line, state = self._scenario.script[index], branch.state
        entry = read_overruling(line.body, state) if line.kind == "set" else parse_action(line.body, state)
        self._look_at_links(isinstance(entry, act.Go | Overruling))

        def decide(way: Way) -> Decision | Refused | BadInput:
            try:
                return enter(state, entry, way)
            except (Refused, BadInput) as error:
                return error

        rolls = isinstance(entry, act.Roll | act.RollAndResolve)
        pool = partial(self._pool, index, state) if rolls else None
        for way, result in every_way(decide, self._odds, Brackets(entry.given, state.pack), pool):
            self._work += len(self.branches) > 1 or way.chance < 1
            if isinstance(result, MqError):
                yield Tried(self._after(branch, line, way, Decision(state, ())), result)
                continue
            after = self._after(branch, line, way, result)
            after.has_fought = bool(state.fight) or (
                branch.has_fought and not any(map(_may_bring_a_fight, result.events))
            )
            after.feats = {**branch.feats, **dict.fromkeys(feats_in(result.events, after.unnamed), SURE)}
            # Far past the limit, the first way is enough to tell.
            if self._work > limits.WAYS or way.breadth > 10 * limits.WAYS:
                raise open_doubts.too_many_ways(self._scenario, line, after)
            if turns_on_drawn_card(result.state) or (line.kind == "action" and _names_drawn(result.events)):
                raise open_doubts.turns_on_unknown_card(self._scenario, line, after)
            self._look_at_links(any(type(event) is ev.MonsterRoamed for event in result.events))
            unused = Counter(way.unused) & Counter(self.unused.get(line, way.unused))
            self.unused[line] = tuple(unused.elements())
            yield Tried(after, None, state, result.events)

    def _after(self, branch: Branch, line: Line | None, way: Way, decision: Decision) -> Branch:
        open_ = [fallen for fallen in way.fallen if fallen.among]
        if not open_:
            # Brackets that only other ways use are left out, or they would pass for another ruleset's.
            filled = Filled(line, _brackets(way.fallen), (), branch.filled) if way.unused else branch.filled
            return replace(branch, state=decision.state, filled=filled)
        self.is_open = True
        self._has_open_dice |= any(isinstance(fallen.value, int) for fallen in open_)
        filled = Filled(line, _brackets(way.fallen), _brackets(open_), branch.filled)
        route = route_of(way, line.number if line else None)
        routes = branch.routes and [earlier + route for earlier in branch.routes]
        shown = [event.card for event in decision.events if type(event) is ev.CardShown]
        unnamed = [
            str(value)
            for need, value, among in open_
            if len(among) > 1 and need.kind != "pick" and value in decision.state.pack.deck_of
            if need.kind in ("monster", "room") or value not in shown
        ]
        chance, all_unnamed = branch.chance * way.chance, (*branch.unnamed, *unnamed)
        return Branch(
            chance, decision.state, filled, routes, all_unnamed, None, branch.has_fought, branch.feats
        )

    def _odds(self, need: Need, state: State) -> dict[int | str, int]:
        odds = dict(open_odds(need, state))
        if need.kind == "link" and not self._every_link:
            self._skimmed_links = True
            return {max(odds, key=odds.__getitem__): 1}
        return odds

    def _look_at_links(self, looks: bool) -> None:
        if looks and self._skimmed_links:
            raise LinksMatter

    def _pool(self, index: int, state: State, dice: Sequence[Fallen]) -> list[Throws]:
        script, throws = self._scenario.script, list[Throws]()
        is_resolved = type(self._entries.get(script[index])) is act.RollAndResolve
        turnable: set[str] = set()
        for line in () if is_resolved else script[index + 1 :]:
            entry = self._entries.get(line)
            # A refused `resolve` leaves the dice as they lie.
            if type(entry) is act.Resolve and not expects_refusal(script, line.place, state.ruleset):
                break
            if isinstance(entry, act.PlayCard | act.UsePower | act.UseCard) and entry.to:
                turnable.update(die.need.who or "" for die in dice)
        for pooled_throws in pooled(dice, turnable, self._by_side, self._by_face):
            throws.append(pooled_throws)
            if len(throws) > limits.WAYS:
                break
        if self._by_side or not is_resolved:
            return throws
        ahead = lead(state) + margin_of([die for die in dice if not die.among])
        results: dict[int, list[Throws]] = defaultdict(list)
        for pooled_throws in throws:
            results[_sign(ahead + pooled_throws.margins[0])].append(pooled_throws)
        return [
            Throws(
                sum((each.chance for each in alike), Fraction(0)),
                max(alike, key=lambda each: each.chance).faces,
                tuple(each.margins[0] for each in alike),
            )
            for alike in results.values()
        ]

    def _has_no_place(
        self, entry: Action | None, branch: Branch, is_accepted: bool, fighting: set[Seat]
    ) -> bool:
        """Whether it is refused only because this way's fight is over, or its choice never opened."""
        fight, choice = branch.state.fight, branch.state.choice
        if choice and not branch.has_fought and type(entry) not in _ANSWERING:
            return False  # Its fight may yet come, once the choice is answered.
        if entry and type(entry) in _FIGHTING:
            is_out = not (fight and entry.seat in fight.munchkins) and entry.seat in self._fighters
            return is_out and (is_accepted or self._has_open_dice)
        if entry and type(entry) in _ANSWERING:
            is_asked = choice and choice.seat == entry.seat and type(entry) in ANSWERS[type(choice)]
            return not is_asked and (is_accepted or self._has_open_dice)
        return type(entry) in FREE and bool(fighting) and not (fight and fight.fighter in fighting)

    def _why_no_ruling(self, line: Line, stopped: list[Tried], is_accepted: bool) -> Exception:
        branch, error = stopped[0].branch, stopped[0].error
        assert error
        if isinstance(error, BadInput) and not is_accepted:
            return error
        chance = total(found.branch for found in stopped)
        if branch.state.choice and isinstance(error, Refused) and error.rule is Rule.TURN_WAITING:
            return open_doubts.choice_is_unanswered(self._scenario, line, branch.state, chance)
        return open_doubts.stops_some_ways(self._scenario, line, branch, chance, error)

    def _check_colour(self, index: int, accepted: list[Tried]) -> None:
        """One colour on an `end` is usually meant for the move, but a new monster's base would take it."""
        script = self._scenario.script
        action = self._entries.get(script[index])
        if not isinstance(action, act.End | act.Drop | act.Give) or OPEN in action.given:
            return
        if sum(value in COLOURS for value in action.given) != 1:
            return
        following = next((self._entries[line] for line in script[index + 1 :] if line in self._entries), None)
        if type(following) is act.Choose:
            return
        for found in accepted:
            if found.before and any(
                type(event) is ev.MonsterAppeared and event.rule is Rule.ROAM_REFILL for event in found.events
            ):
                raise open_doubts.colour_is_ambiguous(self._scenario, script[index], action, found.before)

    def _key(self, branch: Branch) -> Hashable:
        state = branch.state
        position = replace(Snapshot.of(state), ticks=_NO_TICKS)
        return position, self._reads_seq and state.seq, branch.unnamed, branch.refusal

    def _by_result(self, resolve: act.Resolve, branch: Branch) -> Hashable:
        """Before a round is resolved, by how much it is won or lost makes no difference."""
        if not (fight := branch.state.fight) or fight.throws is None or objection(branch.state, resolve):
            return self._key(branch)
        unrolled = replace(branch.state, fight=replace(fight, throws=None))
        return self._key(replace(branch, state=unrolled)), _sign(lead(branch.state))


def survey(scenario: Scenario, opening: Decision, every_link: bool = False) -> Survey:
    """`opening` is any one way for the position to start."""
    start = opening.events[0]
    assert isinstance(start, ev.GameStarted)
    with suppress(LinksMatter):
        (found := Survey(scenario, start, opening.state, every_link)).run()
        return found
    (found := Survey(scenario, start, opening.state, every_link=True)).run()
    return found


def _read(line: Line, state: State) -> Action | None:
    """For looking ahead. The line is read again where it stands, since that may tell who acts."""
    with suppress(BadInput):
        return parse_action(line.body, state) if line.kind == "action" else None
    return None


def _may_bring_a_fight(event: ev.Event) -> bool:
    if isinstance(event, ev.MonsterAppeared):
        return event.rule is not Rule.ROAM_REFILL
    return isinstance(event, ev.Acted) and isinstance(event.action, act.Go | act.End)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def _brackets(fallen: Sequence[Fallen]) -> Given:
    if not any(need.stream == "fight" for need, *_ in fallen):
        return tuple([value for _, value, _ in fallen])
    ours, theirs = (
        [value for need, value, _ in fallen if need.kind == kind] for kind in ("munchkin-die", "monster-die")
    )
    return (*ours, "vs", *theirs, *(value for need, value, _ in fallen if not need.kind.endswith("-die")))


def _names_drawn(events: Sequence[ev.Event]) -> bool:
    return any(
        type(event) is ev.CardIdentified and event.was in AS_UNKNOWN and event.card not in UNKNOWNS
        for event in events
    )


def _could_be_drawn(clause: Clause, state: State) -> bool:
    """Whether it asks for a card by name, where an unknown one that was drawn could be that card."""
    path, wanted = clause.path, clause.value
    if not isinstance(wanted, tuple) or path.name not in ("hand", "floor"):
        return False
    if path.owner == "seat":
        cards = state.player(path.subject).hand if path.subject in state.seats else ()
    else:
        cards = state.dungeon.room[path.subject].floor if path.subject in state.dungeon.room else ()
    decks = [state.pile(deck_of(state, card)).left for card in cards if card in AS_UNKNOWN]
    return any(card in left for card in Counter(wanted) - Counter(cards) for left in decks)
