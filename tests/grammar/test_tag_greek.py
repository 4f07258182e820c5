import re
import unicodedata

import conllu
import pytest
from hypothesis import given
from hypothesis import strategies as st

import varro
from varro import VarroError
from varro.grammar import Tag, load_tagger, read_tagging, tag_passage
from varro.grammar.morphology import morphology_of
from varro.grammar.tagger.keys import Spellings
from varro.languages import GREEK
from varro.readers import load, parse

XENOPHON = "Δαρείου καὶ Παρυσάτιδος γίγνονται παῖδες δύο, πρεσβύτερος μὲν Ἀρταξέρξης."
JOINED = "Κἀγὼ οὐδὲ τοὔνομα λέγω· τί δ’ οὔτ᾽ ἐστίν; χὠ Σωκράτης ἦλθεν."


def tagged(text):
    return tag_passage(parse(text, language="greek"))


def test_words_have_lemmas_features_and_agdt_tags():
    words = varro.tag(parse(XENOPHON)).tables["words"]
    assert list(words.columns) == ["ref", "form", "lemma", "upos", "feats", "xpos"]
    assert " ".join(words.lemma[:6]) == "Δαρεῖος καί Παρύσατις γίγνομαι παῖς δύο"
    assert " ".join(words.upos[:7]) == "PROPN CCONJ PROPN VERB NOUN NUM PUNCT"
    assert list(words.xpos[[0, 1, 3, 6]]) == ["n-s---mg-", "b--------", "v3ppim---", "u--------"]
    assert words.feats[3] == "Mood=Ind|Number=Plur|Person=3|Tense=Pres|VerbForm=Fin|Voice=Mid"


def test_crasis_and_compounds_are_two_words():
    tagging = tagged(JOINED)
    lemmas = "καί ἐγώ οὐ δέ ὁ ὄνομα λέγω τίς δέ οὐ τε εἰμί καί ὁ Σωκράτης ἔρχομαι"
    assert " ".join(tagging.lemmas) == lemmas
    assert tagging.hosts[:7].tolist() == [0, 0, 1, 1, 2, 2, 3]


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("ἀλλ’ ἐφ’ ἵππου ταῦτ’ ἔλεγ’ ἐκεῖνος", "ἀλλά ἐπί ἵππος οὗτος λέγω ἐκεῖνος"),
        ("λέγουσι πᾶσιν, λέγουσιν πᾶσι", "λέγω πᾶς λέγω πᾶς"),
        ("οἱ ἄνδρες κἀσθενοῦσιν", "ὁ ἀνήρ καί ἀσθενέω"),
        ("ἐν τῇ χώρῃ ἐόντες", "ἐν ὁ χώρα εἰμί"),
        ("μῆνιν ἄειδε θεὰ Πηληϊάδεω Ἀχιλῆος", "μῆνις ἀείδω θεά Πηληϊάδης Ἀχιλλεύς"),
    ],
)
def test_elision_movable_nu_and_dialects(text, lemmas):
    assert " ".join(tagged(text).lemmas) == lemmas


def test_a_crasis_is_glossed_as_its_second_word():
    assert "NOUN acc sg" in varro.tag(parse("οὐκ οἶδα τοὔνομα")).render("html")


def unaccented(text):
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


@pytest.mark.parametrize(
    "respell",
    [unaccented, lambda t: unaccented(t).upper(), lambda t: unicodedata.normalize("NFD", t)],
)
def test_accents_and_encoding_are_not_needed(respell):
    plain, accented = tagged(respell(XENOPHON)), tagged(XENOPHON)
    assert plain.lemmas.tolist() == accented.lemmas.tolist()
    assert plain.xpos.tolist() == accented.xpos.tolist()


@pytest.mark.parametrize(
    ("letters", "form", "tag", "lemma"),
    [
        ("απεδικαζω", "ἀπεδίκασαν", Tag("VERB", "_", "v3paia---"), "ἀποδικάζω"),
        ("πορευμα", "πορεύμασιν", Tag("NOUN"), "πόρευμα"),
        ("μηνυτηρ", "μηνυτῆρος", Tag("NOUN"), "μηνυτήρ"),
        ("αρταβαζος", "ἀρταβάζου", Tag("PROPN"), "Ἀρτάβαζος"),
    ],
)
def test_a_guessed_lemma_is_accented(letters, form, tag, lemma):
    assert morphology_of(GREEK).as_lemma(letters, form, tag) == lemma


def test_long_forms_do_not_collide():
    forms = [f"συμπαρακολουθησαντ{ending}" for ending in ("ος", "ες", "ων")]
    assert len(set(Spellings(forms).whole)) == 3


PIECES = ["κἀγώ", "οὐδ᾽", "οὔτε", "ΟΥΔΕ", "τἆλλα", "χὠ", "λόγος", "δ’", "Roma", "12", "ω" * 40]


@given(st.lists(st.sampled_from([*PIECES, *" ,.;·\n", " ", " "]), max_size=20))
def test_conllu_loses_nothing(pieces):
    passage = parse("λόγος " + "".join(pieces), language="greek", input_format="text")
    sentences = conllu.parse(varro.tag(passage).render("conllu"))
    words = [word for sentence in sentences for word in sentence if isinstance(word["id"], int)]
    assert all(word["form"] and word["lemma"] and len(word["xpos"]) == 9 for word in words)
    written = "".join(sentence.metadata["text"] for sentence in sentences)
    assert "".join(written.split()) == "".join(unicodedata.normalize("NFC", passage.string).split())


def test_our_own_conllu_reads_back_as_the_same_tagging(write):
    again = load(write(varro.tag(parse(JOINED)).render("conllu"), "tagged.conllu"))
    for tagging in (read_tagging(again), tag_passage(again)):
        for column in ("hosts", "forms", "lemmas", "xpos"):
            assert getattr(tagging, column).tolist() == getattr(tagged(JOINED), column).tolist()
    assert varro.tag(again, score=True).summary["xpos_accuracy"] == 1


def test_a_tagger_of_the_other_language_is_refused():
    with pytest.raises(VarroError, match="is Greek, and this tagger was trained on Latin"):
        tag_passage(parse(XENOPHON), load_tagger())


@pytest.mark.parametrize("format", ["text", "html", "json", "conllu"])
def test_the_licence_is_stated(format):
    assert "CC BY-NC-SA" in " ".join(varro.tag(parse(XENOPHON)).render(format).split())


@pytest.mark.parametrize(("work", "least"), [("0059-003", 0.91), ("0011-002", 0.87)])
def test_accuracy_on_works_left_out(data, work, least):
    from training.tagger_greek import gold
    from varro.grammar.scoring import evaluate

    sentences = gold([data / "glaux" / "texts" / f"{work}.tsv"])
    summary = evaluate(load_tagger(language=GREEK), sentences).summary
    assert summary["xpos_accuracy"] > least and summary["lemma_accuracy"] > 0.94
