"""What a card, monster, room or house rule does, worded from its data."""

from collections.abc import Iterable, Iterator
from typing import Final, assert_never, get_args

from msgspec.structs import replace

from mqcore.languages import Lang, rule_entry
from mqcore.model.cards import (
    MODIFIERS,
    OCCASIONS,
    Ability,
    Ban,
    Card,
    CardUse,
    Deal,
    Definition,
    HouseRule,
    Item,
    Modifying,
    MonsterCard,
    MonsterConditional,
    Proviso,
    RoomCard,
    Timing,
    Trigger,
    Whose,
    only_answers,
    timings,
)
from mqcore.model.effects import Effects
from mqcore.model.options import CardOptions, OptionValue, rule_id
from mqcore.model.pack import Pack
from mqcore.model.rule import Rule
from mqcore.model.unasked import is_forgotten
from mqcore.model.words import COLOURS, TOP_LEVEL, one_or_more
from mqcore.notation.quoting import one_line
from mqcore.rules.cards import is_identity, is_lasting
from mqcore.rules.conditions import format_value
from mqcore.rules.effects.targets import aim_of
from mqcore.rules.modifiers import as_condition
from mqcore.rules.sums import read_path
from mqcore.storage.packs.texts import is_untold
from mqcore.text.conditions import Person, Voice, card_voice, condition_words, foe_words, path_words, person
from mqcore.text.effects import effects_words, kinds_words
from mqcore.text.names import name_in, tag_name, title
from mqcore.text.phrases import capital, clauses, count, if_any, listing, phrase, prose, series, word

_NO_CARDS: Final = Pack()


def describe(thing: Definition, pack: Pack, lang: Lang = "en") -> str:
    """Its mechanics in a few short sentences, without its name or its flavour text."""
    return prose(facts(thing, pack, lang), lang)


def facts(thing: Definition, pack: Pack, lang: Lang = "en") -> tuple[str, ...]:
    """The sentences of `describe`. The first says what kind of thing it is, and a room's last its arrows."""
    voice = voice_of(thing, pack, lang)
    match thing:
        case _ if is_forgotten(thing):
            found: Iterator[str] = iter((word(kind_of(thing), lang), phrase(lang, "real.unasked-all")))
        case Item():
            found = _item(thing, voice)
        case Ability():
            found = _ability(thing, voice)
        case MonsterCard():
            found = _monster(thing, voice)
        case RoomCard():
            found = _room(thing, voice)
        case HouseRule():
            found = iter((word("house", lang), *_modifiers(thing, voice), *_rules(thing, voice)))
        case _:
            assert_never(thing)
    return tuple(phrase(lang, "card.fact", fact=capital(fact)) for fact in found if fact)


def kind_of(thing: Definition) -> str:
    """`item`, `race`, `class`, `curse`, `special`, `monster`, `room` or `house`: for `phrases.word`."""
    if isinstance(thing, Ability):
        return thing.kind
    return {Item: "item", MonsterCard: "monster", RoomCard: "room", HouseRule: "house"}[type(thing)]


def voice_of(thing: Definition, pack: Pack, lang: Lang) -> Voice:
    voice, kind = card_voice(pack, lang), kind_of(thing)
    return voice.casting(this=person(f"this-{kind}", lang)) if kind in ("monster", "room") else voice


def describe_effects(effects: Effects, lang: Lang = "en", pack: Pack = _NO_CARDS) -> str:
    """Effects that a player aims. Without the pack, the cards that they name go by their IDs."""
    return effects_words(effects, card_voice(pack, lang), aimed=True)


def describe_use(use: CardUse, pack: Pack, lang: Lang = "en") -> str:
    """What it does, and at what cost."""
    owner = pack.definition[pack.use[use.id][0]] if use.id in pack.use else None
    return _use_effects(use, voice_of(owner, pack, lang) if owner else card_voice(pack, lang))


