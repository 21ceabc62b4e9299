"""A run in words, for the terminal and the page alike."""

import os
from collections import Counter
from collections.abc import Sequence
from itertools import count as counting
from math import ceil
from statistics import median
from typing import Final, NamedTuple

from msgspec.structs import asdict, replace

from mqcore.analysis.sim.intervals import FEW_GAMES
from mqcore.analysis.sim.plan import Variant
from mqcore.analysis.sim.results import Acts, CardEffect, Difference, Estimate, RulesetResults, Simulation
from mqcore.bots.lineup import lineup_text
from mqcore.languages import Lang, say
from mqcore.model.options import RULESETS
from mqcore.model.pack import Pack
from mqcore.notation.quoting import one_line
from mqcore.text.names import seat_name, title, translated
from mqcore.text.phrases import clauses, count, listing, phrase, series
from mqcore.text.rulebook import rules_named, ruleset_note

_BINS: Final = 10


class LengthBin(NamedTuple):
    label: str
    games: tuple[int, ...]
    """For each ruleset."""


def summary(simulation: Simulation, lang: Lang) -> list[str]:
    """What was played."""
    variants = [findings.variant for findings in simulation.rulesets]
    opening = f"sim.summary-of-{simulation.compares}" if simulation.compares else "sim.summary"
    sentences = [count(lang, opening, simulation.played, players=len(simulation.seats), seed=simulation.seed)]
    if simulation.origin:
        log, seq = simulation.origin
        sentences.append(phrase(lang, "sim.from", log=os.path.basename(log), seq=seq))
    packs = dict.fromkeys(_pack(simulation, variant, lang) for variant in variants)
    sentences.append(count(lang, "sim.packs", len(packs), packs=series(packs, lang)))
    sentences += _rules(simulation, lang)
    bots = "sim.bots-rotated" if simulation.rotated else "sim.bots"
    sentences.append(say(lang, bots, bots=lineup_text(simulation.bots)))
    if simulation.unchanged:
        names = listing(simulation.unchanged, lang)
        sentences.append(phrase(lang, "sim.unchanged", names=names, first=variants[0].name))
    if simulation.partial:
        sentences.append(say(lang, "sim.partial", played=simulation.played, games=simulation.games))
    if simulation.failed:
        sentences.append(count(lang, "sim.failed", simulation.failed))
    return [one_line(sentence) for sentence in sentences]


def _rules(simulation: Simulation, lang: Lang) -> list[str]:
    """Each ruleset with all that changes it, unless its name in the report says as much."""

    def named(variant: Variant) -> str:
        return rules_named(variant.ruleset, variant.options, Pack(house=variant.house), lang)

    variants = [findings.variant for findings in simulation.rulesets]
    if simulation.compares == "sweep":
        # The swept option has no one value, and each row gives its own.
        first, second = (asdict(variant.options) for variant in variants[:2])
        bare = RULESETS.get(variants[0].ruleset, variants[0].options)
        swept = {name: getattr(bare, name) for name in first if first[name] != second[name]}
        variants = [replace(variants[0], options=replace(variants[0].options, **swept))]
    if len(set(map(named, variants))) == 1:
        return [phrase(lang, "sim.ruleset", name=named(variants[0]))]
    return [
        phrase(lang, "sim.ruleset-of", name=variant.name, rules=named(variant))
        for variant in variants
        if named(variant) != variant.name
    ]


def _pack(simulation: Simulation, variant: Variant, lang: Lang) -> str:
    """A report is passed on, so it leaves out the folders."""
    name = translated(variant.pack_name, lang)
    file = variant.name if simulation.compares == "packs" else os.path.basename(variant.pack or "")
    if name and file and name != file:
        return phrase(lang, "sim.pack-and-file", name=name, file=file)
    return name or file or say(lang, "sim.logs-pack")


def notes(simulation: Simulation, lang: Lang) -> list[str]:
    first = simulation.rulesets[0]
    found = [say(lang, "sim.race")]
    if simulation.compares or first.seat_order or first.cards:
        found.append(say(lang, "sim.noise"))
    if first.cards:
        found.append(say(lang, "sim.cards-method"))
    if simulation.played - simulation.failed < FEW_GAMES:
        found.append(say(lang, "sim.few-games", few=FEW_GAMES))
    if any(findings.variant.ruleset == "rulebook" for findings in simulation.rulesets):
        found.append(ruleset_note("rulebook", lang))
    return found


