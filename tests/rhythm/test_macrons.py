import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from varro.metre import scan
from varro.readers import parse

DOT = "\u0323"
CAESAR = (
    "Gallia est omnis divisa in partes tres, quarum unam incolunt Belgae, aliam Aquitani, tertiam "
    "qui ipsorum lingua Celtae, nostra Galli appellantur. Horum omnium fortissimi sunt Belgae, "
    "propterea quod a cultu atque humanitate provinciae longissime absunt.\n"
)


@pytest.fixture
def macrons(write):
    return lambda text, **options: scan(write(text), **options).render("macrons")


def bare(text):
    return unicodedata.normalize("NFD", text).replace("\u0304", "").replace(DOT, "")


def test_prose_is_marked(macrons):
    marked = macrons(CAESAR).replace(DOT, "")
    assert marked.startswith("Gallia est omnis dīvīsa in partēs trēs, quārum ūnam incolunt Belgae")
    assert "ā cultū atque hūmānitāte prōvinciae longissimē absunt" in marked


def test_grammar_tells_forms_apart(macrons):
    marked = macrons("Puella pulchra cum amica sua in villa habitat. Manus militum portus tenet.")
    assert marked.replace(DOT, "").startswith("Puella pulchra cum amīcā suā in vīllā habitat.")


def test_grammar_settles_what_the_metre_leaves_open(macrons):
    ode = "Vides ut alta stet nive candidum\nSoracte, nec iam sustineant onus\n"
    ode += "silvae laborantes, geluque\nflumina constiterint acuto?\n"
    assert macrons(ode).replace(DOT, "").startswith("Vidēs ut altā stet nive")
    catullus = "nobis cum semel occidit brevis lux,\nnox est perpetua una dormienda.\n"
    assert "perpetua ūna dormienda" in macrons(catullus).replace(DOT, "")


def test_the_metre_overrules_the_grammar_and_leaves_no_guess(macrons):
    marked = macrons("hic tamen hanc mecum poteras requiescere noctem\n"
                     "populus in fluviis, abies in montibus altis\n")  # fmt: skip
    assert "pōpulus in fluviīs" in marked


def test_a_guess_is_dotted_and_the_users_own_mark_is_not(macrons):
    text = "Orgetorix et Verucloetius et Nammeius et Catamantaloedes legati venerunt."
    assert DOT in macrons(text)
    assert "Orgĕtŏrīx et" in macrons(text.replace("Orgetorix", "Orgĕtŏrīx"))


def test_numerals_abbreviations_and_greek_are_left_alone(macrons):
    marked = macrons(
        "A. Licinius a. d. VI Kal. Ian. milia XII misit, quod φιλία dicitur a Graecis."
    )
    assert all(part in marked for part in ("A. L", "a. d. VI Kal. Ian.", " XII ", " φιλία "))


def test_corrections_apply_to_prose(macrons, write):
    corrections = write("Ga_llia\n", "mine.txt")
    assert macrons(CAESAR, corrections=corrections).startswith("Gāllia est")


WORDS = [*CAESAR.split(), "VRBS", "cæli", "ui[r]umque", "aër", "st", "x" * 50, "λόγος", "12", "\n"]


@settings(max_examples=20)
@given(st.lists(st.sampled_from(WORDS), max_size=12))
def test_only_marks_are_added(words):
    passage = parse(" ".join(["Gallia est", *words]), language="latin", form="verse")
    assert bare(scan(passage).render("macrons")) == bare(f"{passage.string}\n")