def describe_option(name: str, value: OptionValue, lang: Lang, scope: str = "") -> str | None:
    """What the value means, if it is of an option that a card may change. `name` is its attribute.

    The `scope` is `own-` on a monster, and `foe-` where a condition picks the monster out.
    """
    typed = format_value(value)
    keys = (start + key for start in (scope, "") for key in (f"{name}-{typed}", name))
    key = next((key for key in keys if if_any(lang, f"option.{key}")), None)
    return key and phrase(lang, f"option.{key}", value=if_any(lang, f"card.slot-{typed}") or typed)


def describe_setting(setting: str, lang: Lang) -> str:
    """One of a pack's `[options]`, given as `OPTION=VALUE`."""
    from mqcore.text.rulebook import rule_text

    rule, _, value = setting.partition("=")
    meaning = describe_option(rule.replace(".", "_").replace("-", "_"), value, lang)
    if meaning is None and rule in set(Rule):
        meaning = rule_text(rule, lang).title
    return one_line(phrase(lang, "card.setting", rule=rule, value=value, meaning=meaning or "?"))


def describe_numbers(modifiers: Modifying | Proviso, lang: Lang) -> str:
    """Such as `strength +3, flee -1`."""
    told = []
    for name in (*MODIFIERS, "levels", "treasures"):
        if n := getattr(modifiers, name, 0):
            is_foes = name == "flee" and isinstance(modifiers, MonsterConditional)
            told.append(phrase(lang, "card.foe-flees" if is_foes else f"card.modifier-{name}", n=f"{n:+}"))
    return series(told, lang)


def describe_options(options: CardOptions, lang: Lang, *, of_monster: bool = False) -> str:
    if options.change:
        sign = "+" if options.change == "more" else "-"
        steps = ((rule_id(name), n) for name, n in options.changes().items())
        return clauses(
            (
                phrase(lang, "card.step", title=rule_entry(lang, rule)["title"], rule=rule, n=f"{sign}{n}")
                for rule, n in steps
            ),
            lang,
        )
    scope = "own-" if of_monster else "foe-" if "foe." in (options.if_ or "") else ""
    return clauses(
        filter(None, (describe_option(*each, lang, scope) for each in options.changes().items())), lang
    )


def _item(item: Item, voice: Voice) -> Iterator[str]:
    lang = voice.lang
    kind = phrase(
        lang,
        f"card.slot-{item.slot}"
        if item.slot
        else "card.attaching"
        if is_lasting(item)
        else "card.once"
        if item.once
        else "card.reusable",
    )
    worth = phrase(lang, "card.worth", gold=count(lang, "phrase.gold", item.value)) if item.value else ""
    worth = phrase(lang, "real.unasked-value") if item.unasked else worth
    only = phrase(lang, "card.only", who=name_in(voice.pack, item.only, lang)) if item.only else ""
    yield series(filter(None, (kind, phrase(lang, "card.big") if item.big else "", only, worth)), lang)
    yield from _held(item, voice)
    yield from _rules(item, voice)


def _ability(ability: Ability, voice: Voice) -> Iterator[str]:
    lang = voice.lang
    lasting = is_lasting(ability)
    yield phrase(lang, f"card.lasting-{ability.kind}") if lasting else word(ability.kind, lang)
    yield from _held(ability, voice)
    if ability.power:
        # With no number of its own, it is the option power.times that says how often.
        uses = count(lang, "card.uses", ability.power_uses) if ability.power_uses != 1 else None
        yield _provided(
            [phrase(lang, "card.power"), uses], effects_words(ability.power, voice, aimed=True), lang
        )
    yield from _rules(ability, voice)


