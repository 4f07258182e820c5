import pytest

from varro import VarroError
from varro.generation import judge

AENEID = """Arma virumque cano, Troiae qui primus ab oris
Italiam fato profugus Laviniaque venit
litora, multum ille et terris iactatus et alto
"""
PUPIL = """Nauta videt silvas et magno murmure cantat
puella bona rosam florifragam amat
Tityre, tu patulae recubans sub tegmine fagi
nauta videt silvas dum currit flumine lento
"""


def test_a_pupils_verses(write):
    report = judge(write(PUPIL), form="verse")
    assert report.summary["scanning"] == 0.75
    assert list(report.tables["unscanned"].ref) == ["2"]
    assert list(report.tables["unattested"].word) == ["florifragam"]
    assert report.summary["repeated_runs"] == pytest.approx(1 / 24)
    assert report.tables["borrowings"].source[0] == "Vergil, Eclogues 1.1"
    assert (report.summary["verdict"], report.summary["reason"]) == (None, "too-short")


@pytest.mark.parametrize("text", [AENEID, AENEID.upper().replace("U", "V")])
def test_a_copied_passage_is_cited_without_the_corpus(write, text):
    report = judge(write(text))
    assert report.tables["borrowings"].source[0] == "Vergil, Aeneid 1.1"
    assert report.summary["longest_borrowing"] >= 13
    assert report.summary["attested"] == report.summary["scanning"] == 1


def test_a_poem_is_cited_from_its_poet_and_not_from_one_who_quotes_its_opening(write):
    dedication = """Cui dono lepidum novum libellum
        arida modo pumice expolitum?
        Corneli, tibi: namque tu solebas
        meas esse aliquid putare nugas
        iam tum, cum ausus es unus Italorum
        omne aevum tribus explicare cartis"""
    assert "Catullus" in judge(write(dedication)).tables["borrowings"].source[0]


def test_sources_give_exact_runs_and_lines(write):
    text = write("Nuper rex fato profugus Laviniaque venit litora, nec arma virumque cano Troiae.")
    found = judge(text, sources=[write(AENEID, "aeneid.txt")]).tables["borrowings"]
    assert list(zip(found.words, found.source, strict=True)) == [(5, "aeneid 2"), (4, "aeneid 1")]
    assert found.text[0] == "fato profugus Laviniaque venit litora"


def test_new_prose_borrows_nothing(primer):
    summary = judge(primer).summary
    assert (summary["longest_borrowing"], summary["scanning"]) == (0, None)
    assert summary["repeated_words"] > 0.8


def test_one_word_can_be_judged(write):
    assert judge(write("Roma"), language="latin").summary["attested"] == 1


def test_greek_is_refused(write):
    with pytest.raises(VarroError, match="Latin only"):
        judge(write("μῆνιν ἄειδε θεὰ Πηληϊάδεω Ἀχιλῆος"))
