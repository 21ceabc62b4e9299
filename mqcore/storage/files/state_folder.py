"""Where mq keeps what belongs to the user, and must not lie in a folder that is shared or under git."""

import os

from mqcore.storage.files.writing import unwritable


def state_folder() -> str:
    """It is made if need be, for its owner alone."""
    from platformdirs import user_state_dir

    folder = user_state_dir("mq", appauthor=False)
    try:
        os.makedirs(folder, 0o700, exist_ok=True)
    except OSError as error:
        raise unwritable(error, folder) from None
    return folder
