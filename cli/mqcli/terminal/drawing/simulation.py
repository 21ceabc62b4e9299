"""A simulation's report: the estimates, what changes between rulesets, and a histogram of length."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from mqcli.terminal.console import COLUMNS, Line, Styled, clip, is_utf8, pad, wrap
from mqcli.terminal.drawing.pieces import heading
from mqcore.analysis.sim.results import CardEffect, Difference, Estimate, RulesetResults, Simulation
from mqcore.languages import Lang, say
from mqcore.notation.quoting import one_line
from mqcore.text import sim
from mqcore.text.errors import explain
from mqcore.text.phrases import count, phrase

_LABEL: Final = 24
_VALUE: Final = 7
_COLUMN: Final = (COLUMNS - _LABEL) // 2
_CARD: Final = 40
_SWEPT: Final = 11
"""The width of a swept value, before two columns and a verdict."""
_CLAUSE: Final = "(?= and | or )"

Lines = Iterator[Line | str]


def draw_simulation(simulation: Simulation, lang: Lang) -> Lines:
    yield from _prose(sim.summary(simulation, lang))
    if simulation.played == simulation.failed:
        return
    yield from (_sweep if simulation.compares == "sweep" else _estimates)(simulation, lang)
    for sentence in (*sim.about_conditions(simulation, lang), *sim.missed_changes(simulation, lang)):
        yield from ("", *wrap(sentence))
    if any(findings.acted for findings in simulation.rulesets):
        yield from _acted(simulation.rulesets, lang)
        yield from _prose(sim.uncounted(simulation, lang))
    if simulation.rotated:
        yield from _shares(simulation.rulesets, lang)
    if sentences := sim.fairness(simulation, lang):
        yield from ("", heading(say(lang, "sim.order")))
        yield from _prose(sentences)
    yield from _histogram(simulation.rulesets, lang)
    for findings in simulation.rulesets:
        if findings.cards is not None:
            yield from ("", heading(sim.under(simulation, findings, say(lang, "sim.cards"), lang)))
            yield from _cards(findings.cards, lang)
    for note in sim.notes(simulation, lang):
        yield from ("", *wrap(note))


def draw_failures(simulation: Simulation, lang: Lang) -> list[str]:
    if not simulation.failed:
        return []
    lines = ["mq: " + count(lang, "sim.failed", simulation.failed)]
    for game in simulation.failures:
        assert game.error is not None
        name = one_line(game.variant.name)
        lines.append("  " + say(lang, "sim.failure", n=game.number, seed=game.seed, name=name))
        lines.append("    " + explain(game.error, lang))
    if more := simulation.failed - len(simulation.failures):
        lines.append("  " + say(lang, "sim.more-failures", n=more))
    return lines


def _estimates(simulation: Simulation, lang: Lang) -> Lines:
    rulesets = simulation.rulesets
    yield from ("", heading(say(lang, "sim.estimates")), _names(rulesets))
    for estimates in zip(*(findings.estimates for findings in rulesets), strict=True):
        yield from _condition(estimates[0])
        yield _row(_label(estimates[0], lang), [_figures(estimate, lang) for estimate in estimates])
    if simulation.differences:
        first, second = (one_line(findings.variant.name) for findings in rulesets)
        yield from ("", heading(phrase(lang, "sim.differences", first=first, second=second)))
    for difference in simulation.differences:
        yield from _condition(difference)
        row = _row(_label(difference, lang), [_figures(difference, lang)])
        yield pad(row + " ", _LABEL + _COLUMN), _verdict(difference, lang)


def _sweep(simulation: Simulation, lang: Lang) -> Lines:
    """For each measure, a row for each value."""
    option, values = sim.swept_values(simulation)
    yield from ("", heading(say(lang, "sim.estimates")))
    yield from wrap(phrase(lang, "sim.swept", option=option, first=values[0]))
    for index, estimate in enumerate(simulation.rulesets[0].estimates):
        yield from _condition(estimate)
        yield (Styled(_label(estimate, lang), bold=True),)
        for place, (value, findings) in enumerate(zip(values, simulation.rulesets, strict=True)):
            cells = [_figures(findings.estimates[index], lang)]
            if place and findings.against_first:
                change = findings.against_first[index]
                row = _row(f" {value}", [*cells, _figures(change, lang)], _SWEPT)
                yield (
                    row
                    if change.low is None
                    else (pad(row + " ", _SWEPT + 2 * _COLUMN), _verdict(change, lang))
                )
            else:
                yield _row(f" {value}", cells, _SWEPT)


def _condition(estimate: Estimate) -> Lines:
    """In full, above its two measures: conditions often differ only in their last word."""
    if estimate.kind == "times":
        yield from (
            (Styled(line, bold=True),) for line in wrap(one_line(estimate.measure), hang="    ", at=_CLAUSE)
        )


def _label(estimate: Estimate, lang: Lang) -> str:
    return ("  " if estimate.condition else "") + sim.label(estimate, lang)


def _shares(rulesets: Sequence[RulesetResults], lang: Lang) -> Lines:
    yield from ("", heading(say(lang, "sim.shares")))
    for pair in _pairs(rulesets):
        yield _names(pair)
        for shares in zip(*((findings.shares or {}).values() for findings in pair), strict=True):
            yield from _named_row(one_line(shares[0].measure), [_figures(share, lang) for share in shares])


def _acted(rulesets: Sequence[RulesetResults], lang: Lang) -> Lines:
    yield from ("", heading(say(lang, "sim.acted")))
    for pair in _pairs(rulesets):
        yield _names(pair)
        rows: dict[tuple[str, str], list[str]] = {}
        for place, findings in enumerate(pair):
            for rule, acts in findings.acted.items():
                absent = [say(lang, "sim.not-in-play")] * len(pair)
                cells = rows.setdefault((rule, sim.house_rule_name(findings, acts, lang)), absent)
                cells[place] = _figures(acts, lang)
        for (_, name), cells in rows.items():
            yield from _named_row(name, cells)


def _named_row(name: str, cells: Sequence[str]) -> Lines:
    """A long name has a line of its own."""
    fits = clip(name, _LABEL - 1) == name
    yield from () if fits else wrap(name)
    yield _row(name if fits else "", cells)


def _cards(cards: Sequence[CardEffect], lang: Lang) -> Lines:
    for card in cards:
        name = sim.card_name(card, lang)
        name = clip(name if name == card.card else f"{card.card}  {name}", _CARD - 1)
        row = _row(name, [_figures(card.change, lang)], _CARD)
        row = pad(row + " ", _CARD + _COLUMN - 2) + pad(count(lang, "sim.draws", card.draws), 12, right=True)
        yield (Styled(row + " *", bold=True),) if card.stands_out else row
    yield from _prose(sim.standouts(cards, lang))


def _histogram(rulesets: Sequence[RulesetResults], lang: Lang) -> Lines:
    if not (bins := sim.length_bins(rulesets)):
        return
    tallest = max(max(span.games) for span in bins)
    digits, block = len(str(tallest)), "█" if is_utf8() else "#"
    longest = _COLUMN - digits - 3
    yield from ("", heading(say(lang, "sim.histogram")))
    for place, pair in enumerate(_pairs(rulesets)):
        yield _names(pair)
        for label, games in bins:
            bars = [f"{n:>{digits}} {block * -(-n * longest // tallest)}" for n in games[2 * place :][:2]]
            low, dash, high = label.partition("-")
            yield _row(f"{low:>3}{dash}{high}", bars)


def _pairs(rulesets: Sequence[RulesetResults]) -> list[Sequence[RulesetResults]]:
    """Only two fit side by side."""
    return [rulesets[first : first + 2] for first in range(0, len(rulesets), 2)]


def _prose(sentences: Iterable[str]) -> Iterator[str]:
    return (line for sentence in sentences for line in wrap(sentence))


def _names(rulesets: Sequence[RulesetResults]) -> Line:
    names = [clip(one_line(results.variant.name), _COLUMN - 1) for results in rulesets]
    return (Styled(_row("", names), bold=True),)


def _row(label: str, cells: Sequence[str], indent: int = _LABEL) -> str:
    return (pad(label, indent) + "".join(pad(cell + " ", _COLUMN) for cell in cells)).rstrip()


def _figures(estimate: Estimate, lang: Lang) -> str:
    """The digits stand in one column, with or without a percent sign."""
    value, interval = sim.figures(estimate, lang)
    return f"{pad(value if value.endswith('%') else value + ' ', _VALUE, right=True)} {interval}".rstrip()


def _verdict(difference: Difference, lang: Lang) -> Styled:
    return Styled(
        sim.verdict(difference, lang), dim=difference.within_noise, bold=not difference.within_noise
    )
