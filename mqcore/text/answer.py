"""The answer that a ruling opens with: what the rules made of a script, and the rules that decided it.

mq cannot read a question, so an answer is a statement that stands by itself, and never a bare yes.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Final, NamedTuple

from mqcore.languages import Lang, alternatives
from mqcore.model import actions as act
from mqcore.model import events as ev
from mqcore.model.errors import Refused
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.words import HIDDEN, PathValue
from mqcore.notation.conditions import parse_condition
from mqcore.reducers.groups import Moment
from mqcore.rules.paths import Path
from mqcore.scenario import deciding
from mqcore.scenario.branches import feats_in, without_names
from mqcore.scenario.reasons import unmet
from mqcore.scenario.script import Line
from mqcore.scenario.verdict import ACCEPTED, IMPOSSIBLE, SKIPPED, Checked, Feat, Played, Reading, Stopped
from mqcore.text.actions import deed
from mqcore.text.breakdown import term_name
from mqcore.text.chances import round_chance, times
from mqcore.text.conditions import condition_words, story_voice
from mqcore.text.errors import explain
from mqcore.text.in_force import Citation, cite, cite_refusal
from mqcore.text.names import mention, mentions
from mqcore.text.narrator import ending, sentence
from mqcore.text.paths import value_sentence
from mqcore.text.phrases import capital, clauses, count, listing, phrase, prose
from mqcore.text.story import is_idle
from mqcore.text.verdict import VerdictWords, unmet_words

_MOST_POINTS: Final = 4
_SUMS: Final = ("moves", "strength", "bonus", "cards", "munchkin-total", "monster-total", "margin", "tags")
"""The values that no event's sentence states."""
_ASIDES: Final = ("on", "waiting", "active", "at", "munchkin-total", "monster-total")
"""Those that an answer leaves out first."""
_FEATS: Final = ("ending", "round", "flight", "death", "power")
"""In the order in which they are told."""


class Point(NamedTuple):
    """A sentence of an answer."""

    text: str
    rules: tuple[Rule, ...] = ()
    seq: float = 0
    weight: int = 1
    """As `deciding.weight`."""
    gist: Hashable = None
    """What must differ for it to be news under another ruleset, if not every word."""

    @property
    def key(self) -> Hashable:
        return self.gist or self.text


def event_point(moment: Moment, lang: Lang) -> Point:
    event, state = moment
    told, rules = capital(sentence(event, state, lang, marks_given=False)), deciding.rules_behind(event)
    point = Point(told, tuple(rules), event.seq, deciding.weight(moment))
    if not isinstance(event, ev.RoundResolved):
        return point
    if counted := _disputable(event, state, lang):
        told = prose((told, phrase(lang, "answering.counts", terms=counted)), lang)
    return point._replace(text=told, gist=("round", event.won))


def _disputable(event: ev.RoundResolved, state: State, lang: Lang) -> str:
    """What a round's sums count that a table might not have."""
    if conditional := [
        phrase(lang, "answering.term", name=term_name(term, state, lang, strength.who), n=f"{term.n:+}")
        for strength in event.munchkins + event.monsters
        for term in strength.terms
        if term.condition
    ]:
        return clauses(conditional[:2], lang)
    if len(event.monsters) > 1:
        foes = mentions([foe.who for foe in event.monsters], state, lang)
        return phrase(lang, "answering.together", monsters=foes)
    if helpers := event.munchkins[1:]:
        has_dice = any(term.kind == "die" for helper in helpers for term in helper.terms)
        names = mentions([helper.who for helper in helpers], state, lang)
        return phrase(lang, "answering.with-dice" if has_dice else "answering.without-dice", helpers=names)
    return ""


def may_not(action: act.Action, state: State, lang: Lang) -> str:
    return phrase(
        lang, "answering.may-not", seat=mention(action.seat, state, lang), deed=deed(action, state, lang)
    )


def run_on(text: str, lang: Lang) -> str:
    """A sentence as it goes on after a comma. Most begin with a name, which keeps its capital."""
    is_common = text.partition(" ")[0] in alternatives(lang, "answering.common-words")
    return text[0].lower() + text[1:] if is_common else text