def about_conditions(simulation: Simulation, lang: Lang) -> list[str]:
    """What a figure of `--count` owes to the position or the pack, and not to the games."""
    sentences = []
    for counted in simulation.counted:
        if counted.before:
            sentences.append(count(lang, "sim.true-before", counted.before, condition=counted.condition))
        sentences += [phrase(lang, "sim.pack-lacks", pack=pack, name=name) for pack, name in counted.lacking]
    return list(dict.fromkeys(map(one_line, sentences)))


def fairness(simulation: Simulation, lang: Lang) -> list[str]:
    """Whether seat order is fair under each ruleset. From a position there is no such question."""
    if simulation.origin:
        return []
    if simulation.rulesets[0].seat_order is None:
        return [say(lang, "sim.order-mixed")]
    return [under(simulation, results, _fairness(results, lang), lang) for results in simulation.rulesets]


def _fairness(findings: RulesetResults, lang: Lang) -> str:
    order = findings.seat_order
    assert order is not None
    most, least = (f"{findings[f'{seat}_wins'].value:.0%}" for seat in (order.best, order.worst))
    gap, low, high = (
        _rounded(figure * 100, "z", 0, order.fair is False) for figure in (order.value, order.low, order.high)
    )
    return phrase(
        lang,
        {True: "sim.order-fair", False: "sim.order-unfair", None: "sim.order-unknown"}[order.fair],
        best=seat_name(order.best, lang),
        worst=seat_name(order.worst, lang),
        most=most,
        least=least,
        gap=gap,
        low=low,
        high=high,
        missed=_points(order.could_miss or 0),
    )


def missed_changes(simulation: Simulation, lang: Lang) -> list[str]:
    """How large a change may hide in each measure that shows none. In a sweep, the largest for any value."""
    swept = [findings.against_first or () for findings in simulation.rulesets[1:]]
    sizes: dict[str | None, list[str]] = {}
    for changes in zip(*(swept if simulation.compares == "sweep" else [simulation.differences]), strict=True):
        if missed := [change.could_miss for change in changes if change.could_miss is not None]:
            change = changes[0]
            size = figures(Estimate(change.measure, change.kind, max(missed), None, None), lang)[0]
            said = phrase(lang, "sim.missed-in", measure=label(change, lang), size=size)
            sizes.setdefault(change.condition, []).append(said)
    return [
        one_line(phrase(lang, "sim.missed-of", condition=condition, sizes=clauses(own, lang)))
        if condition
        else phrase(lang, "sim.missed", sizes=clauses(own, lang))
        for condition, own in sizes.items()
    ]


def _points(share: float) -> int:
    """Rounded up, since it is a limit."""
    return ceil(share * 100)


def standouts(cards: Sequence[CardEffect], lang: Lang) -> list[str]:
    """Which cards are beyond noise, and how large an effect may hide in the others."""
    strong = [card_name(card, lang) for card in cards if card.stands_out and card.value > 0]
    weak = [card_name(card, lang) for card in reversed(cards) if card.stands_out and card.value < 0]
    found = [("sim.cards-strong", strong), ("sim.cards-weak", weak)]
    sentences = [phrase(lang, key, cards=listing(names, lang)) for key, names in found if names]
    sentences = sentences or [say(lang, "sim.cards-alike" if cards else "sim.cards-undrawn")]
    if missed := [card.could_miss for card in cards if card.could_miss is not None]:
        sentences.append(
            say(lang, "sim.cards-missed", typical=_points(median(missed)), most=_points(max(missed)))
        )
    return sentences


def house_rule_name(findings: RulesetResults, acts: Acts, lang: Lang) -> str:
    named = (title(rule, lang) for rule in findings.variant.house if rule.id == acts.measure)
    name = next(named, say(lang, "sim.refill"))
    return phrase(lang, "sim.in-part", name=name) if acts.uncounted and acts.value is not None else name


