"""Effects in words, as a card would print them."""

from typing import Final, assert_never, get_args

from mqcore.model import effects as fx
from mqcore.model.cards import DIE_ROLLS, Ban
from mqcore.model.errors import BadInput
from mqcore.model.words import one_or_more
from mqcore.notation.quoting import one_line
from mqcore.rules.effects.traits import traits
from mqcore.rules.sums import read_path
from mqcore.text.conditions import Person, Voice, condition_words, named, path_words, person
from mqcore.text.names import row_name, tag_name
from mqcore.text.phrases import clauses, count, gains_words, if_any, listing, phrase, word

_SEVERAL: Final = frozenset(get_args(fx.Who)).difference(fx.ONE)
_CANCELS: Final = {
    "cursed": "effect.cancel",
    "curse-drawn": "effect.cancel",
    "caught": "effect.get-away",
    "trapped": "effect.disarm",
    "dying": "effect.survive",
}


def effects_words(effects: fx.Effects, voice: Voice, *, aimed: bool = False, orders: bool = True) -> str:
    """`aimed` is whether a player picks their target. If they touch nobody else, they may be `orders`."""
    if aimed:
        voice = voice.casting(target=person("target", voice.lang))
    is_own = aimed or voice.who("target") == voice.who("self")
    alone = is_own and not any(_involves_another(each, aimed) for each in fx.within(effects))
    told = (_Wording(effect, voice, aimed=aimed, as_order=alone and orders).whole() for effect in effects)
    return clauses(told, voice.lang) or phrase(voice.lang, "card.no-effect")


def _involves_another(effect: fx.Effect, aimed: bool) -> bool:
    if aimed:
        is_unclear = bool(effect.else_) and traits(effect).suits != "munchkins"
        return effect.who != "target" or isinstance(effect, fx.Steal | fx.Help) or is_unclear
    return effect.who not in ("target", "self")


def kinds_words(ban: Ban, voice: Voice) -> str:
    """Such as `weapons tagged fire`."""
    cards, limits = phrase(voice.lang, f"effect.unit-{ban.what}"), _tag_limits(ban, voice)
    return (
        phrase(voice.lang, "effect.limited", cards=cards, limits=listing(limits, voice.lang))
        if limits
        else cards
    )


def _tag_limits(picking: fx.PickingCards | Ban, voice: Voice) -> list[str]:
    return [
        phrase(
            voice.lang,
            key + "-card" * (tag in voice.pack.card and type(picking) is not Ban),
            tag=tag_name(tag, voice.pack, voice.lang),
        )
        for key, tag in (("effect.with", picking.with_), ("effect.without", picking.without))
        if tag
    ]


