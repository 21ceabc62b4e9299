"""What the commands that write a log report of where the game now stands."""

from mqcore.model.state import State


def standing(state: State) -> dict[str, object]:
    """The keys that `new`, `do`, `auto` and `branch` have in common. They are named as the paths are."""
    return {
        "seq": state.seq,
        "turn": state.turn.number,
        "waiting": state.waiting,
        "over": state.over,
        "winners": state.winners or (),
    }
