from weakref import WeakSet

from mqcore.bots.sensible.worth import MOST_PACKS, remembered


class Pack:
    """A real one cannot be watched by a weak reference."""


def test_a_valuation_is_worked_out_once_for_each_pack_and_its_details():
    asked = []
    valuation = remembered(lambda pack, level: asked.append((pack, level)) or len(asked))
    one, other = Pack(), Pack()
    questions = [(one, 1), (other, 1), (one, 2)]
    assert [valuation(*each) for each in 2 * questions] == [1, 2, 3, 1, 2, 3]
    assert asked == questions


def test_a_stream_of_packs_does_not_stay_in_memory():
    valuation = remembered(lambda pack, level: level)
    alive = WeakSet()
    for _ in range(100):
        alive.add(pack := Pack())
        valuation(pack, 1)
        assert len(alive) <= MOST_PACKS + 1
