"""What is worth a word, though the file opens."""

from mqcore.model.errors import MqError


class Notice(MqError, UserWarning):
    """Given to `warnings.warn`, and never raised. Commands print it on standard error."""
