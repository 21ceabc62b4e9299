"""An event as one short sentence. It works as well on a view, where a secret is HIDDEN."""

from collections.abc import Callable
from typing import ClassVar

from mqcore.model import actions as act
from mqcore.model import events as ev
from mqcore.model.breakdown import Throw
from mqcore.model.state import Place, State
from mqcore.model.steps import Promise
from mqcore.model.words import BOSS, HIDDEN, PathValue
from mqcore.text.catalogue import Lang
from mqcore.text.names import deal_name, mention, mentions, place_name, title
from mqcore.text.paths import setting_words
from mqcore.text.phrases import clauses, count, listing, phrase, placeholders, word
from mqcore.text.safety import one_line


def sentence(event: ev.Event, state: State, lang: Lang = "en") -> str:
    """What happened, given the state after the event. Chance that came from brackets is marked as given."""
    told = _Telling(event, state, lang).tell()
    if isinstance(event, ev.DiceRolled):
        return told
    given = getattr(event, "given", False) or getattr(event, "given_links", 0)
    return phrase(lang, "event.given", sentence=told) if given else told


def action_sentence(action: act.Action, state: State, lang: Lang = "en") -> str:
    """What the player does, whether or not they have done it yet."""
    return _Telling(action, state, lang).action(action)


def promised(promise: Promise, lang: Lang) -> str:
    """Such as `1 treasure and 100 gold`. Empty for a promise of nothing."""
    parts = (("phrase.treasures", promise.treasures), ("phrase.gold", promise.gold))
    amounts = [count(lang, key, n) for key, n in parts if n]
    return listing(amounts, lang) if amounts else ""


