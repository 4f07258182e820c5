import pytest

import varro
from varro.errors import VarroError
from varro.intertext.echoing.scoring import EXACT, STRONG
from varro.readers import load
from varro.report.page import render_body

# Silius 1.1, among three lines made of words from the texts
IMITATIONS = """\
cantabam patulae recubans sub tegmine fagi
ordior arma, quibus caelo se gloria tollit
tantaque caelesti surgunt in pectore irae
linquebant patrios fines et dulcia rura
"""


@pytest.fixture
def poem(write):
    return write(IMITATIONS, "poem.txt")


def best(*arguments, **options):
    return varro.echoes(*arguments, top=1, **options).tables["echoes"].set_index("ref")


def test_each_line_finds_its_source(poem, library):
    echoes = best(poem)
    assert list(zip(echoes.source, echoes.source_ref, strict=True)) == [
        ("vergil/eclogues", "1"),
        ("vergil/aeneid", "1"),
        ("vergil/aeneid", "11"),
        ("vergil/eclogues", "3"),
    ]
    assert echoes.words["3"] == "tantaque, caelesti, irae"
    assert "patrios ~ patriae" in echoes.words["4"]
    assert "a pair of words" in echoes.why["3"]


def test_exact_borrowings_are_the_top_of_the_scale(poem, texts):
    echoes = best(poem, sources=texts)
    assert echoes.score["1"] > EXACT > echoes.score["4"] > STRONG > echoes.score["2"]
    assert echoes.why["1"].startswith("word for word")


def test_the_table_is_in_order_and_opens_both_lines(poem, library):
    rows = varro.echoes(poem, top=3, passage="2-4").tables["echoes"]
    assert list(rows)[:5] == ["ref", "source", "source_ref", "score", "words"]
    assert rows.equals(rows.sort_values(["line", "score"], ascending=[True, False], kind="stable"))
    assert rows.groupby("ref").size().max() == 3
    for row in rows.itertuples():
        assert load(poem).lines[row.line] in row.text
        assert row.source_ref == load(row.source_id).refs[row.source_line]
        marked = [load(poem).lines[line][start:end] for line, start, end in row.spans]
        assert marked == [row.text[start:end] for start, end in row.marks]
        assert len(row.marks) == len(row.source_marks)


def test_a_score_does_not_depend_on_the_other_sources(poem, texts, aeneid):
    alone, among = best(poem, sources=aeneid), best(poem, sources=texts)
    assert alone.score["3"] == pytest.approx(among.score["3"])


def test_a_text_is_not_its_own_source(library, remedia, aeneid, write):
    assert "vergil/aeneid" not in set(best("vergil/aeneid").source)
    write(remedia.read_text("utf-8").replace("v", "u"), "texts/Ovid_Remedia.txt")
    report = varro.echoes(remedia)
    assert "holds this very text" in report.warnings[-1]
    assert report.summary["exact"] == 0
    within = varro.echoes(aeneid, passage="8-11", sources=aeneid).tables["echoes"]
    assert len(within) and not (within.ref == within.source_ref).any()


def test_a_text_leans_on_what_it_is_made_of_and_on_nothing_else(remedia, texts, write):
    assert varro.echoes(remedia, sources=texts).summary["leans_on"] == []
    cento = write("\n".join(load(remedia).lines[:40:4]), "cento.txt")
    report = varro.echoes(cento, sources=[texts, remedia])
    assert report.summary["leans_on"] == [load(remedia).work.title]
    assert report.tables["scenes"].echoes[0] == 10
    assert "unrelated" in render_body(report)


def test_prose_is_compared_by_clauses(texts, write):
    prose = write(
        "Scripsit Caesar in commentariis suis, Galliam omnem in tres partes esse divisam."
    )
    echo = best(prose, sources=texts, form="prose").iloc[-1]
    assert echo.source_text.startswith("Gallia est omnis divisa in partes tres, …")
    assert echo.strong


def test_greek(texts, write):
    hymn = write(
        "μῆνιν ἄειδε, θεά, Δημήτερος ἀγλαοκάρπου\nπολλὰς ἰφθίμους κεφαλὰς Ἄϊδι προϊάψειν\n"
    )
    report = varro.echoes(hymn, sources=texts, top=1)
    assert list(report.tables["echoes"].source_ref) == ["1", "3"]
    assert all(report.tables["echoes"].strong)
    assert "Left out, as not Greek" in report.warnings[-1]


def test_a_text_with_nothing_in_common_has_an_empty_report(aeneid, write):
    report = varro.echoes(write("cocus"), sources=aeneid)
    assert report.summary["strong"] == len(report.tables["echoes"]) == 0
    assert "No source clearly stands out" in report.render() and render_body(report)


def test_sources_in_another_language_are_refused(texts, aeneid):
    with pytest.raises(VarroError, match="no Latin text among the sources"):
        varro.echoes(aeneid, sources=texts / "Homer_Iliad.txt")


def test_the_tuned_parallels_are_still_found(data):
    from benchmarks.intertext.accuracy import ranks
    from training.parallels import LUCAN, valerius

    found = ranks([each for each in valerius(tuning=True) if each.source == LUCAN])
    assert (found <= 10).mean() > 0.5
