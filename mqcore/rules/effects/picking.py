"""Effects that pick cards: rules cards.lose and cards.steal, and recovering from the discards."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Final, TypeVar

from msgspec.structs import replace

from mqcore.model import effects as fx
from mqcore.model import events, limits
from mqcore.model.choices import FROM_HAND, About, Pick
from mqcore.model.rule import Rule
from mqcore.model.state import Place, Player, State
from mqcore.model.steps import AimAtMonster, Apply, ApplyToEach, LayOut, Otherwise
from mqcore.model.words import (
    ANY_UNKNOWN,
    AS_UNKNOWN,
    HIDDEN,
    NONE,
    STATED_UNKNOWNS,
    UNKNOWN,
    UNKNOWN_TREASURES,
    UNKNOWNS,
    Holding,
    Seat,
)
from mqcore.rules.effects.chains import roles_in, whom
from mqcore.rules.effects.numbers import amount, filled_in, size
from mqcore.rules.engine.dice import known, pick_among
from mqcore.rules.engine.play import Play
from mqcore.rules.munchkins import change_gold
from mqcore.rules.paths import Roles
from mqcore.rules.triggers import happen
from mqcore.rules.unknown import ask_the_table

Held = tuple[Holding, str]
Demand = tuple[int, Counter[Held]]
"""So many of these cards."""

Picks = TypeVar("Picks", bound=fx.Picking)

_RANKED: Final[dict[str | None, str]] = {"best": "bonus", "dearest": "value"}
_STOWED: Final[tuple[Holding, ...]] = ("spares", "belt")


def qualifies(state: State, card: str, effect: fx.Picking) -> bool:
    """A card that a view hides does not. An unknown one does if it could."""
    pack = state.pack
    if card in UNKNOWNS:
        card = AS_UNKNOWN.get(card, card)
        deck = "ability" if effect.what in ("race", "class", "curse") else "treasure"
        return card in (ANY_UNKNOWN, UNKNOWN[deck]) or (
            effect.what == "card" and not ((effect.min_value or effect.total) and card == UNKNOWN["ability"])
        )
    return (
        card in pack.of_kind.get(effect.what, ())
        and (effect.with_ is None or effect.with_ in pack.tags[card])
        and effect.without not in pack.tags[card]
        and max(effect.min_value, bool(effect.total)) <= (value := value_of(state, card))
        and (effect.max_value is None or value <= effect.max_value)
    )


def value_of(state: State, card: str) -> int:
    return getattr(state.pack.card.get(card), "value", 0)


def foremost(state: State, cards: list[str], pick: str | None) -> list[str]:
    """Those that tie for `best` or `dearest`. To any other way of picking, all are alike."""
    ranks = [getattr(state.pack.card.get(card), _RANKED.get(pick, ""), 0) for card in cards]
    return [card for card, rank in zip(cards, ranks, strict=True) if rank == max(ranks)]


def _surely_qualifies(card: str, effect: fx.Picking) -> bool:
    """Of a card that could."""
    is_choosy = (
        effect.with_ or effect.without or effect.min_value or effect.total or effect.max_value is not None
    )
    return card not in UNKNOWNS or (
        not is_choosy and (effect.what == "card" or (effect.what == "item" and card in UNKNOWN_TREASURES))
    )


def turns_on_drawn_card(state: State) -> bool:
    """Whether the open choice is there only because nobody knows what a `DRAWN` card is."""
    pick = state.choice
    if type(pick) is not Pick or type(step := pick.steps[0]) is not Apply:
        return False
    effect = step.effect
    return isinstance(effect, fx.Picking) and any(
        getattr(effect, "pick", None) in _RANKED
        or getattr(effect, "into", None) in ("table", "floor")
        or not _surely_qualifies(card, effect)
        for card in AS_UNKNOWN
        if card in pick.answers
    )


def takeable(state: State, victim: Player, effect: fx.Lose | fx.Steal) -> list[Held]:
    """Each copy that the effect could take. What is stowed counts as an item, but is not worn or wielded."""
    holdings: tuple[Holding, ...] = () if effect.from_ == "hand" else ("table",)
    if holdings and effect.what in ("card", "item"):
        holdings += _STOWED
    if effect.from_ != "table":
        holdings += ("hand",)
    held, of_kind = [], state.pack.of_kind.get(effect.what, UNKNOWNS)
    for holding in holdings:
        for card in (
            victim.unattached if (holding, effect.what) == ("table", "item") else getattr(victim, holding)
        ):
            if card in of_kind and qualifies(state, card, effect):
                held.append((holding, card))
    return held


def take(play: Play, step: Apply, victim: Player, effect: fx.Lose | fx.Steal) -> None:
    """A `lose` or a `steal`."""
    if effect.by and step.picker is None:
        pickers = whom(effect.by, play.state, roles_in(step), victim.seat)
        play.then(
            *[replace(step, picker=seat) for seat in play.state.seats_from(victim.seat) if seat in pickers]
        )
        return
    picker = step.picker or step.by
    if type(effect) is fx.Steal and picker == victim.seat:
        return
    if effect.what == "gold":
        gold = min(victim.gold, amount(effect.n, play.state, roles_in(step), whole=victim.gold))
        change_gold(play, victim.seat, -gold, Rule.CARDS_STEAL)
        change_gold(play, picker, gold, Rule.CARDS_STEAL)
        return
    if effect.from_ != "table":
        known(victim.hand)
    thief = picker if type(effect) is fx.Steal else None
    left: fx.Lose | fx.Steal | None = _counted(play, step, effect, limits.CARDS)
    while left and left.n and (taken := _pick(play, step, left, victim.seat, picker)):
        remove(play, step.rule, victim.seat, taken, thief, effect.into)
        left = _rest(play.state, left, [card for _, card in taken])
        if play.state.pack.recalls_takings:
            step = replace(
                step, taken=(*step.taken, *(HIDDEN if thief and at == "hand" else card for at, card in taken))
            )
        play.step = replace(step, effect=left or effect)
    if step.taken and not play.state.choice:
        _recall(play, step)


def _counted(play: Play, step: Apply, effect: Picks, whole: int) -> Picks:
    """With numbers for its formulas. A total that comes to nothing takes nothing."""
    n, total = (amount(each, play.state, roles_in(step), whole=whole) for each in (effect.n, effect.total))
    return replace(effect, n=n * (total > 0 or not effect.total), total=max(0, min(total, limits.NUMBER)))


def _recall(play: Play, step: Apply) -> None:
    """The card's later effects learn what this one took."""
    cards = [play.state.pack.card.get(card) for card in step.taken]
    sums = [sum([getattr(card, key, 0) for card in cards]) for key in ("value", "bonus")]
    values = dict(zip(fx.TAKEN, (len(cards), *sums), strict=True))
    for at, later in enumerate(play.agenda):
        if later.cause == step.cause and isinstance(later, Apply | ApplyToEach):
            play.agenda[at] = replace(later, effect=filled_in((later.effect,), values)[0])
        elif later.cause == step.cause and isinstance(later, Otherwise | AimAtMonster):
            play.agenda[at] = replace(later, effects=filled_in(later.effects, values))