class _Telling:
    """Words one event or action. A placeholder left open names what is in its field of the same name."""

    chapter_of: ClassVar[dict[type, Callable[["_Telling"], str | None]]] = {}
    """Which method words each type, remembered because a whole game's story asks thousands of times."""

    def __init__(self, subject: ev.Event | act.Action, state: State, lang: Lang) -> None:
        self.subject = subject
        self.state = state
        self.lang = lang

    def say(self, key: str, /, **details: object) -> str:
        for field in placeholders(self.lang, key):
            if field not in details:
                details[field] = mention(getattr(self.subject, field), self.state, self.lang)
        return phrase(self.lang, key, **details)

    def name(self, thing: str) -> str:
        return mention(thing, self.state, self.lang)

    def names(self, things: tuple[str, ...]) -> str:
        return mentions(things, self.state, self.lang)

    def place(self, place: Place) -> str:
        return place_name(place, self.state, self.lang)

    def word(self, name: str) -> str:
        return word(name, self.lang)

    def gold(self, n: int) -> str:
        return count(self.lang, "phrase.gold", n)

    def tell(self) -> str:
        kind, cls = type(self.subject), type(self)
        if kind not in self.chapter_of:
            chapters = (
                cls.heads,
                cls.turns,
                cls.munchkins,
                cls.cards,
                cls.effects,
                cls.rooms,
                cls.monsters,
                cls.fights,
            )
            self.chapter_of[kind] = next(chapter for chapter in chapters if chapter(self))
        return self.chapter_of[kind](self) or ""

    def heads(self) -> str | None:
        match event := self.subject:
            case ev.Acted():
                return action_sentence(event.action, self.state, self.lang)
            case ev.GameStarted():
                players = self.names(tuple(each.seat for each in event.seats))
                key = "event.scenario-started" if event.position else "event.game-started"
                return self.say(key, players=players, ruleset=one_line(event.ruleset))
            case ev.Branched():
                return self.say("event.branched", parent=one_line(event.parent))
            case ev.OptionsChanged():
                return self.say("event.options-changed", ruleset=one_line(event.ruleset))
            case ev.Reseeded():
                return self.say("event.reseeded")
            case ev.Overruled():
                path, value = setting_words(event.path, event.value, self.state, self.lang)
                return self.say("event.overruled", path=path, value=value)
        return None

    def action(self, action: act.Action) -> str:
        match action:
            case act.Go() | act.Flee():
                return self.say(f"action.{action.verb}", direction=self.word(action.direction))
            case act.MakeDeal():
                room = next((each.at for each in self.state.players if each.seat == action.seat), "")
                return self.say("action.deal", deal=deal_name(room, action.deal, self.state, self.lang))
            case act.BuyLevel(cards=cards) if cards:
                return self.say("action.buy-level-with", cards=self.names(cards))
            case act.UseCard():
                _, use = self.state.pack.use.get(action.use, (action.use, None))
                key = "use-to" if action.to else "use" if action.target in (None, action.seat) else "use-on"
                return self.say(
                    f"action.{key}",
                    use=title(use, self.lang) if use else one_line(action.use),
                    target=self.name(action.target or action.seat),
                    to=action.to,
                )
            case act.Choose(answer="?"):
                return self.say("action.choose-secretly")
            case act.Choose(answer="none"):
                return self.say("action.choose-none")
            case act.PlayCard() | act.UsePower() if action.to:
                target = self.name(action.target or action.seat)
                return self.say(f"action.{action.verb}-to", target=target, to=action.to)
            case act.PlayCard() | act.UsePower() if action.target not in (None, action.seat):
                return self.say(f"action.{action.verb}-on")
            case act.Ask() if action.treasures or action.gold:
                offer = promised(Promise(action.helper, action.treasures, action.gold), self.lang)
                return self.say("action.ask-with", offer=offer)
            case act.Choose(answer=answer):
                return self.say(
                    "action.choose", answer=answer if isinstance(answer, int) else self.name(answer)
                )
            case act.Pay():
                return self.say("action.pay", gold=self.gold(action.gold))
        return self.say(f"action.{action.verb}")

    def turns(self) -> str | None:
        match event := self.subject:
            case ev.TurnStarted():
                return self.say("event.turn-started", number=event.number)
            case ev.TurnEnded():
                return self.say("event.turn-ended")
            case ev.MoveSpent():
                return self.say("event.move-spent" if event.n >= 0 else "event.move-regained", n=abs(event.n))
            case ev.ChoiceOffered():
                return self.say(
                    "event.choice-offered", what=phrase(self.lang, f"waiting.about-{event.about}")
                )
            case ev.CharityOpened():
                return self.say("event.charity-opened", cards=count(self.lang, "phrase.cards", event.excess))
            case ev.ChoiceClosed():
                return self.say("event.choice-closed")
            case ev.NothingHappened():
                return self.nothing(event)
            case ev.GameEnded():
                return ending(event.winners, self.state, self.lang)
        return None

    def nothing(self, event: ev.NothingHappened) -> str:
        if event.reason == "level_limit" and event.who:
            level = next((each.level for each in self.state.players if each.seat == event.who), 1)
            return self.say("event.no-lower" if level == 1 else "event.no-higher")
        why = phrase(self.lang, f"event.nothing-{event.reason}")
        return self.say("event.nothing-for" if event.who else "event.nothing", why=why)

    def munchkins(self) -> str | None:
        match event := self.subject:
            case ev.LevelChanged():
                key = "event.level-gained" if event.by >= 0 else "event.level-lost"
                return self.say(
                    key, levels=count(self.lang, "phrase.levels", abs(event.by)), level=event.level
                )
            case ev.HealthChanged():
                key = "event.health-gained" if event.by > 0 else "event.health-lost"
                return self.say(key, n=abs(event.by), health=event.health)
            case ev.GoldChanged():
                key = "event.gold-gained" if event.by > 0 else "event.gold-lost"
                return self.say(key, gold=self.gold(abs(event.by)), total=f"{event.gold:,}")
            case ev.LevelBought(worth=0):
                return self.say("event.level-bought", gold=self.gold(event.gold))
            case ev.LevelBought(gold=0):
                return self.say("event.level-bartered", worth=f"{event.worth:,}")
            case ev.LevelBought():
                return self.say("event.level-traded", worth=f"{event.worth:,}", gold=self.gold(event.gold))
            case ev.MunchkinMoved():
                return self.say("event.munchkin-moved")
            case ev.MunchkinDoomed():
                return self.say("event.munchkin-doomed")
            case ev.MunchkinDied():
                return self.say("event.munchkin-died")
            case ev.MunchkinReturned():
                return self.say("event.munchkin-returned", health=event.health)
        return None

    def cards(self) -> str | None:
        match event := self.subject:
            case ev.CardDrawn() if event.card == HIDDEN:
                return self.say(f"event.secret-{event.deck}-drawn")
            case ev.CardDrawn():
                return self.say(f"event.{event.deck}-drawn")
            case ev.DeckReshuffled():
                return self.say("event.deck-reshuffled", deck=self.word(event.deck))
            case ev.CardPlayed() if Place(event.origin, event.seat) == event.destination:
                return self.say("event.card-stays", place=self.place(event.destination))
            case ev.CardPlayed():
                return self.moved(Place(event.origin, event.seat), event.destination)
            case ev.CardPlaced():
                return self.moved(event.origin, event.destination)
            case ev.ItemUsed():
                return self.say(f"event.used-in-{event.during}")
            case ev.PowerRolled():
                return self.say("event.power-works" if event.works else "event.power-fails", die=event.die)
            case ev.CardEquipped():
                return self.say("event.card-equipped")
            case ev.CardUnequipped():
                return self.say("event.card-unequipped")
            case ev.CardsDiscarded():
                return self.say(f"event.discarded-from-{event.origin}", cards=self.names(event.cards))
            case ev.CardDropped():
                return self.say("event.card-dropped")
            case ev.CardGiven():
                return self.say("event.card-given")
            case ev.FloorTaken():
                return self.say("event.floor-taken", cards=self.names(event.cards))
        return None

    def effects(self) -> str | None:
        match event := self.subject:
            case ev.CardsStolen():
                return self.say(
                    "event.cards-stolen",
                    cards=self.names(event.cards),
                    place=self.place(Place(event.origin, event.seat)),
                )
            case ev.CardShown():
                return self.say("event.trap-shown" if event.deck == "monster" else "event.card-shown")
            case ev.CardUsed():
                return self.say("event.card-used")
            case ev.TriggerFired():
                moment = phrase(self.lang, f"event.on-{event.on}", seat=self.name(event.seat))
                key = "event.trigger-fired-if" if event.condition else "event.trigger-fired"
                return self.say(key, moment=moment, condition=one_line(event.condition or ""))
            case ev.ConditionChecked(on=None):
                key = "event.condition-holds" if event.holds else "event.condition-fails"
                return self.say(key, condition=one_line(event.condition))
            case ev.ConditionChecked():
                moment = phrase(self.lang, f"event.on-{event.on}", seat=self.name(event.who))
                return self.say("event.trigger-idle", moment=moment, condition=one_line(event.condition))
            case ev.DieRolled():
                return self.say(
                    "event.die-rolled", die=event.die, card=self.name(event.cause.source or HIDDEN)
                )
            case ev.CardPicked():
                return self.say("event.secret-picked" if event.card == HIDDEN else "event.card-picked")
            case ev.TagsChanged():
                return self.say("event.tags-changed", tags=listing(map(one_line, event.tags), self.lang))
            case ev.Cancelled():
                return self.say(f"event.cancelled-{event.on}", card=self.name(event.cause.source or HIDDEN))
            case ev.LoopEnded():
                return self.say("event.loop-ended", cards=self.names(event.cards))
            case ev.FleeDecided():
                return self.say("event.always-escapes" if event.escaped else "event.never-escapes")
        return None

    def moved(self, origin: Place, destination: Place) -> str:
        return self.say("event.card-moved", origin=self.place(origin), destination=self.place(destination))

    def rooms(self) -> str | None:
        match event := self.subject:
            case ev.RoomExplored():
                return self.say("event.room-explored", x=event.at[0], y=event.at[1])
            case ev.LinkChanged():
                return self.say("event.link-changed", side=self.word(event.side), kind=self.word(event.kind))
            case ev.RoomSearched():
                key = "event.searched" if event.total == event.die else "event.searched-with"
                return self.say(key, die=event.die, total=event.total)
            case ev.RoomMarked():
                return self.say(f"event.marked-{event.marker}")
            case ev.DealMade():
                deal = deal_name(event.room, event.deal, self.state, self.lang)
                return self.say(
                    "event.deal-made" if event.price else "event.deal-free",
                    deal=deal,
                    gold=self.gold(event.price),
                )
        return None

    def monsters(self) -> str | None:
        match event := self.subject:
            case ev.MonsterAppeared() if event.monster == BOSS:
                return self.say("event.plain-boss-appeared")
            case ev.MonsterAppeared():
                return self.say("event.boss-appeared" if event.boss else "event.monster-appeared")
            case ev.MonsterPlaced():
                return self.say("event.monster-placed")
            case ev.MonsterDieRolled():
                return self.say("event.monster-die-rolled", colour=self.word(event.colour))
            case ev.BaseTaken():
                return self.say("event.base-taken", colour=self.word(event.base))
            case ev.MonsterRoamed(hops=()):
                return self.say("event.monster-stayed")
            case ev.MonsterRoamed():
                return self.say("event.monster-roamed", room=self.name(event.hops[-1].room))
            case ev.MonsterMoved():
                return self.say("event.monster-moved")
            case ev.MonsterEnhanced(treasures=0):
                return self.say("event.monster-enhanced", n=f"{event.n:+}")
            case ev.MonsterEnhanced():
                return self.say("event.monster-enriched", n=f"{event.n:+}", treasures=f"{event.treasures:+}")
            case ev.MonsterKilled(levels=0, treasures=0):
                return self.say("event.monster-killed-for-nothing")
            case ev.MonsterKilled():
                levels = count(self.lang, "phrase.levels", event.levels)
                treasures = count(self.lang, "phrase.treasures", event.treasures)
                return self.say("event.monster-killed", levels=levels, treasures=treasures)
            case ev.MonsterDiscarded():
                return self.say("event.monster-discarded")
        return None

    def fights(self) -> str | None:
        match event := self.subject:
            case ev.FightStarted():
                return self.say("event.fight-started", monsters=self.names(event.monsters))
            case ev.MonsterJoined():
                return self.say("event.monster-joined")
            case ev.HelpAsked():
                return self.say("event.help-asked", helper=self.name(event.promise.seat))
            case ev.HelperJoined():
                offer = promised(Promise(event.seat, event.treasures, event.gold), self.lang)
                return self.say("event.helper-joined-for" if offer else "event.helper-joined", offer=offer)
            case ev.FightLeft():
                return self.say("event.fight-left")
            case ev.Boosted():
                return self.say("event.boosted", n=f"{event.n:+}")
            case ev.DiceRolled():
                throws = clauses(map(self.throw, event.munchkins + event.monsters), self.lang)
                return self.say("event.dice-rolled", throws=throws)
            case ev.DieTurned():
                return self.say("event.die-turned", die=event.die)
            case ev.DiceVoided():
                return self.say("event.dice-voided")
            case ev.RoundResolved():
                return self.round(event)
            case ev.FleeRolled():
                return self.say("event.escaped" if event.escaped else "event.caught", die=event.die)
            case ev.FightEnded():
                return self.say(f"event.fight-ended-{event.outcome}")
            case ev.SharingOpened():
                return self.say("event.sharing-opened")
            case ev.LootShared():
                return self.say("event.loot-shared")
            case ev.GoldShared():
                return self.say("event.gold-shared", gold=self.gold(event.gold))
        return None

    def throw(self, throw: Throw) -> str:
        if not throw.dice:
            return self.say("event.throw-none", who=self.name(throw.who))
        key = "event.throw-partly-given" if throw.given < len(throw.dice) else "event.throw-given"
        dice = "+".join(map(str, throw.dice))
        return self.say(
            key if throw.given else "event.throw", who=self.name(throw.who), dice=dice, n=throw.given
        )

    def round(self, event: ev.RoundResolved) -> str:
        tied = event.munchkin_total == event.monster_total
        key = "event.round-won" if event.won else "event.round-tied" if tied else "event.round-lost"
        side = tuple(strength.who for strength in event.munchkins)
        totals = {"ours": event.munchkin_total, "theirs": event.monster_total}
        return count(self.lang, key, len(side), side=self.names(side), **totals)


def ending(winners: tuple[str, ...], state: State, lang: Lang) -> str:
    """Who won the game."""
    if not winners:
        return phrase(lang, "event.monsters-won")
    return count(lang, "event.won", len(winners), winners=mentions(winners, state, lang))


def typed(value: PathValue) -> str:
    """A value as it is typed in a condition or a setting."""
    if value is None or isinstance(value, tuple):
        return one_line(",".join(value or ("none",)))
    return str(value).lower() if isinstance(value, bool) else one_line(str(value))
