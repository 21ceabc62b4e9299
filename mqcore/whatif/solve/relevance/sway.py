"""What an effect, or a card on a table, may do for the goal, by what has been found to matter so far."""

from collections.abc import Iterable
from typing import Final, assert_never

from mqcore.model import effects as fx
from mqcore.model.cards import Ability, Card, Definition, Item, MonsterCard, Proviso, effects_of
from mqcore.model.words import UNKNOWNS, Deck, Seat
from mqcore.rules.cards import is_identity
from mqcore.rules.effects.picking import qualifies
from mqcore.whatif.solve.relevance.scope import ANY, FAR, HARMS, HELPS, NEARBY, NONE, Scope, Sway

NOT_IN_A_FIGHT: Final = ("turn-start", "turn-end", "search", "sell", "drawn")
TO_OUTSIDERS: Final = ("enter", "discard", "cursed", "death")


def flipped(sway: Sway) -> Sway:
    return HARMS if sway == HELPS else HELPS if sway == HARMS else sway


def _by_sign(n: int | str | None) -> Sway:
    if isinstance(n, int):
        return HELPS if n > 0 else HARMS if n < 0 else NONE
    return HELPS if n == "d6" else HARMS if n == "-d6" else ANY


def _times(one: Sway, other: Sway) -> Sway:
    """As signs multiply."""
    return (other if one & HELPS else NONE) | (flipped(other) if one & HARMS else NONE)


# Effects


def sway_of(scope: Scope, effects: fx.Effects, by: Seat, target: str) -> Sway:
    sway = NONE
    for effect in effects:
        if (own := scope.sways.get(key := (id(effect), by, target))) is None:
            scope.sways[key], own = ANY, NONE  # A power may take the very card that it is printed on.
            for who in scope.whom(effect, by, target):
                own |= sway_on(scope, effect, by, who)
                for inner in (effect.else_, *fx.rows_of(effect).values()):
                    own |= sway_of(scope, inner, by, who) if inner else NONE
            scope.sways[key] = own
        sway |= own
    return sway


def sway_on(scope: Scope, effect: fx.Effect, by: Seat, who: str) -> Sway:
    """Without the effects within it."""
    read, is_seat = scope.read, who in scope.tables
    match effect:
        case fx.Boost() | fx.Enhance():
            return ANY if effect.who == "all-monsters" else _of_strength(scope, effect, who)
        case fx.SetDie() | fx.Attach() | fx.Double() | fx.Help() | fx.Relink():
            return ANY
        case fx.Hurt() | fx.Kill() | fx.Forfeit() | fx.Heal():
            return _of_health(scope, effect, who) if is_seat else NONE
        case fx.Levels():
            sign = _by_sign(effect.n) if effect.to is None else ANY
            if who == scope.seat:
                return ANY if "level" in read else sign
            return ANY if who in scope.inside or (is_seat and scope.is_watching) else _times(sign, scope.rank)
        case fx.Gold():
            return ANY if "gold" in read else NONE
        case fx.Moves():
            return ANY if "moves" in read else NONE
        case fx.Retag():
            return ANY if is_sought(scope, filter(None, (effect.add, effect.remove))) else NONE
        case fx.Draw():
            return ANY if is_seat and draw_matters(scope, effect.deck) else NONE
        case fx.Lose() | fx.Steal():
            return _of_taking(scope, effect, who) if is_seat else NONE
        case fx.Recover():
            return ANY if who in scope.inside or scope.has("discards") or scope.is_watching else NONE
        case fx.Summon():
            return ANY if _is_here(scope, who) or _summons_matter(scope) else NONE
        case fx.Banish() | fx.Slay():
            has_loot = getattr(effect, "loot", False) and draw_matters(scope, "treasure")
            matters = has_loot or "map" in read or "monster" in scope.kept
            return NONE if is_seat or (who in (NEARBY, FAR) and not matters) else ANY
        case fx.Escape() | fx.Move():
            return _of_moving(scope, effect, who)
        case fx.DiscardThis() | fx.Cancel():
            is_inside = who in scope.inside or by in scope.inside
            return ANY if is_inside or scope.watched or scope.has("discards") else NONE
        case fx.RollTable() | fx.ChooseRow():
            return NONE
        case _:
            assert_never(effect)


def is_sought(scope: Scope, tags: Iterable[str]) -> bool:
    return any(tag in scope.sought or not scope.read.isdisjoint(("tags", "monster-tags")) for tag in tags)


def draw_matters(scope: Scope, deck: Deck) -> bool:
    return bool(scope.acting(deck)) or scope.has("hand", "deck", "discards") or "hand" in scope.watched


