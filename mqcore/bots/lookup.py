"""Finds a bot by its name, or as `module:function`."""

import os
import sys
from importlib import import_module
from typing import Final, cast

from mqcore.bots.bot import Bot
from mqcore.model.errors import BadInput
from mqcore.notation.words import normalise
from mqcore.storage.files.overwrite_guard import identity, touched

DEFAULT_BOT: Final = "sensible"
BUILT_IN: Final = {
    "sensible": "mqcore.bots.sensible:sensible",
    "expert": "mqcore.bots.expert:expert",
    "random": "mqcore.bots.random:random",
}


def find_bot(name: str | Bot = DEFAULT_BOT) -> Bot:
    """A built-in bot, or a function of a module that is installed or lies in the working folder."""
    if callable(name):
        return name
    name = str(name)
    module_name, _, function = BUILT_IN.get(normalise(name), name).partition(":")
    if not module_name or not function:
        raise BadInput("bot.unknown", name=name, known=tuple(BUILT_IN)).suggest(normalise(name), BUILT_IN)
    module = _import(module_name)
    if file := identity(getattr(module, "__file__", None) or ""):
        touched().inputs.add(file)
    bot = getattr(module, function, None)
    if not callable(bot):
        functions = (key for key, value in vars(module).items() if callable(value))
        raise BadInput("bot.no-function", module=module_name, name=function).suggest(function, functions)
    return cast(Bot, bot)


def _import(name: str) -> object:
    if not name.startswith("mqcore.") and os.getcwd() not in sys.path:
        # Last, so that a stray file cannot stand in for a module of Python's or ours.
        sys.path.append(os.getcwd())
    try:
        return import_module(name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}."):
            raise BadInput("bot.no-module", module=name) from None
        raise BadInput("bot.bad-module", module=name, cause=f"{type(error).__name__}: {error}") from error
