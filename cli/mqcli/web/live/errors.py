"""Why a live table does not do what it is asked, apart from the rules and bad input."""

from mqcore.model.errors import BadInput, MqError


class Stale(MqError):
    """The table is no longer as the person saw it."""


class Forbidden(MqError):
    """It is not this link's to do."""


class Replaced(BadInput):
    """The game is no longer the one that the links were given out for. Nothing more can be served."""
