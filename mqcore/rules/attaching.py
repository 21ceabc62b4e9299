"""Rule cards.attach: a card that lies on another, frees it of limits, and goes when it goes."""

from collections import Counter

from msgspec.structs import replace

from mqcore.model import events
from mqcore.model.effects import Attach
from mqcore.model.rule import Rule
from mqcore.model.state import Attachment, Place, Player, State
from mqcore.model.steps import Apply
from mqcore.model.words import NONE, UNKNOWNS, Seat
from mqcore.reducers.parts import plus
from mqcore.rules.applicable import may_use
from mqcore.rules.effects.picking import foremost, qualifies, remove
from mqcore.rules.engine.dice import known
from mqcore.rules.engine.play import Play
from mqcore.rules.equipment import overfull
from mqcore.rules.unknown import ask_the_table


def attach(play: Play, step: Apply, owner: Player, effect: Attach) -> None:
    """The card's player picks. With nothing to attach it to, the card is discarded."""
    state, seat, card = play.state, owner.seat, step.cause.source or ""
    if owner.table.count(card) <= [each.card for each in owner.attached].count(card):
        return
    hosts = {each for each in owner.unattached if each != card and qualifies(state, each, effect)}
    # Only one's own hand can be looked through.
    hand = known(owner.hand) if effect.from_ == "any" and seat == step.by else ()
    unworn = {*hand, *owner.spares} if effect.from_ == "any" else set()
    hosts.update(
        each for each in unworn if qualifies(state, each, effect) and _fits(state, owner, card, each)
    )
    if UNKNOWNS.isdisjoint(hosts):
        host = play.choose(step.by, "attach", foremost(state, sorted(hosts), effect.pick), secret=bool(hand))
    else:
        host = ask_the_table(play, seat, "attach", [*sorted(hosts), NONE], Place("hand", seat))
        owner = play.state.player(seat)
    if play.state.choice:
        return
    if host is None or host in UNKNOWNS or not (host in owner.table or _fits(play.state, owner, card, host)):
        remove(play, Rule.CARDS_ATTACH, seat, [("table", card)])
        return
    # Of two copies it is the one that is not yet worn, since that is what lifting a limit is for.
    is_unworn = host in unworn or (hand and host in owner.hand)
    if is_unworn and _fits(play.state, owner, card, host):
        play.emit(
            events.CardEquipped, Rule.CARDS_ATTACH, seat, host, "spares" if host in owner.spares else "hand"
        )
    play.emit(events.CardAttached, Rule.CARDS_ATTACH, seat, card, host)


def _fits(state: State, owner: Player, card: str, host: str) -> bool:
    """Whether it could be put on, with the card attached."""
    if host in UNKNOWNS:
        return True
    wearing = replace(
        owner, table=plus(owner.table, host), attached=(*owner.attached, Attachment(card, host))
    )
    return (
        host in state.pack.equipment
        and may_use(state, wearing, state.pack.card[host])
        and not overfull(state, wearing)
    )


def loose(player: Player) -> list[Attachment]:
    """Those of which either card has left the table. Of two copies, the one with nothing on it goes first."""
    cards, found = Counter(player.table), []
    for each in player.attached:
        cards[each.card] -= 1
        if cards[each.card] < 0 or each.to not in player.table:
            found.append(each)
    return found


def detach(play: Play, seat: Seat) -> bool:
    """True if anything came loose."""
    seq = play.seq
    while found := loose(player := play.state.player(seat)):
        card, host = found[0].card, found[0].to
        with play.because(seq):
            play.emit(events.CardDetached, Rule.CARDS_ATTACH, seat, card, host)
            if player.table.count(card) >= [each.card for each in player.attached].count(card):
                remove(play, Rule.CARDS_ATTACH, seat, [("table", card)])
    return play.seq > seq
