"""What `mq play` and `mq serve` share: bots at some seats, and a game that is started if there is none."""

from collections.abc import Callable
from typing import Any, Final

import click
from click.core import ParameterSource

from mqcli import flags
from mqcore import BadInput, Game, State, Table
from mqcore.bots.lineup import DEFAULT_BOT, seat_bots
from mqcore.game.game import DEFAULT_PLAYERS
from mqcore.languages import Lang
from mqcore.model.events import Seated
from mqcore.model.options import DEFAULT_RULESET
from mqcore.model.pack import Pack
from mqcore.model.rule import Rule
from mqcore.model.words import NONE, SEATS
from mqcore.notation.options import apply_settings, option_of, ruleset_options
from mqcore.notation.quoting import one_line
from mqcore.notation.seats import parse_seat_list, parse_seats, with_tags
from mqcore.notation.words import meaning
from mqcore.storage.packs.load import load_pack
from mqcore.text.phrases import phrase
from mqcore.text.rulebook import rules_of

_FLAGS: Final = (
    click.option("--bots", metavar="blue,green", help="The seats that bots play, or `none`."),
    click.option(
        "--bot", default=DEFAULT_BOT, metavar="NAME", help="Which bot plays them, as for `mq auto`."
    ),
    click.option(
        "--players",
        type=flags.Number(),
        metavar="N",
        help=f"For a new game: 2 to 4. By default, {DEFAULT_PLAYERS}.",
    ),
    click.option(
        "--seats", metavar="red=Ann,blue", help="For a new game: the seats in turn order, and names."
    ),
    flags.seed_for("For a new game: any text. By default, long and random."),
    click.option(
        "--rules",
        default=DEFAULT_RULESET,
        metavar="NAME",
        help=f"For a new game: one of {flags.RULESET_NAMES}.",
    ),
    flags.settings,
    flags.tags,
    flags.real,
)


def seating_flags(command: flags.Command) -> flags.Command:
    for flag in reversed(_FLAGS):
        command = flag(command)
    return command


def game_for(bots: str, bot: str, new: dict[str, Any]) -> Game:
    """A game with a seat for each bot. It is not saved."""
    if new["players"] is None and new["seats"] is None:
        new["players"] = max([DEFAULT_PLAYERS, *(SEATS.index(seat) + 1 for seat in parse_seat_list(bots))])
    game = Game.new(**new)
    # A mistake in these must leave no log behind, or the corrected command would resume the wrong game.
    Table(game, seat_bots(bot, game.state.seats, bots))
    return game


def bot_seats(bots: str | None) -> str:
    """`--bots none` says outright that people play every seat."""
    return "" if bots is None or meaning(bots, (NONE,)) else bots


def check_setup(game: Game, log: str, context: click.Context) -> None:
    """A new game's flags may be given again to resume it, but not to have it be another game."""
    now, start, asked = game.state, game.history.state(0), context.params
    if asked["real"] and not now.real:
        raise BadInput("playing.not-real").at(log)
    agreeing: dict[str, Callable[[Any], bool]] = {
        "players": lambda players: players == len(now.seats),
        "seats": lambda seats: _has_seats(now, parse_seats(seats)),
        "seed": lambda seed: seed in (start.seed, now.seed),
        "rules": lambda rules: ruleset_options(rules)[0] == now.ruleset,
        "settings": lambda settings: apply_settings(now.options, settings) == now.options,
        "tags": lambda tags: _has_tags(start, list(tags)) or _has_tags(now, list(tags)),
        "pack": lambda pack: _has_pack(start, now, load_pack(pack)),
    }
    for option in context.command.params:
        name = option.name or ""
        is_given = context.get_parameter_source(name) is ParameterSource.COMMANDLINE
        if name in agreeing and is_given and not agreeing[name](asked[name]):
            reason = "play.other-pack" if name == "pack" else "play.other-setup"
            raise BadInput(reason, flag=option.opts[0]).at(log)


def chooses_answers(context: click.Context) -> bool:
    """Whether the command line itself sets `cards.answer`."""
    return Rule.CARDS_ANSWER in map(option_of, context.params["settings"])


def opening(log: str, is_new: bool, state: State, lang: Lang) -> list[str]:
    """Sentences that say whether the game was started or resumed, and by which rules it is played."""
    return [
        phrase(lang, "play.started" if is_new else "play.resumed", log=one_line(log)),
        phrase(lang, "play.rules", rules=rules_of(state, lang)),
    ]


def _has_seats(state: State, seated: tuple[Seated, ...]) -> bool:
    names = zip(seated, state.names, strict=False)
    is_named_alike = all(player.name in (None, name) for player, name in names)
    return is_named_alike and tuple(player.seat for player in seated) == state.seats


def _has_tags(state: State, tags: list[str]) -> bool:
    tagged = with_tags(tuple(map(Seated, state.seats)), tags)
    return all({*player.tags} <= {*state.player(player.seat).tags} for player in tagged)


def _has_pack(start: State, now: State, pack: Pack) -> bool:
    """Whether it is the pack that the game began with, or that pack with what the game has since learnt."""
    known = (start.pack.definition, now.pack.definition)
    return (
        (pack.links, pack.search, pack.settings)
        in [(each.links, each.search, each.settings) for each in (start.pack, now.pack)]
        and pack.definition.keys() >= start.pack.definition.keys()
        and all(card in (cards.get(name) for cards in known) for name, card in pack.definition.items())
    )
