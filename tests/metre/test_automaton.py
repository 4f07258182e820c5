import numpy as np
from hypothesis import assume, given
from hypothesis import strategies as st

from varro.metre import Automaton, quantities_of, shape_of
from varro.metre.metres.automaton import DEAD, START, automaton_of
from varro.metre.metres.definitions import MOST_SYLLABLES, shipped_repertoire
from varro.metre.metres.patterns import Patterns, schemes_of

LATIN = shipped_repertoire("latin").metres
HEXAMETER = Automaton(shipped_repertoire("latin").only("hexameter").metres)


def parsed(metres, *lines):
    schemes, shapes = schemes_of(metres), np.array([shape_of(line) for line in lines])
    rows, codes = schemes.parse(shapes, shapes * 0, np.arange(len(metres)))
    return rows, Patterns(schemes, codes)


def test_a_hexameter_has_32_patterns():
    shapes = np.arange(1, 1 << 20, 2)  # of every line of up to 19 syllables, with the last long
    _, patterns = parsed(HEXAMETER.metres, *map(quantities_of, shapes[HEXAMETER.accepts(shapes)]))
    assert len({patterns.names(pattern).feet for pattern in range(len(patterns.codes))}) == 32
    assert np.isclose(np.exp(-patterns.total(patterns.schemes.costs)).sum(), 1)


@given(st.sampled_from([*LATIN, *shipped_repertoire("greek").metres]), st.data())
def test_any_filling_of_a_metre_is_accepted_and_parsed_back(metre, data):
    options = (data.draw(st.sampled_from(element.options)) for element in metre.elements)
    line = "".join(option.quantities for option in options)[:-1] + "x"
    assume(len(line) <= MOST_SYLLABLES)
    automaton = automaton_of((metre,))
    assert automaton.accepts(automaton.advance(START, np.array([shape_of(line)])))[0]
    rows, patterns = parsed((metre,), line)
    assert {patterns.names(pattern).quantities for pattern in range(len(rows))} == {line}


@given(st.text("-u", min_size=2, max_size=16))
def test_the_automaton_accepts_just_what_can_be_parsed(line):
    metres = tuple(metre for metre in LATIN if not metre.early)
    automaton, line = automaton_of(metres), line + "x"
    accepted = automaton.accepts(automaton.advance(START, np.array([shape_of(line)])))[0]
    assert accepted == bool(len(parsed(metres, line)[0]))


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