def uncounted(simulation: Simulation, lang: Lang) -> list[str]:
    """What the figures of house rules leave out."""
    sentences = (
        phrase(lang, "sim.uncounted", name=title(rule, lang), ways=listing(ways, lang))
        for findings in simulation.rulesets
        for rule in findings.variant.house
        if (ways := findings.acted[rule.id].uncounted)
    )
    return list(dict.fromkeys(sentences))


def card_name(effect: CardEffect, lang: Lang) -> str:
    return one_line(translated(effect.name, lang)) or effect.card


def under(simulation: Simulation, findings: RulesetResults, text: str, lang: Lang) -> str:
    """The text, with the ruleset's name if there are several."""
    if not simulation.compares:
        return text
    return one_line(phrase(lang, "sim.under", name=findings.variant.name, text=text))


def swept_values(simulation: Simulation) -> tuple[str, list[str]]:
    """A sweep's option, and its values."""
    settings = [results.variant.name.rpartition("+")[2].partition("=") for results in simulation.rulesets]
    return settings[0][0], [value for _, _, value in settings]


def label(estimate: Estimate, lang: Lang) -> str:
    """Without its condition, which may be long."""
    return say(lang, f"sim.of-{estimate.kind if estimate.condition else estimate.measure}")


def figures(estimate: Estimate, lang: Lang) -> tuple[str, str]:
    """Such as `41.0%` and `(34.4 to 47.9)`."""
    if estimate.value is None:
        return say(lang, "sim.not-counted") if isinstance(estimate, Acts) and estimate.uncounted else "-", ""
    sign = "+" if isinstance(estimate, Difference) else ""
    is_found = isinstance(estimate, Difference) and not estimate.within_noise
    if not estimate.is_fraction:
        scale, unit, places = 1, "", 1 if estimate.measure == "length" else 2
    else:
        scale, unit, places = 100, "%", 1
    if estimate.condition:
        places = _places(estimate, scale, places)
    value = _rounded(estimate.value * scale, sign, places, is_found) + unit
    if estimate.low is None or estimate.high is None:
        return value, ""
    low, high = (_rounded(bound * scale, sign, places, is_found) for bound in (estimate.low, estimate.high))
    return value, say(lang, "sim.interval", low=low, high=high)


def _places(estimate: Estimate, scale: int, usual: int) -> int:
    """A condition may come true thousands of times a game, and must fit; or so seldom as to seem never to."""
    value, *bounds = (scale * x for x in (estimate.value, estimate.low, estimate.high) if x is not None)
    largest = max(map(abs, (value, *bounds)))
    places = usual if estimate.is_fraction or largest < 10 else 1 if largest < 100 else 0
    while (value and not round(value, places)) or len({round(x, places) for x in bounds}) < len({*bounds}):
        places += 1
    return places


def _rounded(figure: float, sign: str, places: int, is_found: bool) -> str:
    """What is beyond noise takes more places if its interval would seem to hold 0."""
    while is_found and figure and not round(figure, places):
        places += 1
    return f"{figure:{sign}.{places}f}"


def verdict(difference: Difference, lang: Lang) -> str:
    if difference.low is None:
        return say(lang, "sim.unknown")
    if difference.within_noise:
        return say(lang, "sim.within-noise")
    return say(lang, "sim.higher" if difference.low > 0 else "sim.lower")


def length_bins(rulesets: Sequence[RulesetResults]) -> list[LengthBin]:
    """The rulesets share their bins. The last takes in the few longest games."""
    lengths = sum((Counter(dict(findings.lengths)) for findings in rulesets), Counter[int]())
    if not lengths:
        return []
    step, first, last = _bins(lengths)
    columns: list[Counter[int]] = [Counter() for _ in rulesets]
    for column, findings in zip(columns, rulesets, strict=True):
        for turns, games in findings.lengths:
            column[min(turns // step, last)] += games
    bins = []
    for place in range(first, last + 1):
        low, high = max(place * step, 1), (place + 1) * step - 1
        high = max(high, *lengths) if place == last else high
        bins.append(LengthBin(f"{low}" if low == high else f"{low}-{high}", tuple(c[place] for c in columns)))
    return bins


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
