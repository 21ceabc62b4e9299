"""What a card, monster or room does, worded from its data."""

from collections.abc import Iterator

from mqcore.model import effects as fx
from mqcore.model.cards import (
    MODIFIERS,
    Ability,
    Card,
    Conditional,
    Deal,
    Definition,
    Item,
    Modifying,
    MonsterCard,
    RoomCard,
)
from mqcore.model.pack import Pack
from mqcore.model.words import COLOURS, TOP_LEVEL
from mqcore.text.catalogue import Lang
from mqcore.text.names import name_in, title
from mqcore.text.phrases import capital, clauses, count, phrase, prose, series, word


def describe(thing: Definition, pack: Pack, lang: Lang = "en") -> str:
    """Its mechanics in a few short sentences, without its name or its flavour text."""
    return prose(facts(thing, pack, lang), lang)


def facts(thing: Definition, pack: Pack, lang: Lang = "en") -> tuple[str, ...]:
    """The sentences of `describe`. The first says what kind of thing it is."""
    match thing:
        case Item():
            found = _item(thing, pack, lang)
        case Ability():
            found = _ability(thing, pack, lang)
        case MonsterCard():
            found = _monster(thing, lang)
        case RoomCard():
            found = _room(thing, pack, lang)
    return tuple(phrase(lang, "card.fact", fact=capital(fact)) for fact in found if fact)


def kind_of(thing: Definition) -> str:
    """`item`, `race`, `class`, `curse`, `special`, `monster` or `room`: a word for `phrases.word`."""
    if isinstance(thing, Ability):
        return thing.kind
    return "item" if isinstance(thing, Item) else "monster" if isinstance(thing, MonsterCard) else "room"


def describe_effects(effects: tuple[fx.Effect, ...], lang: Lang = "en") -> str:
    return clauses((_aimed(effect, lang) for effect in effects), lang) or phrase(lang, "card.no-effect")


def describe_deal(deal: Deal, lang: Lang = "en") -> str:
    price = count(lang, "phrase.gold", deal.price)
    effects = describe_effects(deal.effects, lang)
    return phrase(lang, "card.deal", name=title(deal, lang), id=deal.id, price=price, effects=effects)


def _item(item: Item, pack: Pack, lang: Lang) -> Iterator[str]:
    kind = phrase(
        lang, f"card.slot-{item.slot}" if item.slot else "card.once" if item.once else "card.reusable"
    )
    worth = phrase(lang, "card.worth", gold=count(lang, "phrase.gold", item.value)) if item.value else ""
    only = phrase(lang, "card.only", who=name_in(pack, item.only, lang)) if item.only else ""
    yield series(filter(None, (kind, phrase(lang, "card.big") if item.big else "", only, worth)), lang)
    yield from _modifiers(item, pack, lang)
    yield from _when_played(item, lang)


def _ability(ability: Ability, pack: Pack, lang: Lang) -> Iterator[str]:
    lasting = ability.kind in ("curse", "special") and ability.modifies
    yield phrase(lang, f"card.lasting-{ability.kind}") if lasting else word(ability.kind, lang)
    yield from _modifiers(ability, pack, lang)
    yield from _when_played(ability, lang)
    if ability.power:
        uses = count(lang, "card.uses", ability.power_uses)
        yield phrase(lang, "card.power", uses=uses, effects=describe_effects(ability.power, lang))


def _when_played(card: Card, lang: Lang) -> Iterator[str]:
    if card.effects:
        yield phrase(lang, f"card.play-{card.when}", effects=describe_effects(card.effects, lang))
    elif card.when != "any":
        yield phrase(lang, f"card.only-{card.when}")


def _monster(monster: MonsterCard, lang: Lang) -> Iterator[str]:
    traits = [phrase(lang, "card.monster", level=monster.level)]
    if monster.speed != "normal":
        traits.append(word(monster.speed, lang))
    if monster.dice != 1:
        traits.append(count(lang, "card.dice", monster.dice))
    yield series(traits, lang)
    levels = count(lang, "phrase.levels", monster.levels)
    yield phrase(
        lang, "card.reward", levels=levels, treasures=count(lang, "phrase.treasures", monster.treasures)
    )
    yield phrase(lang, "card.bad", effects=describe_effects(monster.bad, lang))


def _room(room: RoomCard, pack: Pack, lang: Lang) -> Iterator[str]:
    yield word("room", lang)
    if modifiers := clauses(filter(None, _modifiers(room, pack, lang)), lang):
        yield phrase(lang, "card.munchkins-here", modifiers=modifiers)
    if room.monster_dice:
        yield phrase(lang, "card.monsters-here", n=f"{room.monster_dice:+}")
    if room.enter:
        yield phrase(lang, "card.enter", effects=describe_effects(room.enter, lang))
    if room.buys_items:
        yield phrase(lang, "card.buys-items")
    yield from (describe_deal(deal, lang) for deal in room.deals)
    arrows = [
        phrase(lang, "card.arrow", colour=word(colour, lang), direction=word(direction, lang))
        for colour in COLOURS
        if (direction := getattr(room.arrows, colour, None))
    ]
    yield (
        phrase(lang, "card.arrows", arrows=series(arrows, lang)) if arrows else phrase(lang, "card.no-arrows")
    )


def _modifiers(thing: Modifying, pack: Pack, lang: Lang) -> Iterator[str]:
    yield _numbers(thing, lang)
    for conditional in thing.conditional:
        numbers, who = _numbers(conditional, lang), series(_conditions(conditional, pack, lang), lang)
        yield phrase(lang, "card.conditional", who=who, modifiers=numbers) if who and numbers else numbers


def _numbers(modifiers: Modifying | Conditional, lang: Lang) -> str:
    amounts = ((name, getattr(modifiers, name)) for name in MODIFIERS)
    return series((phrase(lang, f"card.modifier-{name}", n=f"{n:+}") for name, n in amounts if n), lang)


def _conditions(conditional: Conditional, pack: Pack, lang: Lang) -> Iterator[str]:
    yield from (name_in(pack, card, lang) for card in (conditional.race, conditional.class_) if card)
    low, high = conditional.min_level, conditional.max_level
    if low > 1 or high < TOP_LEVEL:
        key = "card.up-to-level" if low == 1 else "card.from-level" if high == TOP_LEVEL else "card.levels"
        yield phrase(lang, key, low=low, high=high)


def _aimed(effect: fx.Effect, lang: Lang) -> str:
    return phrase(lang, f"card.who-{effect.who}", effect=_effect(effect, lang))


def _effect(effect: fx.Effect, lang: Lang) -> str:
    match effect:
        case fx.Levels(n=int(n)) | fx.Gold(n=int(n)):
            amount = count(lang, "phrase.gold" if isinstance(effect, fx.Gold) else "phrase.levels", abs(n))
            return phrase(lang, "effect.gain" if n >= 0 else "effect.lose", amount=amount)
        case fx.Draw(n=int(n)):
            cards = count(lang, "phrase.treasures" if effect.deck == "treasure" else "phrase.abilities", n)
            return phrase(lang, "effect.draw", cards=cards)
        case fx.Lose():
            return phrase(lang, f"effect.lose-{effect.what}")
        case fx.Boost():
            return phrase(lang, "effect.boost", n=f"{effect.n:+}")
        case fx.Enhance():
            key = "effect.enrich" if effect.treasures else "effect.enhance"
            return phrase(lang, key, n=f"{effect.n:+}", treasures=f"{effect.treasures:+}")
    return phrase(lang, f"effect.{effect.__struct_config__.tag}", n=getattr(effect, "n", None))