def _rest(state: State, effect: Picks, taken: list[str]) -> Picks | None:
    """What is left to do of an effect whose `n` is a number, if anything."""
    if effect.total:
        total = int(effect.total) - sum([value_of(state, card) for card in taken])
        return replace(effect, total=total) if total > 0 else None
    return replace(effect, n=n) if (n := int(effect.n) - len(taken)) > 0 else None


def _how_many(state: State, effect: fx.Picking, cards: list[str]) -> int:
    """Of these, as far as it decides whether all must go."""
    if effect.up_to:
        return 0
    if not effect.total:
        return int(effect.n)
    values = [value_of(state, card) for card in cards]
    return len(cards) if sum(values) - min(values, default=0) < int(effect.total) else min(1, len(cards) - 1)


def _pick_or_reach(
    play: Play, step: Apply, effect: fx.Lose | fx.Steal, victim: Player, picker: Seat
) -> list[Held]:
    """A card that lies face up or, as the picker likes, one unseen from the hand."""
    held = takeable(play.state, victim, replace(effect, from_="table"))
    answers = [*dict.fromkeys([*sorted([card for _, card in held]), FROM_HAND])] + [NONE] * effect.up_to
    card = play.choose(picker, "steal" if type(effect) is fx.Steal else "take", answers)
    if card == FROM_HAND:
        rest = None if effect.total else _rest(play.state, effect, [card])
        parts = (replace(effect, from_="hand", n=1), *([rest] if rest else []))
        play.then(*[replace(step, effect=part) for part in parts])
        return []
    return [each for each in held if each[1] == card][:1]


