"""The class of each action, for `match` and `isinstance`."""

from mqcore.model.actions import *  # noqa: F403
