"""A simulation's report as a page with plots: what was asked for first, and then the usual measures."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from math import ceil, floor, log10
from typing import Final, NamedTuple

from msgspec.structs import replace

from mqcore.analysis.sim.results import CardEffect, Difference, Estimate, RulesetResults, Simulation
from mqcore.languages import Lang, say
from mqcore.notation.quoting import one_line
from mqcore.text import sim
from mqcore.text.phrases import count, phrase
from mqweb.static_html.document import whole_page
from mqweb.static_html.markup import Child, Element, element

# The plots are inline SVG. Places are percentages, so a plot takes any width and its text keeps its size.

_STEPS: Final = 5
"""The most on an axis: a phone has room for their labels."""


class PlotRow(NamedTuple):
    label: Child
    figures: Child
    estimate: Estimate
    marked: bool = False
    aside: Child = None


def _interval_plot(rows: Sequence[PlotRow], reference: float | None = None) -> Element:
    """A dot and a bar for each estimate, on one axis. Each row also has its figures, as text."""
    known = [x for row in rows for x in _points(row.estimate) if x is not None]
    ticks = _ticks(known if reference is None else [*known, reference])

    def at(x: float) -> str:
        return f"{(x - ticks[0]) / (ticks[-1] - ticks[0]):.2%}"

    def upright(kind: str, x: float) -> Element:
        return element(f"line.{kind}", x1=at(x), x2=at(x), y1=0, y2="100%")

    def drawn(row: PlotRow) -> Element:
        value, low, high = _points(row.estimate)
        marks = [upright("grid", tick) for tick in ticks]
        if reference is not None:
            marks.append(upright("reference", reference))
        if low is not None and high is not None:
            marks.append(element("line.range", x1=at(low), x2=at(high), y1="50%", y2="50%"))
        if value is not None:
            marks.append(element("circle", cx=at(value), cy="50%", r=4))
        return element(
            "li.marked" if row.marked else "li",
            element("span.label", row.label),
            element("span.figures", row.figures),
            element("svg", marks, aria_hidden="true"),
            row.aside and element("span.change", row.aside),
        )

    labels = [element("text", _tick(tick, rows[0].estimate), x=at(tick), y=13) for tick in ticks]
    axis = element("li.axis", element("svg", labels), aria_hidden="true")
    # A long list is read from its top, far from an axis beneath it.
    return element("ul.plot", axis if len(rows) > 12 else None, map(drawn, rows), axis)


def _histogram(bins: Sequence[tuple[str, int]], tallest: int) -> Element:
    width, base, height = 1 / len(bins), 122, 104

    def column(place: int, label: str, n: int) -> Child:
        top, middle = base - round(height * n / tallest), f"{(place + 0.5) * width:.2%}"
        bar = {"x": f"{(place + 0.06) * width:.2%}", "width": f"{0.88 * width:.2%}"}
        low, dash, high = label.partition("-")
        return (
            element("rect", **bar, y=top, height=base - top),
            element("text.count", f"{n:,}", x=middle, y=top - 4),
            element("text", low + dash, x=middle, y=base + 15),
            element("text", high, x=middle, y=base + 28),
        )

    columns = (column(place, *span) for place, span in enumerate(bins))
    told = "; ".join(f"{label}: {n}" for label, n in bins)
    return element("svg.histogram", columns, height=base + 32, role="img", aria_label=told)


def _points(estimate: Estimate) -> tuple[float | None, float | None, float | None]:
    return estimate.value, estimate.low, estimate.high


def _ticks(values: Sequence[float]) -> list[float]:
    """Round numbers that enclose the values."""
    low, high = min(values, default=0.0), max(values, default=0.0)
    high = max(high, low + 0.01)
    unit = 10.0 ** floor(log10((high - low) / _STEPS))
    steps = (unit * times for times in (1, 2, 5, 10, 20))
    step = next(size for size in steps if ceil(high / size) - floor(low / size) <= _STEPS)
    return [n * step for n in range(floor(low / step), ceil(high / step) + 1)]


def _tick(x: float, like: Estimate) -> str:
    sign = "+" if x > 0 and isinstance(like, Difference) else ""
    return f"{sign}{x * 100:g}%" if like.is_fraction else f"{sign}{x:g}"


def simulation_page(simulation: Simulation, lang: Lang) -> bytes:
    title = say(lang, "sim.title")
    body = element(
        "main.still.sim",
        element("h1", title),
        element("ul.summary", [element("li", line) for line in sim.summary(simulation, lang)]),
        _sections(simulation, lang) if simulation.played > simulation.failed else None,
    )
    return whole_page(title, body, lang, "sim/sim.css")


def _sections(simulation: Simulation, lang: Lang) -> Iterator[Child]:
    def panels(draw: Iterable[Child]) -> Iterator[Element]:
        for findings, drawn in zip(simulation.rulesets, draw, strict=True):
            yield _panel(_name(findings) if simulation.compares else None, drawn)

    rulesets = simulation.rulesets
    if simulation.rotated:
        yield element("h2", say(lang, "sim.shares"))
        yield panels(_shares(results, len(simulation.seats), lang) for results in rulesets)
    if rulesets[0].cards is not None:
        yield element("h2", say(lang, "sim.cards"))
        yield panels(_cards(results.cards or (), lang) for results in rulesets)
    yield element("h2", say(lang, "sim.estimates"))
    yield _compared(simulation, lang) if simulation.compares else _alone(rulesets[0].estimates, lang)
    yield (element("p.aside", sentence) for sentence in sim.about_conditions(simulation, lang))
    yield (_panel(None, element("p", sentence)) for sentence in sim.missed_changes(simulation, lang))
    if any(results.acted for results in rulesets):
        yield element("h2", say(lang, "sim.acted"))
        yield panels(_acted(results, lang) for results in rulesets)
        yield (element("p.aside", sentence) for sentence in sim.uncounted(simulation, lang))
    if sentences := sim.fairness(simulation, lang):
        yield element("h2", say(lang, "sim.order"))
        yield _panel(None, [element("p", sentence) for sentence in sentences])
    if bins := sim.length_bins(rulesets):
        tallest = max(max(span.games) for span in bins)
        columns = ([(span.label, span.games[index]) for span in bins] for index in range(len(rulesets)))
        yield element("h2", say(lang, "sim.histogram"))
        yield panels(_histogram(column, tallest) for column in columns)
    yield (element("p.aside", note) for note in sim.notes(simulation, lang))


def _shares(findings: RulesetResults, seats: int, lang: Lang) -> Element:
    rows = [_row(one_line(bot), share, lang) for bot, share in (findings.shares or {}).items()]
    return _interval_plot(rows, reference=1 / seats)


def _acted(findings: RulesetResults, lang: Lang) -> Element:
    rows = [_row(sim.house_rule_name(findings, acts, lang), acts, lang) for acts in findings.acted.values()]
    return _interval_plot(rows, reference=0) if rows else element("p", say(lang, "sim.no-house-rule"))


def _cards(cards: Sequence[CardEffect], lang: Lang) -> Child:
    def row(card: CardEffect) -> PlotRow:
        detail = element("small", element("code", card.card), " ", count(lang, "sim.draws", card.draws))
        label = (sim.card_name(card, lang), " * " if card.stands_out else " ", detail)
        return _row(label, card.change, lang)._replace(marked=card.stands_out)

    rows = [row(card) for card in cards]
    sentences = [element("p", sentence) for sentence in sim.standouts(cards, lang)]
    if len(rows) <= 20:
        return sentences, _interval_plot(rows, reference=0) if rows else None
    whole = element("summary", count(lang, "sim.all-cards", len(rows))), _interval_plot(rows, reference=0)
    return sentences, _interval_plot(rows[:8] + rows[-4:], reference=0), element("details", whole)


def _alone(estimates: Sequence[Estimate], lang: Lang) -> Iterator[Child]:
    """Shares and rates have one scale. Each mean has its own, and each condition a panel."""
    for condition, own in groupby(estimates, key=lambda estimate: estimate.condition):
        if condition:
            plots = [_interval_plot([_row(sim.label(estimate, lang), estimate, lang)]) for estimate in own]
            yield _panel(one_line(condition), plots)
    groups = [[estimate for estimate in estimates if estimate.kind in ("share", "rate")]]
    groups += [[estimate] for estimate in estimates if estimate.kind == "mean"]
    rows = ([_row(sim.label(estimate, lang), estimate, lang) for estimate in group] for group in groups)
    yield _panel(None, map(_interval_plot, rows))


def _compared(simulation: Simulation, lang: Lang) -> Iterator[Child]:
    """For each measure, every ruleset's estimate, and its change from the first."""
    first, *others = simulation.rulesets
    yield element("p.aside", phrase(lang, "sim.changes-from", first=_name(first)))
    for index, usual in sorted(enumerate(first.estimates), key=lambda placed: not placed[1].condition):
        rows = [_row(_name(first), usual, lang)]
        for findings in others:
            change = (findings.against_first or simulation.differences)[index]
            aside = (_figures(change, lang), " ", sim.verdict(change, lang))
            row = _row(_name(findings), findings.estimates[index], lang)
            rows.append(
                row._replace(
                    estimate=_moved(usual, change, row.estimate), marked=not change.within_noise, aside=aside
                )
            )
        title = sim.label(usual, lang)
        if usual.condition:
            title = phrase(lang, "sim.under", name=one_line(usual.condition), text=title)
        yield _panel(title, _interval_plot(rows, reference=usual.value))


def _moved(usual: Estimate, change: Difference, own: Estimate) -> Estimate:
    """With the change's interval, which holds the first ruleset's value just when it is within noise."""
    if usual.value is None or change.low is None or change.high is None:
        return replace(own, low=None, high=None)
    return replace(own, low=usual.value + change.low, high=usual.value + change.high)


def _panel(title: str | None, content: Child) -> Element:
    return element("section.panel", title and element("h3", title), content)


def _row(label: Child, estimate: Estimate, lang: Lang) -> PlotRow:
    return PlotRow(label, _figures(estimate, lang), estimate)


def _figures(estimate: Estimate, lang: Lang) -> Child:
    value, interval = sim.figures(estimate, lang)
    return element("b", value), " ", element("small", interval)


def _name(findings: RulesetResults) -> str:
    return one_line(findings.variant.name)