def _pick(play: Play, step: Apply, effect: fx.Lose | fx.Steal, seat: Seat, picker: Seat) -> list[Held]:
    """The next card to go, or all that are left. Nothing if there is none, or the game must wait."""
    victim = play.state.player(seat)
    held = takeable(play.state, victim, effect)
    n = _how_many(play.state, effect, [card for _, card in held])
    how = effect.pick or ("self" if type(effect) is fx.Steal or effect.by else "victim")
    hand = () if effect.from_ == "table" else victim.hand
    if how == "self" and picker != seat and hand:
        if effect.from_ == "any" and (effect.total or n < len(victim.cards)):
            return _pick_or_reach(play, step, effect, victim, picker)
        how = "random"
    # Not to be asked would tell the table how many of a hand's cards qualify.
    if effect.from_ == "any":
        secret = bool(hand) and (bool(effect.total) or n < len(victim.cards))
    else:
        secret = len(hand) > 1 and not n >= len(held) == len(hand)
    named = how == "random" and play.chance.names_any([card for _, card in held])
    sure = [card for _, card in held if _surely_qualifies(card, effect)]
    if not held or (n >= len(held) == len(sure) and not secret and not named):
        return held
    # Cards that open chance drew are picked like any others, so long as it makes no odds what they are.
    is_unclear = len(sure) < len(held) or any(
        card in (UNKNOWNS if how in _RANKED else STATED_UNKNOWNS) for _, card in held
    )
    if not named and ((how == "random" and play.state.real) or is_unclear):
        may_be_none = effect.up_to or (not sure and step.rule is not Rule.CARDS_COST)
        answers = [*dict.fromkeys(sorted([card for _, card in held])), *[NONE] * may_be_none]
        holding: Holding = "hand" if hand else "table"
        place = Place(holding, seat)
        told = ask_the_table(play, seat, "lose" if how == "victim" else "happened", answers, place)
        return [next((each for each in held if each[1] == told), (holding, told))] if told else []
    if step.rule is Rule.CARDS_COST:
        held = _leaving_enough(play, step, victim, held, n)
    cards = sorted([card for _, card in held])
    cards = foremost(play.state, cards, how)
    chooser = picker if how == "self" else seat
    card: str | None
    if how == "random":
        card, given = pick_among(play, seat, cards)
        play.emit(events.CardPicked, Rule.CARDS_LOSE, seat, card, given)
    else:
        about: About = "lose" if chooser == seat else "steal" if type(effect) is fx.Steal else "take"
        card = play.choose(chooser, about, [*dict.fromkeys(cards), *[NONE] * effect.up_to], secret)
    # Of two copies, their owner gives up the spare one, and anyone else takes the one in use.
    copies = [each for each in held if each[1] == card]
    return copies[-1:] if how == "victim" else copies[:1]


def remove(
    play: Play, rule: Rule, seat: Seat, taken: list[Held], thief: Seat | None = None, into: str = ""
) -> None:
    for holding in dict.fromkeys([holding for holding, _ in taken]):
        cards = tuple([card for place, card in taken if place == holding])
        if thief:
            gone = play.emit(events.CardsStolen, Rule.CARDS_STEAL, seat, holding, cards, thief)
            play.then(
                *[LayOut(Rule.CARDS_STEAL, play.cause, thief, card) for card in cards if into == "table"]
            )
        elif into == "floor":
            floor = Place("floor", play.state.player(seat).at)
            for card in cards:  # Rule turn.floor.
                is_treasure = card in play.state.pack.item or card in UNKNOWN_TREASURES
                gone = play.emit(
                    events.CardPlaced,
                    rule,
                    card,
                    Place(holding, seat),
                    floor if is_treasure else Place("discards"),
                )
        else:
            gone = play.emit(events.CardsDiscarded, rule, seat, holding, cards)
        for card in cards if holding == "table" and "discard" in play.state.pack.triggered else ():
            happen(play, "discard", (seat,), gone, lost=play.state.pack.card[card])