def _held(card: Card, voice: Voice) -> Iterator[str]:
    lang = voice.lang
    if card.only_if:
        yield phrase(lang, "card.only-if", condition=condition_words(card.only_if, voice))
    if card.if_:
        target = (
            _at(voice, (), card.whose) if only_answers(card) else voice.casting(target=person("target", lang))
        )
        yield phrase(lang, "card.play-if", condition=condition_words(card.if_, target))
    yield from _modifiers(card, voice)
    is_usual = card.whose == "self" and if_any(lang, f"card.play-{card.when}")
    if card.effects and is_identity(card) and card.when == "any":
        yield phrase(lang, "card.play-identity", effects=effects_words(card.effects, voice))
    elif card.effects and is_usual:
        yield phrase(lang, f"card.play-{card.when}", effects=_played(card, voice))
    elif card.effects:
        yield phrase(lang, "card.play", when=_when(card, lang), effects=_played(card, voice))
    elif card.when != "any":
        yield (
            phrase(lang, f"card.only-{card.when}")
            if is_usual
            else phrase(lang, "card.only-when", when=_when(card, lang))
        )


def _whose(whose: Whose, lang: Lang) -> Person:
    return person("you" if whose == "self" else f"whose-{whose}", lang)


def _when(played: Card | CardUse, lang: Lang) -> str:
    who = _whose(played.whose, lang)
    told = (
        if_any(lang, f"card.when-{when}")
        or (
            _occasion(when, played.whose, lang)
            if when in OCCASIONS
            else phrase(lang, f"card.answer-{when}", who=who.name, whose=who.whose)
        )
        for when in one_or_more(played.when)
    )
    return listing(told, lang, either=True)


def _occasion(on: str, whose: Whose, lang: Lang, what: str = "card") -> str:
    lost = count(lang, f"effect.some-{what}", 1)
    if whose == "self":
        return phrase(lang, f"card.on-{on}", what=lost)
    key = "card.anothers-discard" if on == "discard" else f"event.on-{on}"
    return phrase(
        lang, "card.on-anothers", moment=phrase(lang, key, seat=_whose(whose, lang).name, what=lost)
    )


def _ban(ban: Ban, kind: str, voice: Voice) -> str:
    lang = voice.lang
    cards = kinds_words(ban, voice)
    told = phrase(
        lang, f"card.ban-{ban.on}{'-monster' if (ban.on, kind) == ('target', 'monster') else ''}", cards=cards
    )
    place = if_any(lang, f"card.options-{kind}") if (ban.on, kind) != ("target", "monster") else None
    return _provided([place, _if(ban.if_, voice)], told, lang)


def _at(voice: Voice, moments: tuple[str, ...], whose: Whose) -> Voice:
    voice = voice._replace(moments=moments)
    return voice if whose == "self" else voice.casting(target=person("that", voice.lang))


def _played(played: Card | CardUse, voice: Voice) -> str:
    """What only answers is not aimed: its target is the one to whom the moment happens."""
    whens = one_or_more(played.when)
    aimed = any(when in get_args(Timing) for when in whens) or not aim_of(played.effects).munchkins
    return effects_words(
        played.effects, _at(voice, whens, played.whose), aimed=aimed, orders=type(played) is not CardUse
    )


def _monster(monster: MonsterCard, voice: Voice) -> Iterator[str]:
    if _is_only_a_trap(monster):
        yield from _rules(monster, voice)
        return
    lang = voice.lang
    traits = [phrase(lang, "card.monster", level=monster.level)]
    if monster.speed != "normal":
        traits.append(if_any(lang, f"card.speed-{monster.speed}") or word(monster.speed, lang))
    if monster.dice != 1:
        traits.append(count(lang, "card.dice", monster.dice))
    yield series(traits, lang)
    rewards = {
        key: count(lang, f"phrase.{key}", getattr(monster, key))
        for key in ("levels", "treasures")
        if key not in monster.unasked
    }
    if len(rewards) == 2:
        yield phrase(lang, "card.reward", **rewards)
    else:
        yield from (phrase(lang, "card.worth", gold=reward) for reward in rewards.values())
    if monster.flee:
        yield phrase(lang, "card.foe-flees", n=f"{monster.flee:+}")
    foe = person("foe", lang)
    yield from (_conditional(each, voice.casting(self=foe, target=foe)) for each in monster.conditional)
    yield from _rules(monster, voice)
    if is_untold(monster.text) and not monster.bad:
        yield phrase(lang, "card.bad", effects=phrase(lang, "real.on-the-card"))
    elif "bad" not in monster.unasked:
        yield phrase(lang, "card.bad", effects=effects_words(monster.bad, voice))
    if monster.unasked:
        what = listing((phrase(lang, f"real.its-{key}") for key in monster.unasked), lang)
        yield phrase(lang, "real.unasked", what=what)


