"""What can bear on the end of a fight: which values, and which plays.

This reads what cards are made of, and knows none of them. It starts by supposing that nothing is looked at,
so that more strength, Health, levels or gear is never worse for the seat, and a play that only takes from
these can be left out. Each play that remains, and whatever acts by itself, may then look at something and
so overturn that. It goes round until nothing new is looked at. When in doubt, a thing matters.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Final, NamedTuple, assert_never

from mqcore.model import actions as act
from mqcore.model import effects as fx
from mqcore.model.actions import Action
from mqcore.model.cards import MODIFIERS, Ability, Card, Definition, Item, Modifying, MonsterCard, effects_of
from mqcore.model.state import State
from mqcore.model.words import DECKS, TOP_LEVEL, UNKNOWNS, Deck, Seat
from mqcore.reducers.parts import fight_of
from mqcore.rules.cards import card_aim, is_identity, is_lasting, is_reusable
from mqcore.rules.effects.picking import qualifies
from mqcore.rules.effects.targets import Aim
from mqcore.rules.paths import Path
from mqcore.rules.powers import power_aim
from mqcore.rules.uses import use_aim
from mqcore.whatif.reading import TOTALS, paths_in, read_by
from mqcore.whatif.solve.question import Question

Sway = int
"""What something may do for the goal. These are bits, and `enum.IntFlag` would double the time."""
NONE, HELPS, HARMS, ANY = range(4)

_ASPECTS: Final[Mapping[str, tuple[str, ...]]] = {
    **{name: (name,) for name in ("level", "health", "gold", "at", "round", "monster-tags")},
    **dict.fromkeys(("lowest-level", "highest-level"), ("level",)),
    **dict.fromkeys(("hand", "cards", "spares", "belt"), ("hand",)),
    **dict.fromkeys(("own-tags", "munchkin-tags"), ("tags", "table")),
    **dict.fromkeys(("strength", "bonus"), ("strength", "level", "table")),
    **dict.fromkeys(TOTALS, ("totals", "strength", "level", "table")),
    **dict.fromkeys(("race", "class"), ("identity",)),
    "tags": ("tags", "table", "monster-tags"),
    "table": ("table",),
    "moves": ("moves", "table"),
    "base": ("bases",),
    "monsters": ("map", "monster-tags"),
}
"""By the name of a path, what it looks at. The other paths stay as they are, or are always kept track of."""
_NOT_IN_A_FIGHT: Final = ("turn-start", "turn-end", "search", "sell", "drawn")
_ON_LEAVING: Final = ("win", "escape", "fight-end", "death", "enter")
_TO_OUTSIDERS: Final = ("enter", "discard", "cursed", "death")
_DEADLY: Final = (fx.Hurt, fx.Kill, fx.Forfeit, fx.Move, fx.Summon)
_SPECIFIC: Final = ("target", "self", "fighter", "this", "monsters", "munchkins")

ELSEWHERE: Final = "*"
"""As a target, any monster outside the fight."""

Play = tuple[type[Action], str, str, str]
"""A verb, its seat, the card or use, and the target."""


class Relevance(NamedTuple):
    aspects: frozenset[str]
    """What has to be kept track of, beyond the fight itself and the numbers and tables of those in it."""
    inside: frozenset[Seat]
    watched: frozenset[str]
    """What has to be kept track of in the munchkins who are not `inside`."""
    cards: frozenset[str]
    """Those that are worth playing or using, or whose triggers matter."""
    plays: frozenset[Play]
    is_monotone: bool
    """Whether a higher total for the munchkins is never worse for the goal."""


def relevance(state: State, question: Question, taken: Action | None = None) -> Relevance | None:
    """For a fight in which no choice is open. None if anything may matter. `taken` counts whatever it does."""
    analysis = _Analysis(state, question, taken and play_of(taken, state))
    return None if question.goal != "win" and analysis.has_deadly_aftermath() else analysis.run()


def play_of(action: Action, state: State) -> Play:
    target = getattr(action, "target", None) or getattr(action, "helper", action.seat)
    if type(action) is act.UsePower:
        table = state.player(action.seat).table
        source = action.card or next(card for card in table if card in state.pack.powered)
    else:
        source = getattr(action, "card", None) or getattr(action, "use", "")
    return type(action), action.seat, source, target


def _flipped(sway: Sway) -> Sway:
    return HARMS if sway == HELPS else HELPS if sway == HARMS else sway


def _by_sign(n: int | str | None) -> Sway:
    if isinstance(n, int):
        return HELPS if n > 0 else HARMS if n < 0 else NONE
    return HELPS if n == "d6" else HARMS if n == "-d6" else ANY


def is_bare(monster: MonsterCard) -> bool:
    """Whether it is only its numbers and its Bad Stuff."""
    return not (monster.conditional or monster.triggers or monster.uses or monster.options)


class _Analysis:
    def __init__(self, state: State, question: Question, taken: Play | None) -> None:
        self._state, self._pack, self._question, self._taken = state, state.pack, question, taken
        self._fight = fight = fight_of(state)
        self._seat, self._to_win = question.seat, question.goal == "win"
        side = [seat for seat in question.playing if question.is_for(seat) == question.is_for(fight.fighter)]
        joining = side if fight.fighter in question.playing else ()
        self._fighters = {*fight.munchkins, *joining}
        """Those in the fight, or who may come into it."""
        self._inside = {*self._fighters, *question.playing, fight.fighter}
        self._read: set[str] = set() if self._seat in fight.munchkins else {"strength", "level", "health"}
        """What something looks at, so that more of it may be worse."""
        self._kept: set[str] = set()
        self._watched: set[str] = set()
        """What is looked at in munchkins outside too."""
        self._plays: set[Play] = set()
        self._cards: set[str] = set()
        self._drawing: set[str] = set()
        self._monsters = set(fight.monsters)
        self._tables = {player.seat: set(player.table) for player in state.players}
        self._hands = {
            seat: {*player.hand, *player.belt, *player.spares} - UNKNOWNS
            for seat in question.playing
            for player in [state.player(seat)]
        }
        """With the tables and the monsters, these grow by whatever may come to be there."""

    def has_deadly_aftermath(self) -> bool:
        """Whether a win, or the next fight as it starts, could kill within the same action."""
        pack = self._pack
        near = {*self._monsters, self._fight.room, *pack.house_ids}
        near.update(*self._tables.values(), *self._hands.values())
        return any(
            isinstance(effect, _DEADLY)
            for on in ("win", "fight-end", "meet", "drawn")
            for card in pack.triggered.get(on, ())
            if (card in pack.card if on == "drawn" else card in near or on == "meet" or self._may_come(card))
            for trigger in pack.definition[card].triggers
            if trigger.on == on
            for effect in fx.within(trigger.effects)
        )

    def _may_come(self, card: str) -> bool:
        """Generously: whether any card at hand could bring it into the fight."""
        kinds = (fx.Summon, fx.Move) if card in self._pack.monster else (fx.Steal, fx.Recover)
        held = {*self._monsters, *self._state.dungeon.room, *self._pack.house_ids}
        held.update(*self._tables.values(), *self._hands.values())
        return any(not held.isdisjoint(self._pack.with_effect.get(kind, ())) for kind in kinds)

    def run(self) -> Relevance:
        size = None
        while size != (size := self._size()):
            self._look_at_what_stands()
            self._look_at_flights()
            for seat in self._question.playing:
                self._look_at_plays(seat)
        aspects = frozenset(self._read | self._kept)
        is_monotone = "strength" not in self._read
        return Relevance(
            aspects,
            frozenset(self._inside),
            frozenset(self._watched),
            frozenset(self._cards),
            frozenset(self._plays),
            is_monotone,
        )

    def _size(self) -> int:
        growing = self._read, self._kept, self._watched, self._monsters
        return sum(map(len, (*growing, *self._tables.values(), *self._hands.values())))

    # What acts by itself

    def _concerning(self, seat: Seat) -> Iterator[Definition]:
        state = self._state
        rooms = state.dungeon.room if "travel" in self._kept else (state.player(seat).at,)
        fighting = (*self._monsters, self._fight.room) if seat in self._fighters else ()
        names = {*self._tables[seat], *rooms, *fighting, *self._pack.house_ids}
        return map(self._pack.definition.__getitem__, names)

    def _look_at_what_stands(self) -> None:
        if not self._state.options.fight_loss:
            self._kept.add("round")
        for seat in self._state.seats:
            is_inside = seat in self._inside
            for card in self._concerning(seat):
                if is_inside or self._is_watched():
                    self._look_at_provisos(card, seat)
                # Once the seat is out of the fight, a win is settled either way.
                is_late = self._to_win and seat == self._seat and seat in self._fight.munchkins
                for trigger in card.triggers:
                    if trigger.on in _NOT_IN_A_FIGHT or (trigger.on == "win" and self._to_win):
                        continue
                    if (is_late and trigger.on in _ON_LEAVING) or not (
                        is_inside or trigger.on in _TO_OUTSIDERS
                    ):
                        continue
                    self._look_at_trigger(card, trigger.effects, trigger.if_, seat, trigger.on)
                if "travel" in self._kept and not is_late:
                    self._look_at_trigger(card, getattr(card, "enter", ()), None, seat, "enter")

    def _look_at_trigger(
        self, card: Definition, effects: fx.Effects, condition: str | None, seat: Seat, on: str
    ) -> None:
        if self._sway(effects, seat, seat):
            self._count(effects, seat, seat)
            self._look_at(paths_in(condition), seat)
            self._cards.add(card.id)
            self._kept.add(f"on {on} {seat}")
            if seat not in self._inside:
                self._watched.update(("triggers", "table", "at"))

    def _look_at_provisos(self, card: Definition, seat: Seat) -> None:
        is_fighter = seat in self._fighters and (
            card.id == self._fight.room or card.id not in self._pack.room
        )
        counting = [
            "health",
            "extra_hands",
            *(("bonus", "dice") if is_fighter or "strength" in self._read else ()),
        ]
        counting += ["flee"] * ("flight" in self._kept) + ["moves"] * ("moves" in self._read)
        counting += ["levels", "treasures"] * ("spoils" in self._kept)
        for entry in card.conditional:
            if any(getattr(entry, modifier, 0) for modifier in counting):
                self._look_at(paths_in(entry.if_), seat)
                if entry.min_level > 1 or entry.max_level < TOP_LEVEL:
                    self._note(["level"], seat not in self._inside)
        for options in card.options:
            self._look_at(paths_in(options.if_), seat)
            if options.fight_loss == 0:
                self._kept.add("round")
        self._look_at(paths_in(getattr(card, "only_if", None)), seat)

    def _look_at_flights(self) -> None:
        state, question = self._state, self._question
        may_be_forced = state.options.fight_rounds == "one"
        bad = tuple(effect for monster in self._monsters for effect in self._pack.monster[monster].bad)
        for seat in self._fighters:
            play: Play = act.Flee, seat, "", seat
            if seat not in question.playing and not may_be_forced:
                continue
            if seat == self._seat and self._to_win and play != self._taken:
                answers = (self._pack.card[card] for card in self._hands[seat] | self._tables[seat])
                is_answered = any(
                    card.when == "caught" and any(type(effect) is not fx.Cancel for effect in card.effects)
                    for card in answers
                )
                sway = self._sway((*bad, fx.Hurt()), seat, seat)
                if not (sway & HELPS or is_answered or f"on caught {seat}" in self._kept):
                    continue
            self._plays.add(play)
            self._kept.update(("flight", "travel"))
            self._count(bad, seat, seat)

    # What is played

    def _look_at_plays(self, seat: Seat) -> None:
        pack, question = self._pack, self._question
        for name in self._hands[seat] | self._tables[seat]:
            card = pack.card[name]
            if name in pack.equipment:
                self._look_at_outfit(seat, pack.item[name])
            elif card.when != "no-fight" and (name in self._hands[seat] or is_reusable(card)):
                self._look_at_card(seat, card)
            if isinstance(card, Ability) and card.power and name in self._tables[seat]:
                for target in self._targets(seat, power_aim(card)):
                    self._weigh((act.UsePower, seat, name, target), name, card.power)
            if (name in pack.item and not self._kept.isdisjoint(("hand", "taking"))) or "hand" in self._read:
                self._plays.update((verb, seat, name, seat) for verb in (act.Stow, act.Unstow))
                self._kept.update(
                    ["hand"] if self._state.options.cards_belt or self._state.options.cards_spares else ()
                )
        for source in self._concerning(seat):
            for use in source.uses:
                for target in self._targets(seat, use_aim(use)) if use.when != "no-fight" else ():
                    play: Play = act.UseCard, seat, use.id, target
                    if self._weigh(play, source.id, use.effects, self._sway(use.cost, seat, seat)):
                        self._look_at(paths_in(use.if_), seat)
                        self._count(use.cost, seat, seat, are_costs=True)
        if seat == self._fight.fighter:
            side = (other for other in question.playing if question.is_for(other) == question.is_for(seat))
            self._plays.update((act.Ask, seat, "", other) for other in side)
            if self._fighters - {*self._fight.munchkins}:
                self._kept.add("travel")

    def _look_at_card(self, seat: Seat, card: Card) -> None:
        is_moved = "hand" in self._read or ("discards" in self._kept and len(self._question.playing) > 1)
        for target in self._targets(seat, card_aim(card)):
            sway = ANY if is_moved else NONE
            owner = target if is_lasting(card) else seat
            lies = is_identity(card) or is_lasting(card) or is_reusable(card)
            if lies:
                sway |= self._on_table(card, owner)
            if card.when in ("cursed", "caught") or (
                getattr(card, "kind", None) == "curse" and self._is_answered(target)
            ):
                sway = ANY
            if self._weigh((act.PlayCard, seat, card.id, target), card.id, card.effects, sway):
                self._look_at(paths_in(card.only_if), seat)
                if lies:
                    self._tables[self._state.player(owner).seat].add(card.id)
                    self._kept.update(["displacing"] if is_identity(card) else ())

    def _is_answered(self, target: str) -> bool:
        """Whether a curse on them could set off anything more than its own cancelling."""
        if target not in self._tables:
            return False
        seat = self._state.player(target).seat
        held = (self._pack.card[card] for card in self._hands.get(seat, set()) | self._tables[seat])
        return f"on cursed {seat}" in self._kept or any(
            card.when == "cursed"
            and (self._read or any(type(effect) is not fx.Cancel for effect in card.effects))
            for card in held
        )

    def _look_at_outfit(self, seat: Seat, item: Item) -> None:
        if seat in self._fight.munchkins:
            return
        is_seen = "hand" in self._read | self._kept or "taking" in self._kept or not self._is_plain(item)
        if is_seen or item.health or "table" in self._read or seat in self._fighters:
            self._plays.add((act.Equip, seat, item.id, seat))
            self._tables[seat].add(item.id)
            self._cards.add(item.id)
            self._kept.add("outfits")
        # A weapon may have to make room for a better one, and taking anything off puts it in the hand.
        if "outfits" in self._kept or self._taken == (act.Unequip, seat, item.id, seat):
            self._plays.update((verb, seat, item.id, seat) for verb in (act.Equip, act.Unequip))
            self._cards.add(item.id)

    def _targets(self, seat: Seat, aim: Aim) -> Iterator[str]:
        if aim.only_self:
            yield seat
            return
        if aim.munchkins:
            yield from self._fighters if aim.in_fight else self._state.seats
        if aim.monsters:
            yield from self._fight.monsters
            yield from () if aim.in_fight else (ELSEWHERE,)

    def _weigh(self, play: Play, card: str, effects: fx.Effects, sway: Sway = NONE) -> bool:
        """Whether it could serve its player. If so, what it looks at is counted."""
        _, name, _, target = play
        seat = self._state.player(name).seat
        wanted = HELPS if self._question.is_for(seat) else HARMS
        if not (sway | self._sway(effects, seat, target)) & wanted and not self._is_taken(play):
            return False
        self._plays.add(play)
        self._cards.add(card)
        self._count(effects, seat, target)
        return True

    def _is_taken(self, play: Play) -> bool:
        return (
            self._taken is not None and play[:3] == self._taken[:3] and play[3] in (self._taken[3], ELSEWHERE)
        )

    # What effects do

    def _whom(self, effect: fx.Effect, by: Seat, target: str) -> Iterable[str]:
        """All whom it could act on. The first monster stands for any in the fight."""
        match effect.who:
            case "target":
                return (target,)
            case "self":
                return (by,)
            case "fighter":
                return (self._fight.fighter,)
            case "munchkins":
                return self._fighters
            case "monsters":
                return self._fight.monsters[:1]
            case "this":
                return (self._fight.monsters[0], ELSEWHERE)
        return self._state.seats

    def _sway(self, effects: fx.Effects, by: Seat, target: str) -> Sway:
        sway = NONE
        for effect in effects:
            for who in self._whom(effect, by, target):
                sway |= self._sway_on(effect, by, who)
                for inner in (effect.else_, *fx.rows_of(effect).values()):
                    sway |= self._sway(inner, by, who) if inner else NONE
        return sway

    def _sway_on(self, effect: fx.Effect, by: Seat, who: str) -> Sway:
        read, kept, is_seat = self._read, self._kept, who in self._tables
        match effect:
            case fx.Boost() | fx.Enhance():
                if who == ELSEWHERE:
                    return ANY if type(effect) is fx.Enhance and "map" in read | kept else NONE
                if is_seat and (who not in self._fighters or type(effect) is fx.Enhance):
                    return NONE
                is_seen = effect.tags and not read.isdisjoint(("tags", "monster-tags"))
                if is_seen or "strength" in read or (type(effect) is fx.Enhance and "spoils" in kept):
                    return ANY
                return _by_sign(effect.n) if is_seat else _flipped(_by_sign(effect.n))
            case fx.SetDie():
                return ANY
            case fx.Hurt() | fx.Kill() | fx.Forfeit() | fx.Heal():
                is_seen = "health" in read or (type(effect) is fx.Forfeit and not read.isdisjoint(_LEVELS))
                sway = ANY if is_seen else HELPS if type(effect) is fx.Heal else HARMS
                # An outsider's death changes all that they have, and what is left in the decks.
                return self._for(who, sway, bool(self._watched) or not kept.isdisjoint(_PILES))
            case fx.Levels():
                sway = _by_sign(effect.n) if read.isdisjoint(_LEVELS) and effect.to is None else ANY
                return self._for(who, sway, "level" in self._watched or self._is_watched())
            case fx.Gold():
                return ANY if "gold" in read else NONE
            case fx.Moves():
                return ANY if "moves" in read else NONE
            case fx.Retag():
                return ANY if "tags" in read else NONE
            case fx.Draw():
                return ANY if is_seat and self._draw_matters(effect.deck) else NONE
            case fx.Lose() | fx.Steal():
                return self._sway_of_taking(effect, by, who) if is_seat else NONE
            case fx.Recover():
                return ANY if who in self._inside or not kept.isdisjoint(_PILES) or self._watched else NONE
            case fx.Summon():
                return ANY if self._is_here(who) or self._summons_matter() else NONE
            case fx.Banish() | fx.Slay():
                has_loot = getattr(effect, "loot", False) and self._draw_matters("treasure")
                matters = has_loot or not (read | kept).isdisjoint(("map", "monster"))
                return NONE if is_seat or (who == ELSEWHERE and not matters) else ANY
            case fx.Escape() | fx.Move():
                if not is_seat:
                    return ANY if type(effect) is fx.Move else NONE
                return HARMS if who == self._seat and self._to_win and who in self._fight.munchkins else ANY
            case fx.DiscardThis() | fx.Cancel():
                is_inside = who in self._inside or by in self._inside
                return ANY if is_inside or self._watched or not kept.isdisjoint(_PILES) else NONE
            case fx.RollTable() | fx.ChooseRow():
                return NONE
            case _:
                assert_never(effect)

    def _is_watched(self) -> bool:
        """Whether more than the levels of those outside matters. Some house rules look at just those."""
        return bool(self._watched - {"level"})

    def _for(self, who: str, to_the_seat: Sway, outsiders_matter: bool) -> Sway:
        if who == self._seat:
            return to_the_seat
        return ANY if who in self._inside or (outsiders_matter and who in self._tables) else NONE

    def _sway_of_taking(self, effect: fx.Lose | fx.Steal, by: Seat, who: str) -> Sway:
        state, kept = self._state, self._kept
        if effect.what == "gold":
            return ANY if "gold" in self._read else NONE
        seat = state.player(who).seat
        is_seen = (
            type(effect) is fx.Steal or "discards" in kept or "deck" in kept or f"on discard {who}" in kept
        )
        if effect.from_ == "hand":
            return ANY if is_seen or "hand" in self._read else self._for(who, HARMS, self._is_watched())
        player = state.player(who)
        stowed = self._hands.get(seat, (*player.belt, *player.spares)) if self._may_stow() else ()
        cards = [
            state.pack.card[card] for card in {*self._tables[seat], *stowed} if qualifies(state, card, effect)
        ]
        if not cards:
            return NONE
        if is_seen or (stowed and "hand" in self._read):
            return ANY
        is_plain = self._read.isdisjoint(("table", "strength")) and all(map(self._is_plain, cards))
        return self._for(who, HARMS if is_plain else ANY, self._is_watched())

    def _may_stow(self) -> bool:
        state = self._state
        return bool(state.options.cards_belt or state.options.cards_spares) or any(
            player.belt or player.spares for player in state.players
        )

    def _is_plain(self, card: Card) -> bool:
        """Whether it is an item that can only add to its owner's numbers."""
        return (
            type(card) is Item
            and not (card.triggers or card.options or card.uses)
            and _numbers(card) in (NONE, HELPS)
            and not any(part.extra_hands for part in (card, *card.conditional))
        )

    def _on_table(self, card: Card, owner: str) -> Sway:
        """What it does by lying there."""
        triggers = [trigger for trigger in card.triggers if trigger.on not in _NOT_IN_A_FIGHT]
        if owner not in self._inside:
            return (
                ANY
                if self._is_watched()
                or "taking" in self._kept
                or any(each.on in _TO_OUTSIDERS for each in triggers)
                else NONE
            )
        is_seen = not self._kept.isdisjoint(("taking", "hand")) or not self._read.isdisjoint(
            ("table", "strength", "moves")
        )
        if is_seen or is_identity(card) or triggers or card.options or card.uses or owner != self._seat:
            return ANY
        return ANY if any(part.extra_hands for part in (card, *card.conditional)) else _numbers(card)

    def _acting(self, deck: Deck) -> list[Definition]:
        """The cards that may yet act as they are drawn from it."""
        acting = self._pack.triggered.get("drawn", ())
        return [self._pack.definition[card] for card in acting if self._pack.deck_of.get(card) == deck]

    def _draw_matters(self, deck: Deck) -> bool:
        return bool(self._acting(deck)) or not (self._read | self._kept).isdisjoint(("hand", *_PILES))

    def _is_here(self, who: str) -> bool:
        if who in self._tables:
            return (
                who in self._inside or self._state.player(who).at == self._fight.room or "at" in self._watched
            )
        return who != ELSEWHERE

    def _summons_matter(self) -> bool:
        """Whether a monster that comes elsewhere does, as when it can then no longer come here."""
        state = self._state
        if self._acting("monster") or "map" in self._read | self._kept or self._is_watched():
            return True
        if state.options.monster_die_card and self._draw_matters("ability"):
            return True
        held = [card for seat in self._question.playing for card in state.player(seat).cards]
        others = [*self._monsters, *state.dungeon.room, *self._pack.house_ids]
        others += [card for seat in state.seats for card in self._tables[seat]]
        others += [card for hand in self._hands.values() for card in hand if card not in held]
        sources = [
            card
            for card in (*held, *others, *others)
            if card not in UNKNOWNS and _summons(self._pack.definition[card])
        ]
        return len(sources) > 1 or any(
            card in self._pack.reusable
            or _summons(self._pack.definition[card]) > 1
            or "discards" in self._kept
            for card in sources
        )

    # What effects look at

    def _look_at(self, paths: Iterable[Path], seat: Seat) -> None:
        for path in paths:
            aspects = _ASPECTS.get(path.name, ())
            self._read.update(aspects)
            is_own = path.owner == "fight" or path.subject in ("this", "fighter", "active")
            if not (is_own or (path.subject == "self" and seat in self._inside)):
                self._watched.update(aspects)
            if path.subject in ("target", "this") and path.name in (
                "level",
                "tags",
                "at",
                "base",
                "strength",
            ):
                self._read.update(("monster-tags", "map"))

    def _count(self, effects: fx.Effects, by: Seat, target: str, are_costs: bool = False) -> None:
        """These effects may happen. Of what a cost takes, there has to be enough."""
        for effect in effects:
            if not (are_costs or self._sway((effect,), by, target)):
                continue
            self._look_at(read_by(effect), by)
            if effect.who not in _SPECIFIC or getattr(effect, "by", None) not in (None, *_SPECIFIC):
                words = (effect.who, getattr(effect, "by", None))
                looks = {"here": "at", "highest": "level", "lowest": "level"}
                self._note([looks[word] for word in words if word in looks], is_outside=True)
            for who in self._whom(effect, by, target):
                self._count_on(effect, by, who, are_costs)
                if self._sway(effect.else_, by, who):
                    # Whether the effect changes anything decides what happens instead.
                    self._note(
                        _EVERYTHING if fx.rows_of(effect) else _changed_by(effect), who not in self._inside
                    )
                for inner in (effect.else_, *fx.rows_of(effect).values()):
                    self._count(inner, by, who, are_costs)

    def _note(self, aspects: Iterable[str], is_outside: bool) -> None:
        self._read.update(aspects)
        if is_outside:
            self._watched.update(aspects)

    def _count_on(self, effect: fx.Effect, by: Seat, who: str, is_cost: bool) -> None:
        state, kept = self._state, self._kept
        if is_cost and isinstance(effect, fx.Gold | fx.Moves):
            self._read.update(_changed_by(effect))
        elif isinstance(effect, fx.Lose | fx.Steal) and effect.what != "gold":
            kept.add("hand" if effect.from_ == "hand" else "taking")
            if type(effect) is fx.Steal and who in self._tables:
                self._note(("hand", "table"), is_outside=True)
                self._come_to_hand(card for player in state.players for card in player.cards)
        elif type(effect) is fx.Steal:
            self._watched.add("gold")
        elif type(effect) is fx.Recover:
            kept.add("discards")
            cards = [card for player in state.players for card in player.cards]
            cards += [card for monster in state.monsters for card in monster.cards]
            cards += state.piles.ability.discards + state.piles.treasure.discards
            cards += [card.id for deck in DECKS[:2] for card in self._acting(deck)]
            self._watched.add("discards")
            self._come_to_hand(card for card in cards if qualifies(state, card, effect))
        elif type(effect) is fx.SetDie:
            kept.add("faces")
        elif type(effect) is fx.Draw:
            self._count_draw(effect.deck)
        elif isinstance(effect, fx.Banish | fx.Slay):
            kept.add("apart")
            if type(effect) is fx.Slay or effect.loot:
                self._count_spoils(is_kill=type(effect) is fx.Slay)
        elif type(effect) is fx.Summon:
            kept.add("monster")
            self._monsters.update(state.piles.monster.left, state.piles.monster.discards)
            self._monsters.intersection_update(self._pack.monster)
            self._count_draw("monster")
            if state.options.monster_die_card and self._draw_matters("ability"):
                kept.add("bases")
                self._count_draw("ability")
        elif type(effect) is fx.Move and who not in self._tables:
            kept.update(("map", "apart"))
            self._monsters.update(monster.id for monster in state.monsters)
        elif isinstance(effect, fx.Move | fx.Escape):
            kept.add("travel")
            self._watched.update(["at"] if who not in self._inside else ())
        elif isinstance(effect, fx.Hurt | fx.Kill | fx.Forfeit) and who != self._seat:
            # Whoever dies comes back to the Entrance.
            kept.add("travel")
            self._watched.update(
                ["health"] if who not in self._inside and self._sway_on(effect, by, who) else ()
            )

    def _count_spoils(self, is_kill: bool) -> None:
        """A monster goes with its treasure, and the fight may go on."""
        could_be_several = len(self._monsters) > 1
        if not could_be_several:
            return
        self._kept.add("spoils")
        self._count_draw("treasure")
        if is_kill:
            self._count_draw("ability")
            self._kept.update(["bases"] if "gold" in self._read or self._draw_matters("ability") else ())

    def _count_draw(self, deck: Deck) -> None:
        for card in self._acting(deck):
            self._kept.update(["deck"] if deck != "monster" else ())
            self._cards.add(card.id)
            if card.id in self._drawing:
                continue  # It may draw again.
            self._drawing.add(card.id)
            for trigger in card.triggers:
                for seat in self._state.seats if trigger.on == "drawn" else ():
                    self._look_at(paths_in(trigger.if_), seat)
                    self._count(trigger.effects, seat, seat)
            self._drawing.remove(card.id)

    def _come_to_hand(self, cards: Iterable[str]) -> None:
        known = set(cards) - UNKNOWNS
        for hand in self._hands.values():
            hand |= known


