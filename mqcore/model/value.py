"""The base of every value in the model."""

from msgspec import Struct


class Value(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """Immutable, and so free of cycles. A default is left out of logs, so it may never change."""
