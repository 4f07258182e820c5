"""What counts as evidence, and what must not."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from varro.authorship.features.labels import Labels
from varro.authorship.features.skeleton import skeletons
from varro.authorship.features.words import classify
from varro.readers import normalise

labels = st.lists(st.sampled_from(["", "a", "b", "c"]), max_size=12)


def spelt_out(found):
    return [found.names[code] if code >= 0 else "" for code in found.codes]


@pytest.mark.parametrize(
    "variants",
    [
        "adfero affero",
        "inlustris illustris",
        "inperium imperium",
        "voltus vultus",
        "maxumus maximus",
        "omnis omnes",
        "quom cum quum",
        "tamquam tanquam",
        "exsul exul",
        "harena arena",
        "coelum caelum",
        "lacryma lacrima lachrima",
        "quicquid quidquid",
        "ἐστί ἐστὶν ἔστιν",
    ],
)
def test_editors_spellings_share_a_skeleton(variants):
    assert len(set(skeletons(map(normalise, variants.split())))) == 1


def test_different_words_keep_different_skeletons():
    words = ["ad", "at", "ac", "atque", "quis", "quos", "nec", "neque", "εἰς", "εἷς"]
    assert len(set(skeletons(words))) == len(words)


def test_words_are_function_words_common_words_or_names():
    atque, virumque, aeneas = classify(["atque", "uirumque", "aeneas"], "latin")
    assert atque == ("atque", "", "")
    assert virumque == ("", "uirum", "-que")
    assert aeneas == ("", "", "")


@given(labels, st.integers(0, 3))
def test_pairs_of_labels_are_those_of_the_words_at_that_distance(words, distance):
    later = (words + [""] * distance)[distance:]
    expected = [f"{a} {b}" if a and b else "" for a, b in zip(words, later, strict=True)]
    assert spelt_out(Labels.of(words).then(Labels.of(words), distance)) == expected


@given(labels, st.integers(1, 4))
def test_a_repeat_has_its_twin_within_reach(words, reach):
    expected = [word in words[max(i - reach, 0) : i] for i, word in enumerate(words)]
    assert np.array_equal(Labels.of(words).repeats(reach), np.array(expected, bool))