def _is_only_a_trap(monster: MonsterCard) -> bool:
    """It always acts as it is drawn, and has only those of a monster's numbers that the loader fills in."""
    always = any(each.on == "drawn" and not (each.if_ or each.times) for each in monster.triggers)
    bare = replace(monster, name=None, flavour=None, tags=(), triggers=(), copies=1)
    return always and bare == MonsterCard(id=monster.id, level=1)


def _room(room: RoomCard, voice: Voice) -> Iterator[str]:
    lang = voice.lang
    yield word("room", lang)
    if modifiers := clauses(filter(None, _modifiers(room, voice)), lang):
        yield phrase(lang, "card.munchkins-here", modifiers=modifiers)
    if room.safe:
        yield phrase(lang, "card.safe")
    if room.monster_dice:
        yield phrase(lang, "card.monsters-here", n=f"{room.monster_dice:+}")
    if room.enter:
        yield phrase(lang, "card.enter", effects=effects_words(room.enter, voice))
    if room.buys_items:
        yield phrase(lang, "card.buys-items")
    yield from (_deal(deal, voice) for deal in room.deals)
    yield from _rules(room, voice)
    arrows = [
        phrase(lang, "card.arrow", colour=word(colour, lang), direction=word(direction, lang))
        for colour in COLOURS
        if (direction := getattr(room.arrows, colour, None))
    ]
    told = [phrase(lang, "card.arrows", arrows=series(arrows, lang))] if arrows else []
    if room.unasked:
        colours = listing((word(key.removeprefix("arrows."), lang) for key in room.unasked), lang)
        which = "arrows" if len(room.unasked) == len(COLOURS) else "some-arrows"
        told.append(phrase(lang, "real.unasked", what=phrase(lang, f"real.its-{which}", colours=colours)))
    yield clauses(told, lang) or phrase(lang, "card.no-arrows")


def _deal(deal: Deal, voice: Voice) -> str:
    lang = voice.lang
    price, effects = count(lang, "phrase.gold", deal.price), effects_words(deal.effects, voice)
    return phrase(
        lang, "card.deal", name=title(deal, lang), id=_typed(deal, lang), price=price, effects=effects
    )


def _typed(thing: Deal | CardUse, lang: Lang) -> str:
    """What to type for it: a translated name is easier than an English ID."""
    name = title(thing, lang)
    return thing.id if name == title(thing, "en") else name


def _modifiers(thing: Modifying, voice: Voice) -> Iterator[str]:
    yield describe_numbers(thing, voice.lang)
    yield from (_conditional(entry, voice) for entry in thing.conditional)


def _conditional(entry: Proviso, voice: Voice) -> str:
    lang, of_monster = voice.lang, isinstance(entry, MonsterConditional)
    numbers, condition = describe_numbers(entry, lang), as_condition(entry)
    if numbers and entry.per:
        numbers = phrase(lang, "card.per", what=numbers, number=path_words(read_path(entry.per), voice))
    if not (numbers and condition):
        return numbers
    if entry.if_ or of_monster:
        proviso = foe_words(condition, voice, of_monster=of_monster) or _if(condition, voice)
        return _provided([proviso], numbers, lang)
    return phrase(lang, "card.conditional", who=series(_standing(entry, voice), lang), modifiers=numbers)