class Answer:
    """One ruleset's."""

    def __init__(self, words: VerdictWords, cites_lines: bool = True) -> None:
        self._cites_lines = cites_lines
        self._verdict, self._lang = words.verdict, words.lang
        self.words, self.ruleset = words, words.verdict.ruleset
        self.sure = words.moments[: deciding.first_unsure(words.verdict)]
        self._is_unsure = len(self.sure) < len(words.moments)
        self._spreads = {(line, path): spread for line, path, spread in words.verdict.spreads}
        refusal = deciding.refusal_in_dispute(words.verdict)
        self.refusal = refusal if refusal and (refusal.line, None) not in self._spreads else None
        """The refusal that is the answer."""

    @cached_property
    def points(self) -> list[Point]:
        if self.refusal:
            return [self.refused(self.refusal)]
        chances = [*self._unsure_refusals(), *self._chances()] if self._is_unsure else []
        allowed = list({point.text: point for point in self._allowed()}.values())
        found = allowed or self._asked()
        if not found and not chances:
            found = self._told(deciding.upshots(self.sure))
        if not allowed:
            found = _trimmed(found, max(_MOST_POINTS - len(chances), 1)) + list(self._unmet())
        if self._is_unsure and not chances:
            found += self._in_the_end(is_alone=not found)
        return [*chances[:_MOST_POINTS], *found] or [Point(self.words.outcome[-1], (Rule.TURN_WAITING,))]

    @property
    def text(self) -> str:
        told = prose((point.text for point in self.points), self._lang)
        is_no = self.refusal and isinstance(self.refusal.error, Refused)
        return phrase(self._lang, "answering.no", sentence=told) if is_no else told

    @property
    def keys(self) -> set[Hashable]:
        """Of all that is so under this ruleset, whether or not the answer has room for it."""
        return {point.key for point in (*self.points, *self._told(self.sure))}

    @property
    def rules(self) -> list[Rule]:
        """The most telling first."""
        rules = list(dict.fromkeys(rule for point in _weightiest(self.points) for rule in point.rules))
        applied = sorted(self.words.rules, key=self.words.rules.__getitem__)
        return rules or applied[-1:] or [Rule.TURN_WAITING]

    def citation(self, rule: Rule) -> Citation:
        """As it stood where the answer came about."""
        if (stop := self.refusal) and isinstance(stop.error, Refused) and stop.error.rule is rule:
            return cite_refusal(stop.error, self.words.state_at(stop))
        cited = [(seq, citation) for seq, citation in self.words.citations if citation.rule is rule]
        told = {point.seq for point in self.points}
        nearest = [citation for seq, citation in sorted(cited, key=lambda pair: pair[0] in told)]
        return nearest[-1] if nearest else cite(rule, self.words.state)

    def refused(self, step: Stopped) -> Point:
        lang, state = self._lang, self.words.state_at(step)
        if not isinstance(step.error, Refused):
            return Point(phrase(lang, "judge.stopped", line=step.line.number, why=explain(step.error, lang)))
        # A number in the grounds may be that of only one way.
        has_numbers = any(isinstance(value, int) for value in step.error.details.values())
        why = [] if has_numbers and state.seq >= len(self.sure) else [self.words.grounds(step)]
        key = "answering.at-line" if self._cites_lines else "answering.stop"
        told = phrase(lang, key, what=self._may_not(step, state), line=step.line.number)
        return Point(prose((told, *why), lang), (step.error.rule,), state.seq)

    def tries(self, step: Stopped) -> list[Point]:
        """The rounds that were fought before it."""
        before = self.sure[: self.words.state_at(step).seq + 1]
        return self._told(moment for moment in before if isinstance(moment.event, ev.RoundResolved))

    def allowed(self, step: Played) -> str:
        (event, state), lang = self.words.moments[step.events[0].seq], self._lang
        if not isinstance(event, ev.Acted):
            return sentence(event, state, lang)
        seat = mention(event.action.seat, state, lang)
        may = phrase(lang, "answering.may", seat=seat, deed=deed(event.action, state, lang))
        return phrase(lang, "answering.at-line", what=may, line=step.line.number)

    def _may_not(self, step: Stopped, state: State) -> str:
        if step.action:
            return may_not(step.action, state, self._lang)
        return phrase(self._lang, "answering.may-not-set", setting=step.line.body)

    def _allowed(self) -> Iterator[Point]:
        for step, rule in deciding.allowed_in_dispute(self._verdict)[-2:]:
            if (step.line, None) not in self._spreads:
                own = [event.rule for event in step.events if isinstance(event, ev.Consequence)]
                yield Point(self.allowed(step), (rule,) if rule else tuple(own[:1]), step.events[0].seq, 2)

    def _told(self, moments: Iterable[Moment]) -> list[Point]:
        return [event_point(moment, self._lang) for moment in moments if not is_idle(moment)]

    def _asked(self) -> list[Point]:
        """What the `expect` lines read, and what brought it about. If some fail, only those."""
        checks = [check for check in self._verdict.checks if isinstance(check, Checked)]
        missed = {
            (check.line, miss.clause.path) for check in checks for miss in check.misses if not check.chance
        }
        lines = {check.line for check in checks}
        by_path: dict[Path, list[Reading]] = defaultdict(list)
        for reading in self._verdict.readings:
            where = reading.line, reading.path
            is_told = reading.line in lines and where not in self._spreads and reading.path.name != "seq"
            if (
                is_told
                and (not missed or where in missed)
                and reading.path.subject not in self._verdict.unnamed
            ):
                by_path[reading.path].append(reading)
        found = [point for readings in by_path.values() for point in self._read(readings)]
        if not found:
            return []
        # A value that did not change is explained by what was tried.
        is_explained = self._is_unsure or any(point.rules for point in found)
        found += self._told(deciding.ends(self.sure) if is_explained else deciding.upshots(self.sure))
        return list({point.text: point for point in found}.values())

    def _read(self, readings: Sequence[Reading]) -> Iterator[Point]:
        """Of one path."""
        moments, last = self.words.moments, readings[-1]
        setters = [self._setter(reading) for reading in readings]
        if last.path.name == "on" and not any(state.fight for _, state in moments) and not self._is_unsure:
            yield Point(
                phrase(self._lang, "answering.no-fight"), (Rule.FIGHT_START,), readings[0].seq + 0.5, 3
            )
            return
        is_still = len(readings) > 1 and setters[0] == setters[-1] and readings[0].seq < last.seq
        for change in () if is_still else filter(None, setters):
            if not isinstance(change.event, ev.TurnStarted | ev.FightEnded | ev.MoveSpent):
                yield from self._told(filter(None, (deciding.try_behind(change.event, moments), change)))
        setter = setters[-1]
        is_plain = (
            setter and not isinstance(setter.event, ev.TurnStarted | ev.FightEnded) and not is_idle(setter)
        )
        if is_still or not is_plain or last.path.name in _SUMS:
            is_still |= (
                last.seq < len(self.sure) and last.value == last.path.read(moments[0].state) and not setter
            )
            rules = deciding.rules_behind(setter.event) if setter and not is_still else []
            told = self.value(last.path, last.value, moments[last.seq].state, is_still and last.seq > 0)
            yield Point(told, tuple(rules), last.seq + 0.5, 0 if last.path.name in _ASIDES else 1)

    def value(self, path: Path, value: PathValue, state: State, is_still: bool = False) -> str:
        return value_sentence(path, without_names(value, self._verdict.unnamed), state, self._lang, is_still)

    def _setter(self, reading: Reading) -> Moment | None:
        """The event that made the value what it is, if it does so however chance falls."""
        if reading.seq >= len(self.sure):
            return None
        if reading.path.name == "waiting" and self.sure[reading.seq].state.choice:
            return self.sure[reading.seq]
        change = self.words.changes.get((reading.path, reading.seq))
        return self.sure[change.event.seq] if change else None

    def _unmet(self) -> Iterator[Point]:
        found = [told for told in unmet(self._verdict) if told.seq < len(self.sure)]
        for told in found[-1:]:
            rule = Rule.CARDS_ONLY if told.part == "only-if" else Rule.CARDS_CONDITION
            yield Point(unmet_words(told, self.words.state, self._lang), (rule,), len(self.sure), 2)

    # Open chance

    def _unsure_refusals(self) -> Iterator[Point]:
        steps = (step for words in self.words.ways for step in words.verdict.steps)
        stopped = {step.line: step for step in steps if isinstance(step, Stopped)}
        for (line, path), spread in self._spreads.items():
            fates = (
                {}
                if path
                else {fate: part for fate, part in spread if fate not in (ACCEPTED, SKIPPED, IMPOSSIBLE)}
            )
            if fates:
                lang, state = self._lang, self.words.state
                what = self._may_not(stopped[line], state) if line in stopped else self._is_refused(line)
                what = phrase(lang, "judge.row-at-line", what=what, line=line.number)
                chance = sum(fates.values(), Fraction(0))
                yield self._likely(what, chance, tuple(Rule(str(fate)) for fate in fates))

    def _is_refused(self, line: Line) -> str:
        return phrase(self._lang, "answering.is-refused", text=line.text)

    def _chances(self) -> Iterator[Point]:
        """Of each expectation that is not sure, which is what is asked; then of winning, and the like."""
        verdict, lang = self._verdict, self._lang
        settled = {*feats_in(event for event, _ in self.sure)}
        feats = [(feat, chance) for feat, chance in verdict.feats if feat not in settled]
        voice = story_voice(self.words.state, lang, None, None, None)
        for check in verdict.checks:
            if isinstance(check, Checked) and any(line == check.line for line, path in self._spreads if path):
                asked = condition_words(str(parse_condition(check.line.body, self.words.state)), voice)
                yield self._likely(phrase(lang, "answering.comes-true", condition=asked), check.chance)
        hoped_for = {_attempt(feat) for feat, _ in feats if feat.is_success}
        for feat, chance in sorted(feats, key=lambda pair: _FEATS.index(pair[0].kind)):
            if feat.is_success or _attempt(feat) not in hoped_for:
                yield self._likely(self._feat(feat), chance, (feat.rule,))

    def _feat(self, feat: Feat) -> str:
        lang, state = self._lang, self.words.state
        seats = mentions(feat.seats, state, lang)
        if feat.kind == "ending":
            return ending(feat.seats, state, lang).rstrip("!！")
        if feat.kind != "round":
            flight = "escapes" if feat.is_success else "caught"
            key = {"flight": flight, "power": "power-works", "death": "dies"}[feat.kind]
            return phrase(lang, f"answering.{key}", seat=seats)
        is_many = any(
            sum(type(event) is ev.RoundResolved for event, _ in way.moments) > 1 for way in self.words.ways
        )
        key = (
            ("beats" if feat.is_success else "wins-none")
            if is_many
            else "wins"
            if feat.is_success
            else "loses"
        )
        foes = [
            count(lang, "phrase.some-monster", 1) if foe == HIDDEN else mention(foe, state, lang)
            for foe in feat.monsters
        ]
        return count(
            lang, f"answering.round-{key}", len(feat.seats), side=seats, monsters=listing(foes, lang)
        )

    def _likely(self, what: str, chance: Fraction, rules: tuple[Rule, ...] = ()) -> Point:
        key = "answering.always" if chance == 1 else "answering.sometimes" if chance else "answering.never"
        told = phrase(self._lang, key, what=what, times=times(chance, self._lang))
        return Point(capital(told), rules, weight=4, gist=told)

    def _in_the_end(self, is_alone: bool) -> list[Point]:
        """Where nothing that open chance decides is a win, a flight or a death."""
        lang, outcomes = self._lang, self._verdict.outcomes
        unsure = self.words.moments[len(self.sure) :]
        rules = tuple(deciding.rules_behind(unsure[0].event))
        if len(outcomes) > 1 and all(way.state.fight and way.state.fight.throws for way in self.words.ways):
            won = phrase(lang, "play.dice-win")
            ahead = (
                o.chance
                for o, way in zip(outcomes, self.words.ways, strict=True)
                if round_chance(way.state, lang) == won
            )
            return [
                self._likely(
                    phrase(lang, "answering.dice-win"), sum(ahead, Fraction(0)), (Rule.FIGHT_COMPARE,)
                )
            ]
        if len(outcomes) > 1:
            told = phrase(lang, "answering.many", n=len(outcomes), times=times(outcomes[0].chance, lang))
            return [Point(told, rules, len(self.sure), 2, told)]
        if not is_alone and self._verdict.checks:
            rules = self._rules_after_chance() or rules
            return [Point(phrase(lang, "answering.so-anyhow"), rules, gist="anyhow")]
        *changes, waiting = self.words.outcome
        what = clauses(changes[:2], lang) if changes else waiting
        key = "answering.changes-anyhow" if changes else "answering.nothing-anyhow"
        return [Point(phrase(lang, key, what=what), rules, len(self.sure))]

    def _rules_after_chance(self) -> tuple[Rule, ...]:
        """Those that set what the `expect` lines read. The die that came before them had no say in it."""
        changes = (self.words.changes.get((reading.path, reading.seq)) for reading in self._verdict.readings)
        events = [change.event for change in changes if change and change.event.seq >= len(self.sure)]
        return tuple([rule for event in events for rule in deciding.rules_behind(event)])


def _attempt(feat: Feat) -> Hashable:
    """A failure is told only if this never succeeds."""
    return feat.kind, feat.kind == "flight" and feat.seats


def _weightiest(points: Iterable[Point]) -> list[Point]:
    """Of those that weigh the same, the latest comes first."""
    return sorted(points, key=lambda point: (-point.weight, -point.seq))


def _trimmed(points: list[Point], most: int) -> list[Point]:
    """In the order in which they happened. Where there are many, the asides go even if there is room."""
    kept = _weightiest(points)[:most]
    if len(points) >= most:
        kept = [point for point in kept if point.weight] or kept
    return sorted(kept, key=lambda point: point.seq)