def _of_strength(scope: Scope, effect: fx.Boost | fx.Enhance, who: str) -> Sway:
    is_seat, lasts = who in scope.tables, type(effect) is fx.Enhance
    if (is_seat and (lasts or who not in scope.fighters)) or (who in (NEARBY, FAR) and not lasts):
        return NONE
    if who == FAR or (who == NEARBY and "map" in scope.read):
        return ANY if "map" in scope.read else NONE
    if effect.dice or getattr(effect, "flee", 0) or getattr(effect, "times", 1) > 1:
        return ANY
    if is_sought(scope, effect.tags) or "strength" in scope.read or (lasts and "spoils" in scope.kept):
        return ANY
    return _by_sign(effect.n) if is_seat else flipped(_by_sign(effect.n))


def _of_health(scope: Scope, effect: fx.Hurt | fx.Kill | fx.Forfeit | fx.Heal, who: str) -> Sway:
    heals = type(effect) is fx.Heal
    if who == scope.seat:
        is_seen = "health" in scope.read or (type(effect) is fx.Forfeit and "level" in scope.read)
        return ANY if is_seen else HELPS if heals else HARMS
    if who in scope.inside or scope.is_watching:
        return ANY
    if heals:
        return NONE
    # A death costs a level, changes what is left in the decks, and may set off triggers.
    is_seen = (
        scope.has("deck", "discards") or ("death", who) in scope.armed or ("discard", who) in scope.armed
    )
    return ANY if is_seen else flipped(scope.rank)


def _of_moving(scope: Scope, effect: fx.Escape | fx.Move, who: str) -> Sway:
    if who not in scope.tables:
        if who == FAR:
            return ANY if type(effect) is fx.Move and (effect.to or "map" in scope.read) else NONE
        return ANY if type(effect) is fx.Move else NONE
    if who == scope.seat and scope.to_win and who in scope.fight.munchkins:
        return HARMS
    if who in scope.inside:
        return ANY
    is_seen = scope.is_watching or ("enter", who) in scope.armed
    return ANY if is_seen and type(effect) is fx.Move else NONE


def _of_taking(scope: Scope, effect: fx.Lose | fx.Steal, who: str) -> Sway:
    state = scope.state
    if effect.what == "gold":
        return ANY if "gold" in scope.read else NONE
    player = state.player(who)
    is_seen = may_gain(scope, effect, who) or scope.has("discards") or ("discard", who) in scope.armed
    is_seen |= who != scope.seat and who in scope.inside
    if effect.from_ == "hand":
        is_seen |= "hand" in scope.read or "hand" in scope.watched
        return ANY if is_seen else HARMS if who == scope.seat else NONE
    is_seen |= who != scope.seat and scope.is_watching
    stowed = scope.hands.get(player.seat, (*player.belt, *player.spares)) if _may_stow(scope) else ()
    sway = NONE
    for card in {*scope.tables[player.seat], *stowed}:
        if card not in UNKNOWNS and qualifies(state, card, effect):
            if is_seen or (card in stowed and "hand" in scope.read):
                return ANY
            if who == scope.seat:
                sway |= HARMS | flipped(worth(scope, scope.pack.card[card]))
    return sway


def may_gain(scope: Scope, effect: fx.Lose | fx.Steal, victim: str) -> bool:
    """Whether it matters who gets the card."""
    is_from_seat = victim == scope.seat and scope.is_alone
    return type(effect) is fx.Steal and (not is_from_seat or "hand" in scope.watched)


def _may_stow(scope: Scope) -> bool:
    state = scope.state
    return bool(state.options.cards_belt or state.options.cards_spares) or any(
        player.belt or player.spares for player in state.players
    )


def _is_here(scope: Scope, who: str) -> bool:
    if who in scope.tables:
        return who in scope.inside or scope.state.player(who).at == scope.fight.room or "at" in scope.watched
    return who not in (NEARBY, FAR)


def _summons_matter(scope: Scope) -> bool:
    """Whether a monster that comes elsewhere does, as when it can then no longer come here."""
    state = scope.state
    if scope.acting("monster") or scope.has("map") or scope.is_watching or fx.Summon in scope.repeated:
        return True
    if state.options.monster_die_card and draw_matters(scope, "ability"):
        return True
    return times_from_hands(scope, fx.Summon, scope.pack.card.keys()) > 1


