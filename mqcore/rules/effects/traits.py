"""The one table of what each effect is like. Aiming, costs, bots and prompts all go by it."""

from collections.abc import Iterable
from typing import Final, Literal, NamedTuple, assert_never

from mqcore.model import effects as fx
from mqcore.model.effects import Effect, Formula

Favour = Literal["helps", "harms", "neither"]


class Traits(NamedTuple):
    suits: Literal["munchkins", "monsters", "anyone"]
    favour: Favour
    """To whomever it acts on."""
    needs_fight: bool = False
    """Its target must be in the fight."""
    tilts_fight: bool = False
    """Aimed at someone in a fight, it can change how that ends."""
    removes: bool = False
    """It takes its target out of their room, and so cannot touch the Boss."""
    turns_die: bool = False
    signed: bool = False
    """Its `n` may be negative."""
    takes_all: bool = False
    """Its `n` may be `all`."""
    is_cost: bool = False
    """A use's `cost` may hold it."""
    spares_boss: bool = False
    """It cannot touch the Boss, though it removes nobody."""


_PLAIN: Final = Traits("munchkins", "neither")


def traits(effect: Effect) -> Traits:
    match effect:
        case fx.Hurt():
            return Traits("munchkins", "harms", tilts_fight=True, is_cost=True)
        case fx.Draw() | fx.Cancel():
            return Traits("munchkins", "helps")
        case fx.Attach():
            return Traits("munchkins", "helps" if effect.lifts else "neither", tilts_fight=True)
        case fx.Double():
            return Traits("monsters", "helps", tilts_fight=True, spares_boss=True)
        case fx.Help():
            return Traits("munchkins", "neither", tilts_fight=True)
        case fx.Relink():
            return Traits("anyone", "neither")
        case fx.Heal() | fx.Recover():
            return Traits("munchkins", "helps", takes_all=True)
        case fx.Kill() | fx.Forfeit():
            return Traits("munchkins", "harms", tilts_fight=True)
        case fx.Levels():
            return Traits("munchkins", _by_sign(effect.n), tilts_fight=True, signed=True, is_cost=True)
        case fx.Gold():
            return Traits("munchkins", _by_sign(effect.n), signed=True, takes_all=True, is_cost=True)
        case fx.Moves():
            return Traits("munchkins", _by_sign(effect.n), signed=True, is_cost=True)
        case fx.Lose() | fx.Steal():
            favour: Favour = "helps" if effect.what == "curse" and effect.from_ == "table" else "harms"
            tilts = effect.from_ != "hand" and effect.what != "gold"
            return Traits(
                "munchkins", favour, tilts_fight=tilts, takes_all=True, is_cost=type(effect) is fx.Lose
            )
        case fx.Boost():
            n = effect.n or effect.times - 1 or effect.dice or effect.flee
            return Traits("anyone", _by_sign(n), needs_fight=True, tilts_fight=True, signed=True)
        case fx.Enhance():
            return Traits("monsters", _by_sign(effect.n or effect.dice), tilts_fight=True, signed=True)
        case fx.SetDie():
            return Traits(
                "anyone", _by_sign(effect.n), needs_fight=True, tilts_fight=True, turns_die=True, signed=True
            )
        case fx.Summon():
            return Traits("anyone", "harms", tilts_fight=True)
        case fx.Banish() | fx.Slay():
            return Traits("monsters", "harms", tilts_fight=True, removes=True)
        case fx.Escape():
            return Traits("munchkins", "helps", needs_fight=True, tilts_fight=True, removes=True)
        case fx.Move():
            return Traits("anyone", "neither", tilts_fight=True, removes=True)
        case fx.RollTable() | fx.ChooseRow():
            inner = [traits(each) for effects in fx.rows_of(effect).values() for each in effects]
            favours = {each.favour for each in inner} - {"neither"}
            return Traits(
                "anyone" if type(effect) is fx.RollTable else "munchkins",
                favours.pop() if len(favours) == 1 else "neither",
                tilts_fight=any(each.tilts_fight for each in inner),
            )
        case fx.Retag():
            return _PLAIN
        case fx.DiscardThis():
            return Traits("munchkins", "neither", is_cost=True)
        case _:
            assert_never(effect)


def favour_of(effects: Iterable[Effect]) -> int:
    """1 if they can only help the one whom they befall, -1 if only harm, and otherwise 0."""
    favours = {traits(each).favour if each.who in ("target", "self") else "neither" for each in effects}
    return 1 if favours == {"helps"} else -1 if favours == {"harms"} else 0


def _by_sign(n: int | Formula | None) -> Favour:
    if not n:
        return "neither"
    return "harms" if (n < 0 if isinstance(n, int) else n.startswith("-")) else "helps"
