from hypothesis import given
from hypothesis import strategies as st

from varro.readers import normalise
from varro.text import WORD, Vocabulary
from varro.text.words import word_spans

LINES = st.lists(st.text("aVæ λόδΟ\u0313\u0304'’᾿῾[]<{}—†.1-", max_size=20), max_size=5)


@given(LINES)
def test_the_fast_encoder_finds_the_words_that_the_pattern_does(lines):
    vocabulary = Vocabulary(normalise)
    ids, starts = vocabulary.encode_lines(lines)
    for line, start, stop in zip(lines, starts[:-1], starts[1:], strict=True):
        words = WORD.findall(line)
        assert [vocabulary.forms[i] for i in ids[start:stop]] == list(map(normalise, words))
        assert [line[a:b] for a, b in word_spans(line)] == words
