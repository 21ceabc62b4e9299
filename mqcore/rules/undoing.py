"""Rule table.undo: taking actions back, by an event that restores the game as it was before them."""

from collections import Counter
from collections.abc import Sequence
from hashlib import blake2b

from msgspec.structs import replace

from mqcore.model.errors import Refused, refusal
from mqcore.model.events import Undone
from mqcore.model.rule import Rule
from mqcore.model.state import Snapshot, State, Use
from mqcore.reducers.amendments import with_pack
from mqcore.reducers.groups import Group
from mqcore.rules.engine.play import Decision
from mqcore.rules.engine.recorded_chance import from_seed
from mqcore.rules.engine.settling import decide_group


def undo(
    state: State, going: Sequence[Group], reroll: bool = False, fresh_seed: str | None = None
) -> Decision:
    """Take these groups back, given from the latest. The seed, the options and the definitions stay.

    A finished game's log gets passed round, so one that reopens takes `fresh_seed`, which no copy can give.
    """
    if not going or not (before := going[-1].before):
        raise Refused(refusal(Rule.TABLE_UNDO, "refusal.nothing-to-undo"), state)
    if not reroll and any(from_seed(group.events) for group in going):
        raise Refused(refusal(Rule.TABLE_UNDO, "refusal.chance-seen"), state)
    seq = state.seq + 1
    seed = _next_seed(state.seed, seq) if reroll and not state.real else None
    if fresh_seed and state.over and not (state.real or state.is_scenario):
        seed = fresh_seed
    heads = tuple([group.first for group in reversed(going)])
    restored = Snapshot.of(with_pack(before, state.pack))
    return decide_group(state, Undone(seq, 1, before.seq, heads, restored, seed))


def _next_seed(seed: str, seq: int) -> str:
    return blake2b(f"{seq}:{seed}".encode(), digest_size=16, person=b"mq reroll").hexdigest()


def restores_alike(recorded: Snapshot, decided: Snapshot) -> bool:
    """Whether a log's undo restores the game that the rules do.

    A snapshot in a log may still count the uses of a card that has discarded itself, which the reducers
    forget. Such a count can only forbid a use, so nobody gains by writing one in. It may also have no
    count of the turn's fights, or a lower one, since earlier revisions kept none.
    """
    on_tables = {(player.seat, card) for player in decided.players for card in player.table}

    def without_stale(used: tuple[Use, ...], known: tuple[Use, ...]) -> tuple[Use, ...]:
        extra = Counter(used) - Counter(known)
        is_stale = all(
            use.use and use.card in decided.piles.ability.discards + decided.piles.treasure.discards
            and (use.seat, use.card) not in on_tables
            for use in extra
        )  # fmt: skip
        return known if is_stale and Counter(known) <= Counter(used) else used

    turn = replace(recorded.turn, used=without_stale(recorded.turn.used, decided.turn.used))
    turn = replace(turn, fights=max(turn.fights, decided.turn.fights))
    fight = recorded.fight
    if fight and decided.fight:
        fight = replace(fight, used=without_stale(fight.used, decided.fight.used))
    return replace(recorded, turn=turn, fight=fight) == decided
