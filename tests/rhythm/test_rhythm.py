import json
import math
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from varro import VarroError
from varro.document import Document
from varro.features.measures import WHOLE
from varro.features.rhythm import cadence, hiatus, rhythmical
from varro.readers import load, parse
from varro.report import AnnotatedPassage
from varro.rhythm import rhythm
from varro.rhythm.chance import Comparison

CATILINE = (
    "Quo usque tandem abutere, Catilina, patientia nostra? quam diu etiam furor iste tuus nos "
    "eludet? quem ad finem sese effrenata iactabit audacia? O tempora, o mores! Senatus haec "
    "intellegit, consul videt; hic tamen vivit. Vivit?"
)
PLATO = (
    "κατέβην χθὲς εἰς Πειραιᾶ μετὰ Γλαύκωνος τοῦ Ἀρίστωνος. καλὴ μὲν οὖν μοι καὶ ἡ τῶν ἐπιχωρίων "
    "πομπὴ ἔδοξεν εἶναι· προσευξάμενοι δὲ καὶ θεωρήσαντες ἀπῇμεν πρὸς τὸ ἄστυ. πάνυ μὲν οὖν."
)


def prose(text, language="latin"):
    return parse(text, language=language, form="prose")


def ending(clause):
    return rhythm(prose(clause)).tables["clausulae"].iloc[-1]


@pytest.mark.parametrize(
    ("clause", "signs", "kind"),
    [
        ("ut omnibus iustum esse videatur.", "-uuu-x", "cretic-trochee"),
        ("effrenata iactabit audacia?", "-u--ux", "double cretic"),
        ("temeritas fili comprobavit.", "---u-x", "double trochee"),
        ("legatos ad eum miserunt.", "---x", "spondaic"),
        ("quod non potest esse videtur.", "-uu-x", "heroic"),
        ("hoc nobis a maioribus traditum est.", "-u--ux", "double cretic"),  # prodelision
        ("consules bellum atque arma spectant.", "---u-x", "double trochee"),  # short before sp
        ("omnes timebant tenebras.", "--uux", "other"),  # mute and liquid
    ],
)
def test_endings(clause, signs, kind):
    found = ending(clause)
    assert (found.quantities[-len(signs) :], found.type) == (signs, kind)


@pytest.mark.parametrize(
    ("clause", "kind"),
    [
        ("gratiam tuam mentibus nostris infunde.", "planus"),
        ("Christi filii tui incarnationem cognovimus.", "tardus"),
        ("ad resurrectionis gloriam perducamur.", "velox"),
        ("ut omnibus iustum esse videatur.", "trispondaicus"),
    ],
)
def test_cursus(clause, kind):
    assert ending(clause).cursus == kind


def test_the_report():
    report = json.loads(rhythm(prose(CATILINE)).render("json"))
    rows = report["tables"]["clausulae"]
    assert next(iter(report["tables"])) == "clausulae"
    assert list(rows[0])[:4] == ["ref", "text", "quantities", "type"]
    assert report["summary"]["clausulae"] == len(rows) == 6
    assert (rows[2]["text"], rows[2]["type"]) == ("iactabit audacia", "double cretic")
    assert report["summary"]["p"] is None  # too few clauses
    assert [row["reason"] for row in report["tables"]["left_out"]] == ["too short"]


def test_clauses_that_cannot_be_trusted_are_left_out():
    text = "Haec omnia fecit M. Cato. Misit milia passuum XII. Tum omnes <in> urbem venerunt. "
    text += "Postea consules ... dixerunt. Ita omnibus esse videatur."
    report = rhythm(prose(text))
    reasons = [reason.split(",")[0] for reason in report.tables["left_out"].reason]
    assert reasons == ["abbreviation", "abbreviation", "uncertain text", "uncertain text"]
    assert report.summary["clausulae"] == 1
    with pytest.raises(VarroError, match="too short"):
        rhythm(prose("Vivit? Sic."))


def test_a_passage_that_stops_in_mid_clause_does_not_count_it():
    text = "<x 1> Ita omnibus esse videatur. Haec autem omnia\n<x 2> consules fecerunt."
    passage = parse(text, input_format="tess", language="latin", form="prose")
    assert rhythm(passage[:1]).tables["left_out"].reason.tolist() == ["unfinished"]


def test_the_users_marks_are_heeded():
    assert ending("hostis ad urbem vēnit.").type == "spondaic"
    assert ending("hostis ad urbem vĕnit.").type != "spondaic"


def test_the_marks_stand_over_the_words():
    block = rhythm(prose("Ita omnibus iustum esse videatur.")).select(AnnotatedPassage)[0]
    line, marks = block.passage.lines[0], block.annotate(0).marks
    found = [(line[mark.start : mark.end], mark.above, mark.below) for mark in marks]
    assert found[-2:] == [("esse", "– ∪", ""), ("videatur", "∪ ∪ – ×", "cretic-trochee")]


def test_greek_endings_and_hiatus():
    report = rhythm(prose(PLATO, "greek"))
    assert report.tables["clausulae"].type.tolist() == ["-u---", "u-u--", "--u-u"]
    assert report.tables["hiatus"].text.tolist() == ["πομπὴ ἔδοξεν"]
    assert report.summary["artistic"] is None


def test_p_agrees_with_the_exact_binomial_test():
    tail = sum(math.comb(100, k) * 0.6**k * 0.4 ** (100 - k) for k in range(70, 101))
    assert Comparison(70, 100, 0.6).p == pytest.approx(2 * tail, abs=0.005)


def test_cicero_exceeds_chance_and_his_shuffled_words_do_not(data):
    speech = load(data / "tesserae-latin" / "texts" / "cicero.pro_milone.tess")
    summary = rhythm(speech).summary
    assert summary["artistic"] == pytest.approx(0.84, abs=0.03)  # Keeline and Kirby
    assert summary["p"] < 1e-6
    words = [word for word in speech.words if len(word) > 1]
    random.Random(0).shuffle(words)
    clauses = (" ".join(words[start : start + 15]) for start in range(0, len(words), 15))
    assert rhythm(prose("; ".join(clauses))).summary["p"] > 0.01


def test_the_measures_are_the_reports_shares():
    text = Document(prose(CATILINE))
    types = rhythm(text.passage).tables["types"].set_index("type").share
    value = rhythmical(text)["ending_double_cretic"].values(text.passage, [WHOLE])[0]
    assert value == types["double cretic"] > 0


@given(seed=st.integers(0, 3))
def test_unpunctuated_traits_ignore_the_editor(seed):
    rng, text, language = random.Random(seed), PLATO, "greek"
    words = prose(text, language).spellings
    edited = " ".join(word.replace("v", "u") + rng.choice(["", "", ",", "."]) for word in words)
    one, other = Document(prose(text, language)), Document(prose(edited, language))
    for trait in (cadence, hiatus):
        assert np.array_equal(trait(one).codes, trait(other).codes)
        assert (trait(one).codes >= 0).any()
