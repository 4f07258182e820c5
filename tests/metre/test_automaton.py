import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from varro.metre import Automaton, quantities_of, shape_of
from varro.metre.metres.automaton import DEAD, START
from varro.metre.metres.definitions import shipped_repertoire

HEXAMETER = Automaton(shipped_repertoire("latin").only("hexameter").metres)


def test_a_hexameter_has_32_patterns():
    assert len({HEXAMETER.names_of(pattern).feet for pattern in range(32)}) == 32
    assert np.isclose(np.exp(-HEXAMETER.costs).sum(), 1)


def test_only_some_words_can_begin_a_line():
    shapes = np.array([shape_of(word) for word in ("-uu", "u-", "-u-", "---")])
    assert (HEXAMETER.advance(START, shapes) != DEAD).tolist() == [True, False, False, True]


@given(st.lists(st.sampled_from(["-uu", "--"]), min_size=5, max_size=5), st.data())
def test_a_line_is_accepted_however_it_is_cut_into_words(feet, data):
    rest, state = "".join(feet) + data.draw(st.sampled_from(["--", "-u"])), START
    while rest:
        assert not HEXAMETER.accepts(np.array([state]))[0]
        word = rest[: data.draw(st.integers(1, 5))]
        assert quantities_of(shape_of(word)) == word
        state, rest = HEXAMETER.advance(state, np.array([shape_of(word)]))[0], rest[len(word) :]
    assert HEXAMETER.accepts(np.array([state]))[0]
