"""Why a live table does not do what it is asked, apart from the rules and bad input."""

from mqcore.model.errors import MqError


class Stale(MqError):
    """The table is no longer as the person saw it."""


class Forbidden(MqError):
    """It is not this link's to do."""
