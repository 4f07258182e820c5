"""What counts as evidence, and what must not."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from varro.features.labels import Labels
from varro.features.words import classify
from varro.languages import GREEK, LATIN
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
        "eundem eumdem",
        "utrunque utrumque",
        "adspicio aspicio",
        "michi mihi",
        "exsul exul",
        "harena arena",
        "coelum caelum",
        "lacryma lacrima lachrima",
        "quicquid quidquid",
        "ἐστί ἐστὶν ἔστιν",
    ],
)
def test_editors_spellings_fold_alike(variants):
    language = LATIN if normalise(variants.split()[0]).isascii() else GREEK
    assert len(set(language.fold(map(normalise, variants.split())))) == 1


def test_different_words_stay_apart_when_folded():
    words = ["ad", "at", "ac", "atque", "quis", "quos", "nec", "neque"]
    assert len(set(LATIN.fold(words))) == len(words)
    assert len(set(GREEK.fold(["εἰς", "εἷς"]))) == 2


def test_words_are_function_words_common_words_or_names():
    atque, virumque, aeneas = classify(["atque", "uirumque", "aeneas"], LATIN)
    assert atque == ("atque", "", "")
    assert virumque == ("", "uirum", "-que")
    assert aeneas == ("", "", "")


def test_only_a_true_enclitic_is_split_off():
    words = classify(["aeque", "relinque", "inique"], LATIN)
    assert [word.enclitic for word in words] == ["", "", ""]
    assert all(word.letters for word in words)


def test_folding_keeps_the_m_that_the_tagger_keeps():
    assert LATIN.fold(["inperium", "tanquam"]) == ["imperium", "tamquam"]


@given(labels, st.integers(0, 3))
def test_pairs_of_labels_are_those_of_the_words_at_that_distance(words, distance):
    later = (words + [""] * distance)[distance:]
    expected = [f"{a} {b}" if a and b else "" for a, b in zip(words, later, strict=True)]
    assert spelt_out(Labels.of(words).then(Labels.of(words), distance)) == expected


@given(labels, st.integers(1, 4))
def test_a_repeat_has_its_twin_within_reach(words, reach):
    expected = [word in words[max(i - reach, 0) : i] for i, word in enumerate(words)]
    assert np.array_equal(Labels.of(words).repeats(reach), np.array(expected, bool))
