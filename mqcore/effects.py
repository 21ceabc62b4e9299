"""The class of each effect, for `match` and `isinstance`."""

from mqcore.model.effects import *  # noqa: F403
