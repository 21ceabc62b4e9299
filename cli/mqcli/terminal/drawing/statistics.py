"""A simulation's report: the estimates, the differences between two rulesets, and a histogram of length."""

from collections import Counter
from collections.abc import Sequence
from itertools import count as counting
from typing import Final

from mqcli.terminal.console import COLUMNS, Line, Styled, clip, is_utf8, pad, wrap
from mqcli.terminal.drawing.pieces import heading
from mqcore.analysis.sim.results import Difference, Estimate, RulesetResults, Simulation
from mqcore.game.lineup import lineup_text
from mqcore.text.catalogue import Lang, say
from mqcore.text.errors import explain
from mqcore.text.phrases import count, phrase, series
from mqcore.text.rulebook import ruleset_note
from mqcore.text.safety import one_line

_LABEL: Final = 24
_VALUE: Final = 7
_COLUMN: Final = (COLUMNS - _LABEL) // 2
_BINS: Final = 10
_FEW_GAMES: Final = 30


def draw_simulation(simulation: Simulation, lang: Lang) -> list[Line | str]:
    lines: list[Line | str] = [*_summary(simulation, lang)]
    if simulation.played == simulation.failed:
        return lines
    rulesets = simulation.rulesets
    lines += ["", heading(say(lang, "sim.estimates")), _names(rulesets)]
    for estimates in zip(*(findings.estimates for findings in rulesets), strict=True):
        lines.append(_row(_label(estimates[0], lang), [_figures(each, lang) for each in estimates]))
    if simulation.differences:
        first, second = (findings.variant.name for findings in rulesets)
        lines += ["", heading(phrase(lang, "sim.differences", first=first, second=second))]
        lines += [_difference(each, lang) for each in simulation.differences]
    if any(findings.lengths for findings in rulesets):
        lines += ["", heading(say(lang, "sim.histogram")), _names(rulesets)]
        lines += _histogram(rulesets)
    return lines + [line for note in _notes(simulation, lang) for line in ("", *wrap(note))]


def draw_failures(simulation: Simulation, lang: Lang) -> list[str]:
    if not simulation.failed:
        return []
    lines = ["mq: " + count(lang, "sim.failed", simulation.failed)]
    for game in simulation.failures:
        assert game.error is not None
        lines.append("  " + say(lang, "sim.failure", n=game.number, seed=game.seed, name=game.variant.name))
        lines.append("    " + explain(game.error, lang))
    if more := simulation.failed - len(simulation.failures):
        lines.append("  " + say(lang, "sim.more-failures", n=more))
    return lines


def _summary(simulation: Simulation, lang: Lang) -> list[str]:
    sentences = [
        count(
            lang,
            "sim.summary" if len(simulation.rulesets) == 1 else "sim.summary-of-two",
            simulation.played,
            players=len(simulation.seats),
            seed=simulation.seed,
        ),
        say(lang, "sim.bots", bots=lineup_text(simulation.bots)),
    ]
    for findings in simulation.rulesets:
        variant = findings.variant
        if variant.settings:
            changes = series(variant.settings, lang)
            sentences.append(phrase(lang, "sim.settings", name=variant.name, changes=changes))
    if simulation.partial:
        sentences.append(say(lang, "sim.partial", played=simulation.played, games=simulation.games))
    if simulation.failed:
        sentences.append(count(lang, "sim.failed", simulation.failed))
    return [line for sentence in sentences for line in wrap(one_line(sentence))]


def _notes(simulation: Simulation, lang: Lang) -> list[str]:
    notes = [say(lang, "sim.noise")] if simulation.differences else []
    if simulation.played - simulation.failed < _FEW_GAMES:
        notes.append(say(lang, "sim.few-games", few=_FEW_GAMES))
    if any(findings.variant.ruleset == "rulebook" for findings in simulation.rulesets):
        notes.append(ruleset_note("rulebook", lang))
    return notes


def _names(rulesets: Sequence[RulesetResults]) -> Line:
    return (Styled(_row("", [clip(each.variant.name, _COLUMN - 1) for each in rulesets]), bold=True),)


def _row(label: str, cells: Sequence[str]) -> str:
    return (pad(label, _LABEL) + "".join(pad(cell + " ", _COLUMN) for cell in cells)).rstrip()


def _label(estimate: Estimate, lang: Lang) -> str:
    return say(lang, f"sim.of-{estimate.measure}")


def _figures(estimate: Estimate, lang: Lang) -> str:
    """Such as `41.0% (34.4 to 47.9)`."""
    if estimate.value is None:
        return "-".rjust(_VALUE - 1)
    sign = "+" if isinstance(estimate, Difference) else ""
    if estimate.kind == "mean":
        scale, unit, form = 1, " ", f"{sign}.{1 if estimate.measure == 'length' else 2}f"
    else:
        scale, unit, form = 100, "%", f"{sign}.1f"
    value = f"{estimate.value * scale:{form}}{unit}".rjust(_VALUE)
    if estimate.low is None or estimate.high is None:
        return value
    low, high = (format(bound * scale, form) for bound in (estimate.low, estimate.high))
    return f"{value} {say(lang, 'sim.interval', low=low, high=high)}"


def _difference(difference: Difference, lang: Lang) -> Line:
    if difference.low is None:
        verdict = Styled(say(lang, "sim.unknown"), dim=True)
    elif difference.within_noise:
        verdict = Styled(say(lang, "sim.within-noise"), dim=True)
    else:
        verdict = Styled(say(lang, "sim.higher" if difference.low > 0 else "sim.lower"), bold=True)
    return pad(_row(_label(difference, lang), [_figures(difference, lang)]) + " ", _LABEL + _COLUMN), verdict


def _histogram(rulesets: Sequence[RulesetResults]) -> list[str]:
    """The rulesets share their bins and their scale. The last bin takes in the few longest games."""
    lengths = sum((Counter(dict(findings.lengths)) for findings in rulesets), Counter[int]())
    step, first, last = _bins(lengths)
    columns: list[Counter[int]] = [Counter() for _ in rulesets]
    for column, findings in zip(columns, rulesets, strict=True):
        for turns, games in findings.lengths:
            column[min(turns // step, last)] += games
    tallest = max(max(column.values(), default=0) for column in columns)
    digits, block = len(str(tallest)), "█" if is_utf8() else "#"
    longest = _COLUMN - digits - 3
    lines = []
    for place in range(first, last + 1):
        low, high = max(place * step, 1), (place + 1) * step - 1
        high = max(high, *lengths) if place == last else high
        bars = [f"{each[place]:>{digits}} {block * -(-each[place] * longest // tallest)}" for each in columns]
        lines.append(_row(f"{low:>3}" if low == high else f"{low:>3}-{high}", bars))
    return lines


def _bins(lengths: Counter[int]) -> tuple[int, int, int]:
    """A round width, and the first and last bin, to cover all but the longest 2% of games."""
    longest, left = 0, lengths.total()
    for turns in sorted(lengths):
        if left * 50 > lengths.total():
            longest = turns
        left -= lengths[turns]
    steps = (digit * 10**power for power in counting() for digit in (1, 2, 5))
    step = next(step for step in steps if longest // step - min(lengths) // step < _BINS)
    return step, min(lengths) // step, longest // step
