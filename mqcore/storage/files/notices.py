"""What is worth a word, though the file opens."""

from mqcore.model.errors import MqError


class Notice(MqError, UserWarning):
    """Given to `warnings.warn`, and never raised. Commands print it on standard error."""

    def __init__(self, reason: str, /, **details: object) -> None:
        super().__init__(reason, **details)
        # pytest-xdist would rebuild it from its args, which lack the details. With none, it sends the text.
        self.args = ()


class Doubt(Notice):
    """Where mq may have misread the file. It can still be shown, but nothing is decided from it."""

    add: tuple[str, ...] = ()
    """Lines to add to the file, where mq can tell which."""
