"""The page: what was asked for first, and then the usual measures."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from mqcore.analysis.sim import report
from mqcore.analysis.sim.results import CardEffect, Difference, Estimate, RulesetResults, Simulation
from mqcore.languages import Lang, say
from mqcore.notation.safety import one_line
from mqcore.text.phrases import count, phrase
from mqweb import assets
from mqweb.sim.plots import PlotRow, histogram, interval_plot
from mqweb.static_html.markup import Child, Element, element, rendered


def simulation_page(simulation: Simulation, lang: Lang) -> bytes:
    title = say(lang, "sim.title")
    body = element(
        "main.still.sim",
        element("h1", title),
        element("ul.summary", [element("li", line) for line in report.summary(simulation, lang)]),
        _sections(simulation, lang) if simulation.played > simulation.failed else None,
    )
    markup = {"art": "", "styles": assets.joined_styles("sim/sim.css"), "body": rendered(body)}
    return assets.filled("still/ruling.html", {"lang": lang, "title": title}, markup).encode()


def _sections(simulation: Simulation, lang: Lang) -> Iterator[Child]:
    def panels(draw: Iterable[Child]) -> Iterator[Element]:
        for findings, drawn in zip(simulation.rulesets, draw, strict=True):
            yield _panel(_name(findings) if simulation.compares else None, drawn)

    rulesets = simulation.rulesets
    if simulation.rotated:
        yield element("h2", say(lang, "sim.shares"))
        yield panels(_shares(each, len(simulation.seats), lang) for each in rulesets)
    if rulesets[0].cards is not None:
        yield element("h2", say(lang, "sim.cards"))
        yield panels(_cards(each.cards or (), lang) for each in rulesets)
    yield element("h2", say(lang, "sim.estimates"))
    yield _compared(simulation, lang) if simulation.compares else _alone(rulesets[0].estimates, lang)
    yield (_panel(None, element("p", sentence)) for sentence in report.missed_changes(simulation, lang))
    if sentences := report.fairness(simulation, lang):
        yield element("h2", say(lang, "sim.order"))
        yield _panel(None, [element("p", sentence) for sentence in sentences])
    if bins := report.length_bins(rulesets):
        tallest = max(max(each.games) for each in bins)
        columns = ([(each.label, each.games[index]) for each in bins] for index in range(len(rulesets)))
        yield element("h2", say(lang, "sim.histogram"))
        yield panels(histogram(each, tallest) for each in columns)
    yield (element("p.aside", note) for note in report.notes(simulation, lang))


def _shares(findings: RulesetResults, seats: int, lang: Lang) -> Element:
    rows = [_row(one_line(bot), share, lang) for bot, share in (findings.shares or {}).items()]
    return interval_plot(rows, reference=1 / seats)


def _cards(cards: Sequence[CardEffect], lang: Lang) -> Child:
    def row(card: CardEffect) -> PlotRow:
        detail = element("small", element("code", card.card), " ", count(lang, "sim.draws", card.draws))
        label = (report.card_name(card, lang), " * " if card.stands_out else " ", detail)
        return _row(label, card.change, lang)._replace(marked=card.stands_out)

    rows = [row(card) for card in cards]
    sentences = [element("p", sentence) for sentence in report.standouts(cards, lang)]
    if len(rows) <= 20:
        return sentences, interval_plot(rows, reference=0) if rows else None
    whole = element("summary", count(lang, "sim.all-cards", len(rows))), interval_plot(rows, reference=0)
    return sentences, interval_plot(rows[:8] + rows[-4:], reference=0), element("details", whole)


def _alone(estimates: Sequence[Estimate], lang: Lang) -> Child:
    """Shares and rates have one scale. Each mean has its own."""
    groups = [[each for each in estimates if each.kind != "mean"]]
    groups += [[each] for each in estimates if each.kind == "mean"]
    rows = ([_row(report.label(each, lang), each, lang) for each in group] for group in groups)
    return _panel(None, map(interval_plot, rows))


def _compared(simulation: Simulation, lang: Lang) -> Iterator[Child]:
    """For each measure, every ruleset's estimate, and its change from the first."""
    first, *others = simulation.rulesets
    yield element("p.aside", phrase(lang, "sim.changes-from", first=_name(first)))
    for index, usual in enumerate(first.estimates):
        rows = [_row(_name(first), usual, lang)]
        for findings in others:
            change = (findings.against_first or simulation.differences)[index]
            aside = (_figures(change, lang), " ", report.verdict(change, lang))
            row = _row(_name(findings), findings.estimates[index], lang)
            rows.append(
                row._replace(
                    estimate=_moved(usual, change, row.estimate), marked=not change.within_noise, aside=aside
                )
            )
        yield _panel(report.label(usual, lang), interval_plot(rows, reference=usual.value))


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
    value, interval = report.figures(estimate, lang)
    return element("b", value), " ", element("small", interval)


def _name(findings: RulesetResults) -> str:
    return one_line(findings.variant.name)