def _standing(entry: Proviso, voice: Voice) -> Iterator[str]:
    yield from (name_in(voice.pack, card, voice.lang) for card in (entry.race, entry.class_) if card)
    low, high = entry.min_level, entry.max_level
    if low > 1 or high < TOP_LEVEL:
        key = "card.up-to-level" if low == 1 else "card.from-level" if high == TOP_LEVEL else "card.levels"
        yield phrase(voice.lang, key, low=low, high=high)


def _rules(thing: Definition, voice: Voice) -> Iterator[str]:
    """The parts that any definition may have."""
    lang, kind = voice.lang, kind_of(thing)
    if thing.tags:
        yield phrase(
            lang, "card.tags", tags=listing([tag_name(t, voice.pack, lang) for t in thing.tags], lang)
        )
    for entry in thing.options:
        if told := describe_options(entry, lang, of_monster=kind == "monster"):
            is_for_fight = kind != "monster" or not entry.changes().keys() <= {
                "monster_ignores",
                "flee_result",
            }
            yield _provided(
                [if_any(lang, f"card.options-{kind}") if is_for_fight else None, _if(entry.if_, voice)],
                told,
                lang,
            )
    yield from (_ban(ban, kind, voice) for ban in thing.bans)
    yield from (_trigger(trigger, kind, voice) for trigger in thing.triggers)
    yield from (_use(use, voice) for use in thing.uses)


def _trigger(trigger: Trigger, kind: str, voice: Voice) -> str:
    lang = voice.lang
    moment = f"{trigger.on}-{kind}" if if_any(lang, f"card.on-{trigger.on}-{kind}") else trigger.on
    when = _occasion(moment if trigger.whose == "self" else trigger.on, trigger.whose, lang, trigger.what)
    voice = _at(voice, (trigger.on,), trigger.whose)
    provisos = [
        when,
        _if(trigger.if_, voice),
        phrase(lang, "card.first-only") if trigger.first_only else None,
        count(lang, "card.uses", trigger.times) if trigger.times else None,
        phrase(lang, "card.shown") if trigger.on == "drawn" else None,
    ]
    return _provided(provisos, effects_words(trigger.effects, voice), lang)


def _use(use: CardUse, voice: Voice) -> str:
    lang = voice.lang
    whens = {*timings(use)}
    is_outside = whens <= {"no-fight", "search-roll"}
    is_inside = whens <= {"fight", "before-roll", "after-roll", "caught", "flee-roll"}
    span = "card.uses" if is_outside else "card.times-fight" if is_inside else "card.times-either"
    provisos = [
        phrase(lang, "card.use", name=title(use, lang), id=_typed(use, lang)),
        if_any(lang, f"card.use-{use.when}") or _when(use, lang) if use.when != "any" else None,
        count(lang, span, use.times) + (phrase(lang, "card.per-target") if use.per_target else ""),
        _if(
            use.if_,
            _at(voice, (), use.whose) if only_answers(use) else voice.casting(target=person("target", lang)),
        ),
    ]
    return _provided(provisos, _use_effects(use, voice), lang)


def _use_effects(use: CardUse, voice: Voice) -> str:
    effects = _played(use, voice)
    if not use.cost:
        return effects
    cost = listing([effects_words((each,), voice, orders=False) for each in use.cost], voice.lang)
    return phrase(voice.lang, "card.cost", effects=effects, cost=cost)


def _if(condition: str | None, voice: Voice) -> str | None:
    return condition and phrase(voice.lang, "card.if", condition=condition_words(condition, voice))


def _provided(provisos: Iterable[str | None], what: str, lang: Lang) -> str:
    proviso = phrase(lang, "phrase.pause").join(filter(None, provisos))
    return phrase(lang, "card.provided", proviso=proviso, what=what) if proviso else what
