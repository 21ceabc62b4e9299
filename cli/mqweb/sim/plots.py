"""Plots as inline SVG. Places are percentages, so a plot takes any width and its text keeps its size."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import Final, NamedTuple

from mqcore.analysis.sim.results import Difference, Estimate
from mqweb.static_html.markup import Child, Element, element

_STEPS: Final = 5
"""The most on an axis: a phone has room for their labels."""


class PlotRow(NamedTuple):
    label: Child
    figures: Child
    estimate: Estimate
    marked: bool = False
    aside: Child = None


def interval_plot(rows: Sequence[PlotRow], reference: float | None = None) -> Element:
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


def histogram(bins: Sequence[tuple[str, int]], tallest: int) -> Element:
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

    columns = (column(place, *each) for place, each in enumerate(bins))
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
    step = next(each for each in steps if ceil(high / each) - floor(low / each) <= _STEPS)
    return [n * step for n in range(floor(low / step), ceil(high / step) + 1)]


def _tick(x: float, like: Estimate) -> str:
    sign = "+" if x > 0 and isinstance(like, Difference) else ""
    return f"{sign}{x:g}" if like.kind == "mean" else f"{sign}{x * 100:g}%"
