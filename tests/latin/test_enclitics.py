import pytest
from hypothesis import given
from hypothesis import strategies as st

from varro.languages.latin.words import split_enclitic

SPLIT = """populus-que uides-ne uirum-que ut-que sine-que est-ne non-ne tu-ne etiam-ne hic-ne
    plus-ue quid-ue me-cum quibus-cum factum-st ita-st"""
WHOLE = """atque neque quisque quoque itaque denique undique usque uterque utraque plerumque
    quaecumque ubicumque quinque aeque relinque que ratione sermone bene sine omne sollemne alumne
    necne siue neue suaue graue assidue tribue solue secundum amicum post est potest abest"""


@pytest.mark.parametrize("word", SPLIT.split())
def test_an_enclitic_is_split(word):
    assert split_enclitic(word.replace("-", "")) == tuple(word.split("-"))


@pytest.mark.parametrize("word", WHOLE.split())
def test_other_words_stay_whole(word):
    assert split_enclitic(word) == (word, "")


@given(st.text("aeiumnst", max_size=5), st.sampled_from(["", "que", "ne", "ue", "cum", "st"]))
def test_no_letter_is_lost_and_a_host_remains(stem, ending):
    host, enclitic = split_enclitic(stem + ending)
    assert host + enclitic == stem + ending
    assert host or not enclitic