_LEVELS: Final = ("level", "strength")
_PILES: Final = ("discards", "deck")
_EVERYTHING: Final = (
    "level", "health", "gold", "moves", "hand", "table", "tags", "at", "strength", "map", "monster-tags",
)  # fmt: skip


def _changed_by(effect: fx.Effect) -> tuple[str, ...]:
    """What tells whether it changes anything."""
    match effect:
        case fx.Hurt() | fx.Heal():
            return ("health", "table")
        case fx.Levels():
            return ("level",)
        case fx.Gold():
            return ("gold",)
        case fx.Moves():
            return ("moves", "table")
        case fx.Lose() | fx.Steal():
            return ("gold",) if effect.what == "gold" else ("hand",) if effect.from_ == "hand" else ("table",)
        case fx.Boost() | fx.Enhance() | fx.Kill() | fx.SetDie():
            return ()
    return _EVERYTHING


def _numbers(card: Modifying) -> Sway:
    sway = NONE
    for part in (card, *card.conditional):
        for modifier in MODIFIERS:
            sway |= _by_sign(getattr(part, modifier)) if modifier not in ("moves", "search") else NONE
    return sway


def _summons(card: Definition) -> int:
    return sum(
        (1 if effect.who in ("target", "self") else 2)
        for effect in fx.within(effects_of(card))
        if type(effect) is fx.Summon
    )