def discard_this(play: Play, step: Apply) -> None:
    """A card that is being played lies with its target, and any other with the one whom it concerns."""
    card = step.cause.source or ""
    for seat in (step.target, step.by) if step.rule is Rule.CARDS_TIMING else (step.by,):
        if seat in play.state.seats and card in (owner := play.state.player(seat)).table:
            remove(play, step.rule, owner.seat, [("table", card)])
            return


def recoverable(state: State, effect: fx.Recover, roles: Roles) -> list[str]:
    """A card that is acting is not yet in the discards, as far as it is itself concerned."""
    is_acting, found = roles.card not in state.player(roles.seat).table + state.shown, []
    for pile in (state.piles.ability, state.piles.treasure):
        cards, latest_first = [*pile.discards], [*reversed(pile.order)]
        for some in (cards, latest_first):
            if is_acting and roles.card in some:
                some.remove(roles.card)
        cards = [card for card in cards if qualifies(state, card, effect)]
        found += [*_latest(latest_first, cards, effect)] if effect.pick == "latest" else cards
    return sorted(found)


def _latest(latest_first: list[str], cards: list[str], effect: fx.Recover) -> Iterator[str]:
    """Those of the cards that could be the latest: one, unless their order or a card is unknown."""
    for card in filter(cards.__contains__, latest_first):
        yield card
        if _surely_qualifies(card, effect):
            return
    yield from (Counter(cards) - Counter(latest_first)).elements()


def recover(play: Play, step: Apply, seat: Seat, effect: fx.Recover) -> None:
    left: fx.Recover | None = _counted(play, step, effect, limits.COUNT)
    while left and left.n and (cards := recoverable(play.state, left, roles_in(step))):
        if UNKNOWNS.isdisjoint(cards):
            takes_all = not effect.pick and _how_many(play.state, left, cards) >= len(cards)
            card = (
                cards[0]
                if takes_all
                else play.choose(seat, "recover", [*dict.fromkeys(cards), *[NONE] * effect.up_to])
            )
        else:
            answers = [
                *dict.fromkeys(cards),
                *[NONE] * (effect.up_to or not any(_surely_qualifies(each, effect) for each in cards)),
            ]
            card = ask_the_table(play, seat, "recover", answers, Place("discards"))
        if card is None or card == NONE:
            return
        play.emit(events.CardPlaced, step.rule, card, Place("discards"), Place("hand", seat))
        if effect.into == "table":
            play.then(LayOut(step.rule, play.cause, seat, card))
        left = _rest(play.state, left, [card])
        play.step = replace(step, effect=left or effect)


# Cards as a cost


def demands(state: State, player: Player, effects: Iterable[fx.Effect], roles: Roles) -> list[Demand]:
    """The cards that these costs take. `all` needs one, and leaves none for what follows."""
    found: list[Demand] = []
    gone: Counter[Held] = Counter()
    for effect in effects:
        if type(effect) is fx.Lose and not effect.up_to:
            held = Counter(takeable(state, player, effect)) - gone
            is_short = sum([value_of(state, card) for _, card in held.elements()]) < amount(
                effect.total, state, roles
            )
            found.append((held.total() + 1 if is_short else size(effect, state, roles, whole=1), held))
            gone += held if effect.n == "all" else Counter()
        elif type(effect) is fx.DiscardThis:
            found.append(
                (1, Counter[Held](("table", card) for card in player.table if card == roles.card) - gone)
            )
    return found


def can_meet(wanted: list[Demand], spent: Held | None = None) -> bool:
    """Whether no card need serve twice. By Hall's theorem, each set of demands must have enough."""
    for count in range(1, min(len(wanted), limits.COSTS) + 1):
        for some in combinations(wanted[: limits.COSTS], count):
            pool: Counter[Held] = Counter()
            for _, held in some:
                pool |= held
            if sum([n for n, _ in some]) > pool.total() - (spent in pool):
                return False
    return True


def _leaving_enough(play: Play, step: Apply, payer: Player, held: list[Held], n: int) -> list[Held]:
    """A card may not go towards one part of a cost if another part needs it."""
    rest = [each.effect for each in play.agenda if type(each) is Apply and each.rule is Rule.CARDS_COST]
    wanted = demands(play.state, payer, [each for each in rest if each.if_ is None], roles_in(step))
    wanted.append((min(n, len(held)) - 1, Counter(held)))
    return [each for each in held if can_meet(wanted, each)] or held