def times_from_hands(scope: Scope, kind: type[fx.Effect], among: Iterable[str]) -> int:
    """How often these cards could have the effect on any one thing, if each copy is played once."""
    having = scope.pack.with_effect.get(kind, frozenset()).intersection(among)
    return sum(
        (1 if effect.who in ("target", "self") else 2)
        for seat in scope.question.playing
        for card in scope.state.player(seat).cards
        if card in having
        for effect in fx.within(effects_of(scope.pack.card[card]))
        if type(effect) is kind
    )


# Cards on tables


def of_laying(scope: Scope, card: Card, owner: str) -> Sway:
    """What it does to put the card on their table."""
    is_decoy = any(qualifies(scope.state, card.id, effect) for effect in scope.takings)
    if owner not in scope.inside:
        is_seen = scope.is_watching or ("discard", owner) in scope.armed
        return ANY if is_decoy or is_seen or any(each.on in TO_OUTSIDERS for each in card.triggers) else NONE
    if is_decoy or "hand" in scope.kept or owner != scope.seat:
        return ANY
    sway = worth(scope, card)
    if type(card) is Ability and is_identity(card):
        held = map(scope.pack.card.__getitem__, scope.tables[scope.seat])
        displaced = [old for old in held if getattr(old, "kind", None) == card.kind]
        if displaced and (scope.has("discards") or ("discard", owner) in scope.armed):
            return ANY
        is_single = not {"cards_races", "cards_classes"} & scope.pack.changing.keys() and (
            scope.state.options.cards_races == scope.state.options.cards_classes == 1
        )
        if is_single and displaced == [card] and card.id in scope.state.player(owner).table:
            return NONE
        for old in displaced:
            sway |= flipped(worth(scope, old))
    return sway


def worth(scope: Scope, card: Card) -> Sway:
    """What it does by lying on the seat's table."""
    is_seen = not scope.read.isdisjoint(("table", "moves")) or is_sought(scope, scope.pack.tags[card.id])
    if is_seen or card.options or _has_triggers(scope, card):
        return ANY
    seat, sway = scope.seat, NONE
    for part in (card, *card.conditional):
        sway |= numbers(scope, card, part)
    # What its owner may leave unused does no harm.
    if card.uses or (type(card) is Item and card.effects):
        sway |= HELPS
    elif type(card) is Ability and card.power:
        targets = (*scope.state.seats, scope.fight.monsters[0], NEARBY, FAR)
        sway |= HELPS if any(sway_of(scope, card.power, seat, each) & HELPS for each in targets) else NONE
    if is_identity(card):
        for other in (*scope.concerning(seat), *map(scope.pack.card.__getitem__, scope.hands[seat])):
            for entry in other.conditional:
                sway |= numbers(scope, other, entry) if card.id in (entry.race, entry.class_) else NONE
            if type(other) is Item and other.only == card.id:
                sway |= worth(scope, other)
    return sway


def _has_triggers(scope: Scope, card: Card) -> bool:
    late = ("win", "escape", "fight-end", "death", "enter") if scope.to_win and scope.is_alone else ()
    return any(
        trigger.on not in NOT_IN_A_FIGHT
        and trigger.on not in late
        and sway_of(scope, trigger.effects, scope.seat, scope.seat)
        for trigger in card.triggers
    )


def numbers(scope: Scope, card: Definition, part: Definition | Proviso) -> Sway:
    """What the modifiers of a card, or of an entry of its `conditional`, do for whom they concern."""

    def of(name: str) -> Sway:
        return _by_sign(getattr(part, name, 0))

    sway = of("bonus") | of("dice")
    sway = ANY if sway and "strength" in scope.read else flipped(sway) if type(card) is MonsterCard else sway
    sway |= ANY if of("health") and "health" in scope.read else of("health")
    # To be caught may serve better than to escape.
    is_seen = (of("flee") and "flight" in scope.kept) or (of("moves") and "moves" in scope.read)
    is_seen = is_seen or ((of("levels") or of("treasures")) and "spoils" in scope.kept)
    return (
        ANY
        if is_seen
        else sway | (_times(of("extra_hands"), _of_hands(scope)) if of("extra_hands") else NONE)
    )


def _of_hands(scope: Scope) -> Sway:
    """What a hand does, by the weapons that it keeps on the table."""
    if not scope.is_alone or scope.has("hand", "discards") or ("discard", scope.seat) in scope.armed:
        return ANY
    sway = NONE
    for card in map(scope.pack.card.__getitem__, scope.tables[scope.seat] & scope.pack.grip.keys()):
        grows = any(part.extra_hands for part in (card, *card.conditional))
        sway |= ANY if grows or scope.takings else worth(scope, card)
    return sway