class _Wording:
    """Words one effect, with those nested in it."""

    def __init__(self, effect: fx.Effect, voice: Voice, *, aimed: bool = False, as_order: bool) -> None:
        self.effect, self.lang, self.as_order = effect, voice.lang, as_order
        self.aimed = aimed and effect.who == "target"
        self.subject = person(effect.who, self.lang) if effect.who in _SEVERAL else self._one(voice)
        again = person("it" if effect.who in fx.MONSTERS else "they", self.lang)
        self.voice = voice.casting(target=again if effect.who in _SEVERAL else self.subject)

    def _one(self, voice: Voice) -> Person:
        who = self.effect.who
        return person(who, self.lang) if who in ("next", "previous") else voice.who(who)

    def whole(self) -> str:
        effect, told = self.effect, self.bare()
        if getattr(effect, "into", None) in ("table", "floor"):
            told = phrase(self.lang, f"effect.into-{getattr(effect, 'into', '')}", effect=told)
        if getattr(effect, "as_kill", False):
            told = phrase(self.lang, "effect.as-kill", effect=told)
        if effect.per:
            told = phrase(self.lang, "card.per", what=told, number=self.formula(effect.per))
        if effect.if_:
            key = "effect.each-if" if effect.who in _SEVERAL else "effect.if"
            told = phrase(self.lang, key, effect=told, condition=condition_words(effect.if_, self.voice))
        if effect.else_:
            key = "effect.otherwise" if effect.if_ else "effect.else"
            told = phrase(self.lang, key, effect=told, instead=self.inner(effect.else_))
        if effect.targets:
            key = "effect.picking" if effect.targets > 1 else "effect.picking-one"
            told = phrase(self.lang, key, effect=told, n=effect.targets)
        return told

    def inner(self, effects: fx.Effects) -> str:
        told = (_Wording(each, self.voice, as_order=self.as_order).whole() for each in effects)
        return phrase(self.lang, "effect.then").join(told) or phrase(self.lang, "card.no-effect")

    def bare(self) -> str:
        match effect := self.effect:
            case fx.Hurt():
                return self.does("effect.lose", what=self.amount("health", effect.n))
            case fx.Heal():
                return self.does("effect.heal", what=self.amount("health", effect.n))
            case fx.Kill():
                return self.does("effect.kill")
            case fx.Levels(to=None) | fx.Gold() | fx.Moves():
                key = "effect.lose" if traits(effect).favour == "harms" else "effect.gain"
                return self.does(key, what=self.amount(str(effect.__struct_config__.tag), effect.n or 0))
            case fx.Levels(to=to):
                if isinstance(to, int):
                    return self.does("effect.go-to-level", level=to)
                return self.does("effect.match-level", level=self.formula(to or ""))
            case fx.Draw():
                unit = "treasures" if effect.deck == "treasure" else "abilities"
                return self.does("effect.draw", what=self.amount(unit, effect.n))
            case fx.Lose():
                return self.lose(effect)
            case fx.Steal():
                return self.steal(effect)
            case fx.Recover():
                key = "effect.recover-latest" if effect.pick else "effect.recover"
                return self.does(key, what=self.cards(effect, effect.what))
            case fx.Attach():
                return self.attach(effect)
            case fx.Double():
                return self.to("effect.double", "monster")
            case fx.Help():
                return self.does("effect.take-over" if effect.instead else "effect.help")
            case fx.Relink():
                return self.link(effect)
            case fx.Forfeit():
                return self.does("effect.forfeit", total=self.formula(effect.n))
            case fx.Boost():
                by = gains_words(effect, self.signed(effect.n), self.lang)
                told = (
                    self.to("effect.boost", "anyone", by=by) if self.aimed else self.does("effect.get", by=by)
                )
                return self.lending(told, effect.tags)
            case fx.Enhance():
                return self.lending(self.enhance(effect), effect.tags)
            case fx.SetDie():
                return self.set_die(effect)
            case fx.Summon():
                return phrase(self.lang, "effect.summon", whose=self.subject.whose)
            case fx.Banish():
                told = self.to("effect.banish", "monster")
                looter = self.voice.who("self").name
                return phrase(self.lang, "effect.loot", effect=told, who=looter) if effect.loot else told
            case fx.Escape():
                return self.does("effect.escape")
            case fx.Move(to=to):
                room = to and self.room(to)
                if room and not self.aimed:
                    return self.does("effect.go-to", room=room)
                if room:
                    return self.to("effect.move-to", "target", room=room)
                return self.to("effect.move", "target")
            case fx.Slay():
                return self.to("effect.slay", "fighting-monster")
            case fx.RollTable():
                return self.does("effect.roll", rows=self.rows({row: one_line(row) for row in effect.table}))
            case fx.ChooseRow():
                names = {row: row_name(row, self.lang) for row in effect.between}
                return self.does("effect.choose", rows=self.rows(names))
            case fx.Retag():
                add, remove = (tag and self.tags((tag,)) for tag in (effect.add, effect.remove))
                key = "effect.retag" if add and remove else "effect.tag" if add else "effect.untag"
                return self.does(key, add=add, remove=remove)
            case fx.DiscardThis():
                return phrase(self.lang, "effect.discard")
            case fx.Cancel():
                return self.cancel(effect)
            case _:
                assert_never(effect)

    def does(self, key: str, /, **details: object) -> str:
        """What the one acted on does. The message is `loses|lose`."""
        if self.as_order:
            return count(self.lang, key, 2, **details)
        deed = count(self.lang, key, self.subject.number, **details)
        return phrase(self.lang, "effect.does", who=self.subject.name, deed=deed)

    def to(self, key: str, anyone: str, /, **details: object) -> str:
        """What is done to them. A player who is to aim it is told whom it suits."""
        whom = person(anyone, self.lang) if self.aimed else self.subject
        return phrase(self.lang, key, whom=self.named(whom), **details)

    def named(self, whom: Person) -> str:
        return phrase(self.lang, "effect.them") if whom == person("they", self.lang) else whom.name

    def formula(self, n: int | fx.Formula) -> str:
        """Without its sign."""
        if isinstance(n, int):
            return f"{abs(n):,}"
        if (path := n.removeprefix("-")) == "d6":
            return phrase(self.lang, "effect.d6")
        if path in fx.TAKEN:
            return phrase(self.lang, f"effect.{path.replace('.', '-')}")
        try:
            return path_words(read_path(path), self.voice)
        except BadInput:
            return one_line(path)

    def amount(self, unit: str, n: int | fx.Formula) -> str:
        if isinstance(n, int):
            return count(self.lang, f"effect.some-{unit}", abs(n))
        units = phrase(self.lang, f"effect.unit-{unit}")
        if n.removeprefix("-") == "all":
            return phrase(self.lang, "effect.all", units=units)
        return phrase(self.lang, "effect.equal", units=units, value=self.formula(n))

    def signed(self, n: int | fx.Formula) -> str:
        if isinstance(n, int):
            return f"{n:+}"
        return phrase(self.lang, "effect.minus" if n[0] == "-" else "effect.plus", value=self.formula(n))

    def tags(self, tags: tuple[str, ...]) -> str:
        return listing((tag_name(tag, self.voice.pack, self.lang) for tag in tags), self.lang)

    def lending(self, told: str, tags: tuple[str, ...]) -> str:
        return phrase(self.lang, "effect.lending", effect=told, tags=self.tags(tags)) if tags else told

    def enhance(self, effect: fx.Enhance) -> str:
        key = "effect.enrich" if effect.treasures else "effect.enhance"
        if not (effect.n or effect.dice or effect.levels):
            key += "-only"
        by = gains_words(effect, self.signed(effect.n), self.lang)
        told = self.to(key, "monster", by=by, treasures=f"{effect.treasures:+}")
        if effect.min_treasures:
            least = self.amount("treasures", effect.min_treasures)
            return phrase(self.lang, "effect.at-least", effect=told, treasures=least)
        return told

    def room(self, room: str) -> str:
        if room == fx.ANYWHERE and room not in self.voice.pack.room:
            return phrase(self.lang, "effect.any-room")
        return self.voice.who(room).name if room == fx.HERE else self.voice.name(room)

    def set_die(self, effect: fx.SetDie) -> str:
        is_only_die = self.voice.moments and {*self.voice.moments} <= {*DIE_ROLLS}
        die = phrase(
            self.lang, f"effect.die-{'own' if is_only_die else effect.which}", whose=self.subject.whose
        )
        if effect.n is not None:
            return phrase(self.lang, "effect.die-plus", die=die, by=self.signed(effect.n))
        if effect.to in (None, fx.AGAIN):
            return phrase(self.lang, "effect.die-again" if effect.to else "effect.turn-die", die=die)
        return phrase(self.lang, "effect.die-to", die=die, face=self.formula(effect.to or 0))

    def cancel(self, effect: fx.Cancel) -> str:
        keys = {_CANCELS[on] for on in self.voice.moments if on in _CANCELS} or {"effect.cancel"}
        if effect.who in (*fx.MONSTERS, "this"):
            return self.to("effect.let-go", "monster")
        if keys == {"effect.get-away"} and self.voice.cast.get("this") == person("this-monster", self.lang):
            return self.does("effect.get-away-from-it")
        return self.does(
            "effect.turn-back" if effect.back else keys.pop() if len(keys) == 1 else "effect.spared"
        )

    def attach(self, effect: fx.Attach) -> str:
        key = "effect.attach-any" if effect.from_ == "any" else "effect.attach"
        told = phrase(self.lang, key, what=self.cards(effect, effect.what), whose=self.subject.whose)
        told = phrase(self.lang, f"effect.pick-{effect.pick}", effect=told) if effect.pick else told
        lifts = [phrase(self.lang, f"effect.lift-{lift}") for lift in effect.lifts]
        return (
            phrase(
                self.lang, "effect.lifting", effect=told, lifts=phrase(self.lang, "phrase.pause").join(lifts)
            )
            if lifts
            else told
        )

    def link(self, effect: fx.Relink) -> str:
        lang, kinds = self.lang, [word(kind, self.lang) for kind in one_or_more(effect.from_)]
        what = listing(kinds, lang, either=True) if kinds else phrase(lang, "effect.any-link")
        if effect.side in (None, "all"):
            which = phrase(lang, "effect.link-all" if effect.side else "effect.link-one", what=what)
        else:
            which = phrase(lang, "effect.link-side", what=what, side=word(effect.side or "", lang))
        return phrase(
            lang,
            "effect.link",
            which=which,
            whose=self.subject.whose,
            kind=phrase(lang, "effect.a-link", kind=word(effect.to, lang)),
        )

    def rows(self, names: dict[str, str]) -> str:
        rows = fx.rows_of(self.effect).items()
        told = (
            phrase(self.lang, "effect.row", row=names[row], effects=self.inner(each)) for row, each in rows
        )
        return clauses(told, self.lang)

    def cards(self, effect: fx.PickingCards, kind: str) -> str:
        """Such as `2 weapons not tagged big`."""
        limits = _tag_limits(effect, self.voice)
        if effect.min_value:
            limits.append(phrase(self.lang, "effect.min-value", gold=self.amount("gold", effect.min_value)))
        if effect.max_value is not None:
            limits.append(phrase(self.lang, "effect.max-value", gold=self.amount("gold", effect.max_value)))
        cards = self.amount(kind, effect.n)
        if effect.total:
            units = phrase(self.lang, f"effect.unit-{kind}")
            if isinstance(effect.total, int):
                cards = phrase(self.lang, "effect.total", units=units, gold=self.amount("gold", effect.total))
            else:
                cards = phrase(self.lang, "effect.total-of", units=units, value=self.formula(effect.total))
        if effect.up_to and effect.n == 1 and not effect.total:
            cards = phrase(self.lang, "effect.or-none", amount=cards)
        elif effect.up_to and effect.n != "all":
            cards = phrase(self.lang, "effect.up-to", amount=cards)
        elif effect.up_to:
            cards = phrase(self.lang, "effect.any-number", units=phrase(self.lang, f"effect.unit-{kind}"))
        if limits:
            return phrase(self.lang, "effect.limited", cards=cards, limits=listing(limits, self.lang))
        return cards

    def lose(self, effect: fx.Lose) -> str:
        if effect.from_ != "table":
            key = f"effect.lose-from-{effect.from_}"
        elif effect.what in ("card", "item"):
            key = "effect.lose-from-table"
        else:
            key = "effect.be-rid" if traits(effect).favour == "helps" else "effect.lose"
        told = self.does(key, what=self.cards(effect, effect.what))
        return self.picked(told, effect, effect.pick or ("self" if effect.by else "victim"), "victim")

    def steal(self, effect: fx.Steal) -> str:
        thief = self.picker(effect)
        key = "effect.steal-gold" if effect.what == "gold" else f"effect.steal-from-{effect.from_}"
        if effect.what != "gold":
            what = self.cards(effect, effect.what)
        elif effect.n == "all":
            what = self.amount("gold", effect.n)
        else:
            what = phrase(self.lang, "effect.up-to", amount=self.amount("gold", effect.n))
        told = count(self.lang, key, thief.number, who=thief.name, what=what, whose=self.subject.whose)
        return told if effect.what == "gold" else self.picked(told, effect, effect.pick or "self", "self")

    def picker(self, effect: fx.Taking) -> Person:
        if effect.by in (None, "self", "target"):
            return self.voice.who(effect.by or "self")
        # They are counted from the target.
        key = f"effect.by-{effect.by}"
        if self.subject != self.voice.who("self") and if_any(self.lang, key):
            whom = self.voice.who("target")
            return named(phrase(self.lang, key, who=self.named(whom), whose=whom.whose), self.lang)
        return person(effect.by or "", self.lang)

    def picked(self, told: str, effect: fx.Taking, pick: fx.Picker, usual: fx.Picker) -> str:
        picker = self.picker(effect)
        if pick == "self" and effect.from_ == "hand" and picker != self.subject:
            pick = "random"
        if effect.n == "all":
            return told
        if pick != usual:
            told = phrase(self.lang, f"effect.pick-{pick}", effect=told, who=picker.name)
        if usual == "victim" and effect.by in _SEVERAL:
            key = "effect.one-each" if pick == "self" else "effect.once-for"
            return phrase(self.lang, key, effect=told, who=picker.name)
        return told
