import unicodedata

import pytest

from varro.languages.greek.spelling import unify
from varro.readers import parse


def words(text):
    return " ".join(parse(text).words)


@pytest.mark.parametrize("respell", [str, str.upper])
@pytest.mark.parametrize("form", [None, "NFC", "NFD"])
@pytest.mark.parametrize(
    ("text", "normal"),
    [
        ("λ\u1f79γος λ\u03ccγος λόγοϲ λόγοσ", "λόγος λόγος λόγος λόγος"),
        ("\u0313Οδυσσεύς \u1fbfΟδυσσεύς \u1fceΕρως", "ὀδυσσεύς ὀδυσσεύς ἔρως"),
        ("\u0314Ρώμη \u0313Ευρώπη", "ῥώμη εὐρώπη"),
        ("καὶ ἄνθρωπός τις", "καί ἄνθρωπος τις"),
        ("θεᾱ\u0301 νῐ\u0301κη", "θεά νίκη"),
        ("οὐ κοὐ εἰ", "οὐ κοὐ εἰ"),
        ("τῷ τῶι λόγῳ τῇ βασιλῆι", "τῷ τῷ λόγῳ τῇ βασιλῆι"),
    ],
)
def test_spelling(text, normal, form, respell):
    assert words(respell(unicodedata.normalize(form, text) if form else text)) == normal


@pytest.mark.parametrize("mark", "\u2019\u02bc\u1fbd\u1fbf'\u0313")
@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("stem", ["ἀλλ", "δ", "μυρί", "ἄλγε", "δι", "ἄρ", "ὅσσ", "νῆ"])
def test_elision_marks(stem, mark, form):
    assert words(unicodedata.normalize(form, f"{stem}{mark} ἄγε")) == f"{stem}’ ἄγε"


def test_closing_quotes_are_not_elisions():
    assert words("‘λόγος’ ἔφη, 'ἀλλ' ἄγε' δή, ‘δῶρον’ ἔφη") == "λόγος ἔφη ἀλλ’ ἄγε δή δῶρον ἔφη"


def test_an_elision_needs_no_space():
    assert words("ἀλλ\u0313ἄγε δ \u0313 ἄρα") == "ἀλλ’ ἄγε δ’ ἄρα"


def test_unify_keeps_the_spelling():
    assert list(map(unify, ["Καὶ", "λ\u1f79γοϲ", "ἐμόςἦ", "δ᾽"])) == ["καὶ", "λόγος", "ἐμόςἦ", "δ’"]


def test_a_final_breathing_is_not_always_an_elision():
    assert list(map(unify, ["ῤ᾽", "ἐγὼοὐ", "δάκρυ\u0313"])) == ["ῤ’", "ἐγὼοὐ", "δάκρυ’"]


def test_sentences():
    text = "τίς εἶ; «οὐκ οἶδα.» πόθεν\u037e λέγε· ἀκούω."
    assert parse(text).sentence_starts.tolist() == [0, 2, 4, 5, 7]
