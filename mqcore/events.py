"""The class of each event, for `match` and `isinstance`."""

from mqcore.model.events import *  # noqa: F403
